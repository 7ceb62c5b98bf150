//! Linear algebra for a large field, whose cost grows only with the number of pairs that have met.

use std::array::from_fn;

/// A solve ends when its error has shrunk to this share.
const TOLERANCE: f64 = 1e-3;
const MAX_ITERATIONS: usize = 500;

/// A multiple of the identity, plus a weighted (e_a − e_b)(e_a − e_b)ᵀ for each of some pairs.
pub(super) struct Sparse {
    pub diagonal: Vec<f64>,
    pairs: Vec<(u32, u32, f64)>,
}

impl Sparse {
    pub(super) fn new(
        size: usize,
        scale: f64,
        pairs: impl Iterator<Item = (usize, usize, f64)>,
    ) -> Self {
        let mut diagonal = vec![scale; size];
        let add = |(a, b, weight): (usize, usize, f64)| {
            diagonal[a] += weight;
            diagonal[b] += weight;
            (a as u32, b as u32, weight)
        };
        Self { pairs: pairs.map(add).collect(), diagonal }
    }

    /// The x for which M x = `b`, for `N` columns at once. It uses conjugate gradients, with the
    /// diagonal as the preconditioner.
    pub(super) fn solve<const N: usize>(&self, b: &[[f64; N]]) -> Vec<[f64; N]> {
        let scaled = |rows: &[[f64; N]]| {
            Vec::from_iter(rows.iter().zip(&self.diagonal).map(|(row, by)| row.map(|it| it / by)))
        };
        let (mut x, mut residual, mut direction) = (vec![[0.0; N]; b.len()], b.to_vec(), scaled(b));
        let first = dot(&residual, &direction);
        let mut error = first;
        for _ in 0..MAX_ITERATIONS {
            if (0..N).all(|it| error[it] <= first[it] * TOLERANCE * TOLERANCE) {
                break;
            }
            let image = self.times(&direction);
            let step = ratio(error, dot(&direction, &image));
            add(&mut x, step, &direction);
            add(&mut residual, step.map(|it| -it), &image);

            let mut next = scaled(&residual);
            let next_error = dot(&residual, &next);
            add(&mut next, ratio(next_error, error), &direction);
            (direction, error) = (next, next_error);
        }
        x
    }

    fn times<const N: usize>(&self, x: &[[f64; N]]) -> Vec<[f64; N]> {
        let mut product =
            Vec::from_iter(x.iter().zip(&self.diagonal).map(|(row, by)| row.map(|it| it * by)));
        for &(a, b, weight) in &self.pairs {
            for (to, from) in [(a, b), (b, a)] {
                let row = product[to as usize].iter_mut().zip(&x[from as usize]);
                row.for_each(|(sum, it)| *sum -= weight * it);
            }
        }
        product
    }
}

fn dot<const N: usize>(a: &[[f64; N]], b: &[[f64; N]]) -> [f64; N] {
    a.iter().zip(b).fold([0.0; N], |sum, (a, b)| from_fn(|it| sum[it] + a[it] * b[it]))
}

fn add<const N: usize>(to: &mut [[f64; N]], times: [f64; N], rows: &[[f64; N]]) {
    for (to, row) in to.iter_mut().zip(rows) {
        *to = from_fn(|it| to[it] + times[it] * row[it]);
    }
}

/// Zero for a column that is solved exactly.
fn ratio<const N: usize>(a: [f64; N], b: [f64; N]) -> [f64; N] {
    from_fn(|it| if b[it] > 0.0 { a[it] / b[it] } else { 0.0 })
}
