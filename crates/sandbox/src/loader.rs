//! Keeps a bounded number of compiled bots in memory, and gets the others back when they play.

use std::sync::Arc;

use wasmtime::Engine;

use crate::cache::Cache;
use crate::linked::{Linked, Linkers};
use crate::{CompileLimits, Compiler, LoadError, SizedCache, sized_cache};

/// Of the compiled code that is in memory, besides that of bots which are running.
const MAX_BYTES: u64 = 512 << 20;
/// What the smallest bot counts as. Each holds an open file, and a process often has only 1,024.
const MIN_BYTES: u64 = 2 << 20;

pub(crate) struct Loader {
    engine: Engine,
    pub disk: Option<Arc<Cache>>,
    linkers: Linkers,
    compiler: Compiler,
    /// By the hash of the bot's file, with the size of its code.
    loaded: SizedCache<blake3::Hash, (Linked, u64)>,
}

impl Loader {
    pub(crate) fn new(
        engine: Engine,
        compiler: Compiler,
        disk: Option<Cache>,
    ) -> wasmtime::Result<Self> {
        Ok(Self {
            linkers: Linkers::new(&engine)?,
            engine,
            disk: disk.map(Arc::new),
            compiler,
            loaded: sized_cache(MAX_BYTES, |&(_, bytes)| bytes.max(MIN_BYTES)),
        })
    }

    /// The bot whose file has this `hash`. `source` gives that file, if it has to be compiled.
    pub(crate) fn fetch<S: AsRef<[u8]>>(
        &self,
        hash: blake3::Hash,
        limits: &CompileLimits,
        source: impl FnOnce() -> Result<S, LoadError>,
    ) -> Result<Linked, LoadError> {
        let load = || {
            let artifact = match self.disk.as_ref().and_then(|cache| cache.read(hash)) {
                Some(artifact) => artifact,
                None => {
                    let artifact =
                        self.compiler.compile(&self.engine, source()?.as_ref(), limits)?;
                    self.disk.iter().for_each(|cache| cache.write(hash, &artifact));
                    artifact
                }
            };
            #[expect(unsafe_code, reason = "wasmtime cannot check compiled code")]
            // SAFETY: the bytes come from this program's own compiler, directly or through a private
            // cache entry whose hash matched. They are never a contestant's.
            let linked = unsafe { self.linkers.link(&artifact) }?;
            Ok::<_, LoadError>((linked, artifact.len() as u64))
        };
        if let Compiler::Child { .. } = self.compiler {
            return Ok(self.loaded.get_or_insert_with(&hash, load)?.0);
        }
        // Here no thread waits for another: it could be one of rayon's that the compiler needs.
        if let Some((linked, _)) = self.loaded.get(&hash) {
            return Ok(linked);
        }
        let (linked, bytes) = load()?;
        self.loaded.insert(hash, (linked.clone(), bytes));
        Ok(linked)
    }
}
