//! Just enough dense linear algebra. Unlike a tuned library, it sums in one order on every CPU.

use std::ops::{Index, IndexMut};

/// A square matrix.
#[derive(Clone)]
pub(super) struct Matrix {
    size: usize,
    values: Vec<f64>,
}

impl Matrix {
    /// `scale` times the identity.
    pub(super) fn diagonal(size: usize, scale: f64) -> Self {
        let mut matrix = Self { size, values: vec![0.0; size * size] };
        (0..size).for_each(|index| matrix[(index, index)] = scale);
        matrix
    }

    /// Adds `weight` × (e_a − e_b)(e_a − e_b)ᵀ.
    pub(super) fn add_difference(&mut self, a: usize, b: usize, weight: f64) {
        self[(a, a)] += weight;
        self[(b, b)] += weight;
        self[(a, b)] -= weight;
        self[(b, a)] -= weight;
    }

    /// xᵀ M x.
    pub(super) fn quadratic_form(&self, x: &[f64]) -> f64 {
        (0..self.size).map(|row| x[row] * dot(self.row(row), x)).sum()
    }

    /// Factorises a symmetric, positive definite matrix.
    pub(super) fn cholesky(mut self) -> Cholesky {
        for row in 0..self.size {
            for column in 0..=row {
                let rest = self[(row, column)]
                    - dot(&self.row(row)[..column], &self.row(column)[..column]);
                self[(row, column)] =
                    if row == column { rest.sqrt() } else { rest / self[(column, column)] };
                self[(column, row)] = self[(row, column)];
            }
        }
        Cholesky(self)
    }

    fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.size..][..self.size]
    }
}

/// L below the diagonal and Lᵀ above it, so that both passes of a solve read along rows.
pub(super) struct Cholesky(Matrix);

impl Cholesky {
    /// The x for which M x = `b`.
    pub(super) fn solve(&self, mut b: Vec<f64>) -> Vec<f64> {
        for row in 0..b.len() {
            b[row] = (b[row] - dot(&self.0.row(row)[..row], &b[..row])) / self.0[(row, row)];
        }
        for row in (0..b.len()).rev() {
            b[row] =
                (b[row] - dot(&self.0.row(row)[row + 1..], &b[row + 1..])) / self.0[(row, row)];
        }
        b
    }
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;

    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        &self.values[row * self.size + column]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f64 {
        &mut self.values[row * self.size + column]
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
