use std::sync::Arc;

use arena_player::HostError;

use crate::cache::Hold;
use crate::linked::Linked;
use crate::loader::Loader;
use crate::{CompileLimits, Guest, GuestLimits, Launch, LoadError, inspect};

/// A bot that has been compiled and linked. It is small, since its code is in memory only while
/// there is room.
pub struct Program {
    /// Of its file.
    pub hash: blake3::Hash,
    /// Whether it is a preview 2 component, and not a preview 1 module.
    pub is_component: bool,
    /// Whether it imports a way to open a file. It finds none, but many runtimes import one anyway.
    pub imports_files: bool,
    /// Whether it imports a way to use the network. Every attempt fails.
    pub imports_sockets: bool,
    loader: Arc<Loader>,
    limits: CompileLimits,
    _hold: Option<Hold>,
}

impl Program {
    pub(crate) fn new(
        loader: &Arc<Loader>,
        source: &[u8],
        limits: &CompileLimits,
    ) -> Result<Self, LoadError> {
        limits.check_size(source.len() as u64)?;
        inspect::check_format(source)?;
        let hash = blake3::hash(source);
        let hold = loader.disk.as_ref().map(|cache| cache.hold(hash));
        let linked = loader.fetch(hash, limits, || Ok(source))?;
        Ok(Self {
            hash,
            is_component: matches!(linked, Linked::Component(_)),
            imports_files: linked.imports_any("path_", "wasi:filesystem/"),
            imports_sockets: linked.imports_any("sock_", "wasi:sockets/"),
            loader: loader.clone(),
            limits: *limits,
            _hold: hold,
        })
    }

    /// A fresh instance whose random streams come from `seed`. It starts on its first `run`.
    ///
    /// `source` gives the bot's file again. It is called only if the compiled code has been lost.
    pub fn start(
        &self,
        seed: [u8; 32],
        limits: GuestLimits,
        launch: Launch,
        source: impl FnOnce() -> Result<Vec<u8>, String>,
    ) -> Result<Guest, HostError> {
        let source = || {
            source().ok().filter(|it| blake3::hash(it) == self.hash).ok_or_else(|| {
                LoadError::host(
                    "its compiled code is no longer in the cache, and its file has changed or gone",
                )
            })
        };
        let linked = self.loader.fetch(self.hash, &self.limits, source);
        Ok(Guest::new(
            linked.map_err(|error| HostError::System(error.to_string()))?,
            seed,
            limits,
            launch,
        ))
    }
}
