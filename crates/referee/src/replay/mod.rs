//! Replays: gzipped JSON lines, as the manual's page on results describes.
//!
//! After the [`Header`], the order of lines follows from the game, so they need no tags. Only a
//! game program's [`Moment`]s have one, since the viewer reads those without the game.

mod file;
mod moment;
mod notes;
mod playback;
mod rerun;
mod terms;

use arena_envelope::Params;
use arena_game::{Checksum, Seed};

use serde::{Deserialize, Serialize};

use crate::GameError;

pub use file::{Reader, Recorder};
pub use moment::{Change, Line, Moment, MomentLine, Stage};
pub use notes::Notes;
pub use playback::{Exchange, Listener, Playback, RecordedTick};
pub use rerun::{Finding, Rerun};
pub use terms::{ProgramId, Terms};

/// The latest version of the format. Only a game program's replays need it, so the others are still
/// written in version 1, which every release reads.
const VERSION: u32 = 2;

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
    pub fn new(terms: &Terms, position: Seed, seats: impl Iterator<Item = Participant>) -> Self {
        let arena_replay = Self::version_for(terms);
        Self { arena_replay, terms: terms.clone(), position, seats: seats.collect() }
    }

    fn version_for(terms: &Terms) -> u32 {
        if terms.program.is_some() { VERSION } else { 1 }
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
    #[serde(default, skip_serializing_if = "Params::is_empty")]
    pub params: Params,
    /// For a script, the hash of the interpreter that it ran on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interpreter: Option<String>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
struct ChecksumLine {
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
    /// The game program that it names cannot be had.
    #[error("{0}")]
    NoGame(String),
    #[error(transparent)]
    Game(#[from] GameError),
}
