//! The formats of a tournament, behind one type.
//!
//! A format is one module with a [`Scheduler`], and a variant in [`Format`]. A
//! [`Scheme`](crate::round::Scheme) says how its rounds are played. The formats whose pairings
//! depend on their results share one, which is [`Stages`](crate::Stages).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Pairing, Round, Schedule, Standing, gauntlet, hill, knockout, round_robin, swiss};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    #[default]
    RoundRobin,
    Dynahill,
    Swiss,
    Knockout,
    /// Only a server's checkpoints have it.
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    Gauntlet,
}

/// Who is to play the next round, and what the organiser has set.
#[derive(Clone, Copy, Debug)]
pub struct Lineup<'a> {
    /// In the order in which they entered. A round numbers them in order of name.
    pub names: &'a [&'a str],
    /// Beside `names`: what sets each one's bot apart from any other, for drawing lots.
    pub bots: &'a [String],
    /// The names of those that are the organiser's.
    pub house_bots: &'a [String],
    pub seed: &'a str,
    /// The contestants' shares of the draw, sorted.
    pub numbers: &'a [i64],
    pub schedule: Schedule,
    /// Whether no seat of the game has an advantage.
    pub seats_are_equal: bool,
    /// As in a [`Structure`](crate::Structure).
    pub rounds: Option<u32>,
    pub playoff: Option<u32>,
}

impl<'a> Lineup<'a> {
    /// With no numbers and no house bots, and with nothing to draw lots by.
    pub fn new(names: &'a [&'a str], seed: &'a str, schedule: Schedule) -> Self {
        Self {
            names,
            bots: &[],
            house_bots: &[],
            seed,
            numbers: &[],
            schedule,
            seats_are_equal: false,
            rounds: None,
            playoff: None,
        }
    }

    /// For each entrant of a round, its place in `names`.
    pub(crate) fn by_name(&self) -> Vec<usize> {
        let mut places = Vec::from_iter(0..self.names.len());
        places.sort_by_key(|&it| self.names[it]);
        places
    }

    /// A round whose positions come from the seed and the numbers.
    pub(crate) fn drawn(&self, pairing: Pairing) -> Round {
        Round {
            seed: Some(self.seed.to_owned()),
            numbers: self.numbers.to_vec(),
            ..Round::undrawn(self.schedule, pairing)
        }
    }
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
    /// The round that follows those `so_far`. It is a pure function.
    ///
    /// An [endless](Format::is_endless) format needs only the last round. Any other gives only its
    /// first, and goes on from there through [`Round::following`].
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

    pub(crate) fn needs_two_seats(self) -> bool {
        self.scheduler().needs_two_seats
    }

    fn scheduler(self) -> &'static Scheduler {
        match self {
            Self::RoundRobin => &round_robin::SCHEDULER,
            Self::Dynahill => &hill::SCHEDULER,
            Self::Swiss => &swiss::SCHEDULER,
            Self::Knockout => &knockout::SCHEDULER,
            Self::Gauntlet => &gauntlet::SCHEDULER,
        }
    }
}

/// As `tournament.toml` spells it.
impl std::fmt::Display for Format {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(f)
    }
}
