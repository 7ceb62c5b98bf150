//! Checks that the files of a site follow from its data.

use std::fs;
use std::path::Path;

use arena_host::Ruleset;
use arena_runner::Error;
use arena_site::{EDITION, FileKind, MODULES, Publication};
use arena_store::{Archive, BUILTIN_FOLDER, GAME_FOLDER, INTERPRETER_FOLDER, hash_file};
use arena_text::excerpt;
use rayon::prelude::*;

use crate::edition::Edition;
use crate::files::{has_older_json, has_text};
use crate::{Findings, Problem, old_pages};

pub(crate) fn check(
    ruleset: Ruleset,
    archive: Archive,
    findings: &mut Findings,
) -> Result<(), Error> {
    let (dir, id) = (archive.dir().to_owned(), archive.edition.clone().unwrap_or_default());
    let older = Edition::released(&id).filter(|_| id != EDITION);
    if id != EDITION && older.is_none() {
        findings.problems.push(Problem::new(
            archive.index(),
            format!(
                "no release of arena up to this one has written pages of the edition {:?}; \
             if a later release wrote the site, verify it with that one",
                excerpt(&id, 40)
            ),
        ));
        return Ok(());
    }
    findings.problems.extend(changed_bots(&archive));
    let publication = Publication::of_site(ruleset, archive)?;

    let check = |&(name, kind): &(&str, FileKind)| {
        let path = dir.join(name);
        let holds = |is_same: fn(&Path, &[u8]) -> bool| {
            publication.contents(name).is_ok_and(|it| is_same(&path, &it))
        };
        let is_right = match (kind, older) {
            (FileKind::Data, _) | (FileKind::Asset, Some(_)) => true,
            (FileKind::Page, Some(edition)) => {
                return old_pages::check(&path, name, edition, publication.site())
                    .err()
                    .map(|it| Problem::new(path, it));
            }
            (FileKind::Json, Some(_)) => holds(has_older_json),
            (_, None) => holds(has_text),
        };
        let problem =
            if path.exists() { "it does not follow from the bouts" } else { "it is missing" };
        (!is_right).then(|| Problem::new(path, problem))
    };
    findings.problems.par_extend(Vec::from_iter(publication.files()).par_iter().filter_map(check));
    if let Some(edition) = older {
        findings.problems.extend(edition.check_assets(&dir));
        findings.notes.push(
            "An earlier release wrote the pages. Their scripts and style sheets are that release's, and the \
             leaderboard's table matches the standings. The rest of the pages' text was not checked."
                .to_owned(),
        );
    }
    Ok(())
}

/// Each published bot, game or interpreter that is named after a hash, and does not have that hash.
fn changed_bots(archive: &Archive) -> Vec<Problem> {
    let folders = [MODULES, BUILTIN_FOLDER, GAME_FOLDER, INTERPRETER_FOLDER]
        .map(|name| fs::read_dir(archive.dir().join(name)));
    let mut paths: Vec<_> =
        folders.into_iter().flatten().flatten().flatten().map(|it| it.path()).collect();
    paths.sort();
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let bots = archive.manifest.entrants.iter().filter_map(|it| it.blake3.as_deref());
        let mut hashes =
            bots.chain(archive.manifest.interpreters()).chain(archive.manifest.terms.game_hash());
        let claimed = hashes.find(|&it| name.contains(it));
        claimed.is_some_and(|hash| !path.is_file() || hash_file(path).ok().as_deref() != Some(hash))
    });
    paths.into_iter().map(|path| Problem::new(path, "it has been changed")).collect()
}
