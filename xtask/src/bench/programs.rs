//! What a game costs when it is a program.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::speed::{games, row, ticks};
use super::{Bench, Measurement, peers};
use crate::{root, wasm};

pub(super) fn print(bench: &Bench) -> Result<()> {
    // Each figure includes starting arena and loading the game.
    let play = |game: &Path, first: &str, second: &str, positions: u32| {
        let flags = format!(
            "--against {second} --seed bench --positions {positions} --jobs 1 --game {}",
            game.display()
        );
        bench.measure_best("gauntlet", Path::new(first), &flags)
    };
    println!("\n| Measure | Result | Target |\n|---|---|---|");

    let run =
        play(&root().join("examples/games/connect4.py"), "builtin:random", "builtin:random", 500)?;
    let (ours, theirs) =
        (games(&run).count() as f64 / run.time.as_secs_f64(), peers::python_rate("connectx")?);
    let result = format!("{:.1} times: {ours:.0} and {theirs:.1}", ours / theirs);
    row(
        "Games a second of Connect Four in Python, against Kaggle's `connectx`",
        result,
        "4",
        ours >= 4.0 * theirs,
    );

    let program = wasm::build(&["build"], "arena-test-games", "bot")?.join("transit.wasm");
    let bots = ["default", "tycoon"].map(|it| {
        root().join(format!("crates/host/builtin/transit/{it}.wasm")).display().to_string()
    });
    for (bots, [first, second]) in
        [("two `default` bots", [0, 0]), ("`default` and `tycoon`", [0, 1])]
            .map(|(name, seats)| (name, seats.map(|it| &bots[it])))
    {
        let (built_in, program) =
            (play(Path::new("transit"), first, second, 100)?, play(&program, first, second, 100)?);
        let lengths =
            |run: &Measurement| Value::from_iter(games(run).map(|it| it["ticks"].clone()));
        ensure!(lengths(&built_in) == lengths(&program), "the games differ");
        let cost = program.time.as_secs_f64() / built_in.time.as_secs_f64();
        let [ours, theirs] = [&program, &built_in].map(|it| ticks(it) / it.time.as_secs_f64());
        let result = format!("{cost:.1} times the time: {ours:.0} and {theirs:.0} ticks a second");
        row(
            &format!("`transit` as a program over built in, with {bots}"),
            result,
            "at most 2.5",
            cost <= 2.5,
        );
    }
    Ok(())
}
