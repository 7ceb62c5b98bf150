//! The runs that a hill has had.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::climb;
use super::pairing::OPPONENTS;
use crate::{Record, Standing};

/// A finished run, in brief.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastRun {
    /// The run's own, from which its positions and coins were drawn.
    pub seed: String,
    /// The hill after the run, from the top.
    pub places: Vec<PastPlace>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastPlace {
    pub name: String,
    /// Its rank before the run.
    pub previous_rank: u32,
    pub wins: u32,
    pub losses: u32,
}

impl PastRun {
    pub fn new(seed: &str, standings: &[Standing]) -> Self {
        let place = |it: &Standing| PastPlace {
            name: it.name.clone(),
            previous_rank: it.previous_rank.unwrap_or(it.rank),
            wins: it.record.wins,
            losses: it.record.losses,
        };
        Self { seed: seed.to_owned(), places: standings.iter().map(place).collect() }
    }
}

/// The number of the first run that does not start as the last one ended, or does not end as its
/// records say.
pub fn first_break(history: &[PastRun]) -> Option<usize> {
    let mut ranks = BTreeMap::new();
    let follows = |run: &PastRun, ranks: &BTreeMap<&str, usize>| {
        let mut before: Vec<&PastPlace> = run.places.iter().collect();
        before.sort_by_key(|place| place.previous_rank);
        let record = |it: &&PastPlace| Record { wins: it.wins, ties: 0, losses: it.losses };
        let after = climb(&before.iter().map(record).collect::<Vec<_>>());
        let meetings = (before.len() as u64).saturating_sub(1).min(OPPONENTS as u64);
        before.iter().zip(1..).all(|(place, rank)| place.previous_rank == rank)
            && before
                .iter()
                .all(|place| u64::from(place.wins) + u64::from(place.losses) == meetings)
            && before.is_sorted_by_key(|it| ranks.get(&*it.name).copied().unwrap_or(usize::MAX))
            && after.into_iter().map(|place| before[place]).eq(&run.places)
    };
    for (run, number) in history.iter().zip(1..) {
        if !follows(run, &ranks) {
            return Some(number);
        }
        ranks = run.places.iter().map(|place| &*place.name).zip(0..).collect();
    }
    None
}
