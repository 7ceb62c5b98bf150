//! The live round robin: which bouts count, and who plays next.

use std::collections::BTreeMap;
use std::time::Duration;

use arena_game::rank_by;

use crate::Standing;

/// A version is new, and goes first, until it has played this many bouts.
const NEW_BOUTS: u32 = 6;
/// An entrant has had more than its share once it is this far past twice the median.
const SHARE_SLACK: Duration = Duration::from_secs(5);

/// What the choice of the next bout needs to know of an entrant.
#[derive(Clone, Debug, Default)]
pub struct Rung {
    /// Its bouts that count or are being played.
    pub bouts: u32,
    /// How many of those it has had with each other entrant.
    pub met: BTreeMap<usize, u32>,
    /// The time that its owner's bots have used lately.
    pub spent: Duration,
    /// When it last played, on any scale that rises.
    pub last_played: u32,
    pub is_playing: bool,
}

/// Decides which bouts count: each that is among the last `size` of one of its entrants.
pub struct Window {
    size: u32,
    later_bouts: Vec<u32>,
}

impl Window {
    pub fn new(entrants: usize, size: u32) -> Self {
        Self { size, later_bouts: vec![0; entrants] }
    }

    /// Must be asked about the bouts from the latest backwards.
    pub fn counts(&mut self, entrants: &[usize]) -> bool {
        let counts = entrants.iter().any(|&entrant| self.later_bouts[entrant] < self.size);
        entrants.iter().for_each(|&entrant| self.later_bouts[entrant] += u32::from(counts));
        counts
    }
}

/// The entrants with fewer than `window` bouts, in the order in which they would lead one.
pub fn waiting(rungs: &[Rung], window: u32) -> Vec<usize> {
    let share = share(rungs);
    let mut waiting: Vec<usize> = (0..rungs.len()).filter(|&it| rungs[it].bouts < window).collect();
    waiting.sort_by_key(|&entrant| {
        let Rung { bouts, spent, is_playing, .. } = rungs[entrant];
        (bouts > 0, spent > share, bouts >= NEW_BOUTS, is_playing, spent)
    });
    waiting
}

/// The entrant that has rested longest, to lead a bout when none is [`waiting`].
pub fn most_rested(rungs: &[Rung]) -> Option<usize> {
    let share = share(rungs);
    (0..rungs.len()).min_by_key(|&it| (rungs[it].spent > share, rungs[it].last_played))
}

/// Seats `leader` with those that the group has met least. `None` if there are too few.
pub fn group(rungs: &[Rung], leader: usize, seats: usize) -> Option<Vec<usize>> {
    let (share, mut group) = (share(rungs), vec![leader]);
    while group.len() < seats {
        let unseated = (0..rungs.len()).filter(|entrant| !group.contains(entrant));
        group.push(unseated.min_by_key(|&entrant| {
            let rung = &rungs[entrant];
            let met: u32 = group.iter().filter_map(|member| rung.met.get(member)).sum();
            (rung.spent > share, met, rung.is_playing, rung.last_played)
        })?);
    }
    Some(group)
}

/// Ranks by rating, since entrants have not played equally often. Those with no game come last.
pub fn rank(standings: &mut [Standing]) {
    let merit = |it: &Standing| (it.games > 0, it.rating.map(|rating| rating.elo).ok_or(it.points));
    let ranks = rank_by(&standings.iter().map(merit).collect::<Vec<_>>());
    standings.iter_mut().zip(ranks).for_each(|(standing, rank)| standing.rank = rank);
    standings.sort_by(|a, b| (a.rank, &a.name).cmp(&(b.rank, &b.name)));
}

fn share(rungs: &[Rung]) -> Duration {
    let mut spent: Vec<Duration> = rungs.iter().map(|rung| rung.spent).collect();
    spent.sort_unstable();
    2 * spent.get(spent.len().saturating_sub(1) / 2).copied().unwrap_or_default() + SHARE_SLACK
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays `count` bouts, in each of which entrant i uses `seconds[i]`.
    fn play(rungs: &mut [Rung], seconds: &[u64], count: u32) {
        for number in 1..=count {
            let pair = group(rungs, waiting(rungs, u32::MAX)[0], 2).unwrap();
            for (entrant, other) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                let rung = &mut rungs[entrant];
                (rung.bouts, rung.last_played) = (rung.bouts + 1, number);
                rung.spent += Duration::from_secs(seconds[entrant]);
                *rung.met.entry(other).or_default() += 1;
            }
        }
    }

    #[test]
    fn equal_entrants_meet_each_other_about_equally_often() {
        let mut rungs = vec![Rung::default(); 7];
        play(&mut rungs, &[1; 7], 210);
        let meetings: Vec<u32> = rungs.iter().flat_map(|it| it.met.values().copied()).collect();
        assert!(meetings.len() == 42 && meetings.iter().all(|it| (9..=11).contains(it)));
    }

    #[test]
    fn a_new_version_goes_first_even_if_its_owner_has_used_most() {
        let mut rungs = vec![Rung::default(); 5];
        play(&mut rungs, &[1; 5], 50);
        rungs[3] = Rung { spent: Duration::from_secs(30), ..Rung::default() };
        play(&mut rungs, &[1; 5], NEW_BOUTS);
        assert_eq!(rungs[3].bouts, NEW_BOUTS);
    }

    #[test]
    fn a_slow_bot_gets_its_share_of_the_time_and_no_more() {
        let mut rungs = vec![Rung::default(); 6];
        play(&mut rungs, &[50, 1, 1, 1, 1, 1], 1000);
        assert!(rungs[0].spent < 3 * rungs[1].spent && rungs[0].spent >= rungs[1].spent);
    }

    #[test]
    fn a_bout_counts_while_one_of_its_entrants_needs_it() {
        let mut window = Window::new(3, 2);
        let counted = [[0, 1], [0, 1], [0, 1], [0, 2]].map(|bout| window.counts(&bout));
        assert_eq!(counted, [true, true, false, true]);
    }
}
