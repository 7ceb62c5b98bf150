use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use arena_host::report::RunJson;
use arena_host::{Crew, Field, Leniency, NextRun, Plan, Reason, restore_replays};
use arena_player::printable;
use arena_store::{Manifest, Store};
use arena_tournament::Fixture;
use arena_tournament::config::{Config, ConfigError};
use indicatif::ProgressBar;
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
    /// Accept exec: sources, which run outside the sandbox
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
    let (contest, seats) = setup::contest_of(&config, &document)?;
    args.jobs.apply(&contest, seats)?;
    let hiring = (!args.dry_run).then(|| args.cluster.connect()).transpose()?;
    let host =
        setup::host("Interrupted. Finished bouts are saved; run the same command to go on.")?;
    let leniency = Leniency { allow_exec: args.allow_exec, skip_refused: args.skip_refused };
    let mut warn = |warning: ConfigError| eprintln!("warning: {}", printable(&warning.to_string()));
    let (field, manifest) = Field::admit(
        &host,
        &config,
        &document,
        args.file.parent().unwrap_or(Path::new("")),
        leniency,
        &mut warn,
    )?;
    if args.out.is_file() {
        return Err(bad_input(args.out.display(), "it is a file; --out takes a folder"));
    }
    if args.runs.is_some() && manifest.hill.is_none() {
        return Err(bad_input(
            "--runs",
            "it is for format = \"dynahill\"; a round robin has one run",
        ));
    }
    let store = if args.dry_run { Store::read(&args.out)? } else { Some(Store::write(&args.out)?) };
    let holds_hill = store.as_ref().map(Store::last_run).transpose()?.flatten().is_some();
    if holds_hill && manifest.hill.is_none() {
        let problem = "it holds a hill; give the round robin another folder, with --out";
        return Err(bad_input(args.out.display(), problem));
    }

    let (Some(hiring), Some(store)) = (hiring, &store) else {
        let next = next_run(&field, &manifest, store.as_ref())?;
        let manifest = next.as_ref().map_or(&manifest, |it| &it.manifest);
        return dry_run(&Plan::new(manifest, store.as_ref())?, manifest, args.json);
    };
    let progress = terminal::idle_progress("bouts");
    hiring.with_crew(&args.out.join(cluster::ID_FILE), cluster::beside(&progress), |crew| {
        if args.runs != Some(0) {
            return play(&args, &*crew, &field, &manifest, store, &progress);
        }
        let restored = restore_replays(&*crew, &field, &manifest, store)?;
        Ok(match args.json {
            true => json::print(&json!({"restored": restored})),
            false => {
                terminal::print(format!("Restored the replays of {}.", counted(restored, "bout")))
            }
        }?)
    })
}

/// `None` for a round robin.
fn next_run(field: &Field, manifest: &Manifest, store: Option<&Store>) -> Result<Option<NextRun>> {
    let next = manifest.hill.as_ref().map(|_| NextRun::new(field, manifest, store)).transpose()?;
    next.iter().flat_map(|it| &it.notices).for_each(|it| eprintln!("{}", printable(it)));
    Ok(next)
}

fn play(
    args: &Args,
    crew: &dyn Crew,
    field: &Field,
    manifest: &Manifest,
    store: &Store,
    progress: &ProgressBar,
) -> Result<()> {
    let mut runs_left = args.runs.unwrap_or(1);
    let (manifest, results, unplayed) = loop {
        let next = next_run(field, manifest, Some(store))?;
        let (field, manifest) =
            next.as_ref().map_or((field, manifest), |it| (&it.field, &it.manifest));
        let plan = Plan::new(manifest, Some(store))?;
        confirm_draw(&plan, manifest, args)?;
        progress.set_length(plan.missing.len() as u64);
        progress.reset();
        let outcome = plan
            .carry_out(crew, field, manifest.clone(), store, |bouts| progress.inc(bouts as u64));
        progress.finish_and_clear();
        let (results, unplayed) = outcome?;
        runs_left -= 1;
        if runs_left == 0 || !unplayed.is_empty() {
            break (manifest.clone(), results, unplayed);
        }
    };

    if args.json {
        json::print(&RunJson::new(&manifest, &results))?;
    } else {
        terminal::print(leaderboard::describe(&manifest, &results, &args.out))?;
    }
    if !unplayed.is_empty() {
        bail!(leaderboard::describe_unplayed(&unplayed, &results.names));
    }
    Ok(())
}

fn confirm_draw(plan: &Plan, manifest: &Manifest, args: &Args) -> Result<()> {
    if needs_confirming(plan, manifest) && !args.redraw {
        let problem = format!(
            "the contestants' numbers have changed, which redraws every position and sets aside the results in {}; \
             pass --redraw to confirm. To drop an entrant and keep the draw, set withdrawn = true",
            args.out.display()
        );
        return Err(bad_input(args.file.display(), problem));
    }
    if manifest.hill.is_none()
        && plan.previous.as_ref().is_some_and(|it| it.draw() != manifest.draw())
    {
        eprintln!("The seed or the numbers have changed, so every position is redrawn.");
    }
    Ok(())
}

/// A new number can slip in with a late entry, so it is not taken as meant.
fn needs_confirming(plan: &Plan, manifest: &Manifest) -> bool {
    manifest.hill.is_none()
        && plan.previous.as_ref().is_some_and(|previous| previous.numbers != manifest.numbers)
}

fn dry_run(plan: &Plan, manifest: &Manifest, as_json: bool) -> Result<()> {
    let stored = plan.total - plan.missing.len();
    if as_json {
        let describe = |(fixture, reason): &(Fixture, Reason)| {
            let bots: Vec<&str> =
                fixture.entrants.iter().map(|&entrant| &*manifest.entrants[entrant].name).collect();
            json!({"position": fixture.position, "bots": bots, "reason": reason.to_string()})
        };
        return Ok(json::print(&json!({
            "total": plan.total,
            "stored": stored,
            "missing": plan.missing.iter().map(describe).collect::<Vec<_>>(),
            "needs_redraw": needs_confirming(plan, manifest),
            "refused": manifest.refused,
            "identical": manifest.identical_entrants(),
        }))?);
    }
    let mut by_reason = BTreeMap::new();
    plan.missing.iter().for_each(|(_, reason)| *by_reason.entry(reason).or_insert(0) += 1);
    let mut text = format!(
        "Would play {} of {}; {stored} stored.",
        plan.missing.len(),
        counted(plan.total, "bout")
    );
    text.extend(
        by_reason
            .into_iter()
            .map(|(reason, count)| format!("\n  {}: {reason}", counted(count, "bout"))),
    );
    if needs_confirming(plan, manifest) {
        text += "\nThat redraws every position, so it needs --redraw.";
    }
    Ok(terminal::print(
        [text]
            .into_iter()
            .chain(leaderboard::entry_notes(manifest))
            .collect::<Vec<_>>()
            .join("\n\n"),
    )?)
}
