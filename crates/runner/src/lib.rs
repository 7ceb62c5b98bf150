//! Runs tournaments, from their entries to their results.
//!
//! A [`Tournament`] is a format, a ruleset and the entries that were admitted. Its format gives one
//! round at a time. A [`Plan`] says which bouts of that round a results folder lacks, and has an
//! executor play them. [`Results`] are what the stored bouts add up to.
//!
//! ```
//! use arena_host::{Host, LocalExecutor};
//! use arena_runner::{Leniency, Tournament, TournamentFile};
//! use arena_tournament::config::{Config, Document};
//!
//! let text = b"game = 'corewar'\npositions = 1\nrules.rounds = 1\n\
//!     bots = [{name = 'imp', source = 'builtin:imp'}, {name = 'stone', source = 'builtin:stone'}]";
//! let document = Document::parse("example", text)?;
//! let file = TournamentFile { config: &Config::read(&document)?, document: &document, base: "".as_ref() };
//! let host = Host::new(arena_sandbox::Compiler::InProcess)?;
//! let settings = file.settings(&host, Default::default())?;
//! let tournament = Tournament::admit(&host, &file, settings, None, Leniency::default(), &mut |_| {})?;
//!
//! let folder = tempfile::tempdir()?;
//! let store = arena_store::Store::write(folder.path())?;
//! let report = tournament.play(&LocalExecutor, &store, 1, |_| Ok(()), |_| {})?;
//! assert_eq!(report.results.standings.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod admission;
mod archive;
mod builtins;
mod duels;
mod entries;
mod field;
pub mod game_check;
mod games;
mod history;
mod interpreters;
mod keeping;
mod plan;
pub mod report;
mod results;
mod tournament;
mod tuning;

use arena_store::StoreError;
use arena_tournament::config::ConfigError;

pub use admission::{AdmittedEntry, Earlier, Leniency, TournamentFile, house_bots};
pub use archive::{REPAIR_ADVICE, files_by_hash, open_archive, ruleset_of};
pub use builtins::KeptBuiltins;
pub use duels::{Comparison, Duels};
pub use field::{Field, Unplayed};
pub use games::KeptGames;
pub use interpreters::KeptInterpreters;
pub use plan::{Plan, Reason, RoundReport};
pub use results::Results;
pub use tournament::Tournament;
pub use tuning::{Tuner, Tuning};

/// Why a tournament could not be played.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Something that the user gave is wrong. Each problem says where.
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Input(Vec<ConfigError>),
    #[error(transparent)]
    Store(#[from] StoreError),
    /// Stored results name a game program that cannot be had.
    #[error("{0}")]
    NoGame(String),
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

impl From<arena_host::Error> for Error {
    fn from(error: arena_host::Error) -> Self {
        match error {
            arena_host::Error::Input(problem) => problem.into(),
            arena_host::Error::Host(cause) => Self::Host(cause),
        }
    }
}
