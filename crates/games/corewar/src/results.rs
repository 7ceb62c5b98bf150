//! Adds up a battle's rounds, and scores them as pMARS does.

use crate::Round;
use crate::assembler::expression::{Registers, evaluate};

/// What a survivor scores, among `W` warriors of which `S` survive.
pub const USUAL_FORMULA: &str = "(W*W-1)/S";

/// How each warrior's rounds ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    /// By seat, and then by [`Round::result`].
    rounds: Vec<Vec<u32>>,
}

impl Results {
    pub fn new(warriors: usize) -> Self {
        Self { rounds: vec![vec![0; warriors + 1]; warriors] }
    }

    pub fn add(&mut self, round: Round) {
        for (seat, counts) in self.rounds.iter_mut().enumerate() {
            counts[round.result(seat) as usize] += 1;
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        let counts = self.rounds.iter_mut().flatten().zip(other.rounds.iter().flatten());
        counts.for_each(|(count, more)| *count += more);
        self
    }

    /// The rounds that the warrior survived alone, as one of two, and so on.
    pub fn survived(&self, seat: usize) -> &[u32] {
        &self.rounds[seat][1..]
    }

    pub fn deaths(&self, seat: usize) -> u32 {
        self.rounds[seat][0]
    }

    /// By seat. Whether `formula` fails does not depend on the rounds.
    pub fn scores(&self, formula: &str) -> Result<Vec<i64>, String> {
        let formula = String::from_iter(formula.split_whitespace());
        let warriors = self.rounds.len();
        let mut registers = Registers::new(warriors as u32);
        let mut score = |seat| {
            self.survived(seat).iter().zip(1..).try_fold(0_i64, |sum, (&rounds, survivors)| {
                (*registers.get(b'w'), *registers.get(b's')) = (warriors as i64, survivors);
                let points = evaluate(&formula, &mut registers)?;
                Ok(sum.wrapping_add(points.wrapping_mul(rounds.into())))
            })
        };
        (0..warriors).map(&mut score).collect()
    }
}
