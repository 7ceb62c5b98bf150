//! Builds a package of the workspace to wasm.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::Result;

use crate::{root, run};

const TARGET: &str = "wasm32-unknown-unknown";

/// `command` is the one that cargo is given. It gives the folder with the built files.
pub(crate) fn build(command: &[&str], package: &str, profile: &str) -> Result<PathBuf> {
    let target_dir = root().join("target/wasm");
    run(arena_kits::cargo()
        .current_dir(root())
        .args(command)
        .args(["--locked", "--package", package, "--profile", profile, "--target", TARGET])
        .arg("--target-dir")
        .arg(&target_dir)
        .env("CARGO_ENCODED_RUSTFLAGS", path_remapping().join("\x1f")))?;
    Ok(target_dir.join(TARGET).join(profile))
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
