//! A bot that is ready to play, however it runs.

use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use arena_game::{Dialect, Entry, Seed};
use arena_player::{HostError, Player, excerpt};
use arena_sandbox::{GuestLimits, Program};
use arena_store::Entrant;
use arena_tournament::config::Limits;

use crate::admission::{builtin, read_up_to};
use crate::messenger::Messenger;
use crate::process::Process;
use crate::socket::Socket;
use crate::{GameInfo, Source};

/// A bot that has been admitted.
#[derive(Clone)]
pub struct Bot(pub(crate) Arc<Runner>);

/// What is known of a bot's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModuleInfo {
    pub bytes: u64,
    pub hash: blake3::Hash,
    /// A preview 2 component, and not a preview 1 module.
    pub is_component: bool,
    /// The class that the organiser gave it.
    pub class: Option<String>,
    /// `None` if it was given as bytes.
    pub(crate) source: Option<Source>,
}

pub(crate) enum Runner {
    Sandboxed(Program, ModuleInfo),
    Assembled(Entry<String>, ModuleInfo),
    Native { command: String, dir: PathBuf },
    Socket(TcpListener, Dialect),
}

impl Bot {
    /// `None` for an `exec:` seat.
    pub fn module(&self) -> Option<&ModuleInfo> {
        match &*self.0 {
            Runner::Sandboxed(_, info) | Runner::Assembled(_, info) => Some(info),
            Runner::Native { .. } | Runner::Socket(..) => None,
        }
    }

    pub(crate) fn entry(&self) -> Option<&Entry<String>> {
        if let Runner::Assembled(entry, _) = &*self.0 { Some(entry) } else { None }
    }

    /// What its source calls it, and its author. Both are short, and safe to print.
    pub fn credits(&self) -> [Option<String>; 2] {
        let credits = self.entry().map_or([&None; 2], |entry| [&entry.title, &entry.author]);
        credits.map(|text| Some(excerpt(text.as_ref()?.replace('\t', " "), 60)))
    }

    /// How results describe it.
    pub fn entrant(&self, name: &str, class: Option<&str>) -> Entrant {
        let ([title, author], class) = (self.credits(), class.map(str::to_owned));
        Entrant { name: name.to_owned(), blake3: self.hash(), class, title, author }
    }

    /// Of its file, in hexadecimal; `None` for an `exec:` seat.
    pub fn hash(&self) -> Option<String> {
        Some(self.module()?.hash.to_string())
    }

    /// Reads its file again, which is not kept in memory.
    ///
    /// # Errors
    ///
    /// When it has no file, or that has changed.
    pub fn contents(&self, game: &GameInfo) -> Result<Vec<u8>, String> {
        let Some(ModuleInfo { source: Some(source), hash, bytes, .. }) = self.module() else {
            return Err("a bot has no file".to_owned());
        };
        let contents = match source {
            Source::File(path) => read_up_to(path, bytes + 1).ok(),
            _ => builtin(game, &source.default_name()).ok().map(Vec::from),
        };
        let problem = || format!("{source}: it has changed since it was admitted; run again");
        contents.filter(|it| blake3::hash(it) == *hash).ok_or_else(problem)
    }

    pub(crate) fn program(&self) -> Option<&Program> {
        if let Runner::Sandboxed(program, _) = &*self.0 { Some(program) } else { None }
    }

    pub(crate) fn start(&self, seed: Seed, limits: &Limits) -> Result<Box<dyn Player>, HostError> {
        let watchdog = Duration::from_secs(limits.guards.watchdog_seconds.into());
        let limits = GuestLimits { memory_mb: limits.bot.memory_mb, watchdog };
        Ok(match &*self.0 {
            Runner::Sandboxed(program, _) => Box::new(program.start(seed.to_bytes(), limits)),
            Runner::Assembled(entry, _) => Box::new(Messenger::new(&entry.action)),
            Runner::Socket(listener, dialect) => {
                Box::new(Socket::accept(listener, (dialect.interpreter)(), watchdog)?)
            }
            Runner::Native { command, dir } => Box::new(
                Process::spawn(command, dir)
                    .map_err(|error| HostError::System(error.to_string()))?,
            ),
        })
    }
}
