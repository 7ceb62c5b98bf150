//! Bradley-Terry ratings on the Elo scale, with 95% intervals.
//!
//! Each pair of entrants in a bout is one comparison, and a tie is half a win. The fit maximises
//! the likelihood under a weak Gaussian prior. Its variance is the sandwich estimate, clustered by
//! bout, because the comparisons of one bout are correlated and ties vary less than wins do.

mod matrix;
mod sparse;

use std::collections::BTreeMap;
use std::f64::consts::LN_10;

use arena_game::Seed;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::matrix::Matrix;
use self::sparse::Sparse;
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
/// Up to this many entrants, exact intervals take a few milliseconds.
const SMALL_FIELD: usize = 200;
/// In a larger field, how many random gradients the intervals are estimated from.
const SAMPLES: usize = 32;

/// A strength, and the interval that holds the true one about 95% of the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Rating {
    pub elo: i32,
    pub low: i32,
    pub high: i32,
}

/// Two entrants' comparisons, from the side of the first.
#[derive(Default)]
struct PairRecord {
    count: f64,
    score: f64,
}

type PairRecords = BTreeMap<(usize, usize), PairRecord>;

/// A bout's entrants, and their ranks.
type Placings<'a> = (&'a [usize], &'a [u32]);

/// Rates `entrants` from bouts, each given as its entrants and their ranks, in any order.
///
/// Its time grows with the cube of `entrants`. Stored round robins are audited against it, so its
/// results must never change.
pub fn rate<'a>(entrants: usize, bouts: impl IntoIterator<Item = Placings<'a>>) -> Vec<Rating> {
    let (bouts, pairings) = gather(bouts);
    let strengths = fit(entrants, &pairings, |strengths, gradient| {
        information(strengths, &pairings).cholesky().solve(gradient)
    });
    let information = information(&strengths, &pairings);
    let spread = spread(&strengths, &bouts, &pairings, &information);
    let information = information.cholesky();
    let rating = |entrant: usize| {
        // Only differences can be known, so this is the entrant's distance from the mean.
        let mut contrast = vec![-1.0 / entrants as f64; entrants];
        contrast[entrant] += 1.0;
        Rating::new(strengths[entrant], spread.quadratic_form(&information.solve(contrast)))
    };
    (0..entrants).map(rating).collect()
}

/// As [`rate`], in time that grows only with the number of bouts. In a large field the widths of
/// the intervals are estimates, which are off by a few percent.
pub fn rate_quickly<'a>(
    entrants: usize,
    bouts: impl IntoIterator<Item = Placings<'a>>,
) -> Vec<Rating> {
    if entrants <= SMALL_FIELD {
        return rate(entrants, bouts);
    }
    let (bouts, pairings) = gather(bouts);
    let information = |strengths: &[f64]| {
        let weights = pairings
            .iter()
            .map(|(&pair, it)| (pair.0, pair.1, model_variance(strengths, pair, it)));
        Sparse::new(entrants, PRIOR_PRECISION, weights)
    };
    let strengths = fit(entrants, &pairings, |strengths, gradient| {
        information(strengths).solve(gradient.as_chunks::<1>().0).into_flattened()
    });
    let variances = sampled_variances(&strengths, &bouts, &pairings, &information(&strengths));
    strengths
        .iter()
        .zip(variances)
        .map(|(&strength, variance)| Rating::new(strength, variance))
        .collect()
}

impl Rating {
    /// Both are in logits.
    fn new(strength: f64, variance: f64) -> Self {
        let margin = Z_95 * variance.sqrt();
        let [elo, low, high] = [0.0, -margin, margin]
            .map(|shift| (MEAN_ELO + ELO_PER_LOGIT * (strength + shift)).round() as i32);
        Self { elo, low, high }
    }
}

fn gather<'a>(bouts: impl IntoIterator<Item = Placings<'a>>) -> (Vec<Placings<'a>>, PairRecords) {
    // Floating-point sums depend on their order.
    let mut bouts: Vec<_> = bouts.into_iter().collect();
    bouts.sort_unstable();
    let mut pairings = PairRecords::new();
    for (a, b, score) in bouts.iter().flat_map(|&(entrants, ranks)| comparisons(entrants, ranks)) {
        let pairing = pairings.entry((a, b)).or_default();
        pairing.count += 1.0;
        pairing.score += score;
    }
    (bouts, pairings)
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
/// `step` divides a gradient by the information at some strengths.
fn fit(
    entrants: usize,
    pairings: &PairRecords,
    step: impl Fn(&[f64], Vec<f64>) -> Vec<f64>,
) -> Vec<f64> {
    let mut strengths = vec![0.0; entrants];
    for _ in 0..MAX_NEWTON_STEPS {
        let mut gradient: Vec<f64> =
            strengths.iter().map(|strength| -PRIOR_PRECISION * strength).collect();
        for (&(a, b), pairing) in pairings {
            let surprise = pairing.score - pairing.count * logistic(strengths[a] - strengths[b]);
            gradient[a] += surprise;
            gradient[b] -= surprise;
        }
        let step = step(&strengths, gradient);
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
fn model_variance(strengths: &[f64], (a, b): (usize, usize), pairing: &PairRecord) -> f64 {
    let expected = logistic(strengths[a] - strengths[b]);
    pairing.count * expected * (1.0 - expected)
}

/// The bread of the sandwich: the curvature of the log posterior.
fn information(strengths: &[f64], pairings: &PairRecords) -> Matrix {
    let mut information = Matrix::diagonal(strengths.len(), PRIOR_PRECISION);
    for (&pair, pairing) in pairings {
        information.add_difference(pair.0, pair.1, model_variance(strengths, pair, pairing));
    }
    information
}

/// The filling: how much the gradient varies from bout to bout.
fn spread(
    strengths: &[f64],
    bouts: &[Placings],
    pairings: &PairRecords,
    information: &Matrix,
) -> Matrix {
    let mut spread = Matrix::diagonal(strengths.len(), PRIOR_PRECISION);
    for &bout in bouts {
        let residuals = residuals(strengths, bout);
        for &(a, of_a) in &residuals {
            residuals.iter().for_each(|&(b, of_b)| spread[(a, b)] += of_a * of_b);
        }
    }
    for (&(a, b), pairing) in pairings {
        let least = information[(a, a)].min(information[(b, b)]);
        spread.add_difference(a, b, correction(strengths, (a, b), pairing, least));
    }
    spread
}

/// Each entrant of a bout, once, with how much better it did than expected.
fn residuals(strengths: &[f64], (entrants, ranks): Placings) -> Vec<(usize, f64)> {
    let first_seats =
        entrants.iter().enumerate().filter(|&(seat, it)| !entrants[..seat].contains(it));
    let mut residuals = Vec::from_iter(first_seats.map(|(_, &entrant)| (entrant, 0.0)));
    for (a, b, score) in comparisons(entrants, ranks) {
        let surprise = score - logistic(strengths[a] - strengths[b]);
        for (entrant, residual) in &mut residuals {
            *residual += if *entrant == a {
                surprise
            } else if *entrant == b {
                -surprise
            } else {
                0.0
            };
        }
    }
    residuals
}

/// What [`KAPPA`] adds to a pairing's variance. `least` is the lower information of its two entrants.
fn correction(strengths: &[f64], pair: (usize, usize), pairing: &PairRecord, least: f64) -> f64 {
    let share = KAPPA / (KAPPA + least);
    share * share * model_variance(strengths, pair, pairing)
}

/// The diagonal of the sandwich, from random gradients that vary as [`spread`] says.
///
/// Most of an entrant's variance comes from its own gradient, whose variance is known exactly. So
/// the samples need only show how much the rest of the field adds to that.
fn sampled_variances(
    strengths: &[f64],
    bouts: &[Placings],
    pairings: &PairRecords,
    information: &Sparse,
) -> Vec<f64> {
    let (mut gradients, mut exact) =
        (vec![[0.0; SAMPLES]; strengths.len()], vec![0.0; strengths.len()]);
    let mut rng = Seed::from_text("intervals").rng();
    let mut add_with_random_signs = |terms: &[(usize, f64)]| {
        let bits = rng.next_u64();
        let signs: [f64; SAMPLES] =
            std::array::from_fn(|it| if bits >> it & 1 == 0 { 1.0 } else { -1.0 });
        for &(entrant, term) in terms {
            exact[entrant] += term * term;
            gradients[entrant].iter_mut().zip(signs).for_each(|(sum, sign)| *sum += sign * term);
        }
    };
    (0..strengths.len()).for_each(|it| add_with_random_signs(&[(it, PRIOR_PRECISION.sqrt())]));
    bouts.iter().for_each(|&bout| add_with_random_signs(&residuals(strengths, bout)));
    for (&(a, b), pairing) in pairings {
        let least = information.diagonal[a].min(information.diagonal[b]);
        let term = correction(strengths, (a, b), pairing, least).sqrt();
        add_with_random_signs(&[(a, term), (b, -term)]);
    }

    let errors = information.solve(&gradients);
    let means: [f64; SAMPLES] = std::array::from_fn(|it| {
        errors.iter().map(|row| row[it]).sum::<f64>() / errors.len() as f64
    });
    let variance = |entrant: usize| {
        let of_errors: f64 =
            errors[entrant].iter().zip(means).map(|(it, mean)| (it - mean) * (it - mean)).sum();
        exact[entrant] * of_errors / gradients[entrant].iter().map(|it| it * it).sum::<f64>()
    };
    (0..strengths.len()).map(variance).collect()
}
