//! Works out who has entered, from `[[bots]]` and the pattern `entries`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use arena_host::{BACKSLASH_ADVICE, Params, Source};
use arena_tournament::config::ConfigError;

use crate::TournamentFile;

const MAX_STRAYS_LISTED: usize = 20;

/// What the `*` stood for, and the file.
type Match = (String, PathBuf);

/// An entry that is not withdrawn.
pub(crate) struct Candidate {
    pub name: String,
    pub source: Source,
    pub class: Option<String>,
    pub params: Params,
    /// Where it was entered, for errors.
    pub origin: String,
    /// Set for a match whose name is already taken.
    pub clash: Option<String>,
}

/// A `[[bots]]` table speaks for the match that has its name or its file.
pub(crate) fn candidates(
    &TournamentFile { config, document, base }: &TournamentFile,
    warn: &mut dyn FnMut(ConfigError),
) -> Result<Vec<Candidate>, ConfigError> {
    let fail = |key: &str, problem: String| ConfigError {
        origin: document.origin(key).to_owned(),
        problem,
    };
    let (mut matches, strays) = match &config.entries {
        Some(pattern) => expand(pattern, base).map_err(|problem| fail("entries", problem))?,
        None => Default::default(),
    };
    if let Some(pattern) = config.entries.as_ref().filter(|_| matches.is_empty()) {
        let advice = if pattern.contains(char::is_control) {
            format!("; {BACKSLASH_ADVICE}")
        } else {
            String::new()
        };
        warn(fail("entries", format!("`entries` matches no file{advice}")));
    }
    if !strays.is_empty() {
        let more = if strays.len() > MAX_STRAYS_LISTED { ", and more" } else { "" };
        let listed = strays[..strays.len().min(MAX_STRAYS_LISTED)].join(", ");
        warn(fail(
            "entries",
            format!("`entries` does not match these in its folder: {listed}{more}"),
        ));
    }
    let mut candidates = Vec::new();
    for (index, entry) in config.bots.iter().enumerate() {
        let key = format!("bots[{index}].source");
        let given = (!entry.source.is_empty()).then(|| Source::parse(&entry.source, base));
        let is_it = |(name, path): &Match| match &given {
            Some(source) => matches!(source, Source::File(file) if same_file(file, path)),
            None => name.to_lowercase() == entry.name.to_lowercase(),
        };
        let matched =
            matches.iter().position(is_it).map(|index| Source::File(matches.remove(index).1));
        match given.or(matched) {
            // Its file may have been deleted, or else the one that was meant is still playing.
            None if entry.withdrawn && !matches.is_empty() => {
                warn(fail(
                    &key,
                    format!(
                        "{:?} is withdrawn, but `entries` matches no file of that name; check the spelling",
                        entry.name
                    ),
                ));
            }
            _ if entry.withdrawn => {}
            Some(source) => candidates.push(Candidate {
                name: entry.name.clone(),
                source,
                class: entry.class.clone(),
                params: entry.params.clone(),
                origin: document.origin(&key).to_owned(),
                clash: None,
            }),
            None => {
                return Err(fail(
                    &key,
                    format!(
                        "{:?} has no `source`, and `entries` matches no file of that name",
                        entry.name
                    ),
                ));
            }
        }
    }

    let mut taken: BTreeMap<String, String> = config
        .bots
        .iter()
        .map(|entry| (entry.name.to_lowercase(), "a [[bots]] table".to_owned()))
        .collect();
    for (name, path) in matches {
        let clash = taken.get(&name.to_lowercase()).map(|holder| {
            format!("it repeats the name of {holder}; rename the file, or give it a [[bots]] table")
        });
        taken.entry(name.to_lowercase()).or_insert_with(|| format!("the entry {name:?}"));
        candidates.push(Candidate {
            name,
            source: Source::File(path),
            class: None,
            params: Params::new(),
            origin: document.origin("entries").to_owned(),
            clash,
        });
    }
    let limit = config.structure.format.max_entrants();
    if candidates.len() > limit {
        return Err(fail(
            "entries",
            format!("there are {} entries, and the limit is {limit}", candidates.len()),
        ));
    }
    Ok(candidates)
}

/// Each file that `pattern` matches, in any letter case, with what its one `*` stood for. If the
/// entries have a folder to themselves, also the names of what else is in it.
fn expand(pattern: &str, base: &Path) -> Result<(Vec<Match>, Vec<String>), String> {
    let pattern = pattern.trim().replace('\\', "/");
    let (before, after) = pattern.split_once('*').unwrap_or((&pattern, ""));
    let (folder, prefix) = before.split_at(before.rfind('/').map_or(0, |slash| slash + 1));
    let (suffix, inner) =
        after.split_once('/').map_or((after, None), |(suffix, inner)| (suffix, Some(inner)));
    let has_own_folder = !["", "./"].contains(&folder) && prefix.is_empty() && inner.is_none();
    let folder = base.join(folder);
    let listing = fs::read_dir(Path::new(".").join(&folder)).map_err(|error| {
        format!("`entries` cannot read the folder {}: {error}", folder.display())
    })?;

    let (mut matches, mut strays) = (Vec::new(), Vec::new());
    for file_name in listing.flatten().map(|entry| entry.file_name()) {
        let text = file_name.to_string_lossy();
        let end = text.len().checked_sub(suffix.len()).filter(|&end| end >= prefix.len());
        let parts = end.and_then(|end| {
            Some((text.get(..prefix.len())?, text.get(prefix.len()..end)?.trim(), text.get(end..)?))
        });
        let mut path = folder.join(&file_name);
        path.extend(inner);
        // Hidden files are what macOS and editors leave behind.
        if let Some((start, name, end)) = parts
            && start.eq_ignore_ascii_case(prefix)
            && end.eq_ignore_ascii_case(suffix)
            && !(name.is_empty() || text.starts_with('.'))
            && (inner.is_none() || folder.join(&file_name).is_dir())
        {
            matches.push((name.to_owned(), path));
        } else if has_own_folder && !text.starts_with('.') {
            strays.push(text.into_owned());
        }
    }
    matches.sort();
    strays.sort();
    Ok((matches, strays))
}

fn same_file(a: &Path, b: &Path) -> bool {
    a.file_name() == b.file_name()
        && (a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b)))
}
