//! Turns a source into a bot that is ready to play, or says why not.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use arena_game::{Dialect, Entry, Seed};
use arena_player::{HostError, Player, excerpt};
use arena_sandbox::{
    CacheFolder, CompileLimits, Compiler, GuestLimits, LoadError, Program, Sandbox,
};
use arena_store::Entrant;
use arena_tournament::config::{Guards, Limits, suggest};

use crate::messenger::Messenger;
use crate::process::Process;
use crate::socket::{self, Socket};
use crate::source::{BACKSLASH_ADVICE, is_bot_file};
use crate::{Contest, Error, GameInfo, Source};

const DEFAULT_CACHE_MB: u32 = 2048;

/// The sandbox, with this user's cache of compiled code.
pub struct Host {
    sandbox: Sandbox,
}

/// A bot that has been admitted.
#[derive(Clone)]
pub struct Bot(Arc<Runner>);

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
    source: Option<Source>,
}

enum Runner {
    Sandboxed(Program, ModuleInfo),
    Assembled(Entry<String>, ModuleInfo),
    Native { command: String, dir: PathBuf },
    Socket(TcpListener, Dialect),
}

/// Why a source was not admitted.
#[derive(Clone, Debug, thiserror::Error)]
pub enum AdmissionError {
    /// There is nothing to examine.
    #[error("{0}")]
    Unreadable(String),
    /// The game does not take this source.
    #[error("{0}")]
    Refused(String),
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
    /// Caches `ARENA_CACHE_MB` of compiled code in `ARENA_CACHE_DIR`, or else in the user's cache folder.
    pub fn new(compiler: Compiler) -> Result<Self, Error> {
        let chosen =
            std::env::var_os("ARENA_CACHE_DIR").filter(|dir| !dir.is_empty()).map(PathBuf::from);
        let cache_dir = chosen.or_else(|| Some(dirs::cache_dir()?.join("arena")));
        let max_mb = match std::env::var("ARENA_CACHE_MB") {
            Ok(text) => text
                .trim()
                .parse()
                .map_err(|_| Error::input("ARENA_CACHE_MB", "it must be a whole number of MiB"))?,
            Err(_) => DEFAULT_CACHE_MB,
        };
        let sandbox = Sandbox::new(compiler, cache_dir.map(|dir| CacheFolder { dir, max_mb }));
        Ok(Self { sandbox: sandbox.map_err(|error| Error::Host(error.to_string()))? })
    }

    /// Reads, compiles and links a bot. Nothing in it runs.
    pub fn admit(&self, source: &Source, contest: &Contest) -> Result<Bot, AdmissionError> {
        self.admit_in_class(source, None, contest)
    }

    /// As [`Host::admit`], in the class that the organiser gave it.
    pub fn admit_in_class(
        &self,
        source: &Source,
        class: Option<&str>,
        contest: &Contest,
    ) -> Result<Bot, AdmissionError> {
        if class.is_some() && contest.game.source.is_none() {
            return Err(AdmissionError::Unreadable(format!(
                "{} has no classes; remove `class`",
                contest.game.name
            )));
        }
        let module = match source {
            Source::Builtin(name) => Cow::Borrowed(builtin(contest.game, name)?),
            Source::File(path) => {
                Cow::Owned(read_module(path, contest.game, &compile_limits(contest))?)
            }
            Source::Socket { scheme, port } => return listen(contest.game, scheme, port),
            Source::Exec { command, .. } if command.is_empty() => {
                return Err(AdmissionError::Unreadable(
                    "the command is missing; write exec:COMMAND".to_owned(),
                ));
            }
            Source::Exec { command, dir } => {
                return Ok(Bot(
                    Runner::Native { command: command.clone(), dir: dir.clone() }.into()
                ));
            }
        };
        self.load(&module, Some(source), class, contest)
    }

    /// As [`Host::admit_in_class`], for the contents of a file.
    pub fn admit_module(
        &self,
        module: &[u8],
        class: Option<&str>,
        contest: &Contest,
    ) -> Result<Bot, AdmissionError> {
        self.load(module, None, class, contest)
    }

    /// Keeps the contents of a bot's file in the cache, beside the compiled code.
    pub fn cache_module(&self, module: &[u8]) {
        self.sandbox.keep_source(module);
    }

    /// What [`Host::cache_module`] kept with this hash, if it is still there.
    pub fn cached_module(&self, hash: &str) -> Option<Vec<u8>> {
        self.sandbox.kept_source(hash.parse().ok()?)
    }

    fn load(
        &self,
        module: &[u8],
        source: Option<&Source>,
        class: Option<&str>,
        contest: &Contest,
    ) -> Result<Bot, AdmissionError> {
        let info = |is_component| ModuleInfo {
            bytes: module.len() as u64,
            hash: blake3::hash(module),
            is_component,
            class: class.map(str::to_owned),
            source: source.cloned(),
        };
        let runner = if let Some(kind) = &contest.game.source {
            let entry = (kind.assemble)(&*contest.rules, module, class);
            Runner::Assembled(
                entry.map_err(|it| AdmissionError::Refused(excerpt(it, 1000)))?,
                info(false),
            )
        } else {
            let program = self.sandbox.load(module, &compile_limits(contest))?;
            let info = info(program.is_component());
            Runner::Sandboxed(program, info)
        };
        Ok(Bot(runner.into()))
    }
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

fn compile_limits(contest: &Contest) -> CompileLimits {
    let Guards { module_mb, compile_seconds, compile_mb, .. } = contest.limits.guards;
    CompileLimits { module_mb, seconds: compile_seconds, memory_mb: compile_mb }
}

fn listen(game: &GameInfo, scheme: &str, port: &str) -> Result<Bot, AdmissionError> {
    let open = || {
        let dialect = game.dialect.filter(|it| it.scheme == scheme);
        let dialect =
            dialect.ok_or(format!("such a client cannot play {}; choose its game", game.name))?;
        let port = port.parse().map_err(|_| "the port must be a number from 0 to 65535")?;
        let listener =
            socket::listen(port).map_err(|error| format!("cannot listen there: {error}"))?;
        Ok(Bot(Runner::Socket(listener, dialect).into()))
    };
    open().map_err(AdmissionError::Unreadable)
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
    if let Some(other) = GameInfo::of_source(path).filter(|other| other.name != game.name) {
        let problem = format!(
            "it is source for {0}, and the game is {1}; choose the game {0}",
            other.name, game.name
        );
        return Err(AdmissionError::Unreadable(problem));
    }
    // Opening a pipe or reading a device might never end.
    if !metadata.is_file() {
        return Err(AdmissionError::Unreadable(format!(
            "it is not a file; give the path of a .{} file",
            game.extension()
        )));
    }
    let length = match &game.source {
        // The game says what its limit is, once it sees a byte too many.
        Some(kind) => metadata.len().min(kind.max_bytes as u64 + 1),
        None => {
            limits.check_size(metadata.len()).map(|()| metadata.len()).map_err(LoadError::from)?
        }
    };
    read_up_to(path, length).map_err(unreadable)
}

fn read_up_to(path: &Path, length: u64) -> std::io::Result<Vec<u8>> {
    let mut contents = Vec::with_capacity(length as usize);
    File::open(path)?.take(length).read_to_end(&mut contents)?;
    Ok(contents)
}

fn advice_for_missing(path: &Path, game: &GameInfo) -> String {
    if path.to_string_lossy().contains(char::is_control) {
        return BACKSLASH_ADVICE.to_owned();
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if game.builtins.iter().any(|bot| bot.name == name) {
        return format!("did you mean `builtin:{name}`?");
    }
    let folder =
        path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let neighbours = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut modules: Vec<String> =
        neighbours.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    modules.retain(|name| is_bot_file(Path::new(name)));
    modules.sort();
    match modules.len() {
        1..=20 => suggest(&name, modules.iter().map(String::as_str)),
        _ => "check the path; in a tournament file it starts from that file's folder".to_owned(),
    }
}
