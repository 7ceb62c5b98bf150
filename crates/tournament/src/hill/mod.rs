//! The DynaHill: a ladder, modelled on sumo's rankings, on which each entry meets its neighbours.

mod history;
mod pairing;

use std::cmp::Reverse;
use std::ops::Range;

use arena_game::Seed;
use serde::{Deserialize, Serialize};

pub use history::{PastPlace, PastRun, first_break};
pub use pairing::{Meeting, pairing};

use crate::standings::tally;
use crate::{Bout, Draw, Fixture, Record, Standing};

/// A run grows only in step with the entries, so this just bounds what a file can ask for.
pub(crate) const MAX_ENTRIES: usize = 100_000;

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

/// How a meeting came out. It always has a winner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    /// Its bouts, among those of the run.
    pub bouts: Range<usize>,
    /// The upper entrant, and the lower.
    pub entrants: [usize; 2],
    pub winner: usize,
    /// `coin`, `bouts` if it took more of several, or else the reason of its one bout.
    pub reason: String,
    pub counts_for_lower: bool,
}

impl Run {
    /// The seed of the run with this `number`. It does not lead back to the hill's `secret`.
    pub fn seed(secret: &str, number: u32) -> String {
        Seed::from_text(secret).derive("run", number.into()).to_string()
    }

    /// Each meeting has `positions` bouts, on positions of its own.
    pub fn fixtures(&self, positions: u32) -> Vec<Fixture> {
        let bouts = |(meeting, index): (Meeting, u32)| {
            let entrants = vec![self.order[meeting.upper], self.order[meeting.lower]];
            let own = index * positions..(index + 1) * positions;
            own.map(move |position| Fixture { entrants: entrants.clone(), position })
        };
        pairing(self.order.len()).into_iter().zip(0..).flat_map(bouts).collect()
    }

    /// At least as many as [`Run::fixtures`] gives.
    pub fn most_bouts(entries: usize, positions: u32) -> u64 {
        8 * entries as u64 * u64::from(positions)
    }

    /// Decides each meeting all of whose bouts are among `bouts`, which are in order of position.
    pub fn decide(&self, bouts: &[Bout], positions: u32, draw: &Draw) -> Vec<Decision> {
        let decide = |(meeting, index): (Meeting, u32)| {
            let first_of =
                |index| bouts.partition_point(|it| it.fixture.position < index * positions);
            let own = Some(first_of(index)..first_of(index + 1))
                .filter(|it| it.len() == positions as usize)?;
            let won = |side| {
                bouts[own.clone()].iter().filter(|it| it.verdict.winner() == Some(side)).count()
            };
            let (side, reason) = match (won(0), won(1)) {
                (upper, lower) if upper == lower => (draw.coin(index * positions), "coin"),
                (upper, lower) if positions > 1 => (usize::from(lower > upper), "bouts"),
                (_, lower) => (lower, &*bouts[own.start].verdict.reason),
            };
            let entrants = [self.order[meeting.upper], self.order[meeting.lower]];
            Some(Decision {
                bouts: own,
                entrants,
                winner: entrants[side],
                reason: reason.to_owned(),
                counts_for_lower: meeting.counts_for_lower,
            })
        };
        pairing(self.order.len()).into_iter().zip(0..).filter_map(decide).collect()
    }

    /// The hill after this run. It has no ratings, since entries meet only their neighbours.
    pub fn standings(
        &self,
        names: &[String],
        bouts: &[Bout],
        decisions: &[Decision],
    ) -> Vec<Standing> {
        let mut table = tally(names, bouts);
        for decision in decisions {
            for &entrant in &decision.entrants[..1 + usize::from(decision.counts_for_lower)] {
                let record = &mut table[entrant].record;
                *if entrant == decision.winner { &mut record.wins } else { &mut record.losses } +=
                    1;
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
