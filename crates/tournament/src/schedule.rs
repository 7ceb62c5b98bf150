//! The round robin, for any number of seats.

use std::collections::BTreeSet;

use arena_game::Rng;
use serde::{Deserialize, Serialize};

use crate::round::Fixtures;
use crate::{Draw, Fixture};

/// The most bouts in one tournament.
pub const MAX_BOUTS: u64 = 2_000_000;
/// How often a sampled group that has come up before is drawn again.
const REDRAWS: usize = 20;

/// The shape of a round robin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    /// Entrants in each game.
    pub seats: usize,
    /// Every group plays a bout on each.
    pub positions: u32,
    /// With three or more seats and more possible groups than this, a sample plays.
    pub max_groups: u32,
}

impl Schedule {
    /// How many bouts `entrants` would play.
    pub fn bouts(&self, entrants: usize) -> u64 {
        let groups = self
            .sample_size(entrants)
            .map_or_else(|| choose(entrants, self.seats), |size| size as u64);
        groups.saturating_mul(self.positions.into())
    }

    /// Every group on every position. All entrants play equally often.
    pub fn fixtures(&self, entrants: usize, draw: &Draw) -> Fixtures {
        self.on_each_position(match self.sample_size(entrants) {
            Some(size) => balanced_sample(entrants, self.seats, size, &mut draw.groups().rng()),
            None => all_groups(entrants, self.seats),
        })
    }

    pub(crate) fn on_each_position(self, groups: Vec<Vec<usize>>) -> Fixtures {
        Box::new(groups.into_iter().flat_map(move |group| {
            (0..self.positions).map(move |position| Fixture { entrants: group.clone(), position })
        }))
    }

    /// The nearest size to `max_groups`, from below if possible, that seats everyone equally often.
    fn sample_size(&self, entrants: usize) -> Option<usize> {
        let possible = choose(entrants, self.seats);
        if self.seats <= 2 || possible <= self.max_groups.into() {
            return None;
        }
        let round = (1..=entrants).find(|groups| (groups * self.seats).is_multiple_of(entrants))?;
        Some((self.max_groups as usize / round).max(1) * round)
            .filter(|&size| (size as u64) < possible)
    }
}

/// The binomial coefficient, or `u64::MAX` if that is lower.
fn choose(n: usize, k: usize) -> u64 {
    let Some(rest) = n.checked_sub(k) else { return 0 };
    let step = |so_far: u64, i: usize| {
        u64::try_from(u128::from(so_far) * (n - i) as u128 / (i + 1) as u128).ok()
    };
    (0..k.min(rest)).try_fold(1, step).unwrap_or(u64::MAX)
}

/// In lexicographic order.
fn all_groups(entrants: usize, seats: usize) -> Vec<Vec<usize>> {
    (0..seats).rev().fold(vec![Vec::new()], |groups, still_to_seat| {
        let extend = |group: Vec<usize>| {
            let next =
                group.last().map_or(0, |last| last + 1)..entrants.saturating_sub(still_to_seat);
            next.map(move |entrant| [&group[..], &[entrant]].concat())
        };
        groups.into_iter().flat_map(extend).collect()
    })
}

/// Fills each seat with whoever has played least, and has met the others in the group least.
fn balanced_sample(entrants: usize, seats: usize, size: usize, rng: &mut Rng) -> Vec<Vec<usize>> {
    let (mut played, mut met) = (vec![0_u32; entrants], vec![vec![0_u32; entrants]; entrants]);
    let (mut groups, mut seen) = (Vec::new(), BTreeSet::new());
    for _ in 0..size {
        let mut draw_group = |attempt: usize| {
            let mut waiting: Vec<usize> = (0..entrants).collect();
            rng.shuffle(&mut waiting);
            let mut group: Vec<usize> = Vec::new();
            while group.len() < seats {
                // A redraw that minded who has met would come out the same.
                let familiarity = |entrant: usize| {
                    group
                        .iter()
                        .filter(|_| attempt < REDRAWS / 2)
                        .map(|&other| met[entrant][other])
                        .sum::<u32>()
                };
                let best = (0..waiting.len())
                    .min_by_key(|&index| (played[waiting[index]], familiarity(waiting[index])));
                group.push(waiting.swap_remove(best.expect("there are more entrants than seats")));
            }
            group.sort_unstable();
            group
        };
        let group = (0..REDRAWS)
            .map(&mut draw_group)
            .find(|group| !seen.contains(group))
            .unwrap_or_else(|| draw_group(0));
        for &entrant in &group {
            played[entrant] += 1;
            group.iter().for_each(|&other| met[entrant][other] += 1);
        }
        seen.insert(group.clone());
        groups.push(group);
    }
    groups.sort();
    groups
}
