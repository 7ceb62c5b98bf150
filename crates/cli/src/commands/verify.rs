use std::path::PathBuf;

use anyhow::Result;
use arena_host::{Audit, Error};
use serde_json::json;

use crate::failure::Failed;
use crate::json;
use crate::setup::{self, JobsArg};
use crate::terminal::{self, counted};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A results folder
    #[arg(default_value = "results")]
    dir: PathBuf,
    /// Also play every game again, with the bots in this folder
    #[arg(long, value_name = "DIR")]
    bots: Option<PathBuf>,
    #[command(flatten)]
    jobs: JobsArg,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    args.jobs.apply()?;
    let (games, problems) = match audit(&args) {
        // To an audit, a database that cannot be read is a finding like any other.
        Err(error) if matches!(error.downcast_ref(), Some(Error::Store(_))) => {
            (0, vec![error.to_string()])
        }
        outcome => outcome?,
    };
    if args.json {
        json::print(
            &json!({"verified": problems.is_empty(), "games": games, "played_again": args.bots.is_some(), "problems": problems}),
        )?;
    } else if problems.is_empty() {
        let again =
            if args.bots.is_some() { ", and the bots play them the same way again" } else { "" };
        terminal::print(format!(
            "Verified. The standings follow from the replays of {}{again}.",
            counted(games, "distinct game")
        ))?;
    } else {
        terminal::print(format!(
            "{}\nNot verified: {}. If a replay was damaged by accident, delete it and `arena run` plays it again.",
            problems.join("\n"),
            counted(problems.len(), "problem")
        ))?;
    }
    if problems.is_empty() { Ok(()) } else { Err(Failed.into()) }
}

fn audit(args: &Args) -> Result<(usize, Vec<String>)> {
    let mut audit = Audit::open(&args.dir)?;
    if let Some(bots) = &args.bots {
        audit.use_bots(&setup::host("")?, bots)?;
    }
    let (bouts, games) = audit.size();
    let progress = terminal::progress(bouts);
    let problems = audit.run(|| progress.inc(1));
    progress.finish_and_clear();
    Ok((games, problems?))
}
