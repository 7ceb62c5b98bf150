//! Points and tie-breaks.

use std::cmp::Ordering;

use arena_game::rank_by;

use crate::Bout;

/// One line of the leaderboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// 1 is best. Entrants that no tie-break separates share a rank.
    pub rank: u32,
    pub entrant: usize,
    pub wins: u32,
    pub ties: u32,
    pub losses: u32,
}

impl Standing {
    /// One for a win and a half for a tie.
    pub fn points(&self) -> f64 {
        self.half_points() as f64 / 2.0
    }

    fn half_points(&self) -> u64 {
        2 * u64::from(self.wins) + u64::from(self.ties)
    }
}

/// Ranks by points, then by bouts among the level entrants, then by Sonneborn-Berger: the sum,
/// over an entrant's bouts, of the points that it took times the opponent's total.
pub fn standings(entrants: usize, bouts: &[Bout]) -> Vec<Standing> {
    let mut table: Vec<_> =
        (0..entrants).map(|entrant| Standing { entrant, ..Standing::default() }).collect();
    for (entrant, _, half_points) in meetings(bouts) {
        let standing = &mut table[entrant];
        *[&mut standing.losses, &mut standing.ties, &mut standing.wins][half_points as usize] += 1;
    }

    let mut merits: Vec<_> = table.iter().map(|standing| (standing.half_points(), 0, 0)).collect();
    for (entrant, opponent, half_points) in meetings(bouts) {
        let opponent_total = table[opponent].half_points();
        let (total, among_level, sonneborn_berger) = &mut merits[entrant];
        *among_level += if *total == opponent_total { half_points } else { 0 };
        *sonneborn_berger += half_points * opponent_total;
    }
    table.iter_mut().zip(rank_by(&merits)).for_each(|(standing, rank)| standing.rank = rank);
    table.sort_by_key(|standing| standing.rank);
    table
}

/// Each entrant of each bout against each other one, with the half points that it took.
fn meetings(bouts: &[Bout]) -> impl Iterator<Item = (usize, usize, u64)> {
    bouts.iter().flat_map(|bout| {
        let placed = bout.fixture.entrants.iter().zip(&bout.verdict.ranks);
        placed.clone().flat_map(move |(&entrant, rank)| {
            placed.clone().filter(move |&(&other, _)| other != entrant).map(
                move |(&other, other_rank)| {
                    let half_points = match rank.cmp(other_rank) {
                        Ordering::Less => 2,
                        Ordering::Equal => 1,
                        Ordering::Greater => 0,
                    };
                    (entrant, other, half_points)
                },
            )
        })
    })
}

#[cfg(test)]
mod tests {
    use arena_game::Verdict;

    use super::*;
    use crate::Fixture;

    /// `"ab cd=" ` means that a beat b, and c tied with d. Gives each entrant's rank.
    fn ranks(entrants: usize, results: &str) -> Vec<u32> {
        let bout = |result: &str| Bout {
            fixture: Fixture {
                entrants: result.bytes().take(2).map(|it| usize::from(it - b'a')).collect(),
                position: 0,
            },
            games: Vec::new(),
            verdict: Verdict::new(&[1, u8::from(result.ends_with('='))], "test"),
        };
        let mut table = standings(entrants, &results.split(' ').map(bout).collect::<Vec<_>>());
        assert!(table.is_sorted_by_key(|standing| standing.rank));
        table.sort_by_key(|standing| standing.entrant);
        table.iter().map(|standing| standing.rank).collect()
    }

    #[test]
    fn a_win_is_one_point_and_a_tie_half() {
        assert_eq!(ranks(3, "ca ab= cb= cb="), [3, 2, 1]);
    }

    #[test]
    fn level_entrants_are_separated_by_their_own_bouts_first() {
        // b and a have 2 points, and c and d have 1.
        assert_eq!(ranks(4, "ba ac ad bd cb dc"), [2, 1, 4, 3]);
    }

    #[test]
    fn then_by_sonneborn_berger() {
        // a and b have 1½ points and tied each other, but b beat the leader and a beat the last.
        assert_eq!(ranks(4, "ab= ad ca bc db cd"), [3, 2, 1, 4]);
    }

    #[test]
    fn after_that_they_share_the_rank() {
        assert_eq!(ranks(4, "ab bc ca ad bd cd"), [1, 1, 1, 4]);
    }
}
