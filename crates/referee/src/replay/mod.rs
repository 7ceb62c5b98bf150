//! Replays: gzipped JSON lines, as the manual's page on results describes.
//!
//! After the [`Header`], the order of lines follows from the game, so they need no tags.

mod file;
mod notes;
mod playback;
mod rerun;

use arena_game::{Checksum, Rules, Seed};
use arena_protocol::Limits;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use file::{Reader, Recorder};
pub use notes::Notes;
pub use playback::{Exchange, Listener, Playback, Step, play_back};
pub use rerun::{Finding, Rerun};

/// The version of the format that is written.
pub const VERSION: u32 = 1;

/// Ticks between two checksums of the state.
const CHECKPOINT_TICKS: u32 = 100;

/// A replay's first line: all that was fixed before the game began.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The version of the format.
    pub arena_replay: u32,
    #[serde(flatten)]
    pub terms: Terms,
    pub position: Seed,
    pub seats: Vec<Participant>,
}

impl Header {
    /// That of a stored game, which knows its bots only by their `hashes`, in seat order.
    pub fn new(
        terms: &Terms,
        position: Seed,
        hashes: impl Iterator<Item = Option<String>>,
    ) -> Self {
        let seats = hashes.map(|blake3| Participant { name: None, blake3 }).collect();
        Self { arena_replay: VERSION, terms: terms.clone(), position, seats }
    }
}

/// What decides a result, besides the bots and the position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub game: String,
    pub rules_version: u32,
    /// Every setting, defaults included.
    pub rules: Value,
    pub limits: Limits,
    /// Covers wasmtime, the prices of fuel and the encoding of messages.
    pub runtime: String,
}

impl Terms {
    /// The rules, if they are a version of `R` that this build can play.
    pub fn rules<R: Rules>(&self) -> Result<R, ReplayError> {
        if self.rules_version > R::VERSION {
            return Err(self.too_new());
        }
        let damaged = |cause| ReplayError::Damaged { line: 1, cause };
        let rules = R::deserialize(&self.rules).map_err(|error| damaged(error.to_string()))?;
        rules.validate().map_err(|error| damaged(error.to_string()))?;
        Ok(rules)
    }

    /// The error for a game, or a version of it, that this build lacks.
    pub fn too_new(&self) -> ReplayError {
        ReplayError::TooNew(format!("game {:.40}, rules version {}", self.game, self.rules_version))
    }
}

/// Who sat in a seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Participant {
    /// Left out in a results folder, where a bout belongs to the bots' bytes under any name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Of its file; `None` for a native process.
    pub blake3: Option<String>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Checkpoint {
    tick: u32,
    checksum: Checksum,
}

/// Why a replay cannot be read or does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("it is not an arena replay, which is lines of UTF-8 JSON, gzipped or not")]
    NotAReplay,
    #[error("it is from a newer version of arena ({0}); upgrade to open it")]
    TooNew(String),
    #[error("it is too large: {0}")]
    TooLarge(String),
    #[error("it is damaged at line {line}: {cause}")]
    Damaged { line: u64, cause: String },
    #[error("it does not follow from the rules at tick {tick}: {cause}")]
    Mismatch { tick: u32, cause: &'static str },
}
