//! The live round robin: which bouts count, and who plays next.

use std::time::Duration;

use crate::{Bout, Standing, Table, cross_table, standings};

/// The cross table has this many of the best, since it grows with the square of their number.
pub const CROSS_TABLE_ROWS: usize = 128;
/// A version is new, and goes first, until it has played this many bouts.
const NEW_BOUTS: u32 = 6;
/// An entrant has had more than its share once it is this far past twice the median.
const SHARE_SLACK: Duration = Duration::from_secs(5);

/// What the choice of the next bout needs to know of an entrant.
#[derive(Clone, Debug, Default)]
pub struct LadderEntrant {
    /// Its bouts that count or are being played.
    pub bouts: u32,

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
pub fn waiting(entrants: &[LadderEntrant], window: u32) -> Vec<usize> {
    let share = share(entrants);
    let mut waiting: Vec<usize> =
        (0..entrants.len()).filter(|&it| entrants[it].bouts < window).collect();
    waiting.sort_by_key(|&entrant| {
        let LadderEntrant { bouts, spent, is_playing, .. } = entrants[entrant];
        (bouts > 0, spent > share, bouts >= NEW_BOUTS, is_playing, spent)
    });
    waiting
}

/// The entrant that has rested longest, to lead a bout when none is [`waiting`].
pub fn most_rested(entrants: &[LadderEntrant]) -> Option<usize> {
    let share = share(entrants);
    (0..entrants.len()).min_by_key(|&it| (entrants[it].spent > share, entrants[it].last_played))
}

/// Seats `leader` with those that the group has met least. `None` if there are too few.
///
/// `bouts` has the entrants of each bout that counts or is being played.
pub fn group<'a>(
    entrants: &[LadderEntrant],
    bouts: impl Iterator<Item = &'a [usize]> + Clone,
    leader: usize,
    seats: usize,
) -> Option<Vec<usize>> {
    let (share, mut group, mut met) = (share(entrants), vec![leader], vec![0_u32; entrants.len()]);
    while group.len() < seats {
        let newest = group[group.len() - 1];
        bouts.clone().filter(|it| it.contains(&newest)).flatten().for_each(|&it| met[it] += 1);
        let unseated = (0..entrants.len()).filter(|entrant| !group.contains(entrant));
        group.push(unseated.min_by_key(|&entrant| {
            let state = &entrants[entrant];
            (state.spent > share, met[entrant], state.is_playing, state.last_played)
        })?);
    }
    Some(group)
}

/// Ranks by rating, since entrants have not played equally often. Those with no game come last.
pub fn table(names: &[String], bouts: &[Bout]) -> Table {
    let mut standings = standings::scored(names, bouts);
    standings::add_ratings(&mut standings, bouts, &Vec::from_iter(0..names.len()));
    let merit = |it: &Standing| (it.games > 0, it.rating.map(|rating| rating.elo).ok_or(it.points));
    let merits = standings.iter().map(merit).collect();
    standings::rank(&mut standings, bouts, merits);
    standings.sort_by(|a, b| (a.rank, &a.name).cmp(&(b.rank, &b.name)));
    let best = &standings[..standings.len().min(CROSS_TABLE_ROWS)];
    Table { cross_table: cross_table(names, best, bouts), standings, meetings: Vec::new() }
}

/// The most time that an entrant may have used before it must wait, given what each has `spent`.
pub fn fair_share(spent: impl Iterator<Item = Duration>) -> Duration {
    let mut spent: Vec<Duration> = spent.collect();
    spent.sort_unstable();
    2 * spent.get(spent.len().saturating_sub(1) / 2).copied().unwrap_or_default() + SHARE_SLACK
}

fn share(entrants: &[LadderEntrant]) -> Duration {
    fair_share(entrants.iter().map(|it| it.spent))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays `count` bouts, in each of which entrant i uses `seconds[i]`, and gives their entrants.
    fn play(entrants: &mut [LadderEntrant], seconds: &[u64], count: u32) -> Vec<Vec<usize>> {
        let mut bouts: Vec<Vec<usize>> = Vec::new();
        for number in 1..=count {
            let leader = waiting(entrants, u32::MAX)[0];
            let pair = group(entrants, bouts.iter().map(Vec::as_slice), leader, 2).unwrap();
            for &entrant in &pair {
                let state = &mut entrants[entrant];
                (state.bouts, state.last_played) = (state.bouts + 1, number);
                state.spent += Duration::from_secs(seconds[entrant]);
            }
            bouts.push(pair);
        }
        bouts
    }

    #[test]
    fn equal_entrants_meet_each_other_about_equally_often() {
        let mut bouts = play(&mut vec![LadderEntrant::default(); 7], &[1; 7], 210);
        bouts.iter_mut().for_each(|pair| pair.sort());
        bouts.sort();
        let meetings: Vec<usize> = bouts.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
        assert!(meetings.len() == 21 && meetings.iter().all(|it| (9..=11).contains(it)));
    }

    #[test]
    fn a_new_version_goes_first_even_if_its_owner_has_used_most() {
        let mut entrants = vec![LadderEntrant::default(); 5];
        play(&mut entrants, &[1; 5], 50);
        entrants[3] = LadderEntrant { spent: Duration::from_secs(30), ..LadderEntrant::default() };
        play(&mut entrants, &[1; 5], NEW_BOUTS);
        assert_eq!(entrants[3].bouts, NEW_BOUTS);
    }

    #[test]
    fn a_slow_bot_gets_its_share_of_the_time_and_no_more() {
        let mut entrants = vec![LadderEntrant::default(); 6];
        play(&mut entrants, &[50, 1, 1, 1, 1, 1], 1000);
        assert!(
            entrants[0].spent < 3 * entrants[1].spent && entrants[0].spent >= entrants[1].spent
        );
    }

    #[test]
    fn a_bout_counts_while_one_of_its_entrants_needs_it() {
        let mut window = Window::new(3, 2);
        let counted = [[0, 1], [0, 1], [0, 1], [0, 2]].map(|bout| window.counts(&bout));
        assert_eq!(counted, [true, true, false, true]);
    }
}
