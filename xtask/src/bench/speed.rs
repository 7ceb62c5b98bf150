//! How fast whole tournaments run.

use anyhow::{Context, Result};

use super::Bench;
use crate::root;

pub(super) const DUEL: &str = "positions = 20\nseed = 'bench'\n\
                    bots = [{ name = 'rush', source = 'builtin:rush' }, { name = 'tanks', source = 'builtin:tanks' }]";

pub(super) fn print(bench: &Bench) -> Result<()> {
    let default = bench.measure("run", &root().join("tournament.toml"), "")?;
    let duel = bench.measure_best("run", &bench.write("duel.toml", DUEL)?, "--jobs 1")?;
    let bouts = duel.json["bouts"].as_array().context("no bouts")?;
    let games = bouts.iter().filter_map(|bout| bout["games"].as_array()).flatten();
    let ticks: f64 = games.filter_map(|game| game["ticks"].as_f64()).sum();

    println!("\n| Measure | Result |\n|---|---|");
    println!(
        "| `rush` against `tanks`, one core | {:.0} ticks a second |",
        ticks / duel.time.as_secs_f64()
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
