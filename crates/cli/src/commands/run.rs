use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use arena_host::Field;
use arena_tournament::config::Config;
use arena_tournament::{Bout, Standing, Unplayed, play_bouts, schedule, standings};
use serde::Serialize;

use crate::json::{self, BoutJson, StandingJson};
use crate::setup::{self, JobsArg};
use crate::terminal::{self, counted, hanging};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The tournament
    #[arg(default_value = "tournament.toml")]
    file: PathBuf,
    #[command(flatten)]
    jobs: JobsArg,
    /// Accept exec: sources, which run outside the sandbox
    #[arg(long)]
    allow_exec: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct RunJson<'a> {
    standings: Vec<StandingJson<'a>>,
    bouts: Vec<BoutJson<'a>>,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    args.jobs.apply()?;
    let document = setup::read_document(&args.file)?;
    let config = Config::read(&document)?;
    let field = Field::admit(
        &setup::host()?,
        &config,
        &document,
        args.file.parent().unwrap_or(Path::new("")),
        args.allow_exec,
    )?;
    let names = &field.names;

    let fixtures = schedule(names.len(), config.positions);
    let progress = terminal::progress(fixtures.len());
    let (mut bouts, mut unplayed) = (Vec::new(), Vec::new());
    for result in play_bouts(&field, &config.draw(), &fixtures, || progress.inc(1)) {
        result.map_or_else(|missing| unplayed.push(missing), |bout| bouts.push(bout));
    }
    progress.finish_and_clear();

    let standings = standings(names.len(), &bouts);
    if args.json {
        json::print(&RunJson {
            standings: standings
                .iter()
                .map(|standing| StandingJson::new(standing, names))
                .collect(),
            bouts: bouts.iter().map(|bout| BoutJson::new(bout, names)).collect(),
        })?;
    } else {
        let games = bouts.iter().map(|bout| bout.games.len()).sum();
        let sizes =
            [(names.len(), "bot"), (config.positions as usize, "position"), (games, "game")];
        let sizes = sizes.map(|(count, noun)| counted(count, noun)).join(", ");
        terminal::print(format!(
            "{}: {}, {sizes}\n\n{}",
            config.name,
            field.contest.game.name,
            leaderboard(&standings, names)
        ))?;
        (0..names.len())
            .filter_map(|entrant| faults_of(entrant, &bouts, names))
            .try_for_each(terminal::print)?;
    }
    if !unplayed.is_empty() {
        bail!(describe_unplayed(&unplayed, names));
    }
    Ok(())
}

fn leaderboard(standings: &[Standing], names: &[String]) -> String {
    let row = |standing: &Standing| {
        let Standing { rank, entrant, wins, ties, losses } = *standing;
        let [rank, wins, ties, losses] = [rank, wins, ties, losses].map(|count| count.to_string());
        [rank, names[entrant].clone(), format!("{:.1}", standing.points()), wins, ties, losses]
    };
    terminal::table(
        [">Rank", "Bot", ">Points", ">Won", ">Tied", ">Lost"],
        standings.iter().map(row),
    )
}

/// How many faults `entrant` had, and the first of them in full.
fn faults_of(entrant: usize, bouts: &[Bout], names: &[String]) -> Option<String> {
    let mut faults = bouts.iter().flat_map(|bout| {
        bout.games.iter().enumerate().filter_map(move |(rotation, game)| {
            let seat = bout.fixture.seating(rotation).iter().position(|&it| it == entrant)?;
            Some((bout.fixture.position, seat, game.seats[seat].fault.as_ref()?))
        })
    });
    let (position, seat, fault) = faults.next()?;
    Some(format!(
        "\n{} had {}. The first, on position {position} in seat {seat}:\n  {}",
        names[entrant],
        counted(1 + faults.count(), "fault"),
        hanging(&fault.to_string()),
    ))
}

fn describe_unplayed(unplayed: &[Unplayed], names: &[String]) -> String {
    let cause =
        |bout: &Unplayed| Some(format!("{}: {}", names[bout.entrant], bout.error.as_ref()?.cause));
    let mut causes: Vec<String> = unplayed.iter().filter_map(cause).collect();
    causes.sort();
    causes.dedup();
    let mut text =
        format!("{}\nThe standings lack {}:", causes.join("\n"), counted(unplayed.len(), "bout"));
    for Unplayed { fixture, .. } in unplayed {
        let bots: Vec<&str> = fixture.entrants.iter().map(|&entrant| &*names[entrant]).collect();
        text += &format!("\n  {} on position {}", bots.join(" against "), fixture.position);
    }
    text
}
