//! Builds the bots in `bots/` to wasm, inside the crate that embeds them.

use std::fs;

use anyhow::Result;

use crate::{root, sources, wasm};

const BUILTIN_DIR: &str = "crates/host/builtin";
const HASH_FILE: &str = "crates/host/builtin/sources.blake3";
/// Each game's bots, as binaries of the package in `bots/`.
const BOTS: &[(&str, &[&str])] = &[("orts", &["idle", "random", "rush", "tanks", "expand"])];
/// The folders that are compiled into a bot.
const SOURCES: &[&str] = &["bots/src", "crates/grid/src", "crates/protocol/src", "sdk/rust/src"];

pub(crate) fn rebuild() -> Result<()> {
    let built = wasm::build("arena-bots", "bot")?;
    for (game, bots) in BOTS {
        for file in bots.iter().map(|bot| format!("{bot}.wasm")) {
            let module = fs::read(built.join(&file))?;
            fs::write(root().join(BUILTIN_DIR).join(game).join(file), module)?;
        }
    }
    Ok(fs::write(root().join(HASH_FILE), sources::hash(SOURCES)?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_bots_were_built_from_these_sources() {
        let recorded = fs::read_to_string(root().join(HASH_FILE)).unwrap();
        assert_eq!(
            recorded.trim(),
            sources::hash(SOURCES).unwrap().trim(),
            "run `cargo xtask bots`"
        );
    }
}
