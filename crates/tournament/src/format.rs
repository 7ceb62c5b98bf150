//! The formats of a tournament, behind one type.
//!
//! A format is one file with a [`Scheduler`] and a [`Scheme`](crate::round::Scheme), and a variant
//! each in [`Format`] and [`Pairing`](crate::Pairing).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Round, Schedule, Standing, hill, round_robin};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    RoundRobin,
    Dynahill,
}

/// Who is to play the next round, and what the organiser has set.
#[derive(Clone, Copy, Debug)]
pub struct Lineup<'a> {
    /// In the order in which they entered. A round numbers them in order of name.
    pub names: &'a [&'a str],
    pub seed: &'a str,
    /// The contestants' shares of the draw, sorted.
    pub numbers: &'a [i64],
    pub schedule: Schedule,
    /// Whether no seat of the game has an advantage.
    pub seats_are_equal: bool,
}

/// A round that has been played.
#[derive(Clone, Debug)]
pub struct PastRound {
    pub round: Round,
    pub standings: Vec<Standing>,
}

/// What one format is like. [`Format`]'s methods say what each part means.
pub(crate) struct Scheduler {
    pub noun: &'static str,
    pub max_entrants: usize,
    pub needs_two_seats: bool,
    pub is_endless: bool,
    pub next_round: fn(&Lineup, &[PastRound]) -> Option<Round>,
}

impl Format {
    /// The round that follows those `so_far`, or `None` if the tournament is over.
    ///
    /// It is a pure function. An [endless](Format::is_endless) format needs only the last round.
    pub fn next_round(self, lineup: &Lineup, so_far: &[PastRound]) -> Option<Round> {
        (self.scheduler().next_round)(lineup, so_far)
    }

    /// Whether there is always a next round. Entrants then come and go between rounds, the rounds
    /// are kept as a history, and the seed of one round says nothing about that of the next.
    pub fn is_endless(self) -> bool {
        self.scheduler().is_endless
    }

    /// What a sentence calls a tournament of this format.
    pub fn noun(self) -> &'static str {
        self.scheduler().noun
    }

    pub fn max_entrants(self) -> usize {
        self.scheduler().max_entrants
    }

    pub fn needs_two_seats(self) -> bool {
        self.scheduler().needs_two_seats
    }

    fn scheduler(self) -> &'static Scheduler {
        match self {
            Self::RoundRobin => &round_robin::SCHEDULER,
            Self::Dynahill => &hill::SCHEDULER,
        }
    }
}

/// As `tournament.toml` spells it.
impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(f)
    }
}
