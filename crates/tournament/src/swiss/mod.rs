//! The Swiss: in each round, entrants meet others with as many points.

mod pairing;

use std::cmp::Reverse;

use arena_game::Score;
use serde::{Deserialize, Serialize};

use crate::format::Scheduler;
use crate::{MeetingResult, Record, Standing, ranks, stages};

pub(crate) const SCHEDULER: Scheduler = Scheduler {
    noun: "Swiss",
    max_entrants: 10_000,
    needs_two_seats: true,
    is_endless: false,
    next_round: |lineup, so_far| stages::first_round(crate::Format::Swiss, lineup, so_far),
};

/// Who meets whom in one round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SwissRound {
    /// From the top, each with its upper entrant first.
    pub pairs: Vec<[usize; 2]>,
    /// The entrant that sits out, and gets a point.
    pub bye: Option<usize>,
}

/// What the rounds so far add up to, by entrant.
pub(crate) struct Scores {
    records: Vec<Record>,
    /// The round in which each had its bye.
    byes: Vec<Option<u32>>,
    opponents: Vec<Vec<usize>>,
    /// Points and Buchholz in halves, and Sonneborn-Berger in quarters.
    merits: Vec<[u32; 3]>,
}

impl Scores {
    pub(crate) fn new(entrants: usize, rounds: &[SwissRound], meetings: &[MeetingResult]) -> Self {
        let (mut records, mut byes) = (vec![Record::default(); entrants], vec![None; entrants]);
        let (mut opponents, mut merits) = (vec![Vec::new(); entrants], vec![[0; 3]; entrants]);
        for (round, number) in rounds.iter().zip(1..) {
            if let Some(entrant) = round.bye {
                byes[entrant] = Some(number);
                merits[entrant][0] += 2;
            }
        }
        let sides = meetings.iter().flat_map(|meeting| {
            meeting.entrants.map(|entrant| {
                let halves = meeting.winner.map_or(1, |it| 2 * u32::from(it == entrant));
                (entrant, meeting.opponent_of(entrant), halves)
            })
        });
        for (entrant, opponent, halves) in sides.clone() {
            records[entrant].count(halves);
            opponents[entrant].push(opponent);
            merits[entrant][0] += halves;
        }
        for (entrant, opponent, halves) in sides {
            merits[entrant][1] += merits[opponent][0];
            merits[entrant][2] += halves * merits[opponent][0];
        }
        Self { records, byes, opponents, merits }
    }

    /// `lots` puts level entrants in order. `None` if every pairing repeats a meeting.
    pub(crate) fn next_round(&self, lots: &[usize]) -> Option<SwissRound> {
        let mut order = lots.to_vec();
        order.sort_by_key(|&entrant| Reverse(self.merits[entrant]));
        let halves = Vec::from_iter(self.merits.iter().map(|it| it[0]));
        let without = |bye: Option<usize>| {
            let playing = Vec::from_iter(order.iter().copied().filter(|&it| Some(it) != bye));
            Some(SwissRound { pairs: pairing::pair(&playing, &halves, &self.opponents)?, bye })
        };
        if order.len().is_multiple_of(2) {
            return without(None);
        }
        // The bye moves up only if the others could not be paired.
        order.iter().rev().filter(|&&it| self.byes[it].is_none()).find_map(|&it| without(Some(it)))
    }

    /// Fills in how each did. `table` is by entrant.
    pub(crate) fn fill_in(&self, table: &mut [Standing]) {
        for (entrant, (standing, rank)) in table.iter_mut().zip(ranks(&self.merits)).enumerate() {
            let [points, buchholz, sonneborn_berger] = self.merits[entrant].map(i64::from);
            standing.rank = rank;
            standing.points = Score::ratio(points, 2);
            standing.record = self.records[entrant];
            standing.buchholz = Some(Score::ratio(buchholz, 2));
            standing.sonneborn_berger = Some(Score::ratio(sonneborn_berger, 4));
            standing.bye = self.byes[entrant];
        }
    }
}
