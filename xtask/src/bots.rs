//! Builds the bots in `bots/` to wasm, inside the crate that embeds them.

use std::fs;

use anyhow::Result;

use crate::{root, sources, wasm};

const BUILTIN_DIR: &str = "crates/host/builtin";
const HASH_FILE: &str = "crates/host/builtin/sources.blake3";
/// The folders that are compiled into a bot.
const SOURCES: &[&str] = &[
    "bots/src",
    "crates/envelope/src",
    "crates/grid/src",
    "crates/protocol/src",
    "sdk/rust/examples",
    "sdk/rust/src",
];

pub(crate) fn rebuild() -> Result<()> {
    let built = wasm::build(&["build"], "arena-bots", "bot")?;
    // Each is `bots/src/bin/GAME-NAME.rs`.
    for file in sources::files_under("bots/src/bin")? {
        let binary = file.trim_end_matches(".rs");
        let target = root().join(BUILTIN_DIR).join(binary.replacen('-', "/", 1) + ".wasm");
        fs::create_dir_all(target.parent().expect("it is in a game's folder"))?;
        fs::write(target, fs::read(built.join(format!("{binary}.wasm")))?)?;
    }
    mark_as_current()
}

pub(crate) fn mark_as_current() -> Result<()> {
    Ok(fs::write(root().join(HASH_FILE), sources::hash(SOURCES)?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_bots_are_up_to_date_with_their_sources() {
        let recorded = fs::read_to_string(root().join(HASH_FILE)).unwrap();
        assert_eq!(
            recorded.trim(),
            sources::hash(SOURCES).unwrap().trim(),
            "run `cargo xtask bots`"
        );
    }
}
