//! Builds the replay viewer and its engine, inside the crate that embeds them.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::{root, run, sources, wasm};

const ENGINE: &str = "crates/site/assets/engine.wasm";
const HASH_FILE: &str = "crates/site/assets/sources.blake3";
/// The folders that are compiled into the viewer or its engine.
const SOURCES: &[&str] = &[
    "crates/engine/src",
    "crates/envelope/src",
    "crates/game/src",
    "crates/games",
    "crates/grid/src",
    "crates/player/src",
    "crates/protocol/src",
    "crates/referee/src",
    "crates/text/src",
    "viewer/src",
];

pub(crate) fn rebuild() -> Result<()> {
    let built = wasm::build("arena-engine", "engine")?;
    fs::write(root().join(ENGINE), fs::read(built.join("arena_engine.wasm"))?)?;
    for arguments in [&["install"][..], &["run", "build"]] {
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        run(Command::new(npm).args(arguments).current_dir(root().join("viewer")))?;
    }
    Ok(fs::write(root().join(HASH_FILE), sources::hash(SOURCES)?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_viewer_was_built_from_these_sources() {
        let recorded = fs::read_to_string(root().join(HASH_FILE)).unwrap();
        assert_eq!(
            recorded.trim(),
            sources::hash(SOURCES).unwrap().trim(),
            "run `cargo xtask viewer`"
        );
    }
}
