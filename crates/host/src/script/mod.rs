//! Python scripts. Each runs in a fresh instance of a shared [`Interpreter`], and sees its own
//! files there.

mod bundle;
mod compile;
mod interpreter;

use std::sync::Arc;

use arena_player::HostError;
use arena_sandbox::{
    CompileLimits, Files, Guest, GuestLimits, Launch, Profile, Program, Runtime, SizedCache,
    sized_cache,
};
use arena_text::excerpt;
use arena_tournament::config::Guards;
use quick_cache::sync::Cache;

pub(crate) use self::bundle::read_bundle;
pub use self::bundle::{
    SCRIPT_EXTENSIONS, bundle_extension, is_script, read_script, script_extension,
};
use self::compile::{CompileError, compile};
pub use self::interpreter::{Interpreter, InterpreterSource};
use crate::{AdmissionError, Host, Ruleset};

/// The file that runs. A script that is one file has this name in the sandbox.
pub(crate) const BOT_FILE: &str = "bot.py";
/// The same, for a game.
pub(crate) const GAME_FILE: &str = "game.py";
/// Of the scripts' files that are in memory, besides those of scripts which are running.
const MAX_BYTES: u64 = 256 << 20;
/// What the smallest script counts as.
const MIN_BYTES: u64 = 16 << 10;
/// How many interpreters are kept loaded.
const MAX_INTERPRETERS: usize = 8;

/// A script that compiles.
pub(crate) struct Script {
    pub interpreter: Interpreter,
    program: Arc<Program>,
    hash: blake3::Hash,
    main_file: &'static str,
    cache: Arc<ScriptCache>,
}

/// What a host's scripts share.
pub(crate) struct ScriptCache {
    programs: Cache<blake3::Hash, Arc<Program>>,
    /// Sources and compiled files, by the hashes of the script and its interpreter, and its main file.
    files: SizedCache<([blake3::Hash; 2], &'static str), Arc<Files>>,
}

impl Default for ScriptCache {
    fn default() -> Self {
        Self {
            programs: Cache::new(MAX_INTERPRETERS),
            files: sized_cache(MAX_BYTES, |files| files.bytes().max(MIN_BYTES)),
        }
    }
}

impl Host {
    /// The interpreter that scripts run on under `ruleset`, compiled and ready.
    pub fn interpreter(&self, ruleset: &Ruleset) -> Result<Interpreter, AdmissionError> {
        self.interpreter_from(ruleset.interpreter.as_ref())
    }

    /// With no `source`, that is the host's own.
    pub(crate) fn interpreter_from(
        &self,
        source: Option<&InterpreterSource>,
    ) -> Result<Interpreter, AdmissionError> {
        let interpreter = match source {
            Some(source) => source.get(self),
            None => self.own_interpreter(),
        };
        let interpreter = interpreter.map_err(AdmissionError::Interpreter)?;
        self.load_interpreter(&interpreter).map_err(AdmissionError::Interpreter)?;
        Ok(interpreter)
    }

    /// Compiles `interpreter`, unless the cache has its code.
    pub fn compile_interpreter(&self, interpreter: &Interpreter) -> Result<(), String> {
        self.load_interpreter(interpreter).map(drop)
    }

    fn load_interpreter(&self, interpreter: &Interpreter) -> Result<Arc<Program>, String> {
        if let Some(program) = self.scripts.programs.get(&interpreter.hash) {
            return Ok(program);
        }
        interpreter.check()?;
        // A contest's guards are meant for its bots, and may be far too tight for this.
        let Guards { compile_seconds, compile_mb, .. } = Guards::default();
        let limits = CompileLimits {
            module_mb: Interpreter::MAX_MB,
            seconds: 5 * compile_seconds,
            memory_mb: compile_mb,
        };
        let program = self.sandbox.load(interpreter.module(), &limits);
        let program = Arc::new(program.map_err(|error| format!("it cannot be loaded: {error}"))?);
        self.scripts.programs.insert(interpreter.hash, program.clone());
        Ok(program)
    }
}

impl Script {
    /// `name` is what its author calls a script that is one file.
    pub(crate) fn admit(
        host: &Host,
        bundle: &[u8],
        name: &str,
        main_file: &'static str,
        interpreter: Interpreter,
        limits: GuestLimits,
    ) -> Result<Self, AdmissionError> {
        let program = host.load_interpreter(&interpreter).map_err(AdmissionError::Interpreter)?;
        let (hash, cache) = (blake3::hash(bundle), host.scripts.clone());
        let script = Self { interpreter, program, hash, main_file, cache };
        match script.files(limits, || Ok(bundle.to_vec())) {
            Ok(_) => Ok(script),
            Err(CompileError::Syntax { path, line, text }) => {
                let path = if bundle_extension(bundle) == "py" { name } else { &path };
                Err(AdmissionError::Refused(format!("{}, line {line}: {text}", excerpt(path, 200))))
            }
            Err(CompileError::Refused(reason)) => Err(AdmissionError::Refused(reason)),
            Err(CompileError::Host(error)) => Err(AdmissionError::Compiling(error)),
        }
    }

    /// `bundle` gives the script's file again. It is called only if that has left the cache.
    pub(crate) fn start(
        &self,
        seed: [u8; 32],
        limits: GuestLimits,
        profile: Option<Profile>,
        bundle: impl FnOnce() -> Result<Vec<u8>, String>,
    ) -> Result<Guest, HostError> {
        let files = self.files(limits, bundle).map_err(|error| match error {
            CompileError::Host(error) => error,
            CompileError::Syntax { text, .. } | CompileError::Refused(text) => {
                HostError::System(text)
            }
        })?;
        self.launch(seed, limits, self.main_file, files, profile)
    }

    fn files(
        &self,
        limits: GuestLimits,
        bundle: impl FnOnce() -> Result<Vec<u8>, String>,
    ) -> Result<Arc<Files>, CompileError> {
        let key = ([self.hash, self.interpreter.hash], self.main_file);
        if let Some(files) = self.cache.files.get(&key) {
            return Ok(files);
        }
        let sources = bundle()
            .and_then(|it| bundle::unpack(it.into(), self.main_file))
            .map_err(CompileError::Refused)?;
        // With one seed and one runtime, the compiled files are the same everywhere.
        let (seed, limits) = ([0; 32], GuestLimits { runtime: Runtime::V2, ..limits });
        let compiler = self.launch(
            seed,
            limits,
            "--compile",
            Arc::new(sources.clone().into_iter().collect()),
            None,
        );
        let compiled = compile(compiler.map_err(CompileError::Host)?)?;
        let files = Arc::new(sources.into_iter().chain(compiled).collect());
        self.cache.files.insert(key, Arc::clone(&files));
        Ok(files)
    }

    fn launch(
        &self,
        seed: [u8; 32],
        limits: GuestLimits,
        argument: &'static str,
        files: Arc<Files>,
        profile: Option<Profile>,
    ) -> Result<Guest, HostError> {
        let launch = Launch { argument: Some(argument), files: Some(files), profile };
        self.program.start(seed, limits, launch, || Ok(self.interpreter.module().to_vec()))
    }
}
