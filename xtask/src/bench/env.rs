//! How fast a learner can step through `arena.env`.

use std::process::Stdio;
use std::time::Instant;

use anyhow::Result;

use super::speed::{games, row};
use super::{Bench, peers, release_binary};
use crate::{root, run, wasm};

pub(super) fn print(bench: &Bench) -> Result<()> {
    let python = |script| {
        let mut python = peers::python(script)?;
        python
            .env("ARENA", release_binary())
            .env("ARENA_CACHE_DIR", bench.scratch.path().join("cache"));
        anyhow::Ok(python)
    };
    let steps =
        |game: &str, opponent| peers::rate(python("xtask/peers/steps.py")?.args([game, opponent]));
    let connect4 = root().join("examples/games/connect4.py").display().to_string();
    println!("\n| Measure | Result | Target |\n|---|---|---|");

    let compiled =
        wasm::build(&["build"], "connect4", "bot")?.join("connect4.wasm").display().to_string();
    let theirs = peers::python_rate("connectx-steps")?;
    for (language, game) in [("Python", &connect4), ("Rust", &compiled)] {
        let ours = steps(game, "builtin:random")?;
        let result = format!("{:.1} times: {ours:.0} and {theirs:.0}", ours / theirs);
        row(
            &format!("Steps a second of Connect Four in {language}, against Kaggle's `connectx`"),
            result,
            "10",
            ours >= 10.0 * theirs,
        );
    }
    let rate = steps("orts", "builtin:rush")?;
    row(
        "Steps a second of `orts` against `rush`, with planes",
        format!("{rate:.0}"),
        "5,000",
        rate >= 5000.0,
    );

    let (bot, began) = (bench.scratch.path().join("trained.py"), Instant::now());
    run(python("examples/learning/train_connect4.py")?
        .arg(&connect4)
        .arg(&bot)
        .stdout(Stdio::null()))?;
    let seconds = began.elapsed().as_secs_f64();
    row("Training the example's policy", format!("{seconds:.0} s"), "under 120", seconds < 120.0);
    let flags = format!("--against builtin:random --seed bench --positions 500 --game {connect4}");
    let gauntlet = bench.measure("gauntlet", &bot, &flags)?;
    let seats = games(&gauntlet).filter_map(|it| it["seats"].as_array()).flatten();
    let wins = seats.filter(|it| it["name"] == "random" && it["rank"] == 2).count();
    row(
        "Its wins in 1,000 games against `builtin:random`",
        wins.to_string(),
        "over 800",
        wins > 800,
    );
    Ok(())
}
