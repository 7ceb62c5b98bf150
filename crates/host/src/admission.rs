//! Turns a source into a bot that is ready to play, or says why not.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arena_player::HostError;
use arena_sandbox::{CacheFolder, CompileLimits, Compiler, LoadError, Runtime, Sandbox};
use arena_text::excerpt;
use arena_tournament::config::likeliest;
use arena_tournament::config::{Guards, suggest};

use crate::bot::{Origin, Runner, guest_limits};
use crate::script::{BOT_FILE, GAME_FILE, Script, ScriptCache};
use crate::source::{BACKSLASH_ADVICE, is_bot_file};
use crate::{
    Bot, Builtin, Error, GameInfo, InterpreterSource, ModuleInfo, Ruleset, Source, game_of_source,
    read_script, socket,
};

const DEFAULT_CACHE_MB: u32 = 2048;
/// Why a game program cannot take a seat.
pub const NOT_A_BOT: &str =
    "it is a game, and not a bot; a game is given with --game, and `arena new` writes a bot for it";

/// The sandbox, with this user's cache of compiled code.
pub struct Host {
    pub(crate) sandbox: Sandbox,
    pub(crate) scripts: Arc<ScriptCache>,
    pub(crate) own_interpreter: Option<InterpreterSource>,
    pub(crate) cache_dir: Option<PathBuf>,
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
    #[error("the host has no Python interpreter for it: {0}")]
    Interpreter(String),
    /// The host failed while the interpreter compiled a script.
    #[error(transparent)]
    Compiling(HostError),
    /// A game program failed while it described itself.
    #[error("{0}")]
    BrokenGame(String),
}

impl AdmissionError {
    /// Whether the cause lies with the host, and not with the bot.
    pub fn is_hosts(&self) -> bool {
        matches!(
            self,
            Self::Load(LoadError::Host(_) | LoadError::Stalled(_))
                | Self::Interpreter(_)
                | Self::Compiling(_)
        )
    }

    /// Whether the machine stood still, which says nothing about the bot.
    pub fn is_stall(&self) -> bool {
        matches!(self, Self::Load(LoadError::Stalled(_)) | Self::Compiling(HostError::Stalled(_)))
    }

    /// Blames the user, at `origin`, unless the host was at fault.
    pub fn at(self, origin: String) -> Error {
        if self.is_hosts() || matches!(self, Self::BrokenGame(_)) {
            Error::Host(format!("{origin}: {self}"))
        } else {
            Error::input(origin, self)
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
        Self::with_cache(compiler, cache_dir.map(|dir| CacheFolder { dir, max_mb }))
    }

    pub(crate) fn with_cache(
        compiler: Compiler,
        cache: Option<CacheFolder>,
    ) -> Result<Self, Error> {
        let cache_dir = cache.as_ref().map(|it| it.dir.clone());
        let sandbox =
            Sandbox::new(compiler, cache).map_err(|error| Error::Host(error.to_string()))?;
        Ok(Self { sandbox, scripts: Arc::default(), own_interpreter: None, cache_dir })
    }

    pub fn cache_dir(&self) -> Option<&Path> {
        self.cache_dir.as_deref()
    }

    /// Reads, compiles and links a bot. Nothing in it runs.
    pub fn admit(&self, source: &Source, ruleset: &Ruleset) -> Result<Bot, AdmissionError> {
        self.admit_in_class(source, None, ruleset)
    }

    /// As [`Host::admit`], in the class that the organiser gave it.
    pub fn admit_in_class(
        &self,
        source: &Source,
        class: Option<&str>,
        ruleset: &Ruleset,
    ) -> Result<Bot, AdmissionError> {
        if class.is_some() && ruleset.game.source.is_none() {
            return Err(AdmissionError::Unreadable(format!(
                "{} has no classes; remove `class`",
                ruleset.game.name
            )));
        }
        match source {
            Source::Builtin(name) => {
                self.admit_builtin(builtin(&ruleset.game, name)?, class, ruleset)
            }
            Source::File(path) if source.is_script() => {
                check_takes_scripts(&ruleset.game)?;
                let bundle = read_script(path, ruleset.limits.guards.module_mb);
                let bundle = bundle.map_err(AdmissionError::Refused)?;
                self.load_script(&bundle, Origin::File(path.clone()), ruleset)
            }
            Source::File(path) => {
                let module = read_module(path, &ruleset.game, &compile_limits(ruleset))?;
                self.load(&module, Origin::File(path.clone()), class, ruleset)
            }
            Source::Socket { scheme, port } => listen(&ruleset.game, scheme, port),
            Source::Exec { command, .. } if command.is_empty() => Err(AdmissionError::Unreadable(
                "the command is missing; write exec:COMMAND".to_owned(),
            )),
            Source::Exec { command, dir } => {
                Ok(Bot::new(Runner::Native { command: command.clone(), dir: dir.clone() }))
            }
        }
    }

    /// As [`Host::admit_in_class`], for the contents of a file.
    pub fn admit_module(
        &self,
        module: &[u8],
        class: Option<&str>,
        ruleset: &Ruleset,
    ) -> Result<Bot, AdmissionError> {
        self.load(module, Origin::Bytes(module.to_vec().into()), class, ruleset)
    }

    /// As [`Host::admit`], for what [`read_script`] gives.
    pub fn admit_script(&self, bundle: &[u8], ruleset: &Ruleset) -> Result<Bot, AdmissionError> {
        check_takes_scripts(&ruleset.game)?;
        self.load_script(bundle, Origin::Bytes(bundle.to_vec().into()), ruleset)
    }

    /// As [`Host::admit_in_class`], for any build of a built-in bot.
    pub fn admit_builtin(
        &self,
        builtin: &Builtin,
        class: Option<&str>,
        ruleset: &Ruleset,
    ) -> Result<Bot, AdmissionError> {
        self.load(&builtin.module, Origin::Builtin(builtin.clone()), class, ruleset)
    }

    /// What to tell the user, if the bots that are admitted take more of the cache than its limit.
    pub fn cache_warning(&self) -> Option<String> {
        Some(format!(
            "these bots' compiled code takes {} MiB, which is over ARENA_CACHE_MB. It is kept for now, but other \
         commands will delete some, and those bots are then compiled again; raise ARENA_CACHE_MB",
            self.sandbox.cache_overflow_mb()?
        ))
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
        origin: Origin,
        class: Option<&str>,
        ruleset: &Ruleset,
    ) -> Result<Bot, AdmissionError> {
        let info = |hash, is_component| ModuleInfo {
            bytes: module.len() as u64,
            hash,
            is_component,
            class: class.map(str::to_owned),
            interpreter: None,
            origin: origin.clone(),
        };
        let runner = if let Some(kind) = &ruleset.game.source {
            let entry = (kind.assemble)(&*ruleset.rules, module, class);
            Runner::Assembled(
                entry.map_err(|it| AdmissionError::Refused(excerpt(it, 1000)))?,
                info(blake3::hash(module), false),
            )
        } else {
            let program = self.sandbox.load(module, &compile_limits(ruleset))?;
            check_is_not_the_game(program.hash, ruleset)?;
            let info = info(program.hash, program.is_component);
            Runner::Sandboxed(program, info)
        };
        Ok(Bot::new(runner))
    }

    fn load_script(
        &self,
        bundle: &[u8],
        origin: Origin,
        ruleset: &Ruleset,
    ) -> Result<Bot, AdmissionError> {
        let hash = blake3::hash(bundle);
        let name = match &origin {
            // A file that is kept under its hash has lost the name that its author knows.
            Origin::File(path)
                if path.is_file() && path.file_stem() != Some(hash.to_hex().as_str().as_ref()) =>
            {
                path.file_name().unwrap_or_default().to_string_lossy()
            }
            _ => BOT_FILE.into(),
        };
        check_is_not_the_game(hash, ruleset)?;
        let (interpreter, limits) =
            (self.interpreter(ruleset)?, guest_limits(&ruleset.limits, Runtime::LATEST));
        let script = Script::admit(self, bundle, &name, BOT_FILE, interpreter, limits)?;
        let info = ModuleInfo {
            bytes: bundle.len() as u64,
            hash,
            is_component: false,
            class: None,
            interpreter: Some(script.interpreter.hash()),
            origin,
        };
        Ok(Bot::new(Runner::Script(script, info)))
    }
}

fn check_is_not_the_game(hash: blake3::Hash, ruleset: &Ruleset) -> Result<(), AdmissionError> {
    match ruleset.terms().game_hash() == Some(&hash.to_hex()) {
        true => Err(AdmissionError::Refused(NOT_A_BOT.to_owned())),
        false => Ok(()),
    }
}

fn check_takes_scripts(game: &GameInfo) -> Result<(), AdmissionError> {
    game.source.as_ref().map_or(Ok(()), |kind| {
        let problem =
            format!("it is a Python script, and {} takes .{} files", game.name, kind.extension);
        Err(AdmissionError::Refused(problem))
    })
}

fn compile_limits(ruleset: &Ruleset) -> CompileLimits {
    let Guards { module_mb, compile_seconds, compile_mb, .. } = ruleset.limits.guards;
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
        Ok(Bot::new(Runner::Socket(listener, dialect)))
    };
    open().map_err(AdmissionError::Unreadable)
}

fn builtin<'a>(game: &'a GameInfo, name: &str) -> Result<&'a Builtin, AdmissionError> {
    game.builtin(name).ok_or_else(|| {
        let advice = suggest(name, game.builtins.iter().map(|bot| &*bot.name));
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
    if let Some(other) = game_of_source(path).filter(|other| other.name != game.name) {
        let problem = format!(
            "it is source for {0}, and the game is {1}; choose the game {0}",
            other.name, game.name
        );
        return Err(AdmissionError::Unreadable(problem));
    }
    if path.join(GAME_FILE).is_file() {
        return Err(AdmissionError::Refused(NOT_A_BOT.to_owned()));
    }
    // Opening a pipe or reading a device might never end.
    if !metadata.is_file() {
        let script = match game.source {
            None => format!(", or of a folder that holds {BOT_FILE}"),
            Some(_) => String::new(),
        };
        return Err(AdmissionError::Unreadable(format!(
            "it is not a file; give the path of a .{} file{script}",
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
    arena_disk::read_up_to(path, length).map_err(unreadable)
}

fn advice_for_missing(path: &Path, game: &GameInfo) -> String {
    if path.to_string_lossy().contains(char::is_control) {
        return BACKSLASH_ADVICE.to_owned();
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if game.builtin(&name).is_some() {
        return format!("did you mean `builtin:{name}`?");
    }
    let neighbours = fs::read_dir(arena_disk::folder_of(path)).into_iter().flatten().flatten();
    let mut modules: Vec<String> =
        neighbours.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    modules.retain(|name| is_bot_file(Path::new(name)));
    modules.sort();
    match modules.len() {
        1..=20 => match likeliest(&name, modules.iter().map(String::as_str)) {
            Some(neighbour) => {
                format!("did you mean `{}`?", path.with_file_name(neighbour).display())
            }
            None => {
                let paths = modules.iter().map(|it| path.with_file_name(it).display().to_string());
                format!("use one of: {}", Vec::from_iter(paths).join(", "))
            }
        },
        _ => "check the path; in a tournament file it starts from that file's folder".to_owned(),
    }
}
