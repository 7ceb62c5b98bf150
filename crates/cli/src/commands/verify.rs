use std::path::PathBuf;

use anyhow::Result;
use arena_host::{Audit, Contest, Error, REPAIR_ADVICE};
use arena_server::commitment;
use arena_site::Publication;
use arena_store::{Archive, DATABASE};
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

#[derive(Default)]
struct Findings {
    games: usize,
    problems: Vec<String>,
    /// What could not be checked.
    notes: Vec<&'static str>,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let Findings { games, problems, notes } = match audit(&args) {
        // To an audit, a database that cannot be read is a finding like any other.
        Err(error) if matches!(error.downcast_ref(), Some(Error::Store(_))) => {
            Findings { problems: vec![error.to_string()], ..Findings::default() }
        }
        outcome => outcome?,
    };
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
        if args.dir.join(DATABASE).exists() && problems.iter().any(|it| it.contains(".replay: ")) {
            terminal::print(format!("If a replay was damaged by accident, {REPAIR_ADVICE}."))?;
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(Failed.into()) }
}

fn audit(args: &Args) -> Result<Findings> {
    let (contest, archive) = Contest::open_archive(&args.dir)?;
    args.jobs.apply(&contest, archive.manifest.schedule.seats)?;
    let host = args.bots.as_ref().map(|_| setup::host("")).transpose()?;
    let mut findings = Findings::default();
    let mut check = |contest: &Contest, archive: &Archive| {
        let mut audit = Audit::new(contest, archive);
        if let Some((host, bots)) = host.as_ref().zip(args.bots.as_ref()) {
            audit.use_bots(host, bots)?;
        }
        let (bouts, games) = audit.size();
        let progress = terminal::progress(bouts, "bouts");
        let problems = audit.run(|| progress.inc(1));
        progress.finish_and_clear();
        findings.games += games;
        problems.map(|problems| findings.problems.extend(problems))
    };
    check(&contest, &archive)?;
    let last_run = archive.manifest.hill.as_ref().map_or(1, |run| run.number);
    for earlier in (1..last_run).map_while(|number| archive.earlier_run(number).transpose()) {
        let earlier = earlier.map_err(Error::from)?;
        check(&Contest::of_archive(&earlier)?, &earlier)?;
    }

    if let Some(promised) = &args.commitment
        && archive.manifest.seed.as_deref().map(commitment) != Some(promised.trim().to_lowercase())
    {
        let problem = "its seed is not revealed, or is not the one that has that hash";
        findings.problems.push(format!("{}: {problem}", archive.index().display()));
    }
    if last_run > 1 && archive.edition.is_some() {
        findings.notes.push("A site has the games of a hill's last run only. For earlier runs, the movement was checked against the records.");
    }
    if archive.manifest.seed.is_none() {
        findings
            .notes
            .push("The seed is not revealed, so the draw of the positions was not checked.");
    }
    // One wrong bout would make thousands of pages differ.
    if archive.edition.is_some() && findings.problems.is_empty() {
        let has_our_pages = Publication::is_current(&archive);
        findings.problems = Publication::of_site(contest, archive)?.check(&args.dir, has_our_pages);
        if !has_our_pages {
            findings.notes.push("Another version of arena wrote the pages, so only the data was checked: trust standings.csv over them.");
        }
    }
    Ok(findings)
}
