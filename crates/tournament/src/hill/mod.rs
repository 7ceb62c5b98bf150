//! The DynaHill: a ladder, modelled on sumo's rankings, on which each entry meets its neighbours.

mod history;
mod pairing;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use arena_game::Seed;
use serde::{Deserialize, Serialize};

pub use history::{PastPlace, PastRun, first_break};
pub use pairing::{Meeting, pairing};

use crate::format::Scheduler;
use crate::round::{Fixtures, Scheme};
use crate::standings::tally;
use crate::{
    Bout, Decider, Draw, Fixture, Format, Lineup, MeetingResult, Pairing, PastRound, Record, Round,
    Schedule, Standing, Table,
};

pub(crate) const SCHEDULER: Scheduler = Scheduler {
    noun: "hill",
    // A run grows only in step with the entries, so this just bounds what a file can ask for.
    max_entrants: 100_000,
    needs_two_seats: true,
    is_endless: true,
    next_round,
};

/// The titles of the first lines, with how many lines have each.
const TITLES: [(&str, usize); 4] =
    [("Kings of the Hill", 1), ("Ultra Champions", 1), ("Super Champions", 3), ("Champions", 5)];

/// One run of a hill.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// From 1.
    pub number: u32,
    /// The entrants before the run, from the top.
    pub order: Vec<usize>,
    /// Whether a bout is just its first game, because the game's seats are equal.
    pub is_one_sided: bool,
}

/// Those who stay keep their order, and newcomers enter at the bottom.
fn next_round(lineup: &Lineup, so_far: &[PastRound]) -> Option<Round> {
    let last = so_far.last();
    let standings = last.iter().flat_map(|it| &it.standings);
    let places: BTreeMap<&str, usize> = standings.map(|it| &*it.name).zip(0..).collect();
    let (mut from_the_top, mut by_name) = (lineup.names.to_vec(), lineup.names.to_vec());
    from_the_top.sort_by_key(|name| places.get(name).copied().unwrap_or(usize::MAX));
    by_name.sort_unstable();
    let run = Run {
        number: last.map_or(1, |it| it.round.number() + 1),
        order: from_the_top.iter().map(|name| by_name.partition_point(|it| it < name)).collect(),
        is_one_sided: lineup.seats_are_equal,
    };
    // A run's seed does not lead back to the hill's.
    let seed = Seed::from_text(lineup.seed).derive("run", run.number.into()).to_string();
    let positions = if run.is_one_sided { 1 } else { lineup.schedule.positions };
    let schedule = Schedule { positions, ..lineup.schedule };
    Some(Round { seed: Some(seed), ..Round::undrawn(schedule, Pairing::Hill(run)) })
}

impl Scheme for Run {
    fn format(&self) -> Format {
        Format::Dynahill
    }

    /// Each meeting has `positions` bouts, on positions of its own.
    fn fixtures(&self, round: &Round, _entrants: usize) -> Fixtures {
        let positions = round.schedule.positions;
        let bouts = |(meeting, index): (Meeting, u32)| {
            let entrants = vec![self.order[meeting.upper], self.order[meeting.lower]];
            let own = index * positions..(index + 1) * positions;
            own.map(move |position| Fixture { entrants: entrants.clone(), position })
        };
        Box::new(
            Vec::from_iter(pairing(self.order.len()).into_iter().zip(0..).flat_map(bouts))
                .into_iter(),
        )
    }

    fn most_bouts(&self, round: &Round, entrants: usize) -> u64 {
        8 * entrants as u64 * u64::from(round.schedule.positions)
    }

    fn table(&self, round: &Round, names: &[String], bouts: &[Bout]) -> Table {
        let meetings = self.decide(bouts, round.schedule.positions, &round.draw());
        Table {
            standings: self.standings(names, bouts, &meetings),
            meetings,
            cross_table: Vec::new(),
        }
    }

    fn number(&self) -> u32 {
        self.number
    }

    fn order(&self, _entrants: usize) -> Vec<usize> {
        self.order.clone()
    }

    fn games_per_bout(&self, round: &Round) -> usize {
        if self.is_one_sided { 1 } else { round.schedule.seats }
    }
}

impl Run {
    /// Decides each meeting all of whose bouts are among `bouts`, which are in order of position.
    fn decide(&self, bouts: &[Bout], positions: u32, draw: &Draw) -> Vec<MeetingResult> {
        let decide = |(meeting, index): (Meeting, u32)| {
            let first_of =
                |index| bouts.partition_point(|it| it.fixture.position < index * positions);
            let own = Some(first_of(index)..first_of(index + 1))
                .filter(|it| it.len() == positions as usize)?;
            let entrants = [self.order[meeting.upper], self.order[meeting.lower]];
            let mut result =
                MeetingResult::by_bouts((Format::Dynahill, self.number), entrants, own, bouts);
            if result.winner.is_none() {
                (result.winner, result.decider) =
                    (Some(entrants[draw.coin(index * positions, 0)]), Decider::Coin);
            }
            Some(MeetingResult { counts_for_lower: meeting.counts_for_lower, ..result })
        };
        pairing(self.order.len()).into_iter().zip(0..).filter_map(decide).collect()
    }

    /// The hill after this run. It has no ratings, since entries meet only their neighbours.
    fn standings(
        &self,
        names: &[String],
        bouts: &[Bout],
        meetings: &[MeetingResult],
    ) -> Vec<Standing> {
        let mut table = tally(names, bouts);
        for result in meetings {
            for &entrant in &result.entrants[..1 + usize::from(result.counts_for_lower)] {
                let record = &mut table[entrant].record;
                *if Some(entrant) == result.winner {
                    &mut record.wins
                } else {
                    &mut record.losses
                } += 1;
            }
        }
        let records: Vec<Record> =
            self.order.iter().map(|&entrant| table[entrant].record).collect();
        let standing = |(place, before): (usize, usize)| Standing {
            rank: place as u32 + 1,
            points: records[before].points(),
            title: Some(title(place / 2)),
            previous_rank: Some(before as u32 + 1),
            ..std::mem::take(&mut table[self.order[before]])
        };
        climb(&records).into_iter().enumerate().map(standing).collect()
    }
}

/// Given each place's record, the old places in their new order.
pub fn climb(records: &[Record]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..records.len()).collect();
    places.sort_by_key(|&place| {
        let Record { wins, losses, .. } = records[place];
        (place as i64 - i64::from(wins) + i64::from(losses), Reverse(wins))
    });
    places
}

/// Of a line of the table, counted from 0. A line holds two entries.
pub fn title(mut line: usize) -> String {
    for (title, lines) in TITLES {
        match line.checked_sub(lines) {
            Some(further) => line = further,
            None if lines == 1 => return title.to_owned(),
            None => return format!("{title} {}", line + 1),
        }
    }
    format!("Warriors {}", line + 1)
}
