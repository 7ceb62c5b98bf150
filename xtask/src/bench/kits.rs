//! What each language's starter costs.

use std::path::Path;

use anyhow::{Context, Result};
use arena_kits::Language;

use super::Bench;

pub(super) fn print(bench: &Bench) -> Result<()> {
    let mut rows = Vec::new();
    for language in
        Language::ALL.iter().filter(|language| !["cpp", "javascript"].contains(&language.name))
    {
        let dir = bench.scratch.path().join(language.name);
        language.create(&dir, "orts", &Default::default())?;
        let module = arena_kits::build(&dir)?;
        let cold = bench.measure("play", &module, "builtin:idle --set rules.max_ticks=1")?;
        let warm = bench.measure_best("play", &module, "builtin:idle --set rules.max_ticks=1")?;
        let game = bench.measure_best("play", &module, "builtin:idle --seed 1")?;
        let number = |pointer: &str| {
            game.json.pointer(pointer).and_then(|value| value.as_f64()).unwrap_or(f64::NAN)
        };
        let size = module.metadata()?.len();
        let searching = search(bench, language, &dir)?;
        rows.push(format!(
            "| {} | {:.1} MB | {:.1} s | {} ms | {:.2} M | {:.1} M | {:.0} | {searching} |",
            language.name,
            size as f64 / 1e6,
            cold.time.as_secs_f64(),
            warm.time.as_millis(),
            number("/seats/0/fuel/p50") / 1e6,
            number("/seats/0/fuel/p99") / 1e6,
            number("/ticks") / (game.time - warm.time).as_secs_f64(),
        ));
    }
    println!(
        "\n| Starter | Size | First start | Cached start | Fuel a tick, median | p99 | Ticks a second | A search until 1 M is left |"
    );
    println!("|---|---|---|---|---|---|---|---|\n{}", rows.join("\n"));
    Ok(())
}

/// The share of its allowance that a searching bot uses over a whole game, and the ticks it misses.
fn search(bench: &Bench, language: &Language, dir: &Path) -> Result<String> {
    std::fs::write(
        dir.join(language.entry_point),
        arena_test_bots::searchers::source(language.name),
    )?;
    let bot = format!("{},spare=1000000", arena_kits::build(dir)?.display());
    let game = bench.measure("play", Path::new(&bot), "--game delivery")?.json;
    let number =
        |pointer| game.pointer(pointer).and_then(|it| it.as_f64()).context("no such figure");
    let used = number("/seats/0/fuel/total")? - number("/seats/0/fuel/start")?;
    let (ticks, missed) = (number("/ticks")?, number("/seats/0/missed_ticks")?);
    Ok(format!("{:.1}% used, {missed} of {ticks} ticks missed", 100.0 * used / (ticks * 20e6)))
}
