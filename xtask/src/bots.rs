//! Builds the bots in `bots/` to wasm, inside the crate that embeds them.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::{root, run};

const TARGET: &str = "wasm32-unknown-unknown";
const BUILTIN_DIR: &str = "crates/host/builtin";
const HASH_FILE: &str = "crates/host/builtin/sources.blake3";
/// Each game's bots, as binaries of the package in `bots/`.
const BOTS: &[(&str, &[&str])] = &[("orts", &["idle", "random", "rush", "tanks", "expand"])];
/// The folders that are compiled into a bot.
const SOURCES: &[&str] = &["bots/src", "crates/grid/src", "crates/protocol/src", "sdk/rust/src"];

pub(crate) fn rebuild() -> Result<()> {
    let target_dir = root().join("target/bots");
    let mut cargo = wasm_cargo()?;
    cargo.args([
        "build",
        "--locked",
        "--package",
        "arena-bots",
        "--profile",
        "bot",
        "--target",
        TARGET,
    ]);
    run(cargo
        .arg("--target-dir")
        .arg(&target_dir)
        .env("CARGO_ENCODED_RUSTFLAGS", path_remapping().join("\x1f")))?;
    for (game, bots) in BOTS {
        for file in bots.iter().map(|bot| format!("{bot}.wasm")) {
            let module = fs::read(target_dir.join(TARGET).join("bot").join(&file))?;
            fs::write(root().join(BUILTIN_DIR).join(game).join(file), module)?;
        }
    }
    Ok(fs::write(root().join(HASH_FILE), sources_hash()?)?)
}

fn wasm_cargo() -> Result<Command> {
    let program = env::var_os("ARENA_CARGO").map_or_else(|| PathBuf::from("cargo"), PathBuf::from);
    let mut cargo = Command::new(&program);
    // Cargo finds its rustc on the path.
    let own_dir = program.parent().filter(|dir| !dir.as_os_str().is_empty()).map(Path::to_owned);
    let path = env::var_os("PATH").unwrap_or_default();
    cargo
        .env("PATH", env::join_paths(own_dir.into_iter().chain(env::split_paths(&path)))?)
        .current_dir(root());
    Ok(cargo)
}

/// Flags that keep the builder's folders out of panic messages.
fn path_remapping() -> Vec<String> {
    let cargo_home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cargo")));
    let registries = cargo_home
        .and_then(|home| fs::read_dir(home.join("registry/src")).ok())
        .into_iter()
        .flatten()
        .flatten();
    let folders = registries.map(|registry| registry.path()).chain([root().to_owned()]);
    folders.map(|folder| format!("--remap-path-prefix={}=", folder.display())).collect()
}

fn sources_hash() -> Result<String> {
    let mut files = Vec::new();
    let mut folders: Vec<String> = SOURCES.iter().map(|&folder| folder.to_owned()).collect();
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root().join(&folder))? {
            let entry = entry?;
            let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
            if entry.file_type()?.is_dir() {
                folders.push(path);
            } else if path.ends_with(".rs") {
                files.push(path);
            }
        }
    }
    files.sort();
    let mut hasher = blake3::Hasher::new();
    for path in files {
        let text = fs::read_to_string(root().join(&path))?.replace("\r\n", "\n");
        hasher.update(format!("{path}\0{text}\0").as_bytes());
    }
    Ok(format!("{}\n", hasher.finalize()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_bots_were_built_from_these_sources() {
        let recorded = fs::read_to_string(root().join(HASH_FILE)).unwrap();
        assert_eq!(recorded.trim(), sources_hash().unwrap().trim(), "run `cargo xtask bots`");
    }
}
