use std::path::PathBuf;

use anyhow::Result;
use arena_runner::{open_archive, ruleset_of};
use arena_server::{FinalState, Organiser};
use arena_site::{Changes, Disclosure, Publication};

use crate::failure::bad_input;
use crate::terminal::{self, counted};
use crate::{json, setup};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A results folder
    #[arg(default_value = "results")]
    dir: PathBuf,
    /// The site's folder. Files that arena did not write there are left alone
    #[arg(long, alias = "out", value_name = "SITE", default_value = "site")]
    to: PathBuf,
    /// Include the seed and the contestants' numbers, so that anyone can check the draw
    #[arg(long)]
    with_seed: bool,
    /// Include the bots' logs and drawings
    #[arg(long)]
    with_logs: bool,
    /// Include the bots' files, which are found in this folder by their hashes
    #[arg(long, value_name = "DIR")]
    with_bots: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let archive = open_archive(&args.dir)?;
    if archive.edition.is_some() {
        let problem = "it is a site; give the folder that `arena run` wrote";
        return Err(bad_input(args.dir.display(), problem));
    } else if archive.manifest.standings.is_none() {
        let problem = "its last run did not finish; `arena run` goes on with it";
        return Err(bad_input(args.dir.display(), problem));
    }
    if let Some(organiser) = Organiser::of_final_in(&args.dir)? {
        if organiser.final_state()? == FinalState::Outdated {
            let problem = "this final is out of date, since its entrants have changed; `arena admin final` brings it up to date";
            return Err(bad_input(args.dir.display(), problem));
        } else if organiser.is_revealing()? {
            terminal::warn("this site gives away the knock-out, which is not all revealed");
        }
    }
    let is_hill = archive.manifest.round.format().is_endless();
    let disclosure =
        Disclosure { seed: args.with_seed, logs: args.with_logs, bots: args.with_bots };
    let ruleset = ruleset_of(&setup::host("")?, &archive, None)?;
    let publication = Publication::new(ruleset, archive, &disclosure)?;
    if let Some(dir) = &disclosure.bots
        && let missing @ [_, ..] = &publication.entrants_without_files()[..]
    {
        let problem = format!("no file there is the one that {} played with", missing.join(", "));
        return Err(bad_input(dir.display(), problem));
    }

    let progress = terminal::progress(publication.file_count(), "files");
    let changes = publication.write(&args.to, || progress.inc(1));
    progress.finish_and_clear();
    let changes @ Changes { written, unchanged, removed } = changes?;
    if is_hill && removed > 0 {
        terminal::warn(
            "a hill's site has the games of its last run only, so links to earlier games no longer work; to keep a run, publish it to a folder of its own with --to",
        );
    }
    if args.json {
        return Ok(json::print(&changes)?);
    }
    Ok(terminal::print(format!(
        "Published to {site}: {} written, {unchanged} unchanged, {removed} removed.\n\
         Copy that folder to any web host. To try it here: python3 -m http.server --bind 127.0.0.1 --directory {site}",
        counted(written, "file"),
        site = args.to.display()
    ))?)
}
