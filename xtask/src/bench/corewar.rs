//! Core War against pMARS, and a hill of real warriors.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Bench, peers, release_binary};

const PAIRS: usize = 20;
const TRIES: usize = 3;
const HILL: usize = 100;

pub(super) fn print(bench: &Bench) -> Result<()> {
    let data = env::var_os("ARENA_TEST_DATA").map(PathBuf::from).context("set ARENA_TEST_DATA")?;
    let (pmars, data) = (peers::pmars()?, data.join("redcode").canonicalize()?);
    let lines = fs::read(data.join("battles.jsonl"))?;
    let battles = serde_json::Deserializer::from_slice(&lines).into_iter();
    let battles: Vec<Value> = battles.collect::<Result<_, _>>()?;
    let warrior = |name: &Value| data.join("warriors").join(name.as_str().unwrap_or_default());

    let mut totals = [Duration::ZERO; 2];
    for battle in battles.iter().step_by(battles.len() / PAIRS) {
        let flags =
            format!("-b -k -r 250 -l 200 -d 200 -p {} -F {}", battle["processes"], battle["seed"]);
        let mut commands = [Command::new(&pmars), Command::new(release_binary())];
        commands[1].args(["redcode", "battle"]);
        for command in &mut commands {
            command.args(flags.split(' ')).args([warrior(&battle["a"]), warrior(&battle["b"])]);
        }
        let mut best = [Duration::MAX; 2];
        for index in (0..TRIES).flat_map(|_| 0..2) {
            best[index] = best[index].min(time(&mut commands[index])?);
        }
        totals.iter_mut().zip(best).for_each(|(total, time)| *total += time);
    }
    let [theirs, ours] = totals.map(|total| total.as_secs_f64());
    println!("\n| Core War | Result |\n|---|---|");
    println!(
        "| {PAIRS} battles: pMARS, arena | {theirs:.2} s, {ours:.2} s: {:.2} times as fast |",
        theirs / ours
    );

    let entries = [("94", HILL * 2 / 5), ("94nop", HILL * 2 / 5), ("lp", HILL / 5)];
    let mut file = "game = 'corewar'\nformat = 'dynahill'\n".to_owned();
    for (folder, count) in entries {
        let mut paths: Vec<_> = fs::read_dir(data.join("warriors").join(folder))?
            .flatten()
            .map(|it| it.path())
            .collect();
        paths.sort();
        for (path, number) in
            paths.into_iter().filter(|path| is_admitted(path)).take(count).zip(0..)
        {
            // The names shuffle the classes together.
            bench.write(&format!("{:03}-{folder}.red", number * HILL / count), fs::read(path)?)?;
        }
    }
    file += "entries = '*.red'";
    let run = bench.measure("run", &bench.write("hill.toml", file)?, "")?;
    let meetings = run.json["bouts"].as_array().map_or(0, Vec::len);
    println!(
        "| A run of a hill of {HILL}, {meetings} battles, all cores | {:.0} s |",
        run.time.as_secs_f64()
    );
    Ok(())
}

fn time(command: &mut Command) -> Result<Duration> {
    let began = Instant::now();
    ensure!(command.output()?.status.success(), "{command:?} failed");
    Ok(began.elapsed())
}

fn is_admitted(warrior: &Path) -> bool {
    time(Command::new(release_binary()).arg("check").arg(warrior)).is_ok()
}
