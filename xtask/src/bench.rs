//! Measures the release binary, for docs/performance.md.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::root;

const DUEL: &str = "positions = 20\nseed = 'bench'\n\
                    bots = [{ name = 'rush', source = 'builtin:rush' }, { name = 'tanks', source = 'builtin:tanks' }]";

pub(crate) fn run() -> Result<()> {
    crate::run(Command::new(env!("CARGO")).args(["build", "--release"]).current_dir(root()))?;
    let scratch = tempfile::tempdir()?;
    let duel = scratch.path().join("duel.toml");
    fs::write(&duel, DUEL)?;

    let default = measure(&root().join("tournament.toml"), &[], scratch.path())?;
    let duel = measure(&duel, &["--jobs", "1"], scratch.path())?;
    println!("| Measure | Result |\n|---|---|");
    println!(
        "| `rush` against `tanks`, one core | {:.0} ticks a second |",
        duel.ticks as f64 / duel.time.as_secs_f64()
    );
    println!(
        "| Its peak memory | {} |",
        duel.peak_mb.map_or("not measured on this system".to_owned(), |mb| format!("{mb} MB"))
    );
    println!(
        "| The repository's tournament, all cores, nothing cached | {:.1} s |",
        default.time.as_secs_f64()
    );
    Ok(())
}

struct Measurement {
    time: Duration,
    ticks: u64,
    peak_mb: Option<u64>,
}

fn measure(file: &Path, flags: &[&str], scratch: &Path) -> Result<Measurement> {
    let workdir = tempfile::tempdir_in(scratch)?;
    let json = workdir.path().join("run.json");
    let mut command = Command::new(release_binary());
    command.arg("run").arg(file).arg("--json").args(flags).current_dir(workdir.path());
    command
        .env("ARENA_CACHE_DIR", scratch.join("cache"))
        .stdout(Stdio::from(fs::File::create(&json)?));

    let (began, mut peak_mb) = (Instant::now(), None);
    let mut child = command.spawn()?;
    while child.try_wait()?.is_none() {
        peak_mb = peak_memory_mb(child.id()).or(peak_mb);
        std::thread::sleep(Duration::from_millis(5));
    }
    let time = began.elapsed();
    ensure!(child.wait()?.success(), "{command:?} failed");

    let run: Value = serde_json::from_slice(&fs::read(json)?)?;
    let bouts = run["bouts"].as_array().context("no bouts")?;
    let games = bouts.iter().filter_map(|bout| bout["games"].as_array()).flatten();
    Ok(Measurement { time, ticks: games.filter_map(|game| game["ticks"].as_u64()).sum(), peak_mb })
}

fn release_binary() -> PathBuf {
    let target =
        std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), PathBuf::from);
    target.join("release").join(format!("arena{}", std::env::consts::EXE_SUFFIX))
}

/// Only Linux tells.
fn peak_memory_mb(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kilobytes.split_whitespace().next()?.parse::<u64>().ok()? * 1024 / 1_000_000)
}
