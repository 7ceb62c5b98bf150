//! Builds the bots in `bots/` to wasm, inside the crate that embeds them.

use std::env;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::sources::{files_under, read_text};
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
    let mut cargo = arena_kits::cargo();
    cargo.current_dir(root());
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
    let mut hasher = blake3::Hasher::new();
    for folder in SOURCES {
        for path in files_under(folder)?.iter().map(|name| format!("{folder}/{name}")) {
            hasher.update(format!("{path}\0{}\0", read_text(&path)?).as_bytes());
        }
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
