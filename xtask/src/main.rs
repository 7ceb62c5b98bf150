//! Chores for contributors: `cargo xtask --help`.

mod bench;
mod bots;
#[path = "../../tests/hogs.rs"]
mod hogs;
mod kits;
mod sources;
mod viewer;
mod wasm;
#[path = "../../tests/wat.rs"]
#[expect(dead_code, reason = "some are only for tests")]
mod wat;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Rebuild the built-in bots. Needs Rust's target wasm32-unknown-unknown, in this toolchain
    /// or in that of the cargo that ARENA_CARGO names
    Bots,
    /// Pack the starter kits that `arena new` writes
    Kits,
    /// Rebuild the replay viewer. Needs npm, and the same target as `bots`
    Viewer,
    /// Measure the figures of docs/performance.md
    Bench {
        /// The tables to print [default: all]
        tables: Vec<bench::Table>,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Bots => bots::rebuild(),
        Task::Kits => kits::pack(),
        Task::Viewer => viewer::rebuild(),
        Task::Bench { tables } => bench::run(&tables),
    }
}

/// The top of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// Runs `command` to a successful end.
fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(())
}
