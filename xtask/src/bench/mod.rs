//! Measures the release binary, for docs/performance.md.

mod cluster;
mod corewar;
mod crowd;
mod delivery;
mod earlier;
mod env;
mod fuel;
mod kits;
mod peers;
mod programs;
mod results;
mod scripts;
mod server;
mod site;
mod speed;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::{cargo, target};

/// A table of docs/performance.md.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Table {
    /// Installs its peers with pip
    Speed,
    /// Compares with the `arena` and `baselines` of an earlier release build, in the folder ARENA_EARLIER
    Earlier,
    Delivery,
    Results,
    Site,
    Server,
    /// Needs Linux
    Crowd,
    /// Needs nats-server
    Cluster,
    Fuel,
    /// Needs every kit's toolchain
    Kits,
    /// Needs componentize-py
    Scripts,
    /// Needs componentize-py and Rust's wasm target, and installs its peer with pip
    Programs,
    /// Needs Linux, componentize-py and Rust's wasm target, and installs its peer with pip
    Env,
    /// Builds pMARS, and needs public warriors in ARENA_TEST_DATA
    Corewar,
}

/// Prints `tables`, or all of them if there are none.
pub(crate) fn run(tables: &[Table]) -> Result<()> {
    crate::run(&mut cargo("build --release"))?;
    let bench = Bench { scratch: tempfile::tempdir()? };
    let tables = if tables.is_empty() { clap::ValueEnum::value_variants() } else { tables };
    tables.iter().try_for_each(|table| match table {
        Table::Speed => speed::print(&bench),
        Table::Earlier => earlier::print(&bench),
        Table::Delivery => delivery::print(),
        Table::Results => results::print(&bench),
        Table::Site => site::print(&bench),
        Table::Server => server::print(&bench),
        Table::Crowd => crowd::print(&bench),
        Table::Cluster => cluster::print(&bench),
        Table::Corewar => corewar::print(&bench),
        Table::Fuel => fuel::print(&bench),
        Table::Kits => kits::print(&bench),
        Table::Scripts => scripts::print(&bench),
        Table::Env => env::print(&bench),
        Table::Programs => programs::print(&bench),
    })
}

/// A scratch folder with a cache of its own.
struct Bench {
    scratch: tempfile::TempDir,
}

struct Measurement {
    time: Duration,
    json: Value,
    peak_mb: Option<u64>,
}

impl Bench {
    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.scratch.path().join(name);
        fs::write(&path, contents)?;
        Ok(path)
    }

    /// Runs `arena COMMAND FILE FLAGS --json` in a fresh folder.
    fn measure(&self, command: &str, file: &Path, flags: &str) -> Result<Measurement> {
        let (time, peak_mb, output) = self.run(command, file, flags)?;
        Ok(Measurement { time, json: serde_json::from_slice(&output)?, peak_mb })
    }

    /// The same, and gives its time, its peak memory and what it printed.
    fn run(
        &self,
        command: &str,
        file: &Path,
        flags: &str,
    ) -> Result<(Duration, Option<u64>, Vec<u8>)> {
        let workdir = tempfile::tempdir_in(&self.scratch)?;
        let output = workdir.path().join("output.json");
        let mut arena = Command::new(release_binary());
        arena
            .arg(command)
            .arg(file)
            .args(flags.split_whitespace())
            .arg("--json")
            .current_dir(&workdir);
        arena
            .env("ARENA_CACHE_DIR", self.scratch.path().join("cache"))
            .stdout(Stdio::from(fs::File::create(&output)?));

        let (began, mut peak_mb) = (Instant::now(), None);
        let mut child = arena.spawn()?;
        while child.try_wait()?.is_none() {
            peak_mb = memory_mb(child.id(), "VmHWM").or(peak_mb);
            std::thread::sleep((began.elapsed() / 200).min(Duration::from_millis(10)));
        }
        let time = began.elapsed();
        ensure!(child.wait()?.success(), "{arena:?} failed");
        Ok((time, peak_mb, fs::read(output)?))
    }

    /// The quickest of three runs, which leaves out compiling and most noise.
    fn measure_best(&self, command: &str, file: &Path, flags: &str) -> Result<Measurement> {
        let runs =
            (0..3).map(|_| self.measure(command, file, flags)).collect::<Result<Vec<_>>>()?;
        Ok(runs.into_iter().min_by_key(|run| run.time).expect("there are three"))
    }
}

fn release_binary() -> PathBuf {
    release_program("arena")
}

fn release_program(name: &str) -> PathBuf {
    target().join("release").join(format!("{name}{}", std::env::consts::EXE_SUFFIX))
}

/// `measure` is `VmHWM` for the peak, or `VmRSS`. Only Linux tells.
fn memory_mb(process: u32, measure: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find(|line| line.starts_with(measure))?;
    Some(line.split_whitespace().nth(1)?.parse::<u64>().ok()? * 1024 / 1_000_000)
}
