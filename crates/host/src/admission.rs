//! Turns a source into a bot that is ready to play, or says why not.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use arena_game::Seed;
use arena_player::{HostError, Player};
use arena_sandbox::{CompileLimits, Compiler, GuestLimits, LoadError, Program, Sandbox};
use arena_tournament::config::{Limits, suggest};

use crate::process::Process;
use crate::{Contest, Error, GameInfo, Source};

/// The sandbox, with this user's cache of compiled code.
pub struct Host {
    sandbox: Sandbox,
}

/// A bot that has been admitted.
pub struct Bot(Runner);

/// What is known of a sandboxed bot's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModuleInfo {
    pub bytes: u64,
    pub hash: blake3::Hash,
    /// A preview 2 component, and not a preview 1 module.
    pub is_component: bool,
}

enum Runner {
    Sandboxed(Program, ModuleInfo),
    Native { command: String, dir: PathBuf },
}

/// Why a source was not admitted.
#[derive(Clone, Debug, thiserror::Error)]
pub enum AdmissionError {
    /// There is nothing to examine.
    #[error("{0}")]
    Unreadable(String),
    #[error(transparent)]
    Load(#[from] LoadError),
}

impl AdmissionError {
    /// Blames the user, at `origin`, unless the host was at fault.
    pub fn at(self, origin: String) -> Error {
        match self {
            Self::Load(LoadError::Host(_)) => Error::Host(format!("{origin}: {self}")),
            _ => Error::input(origin, self),
        }
    }
}

impl Host {
    /// Caches compiled code in `ARENA_CACHE_DIR`, or else in the user's cache folder.
    pub fn new(compiler: Compiler) -> Result<Self, Error> {
        let chosen =
            std::env::var_os("ARENA_CACHE_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from);
        let cache_dir = chosen.or_else(|| Some(dirs::cache_dir()?.join("arena")));
        Ok(Self {
            sandbox: Sandbox::new(compiler, cache_dir)
                .map_err(|error| Error::Host(error.to_string()))?,
        })
    }

    /// Reads, compiles and links a bot. Nothing in it runs.
    pub fn admit(&self, source: &Source, contest: &Contest) -> Result<Bot, AdmissionError> {
        let guards = contest.limits.guards;
        let limits = CompileLimits {
            module_mb: guards.module_mb,
            seconds: guards.compile_seconds,
            memory_mb: guards.compile_mb,
        };
        let module = match source {
            Source::Builtin(name) => Cow::Borrowed(builtin(contest.game, name)?),
            Source::File(path) => Cow::Owned(read_module(path, contest.game, &limits)?),
            Source::Exec { command, .. } if command.is_empty() => {
                return Err(AdmissionError::Unreadable(
                    "the command is missing; write exec:COMMAND".to_owned(),
                ));
            }
            Source::Exec { command, dir } => {
                return Ok(Bot(Runner::Native { command: command.clone(), dir: dir.clone() }));
            }
        };
        let program = self.sandbox.load(&module, &limits)?;
        let info = ModuleInfo {
            bytes: module.len() as u64,
            hash: blake3::hash(&module),
            is_component: program.is_component(),
        };
        Ok(Bot(Runner::Sandboxed(program, info)))
    }
}

impl Bot {
    /// `None` for an `exec:` seat.
    pub(crate) fn module(&self) -> Option<&ModuleInfo> {
        if let Runner::Sandboxed(_, info) = &self.0 { Some(info) } else { None }
    }

    /// Of its file, in hexadecimal; `None` for an `exec:` seat.
    pub fn hash(&self) -> Option<String> {
        Some(self.module()?.hash.to_string())
    }

    pub(crate) fn program(&self) -> Option<&Program> {
        if let Runner::Sandboxed(program, _) = &self.0 { Some(program) } else { None }
    }

    pub(crate) fn start(&self, seed: Seed, limits: &Limits) -> Result<Box<dyn Player>, HostError> {
        let watchdog = Duration::from_secs(limits.guards.watchdog_seconds.into());
        let limits = GuestLimits { memory_mb: limits.bot.memory_mb, watchdog };
        Ok(match &self.0 {
            Runner::Sandboxed(program, _) => Box::new(program.start(seed.to_bytes(), limits)),
            Runner::Native { command, dir } => Box::new(
                Process::spawn(command, dir)
                    .map_err(|error| HostError::System(error.to_string()))?,
            ),
        })
    }
}

fn builtin(game: &GameInfo, name: &str) -> Result<&'static [u8], AdmissionError> {
    game.builtins.iter().find(|bot| bot.name == name).map(|bot| bot.module).ok_or_else(|| {
        let advice = suggest(name, game.builtins.iter().map(|bot| bot.name));
        AdmissionError::Unreadable(format!("{} has no such built-in bot; {advice}", game.name))
    })
}

fn read_module(
    path: &Path,
    game: &GameInfo,
    limits: &CompileLimits,
) -> Result<Vec<u8>, AdmissionError> {
    let unreadable = |error: std::io::Error| {
        AdmissionError::Unreadable(match error.kind() {
            ErrorKind::NotFound => {
                format!("there is no such file; {}", advice_for_missing(path, game))
            }
            _ => format!("cannot read it: {error}"),
        })
    };
    let metadata = fs::metadata(path).map_err(unreadable)?;
    // Opening a pipe or reading a device might never end.
    if !metadata.is_file() {
        return Err(AdmissionError::Unreadable(
            "it is not a file; give the path of a .wasm file".to_owned(),
        ));
    }
    limits.check_size(metadata.len()).map_err(LoadError::from)?;
    let mut module = Vec::with_capacity(metadata.len() as usize);
    File::open(path)
        .and_then(|file| file.take(metadata.len()).read_to_end(&mut module))
        .map_err(unreadable)?;
    Ok(module)
}

fn advice_for_missing(path: &Path, game: &GameInfo) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if game.builtins.iter().any(|bot| bot.name == name) {
        return format!("did you mean `builtin:{name}`?");
    }
    let folder =
        path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let neighbours = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut modules: Vec<String> =
        neighbours.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    modules.retain(|name| name.ends_with(".wasm") || name.ends_with(".wat"));
    modules.sort();
    match modules.len() {
        1..=20 => suggest(&name, modules.iter().map(String::as_str)),
        _ => "check the path; in a tournament file it starts from that file's folder".to_owned(),
    }
}
