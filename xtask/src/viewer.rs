//! Builds the replay viewer and its engine, inside the crate that embeds them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::{output, root, run, sources, wasm};

const ENGINE: &str = "crates/site/assets/engine.wasm";
pub(crate) const NOTICES: &str = "crates/site/assets/licences.txt";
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
    let built = wasm::build(&["rustc", "--crate-type", "cdylib"], "arena-engine", "engine")?;
    fs::write(root().join(ENGINE), fs::read(built.join("arena_engine.wasm"))?)?;
    for arguments in [&["install"][..], &["run", "build"]] {
        run(&mut npm(arguments))?;
    }
    fs::write(root().join(NOTICES), notices()?)?;
    Ok(fs::write(root().join(HASH_FILE), sources::hash(SOURCES)?)?)
}

fn npm(arguments: &[&str]) -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.args(arguments).current_dir(root().join("viewer"));
    npm
}

/// The licence of each package that is bundled into a script.
fn notices() -> Result<String> {
    let listing = output(&mut npm(&["ls", "--omit=dev", "--all", "--parseable"]))?;
    let mut by_licence = BTreeMap::<_, Vec<_>>::new();
    for folder in listing.lines().skip(1) {
        let name = folder.rsplit("node_modules").next().unwrap_or_default()[1..].replace('\\', "/");
        by_licence
            .entry(fs::read_to_string(Path::new(folder).join("LICENSE"))?)
            .or_default()
            .push(name);
    }
    Ok(by_licence
        .iter()
        .map(|(licence, names)| format!("\n{}\n\n{licence}", names.join(", ")))
        .collect())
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
