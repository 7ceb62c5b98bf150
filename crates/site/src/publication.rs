//! The files of a published site, and where each one's bytes come from.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use arena_host::report::RunJson;
use arena_host::{Contest, Error, REPAIR_ADVICE, Results, files_by_hash, has_text, notes_path};
use arena_store::{Archive, Entrant, SITE_INDEX, Store, hash_file};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::folder::{self, Changes};
use crate::site::{Page, Site};
use crate::{EDITION, viewer};

const MODULES: &str = "modules";

/// What a site holds only if the organiser asks.
#[derive(Clone, Debug, Default)]
pub struct Disclosure {
    /// The seed and the contestants' numbers.
    pub seed: bool,
    /// The bots' logs and drawings.
    pub logs: bool,
    /// The entrants' files, to be found in this folder.
    pub bots: Option<PathBuf>,
}

/// Every file of a site.
pub struct Publication {
    site: Site,
    files: BTreeMap<String, Content>,
}

enum Content {
    Page(Page),
    Asset(&'static [u8]),
    /// A download that [`arena_host::Audit`] checks.
    Data(Vec<u8>),
    Json(Vec<u8>),
    /// A file, and the hash that it must have if that is known.
    Copy(PathBuf, Option<String>),
}

impl Publication {
    /// Takes what [`Contest::open_archive`] gives.
    pub fn new(
        contest: Contest,
        mut archive: Archive,
        disclosure: &Disclosure,
    ) -> Result<Self, Error> {
        archive.make_public(EDITION, disclosure.seed);
        let mut site = Site::new(contest, archive.manifest.clone(), Results::of(&archive));
        site.history.clone_from(&archive.history);
        if archive.manifest.standings.as_ref() != Some(&site.results.standings) {
            let problem = "its standings do not follow from its bouts; `arena verify` says more";
            return Err(Error::input(archive.index().display(), problem));
        }
        let mut files = BTreeMap::new();
        for (id, bout) in archive.bouts() {
            for (game, hash) in bout.replays.iter().enumerate() {
                let name = Store::replay_name(&id.game(game));
                let path = archive.dir().join(&name);
                if disclosure.logs && notes_path(&path).is_file() {
                    let notes = notes_path(Path::new(&name)).display().to_string();
                    site.notes.insert(id.game(game), notes.clone());
                    files.insert(notes, Content::Copy(notes_path(&path), None));
                }
                files.insert(name, Content::Copy(path, Some(hash.clone())));
            }
        }
        let mut found = disclosure.bots.as_deref().map(files_by_hash).transpose()?;
        for hash in archive.manifest.entrants.iter().flat_map(|entrant| &entrant.blake3) {
            if let Some((hash, path)) = found.as_mut().and_then(|it| it.remove_entry(hash)) {
                let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
                let name = format!("{MODULES}/{hash}.{}", extension.display());
                site.modules.insert(hash.clone(), name.clone());
                files.insert(name, Content::Copy(path, Some(hash)));
            }
        }

        let to_json = |json: serde_json::Result<_>| Content::Json(json.expect("results serialise"));
        let standings = json!({"standings": site.results.standings});
        let others = [
            (SITE_INDEX, Content::Data(archive.to_json().into_bytes())),
            ("standings.json", to_json(serde_json::to_vec(&standings))),
            (
                "results.json",
                to_json(serde_json::to_vec(&RunJson::new(&site.manifest, &site.results))),
            ),
            // GitHub Pages would otherwise run the site through Jekyll, which is slow.
            (".nojekyll", Content::Data(Vec::new())),
        ];
        let tables =
            site.results.exports().into_iter().map(|(name, csv)| (name, Content::Data(csv)));
        files.extend(others.into_iter().chain(tables).map(|(name, it)| (name.to_owned(), it)));
        files.extend(viewer::ASSETS.map(|(name, it)| (name.to_owned(), Content::Asset(it))));
        files.extend(site.pages().into_iter().map(|page| (site.path(page), Content::Page(page))));
        Ok(Self { site, files })
    }

    /// What the site that `archive` was read from should hold.
    pub fn of_site(contest: Contest, archive: Archive) -> Result<Self, Error> {
        let bots = Some(archive.dir().join(MODULES)).filter(|dir| dir.is_dir());
        let seed = archive.manifest.seed.is_some();
        Self::new(contest, archive, &Disclosure { seed, logs: true, bots })
    }

    /// Whether the site that `archive` was read from has the pages that this build writes.
    pub fn is_current(archive: &Archive) -> bool {
        archive.edition.as_deref() == Some(EDITION)
    }

    /// The entrants whose files are neither built in nor among those published.
    pub fn entrants_without_files(&self) -> Vec<&str> {
        let builtins = self.site.contest.game.builtins.iter();
        let builtins: Vec<_> = builtins.map(|bot| blake3::hash(bot.module).to_string()).collect();
        let has_file =
            |hash: &String| self.site.modules.contains_key(hash) || builtins.contains(hash);
        let entrants = self.site.manifest.entrants.iter();
        entrants
            .filter(|it| !it.blake3.as_ref().is_some_and(has_file))
            .map(|it| &*it.name)
            .collect()
    }

    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    /// Brings `dir` up to date. It removes only files that an earlier call wrote.
    pub fn write(&self, dir: &Path, on_file: impl Fn() + Sync) -> Result<Changes, Error> {
        let names: Vec<&str> = self.files.keys().map(String::as_str).collect();
        folder::update(dir, &names, |name| self.bytes(&self.files[name]), on_file)
    }

    /// Names each JSON download in `dir` that differs, and with `pages` each page and asset too.
    pub fn check(&self, dir: &Path, pages: bool) -> Vec<String> {
        let check = |(name, content): (&String, &Content)| {
            let path = dir.join(name);
            let holds = match content {
                Content::Page(page) if pages => {
                    has_text(&path, self.site.render(*page).0.as_bytes())
                }
                Content::Asset(bytes) if pages => has_text(&path, bytes),
                Content::Json(json) => {
                    has_text(&path, json) || !pages && has_older_json(&path, json)
                }
                _ => true,
            };
            let problem =
                if path.exists() { "does not follow from the bouts" } else { "is missing" };
            (!holds).then(|| format!("{}: it {problem}", path.display()))
        };
        let mut problems: Vec<String> = self.files.par_iter().filter_map(check).collect();
        for path in
            fs::read_dir(dir.join(MODULES)).into_iter().flatten().flatten().map(|it| it.path())
        {
            let name = format!("{MODULES}/{}", path.file_name().unwrap_or_default().display());
            let is_claimed =
                |it: &Entrant| it.blake3.as_ref().is_some_and(|hash| name.contains(hash));
            if self.site.manifest.entrants.iter().any(is_claimed) && !self.files.contains_key(&name)
            {
                problems.insert(0, format!("{}: it has been changed", path.display()));
            }
        }
        problems
    }

    fn bytes(&self, content: &Content) -> Result<Vec<u8>, Error> {
        match content {
            Content::Page(page) => Ok(self.site.render(*page).0.into_bytes()),
            Content::Asset(bytes) => Ok(bytes.to_vec()),
            Content::Data(bytes) | Content::Json(bytes) => Ok(bytes.clone()),
            Content::Copy(path, hash) => read_checked(path, hash.as_deref()),
        }
    }
}

fn read_checked(path: &Path, hash: Option<&str>) -> Result<Vec<u8>, Error> {
    let problem =
        |problem: String| Error::input(path.display(), format!("{problem}; {REPAIR_ADVICE}"));
    let unreadable = |error| problem(format!("cannot read it: {error}"));
    if !path.is_file() {
        return Err(problem("it is missing".to_owned()));
    } else if let Some(hash) = hash
        && hash_file(path).map_err(unreadable)? != hash
    {
        return Err(problem("it has been changed".to_owned()));
    }
    fs::read(path).map_err(unreadable)
}

/// Whether the file holds `expected`, less any fields that were added after it was written.
fn has_older_json(path: &Path, expected: &[u8]) -> bool {
    fn is_within(old: &Value, new: &Value) -> bool {
        match (old, new) {
            (Value::Object(old), Value::Object(new)) => {
                // Versions add a field here and there. A file that lacks most has been gutted.
                2 * old.len() > new.len()
                    && old
                        .iter()
                        .all(|(key, old)| new.get(key).is_some_and(|new| is_within(old, new)))
            }
            (Value::Array(old), Value::Array(new)) => {
                old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_within(old, new))
            }
            _ => old == new,
        }
    }
    let parse = |bytes: &[u8]| serde_json::from_slice::<Value>(bytes).ok();
    let is_small =
        path.metadata().is_ok_and(|it| it.is_file() && it.len() <= 2 * expected.len() as u64);
    let found = is_small.then(|| parse(&fs::read(path).ok()?)).flatten();
    found.zip(parse(expected)).is_some_and(|(old, new)| is_within(&old, &new))
}
