//! Chores for contributors: `cargo xtask --help`.

mod bench;
mod bots;
mod dist;
mod kits;
mod licences;
mod rules;
mod sources;
mod viewer;
mod warriors;
mod wasm;
mod words;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use arena_test_bots::{hogs, wat};
use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Rebuild the built-in bots. Needs Rust's target wasm32-unknown-unknown, in this toolchain
    /// or in that of the cargo that ARENA_CARGO names
    Bots {
        /// Keep the committed builds, after a change that cannot alter how they play. New bytes would change the ids of their bouts
        #[arg(long)]
        keep: bool,
    },
    /// Pack the starter kits that `arena new` writes
    Kits,
    /// Copy the games' pages of the manual to where the rules page takes them from
    Rules,
    /// Rebuild the replay viewer. Needs npm, and the same target as `bots`
    Viewer,
    /// Rank the instructions that the Core War simulator has special code for. Needs public warriors in ARENA_TEST_DATA
    Words,
    /// Write an archive and a wheel of the program to target/dist, and print their paths. Needs maturin
    Dist {
        /// Pack a debug build, to try the packing
        #[arg(long)]
        debug: bool,
    },
    /// Measure the figures of docs/performance.md
    Bench {
        /// The tables to print [default: all]
        tables: Vec<bench::Table>,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Bots { keep: false } => bots::rebuild(),
        Task::Bots { keep: true } => bots::mark_as_current(),
        Task::Kits => kits::pack(),
        Task::Rules => rules::copy(),
        Task::Viewer => viewer::rebuild(),
        Task::Words => words::rank(),
        Task::Dist { debug } => dist::pack(debug),
        Task::Bench { tables } => bench::run(&tables),
    }
}

/// The top of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// The cargo that runs us.
fn cargo(arguments: &str) -> Command {
    tool(env!("CARGO"), arguments)
}

/// Without what cargo says about this package. Some build scripts watch those variables, and would
/// have half the workspace compiled again.
fn tool(program: &str, arguments: &str) -> Command {
    let mut tool = Command::new(program);
    let is_ours =
        |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_ours)) {
        tool.env_remove(name);
    }
    tool.args(arguments.split(' ')).current_dir(root());
    tool
}

fn target() -> PathBuf {
    std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), PathBuf::from)
}

/// As [`run`], and gives its stdout.
fn output(command: &mut Command) -> Result<String> {
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// Runs `command` to a successful end.
fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(())
}
