use std::path::PathBuf;

use anyhow::Result;
use arena_audit::{Findings, Options};
use arena_runner::{Error, REPAIR_ADVICE, open_archive};
use arena_store::DATABASE;
use serde_json::json;

use crate::failure::Failed;
use crate::json;
use crate::setup::{self, JobsArg};
use crate::terminal::{self, counted};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A results folder, or a published site
    #[arg(default_value = "results")]
    dir: PathBuf,
    /// Also play every game again, with the bots in this folder
    #[arg(long, value_name = "DIR")]
    bots: Option<PathBuf>,
    /// Also check that the seed has this hash, which a server publishes when its contest opens
    #[arg(long, value_name = "HASH")]
    commitment: Option<String>,
    #[command(flatten)]
    jobs: JobsArg,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let (Findings { games, problems, notes }, unreadable) = match audit(&args) {
        // To an audit, a database that cannot be read is a finding like any other.
        Err(error) if matches!(error.downcast_ref(), Some(Error::Store(_))) => {
            (Findings::default(), Some(error.to_string()))
        }
        outcome => (outcome?, None),
    };
    let can_be_repaired =
        args.dir.join(DATABASE).exists() && problems.iter().any(|it| it.is_in_replay);
    let problems: Vec<String> =
        problems.iter().map(ToString::to_string).chain(unreadable).collect();
    if args.json {
        json::print(&json!({
            "verified": problems.is_empty(),
            "games": games,
            "played_again": args.bots.is_some(),
            "problems": problems,
            "notes": notes,
        }))?;
    } else if problems.is_empty() {
        let again =
            if args.bots.is_some() { ", and the bots play them the same way again" } else { "" };
        let games = counted(games, "distinct game");
        terminal::print(format!(
            "Verified. The standings follow from the replays of {games}{again}."
        ))?;
        notes.iter().try_for_each(terminal::print)?;
    } else {
        let count = counted(problems.len(), "problem");
        terminal::print(format!("{}\nNot verified: {count}.", problems.join("\n")))?;
        if can_be_repaired {
            terminal::print(format!("If a replay was damaged by accident, {REPAIR_ADVICE}."))?;
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(Failed.into()) }
}

fn audit(args: &Args) -> Result<Findings> {
    let (ruleset, archive) = open_archive(&args.dir)?;
    args.jobs.apply(&ruleset, archive.manifest.round.schedule.seats)?;
    let host = args.bots.as_ref().map(|_| setup::host("")).transpose()?;
    let options = Options {
        bots: host.as_ref().zip(args.bots.as_deref()),
        commitment: args.commitment.as_deref(),
    };
    let progress = terminal::idle_progress("bouts");
    let findings = arena_audit::verify(ruleset, archive, options, |done, bouts| {
        progress.set_length(bouts as u64);
        progress.set_position(done as u64);
    });
    progress.finish_and_clear();
    Ok(findings?)
}
