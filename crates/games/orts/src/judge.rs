//! Who won a game, and who won a bout.

use std::cmp::Reverse;

use arena_game::{Outcome, Placing, Score, Verdict, rank_by};

use crate::OrtsGame;

impl OrtsGame {
    pub(crate) fn judge_game(&self) -> Option<Outcome> {
        let faulted = [0, 1].map(|seat| self.players[seat].faulted);
        let wiped_out_enemy = match faulted {
            [false, false] => [self.is_razed(1), self.is_razed(0)],
            [true, true] => [false, false],
            [first, second] => [second, first],
        };
        let is_over = faulted.contains(&true)
            || wiped_out_enemy.contains(&true)
            || self.tick >= self.settings.max_ticks;
        is_over.then(|| {
            let merits = [0, 1].map(|seat| (wiped_out_enemy[seat], self.points(seat)));
            let placing = |(rank, (outright, score))| Placing { rank, score, outright };
            Outcome {
                ticks: self.tick,
                seats: rank_by(&merits).into_iter().zip(merits).map(placing).collect(),
            }
        })
    }

    /// `None` if a fault ended it.
    pub(crate) fn explain_game(&self) -> Option<&'static str> {
        let reason = match [0, 1].map(|seat| self.is_razed(seat)) {
            [true, true] if self.players.iter().any(|it| it.is_homeless) => {
                "both were wiped out on the same tick"
            }
            [true, false] if self.players[0].is_homeless => "{0} has no unit left",
            [false, true] if self.players[1].is_homeless => "{1} has no unit left",
            [true, true] => "both lost their last building on the same tick",
            [true, false] => "{0} has no building left",
            [false, true] => "{1} has no building left",
            [false, false] => "time ran out, so the scores decide",
        };
        self.players.iter().all(|it| !it.faulted).then_some(reason)
    }

    pub(crate) fn is_razed(&self, seat: usize) -> bool {
        let is_homeless = self.players[seat].is_homeless;
        !self.world.owned_by(seat).any(|entity| is_homeless || entity.kind.is_building())
    }

    /// Half the stock, plus the cost of all that the seat has standing and all that it destroyed.
    pub(crate) fn points(&self, seat: usize) -> Score {
        let cost = |kind| i64::from(self.settings.stats.cost(kind));
        let standing: i64 = self.world.owned_by(seat).map(|entity| cost(entity.kind)).sum();
        let player = &self.players[seat];
        Score::ratio(i64::from(player.minerals) + 2 * (standing + player.destroyed as i64), 2)
    }
}

/// The original's three steps: the only wipe-out, the faster wipe-out, the higher summed score.
pub(crate) fn judge_bout(games: &[Outcome]) -> Verdict {
    let wipeouts = fastest_wipeouts(games).map(|ticks| ticks.map(Reverse));
    match wipeouts {
        [Some(_), None] | [None, Some(_)] => Verdict::new(&wipeouts, "wipeout"),
        [Some(first), Some(second)] if first != second => Verdict::new(&wipeouts, "faster_wipeout"),
        _ => Verdict::new(&summed_scores(games), "score"),
    }
}

pub(crate) fn explain_bout(games: &[Outcome], names: &[&str]) -> String {
    let winner = judge_bout(games).winner();
    let order = winner.map_or([0, 1], |winner| [winner, 1 - winner]);
    let [first, second] = order.map(|entrant| names[entrant]);
    let [high, low] = order.map(|entrant| summed_scores(games)[entrant]);
    let by_score = match winner {
        Some(_) => format!("{first} scored more over the two games: {high} to {low}."),
        None => format!("each scored {high} over the two games."),
    };
    match order.map(|entrant| fastest_wipeouts(games)[entrant]) {
        [Some(ticks), None] => {
            format!("Only {first} achieved a wipe-out. Its fastest took {ticks} ticks.")
        }
        [Some(fast), Some(slow)] if fast != slow => format!(
            "Each achieved a wipe-out, and {first} was faster: {fast} ticks, where {second} took {slow}."
        ),
        [Some(ticks), _] => format!("Each achieved a wipe-out in {ticks} ticks, and {by_score}"),
        [None, _] => format!("Neither achieved a wipe-out, and {by_score}"),
    }
}

/// In ticks, by entrant.
fn fastest_wipeouts(games: &[Outcome]) -> [Option<u32>; 2] {
    [0, 1].map(|entrant| {
        let wins = Outcome::placings_of(entrant, games).filter(|(_, placing)| placing.outright);
        wins.map(|(game, _)| game.ticks).min()
    })
}

fn summed_scores(games: &[Outcome]) -> [Score; 2] {
    [0, 1].map(|entrant| Outcome::placings_of(entrant, games).map(|(_, it)| it.score).sum())
}
