//! The files of a published site, and where each one's bytes come from.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use arena_host::{Ruleset, bundle_extension, notes_path, read_script};
use arena_runner::report::RunJson;
use arena_runner::{
    Error, KeptBuiltins, KeptGames, KeptInterpreters, REPAIR_ADVICE, Results, files_by_hash,
};
use arena_store::{Archive, SITE_INDEX, Store, hash_file};
use serde_json::json;

use crate::folder::{self, Changes};
use crate::site::{Page, Site};
use crate::{EDITION, viewer};

/// Within a site: the entrants' files, if they are published.
pub const MODULES: &str = "modules";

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
    /// The hashes of the entrants that are built-in bots.
    builtins: BTreeSet<String>,
}

/// What a file of a site is, to an audit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Page,
    /// A script, a style sheet or the viewer's engine.
    Asset,
    /// A download to which later editions may add fields.
    Json,
    /// A replay, a bot or a table, which is the same in every edition.
    Data,
}

enum Content {
    Page(Page),
    Asset(&'static [u8]),

    Data(Vec<u8>),
    Json(Vec<u8>),
    /// A file, and the hash that it must have if that is known.
    Copy(PathBuf, Option<String>),
}

impl Publication {
    /// Takes what [`arena_runner::open_archive`] and [`arena_runner::ruleset_of`] give.
    pub fn new(
        ruleset: Ruleset,
        mut archive: Archive,
        disclosure: &Disclosure,
    ) -> Result<Self, Error> {
        archive.make_public(EDITION, disclosure.seed);
        let mut site = Site::new(ruleset, archive.manifest.clone(), Results::of(&archive));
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
        let guards = archive.manifest.guards;
        let mut found =
            disclosure.bots.as_deref().map(|it| files_by_hash(it, guards)).transpose()?;
        for hash in archive.manifest.entrants.iter().flat_map(|entrant| &entrant.blake3) {
            if let Some((hash, path)) = found.as_mut().and_then(|it| it.remove_entry(hash)) {
                let (extension, content) = if path.is_dir() {
                    let bundle = read_script(&path, guards.module_mb)
                        .map_err(|it| Error::input(path.display(), it))?;
                    (bundle_extension(&bundle).into(), Content::Data(bundle))
                } else {
                    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
                    (extension, Content::Copy(path, Some(hash.clone())))
                };
                let name = format!("{MODULES}/{hash}.{}", extension.display());
                site.modules.insert(hash, name.clone());
                files.insert(name, content);
            }
        }
        for hash in archive.manifest.interpreters() {
            let path = KeptInterpreters::new(archive.dir()).path(hash);
            if let Some((name, path)) = KeptInterpreters::file_name(hash).zip(path) {
                files.insert(name, Content::Copy(path, Some(hash.to_owned())));
            }
        }
        if let Some(file) = site.ruleset.game.file() {
            files.insert(KeptGames::file_name(file), Content::Data(file.contents.to_vec()));
        }

        let (kept, mut builtins) =
            (KeptBuiltins::new(&site.ruleset.game, archive.dir()), BTreeSet::new());
        for builtin in
            archive.manifest.entrants.iter().filter_map(|it| kept.find(it.blake3.as_ref()?))
        {
            builtins.insert(builtin.hash());
            files.insert(kept.file_name(&builtin), Content::Data(builtin.module.to_vec()));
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
        let tables = site
            .results
            .exports(&site.manifest.round)
            .into_iter()
            .map(|(name, csv)| (name, Content::Data(csv)));
        files.extend(others.into_iter().chain(tables).map(|(name, it)| (name.to_owned(), it)));
        files.extend(viewer::ASSETS.map(|(name, it)| (name.to_owned(), Content::Asset(it))));
        files.extend(site.pages().into_iter().map(|page| (site.path(page), Content::Page(page))));
        Ok(Self { site, files, builtins })
    }

    /// What the site that `archive` was read from should hold.
    pub fn of_site(ruleset: Ruleset, archive: Archive) -> Result<Self, Error> {
        let bots = Some(archive.dir().join(MODULES)).filter(|dir| dir.is_dir());
        let seed = archive.manifest.round.seed.is_some();
        Self::new(ruleset, archive, &Disclosure { seed, logs: true, bots })
    }

    /// The entrants whose files are neither built in nor among those published.
    pub fn entrants_without_files(&self) -> Vec<&str> {
        let has_file =
            |hash: &String| self.site.modules.contains_key(hash) || self.builtins.contains(hash);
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
        folder::update(dir, &names, |name| self.contents(name), on_file)
    }

    pub fn site(&self) -> &Site {
        &self.site
    }

    /// Each file's path from the top of the site, and its kind.
    pub fn files(&self) -> impl Iterator<Item = (&str, FileKind)> {
        let kind = |content: &Content| match content {
            Content::Page(_) => FileKind::Page,
            Content::Asset(_) => FileKind::Asset,
            Content::Json(_) => FileKind::Json,
            Content::Data(_) | Content::Copy(..) => FileKind::Data,
        };
        self.files.iter().map(move |(name, content)| (&**name, kind(content)))
    }

    /// Of one of its [files](Publication::files).
    pub fn contents(&self, name: &str) -> Result<Vec<u8>, Error> {
        match &self.files[name] {
            Content::Page(page) => Ok(self.site.render(*page).0.into_bytes()),
            Content::Asset(bytes) => Ok(bytes.to_vec()),
            Content::Data(bytes) | Content::Json(bytes) => Ok(bytes.clone()),
            Content::Copy(path, hash) => read_checked(path, hash.as_deref()),
        }
    }
}

fn read_checked(path: &Path, hash: Option<&str>) -> Result<Vec<u8>, Error> {
    let is_replay = path.extension().is_some_and(|it| it == "replay" || it == "notes");
    let advice = if is_replay { REPAIR_ADVICE } else { "restore it" };
    let problem = |problem: String| Error::input(path.display(), format!("{problem}; {advice}"));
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
