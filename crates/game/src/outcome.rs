use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Serialize};

/// How one game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// How many ticks were played.
    pub ticks: u32,
    /// By seat.
    pub seats: Vec<Placing>,
}

/// How one seat did in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placing {
    /// 1 is best. Level seats share a rank.
    pub rank: u32,
    pub score: Score,
    /// Whether the seat reached the game's own aim, such as a wipe-out, before time ran out.
    pub outright: bool,
}

/// An exact score, in thousandths of a point. It is a plain number in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "f64", from = "f64")]
pub struct Score(i64);

impl Score {
    /// `numerator / denominator` points, rounded towards zero to a thousandth.
    pub const fn ratio(numerator: i64, denominator: i64) -> Self {
        Self(numerator * 1000 / denominator)
    }

    /// Rounded towards zero to a thousandth; 0 if there are none.
    pub fn mean(scores: &[Self]) -> Self {
        Self(scores.iter().copied().sum::<Self>().0 / scores.len().max(1) as i64)
    }
}

impl From<Score> for f64 {
    fn from(score: Score) -> Self {
        score.0 as f64 / 1000.0
    }
}

impl From<f64> for Score {
    fn from(points: f64) -> Self {
        Self((points * 1000.0).round() as i64)
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        Self(scores.fold(0, |total, score| total.saturating_add(score.0)))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

/// The judgement of a bout.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// By entrant; 1 is best, and level entrants share a rank.
    pub ranks: Vec<u32>,
    /// The rule that decided it, in `snake_case`, or `tie`.
    pub reason: String,
}

impl Verdict {
    /// Ranks entrants by `merits`, highest first. If all are level the reason is `tie`.
    pub fn new<M: Ord>(merits: &[M], reason: &str) -> Self {
        let ranks = rank_by(merits);
        let is_tie = ranks.len() > 1 && ranks.iter().all(|&rank| rank == 1);
        Self { ranks, reason: if is_tie { "tie" } else { reason }.to_owned() }
    }

    /// The lowest sum of ranks wins.
    pub fn by_summed_ranks(games: &[Outcome]) -> Self {
        let merit = |entrant| -> i64 {
            Outcome::placings_of(entrant, games).map(|(_, placing)| -i64::from(placing.rank)).sum()
        };
        Self::new(&(0..games.len()).map(merit).collect::<Vec<_>>(), "ranks")
    }

    /// The entrant that is alone in first place.
    pub fn winner(&self) -> Option<usize> {
        let mut firsts = (0..self.ranks.len()).filter(|&entrant| self.ranks[entrant] == 1);
        firsts.next().filter(|_| firsts.next().is_none())
    }
}

impl Outcome {
    /// Each game of a bout, with how `entrant` did in it.
    pub fn placings_of(entrant: usize, games: &[Self]) -> impl Iterator<Item = (&Self, Placing)> {
        games.iter().enumerate().flat_map(move |(rotation, game)| {
            let sat_here =
                move |&(seat, _): &_| entrant_in(seat, rotation, game.seats.len()) == entrant;
            game.seats.iter().enumerate().filter(sat_here).map(move |(_, &placing)| (game, placing))
        })
    }
}

/// Puts [`Verdict::by_summed_ranks`] in words. `names` are by entrant.
pub fn explain_summed_ranks(games: &[Outcome], names: &[&str]) -> String {
    let placings = |entrant| Outcome::placings_of(entrant, games).map(|(_, placing)| placing);
    if let [name] = names {
        return format!("{name} scored {}.", placings(0).map(|it| it.score).sum::<Score>());
    }
    let sum = |entrant| placings(entrant).map(|placing| placing.rank).sum::<u32>();
    let best = (0..names.len()).map(sum).min().unwrap_or(0);
    match Verdict::by_summed_ranks(games).winner() {
        Some(winner) => format!(
            "{} had the lowest sum of ranks over the {} games, {best}.",
            names[winner],
            games.len()
        ),
        None => {
            format!("The lowest sum of ranks over the {} games, {best}, was shared.", games.len())
        }
    }
}

/// Which of a bout's entrants sits in `seat` during its game number `rotation`.
pub fn entrant_in(seat: usize, rotation: usize, seats: usize) -> usize {
    (seat + rotation) % seats
}

/// Competition ranks: one more than the number of strictly higher merits.
pub fn rank_by<M: Ord>(merits: &[M]) -> Vec<u32> {
    let rank = |own| 1 + merits.iter().filter(|&other| other > own).count() as u32;
    merits.iter().map(rank).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(ranks: [u32; 3]) -> Outcome {
        let placing = |rank| Placing { rank, score: Score::default(), outright: false };
        Outcome { ticks: 1, seats: ranks.map(placing).into() }
    }

    #[test]
    fn the_default_judge_follows_entrants_round_the_seats() {
        let verdict =
            Verdict::by_summed_ranks(&[game([2, 1, 3]), game([1, 3, 2]), game([3, 2, 1])]);
        assert_eq!((&verdict.ranks[..], verdict.winner()), (&[2, 1, 3][..], Some(1)));
    }

    #[test]
    fn a_seat_that_always_wins_makes_a_tie() {
        let verdict =
            Verdict::by_summed_ranks(&[game([1, 2, 3]), game([1, 2, 3]), game([1, 2, 3])]);
        assert_eq!((verdict.winner(), verdict.reason.as_str()), (None, "tie"));
    }
}
