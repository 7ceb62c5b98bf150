use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use arena_host::{Executor, GameOptions};
use arena_runner::report::RunJson;
use arena_runner::{
    Error, KeptInterpreters, Leniency, Plan, Reason, RoundReport, Tournament, TournamentFile,
};
use arena_store::{Refused, Store};
use arena_tournament::config::Config;
use arena_tournament::{Fixture, Format};
use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::json;

use crate::cluster::{self, ClusterArgs};
use crate::failure::bad_input;
use crate::json;
use crate::leaderboard;
use crate::setup::{self, JobsArg};
use crate::terminal::{self, counted};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The tournament
    #[arg(default_value = "tournament.toml")]
    file: PathBuf,
    /// The results folder. A rerun plays only what it lacks
    #[arg(long, value_name = "DIR", default_value = "results")]
    out: PathBuf,
    #[command(flatten)]
    jobs: JobsArg,
    /// How many runs to advance a DynaHill by; 0 only plays lost replays again [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "dry_run")]
    runs: Option<u32>,
    /// Say what would be played and why, and write no results
    #[arg(long)]
    dry_run: bool,
    /// Go on without the entries that fail admission, and list them
    #[arg(long)]
    skip_refused: bool,
    /// Confirm that changed numbers redraw every position
    #[arg(long)]
    redraw: bool,
    /// Accept exec: for a bot or for the game, which then runs outside the sandbox
    #[arg(long, conflicts_with = "cluster")]
    allow_exec: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    cluster: ClusterArgs,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let document = setup::read_document(&args.file)?;
    let config = Config::read(&document)?;
    let base = args.file.parent().unwrap_or(Path::new(""));
    let file = TournamentFile { config: &config, document: &document, base };
    if args.out.is_file() {
        return Err(bad_input(args.out.display(), "it is a file; --out takes a folder"));
    } else if args.runs.is_some() && !config.structure.format.is_endless() {
        let problem = format!(
            "it is for format = \"dynahill\"; a {} has one run",
            config.structure.format.noun()
        );
        return Err(bad_input("--runs", problem));
    }
    let host =
        setup::host("Interrupted. Finished bouts are saved; run the same command to go on.")?;
    let leniency = Leniency { allow_exec: args.allow_exec, skip_refused: args.skip_refused };
    // Only a reader as yet, so that entries which are refused leave no folder behind.
    let reader = Store::read(&args.out)?;
    let interpreter = reader.as_ref().map(KeptInterpreters::source_for).transpose()?;
    let (ruleset, schedule) =
        file.settings(&host, GameOptions { allows_exec: args.allow_exec, interpreter })?;
    args.jobs.apply(&ruleset, schedule.seats)?;
    setup::warn_if_stale(Path::new(ruleset.game.argument()));
    let choice = (!args.dry_run).then(|| args.cluster.connect()).transpose()?;
    let tournament = Tournament::admit(
        &host,
        &file,
        (ruleset, schedule),
        reader.as_ref(),
        leniency,
        &mut terminal::warn,
    )?;
    let Some(choice) = choice else {
        return dry_run(&tournament.plan(reader.as_ref())?, args.json);
    };
    drop(reader);

    let (store, progress) = (Store::write(&args.out)?, terminal::idle_progress("bouts"));
    choice.with_executor(&args.out.join(cluster::ID_FILE), cluster::beside(&progress), |executor| {
        if args.runs != Some(0) {
            return play(&args, &*executor, &tournament, &store, &progress);
        }
        let restored = tournament.restore_replays(&*executor, &store)?;
        Ok(match args.json {
            true => json::print(&json!({"restored": restored})),
            false => {
                terminal::print(format!("Restored the replays of {}.", counted(restored, "bout")))
            }
        }?)
    })
}

fn play(
    args: &Args,
    executor: &dyn Executor,
    tournament: &Tournament,
    store: &Store,
    progress: &ProgressBar,
) -> Result<()> {
    let before = |plan: &Plan| {
        progress.suspend(|| plan.notices.iter().for_each(terminal::tell));
        confirm_draw(plan, args)?;
        progress.set_length(plan.missing_count() as u64);
        progress.set_message(
            plan.manifest.round.stages().map_or(String::new(), |it| format!(" in {}", it.latest())),
        );
        progress.reset();
        Ok(())
    };
    let report = tournament
        .play(executor, store, args.runs.unwrap_or(1), before, |bouts| progress.inc(bouts as u64));
    progress.finish_and_clear();
    let RoundReport { manifest, results, unplayed } = report?;

    if args.json {
        json::print(&RunJson::new(&manifest, &results))?;
    } else {
        terminal::print(leaderboard::describe(&manifest, &results, &args.out))?;
    }
    for (name, times) in results.costly_entrants() {
        terminal::warn(format_args!(
            "{name} burns {times} times the median's fuel in a game, and so slows every run"
        ));
    }
    if !unplayed.is_empty() {
        bail!(leaderboard::describe_unplayed(&unplayed, &results.names));
    }
    Ok(())
}

fn confirm_draw(plan: &Plan, args: &Args) -> Result<(), Error> {
    if needs_confirming(plan) && !args.redraw {
        let problem = format!(
            "the contestants' numbers have changed, which redraws every position and sets aside the results in {}; \
             pass --redraw to confirm. To drop an entrant and keep the draw, set withdrawn = true",
            args.out.display()
        );
        return Err(Error::input(args.file.display(), problem));
    }
    if plan.previous.as_ref().is_some_and(|it| it.round.draw() != plan.manifest.round.draw()) {
        terminal::tell("The seed or the numbers have changed, so every position is redrawn.");
    }
    Ok(())
}

/// A new number can slip in with a late entry, so it is not taken as meant.
fn needs_confirming(plan: &Plan) -> bool {
    plan.previous.as_ref().is_some_and(|it| it.round.numbers != plan.manifest.round.numbers)
}

#[derive(Serialize)]
struct DryRunJson<'a, M> {
    total: usize,
    stored: usize,
    missing: M,
    needs_redraw: bool,
    refused: &'a [Refused],
    identical: Vec<Vec<&'a str>>,
    /// Says so if later rounds depend on the results of these bouts.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a str>,
}

#[derive(Serialize)]
struct MissingJson<'a> {
    position: u32,
    bots: Vec<&'a str>,
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    stage: Option<Format>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u32>,
}

fn dry_run(plan: &Plan, as_json: bool) -> Result<()> {
    plan.notices.iter().for_each(terminal::tell);
    let (manifest, total, missing) = (&plan.manifest, plan.total(), plan.missing_count());
    let stored = total - missing;
    let note = manifest.round.stages().map(|it| {
        let most = counted(manifest.round.most_bouts(manifest.entrants.len()) as usize, "bout");
        let extent = match missing {
            0 => String::new(),
            _ => format!(
                "That goes as far as {}. What follows depends on those results, and the whole has at most {most}. ",
                it.latest()
            ),
        };
        extent + "A late entry or a changed bot can change every later pairing. Stored bouts that still apply are reused."
    });
    if as_json {
        let describe = |(fixture, reason): (Fixture, &Reason)| {
            let (stage, round) = manifest.round.stage_of(fixture.position).unzip();
            let bots =
                fixture.entrants.iter().map(|&entrant| &*manifest.entrants[entrant].name).collect();
            MissingJson {
                position: fixture.position,
                bots,
                reason: reason.to_string(),
                stage,
                round,
            }
        };
        return Ok(json::print(&DryRunJson {
            total,
            stored,
            missing: json::Streamed(|| plan.missing().map(describe)),
            needs_redraw: needs_confirming(plan),
            refused: &manifest.refused,
            identical: manifest.identical_entrants(),
            note: note.as_deref(),
        })?);
    }

    let mut by_reason = BTreeMap::new();
    plan.missing().for_each(|(_, reason)| *by_reason.entry(reason).or_insert(0) += 1);
    let mut text = format!("Would play {missing} of {}; {stored} stored.", counted(total, "bout"));
    text.extend(
        by_reason
            .into_iter()
            .map(|(reason, count)| format!("\n  {}: {reason}", counted(count, "bout"))),
    );
    if needs_confirming(plan) {
        text += "\nThat redraws every position, so it needs --redraw.";
    }
    Ok(terminal::print(
        [text]
            .into_iter()
            .chain(note)
            .chain(leaderboard::entry_notes(manifest))
            .collect::<Vec<_>>()
            .join("\n\n"),
    )?)
}
