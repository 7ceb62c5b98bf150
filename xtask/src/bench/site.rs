//! What publishing a large tournament costs.

use std::fs;

use anyhow::Result;

use super::Bench;
use crate::wat;

const BOTS: usize = 101;

pub(super) fn print(bench: &Bench) -> Result<()> {
    for bot in 0..BOTS {
        bench.write(&format!("guest-{bot}.wat"), format!("{} ;; {bot}", wat::polite()))?;
    }
    let file =
        bench.write("site.toml", "positions = 2\nentries = 'guest-*.wat'\nrules.max_ticks = 1")?;
    let [results, site] = ["to-publish", "site"].map(|name| bench.scratch.path().join(name));
    bench.measure("run", &file, &format!("--out {}", results.display()))?;

    println!("\n| {BOTS} bots, {} games | Result |\n|---|---|", 2 * BOTS * (BOTS - 1));
    for label in ["Publishing", "Publishing again"] {
        let run = bench.measure("publish", &results, &format!("--to {}", site.display()))?;
        println!(
            "| {label} | {:.1} s, {} files written |",
            run.time.as_secs_f64(),
            run.json["written"]
        );
    }
    for page in ["index.html", "cross-table.html"] {
        println!("| `{page}` | {} kB |", fs::metadata(site.join(page))?.len() / 1000);
    }
    Ok(())
}
