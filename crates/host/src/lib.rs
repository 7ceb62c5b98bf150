//! Joins the games, the built-in bots, the sandbox and the store into something that can play.
//!
//! A [`Contest`] is a game with its rules and limits. A [`Host`] admits a [`Source`] to one as a
//! [`Bot`], and a [`Field`] of bots is the venue of a tournament. A [`Plan`] says which of its
//! bouts a results folder still lacks, and a [`Crew`] plays them.

mod admission;
mod audit;
mod bot;
mod capacity;
mod check;
mod contest;
mod crew;
mod entries;
mod field;
mod hill;
mod house;
mod messenger;
mod plan;
mod process;
mod registry;
mod replay;
pub mod report;
mod results;
mod rule_files;
mod socket;
mod source;
mod stable;

use arena_store::StoreError;
use arena_tournament::config::ConfigError;

pub use admission::{AdmissionError, Host};
pub use audit::{Audit, has_text};
pub use bot::{Bot, ModuleInfo};
pub use capacity::{cores, usable_mb};
pub use check::Check;
pub use contest::{Contest, RUNTIME};
pub use crew::{Assignment, Crew, GameFiles, ThisMachine};
pub use field::{Field, Leniency};
pub use hill::{NextRun, restore_replays};
pub use house::house_bots;
pub use plan::{Plan, Reason};
pub use process::exit_with_children;
pub use registry::{Builtin, GAMES, GameInfo, Schemas, SourceKind};
pub use replay::{Replay, notes_path};
pub use results::Results;
pub use source::{Source, files_by_hash};
pub use stable::Stable;

/// What to do about a replay that is damaged.
pub const REPAIR_ADVICE: &str =
    "delete it, and `arena run` plays it again; on a hill, add --runs 0";

/// Why nothing could be played.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Something that the user gave is wrong. Each problem says where.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Input(Vec<ConfigError>),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{0}")]
    Host(String),
}

impl Error {
    pub fn input(origin: impl ToString, problem: impl ToString) -> Self {
        ConfigError { origin: origin.to_string(), problem: problem.to_string() }.into()
    }
}

impl From<ConfigError> for Error {
    fn from(error: ConfigError) -> Self {
        Self::Input(vec![error])
    }
}
