//! What `compare`, `gauntlet` and `tune` share.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use arena_host::{Host, Ruleset};
use arena_runner::Duels;
use arena_tournament::Bout;
use arena_tournament::config::Config;

use crate::failure::bad_input;
use crate::setup;
use crate::terminal::{counted, hanging};

#[derive(clap::Args)]
pub(crate) struct OutArg {
    /// Keep the replays in this folder, which must be new or empty
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl OutArg {
    pub(crate) fn apply(&self, host: &Host, duels: &mut Duels) -> Result<()> {
        let Some(dir) = &self.out else { return Ok(()) };
        let entries = fs::create_dir_all(dir).and_then(|()| fs::read_dir(dir));
        if entries
            .map_err(|it| bad_input(dir.display(), format!("cannot make it a folder: {it}")))?
            .next()
            .is_some()
        {
            return Err(bad_input(
                dir.display(),
                "it is not empty, and nothing is overwritten; give a new folder",
            ));
        }
        // So that the replays can still be checked when the game's file has been edited.
        duels.field.ruleset.game.file().iter().for_each(|file| host.cache_module(&file.contents));
        duels.folder = Some(dir.clone());
        Ok(())
    }

    pub(crate) fn note(&self) -> Option<String> {
        Some(format!("The replays are in {}.", self.out.as_ref()?.display()))
    }
}

/// Admits the bots that the command line names.
pub(crate) fn admit<'a>(
    host: &Host,
    config: &Config,
    ruleset: Ruleset,
    arguments: impl IntoIterator<Item = &'a String>,
) -> Result<Duels> {
    Duels::new(config, ruleset, |ruleset| {
        let arguments = Vec::from_iter(arguments);
        let admitted = arguments.iter().map(|argument| setup::admit(host, ruleset, argument));
        let (names, bots): (Vec<_>, Vec<_>) = admitted.collect::<Result<_>>()?;
        let name = |(name, argument): (&String, &&String)| match names
            .iter()
            .filter(|it| *it == name)
            .count()
        {
            1 => name.clone(),
            _ => with_folder(name, argument),
        };
        Ok(names.iter().zip(&arguments).map(name).zip(bots).collect())
    })
}

/// Tells apart files of one name. Every build is called `bot`, so its folder alone names it.
fn with_folder(name: &str, argument: &str) -> String {
    let path = Path::new(arena_host::split_params(argument).0);
    let Some(folder) = path.parent().filter(|it| path.exists() && it.file_name().is_some()) else {
        return name.to_owned();
    };
    match name.strip_prefix("bot").filter(|it| it.is_empty() || it.starts_with(',')) {
        Some(params) => format!("{}{params}", folder.display()),
        None => folder.join(name).display().to_string(),
    }
}

/// A score that comes from crashes says little of strategy, so they are pointed out.
pub(crate) fn fault_notes(names: &[String], bouts: &[Bout]) -> Vec<String> {
    let note = |(entrant, name)| {
        let own = bouts.iter().flat_map(Bout::seats).filter(|&(_, _, seated, _)| seated == entrant);
        let mut faults = own.filter_map(|(.., record)| record.fault.as_ref());
        let first = hanging(&faults.next()?.to_string());
        Some(format!("{name} had {}. The first:\n  {first}", counted(1 + faults.count(), "fault")))
    };
    names.iter().enumerate().filter_map(note).collect()
}
