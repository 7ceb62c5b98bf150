//! The targets for speed, each against its baseline or peer in the same run.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Bench, Measurement, peers, release_program};
use crate::wat;

pub(super) const DUEL: &str = "positions = 20\nseed = 'bench'\n\
                    bots = [{ name = 'rush', source = 'builtin:rush' }, { name = 'tanks', source = 'builtin:tanks' }]";
/// The positions that `baselines` plays.
pub(super) const GAUNTLET: &str = "--seed bench --positions 10 --jobs 1";
const STARTS: u32 = 1000;

pub(super) fn print(bench: &Bench) -> Result<()> {
    println!("\n| Measure | Result | Target |\n|---|---|---|");
    duel(bench)?;
    trivial_bots(bench)?;
    engine()?;
    tournaments(bench)
}

pub(super) fn row(measure: &str, result: String, target: &str, is_met: bool) {
    println!("| {measure} | {result} | {target}{} |", if is_met { "" } else { ", not met" });
}

fn duel(bench: &Bench) -> Result<()> {
    let play = |first: &str, second: &str| {
        bench.measure_best("gauntlet", Path::new(first), &format!("--against {second} {GAUNTLET}"))
    };
    let native = |name| format!("exec:{}", release_program(name).display());
    let sandboxed = play("builtin:rush", "builtin:tanks")?;
    let piped = play(&native("orts-rush"), &native("orts-tanks"))?;
    let direct = quickest("duel", "seconds")?;
    ensure!(
        [&sandboxed, &piped].iter().all(|run| checksums(&run.json) == direct["checksums"]),
        "the games differ"
    );

    let (seconds, ticks) = (sandboxed.time.as_secs_f64(), ticks(&sandboxed));
    let cost = seconds / number(&direct, "seconds")?;
    let result = format!(
        "{cost:.1} times the time: {:.0} and {:.0} ticks a second",
        ticks / seconds,
        ticks * cost / seconds
    );
    row(
        "`rush` against `tanks`, sandboxed, over native and in-process",
        result,
        "at most 1.8",
        cost <= 1.8,
    );
    let lead = piped.time.as_secs_f64() / seconds;
    row(
        "The same, against native bots over pipes",
        format!("{lead:.1} times as fast"),
        "1",
        lead >= 1.0,
    );
    Ok(())
}

fn trivial_bots(bench: &Bench) -> Result<()> {
    let module = bench.write("trivial.wat", wat::asking_for_delta())?;
    let play = |bot: &Path| {
        bench.measure_best("gauntlet", bot, &format!("--against {} {GAUNTLET}", bot.display()))
    };
    let sandboxed = play(&module)?;
    let piped = play(Path::new(&format!("exec:{}", release_program("trivial").display())))?;
    let lead = piped.time.as_secs_f64() / sandboxed.time.as_secs_f64();
    row(
        "Idle bots that answer every tick, against the same over pipes",
        format!("{lead:.1} times as fast"),
        "4",
        lead >= 4.0,
    );

    let turns = ticks(&sandboxed) / sandboxed.time.as_secs_f64();
    // The peer's runner has no game behind it, so ours gets the one that costs least.
    let flags = format!("--against {} {GAUNTLET} --game delivery", module.display());
    let waiting = bench.measure_best("gauntlet", &module, &flags)?;
    let calls = 2.0 * ticks(&waiting) / waiting.time.as_secs_f64();
    for (measure, peer, ours, target) in [
        ("Calls a second to a trivial bot, against `unswbc`", "unswbc", calls, 200.0),
        ("Turns a second with trivial bots, against Kaggle's `crawl`", "crawl", turns, 250.0),
    ] {
        let theirs = peers::python_rate(peer)?;
        row(
            measure,
            format!("{:.0} times: {ours:.0} and {theirs:.0}", ours / theirs),
            &target.to_string(),
            ours / theirs >= target,
        );
    }
    Ok(())
}

fn engine() -> Result<()> {
    let alone = quickest("engine", "seconds")?;
    let rate = number(&alone, "ticks")? / number(&alone, "seconds")?;
    row(
        "The `orts` engine alone, mid-game",
        format!("{rate:.0} ticks a second"),
        "250,000",
        rate >= 250_000.0,
    );
    let crowd = quickest("crowd", "many")?;
    let [few, many] = [number(&crowd, "few")? * 1e6, number(&crowd, "many")? * 1e6];
    let result = format!("{:.0} times the time: {many:.0} and {few:.0} µs", many / few);
    row("A tick with 800 units, over one with 80", result, "at most 15", many / few <= 15.0);
    Ok(())
}

fn tournaments(bench: &Bench) -> Result<()> {
    let duel = bench.write("duel.toml", DUEL)?;
    let [one, two] = [
        bench.measure_best("run", &duel, "--jobs 1")?,
        bench.measure_best("run", &duel, "--jobs 2")?,
    ];
    let gain = one.time.as_secs_f64() / two.time.as_secs_f64();
    row(
        "Two threads over one, store included",
        format!("{gain:.2} times as fast"),
        "1.8",
        gain >= 1.8,
    );

    let flags = format!(
        "--against builtin:tanks --jobs 1 --set rules.max_ticks=1 --positions {}",
        STARTS / 2
    );
    let start = (bench.measure_best("gauntlet", Path::new("builtin:rush"), &flags)?.time / STARTS)
        .as_secs_f64()
        * 1e3;
    row(
        "Starting a game with cached Rust bots, and its first tick",
        format!("{start:.1} ms"),
        "under 5",
        start < 5.0,
    );

    let field = |entrants: usize| {
        for bot in 0..entrants {
            bench.write(&format!("short-{bot}.wat"), format!("{} ;; {bot}", wat::polite()))?;
        }
        let run = bench.measure(
            "run",
            &bench.write(
                "short.toml",
                "positions = 10\nentries = 'short-*.wat'\nrules.max_ticks = 10",
            )?,
            "",
        )?;
        anyhow::Ok((
            run.time.as_secs_f64() * 1e3 / games(&run).count() as f64,
            run.peak_mb.unwrap_or(0),
        ))
    };
    let ((few, _), (many, peak)) = (field(32)?, field(100)?);
    let result = format!("{peak} MB; {many:.2} ms a game, and {few:.2} ms with 9,920");
    row(
        "100 entrants, 99,000 games of 10 ticks",
        result,
        "500 MB, linear",
        peak < 500 && many < 1.25 * few,
    );
    Ok(())
}

/// What `baselines MEASURE` prints.
pub(super) fn baseline(measure: &str) -> Result<Value> {
    Ok(serde_json::from_slice(
        &Command::new(release_program("baselines")).arg(measure).output()?.stdout,
    )?)
}

/// Of three runs, that with the least `time`.
fn quickest(measure: &str, time: &str) -> Result<Value> {
    let runs = (0..3).map(|_| baseline(measure)).collect::<Result<Vec<_>>>()?;
    runs.into_iter()
        .min_by(|a, b| a[time].as_f64().unwrap_or(0.0).total_cmp(&b[time].as_f64().unwrap_or(0.0)))
        .context("no run")
}

pub(super) fn number(figures: &Value, key: &str) -> Result<f64> {
    figures[key].as_f64().with_context(|| format!("no {key} in {figures}"))
}

pub(super) fn checksums(report: &Value) -> Value {
    games_in(report).map(|it| it["checksum"].clone()).collect()
}

pub(super) fn games(run: &Measurement) -> impl Iterator<Item = &Value> {
    games_in(&run.json)
}

fn games_in(report: &Value) -> impl Iterator<Item = &Value> {
    report["bouts"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|bout| bout["games"].as_array())
        .flatten()
}

pub(super) fn ticks(run: &Measurement) -> f64 {
    games(run).filter_map(|game| game["ticks"].as_f64()).sum()
}
