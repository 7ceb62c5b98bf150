//! Keeps the interpreter that a contest's scripts run on, since no other build plays quite the same.

use std::fs;
use std::path::{Path, PathBuf};

use arena_host::{Host, Interpreter, InterpreterSource};
use arena_store::{INTERPRETER_FOLDER, Store, StoreError};

use crate::keeping::keep_file;

/// The interpreters of a results folder, a site, a data folder or the cache: `python/HASH.wasm`.
#[derive(Clone)]
pub struct KeptInterpreters(PathBuf);

impl KeptInterpreters {
    pub fn new(dir: &Path) -> Self {
        Self(dir.to_owned())
    }

    /// The user's own, which unlike compiled code are never deleted.
    pub fn in_cache(host: &Host) -> Option<Self> {
        let dir = host.cache_dir()?;
        arena_disk::create_private_folder(dir).ok().map(|()| Self::new(dir))
    }

    /// From the folder, with `/` between the parts. `None` unless `hash` is one.
    pub fn file_name(hash: &str) -> Option<String> {
        Some(format!("{INTERPRETER_FOLDER}/{}.wasm", blake3::Hash::from_hex(hash).ok()?))
    }

    /// The file of the one that has this hash, if it is there.
    pub fn path(&self, hash: &str) -> Option<PathBuf> {
        Some(self.0.join(Self::file_name(hash)?)).filter(|it| it.exists())
    }

    /// The one that has this hash, if it is there and whole.
    pub fn find(&self, hash: &str) -> Option<Interpreter> {
        Interpreter::read(&self.path(hash)?).ok().filter(|it| it.hash() == hash)
    }

    /// As [`KeptInterpreters::find`], or else from the cache.
    pub fn find_or_cached(&self, host: &Host, hash: &str) -> Option<Interpreter> {
        self.find(hash).or_else(|| Self::in_cache(host)?.find(hash))
    }

    /// The hash of the one that a contest began with, which is the only one that it keeps.
    pub fn first_hash(&self) -> Option<String> {
        let files = fs::read_dir(self.0.join(INTERPRETER_FOLDER)).ok()?.flatten();
        let stems =
            files.filter_map(|it| Some(it.file_name().to_str()?.strip_suffix(".wasm")?.to_owned()));
        stems.filter(|it| self.path(it).is_some()).min()
    }

    /// The one that a contest began with, or else this machine's own. `recorded` is the hash that
    /// the contest's scripts have so far, in case the folder has lost its file.
    pub fn first_or_own(&self, host: &Host, recorded: Option<&str>) -> Result<Interpreter, String> {
        let first = self.first_hash();
        let Some(hash) = first.as_deref().or(recorded) else { return host.own_interpreter() };
        self.find_or_cached(host, hash).ok_or_else(|| {
            format!(
                "{}: it is missing or damaged; restore it. Or copy another build into its place from \
                 the cache's folder `{INTERPRETER_FOLDER}`, under that build's own name, though the scripts \
                 may then play differently",
                self.0.join(Self::file_name(hash).unwrap_or_default()).display()
            )
        })
    }

    /// What the scripts of a results folder are to run on.
    pub fn source_for(store: &Store) -> Result<InterpreterSource, StoreError> {
        let (kept, rounds) = (Self::new(store.dir()), [store.manifest()?, store.last_run()?]);
        let recorded =
            rounds.iter().flatten().flat_map(|it| it.interpreters()).next().map(str::to_owned);
        Ok(InterpreterSource::new(move |host| kept.first_or_own(host, recorded.as_deref())))
    }

    /// Writes `interpreter` into the folder, unless it is there.
    pub fn keep(&self, interpreter: &Interpreter) -> Result<(), String> {
        let hash = interpreter.hash();
        keep_file(
            &self.0.join(Self::file_name(&hash).expect("it is a hash")),
            &hash,
            interpreter.module(),
        )
    }
}
