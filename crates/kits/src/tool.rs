//! Finds and runs toolchains.

use std::env;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::{KitError, at};

/// A program that a build needs.
pub(crate) struct Tool {
    pub what: &'static str,
    /// The ways in which it may be called, best first.
    pub spellings: &'static [&'static str],
    /// An argument that makes it succeed and do nothing.
    pub probe: &'static str,
    /// The line that installs it.
    pub install: &'static str,
}

impl Tool {
    pub(crate) fn find(&self) -> Result<Command, KitError> {
        let command = |spelling: &str| {
            let mut words = spelling.split(' ');
            let mut command = Command::new(words.next().unwrap_or_default());
            command.args(words);
            command
        };
        let spelling = self
            .spellings
            .iter()
            .find(|spelling| output_of(command(spelling).arg(self.probe)).is_some());
        spelling
            .map(|spelling| command(spelling))
            .ok_or(KitError::MissingTool { what: self.what, install: self.install })
    }
}

/// The `cargo` that `ARENA_CARGO` names, with its own `rustc`, or else the one on the path.
pub fn cargo() -> Command {
    rust_tool("cargo")
}

pub(crate) fn rust_tool(name: &str) -> Command {
    let Some(chosen) =
        env::var_os("ARENA_CARGO").filter(|path| !path.is_empty()).map(PathBuf::from)
    else {
        return Command::new(name);
    };
    let dir = chosen.parent().unwrap_or(Path::new(""));
    let mut command = Command::new(if name == "cargo" { chosen.clone() } else { dir.join(name) });
    let path = env::var_os("PATH").unwrap_or_default();
    command.envs(
        env::join_paths([dir.to_owned()].into_iter().chain(env::split_paths(&path)))
            .map(|path| ("PATH", path)),
    );
    command
}

/// Its stdout, if it runs and succeeds.
pub(crate) fn output_of(command: &mut Command) -> Option<String> {
    let output =
        command.stdin(Stdio::null()).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Runs a step of a build in `dir`, with all its messages on stderr.
pub(crate) fn run(command: &mut Command, dir: &Path) -> Result<(), KitError> {
    capture(command.stdout(io::stderr()), dir).map(drop)
}

/// As [`run`], but gives its stdout unless that is already redirected.
pub(crate) fn capture(command: &mut Command, dir: &Path) -> Result<Vec<u8>, KitError> {
    let output = command.current_dir(dir).stderr(Stdio::inherit()).output().map_err(at(dir))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let words = [command.get_program()].into_iter().chain(command.get_args().take(3));
    Err(KitError::Build(words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")))
}
