//! The uploads and replays of a data folder.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use arena_disk::{Draft, Durability};

use super::{Data, Lock, Upload};
use crate::{LiveBoutId, StoreError, io};

/// The most bouts that one call deletes, so that it never keeps an upload waiting for long.
const PRUNED_AT_ONCE: usize = 1000;

/// A folder of files within the data folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subfolder {
    Modules,
    Sources,
    Replays,
    Drafts,
}

impl Subfolder {
    pub(super) const ALL: [Self; 4] = [Self::Modules, Self::Sources, Self::Replays, Self::Drafts];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Modules => "modules",
            Self::Sources => "sources",
            Self::Replays => "replays",
            Self::Drafts => "drafts",
        }
    }
}

/// An upload that is being written. Unless it is [kept](Data::keep), it is deleted.
pub struct UploadDraft {
    file: Draft,
    hasher: blake3::Hasher,
    extension: String,
}

impl UploadDraft {
    pub fn append(&mut self, bytes: &[u8]) -> Result<(), StoreError> {
        self.hasher.update(bytes);
        self.file.file().write_all(bytes).map_err(io(self.file.path()))
    }

    pub fn bytes(&self) -> u64 {
        self.hasher.count()
    }

    /// Waits until the disk has it all.
    pub fn seal(&self) -> Result<Upload, StoreError> {
        self.file.file().sync_data().map_err(io(self.file.path()))?;
        Ok(Upload {
            blake3: self.hasher.finalize().to_string(),
            bytes: self.bytes(),
            extension: self.extension.clone(),
        })
    }
}

impl Data {
    pub fn subfolder(&self, subfolder: Subfolder) -> PathBuf {
        self.dir.join(subfolder.name())
    }

    pub fn draft(&self, extension: &str) -> Result<UploadDraft, StoreError> {
        let dir = self.subfolder(Subfolder::Drafts);
        let file = Draft::new_in(&dir).map_err(io(&dir))?;
        Ok(UploadDraft { file, hasher: blake3::Hasher::new(), extension: extension.to_owned() })
    }

    /// Moves a `draft` to its place. `upload` is what [sealing](UploadDraft::seal) it gave.
    pub fn keep(
        &self,
        draft: UploadDraft,
        subfolder: Subfolder,
        upload: &Upload,
    ) -> Result<(), StoreError> {
        let path = self.upload_path(subfolder, upload);
        draft.file.save(&path, Durability::Synced).map_err(io(&path))
    }

    /// Makes the names of the files on `subfolder` durable.
    pub fn sync(&self, subfolder: Subfolder) -> Result<(), StoreError> {
        let dir = self.subfolder(subfolder);
        arena_disk::sync_folder(&dir).map_err(io(&dir))
    }

    pub fn upload_path(&self, subfolder: Subfolder, upload: &Upload) -> PathBuf {
        self.subfolder(subfolder).join(format!("{}.{}", upload.blake3, upload.extension))
    }

    /// Its notes, if it has any, are beside it.
    pub fn replay_path(&self, id: LiveBoutId, game: usize) -> PathBuf {
        self.subfolder(Subfolder::Replays).join(id.game(game)).with_extension("replay")
    }

    /// Deletes whatever files the games of a bout have.
    pub fn delete_replays(&self, id: LiveBoutId, games: usize) {
        for path in (0..games).map(|game| self.replay_path(id, game)) {
            let _ = fs::remove_file(path.with_extension("notes"));
            let _ = fs::remove_file(path);
        }
    }

    /// Deletes the oldest bouts that are neither `needed` nor `spared`, until the rest fit in `max_bytes`.
    pub fn prune(
        &self,
        max_bytes: u64,
        needed: impl FnOnce() -> BTreeSet<u32>,
        spared: &[LiveBoutId],
    ) -> Result<(), StoreError> {
        let mut excess =
            self.read_at_length(|tables| tables.bout_bytes())?.saturating_sub(max_bytes);
        let Some(_lock) = self.try_lock(Lock::Pruning)?.filter(|_| excess > 0) else {
            return Ok(());
        };
        let (needed, mut deleted) = (needed(), Vec::new());
        self.write(|tables| {
            let spare = tables.bout_numbers()?.into_iter().rev().filter(|it| !needed.contains(it));
            for number in spare.take(PRUNED_AT_ONCE) {
                let Some(bout) = tables.numbered_bout(number)?.filter(|_| excess > 0) else {
                    break;
                };
                if spared.contains(&bout.id) {
                    continue;
                }
                tables.delete_bout(number)?;
                excess = excess.saturating_sub(bout.bytes);
                deleted.push((bout.id, bout.games.len()));
            }
            Ok::<_, StoreError>(())
        })?;
        deleted.into_iter().for_each(|(id, games)| self.delete_replays(id, games));
        Ok(())
    }

    /// Deletes the drafts and replays that a killed server left. No server may be running.
    pub fn sweep(&self) -> Result<(), StoreError> {
        let list = |subfolder| {
            let dir = self.subfolder(subfolder);
            files_in(&dir).map_err(io(&dir))
        };
        let mut litter = list(Subfolder::Drafts)?;
        let stored = BTreeSet::from_iter(self.read(|tables| tables.bout_ids())?);
        for path in list(Subfolder::Replays)? {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if let Some(id) = name.split('-').next().and_then(|it| it.parse().ok())
                && !stored.contains(&id)
            {
                litter.push(path);
            }
        }
        let remove = |path: &Path| {
            if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
        };
        litter.iter().try_for_each(|path| remove(path).map_err(io(path)))
    }
}

fn files_in(dir: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(dir)?.map(|entry| Ok(entry?.path())).collect()
}
