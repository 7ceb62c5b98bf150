//! Runs WASI bots in wasmtime, with fuel as the only clock.
//!
//! A [`Sandbox`] lives as long as the process and turns bytes into [`Program`]s. A program is
//! immutable and shared between threads. Each seat of each game gets a fresh [`Guest`] of it.
//!
//! A guest runs as a future that its game's thread polls by hand; there is no async runtime. The
//! future is pending whenever the bot is out of fuel or waits on stdin, which is what lets a bot
//! be an ordinary program with its own main loop.

mod cache;
mod compile;
mod engine;
mod fees;
mod guest;
mod inspect;
mod limiter;
mod port;
mod preview1;
mod preview2;
mod program;
mod refusal;
mod state;
mod stop;
mod watchdog;

use std::time::Duration;

use wasmtime::Engine;

pub use cache::CacheFolder;
pub use compile::{CompileLimits, Compiler, serve_compilation};
pub use guest::Guest;
pub use program::Program;
pub use refusal::{LoadError, Refusal};

use crate::cache::Cache;
use crate::program::Linkers;

/// The engine, the host functions and the cache of compiled code.
pub struct Sandbox {
    engine: Engine,
    linkers: Linkers,
    compiler: Compiler,
    cache: Option<Cache>,
}

/// What one [`Guest`] may use, besides fuel.
#[derive(Clone, Copy, Debug)]
pub struct GuestLimits {
    /// All linear memories together, in MiB.
    pub memory_mb: u32,
    /// CPU time over the whole game. Past it [`run`](arena_player::Player::run) is a host error.
    pub watchdog: Duration,
}

impl Sandbox {
    /// Keeps compiled code in `cache`, if given.
    ///
    /// # Errors
    ///
    /// When wasmtime does not support this machine.
    pub fn new(compiler: Compiler, cache: Option<CacheFolder>) -> Result<Self, LoadError> {
        let engine = engine::new().map_err(LoadError::host)?;
        let linkers = Linkers::new(&engine).map_err(LoadError::host)?;
        let cache = cache.map(|folder| Cache::new(folder, &engine));
        Ok(Self { engine, linkers, compiler, cache })
    }

    /// Puts a bot's own file in the cache, for a host that would have to fetch it again.
    pub fn keep_source(&self, source: &[u8]) {
        self.cache.iter().for_each(|cache| cache.write_source(source));
    }

    /// What [`Sandbox::keep_source`] kept with this hash, if it is still there and whole.
    pub fn kept_source(&self, hash: blake3::Hash) -> Option<Vec<u8>> {
        self.cache.as_ref()?.read_source(hash)
    }

    /// Compiles and links a module or component, binary or text. Nothing in it runs.
    ///
    /// # Errors
    ///
    /// [`LoadError::Refused`] says what its author should change.
    pub fn load(&self, source: &[u8], limits: &CompileLimits) -> Result<Program, LoadError> {
        limits.check_size(source.len() as u64)?;
        inspect::check_format(source)?;
        let artifact = match self.cache.as_ref().and_then(|cache| cache.read(source)) {
            Some(artifact) => artifact,
            None => {
                let artifact = self.compiler.compile(&self.engine, source, limits)?;
                self.cache.iter().for_each(|cache| cache.write(source, &artifact));
                artifact
            }
        };
        #[expect(unsafe_code, reason = "wasmtime cannot check compiled code")]
        // SAFETY: the bytes come from this program's own compiler, directly or through a private
        // cache entry whose hash matched. They are never a contestant's.
        unsafe {
            self.linkers.link(&artifact)
        }
    }
}
