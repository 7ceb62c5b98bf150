//! Tournaments whose pairings depend on their results: a Swiss, a knock-out, or a round robin or a
//! Swiss with a knock-out after it.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::knockout::Bracket;
use crate::round::{Fixtures, Scheme};
use crate::structure::knockout_rounds;
use crate::swiss::{Scores, SwissRound};
use crate::{
    Bout, Fixture, Format, Lineup, MeetingResult, Pairing, PastRound, Round, Standing, Structure,
    Table, cross_table, standings,
};

/// All that has been scheduled so far. Each round has positions of its own, one after another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stages {
    /// As it is for this many entrants.
    pub structure: Structure,
    /// The entrants, as the lot drew them.
    pub lots: Vec<usize>,
    pub swiss: Vec<SwissRound>,
    /// `None` until the stage before it is over.
    pub bracket: Option<Bracket>,
}

/// A meeting that has been scheduled.
struct Scheduled {
    stage: (Format, u32),
    entrants: [usize; 2],
    positions: Range<u32>,
}

pub(crate) fn first_round(format: Format, lineup: &Lineup, so_far: &[PastRound]) -> Option<Round> {
    let Lineup { rounds, playoff, .. } = *lineup;
    let structure = Structure { format, rounds, playoff }.for_entrants(lineup.names.len());
    let bots = Vec::from_iter(lineup.by_name().into_iter().map(|it| lineup.bots[it].clone()));
    let undrawn = lineup.drawn(Pairing::RoundRobin);
    so_far.is_empty().then(|| Round {
        pairing: Pairing::Stages(Stages::new(structure, &undrawn, &bots)),
        ..undrawn
    })
}

pub(crate) fn are_distinct(some: impl IntoIterator<Item = usize>, entrants: usize) -> bool {
    let mut seen = BTreeSet::new();
    some.into_iter().all(|it| it < entrants && seen.insert(it))
}

impl Stages {
    /// As they begin. `bots` has, by entrant, what sets its bot apart from any other.
    pub fn new(structure: Structure, round: &Round, bots: &[String]) -> Self {
        let (draw, mut lots) = (round.draw(), Vec::from_iter(0..bots.len()));
        lots.sort_by_cached_key(|&entrant| draw.lot(&bots[entrant]));
        let swiss =
            structure.rounds.and_then(|_| Scores::new(bots.len(), &[], &[]).next_round(&lots));
        let bracket = (structure.format == Format::Knockout)
            .then(|| Bracket::new(lots.clone(), round.schedule.positions));
        Self { structure, lots, swiss: Vec::from_iter(swiss), bracket }
    }

    /// The stage that plays on `position`, and the round of that stage.
    pub(crate) fn stage_of(&self, position: u32, positions: u32) -> (Format, u32) {
        match position.checked_sub(self.opening_positions(positions)) {
            Some(further) => (Format::Knockout, further / (2 * positions) + 1),
            None => (self.structure.format, position / positions + 1),
        }
    }

    /// Whether its Swiss has had fewer rounds than it should. At the end, that means that no
    /// pairing was left.
    pub fn lacks_rounds(&self) -> bool {
        self.structure.rounds.is_some_and(|it| self.swiss.len() < it as usize)
    }

    /// Such as "round 3 of 7": the last that has been scheduled.
    pub fn latest(&self) -> String {
        match (&self.bracket, self.structure.rounds) {
            (Some(it), _) => {
                format!("round {} of {} of the knock-out", it.rounds.len(), it.depth())
            }
            (None, Some(rounds)) => format!("round {} of {rounds}", self.swiss.len()),
            (None, None) => "the round robin".to_owned(),
        }
    }

    /// Such as "Round 3" or "Semi-final".
    pub fn name_of(&self, meeting: &MeetingResult) -> String {
        match self.bracket.as_ref().filter(|_| meeting.stage == Format::Knockout) {
            Some(bracket) => bracket.name_of(meeting),
            None => format!("Round {}", meeting.round),
        }
    }

    /// How many positions come before the bracket's.
    fn opening_positions(&self, positions: u32) -> u32 {
        match self.structure.format {
            Format::Knockout => 0,
            _ => positions * self.structure.rounds.unwrap_or(1),
        }
    }

    fn scheduled(&self, positions: u32) -> impl Iterator<Item = Scheduled> {
        let swiss = self.swiss.iter().zip(0..).flat_map(move |(round, index)| {
            round.pairs.iter().map(move |&entrants| Scheduled {
                stage: (Format::Swiss, index + 1),
                entrants,
                positions: index * positions..(index + 1) * positions,
            })
        });
        let rounds = self.bracket.iter().flat_map(|it| &it.rounds).zip(0..);
        swiss.chain(rounds.flat_map(move |(round, index)| {
            let first = self.opening_positions(positions) + index * 2 * positions;
            round.iter().map(move |it| Scheduled {
                stage: (Format::Knockout, index + 1),
                entrants: it.entrants,
                positions: first..first + it.bouts,
            })
        }))
    }

    /// The first of `bouts`, which are the round robin's if there is one.
    fn round_robin<'a>(&self, round: &Round, bouts: &'a [Bout]) -> &'a [Bout] {
        let positions =
            round.schedule.positions * u32::from(self.structure.format == Format::RoundRobin);
        &bouts[..bouts.partition_point(|it| it.fixture.position < positions)]
    }

    /// Those that `bouts` decide.
    fn meetings(&self, round: &Round, bouts: &[Bout]) -> Vec<MeetingResult> {
        let (draw, per_meeting, mut next) =
            (round.draw(), round.schedule.positions, self.round_robin(round, bouts).len());
        let decide = |Scheduled { stage, entrants, positions }| {
            let is_own = |it: &&Bout| {
                it.fixture.entrants == entrants && positions.contains(&it.fixture.position)
            };
            let own = next..next + bouts[next..].iter().take_while(is_own).count();
            next = own.end;
            let result = (own.len() == positions.len())
                .then(|| MeetingResult::by_bouts(stage, entrants, own, bouts))?;
            let Some(bracket) = self.bracket.as_ref().filter(|_| stage.0 == Format::Knockout)
            else {
                return Some(result);
            };
            let needs_coin = self.structure.playoff.is_none() && result.winner.is_none();
            let lot =
                needs_coin.then(|| self.lots.iter().position(|&it| it == entrants[0])).flatten();
            bracket.decide(result, per_meeting, lot.map(|it| draw.coin(positions.start, it)))
        };
        self.scheduled(per_meeting).filter_map(decide).collect()
    }

    fn scores(&self, meetings: &[MeetingResult]) -> Scores {
        let own = meetings.partition_point(|it| it.stage == Format::Swiss);
        Scores::new(self.lots.len(), &self.swiss, &meetings[..own])
    }

    /// By entrant, with the ranks of the stage before the playoff, and with no ratings.
    fn opening(
        &self,
        round: &Round,
        names: &[String],
        bouts: &[Bout],
        meetings: &[MeetingResult],
    ) -> Vec<Standing> {
        let mut table = standings::tally(names, bouts);
        match self.structure.format {
            Format::Swiss => self.scores(meetings).fill_in(&mut table),
            Format::Knockout => {
                for meeting in meetings {
                    meeting.winner.into_iter().for_each(|it| table[it].record.wins += 1);
                    meeting.loser().into_iter().for_each(|it| table[it].record.losses += 1);
                }
                table.iter_mut().for_each(|it| it.points = it.record.points());
            }
            _ => {
                let ranked = standings::ranked(names, self.round_robin(round, bouts));
                for (standing, Standing { rank, points, record, .. }) in
                    table.iter_mut().zip(ranked)
                {
                    (standing.rank, standing.points, standing.record) = (rank, points, record);
                }
            }
        }
        table
    }
}

impl Scheme for Stages {
    fn format(&self) -> Format {
        self.structure.format
    }

    fn fixtures(&self, round: &Round, entrants: usize) -> Fixtures {
        let round_robin = (self.structure.format == Format::RoundRobin)
            .then(|| round.schedule.fixtures(entrants, &round.draw()));
        let meetings = Vec::from_iter(self.scheduled(round.schedule.positions));
        let bouts = meetings.into_iter().flat_map(|Scheduled { entrants, positions, .. }| {
            positions.map(move |position| Fixture { entrants: entrants.to_vec(), position })
        });
        Box::new(round_robin.into_iter().flatten().chain(bouts))
    }

    fn most_bouts(&self, round: &Round, entrants: usize) -> u64 {
        self.structure.most_bouts(round.schedule, entrants)
    }

    fn table(&self, round: &Round, names: &[String], bouts: &[Bout]) -> Table {
        let meetings = self.meetings(round, bouts);
        let mut table = self.opening(round, names, bouts, &meetings);
        standings::add_ratings(&mut table, bouts, &self.lots);
        if let Some(bracket) = &self.bracket {
            let is_seeded = self.structure.playoff.is_some();
            // The lot may have kept one of two level entrants out of the playoff.
            table.iter_mut().for_each(|it| it.rank = it.rank.max(bracket.seeding.len() as u32 + 1));
            for ((&entrant, rank), seed) in
                bracket.seeding.iter().zip(bracket.ranks(&meetings, is_seeded)).zip(1..)
            {
                (table[entrant].rank, table[entrant].seeded) = (rank, is_seeded.then_some(seed));
            }
        }
        table.sort_by_key(|standing| standing.rank);
        let cross_table = match self.structure.format {
            Format::RoundRobin => cross_table(names, &table, self.round_robin(round, bouts)),
            _ => Vec::new(),
        };
        Table { standings: table, meetings, cross_table }
    }

    fn following(&self, round: &Round, names: &[String], bouts: &[Bout]) -> Option<Pairing> {
        let (meetings, positions, mut next) =
            (self.meetings(round, bouts), round.schedule.positions, self.clone());
        if let Some(bracket) = &mut next.bracket {
            bracket.go_on(&meetings, positions).then_some(())?;
        } else if self.lacks_rounds()
            && let Some(swiss) = self.scores(&meetings).next_round(&self.lots)
        {
            next.swiss.push(swiss);
        } else {
            let (size, table) =
                (self.structure.playoff?, self.opening(round, names, bouts, &meetings));
            let mut seeding = self.lots.clone();
            seeding.sort_by_key(|&entrant| table[entrant].rank);
            seeding.truncate(size as usize);
            next.bracket = Some(Bracket::new(seeding, positions));
        }
        Some(Pairing::Stages(next))
    }

    fn positions(&self, round: &Round) -> u32 {
        let rounds = knockout_rounds(self.structure.bracket_size(self.lots.len()));
        self.opening_positions(round.schedule.positions) + rounds * 2 * round.schedule.positions
    }

    fn is_sound(&self, round: &Round, entrants: usize) -> bool {
        let (structure, positions) = (self.structure, round.schedule.positions);
        let is_whole = |it: &SwissRound| {
            are_distinct(it.pairs.as_flattened().iter().copied().chain(it.bye), entrants)
        };
        (structure.format == Format::Swiss || structure.has_bracket())
            && structure.check(positions).is_ok()
            && structure.check_seats(round.schedule.seats).is_ok()
            && structure == structure.for_entrants(entrants)
            && self.lots.len() == entrants
            && are_distinct(self.lots.iter().copied(), entrants)
            && self.swiss.len() <= structure.rounds.unwrap_or(0) as usize
            && self.swiss.iter().all(is_whole)
            && self.bracket.iter().all(|it| {
                it.seeding.len() == structure.bracket_size(entrants)
                    && it.is_sound(entrants, positions)
            })
    }
}
