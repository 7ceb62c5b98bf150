//! How well fuel bounds time: the host's time for one allowance, spent in the worst ways.

use anyhow::{Context, Result, ensure};

use super::Bench;
use crate::hogs::{Bound, Hog, hogs};

const ALLOWANCE: f64 = 20e6;
/// Long enough to drown the noise of starting a process. The first ticks pay for setting up.
const TICKS: (u32, u32) = (10, 50);

pub(super) fn print(bench: &Bench) -> Result<()> {
    println!("\n| A tick's fuel, spent on | Host time | Ratio | Target |\n|---|---|---|---|");
    let mut yardstick = None;
    for hog in hogs() {
        let milliseconds = milliseconds_per_allowance(bench, &hog)?;
        let ratio = milliseconds / *yardstick.get_or_insert(milliseconds);
        let target = match hog.bound {
            Bound::Times(limit) => {
                format!("{limit}{}", if ratio > f64::from(limit) { ", missed" } else { "" })
            }
            Bound::Watchdog => "watchdog".to_owned(),
        };
        println!("| {} | {milliseconds:.1} ms | {ratio:.1} | {target} |", hog.name);
    }
    Ok(())
}

fn milliseconds_per_allowance(bench: &Bench, hog: &Hog) -> Result<f64> {
    let file = bench.write("hog.wat", &hog.source)?;
    let cost = |ticks: u32, fuel_per_tick: f64| -> Result<(f64, f64)> {
        let limits = format!(
            "--set limits.max_missed_ticks=1000 --set limits.fuel_per_tick={fuel_per_tick}"
        );
        let run = bench.measure_best(
            "play",
            &file,
            &format!("builtin:idle --set rules.max_ticks={ticks} {limits}"),
        )?;
        let seat = &run.json["seats"][0];
        ensure!(seat["fault"].is_null(), "{}: {}", hog.name, seat["fault"]);
        Ok((run.time.as_secs_f64() * 1e3, seat["fuel"]["total"].as_f64().context("no fuel")?))
    };
    // Memory is fresh only once, so that hog is measured on its first tick.
    let (short, long) = match hog.name.starts_with("fresh pages") {
        true => (cost(1, 1.0)?, cost(1, ALLOWANCE)?),
        false if matches!(hog.bound, Bound::Watchdog) => {
            (cost(8, ALLOWANCE)?, cost(12, ALLOWANCE)?)
        }
        false => (cost(TICKS.0, ALLOWANCE)?, cost(TICKS.1, ALLOWANCE)?),
    };
    Ok((long.0 - short.0) / (long.1 - short.1) * ALLOWANCE)
}
