use std::path::PathBuf;

use anyhow::Result;
use arena_audit::{Findings, Options};
use arena_host::GameFile;
use arena_runner::{Error, REPAIR_ADVICE, open_archive, ruleset_of};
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
    /// Insist that the game is this program, whatever the folder holds
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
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
    let (Findings { games, game_hashes, problems, notes }, unreadable) = match audit(&args) {
        // To an audit, a database or a game that cannot be read is a finding like any other.
        Err(error) if matches!(error.downcast_ref(), Some(Error::Store(_) | Error::NoGame(_))) => {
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
            "game_hashes": game_hashes,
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
        for hash in game_hashes {
            terminal::print(format!(
                "Their actions were played through the game whose file has the hash {hash}."
            ))?;
        }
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
    let (archive, host) = (open_archive(&args.dir)?, setup::host("")?);
    let read =
        |path: &PathBuf| GameFile::read(path).map_err(|it| it.at(path.display().to_string()));
    let game = args.game.as_ref().map(read).transpose()?;
    let ruleset = ruleset_of(&host, &archive, game.as_ref())?;
    args.jobs.apply(&ruleset, archive.manifest.round.schedule.seats)?;
    let options = Options {
        bots: args.bots.as_deref(),
        game: game.as_ref(),
        commitment: args.commitment.as_deref(),
    };
    let progress = terminal::idle_progress("bouts");
    let findings = arena_audit::verify(&host, ruleset, archive, options, |done, bouts| {
        progress.set_length(bouts as u64);
        progress.set_position(done as u64);
    });
    progress.finish_and_clear();
    Ok(findings?)
}
