//! Builds the Python interpreter that all scripts share.

use std::fs;

use crate::build::{componentize, componentize_py};
use crate::create::{files_under, write_files};
use crate::{KitError, OUTPUT, at};

/// Builds it in a temporary folder. No two builds give the same bytes.
pub fn build_interpreter() -> Result<Vec<u8>, KitError> {
    let scratch = tempfile::tempdir().map_err(at(&std::env::temp_dir()))?;
    let dir = scratch.path();
    write_files(dir, sources())?;
    // Otherwise the tool takes in whatever packages this machine's Python has.
    let packages = dir.join("empty/lib/site-packages");
    fs::create_dir_all(&packages).map_err(at(&packages))?;
    componentize(
        componentize_py()?.env("VIRTUAL_ENV", dir.join("empty")),
        "interpreter.entry",
        dir,
        OUTPUT,
    )?;
    fs::read(dir.join(OUTPUT)).map_err(at(dir))
}

/// Fails, with the line that installs the tool, if [`build_interpreter`] would lack it.
pub fn check_can_build_interpreter() -> Result<(), KitError> {
    componentize_py().map(drop)
}

/// A short text that changes whenever the interpreter's sources do.
pub fn interpreter_edition() -> String {
    let mut hasher = blake3::Hasher::new();
    for (name, contents) in sources() {
        hasher.update(name.as_bytes()).update(blake3::hash(&contents).as_bytes());
    }
    hasher.finalize().to_hex()[..16].to_owned()
}

fn sources() -> Vec<(String, Vec<u8>)> {
    let mut files = [files_under("python/common/"), files_under("python/shared/")].concat();
    files.retain(|(name, _)| name.contains('/'));
    files
}
