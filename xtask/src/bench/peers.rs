//! Other people's programs, installed under `target` when they are first needed.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{output, root, run, target};

/// Kaggle's package asks for gigabytes that only its other games use, so these are named instead.
const PACKAGES: [&[&str]; 2] = [
    &["unswbc==1.2.11", "gymnasium", "jsonschema", "numpy", "pydantic", "requests", "termcolor"],
    &["--no-deps", "kaggle-environments==1.33.2"],
];

/// Calls, turns or games a second, by `xtask/peers/measure.py`.
pub(super) fn python_rate(peer: &str) -> Result<f64> {
    rate(python("xtask/peers/measure.py")?.arg(peer))
}

/// Runs a script of the repository, which can import the peers and the Python kit.
pub(super) fn python(script: &str) -> Result<Command> {
    // Some of the packages are compiled for one version of Python.
    let version = output(Command::new("python3").arg("--version"))?;
    let packages = target().join("peers").join(version.trim());
    if !["gymnasium", "kaggle_environments"].iter().all(|it| packages.join(it).is_dir()) {
        for arguments in PACKAGES {
            run(Command::new("python3")
                .args(["-m", "pip", "install", "--quiet", "--root-user-action=ignore", "--target"])
                .arg(&packages)
                .args(arguments))?;
        }
    }
    let mut command = Command::new("python3");
    command
        .arg(root().join(script))
        .env("PYTHONPATH", std::env::join_paths([root().join("sdk/python"), packages])?)
        .env("XDG_CACHE_HOME", target().join("peers/cache"));
    Ok(command)
}

/// The number that `command` prints last.
pub(super) fn rate(command: &mut Command) -> Result<f64> {
    let output = command.output()?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.lines().last().context("it printed nothing")?.parse()?)
}

/// The one that `PMARS` names, or else one built from Debian's source.
pub(super) fn pmars() -> Result<PathBuf> {
    let dir = target().join("peers/pmars");
    let program = std::env::var_os("PMARS").map_or(dir.join("pmars"), PathBuf::from);
    if !program.is_file() {
        fs::create_dir_all(&dir)?;
        run(Command::new(root().join("xtask/peers/build-pmars.sh")).current_dir(dir))
            .context("build a headless pMARS, and name it in PMARS")?;
    }
    Ok(program)
}
