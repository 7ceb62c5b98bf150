//! A bot that is ready to play, however it runs.

use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use arena_envelope::Params;
use arena_game::{AssembledBot, Dialect, Seed};
use arena_player::{HostError, Player};
use arena_referee::replay::Participant;
use arena_sandbox::{GuestLimits, Launch, Profile, Program, Runtime};
use arena_text::excerpt;
use bytes::Bytes;

use arena_tournament::config::LimitSettings;

use crate::assembled::AssembledPlayer;
use crate::process::Process;
use crate::script::Script;
use crate::socket::Socket;
use crate::{AdmissionError, Builtin, Interpreter, read_script};

/// A bot that has been admitted.
#[derive(Clone)]
pub struct Bot {
    runner: Arc<Runner>,
    params: Arc<Params>,
    profile: Option<Profile>,
}

/// What is known of a bot's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModuleInfo {
    pub bytes: u64,
    pub hash: blake3::Hash,
    /// A preview 2 component, and not a preview 1 module.
    pub is_component: bool,
    /// The class that the organiser gave it.
    pub class: Option<String>,
    /// For a script, the hash of the interpreter that it runs on.
    pub interpreter: Option<String>,
    pub(crate) origin: Origin,
}

/// Where a bot's bytes can be had again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    File(PathBuf),
    Builtin(Builtin),
    Bytes(Bytes),
}

pub(crate) enum Runner {
    Sandboxed(Program, ModuleInfo),
    Script(Script, ModuleInfo),
    Assembled(AssembledBot<String>, ModuleInfo),
    Native { command: String, dir: PathBuf },
    Socket(TcpListener, Dialect),
}

impl Bot {
    pub(crate) fn new(runner: Runner) -> Self {
        Self { runner: runner.into(), params: Arc::default(), profile: None }
    }

    /// The same program, with these parameters.
    pub fn with_params(self, params: &Params) -> Self {
        Self { params: params.clone().into(), ..self }
    }

    /// As [`Bot::with_params`], for parameters that a user has just given.
    pub fn admit_params(self, params: &Params) -> Result<Self, AdmissionError> {
        if self.assembled().is_some() && !params.is_empty() {
            return Err(AdmissionError::Unreadable(
                "its game runs it from source, so it takes no parameters".to_owned(),
            ));
        }
        Ok(self.with_params(params))
    }

    /// The same bot, whose next game fills `profile`. `None` if it uses no fuel.
    pub fn profiled(&self, profile: &Profile) -> Option<Self> {
        let uses_fuel = matches!(*self.runner, Runner::Sandboxed(..) | Runner::Script(..));
        uses_fuel.then(|| Self { profile: Some(profile.clone()), ..self.clone() })
    }

    pub fn params(&self) -> &Params {
        &self.params
    }

    /// All that makes it the bot that it is, as a replay records that.
    pub fn identity(&self) -> Participant {
        let interpreter = self.module().and_then(|it| it.interpreter.clone());
        Participant { name: None, blake3: self.hash(), params: self.params().clone(), interpreter }
    }

    /// What it runs on, if it is a script.
    pub fn interpreter(&self) -> Option<&Interpreter> {
        if let Runner::Script(script, _) = &*self.runner { Some(&script.interpreter) } else { None }
    }

    /// `None` for an `exec:` seat.
    pub fn module(&self) -> Option<&ModuleInfo> {
        match &*self.runner {
            Runner::Sandboxed(_, info) | Runner::Script(_, info) | Runner::Assembled(_, info) => {
                Some(info)
            }
            Runner::Native { .. } | Runner::Socket(..) => None,
        }
    }

    /// The build that it is, if it was admitted as a built-in bot.
    pub fn builtin(&self) -> Option<&Builtin> {
        if let Origin::Builtin(builtin) = &self.module()?.origin { Some(builtin) } else { None }
    }

    pub(crate) fn assembled(&self) -> Option<&AssembledBot<String>> {
        if let Runner::Assembled(entry, _) = &*self.runner { Some(entry) } else { None }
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
            Some(ModuleInfo { origin: Origin::Bytes(module), .. }) => Ok(module.to_vec()),
            Some(ModuleInfo { origin: Origin::File(path), hash, bytes, .. }) => {
                let contents = match self.interpreter() {
                    Some(_) => read_script(path, bytes.div_ceil(1 << 20) as u32).ok(),
                    None => arena_disk::read_up_to(path, bytes + 1).ok(),
                };
                contents.filter(|it| blake3::hash(it) == *hash).ok_or_else(|| {
                    format!("{}: it has changed since it was admitted; run again", path.display())
                })
            }
            None => Err("a bot has no file".to_owned()),
        }
    }

    /// How the command line would name it, as far as that is known.
    pub(crate) fn argument(&self) -> String {
        let place = match (&*self.runner, self.module()) {
            (Runner::Native { command, .. }, _) => format!("exec:{command}"),
            (_, Some(ModuleInfo { origin: Origin::File(path), .. })) => path.display().to_string(),
            (_, Some(ModuleInfo { origin: Origin::Builtin(bot), .. })) => {
                format!("builtin:{}", bot.name)
            }
            _ => "BOT".to_owned(),
        };
        self.params.iter().fold(place, |text, (key, value)| format!("{text},{key}={value}"))
    }

    pub(crate) fn program(&self) -> Option<&Program> {
        if let Runner::Sandboxed(program, _) = &*self.runner { Some(program) } else { None }
    }

    pub(crate) fn start(
        &self,
        seed: Seed,
        limits: &LimitSettings,
        runtime: Runtime,
    ) -> Result<Box<dyn Player>, HostError> {
        let (seed, limits) = (seed.to_bytes(), guest_limits(limits, runtime));
        let launch = Launch { profile: self.profile.clone(), ..Launch::default() };
        Ok(match &*self.runner {
            Runner::Sandboxed(program, _) => {
                Box::new(program.start(seed, limits, launch, || self.contents())?)
            }
            Runner::Script(script, _) => {
                Box::new(script.start(seed, limits, launch.profile, || self.contents())?)
            }
            Runner::Assembled(entry, _) => Box::new(AssembledPlayer::new(&entry.action)),
            Runner::Socket(listener, dialect) => {
                Box::new(Socket::accept(listener, (dialect.translator)(), limits.watchdog)?)
            }
            Runner::Native { command, dir } => Box::new(
                Process::spawn(command, dir)
                    .map_err(|error| HostError::System(error.to_string()))?,
            ),
        })
    }
}

pub(crate) fn guest_limits(limits: &LimitSettings, runtime: Runtime) -> GuestLimits {
    let watchdog = Duration::from_secs(limits.guards.watchdog_seconds.into());
    GuestLimits { runtime, memory_mb: limits.bot.memory_mb, watchdog, can_sense_fuel: true }
}
