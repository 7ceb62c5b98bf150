//! Core War against pMARS, and a hill of real warriors.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::{Bench, peers, release_binary};
use crate::warriors::{self, Pairing};

const TRIES: usize = 3;
const HILL: usize = 100;

pub(super) fn print(bench: &Bench) -> Result<()> {
    let (pmars, pairings) = (peers::pmars()?, warriors::timed()?);
    let arena = |jobs| {
        let mut arena = Command::new(release_binary());
        arena.args(["redcode", "battle", "--jobs", jobs]);
        arena
    };
    println!("\n| Core War | Result |\n|---|---|");
    let [theirs, ours] = race(&pairings, 250, || [Command::new(&pmars), arena("1")])?;
    println!(
        "| {} battles on one core: pMARS, arena | {theirs:.2} s, {ours:.2} s: {:.2} times as fast |",
        pairings.len(),
        theirs / ours
    );
    // That hill allows no `LDP`.
    let has_no_pspace =
        |it: &Pairing| it.files.iter().all(|file| file.iter().any(|part| part == "94nop"));
    let shared = Vec::from_iter(pairings.into_iter().filter(has_no_pspace));
    let [one, two] = race(&shared, 1000, || [arena("1"), arena("2")])?;
    println!(
        "| {} battles of 1,000 rounds with no `LDP`: one thread, two | {one:.2} s, {two:.2} s: {:.2} times as fast |",
        shared.len(),
        one / two
    );

    let entries = [("94", HILL * 2 / 5), ("94nop", HILL * 2 / 5), ("lp", HILL / 5)];
    let mut file = "game = 'corewar'\nformat = 'dynahill'\n".to_owned();
    for (folder, count) in entries {
        let mut paths: Vec<_> =
            fs::read_dir(warriors::folder()?.join(folder))?.flatten().map(|it| it.path()).collect();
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

/// The seconds that each of two programs takes for the battles. They play each battle in turn.
fn race(
    pairings: &[Pairing],
    rounds: u32,
    programs: impl Fn() -> [Command; 2],
) -> Result<[f64; 2]> {
    let mut totals = [0.0; 2];
    for Pairing { files, processes, position } in pairings {
        let flags = format!("-b -k -r {rounds} -l 200 -d 200 -p {processes} -F {position}");
        let mut best = [Duration::MAX; 2];
        for _ in 0..TRIES {
            for (best, mut program) in best.iter_mut().zip(programs()) {
                *best = time(program.args(flags.split(' ')).args(files))?.min(*best);
            }
        }
        totals.iter_mut().zip(best).for_each(|(total, time)| *total += time.as_secs_f64());
    }
    Ok(totals)
}

fn time(command: &mut Command) -> Result<Duration> {
    let began = Instant::now();
    ensure!(command.output()?.status.success(), "{command:?} failed");
    Ok(began.elapsed())
}

fn is_admitted(warrior: &Path) -> bool {
    time(Command::new(release_binary()).arg("check").arg(warrior)).is_ok()
}
