//! Points, tie-breaks and the rest of the leaderboard.

use std::cmp::Reverse;

use std::cmp::Ordering;

use arena_game::Score;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Bout;
use crate::ratings::{Rating, rate, rate_quickly};

/// One line of the leaderboard.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Standing {
    /// 1 is best. Entrants that no tie-break separates share a rank.
    pub rank: u32,
    pub name: String,
    /// 1 for beating everyone else in a bout, with a tie as half. With one seat, the mean score.
    /// A Swiss and a knock-out count meetings instead, and a playoff adds nothing.
    #[schemars(with = "f64")]
    pub points: Score,
    #[serde(flatten)]
    pub record: Record,
    /// `None` for an entrant that has met nobody.
    pub rating: Option<Rating>,
    pub games: u64,
    pub faults: u64,
    pub missed_ticks: u64,
    pub rejected_actions: u64,
    pub fuel: FuelUse,
    /// On a hill, the title of its line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// On a hill, its rank before the run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub previous_rank: Option<u32>,
    /// In a Swiss, the sum of its opponents' points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<f64>")]
    pub buchholz: Option<Score>,
    /// In a Swiss, the points of those that it beat, and half the points of those that it tied with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<f64>")]
    pub sonneborn_berger: Option<Score>,
    /// In a Swiss, the round in which it had a bye.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bye: Option<u32>,
    /// Its place in the seeding of a playoff, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seeded: Option<u32>,
}

/// Results against one opponent at a time: a bout of four seats counts three times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Record {
    pub wins: u32,
    pub ties: u32,
    pub losses: u32,
}

/// An entrant's fuel over all its games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FuelUse {
    pub total: u64,
    /// The mean over every tick of its games, slept ones included and `start` left out.
    pub per_tick: u64,
    /// Its dearest tick.
    pub max: u64,
}

impl Record {
    /// Adds a bout of two entrants, from the side of the first.
    pub fn add(&mut self, bout: &Bout) {
        let first = bout.fixture.entrants[0];
        meetings(bout)
            .filter(|&(entrant, ..)| entrant == first)
            .for_each(|(.., halves)| self.count(halves));
    }

    /// Adds a win, a tie or a loss.
    pub fn add_result(&mut self, result: Ordering) {
        self.count((result as i8 + 1) as u32);
    }

    /// Of `entrant` against `opponent`.
    pub fn between<'a>(
        bouts: impl Iterator<Item = &'a Bout>,
        entrant: usize,
        opponent: usize,
    ) -> Self {
        let mut record = Self::default();
        let own = bouts.flat_map(meetings).filter(|&(a, b, _)| (a, b) == (entrant, opponent));
        own.for_each(|(.., halves)| record.count(halves));
        record
    }

    pub fn bouts(&self) -> u32 {
        self.wins + self.ties + self.losses
    }

    /// One for a win and a half for a tie.
    pub fn points(&self) -> Score {
        Score::ratio(self.half_points() as i64, 2)
    }

    fn half_points(&self) -> u64 {
        2 * u64::from(self.wins) + u64::from(self.ties)
    }

    pub(crate) fn count(&mut self, half_points: u32) {
        *[&mut self.losses, &mut self.ties, &mut self.wins][half_points as usize] += 1;
    }
}

/// Ranks by points, then by bouts among the level entrants, then by Sonneborn-Berger: the sum,
/// over an entrant's bouts, of the points that it took times the opponent's total.
pub fn standings(names: &[String], bouts: &[Bout]) -> Vec<Standing> {
    let mut table = ranked(names, bouts);
    let ratings = rate(
        names.len(),
        bouts.iter().map(|bout| (&bout.fixture.entrants[..], &bout.verdict.ranks[..])),
    );
    for (standing, rating) in table.iter_mut().zip(ratings) {
        standing.rating = (standing.record.bouts() > 0).then_some(rating);
    }
    table.sort_by_key(|standing| standing.rank);
    table
}

/// The [`standings`] by entrant, with no ratings.
pub(crate) fn ranked(names: &[String], bouts: &[Bout]) -> Vec<Standing> {
    let mut table = scored(names, bouts);
    let mut merits: Vec<_> = table.iter().map(|standing| (standing.points, 0, 0)).collect();
    for (entrant, opponent, halves) in bouts.iter().flat_map(meetings) {
        let (points, among_level, sonneborn_berger) = &mut merits[entrant];
        *among_level += if *points == table[opponent].points { halves } else { 0 };
        *sonneborn_berger += u64::from(halves) * table[opponent].record.half_points();
    }
    rank(&mut table, bouts, merits);
    table
}

/// The [`tally`], with records and points.
pub(crate) fn scored(names: &[String], bouts: &[Bout]) -> Vec<Standing> {
    let mut table = tally(names, bouts);
    let mut scores = vec![Vec::new(); names.len()];
    for (.., entrant, seat) in
        bouts.iter().filter(|it| it.fixture.entrants.len() == 1).flat_map(Bout::seats)
    {
        scores[entrant].push(seat.placing.score);
    }
    bouts
        .iter()
        .flat_map(meetings)
        .for_each(|(entrant, _, halves)| table[entrant].record.count(halves));
    let opponents = bouts.first().map_or(1, |bout| bout.fixture.entrants.len() as i64 - 1);
    for (standing, scores) in table.iter_mut().zip(scores) {
        standing.points = match opponents {
            0 => Score::mean(&scores),
            _ => Score::ratio(standing.record.half_points() as i64, 2 * opponents),
        };
    }
    table
}

/// Rates a field of any size, in which each has met few of the others. `table` is by entrant.
///
/// The fit numbers the entrants as `order` has them, so that their names need not affect it.
pub(crate) fn add_ratings(table: &mut [Standing], bouts: &[Bout], order: &[usize]) {
    let mut numbers = vec![0; order.len()];
    order.iter().enumerate().for_each(|(number, &entrant)| numbers[entrant] = number);
    let seats = bouts.first().map_or(1, |bout| bout.fixture.entrants.len());
    let seated =
        Vec::from_iter(bouts.iter().flat_map(|it| &it.fixture.entrants).map(|&it| numbers[it]));
    let ranks = bouts.iter().map(|bout| &bout.verdict.ranks[..]);
    let ratings = rate_quickly(order.len(), seated.chunks(seats).zip(ranks));
    for (entrant, ..) in bouts.iter().flat_map(meetings) {
        table[entrant].rating = Some(ratings[numbers[entrant]]);
    }
}

/// Ranks `table` by its `merits`. Where crashing could pay, fewer faults come before those.
///
/// It could in a game for one, unless a fault scores 0 and nothing scores less.
pub(crate) fn rank(table: &mut [Standing], bouts: &[Bout], merits: Vec<impl Ord>) {
    let alone = bouts.iter().filter(|it| it.fixture.entrants.len() == 1).flat_map(Bout::seats);
    let could_pay = alone.map(|(.., seat)| seat).any(|seat| {
        let sign = seat.placing.score.cmp(&Score::default());
        sign.is_lt() || sign.is_gt() && seat.fault.is_some()
    });
    let soundness = table
        .iter()
        .map(|it| (it.games > 0 || !could_pay, Reverse(it.faults * u64::from(could_pay))));
    let ranks = ranks(&Vec::from_iter(soundness.zip(merits)));
    table.iter_mut().zip(ranks).for_each(|(standing, rank)| standing.rank = rank);
}

/// 1 for the highest of `merits`. Equal ones share a rank.
pub fn ranks<M: Ord>(merits: &[M]) -> Vec<u32> {
    let mut falling = Vec::from_iter(merits);
    falling.sort_unstable_by(|a, b| b.cmp(a));
    merits.iter().map(|own| 1 + falling.partition_point(|&other| other > own) as u32).collect()
}

/// By entrant, all that says how it behaved and nothing of how it did.
pub(crate) fn tally(names: &[String], bouts: &[Bout]) -> Vec<Standing> {
    let mut table: Vec<_> =
        names.iter().map(|name| Standing { name: name.clone(), ..Standing::default() }).collect();
    let mut ticks = vec![0; names.len()];
    let seats = bouts.iter().flat_map(|bout| {
        bout.seats().map(|(game, _, entrant, seat)| (&bout.games[game], entrant, seat))
    });
    for (game, entrant, seat) in seats {
        let standing = &mut table[entrant];
        standing.games += 1;
        standing.faults += u64::from(seat.fault.is_some());
        standing.missed_ticks += u64::from(seat.missed_ticks);
        standing.rejected_actions = standing.rejected_actions.saturating_add(seat.rejected_actions);
        ticks[entrant] += u64::from(game.ticks.max(1));
        let FuelUse { total, per_tick, max } = standing.fuel;
        standing.fuel = FuelUse {
            total: total.saturating_add(seat.fuel.total),
            per_tick: per_tick.saturating_add(seat.fuel.total.saturating_sub(seat.fuel.start)),
            max: max.max(seat.fuel.max),
        };
    }
    table.iter_mut().zip(ticks).for_each(|(it, ticks)| it.fuel.per_tick /= ticks.max(1));
    table
}

/// The record of each in `standings` against each other one there, in that order.
///
/// `names` must be sorted.
pub fn cross_table(names: &[String], standings: &[Standing], bouts: &[Bout]) -> Vec<Vec<Record>> {
    let mut place_of = vec![None; names.len()];
    for (place, standing) in standings.iter().enumerate() {
        place_of[names.partition_point(|name| *name < standing.name)] = Some(place);
    }
    let mut table = vec![vec![Record::default(); standings.len()]; standings.len()];
    for (entrant, opponent, halves) in bouts.iter().flat_map(meetings) {
        if let Some((row, column)) = place_of[entrant].zip(place_of[opponent]) {
            table[row][column].count(halves);
        }
    }
    table
}

fn meetings(bout: &Bout) -> impl Iterator<Item = (usize, usize, u32)> {
    half_points(&bout.fixture.entrants, &bout.verdict.ranks)
}

/// Each entrant of a bout against each other one, with the half points that it took.
pub(crate) fn half_points<'a>(
    entrants: &'a [usize],
    ranks: &'a [u32],
) -> impl Iterator<Item = (usize, usize, u32)> + 'a {
    let placed = entrants.iter().zip(ranks);
    placed.clone().flat_map(move |(&entrant, rank)| {
        placed.clone().filter(move |&(&other, _)| other != entrant).map(
            move |(&other, other_rank)| {
                let halves = match rank.cmp(other_rank) {
                    Ordering::Less => 2,
                    Ordering::Equal => 1,
                    Ordering::Greater => 0,
                };
                (entrant, other, halves)
            },
        )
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
        let names: Vec<String> = ('a'..).take(entrants).map(String::from).collect();
        let mut table = standings(&names, &results.split(' ').map(bout).collect::<Vec<_>>());
        assert!(table.is_sorted_by_key(|standing| standing.rank));
        table.sort_by_key(|standing| standing.name.clone());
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
