//! Joins the games, the built-in bots and the sandbox into something that can play.
//!
//! A [`Contest`] is a game with its rules and limits. A [`Host`] admits a [`Source`] to one as a
//! [`Bot`], and a [`Field`] of bots is the venue of a tournament.

mod admission;
mod check;
mod contest;
mod field;
mod process;
mod registry;
mod source;

pub use admission::{AdmissionError, Bot, Host, ModuleInfo};
pub use check::Check;
pub use contest::Contest;
pub use field::Field;
pub use process::exit_with_children;
pub use registry::{Builtin, GAMES, GameInfo, Schemas};
pub use source::Source;

/// Why nothing could be played.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Something that the user gave is wrong. Each problem says where.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Input(Vec<arena_tournament::config::ConfigError>),
    #[error("{0}")]
    Host(String),
}

impl From<arena_tournament::config::ConfigError> for Error {
    fn from(error: arena_tournament::config::ConfigError) -> Self {
        Self::Input(vec![error])
    }
}
