//! What keeping results costs.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use arena_tournament::ratings::rate;

use super::Bench;
use super::speed::DUEL;
use crate::{root, wat};

pub(super) fn print(bench: &Bench) -> Result<()> {
    println!("\n| Measure | Result |\n|---|---|");
    let out = bench.scratch.path().join("stored");
    let to_out = format!("--out {}", out.display());
    bench.measure("run", &root().join("tournament.toml"), &to_out)?;
    let replays = fs::read_dir(out.join("replays"))?.map(|entry| Ok(entry?.metadata()?.len()));
    let mut sizes = replays.collect::<Result<Vec<u64>>>()?;
    sizes.sort_unstable();
    let (median, largest) = (sizes[sizes.len() / 2], sizes.last().context("no replays")?);
    println!(
        "| A replay of the repository's tournament | median {} kB, largest {} kB |",
        median / 1000,
        largest / 1000
    );

    // `gauntlet` plays the very same games and stores nothing.
    let duel = bench.write("duel.toml", DUEL)?;
    let stored = bench.measure_best("run", &duel, "--jobs 1")?;
    let unstored = bench.measure_best(
        "gauntlet",
        Path::new("builtin:rush"),
        &format!("--against builtin:tanks --jobs 1 --config {}", duel.display()),
    )?;
    println!(
        "| What storing adds to `rush` against `tanks` | {:.1}% |",
        100.0 * (stored.time.as_secs_f64() / unstored.time.as_secs_f64() - 1.0)
    );

    for bot in 0..101 {
        bench.write(&format!("entry-{bot}.wat"), format!("{} ;; {bot}", wat::polite()))?;
    }
    let large =
        bench.write("large.toml", "positions = 1\nentries = 'entry-*.wat'\nrules.max_ticks = 1")?;
    let to_out = format!("--out {}", bench.scratch.path().join("large").display());
    bench.measure("run", &large, &to_out)?;
    println!(
        "| Rerunning a finished tournament of 10,100 games | {:.2} s |",
        bench.measure_best("run", &large, &to_out)?.time.as_secs_f64()
    );

    let ranks = |a: usize, b: usize| {
        if (a * 7919 + b * 104_729) % 2000 < 1000 + a - b { [1, 2] } else { [2, 1] }
    };
    let bouts: Vec<_> =
        (0..1000).flat_map(|a| (0..a).map(move |b| ([a, b], ranks(a, b)))).collect();
    let began = Instant::now();
    std::hint::black_box(rate(
        1000,
        bouts.iter().map(|(entrants, ranks)| (&entrants[..], &ranks[..])),
    ));
    println!("| Rating 1,000 bots from 499,500 bouts | {:.1} s |", began.elapsed().as_secs_f64());
    Ok(())
}
