//! A tournament with all its bouts, read from a results folder or a published site.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use arena_referee::GameRecord;
use arena_tournament::Pairing;
use arena_tournament::hill::PastRun;
use serde::{Deserialize, Serialize};

use crate::{BoutId, DATABASE, Manifest, Store, StoreError, StoredBout, io, to_json};

/// What a site has in place of the database.
pub const SITE_INDEX: &str = "audit.json";
/// A round robin and a hill are still written in format 1, which the first release can read.
const SITE_FORMAT: u32 = 2;
const MAX_INDEX_BYTES: u64 = 4 << 30;

/// A tournament and those of its bouts that are stored.
#[derive(Serialize, Deserialize)]
pub struct Archive {
    /// The version of the format.
    arena_site: u32,
    /// Which edition of the pages a site has. `None` for a results folder.
    pub edition: Option<String>,
    pub manifest: Manifest,
    /// Of a hill: every finished run, this one included.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub history: Vec<PastRun>,
    bouts: BTreeMap<BoutId, StoredBout>,
    /// Of a hill in a results folder, the secret that its runs' seeds come from.
    #[serde(skip)]
    pub hill_seed: Option<String>,
    /// It is not the run that the folder's history and exports end with.
    #[serde(skip)]
    pub is_earlier_run: bool,
    /// The file that it was read from.
    #[serde(skip)]
    index: PathBuf,
}

impl Archive {
    /// `None` if `dir` is neither a results folder with results nor a site.
    pub fn open(dir: &Path) -> Result<Option<Self>, StoreError> {
        match Store::read(dir)? {
            // Otherwise a sound database would vouch for pages that were never looked at.
            Some(_) if dir.join(SITE_INDEX).exists() => Err(StoreError::Damaged {
                path: dir.join(SITE_INDEX),
                cause: format!("a site has no {DATABASE} beside this file; remove one of the two"),
            }),
            Some(store) => {
                let Some(manifest) = store.manifest()? else { return Ok(None) };
                let mut archive = Self::of_store(&store, manifest)?;
                for run in store.runs() {
                    archive.history.push(run?.in_brief());
                }
                Ok(Some(archive))
            }
            None if dir.join(SITE_INDEX).is_file() => Self::of_site(dir.join(SITE_INDEX)).map(Some),
            None => Ok(None),
        }
    }

    /// An earlier run of the hill in a results folder, with no history. A site has none of these.
    pub fn earlier_run(&self, number: u32) -> Result<Option<Self>, StoreError> {
        let Some(store) = Store::read(self.dir())? else { return Ok(None) };
        let archive = store.run(number)?.map(|it| Self::of_store(&store, it)).transpose()?;
        Ok(archive.map(|archive| Self { is_earlier_run: true, ..archive }))
    }

    fn of_store(store: &Store, manifest: Manifest) -> Result<Self, StoreError> {
        let mut bouts = BTreeMap::new();
        for id in manifest.distinct_bouts().into_keys() {
            bouts.extend(store.bout(id, &manifest)?.map(|bout| (id, bout)));
        }
        let (index, is_endless) =
            (store.dir().join(DATABASE), manifest.round.format().is_endless());
        Ok(Self {
            arena_site: if matches!(manifest.round.pairing, Pairing::RoundRobin | Pairing::Hill(_))
            {
                1
            } else {
                SITE_FORMAT
            },
            edition: None,
            manifest,
            history: Vec::new(),
            bouts,
            hill_seed: is_endless.then(|| store.hill_seed("")).transpose()?,
            is_earlier_run: false,
            index,
        })
    }

    fn of_site(index: PathBuf) -> Result<Self, StoreError> {
        #[derive(Deserialize)]
        struct Version {
            arena_site: u32,
        }

        let damaged = |cause: String| StoreError::Damaged { path: index.clone(), cause };
        if fs::metadata(&index).map_err(io(&index))?.len() > MAX_INDEX_BYTES {
            return Err(damaged(format!("it is over {} GiB", MAX_INDEX_BYTES >> 30)));
        }
        let bytes = fs::read(&index).map_err(io(&index))?;
        let json = &*arena_text::decode(&bytes).map_err(|it| damaged(it.to_string()))?;
        if let Ok(Version { arena_site: version }) = serde_json::from_str(json)
            && version > SITE_FORMAT
        {
            return Err(StoreError::TooNew { path: index, version });
        }
        let archive: Self = serde_json::from_str(json).map_err(|it| damaged(it.to_string()))?;
        archive.manifest.validate().map_err(damaged)?;
        for (&id, bout) in &archive.bouts {
            bout.validate(id, &archive.manifest).map_err(damaged)?;
        }
        Ok(Self { index, edition: archive.edition.or(Some(String::new())), ..archive })
    }

    /// Drops what only the organiser may see, for a site with that `edition` of the pages.
    pub fn make_public(&mut self, edition: &str, reveals_seed: bool) {
        self.edition = Some(edition.to_owned());
        self.manifest.make_public(reveals_seed);
        for bout in self.bouts.values_mut() {
            bout.games = bout.games.iter().map(GameRecord::public).collect();
        }
    }

    /// The contents of [`SITE_INDEX`].
    pub fn to_json(&self) -> String {
        to_json(self)
    }

    pub fn bout(&self, id: BoutId) -> Option<&StoredBout> {
        self.bouts.get(&id)
    }

    pub fn bouts(&self) -> impl Iterator<Item = (BoutId, &StoredBout)> {
        self.bouts.iter().map(|(&id, bout)| (id, bout))
    }

    pub fn index(&self) -> &Path {
        &self.index
    }

    pub fn dir(&self) -> &Path {
        self.index.parent().unwrap_or(Path::new(""))
    }
}
