//! A bot that is ready to play, however it runs.

use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use arena_game::{AssembledBot, Dialect, Seed};
use arena_player::{HostError, Player};
use arena_sandbox::{GuestLimits, Program};
use arena_text::excerpt;

use arena_tournament::config::LimitSettings;

use crate::Builtin;
use crate::admission::read_up_to;
use crate::assembled::AssembledPlayer;
use crate::process::Process;
use crate::socket::Socket;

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
    pub(crate) origin: Origin,
}

/// Where a bot's bytes can be had again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    File(PathBuf),
    Builtin(Builtin),
    /// Nowhere.
    Bytes,
}

pub(crate) enum Runner {
    Sandboxed(Program, ModuleInfo),
    Assembled(AssembledBot<String>, ModuleInfo),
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

    /// The build that it is, if it was admitted as a built-in bot.
    pub fn builtin(&self) -> Option<&Builtin> {
        if let Origin::Builtin(builtin) = &self.module()?.origin { Some(builtin) } else { None }
    }

    pub(crate) fn assembled(&self) -> Option<&AssembledBot<String>> {
        if let Runner::Assembled(entry, _) = &*self.0 { Some(entry) } else { None }
    }

    /// What its source calls it, and its author. Both are short, and safe to print.
    pub fn credits(&self) -> [Option<String>; 2] {
        let credits = self.assembled().map_or([&None; 2], |entry| [&entry.title, &entry.author]);
        credits.map(|text| Some(excerpt(text.as_ref()?.replace('\t', " "), 60)))
    }

    /// Of its file, in hexadecimal; `None` for an `exec:` seat.
    pub fn hash(&self) -> Option<String> {
        Some(self.module()?.hash.to_string())
    }

    /// The contents of its file. One that is on disk is read again, and not kept in memory.
    ///
    /// # Errors
    ///
    /// When it has no file, or that has changed.
    pub fn contents(&self) -> Result<Vec<u8>, String> {
        match self.module() {
            Some(ModuleInfo { origin: Origin::Builtin(builtin), .. }) => {
                Ok(builtin.module.to_vec())
            }
            Some(ModuleInfo { origin: Origin::File(path), hash, bytes, .. }) => {
                let contents =
                    read_up_to(path, bytes + 1).ok().filter(|it| blake3::hash(it) == *hash);
                contents.ok_or_else(|| {
                    format!("{}: it has changed since it was admitted; run again", path.display())
                })
            }
            _ => Err("a bot has no file".to_owned()),
        }
    }

    pub(crate) fn program(&self) -> Option<&Program> {
        if let Runner::Sandboxed(program, _) = &*self.0 { Some(program) } else { None }
    }

    pub(crate) fn start(
        &self,
        seed: Seed,
        limits: &LimitSettings,
    ) -> Result<Box<dyn Player>, HostError> {
        let watchdog = Duration::from_secs(limits.guards.watchdog_seconds.into());
        let limits = GuestLimits { memory_mb: limits.bot.memory_mb, watchdog };
        Ok(match &*self.0 {
            Runner::Sandboxed(program, _) => Box::new(program.start(seed.to_bytes(), limits)),
            Runner::Assembled(entry, _) => Box::new(AssembledPlayer::new(&entry.action)),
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
