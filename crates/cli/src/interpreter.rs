//! This machine's own Python interpreter, which is built when the first script needs it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use arena_host::{Host, Interpreter};
use arena_runner::KeptInterpreters;

use crate::terminal;

const NOTICE: &str =
    "Building the Python interpreter for scripts. This is done once, and takes about a minute.";

/// The one that `ARENA_INTERPRETER` names, or else the cache's for this release, or else a new one.
pub(crate) fn find_or_build(host: &Host) -> Result<Interpreter, String> {
    if let Some(path) = chosen() {
        return Interpreter::read(&path).map_err(|it| format!("ARENA_INTERPRETER: {it}"));
    } else if let Some(interpreter) = cached(host) {
        return Ok(interpreter);
    }
    arena_kits::check_can_build_interpreter().map_err(|it| it.to_string())?;
    let no_cache = || "there is no cache to keep it in; set ARENA_CACHE_DIR to a folder".to_owned();
    let (kept, pointer) =
        KeptInterpreters::in_cache(host).zip(pointer(host)).ok_or_else(no_cache)?;
    let unwritable = |error| format!("{}: {error}", pointer.display());

    if tracing::dispatcher::has_been_set() {
        tracing::info!("{NOTICE}");
    } else {
        terminal::tell(NOTICE);
    }
    let spinner = terminal::spinner().with_message("waiting for another arena that builds it");
    spinner.enable_steady_tick(Duration::from_millis(100));
    // Two builds would differ, and then so would the fuel of commands that ran at once.
    let lock = File::create(pointer.with_extension("lock")).map_err(unwritable)?;
    lock.lock().map_err(unwritable)?;
    if let Some(interpreter) = cached(host) {
        return Ok(interpreter);
    }
    spinner.set_message("step 1 of 2: componentize-py loads the standard library");
    let interpreter =
        Interpreter::of_build(arena_kits::build_interpreter().map_err(|it| it.to_string())?);
    kept.keep(&interpreter)?;
    fs::write(&pointer, interpreter.hash()).map_err(unwritable)?;
    spinner.set_message("step 2 of 2: compiling it for this machine");
    host.compile_interpreter(&interpreter).map(|()| interpreter)
}

/// Says why a contest in the folder `dir` could not run a script, if it could not.
pub(crate) fn check_available(host: &Host, dir: &Path) -> Result<(), arena_kits::KitError> {
    let is_there = KeptInterpreters::new(dir).first_hash().is_some()
        || chosen().is_some()
        || pointer(host).is_some_and(|it| it.exists());
    if is_there { Ok(()) } else { arena_kits::check_can_build_interpreter() }
}

fn chosen() -> Option<PathBuf> {
    std::env::var_os("ARENA_INTERPRETER").filter(|it| !it.is_empty()).map(PathBuf::from)
}

fn cached(host: &Host) -> Option<Interpreter> {
    KeptInterpreters::in_cache(host)?.find(&fs::read_to_string(pointer(host)?).ok()?)
}

/// A file that holds the hash of the interpreter that was built from this release's sources.
fn pointer(host: &Host) -> Option<PathBuf> {
    Some(host.cache_dir()?.join(format!("python-{}.hash", arena_kits::interpreter_edition())))
}
