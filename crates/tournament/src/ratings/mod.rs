//! Bradley-Terry ratings on the Elo scale, with 95% intervals.
//!
//! Each pair of entrants in a bout is one comparison, and a tie is half a win. The fit maximises
//! the likelihood under a weak Gaussian prior. Its variance is the sandwich estimate, clustered by
//! bout, because the comparisons of one bout are correlated and ties vary less than wins do.

mod matrix;

use std::collections::BTreeMap;
use std::f64::consts::LN_10;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::matrix::Matrix;
use crate::standings::half_points;

/// The mean of all ratings.
pub const MEAN_ELO: f64 = 1500.0;
const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// In logits⁻²: a standard deviation of about 550 Elo. It keeps an unbeaten record finite.
const PRIOR_PRECISION: f64 = 0.1;
/// The small-sample correction. Residuals understate the variance when there are few upsets, so
/// an entrant with information I also gets a share (κ / (κ + I))² of the model's own variance.
const KAPPA: f64 = 2.0;
const Z_95: f64 = 1.959_964;
const MAX_NEWTON_STEPS: usize = 100;

/// A strength, and the interval that holds the true one about 95% of the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Rating {
    pub elo: i32,
    pub low: i32,
    pub high: i32,
}

/// Two entrants' comparisons, from the side of the first.
#[derive(Default)]
struct Pairing {
    count: f64,
    score: f64,
}

type Pairings = BTreeMap<(usize, usize), Pairing>;

/// Rates `entrants` from bouts, each given as its entrants and their ranks, in any order.
pub fn rate<'a>(
    entrants: usize,
    bouts: impl IntoIterator<Item = (&'a [usize], &'a [u32])>,
) -> Vec<Rating> {
    // Floating-point sums depend on their order.
    let mut bouts: Vec<_> = bouts.into_iter().collect();
    bouts.sort_unstable();
    let mut pairings = Pairings::new();
    for (a, b, score) in bouts.iter().flat_map(|&(entrants, ranks)| comparisons(entrants, ranks)) {
        let pairing = pairings.entry((a, b)).or_default();
        pairing.count += 1.0;
        pairing.score += score;
    }

    let strengths = fit(entrants, &pairings);
    let information = information(&strengths, &pairings);
    let spread = spread(&strengths, &bouts, &pairings, &information);
    let information = information.cholesky();
    let rating = |entrant: usize| {
        // Only differences can be known, so this is the entrant's distance from the mean.
        let mut contrast = vec![-1.0 / entrants as f64; entrants];
        contrast[entrant] += 1.0;
        let margin = Z_95 * spread.quadratic_form(&information.solve(contrast)).sqrt();
        let [elo, low, high] = [0.0, -margin, margin]
            .map(|shift| (MEAN_ELO + ELO_PER_LOGIT * (strengths[entrant] + shift)).round() as i32);
        Rating { elo, low, high }
    };
    (0..entrants).map(rating).collect()
}

/// The expected score of a player who is `elo` stronger than the opponent.
pub fn expected_score(elo: f64) -> f64 {
    logistic(elo / ELO_PER_LOGIT)
}

fn logistic(logit: f64) -> f64 {
    // The platform's own `exp` may differ in the last digit.
    1.0 / (1.0 + libm::exp(-logit))
}

/// Each pair in a bout, lower entrant first, with that entrant's score.
fn comparisons<'a>(
    entrants: &'a [usize],
    ranks: &'a [u32],
) -> impl Iterator<Item = (usize, usize, f64)> + 'a {
    half_points(entrants, ranks)
        .filter(|(a, b, _)| a < b)
        .map(|(a, b, halves)| (a, b, f64::from(halves) / 2.0))
}

/// Newton's method, with steps of at most one logit so that it cannot overshoot far.
fn fit(entrants: usize, pairings: &Pairings) -> Vec<f64> {
    let mut strengths = vec![0.0; entrants];
    for _ in 0..MAX_NEWTON_STEPS {
        let mut gradient: Vec<f64> =
            strengths.iter().map(|strength| -PRIOR_PRECISION * strength).collect();
        for (&(a, b), pairing) in pairings {
            let surprise = pairing.score - pairing.count * logistic(strengths[a] - strengths[b]);
            gradient[a] += surprise;
            gradient[b] -= surprise;
        }
        let step = information(&strengths, pairings).cholesky().solve(gradient);
        let longest = step.iter().fold(0.0, |longest, change| change.abs().max(longest));
        strengths
            .iter_mut()
            .zip(step)
            .for_each(|(strength, change)| *strength += change / longest.max(1.0));
        if longest < 1e-7 {
            break;
        }
    }
    strengths
}

/// What the model says that a pairing's total score varies by.
fn model_variance(strengths: &[f64], (a, b): (usize, usize), pairing: &Pairing) -> f64 {
    let expected = logistic(strengths[a] - strengths[b]);
    pairing.count * expected * (1.0 - expected)
}

/// The bread of the sandwich: the curvature of the log posterior.
fn information(strengths: &[f64], pairings: &Pairings) -> Matrix {
    let mut information = Matrix::diagonal(strengths.len(), PRIOR_PRECISION);
    for (&pair, pairing) in pairings {
        information.add_difference(pair.0, pair.1, model_variance(strengths, pair, pairing));
    }
    information
}

/// The filling: how much the gradient varies from bout to bout.
fn spread(
    strengths: &[f64],
    bouts: &[(&[usize], &[u32])],
    pairings: &Pairings,
    information: &Matrix,
) -> Matrix {
    let mut spread = Matrix::diagonal(strengths.len(), PRIOR_PRECISION);
    let mut residuals = vec![0.0; strengths.len()];
    for &(entrants, ranks) in bouts {
        for (a, b, score) in comparisons(entrants, ranks) {
            let surprise = score - logistic(strengths[a] - strengths[b]);
            residuals[a] += surprise;
            residuals[b] -= surprise;
        }
        for &a in entrants {
            entrants.iter().for_each(|&b| spread[(a, b)] += residuals[a] * residuals[b]);
        }
        entrants.iter().for_each(|&entrant| residuals[entrant] = 0.0);
    }
    for (&(a, b), pairing) in pairings {
        let share = KAPPA / (KAPPA + information[(a, a)].min(information[(b, b)]));
        spread.add_difference(a, b, share * share * model_variance(strengths, (a, b), pairing));
    }
    spread
}
