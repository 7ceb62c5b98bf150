//! The largest contest beside one of a quarter its size: its start, its standings and its pairings.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use arena_tournament::{Bout, Fixture, Format, Lineup, Schedule};
use serde_json::{Value, json};

use super::server::Server;
use super::{Bench, memory_mb};

const SIZES: [usize; 2] = [475, 1900];
/// Battles so short that the ladder soon has all its bouts.
const SETTINGS: &str = "game = 'corewar'\nrules = { rounds = 1, core_size = 800, cycles = 2000 }\nserver.final.format = 'swiss'\n";
const UPLOADS_TIMED: usize = 5;
const DRY_RUN_ENTRANTS: usize = 1000;
/// Linux counts CPU time in these.
const CLOCK_TICK: Duration = Duration::from_millis(10);

pub(super) fn print(bench: &Bench) -> Result<()> {
    let [small, large] = [measure(bench, SIZES[0])?, measure(bench, SIZES[1])?];
    println!("\n| Entrants | {} | {} | Ratio |\n|---|---|---|---|", SIZES[0], SIZES[1]);
    for ((label, small), (_, large)) in small.into_iter().zip(large) {
        println!("| {label} | {small:.2} | {large:.2} | {:.1} |", large / small);
    }

    let entry = |it| format!("[[bots]]\nname = '{it}'\nsource = 'builtin:imp'\n");
    let file = bench.write(
        "dry.toml",
        format!("game = 'corewar'\n{}", String::from_iter((0..DRY_RUN_ENTRANTS).map(entry))),
    )?;
    let (time, peak_mb, _) = bench.run("run", &file, "--dry-run")?;
    println!(
        "\n`run --dry-run --json` of {DRY_RUN_ENTRANTS} entrants: {:.1} s, {} MB",
        time.as_secs_f64(),
        peak_mb.unwrap_or(0)
    );
    Ok(())
}

fn bomber(number: usize) -> Vec<u8> {
    format!(
        ";redcode-94\nadd #{}, 3\nmov 2, @2\njmp -2\ndat #0, #{}\n",
        1 + number % 797,
        number / 797
    )
    .into()
}

fn measure(bench: &Bench, entrants: usize) -> Result<Vec<(&'static str, f64)>> {
    let name = format!("crowd-{entrants}");
    let server = Server::start(bench, &name, SETTINGS)?;
    server.admin("pause")?;
    let rows = String::from_iter((0..entrants).map(|it| format!("Student {it},{it}\n")));
    let (roster, began) =
        (bench.write(&format!("{name}.csv"), format!("Name,ID\n{rows}"))?, Instant::now());
    let imported = server.admin(&format!("import {}", roster.display()))?;
    let import = began.elapsed();
    let tokens = Vec::from_iter(
        imported["added"]
            .as_array()
            .context("no tokens")?
            .iter()
            .filter_map(|it| it["token"].as_str()),
    );
    for (number, token) in tokens.iter().enumerate() {
        server.upload_file(token, &bomber(number))?;
    }
    server.wait_for_verdicts()?;
    server.admin("resume")?;
    server
        .wait("queue", |it| it["games_played"].as_u64() > Some(0) && it["waiting"] == json!([]))?;
    drop(server);

    let server = Server::start(bench, &name, SETTINGS)?;
    server.wait("queue", |it| it["games_played"].as_u64() > Some(0))?;
    let (ready, memory) = (
        cpu_time(server.process()).context("only Linux tells the CPU time")?,
        memory_mb(server.process(), "VmHWM"),
    );
    let mut slowest = Duration::ZERO;
    for (number, token) in tokens[..UPLOADS_TIMED].iter().enumerate() {
        let (began, submission) =
            (Instant::now(), server.upload_file(token, &bomber(entrants + number))?);
        let has_played = |it: &Value| it["submission"] == submission["id"] && it["games"] != 0;
        server.wait("standings", |it| {
            it["standings"].as_array().is_some_and(|all| all.iter().any(has_played))
        })?;
        slowest = slowest.max(began.elapsed());
    }
    drop(server);

    Ok(vec![
        ("Importing the roster, in seconds", import.as_secs_f64()),
        ("CPU seconds until a server with a full ladder is ready", ready.as_secs_f64()),
        ("Its memory by then, in MB", memory.unwrap_or(0) as f64),
        (
            "Seconds from an upload to its first result in the standings, at worst",
            slowest.as_secs_f64(),
        ),
        ("Seconds to pair a round of a Swiss, at worst", slowest_pairing(entrants)?.as_secs_f64()),
    ])
}

fn cpu_time(process: u32) -> Option<Duration> {
    let status = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    // The user's and the system's.
    let ticks =
        status.rsplit_once(") ")?.1.split(' ').skip(11).take(2).map(|it| it.parse::<u32>().ok());
    Some(CLOCK_TICK * ticks.sum::<Option<u32>>()?)
}

/// In this process, with results that are made up.
fn slowest_pairing(entrants: usize) -> Result<Duration> {
    let names = Vec::from_iter((0..entrants).map(|it| format!("{it:04}")));
    let (entered, schedule) = (
        Vec::from_iter(names.iter().map(String::as_str)),
        Schedule { seats: 2, positions: 1, max_groups: 1 },
    );
    let lineup = Lineup { bots: &names, ..Lineup::new(&entered, "bench", schedule) };
    let bout = |fixture: Fixture| {
        let luck = blake3::hash(format!("{fixture:?}").as_bytes()).as_bytes()[0] % 3;
        Bout { fixture, games: Vec::new(), verdict: arena_game::Verdict::new(&[luck, 1], "luck") }
    };
    let (mut next, mut slowest) = (Format::Swiss.next_round(&lineup, &[]), None);
    while let Some(round) = next {
        let (bouts, began) = (Vec::from_iter(round.fixtures(entrants).map(bout)), Instant::now());
        next = round.following(&names, &bouts);
        slowest = slowest.max(Some(began.elapsed()));
    }
    slowest.context("no round was played")
}
