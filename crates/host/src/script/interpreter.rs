//! The Python interpreter that scripts share.
//!
//! No two builds of it have the same bytes or burn the same fuel, so a contest keeps its own.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;

use crate::Host;

/// What an interpreter's file ends with. Without it any bot could pass for one, and play in the
/// place of every script.
const MARK: &[u8] = b"arena interpreter, version 1";

/// A build of the interpreter. It is trusted no more than a bot is. Cloning it is cheap.
#[derive(Clone)]
pub struct Interpreter {
    pub(super) hash: blake3::Hash,
    module: Bytes,
}

impl Interpreter {
    pub const MAX_MB: u32 = 128;

    pub fn new(module: Vec<u8>) -> Self {
        Self { hash: blake3::hash(&module), module: module.into() }
    }

    /// Marks a component that has just been built, with an empty custom section.
    pub fn of_build(mut component: Vec<u8>) -> Self {
        component.extend([0, 1 + MARK.len() as u8, MARK.len() as u8].iter().chain(MARK));
        Self::new(component)
    }

    /// Fails for a file that arena did not build as an interpreter.
    pub fn check(&self) -> Result<(), String> {
        let problem = || "it is not an interpreter that arena has built".to_owned();
        self.module.ends_with(MARK).then_some(()).ok_or_else(problem)
    }

    /// The error names the file.
    pub fn read(path: &Path) -> Result<Self, String> {
        let module = fs::metadata(path).and_then(|it| {
            if !it.is_file() || it.len() > u64::from(Self::MAX_MB) << 20 {
                let problem = format!("it is not a file of at most {} MiB", Self::MAX_MB);
                return Err(std::io::Error::other(problem));
            }
            arena_disk::read_up_to(path, it.len())
        });
        let interpreter = module.map(Self::new).map_err(|error| error.to_string());
        let checked = interpreter.and_then(|it| it.check().map(|()| it));
        checked.map_err(|problem| format!("{}: {problem}", path.display()))
    }

    /// In hexadecimal.
    pub fn hash(&self) -> String {
        self.hash.to_string()
    }

    pub fn module(&self) -> &[u8] {
        &self.module
    }
}

type Find = dyn Fn(&Host) -> Result<Interpreter, String> + Send + Sync;

/// How to get an interpreter, which may take a build or a download. That is done when the first
/// script needs it, and then never again.
#[derive(Clone)]
pub struct InterpreterSource {
    find: Arc<Find>,
    found: Arc<Mutex<Option<Interpreter>>>,
}

impl InterpreterSource {
    pub fn new(
        find: impl Fn(&Host) -> Result<Interpreter, String> + Send + Sync + 'static,
    ) -> Self {
        Self { find: Arc::new(find), found: Arc::default() }
    }

    pub(crate) fn get(&self, host: &Host) -> Result<Interpreter, String> {
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        let interpreter = found.take().map_or_else(|| (self.find)(host), Ok)?;
        Ok(found.insert(interpreter).clone())
    }
}

impl From<Interpreter> for InterpreterSource {
    fn from(interpreter: Interpreter) -> Self {
        Self::new(move |_| Ok(interpreter.clone()))
    }
}

impl Host {
    /// The interpreter for games that belong to no contest, and for a contest to begin with.
    pub fn own_interpreter(&self) -> Result<Interpreter, String> {
        let none = || "this program has no interpreter for scripts".to_owned();
        self.own_interpreter.as_ref().ok_or_else(none)?.get(self)
    }

    /// Sets where [`Host::own_interpreter`] comes from.
    pub fn with_own_interpreter(self, source: InterpreterSource) -> Self {
        Self { own_interpreter: Some(source), ..self }
    }
}
