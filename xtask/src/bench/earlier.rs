//! This build against an earlier one, on the same games.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::speed::{GAUNTLET, checksums, number};
use super::{Bench, release_program};

const TRIES: usize = 5;

pub(super) fn print(bench: &Bench) -> Result<()> {
    let Some(earlier) = std::env::var_os("ARENA_EARLIER").map(PathBuf::from) else {
        println!("\nNothing was compared with an earlier build, since ARENA_EARLIER is not set.");
        return Ok(());
    };
    let play = |arena: &Path| {
        let mut command = Command::new(arena);
        command.args(
            format!("gauntlet builtin:rush --against builtin:tanks {GAUNTLET} --json").split(' '),
        );
        let began = Instant::now();
        let output = command.env("ARENA_CACHE_DIR", bench.scratch.path().join("cache")).output()?;
        Ok((began.elapsed().as_secs_f64(), checksums(&serde_json::from_slice(&output.stdout)?)))
    };
    let replay = |baselines: &Path| {
        let figures: Value =
            serde_json::from_slice(&Command::new(baselines).arg("engine").output()?.stdout)?;
        Ok((number(&figures, "seconds")?, figures["ticks"].clone()))
    };
    println!("\n| Over the earlier build | Ticks a second |\n|---|---|");
    println!("| `rush` against `tanks`, sandboxed | {:.2} times |", gain(&earlier, "arena", play)?);
    println!("| The `orts` engine alone | {:.2} times |", gain(&earlier, "baselines", replay)?);
    Ok(())
}

/// The two builds take turns, so that both meet the same noise. `run` gives seconds, and what was played.
fn gain(earlier: &Path, program: &str, run: impl Fn(&Path) -> Result<(f64, Value)>) -> Result<f64> {
    let (mut before, mut after) = (f64::MAX, f64::MAX);
    for _ in 0..TRIES {
        let (old, new) = (run(&earlier.join(program))?, run(&release_program(program))?);
        ensure!(old.1 == new.1, "the two builds played different games");
        (before, after) = (before.min(old.0), after.min(new.0));
    }
    Ok(before / after)
}
