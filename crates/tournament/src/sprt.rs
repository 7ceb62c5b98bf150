//! A sequential test of which of two bots is stronger.
//!
//! This is Wald's sequential probability ratio test, generalised: each hypothesis fixes the
//! expected score, and takes whichever rate of ties fits the bouts so far best.

use arena_game::{SettingError, check_range};
use serde::Serialize;

use crate::Record;
use crate::ratings::expected_score;

/// After this many ties and nothing else, fewer than 5% of bouts are decisive, at 95% confidence.
pub const TIES_TO_STOP: u32 = 60;

/// The two hypotheses, and how often each may wrongly be rejected.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    /// The new bot's lead in Elo if it is no better.
    pub elo0: f64,
    /// Its lead if it is better.
    pub elo1: f64,
    /// The chance of finding it better when its lead is `elo0`.
    pub alpha: f64,
    /// The chance of finding it no better when its lead is `elo1`.
    pub beta: f64,
}

/// How the test ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    /// The lead is more than `elo0`.
    Stronger,
    /// The lead is less than `elo1`.
    NotStronger,
    /// Every bout was tied, which may favour neither hypothesis.
    Level,
}

impl Sprt {
    pub fn validate(&self) -> Result<(), SettingError> {
        check_range("elo0", self.elo0, -1000.0..=999.0)?;
        check_range("elo1", self.elo1, self.elo0 + 1.0..=1000.0)?;
        check_range("alpha", self.alpha, 0.000_001..=0.4)?;
        check_range("beta", self.beta, 0.000_001..=0.4)
    }

    /// The log-likelihood ratios at which the test stops.
    pub fn bounds(&self) -> (f64, f64) {
        (libm::log(self.beta / (1.0 - self.alpha)), libm::log((1.0 - self.beta) / self.alpha))
    }

    /// How much better `elo1` explains the new bot's record than `elo0` does.
    pub fn log_likelihood_ratio(&self, record: Record) -> f64 {
        if record.bouts() == 0 {
            return 0.0;
        }
        best_log_likelihood(expected_score(self.elo1), record)
            - best_log_likelihood(expected_score(self.elo0), record)
    }

    /// Call it after each bout, in order of position, and stop at the first decision.
    pub fn decide(&self, record: Record) -> Option<Decision> {
        let (ratio, (lower, upper)) = (self.log_likelihood_ratio(record), self.bounds());
        if record.wins + record.losses == 0 && record.ties >= TIES_TO_STOP {
            Some(Decision::Level)
        } else if ratio >= upper {
            Some(Decision::Stronger)
        } else {
            (ratio <= lower).then_some(Decision::NotStronger)
        }
    }
}

/// The most likely that `record` can be when the expected score is `mean`.
fn best_log_likelihood(mean: f64, record: Record) -> f64 {
    let [wins, ties, losses] = [record.wins, record.ties, record.losses].map(f64::from);
    // With ties at rate 2h, wins have mean − h and losses 1 − mean − h. Setting the derivative
    // to zero leaves a quadratic in h, whose lower root is the one in range.
    let (total, other) = (wins + ties + losses, 1.0 - mean);
    let (linear, constant) = (ties + wins * other + losses * mean, ties * mean * other);
    let half_ties =
        (linear - (linear * linear - 4.0 * total * constant).max(0.0).sqrt()) / (2.0 * total);
    let term = |count: f64, chance: f64| if count == 0.0 { 0.0 } else { count * libm::log(chance) };
    term(wins, mean - half_ties) + term(ties, 2.0 * half_ties) + term(losses, other - half_ties)
}
