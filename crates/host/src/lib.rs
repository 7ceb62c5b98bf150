//! Plays games and bouts between bots. It knows no store and no tournament's schedule.
//!
//! [`Host::resolve`] gives the [`GameInfo`] for a name or a path, and a [`Ruleset`] is that game with
//! its settings and limits. A [`Host`] admits a [`Source`] under a ruleset as a [`Bot`]. A [`BoutSpec`] seats
//! bots on a position, and [`play_bout`] has an [`Executor`] play it.
//!
//! ```
//! use arena_host::{BoutSpec, Host, LocalExecutor, Ruleset, Source, play_bout};
//! use arena_tournament::config::{Config, Document};
//!
//! let document = Document::parse("example", b"game = 'corewar'\nrules.rounds = 1")?;
//! let host = Host::new(arena_sandbox::Compiler::InProcess)?;
//! let ruleset = Ruleset::read(&host, &Config::read(&document)?, &document, Default::default())?;
//! let imp = host.admit(&Source::Builtin("imp".to_owned()), &ruleset)?;
//! let position = arena_game::Seed::from_text("example");
//! let spec = BoutSpec { ruleset: &ruleset, position, bots: vec![&imp, &imp], games: 2, files: Vec::new() };
//! assert_eq!(play_bout(&LocalExecutor, &spec)?.verdict.reason, "tie");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod admission;
mod assembled;
mod bot;
mod bot_cache;
mod bout;
mod capacity;
mod check;
mod executor;
mod game_info;
mod process;
mod program;
mod registry;
mod replay;
mod reproduction;
mod resolver;
mod retry;
mod rule_files;
mod ruleset;
mod script;
mod socket;
mod source;
#[cfg(test)]
mod tests;

use arena_tournament::config::ConfigError;

pub use admission::{AdmissionError, Host, NOT_A_BOT};
pub use arena_envelope::Params;
pub use arena_sandbox::Runtime;
pub use bot::{Bot, ModuleInfo};
pub use bot_cache::BotCache;
pub use bout::{BoutError, PlayedBout, play_bout};
pub use capacity::{cores, usable_mb};
pub use check::{Check, CheckError};
pub use executor::{
    Attempt, BoutSpec, Executor, GameFiles, Interruption, LocalExecutor, spread_over_threads,
};
pub use game_info::{Builtin, BuiltinMap, GameInfo, Schemas, SourceKind};
pub use process::exit_with_children;
pub use program::{
    FUEL_AT_START as GAME_FUEL_AT_START, FUEL_PER_STEP as GAME_FUEL_PER_STEP, GameFile,
    PROTOCOL as GAME_PROTOCOL,
};
pub use registry::{built_in_game, game_of_source, games};
pub use replay::{Replay, notes_path};
pub use resolver::{GameOptions, ResolveError, StoredFiles, stored_settings};
pub use retry::{TRIES, catch_panic, retry};
pub use ruleset::Ruleset;
pub use script::{
    Interpreter, InterpreterSource, SCRIPT_EXTENSIONS, bundle_extension, is_script, read_script,
    script_extension,
};
pub use source::{BACKSLASH_ADVICE, Source, is_bot_file, split_params};

/// Why nothing could be played.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Something that the user gave is wrong.
    #[error(transparent)]
    Input(#[from] ConfigError),
    #[error("{0}")]
    Host(String),
}

impl Error {
    fn input(origin: impl ToString, problem: impl ToString) -> Self {
        ConfigError { origin: origin.to_string(), problem: problem.to_string() }.into()
    }
}

/// Tells the person at the terminal what a seat is waiting for.
fn hint(text: std::fmt::Arguments) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "{text}");
}
