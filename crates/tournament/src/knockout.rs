//! The knock-out: whoever loses a meeting is out.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::format::Scheduler;
use crate::structure::knockout_rounds;
use crate::{Decider, Format, MeetingResult, ranks, stages};

pub(crate) const SCHEDULER: Scheduler = Scheduler {
    noun: "knock-out",
    max_entrants: 10_000,
    needs_two_seats: true,
    is_endless: false,
    next_round: |lineup, so_far| stages::first_round(Format::Knockout, lineup, so_far),
};

/// A knock-out, as far as it has been scheduled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bracket {
    /// Its entrants: from the best in a playoff, and otherwise as the lot drew them.
    pub seeding: Vec<usize>,
    /// In the last, the meeting for third place comes before the final.
    pub rounds: Vec<Vec<Meeting>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meeting {
    pub entrants: [usize; 2],
    /// With its extra bouts so far.
    pub bouts: u32,
}

/// Every place for a meeting in a bracket, whether or not it is known who will play there.
pub struct Tree<'a> {
    /// The winners of two neighbours meet in the next round.
    pub rounds: Vec<Vec<Slot<'a>>>,
    pub third_place: Option<Slot<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Slot<'a> {
    /// `None` for one that is not known yet, or for the empty side of a bye.
    pub entrants: [Option<usize>; 2],
    pub is_bye: bool,
    pub result: Option<&'a MeetingResult>,
}

impl Slot<'_> {
    pub fn winner(&self) -> Option<usize> {
        if self.is_bye { self.entrants[0] } else { self.result?.winner }
    }

    fn loser(&self) -> Option<usize> {
        self.result?.loser()
    }
}

impl Bracket {
    /// With its first round.
    pub(crate) fn new(seeding: Vec<usize>, positions: u32) -> Self {
        let mut bracket = Self { seeding, rounds: Vec::new() };
        bracket.add_round(&[], positions);
        bracket
    }

    /// How many rounds it has by its end.
    pub fn depth(&self) -> u32 {
        knockout_rounds(self.seeding.len())
    }

    /// Such as "Semi-final", for a round that is counted from 1.
    pub fn name_of_round(&self, round: u32) -> String {
        match self.depth().saturating_sub(round) {
            0 => "Final".to_owned(),
            1 => "Semi-final".to_owned(),
            2 => "Quarter-final".to_owned(),
            left => format!("Round of {}", 2 << left),
        }
    }

    /// The name of its round, unless it is the meeting for third place.
    pub fn name_of(&self, meeting: &MeetingResult) -> String {
        let first_of_last = self.rounds.get(self.depth() as usize - 1).and_then(|it| it.first());
        match first_of_last.filter(|_| self.seeding.len() >= 4) {
            Some(it) if it.entrants == meeting.entrants => "Third place".to_owned(),
            _ => self.name_of_round(meeting.round),
        }
    }

    /// `results` may have meetings of other stages too.
    pub fn tree<'a>(&self, results: &'a [MeetingResult]) -> Tree<'a> {
        let own = results.iter().filter(|it| it.stage == Format::Knockout);
        let results = BTreeMap::from_iter(own.map(|it| (it.entrants.map(Some), it)));
        let between =
            |entrants| Slot { entrants, is_bye: false, result: results.get(&entrants).copied() };

        // Each doubling sets every seed beside the worst that is left, so the best meet last.
        let mut seeds = vec![0];
        while seeds.len() < self.seeding.len() {
            seeds = seeds.iter().flat_map(|&seed| [seed, 2 * seeds.len() - 1 - seed]).collect();
        }
        let first = seeds.as_chunks::<2>().0.iter().map(|seeds| {
            let entrants = seeds.map(|it| self.seeding.get(it).copied());
            Slot { is_bye: entrants[1].is_none(), ..between(entrants) }
        });
        let next = |round: &Vec<Slot<'a>>| {
            let neighbours = round.as_chunks::<2>().0.iter();
            (round.len() > 1)
                .then(|| neighbours.map(|it| between(it.map(|it| it.winner()))).collect())
        };
        let rounds = Vec::from_iter(std::iter::successors(Some(first.collect()), next));
        let third_place = match &rounds[..] {
            [.., semis, _] if self.seeding.len() >= 4 => {
                Some(between([semis[0].loser(), semis[1].loser()]))
            }
            _ => None,
        };
        Tree { rounds, third_place }
    }

    /// Gives each level meeting another bout, or else adds the next round. False if it is over.
    ///
    /// All its bouts have been played, and `results` has the meetings that they have decided.
    pub(crate) fn go_on(&mut self, results: &[MeetingResult], positions: u32) -> bool {
        let number = self.rounds.len() as u32;
        let of_round =
            results.iter().filter(|it| (it.stage, it.round) == (Format::Knockout, number));
        let mut decided = of_round.map(|it| it.entrants).peekable();
        let meetings = self.rounds.last_mut().into_iter().flatten();
        let level = meetings.filter(|it| decided.next_if_eq(&it.entrants).is_none());
        level.map(|it| it.bouts += 1).count() > 0 || self.add_round(results, positions)
    }

    fn add_round(&mut self, results: &[MeetingResult], positions: u32) -> bool {
        let (tree, index) = (self.tree(results), self.rounds.len());
        let Some(slots) = tree.rounds.get(index) else { return false };
        let third_place = tree.third_place.iter().filter(|_| index + 1 == tree.rounds.len());
        let meeting = |it: &Slot| {
            Some(Meeting { entrants: [it.entrants[0]?, it.entrants[1]?], bouts: positions })
        };
        self.rounds.push(third_place.chain(slots).filter_map(meeting).collect());
        true
    }

    /// Settles a meeting that is judged on its bouts so far. `None` if it needs another.
    ///
    /// `coin` gives the side that goes through when all else is level, unless the seeding does.
    pub(crate) fn decide(
        &self,
        result: MeetingResult,
        positions: u32,
        coin: Option<usize>,
    ) -> Option<MeetingResult> {
        let [upper, lower] = result.entrants;
        let (winner, decider) = match (result.winner, result.bouts.len() as u32, coin) {
            (Some(winner), bouts, _) if bouts > positions => (winner, Decider::ExtraBout),
            (Some(winner), ..) => (winner, Decider::Bouts),
            (None, bouts, _) if bouts < 2 * positions => return None,
            (None, _, Some(side)) => (result.entrants[side], Decider::Coin),
            (None, _, None) => {
                (*self.seeding.iter().find(|&&it| it == upper || it == lower)?, Decider::Seeding)
            }
        };
        Some(MeetingResult { winner: Some(winner), decider, ..result })
    }

    /// The rank of each in `seeding`. The losers of one round share a rank unless it `is_seeded`.
    pub(crate) fn ranks(&self, results: &[MeetingResult], is_seeded: bool) -> Vec<u32> {
        let tree = self.tree(results);
        let losers = tree
            .rounds
            .iter()
            .flat_map(|slots| slots.iter().filter_map(|it| Some((it.loser()?, slots.len() + 1))));
        let fourth = tree.third_place.and_then(|it| Some((it.loser()?, 4)));
        let places = BTreeMap::from_iter(losers.chain(fourth));
        let merit = |(seed, entrant)| {
            Reverse((places.get(entrant).unwrap_or(&1), is_seeded.then_some(seed)))
        };
        ranks(&Vec::from_iter(self.seeding.iter().enumerate().map(merit)))
    }

    /// How many meetings it has by the end of each round.
    pub fn meetings_by_round(&self) -> Vec<u32> {
        let total = |so_far: &mut u32, round: &Vec<Meeting>| {
            *so_far += round.len() as u32;
            Some(*so_far)
        };
        self.rounds.iter().scan(0, total).collect()
    }

    /// Forgets all but its first `count` meetings.
    pub fn truncate(&mut self, count: u32) {
        let mut left = count as usize;
        for round in &mut self.rounds {
            round.truncate(left);
            left -= round.len();
        }
        self.rounds.retain(|round| !round.is_empty());
    }

    pub(crate) fn is_sound(&self, entrants: usize, positions: u32) -> bool {
        let is_sound = |it: &Meeting| {
            stages::are_distinct(it.entrants, entrants)
                && (positions..=2 * positions).contains(&it.bouts)
        };
        self.seeding.len() >= 2
            && stages::are_distinct(self.seeding.iter().copied(), entrants)
            && self.rounds.len() <= self.depth() as usize
            && self.rounds.iter().flatten().count() <= self.seeding.len()
            && self.rounds.iter().flatten().all(is_sound)
    }
}
