use serde::{Deserialize, Serialize};

use crate::Score;

/// How a score came about, in a game where that is not plain to see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Breakdown {
    /// A word or two that sum it up.
    pub verdict: String,
    /// Their points add up to the score.
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub points: Score,
    /// `None` for a deduction.
    pub out_of: Option<u32>,
    pub reason: String,
}
