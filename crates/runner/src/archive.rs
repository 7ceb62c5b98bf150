//! Opens finished results, and finds the bots that played them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use arena_host::{GameFile, Host, Ruleset, is_bot_file, is_script, read_script};
use arena_referee::replay::ReplayError;
use arena_store::{Archive, DATABASE, Manifest, hash_file};
use arena_tournament::config::Guards;
use walkdir::WalkDir;

use crate::{Error, KeptGames};

/// What to do about a replay that is damaged.
pub const REPAIR_ADVICE: &str =
    "delete it, and `arena run` plays it again; on a hill, add --runs 0";
/// How many folders deep a bot may lie within a folder of bots.
const MAX_DEPTH: usize = 3;

/// Reads a results folder or a site.
pub fn open_archive(dir: &Path) -> Result<Archive, Error> {
    Archive::open(dir)?.ok_or_else(|| {
        let problem =
            format!("it has no {DATABASE} with results; give the folder that `arena run` wrote");
        Error::input(dir.display(), problem)
    })
}

/// What the games of `archive` were played under. `game` is a file that its game must be.
pub fn ruleset_of(
    host: &Host,
    archive: &Archive,
    game: Option<&GameFile>,
) -> Result<Ruleset, Error> {
    let (Manifest { terms, guards, .. }, index) = (&archive.manifest, archive.index().display());
    if game.is_some() && terms.program.is_none() {
        return Err(Error::NoGame(format!(
            "{index}: its game is {:.40}, which is built in",
            terms.game
        )));
    }
    let files = KeptGames::new(archive.dir()).insisting_on(game.cloned());
    Ruleset::from_terms(host, terms, *guards, &files).map_err(|error| match error {
        ReplayError::NoGame(cause) => Error::NoGame(format!("{index}: {cause}")),
        _ => Error::Host(format!("{index}: {error}")),
    })
}

/// The bots' files and the scripts' folders under `dir`. It passes over those that cannot be read.
pub fn files_by_hash(dir: &Path, guards: Guards) -> Result<BTreeMap<String, PathBuf>, Error> {
    fs::read_dir(dir)
        .map_err(|error| Error::input(dir.display(), format!("cannot read it: {error}")))?;
    let hash = |path: &Path| match path.is_dir() {
        true if is_script(path) => {
            Some(blake3::hash(&read_script(path, guards.module_mb).ok()?).to_string())
        }
        false if path.is_file() && is_bot_file(path) => hash_file(path).ok(),
        _ => None,
    };
    let walk = WalkDir::new(dir).follow_links(true).max_depth(MAX_DEPTH + 1).sort_by_file_name();
    Ok(walk
        .into_iter()
        .flatten()
        .filter_map(|it| Some((hash(it.path())?, it.into_path())))
        .collect())
}
