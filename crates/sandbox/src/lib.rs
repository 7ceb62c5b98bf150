//! Runs WASI bots in wasmtime, with fuel as the only clock.
//!
//! A [`Sandbox`] lives as long as the process and turns bytes into [`Program`]s. A program is
//! immutable and shared between threads. Each seat of each game gets a fresh [`Guest`] of it, which
//! runs within its [`GuestLimits`]. A [`Runtime`] is a version of all that a guest can observe.
//!
//! A guest runs as a future that its game's thread polls by hand; there is no async runtime. The
//! future is pending whenever the bot is out of fuel or waits on stdin, which is what lets a bot
//! be an ordinary program with its own main loop.
//!
//! ```
//! use arena_player::{Output, Player, RunState};
//! use arena_sandbox::{CompileLimits, Compiler, GuestLimits, Launch, Runtime, Sandbox};
//!
//! let spin = br#"(module (memory (export "memory") 1) (func (export "_start") (loop (br 0))))"#;
//! let limits = CompileLimits { module_mb: 1, seconds: 60, memory_mb: 1024 };
//! let program = Sandbox::new(Compiler::InProcess, None)?.load(spin, &limits)?;
//!
//! let (runtime, watchdog) = (Runtime::LATEST, std::time::Duration::from_secs(60));
//! let limits = GuestLimits { runtime, memory_mb: 16, watchdog, can_sense_fuel: true };
//! let mut guest = program.start([0; 32], limits, Launch::default(), || Ok(spin.to_vec()))?;
//! guest.grant(0, 1_000_000);
//! assert_eq!(guest.run(&mut Output::default())?, RunState::Paused);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod compile;
mod engine;
mod fees;
mod files;
mod filesystem;
mod guest;
mod inspect;
mod limiter;
mod linked;
mod loader;
mod port;
mod preview1;
mod preview2;
mod profile;
mod program;
mod refusal;
mod runtime;
mod sized_cache;
mod state;
mod stop;
mod watchdog;

use std::sync::Arc;
use std::time::Duration;

pub use cache::CacheFolder;
pub use compile::{CompileLimits, Compiler, serve_compilation};
pub use files::Files;
pub use guest::Guest;
pub use profile::Profile;
pub use program::Program;
pub use refusal::{LoadError, Refusal};
pub use runtime::Runtime;
pub use sized_cache::{SizedCache, sized_cache};

use crate::cache::Cache;
use crate::loader::Loader;

/// The engine, the host functions and the cache of compiled code.
pub struct Sandbox(Arc<Loader>);

/// What one [`Guest`] runs on, and what it may use besides fuel.
#[derive(Clone, Copy, Debug)]
pub struct GuestLimits {
    pub runtime: Runtime,
    /// All linear memories together, in MiB.
    pub memory_mb: u32,
    /// CPU time over the whole game. Past it [`run`](arena_player::Player::run) is a host error.
    pub watchdog: Duration,
    /// If not, its clocks stand still within a tick and its gauge never falls, so that what it does
    /// is the same under any prices.
    pub can_sense_fuel: bool,
}

/// What an interpreter is given to make it one script, and where a profile goes. An ordinary bot
/// gets the default: nothing.
#[derive(Clone, Default)]
pub struct Launch {
    /// The one after the program's name.
    pub argument: Option<&'static str>,
    pub files: Option<Arc<Files>>,
    pub profile: Option<Profile>,
}

impl Sandbox {
    /// Keeps compiled code in `cache`, if given.
    ///
    /// # Errors
    ///
    /// When wasmtime does not support this machine.
    pub fn new(compiler: Compiler, cache: Option<CacheFolder>) -> Result<Self, LoadError> {
        let engine = engine::new().map_err(LoadError::host)?;

        let cache = cache.map(|folder| Cache::new(folder, &engine));
        Ok(Self(Loader::new(engine, compiler, cache).map_err(LoadError::host)?.into()))
    }

    /// The MiB that the cache takes for the programs that exist, if that is over its limit.
    pub fn cache_overflow_mb(&self) -> Option<u64> {
        self.0.disk.as_ref()?.overflow_mb()
    }

    /// Puts a bot's own file in the cache, for a host that would have to fetch it again.
    pub fn keep_source(&self, source: &[u8]) {
        self.0.disk.iter().for_each(|cache| cache.write_source(source));
    }

    /// What [`Sandbox::keep_source`] kept with this hash, if it is still there and whole.
    pub fn kept_source(&self, hash: blake3::Hash) -> Option<Vec<u8>> {
        self.0.disk.as_ref()?.read_source(hash)
    }

    /// Compiles and links a module or component, binary or text. Nothing in it runs.
    ///
    /// # Errors
    ///
    /// [`LoadError::Refused`] says what its author should change.
    pub fn load(&self, source: &[u8], limits: &CompileLimits) -> Result<Program, LoadError> {
        Program::new(&self.0, source, limits)
    }
}
