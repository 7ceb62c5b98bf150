//! What each language's starter costs.

use anyhow::Result;
use arena_kits::Language;

use super::Bench;

pub(super) fn print(bench: &Bench) -> Result<()> {
    let mut rows = Vec::new();
    for language in
        Language::ALL.iter().filter(|language| !["cpp", "javascript"].contains(&language.name))
    {
        let dir = bench.scratch.path().join(language.name);
        language.create(&dir, "orts")?;
        let module = language.build(&dir)?;
        let cold = bench.measure("play", &module, "builtin:idle --set rules.max_ticks=1")?;
        let warm = bench.measure_best("play", &module, "builtin:idle --set rules.max_ticks=1")?;
        let game = bench.measure_best("play", &module, "builtin:idle --seed 1")?;
        let number = |pointer: &str| {
            game.json.pointer(pointer).and_then(|value| value.as_f64()).unwrap_or(f64::NAN)
        };
        rows.push(format!(
            "| {} | {:.1} MB | {:.1} s | {} ms | {:.2} M | {:.1} M | {:.0} |",
            language.name,
            module.metadata()?.len() as f64 / 1e6,
            cold.time.as_secs_f64(),
            warm.time.as_millis(),
            number("/seats/0/fuel/p50") / 1e6,
            number("/seats/0/fuel/p99") / 1e6,
            number("/ticks") / (game.time - warm.time).as_secs_f64(),
        ));
    }
    println!(
        "\n| Starter | Size | First start | Cached start | Fuel a tick, median | p99 | Ticks a second |"
    );
    println!("|---|---|---|---|---|---|---|\n{}", rows.join("\n"));
    Ok(())
}
