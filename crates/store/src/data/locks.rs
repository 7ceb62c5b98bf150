//! Locks between the processes that use a data folder. The system releases one however its holder ends.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use arena_disk::Durability;
use serde::{Deserialize, Serialize};

use super::Data;
use crate::{StoreError, io, to_json};

/// Something that only one process may do at a time.
#[derive(Clone, Copy)]
pub enum Lock {
    /// Opening or closing the database.
    Opening,
    Serving,
    /// Playing the final, or copying it.
    Final,
    /// Held by whoever plays the final, so that others can see that it is under way.
    Playing,
    /// Playing a checkpoint, or copying the checkpoints.
    Checkpoint,
    /// Deleting old bouts, or relying on none being deleted.
    Pruning,
    /// Shared by uploads from their receipt until they are stored.
    Receiving,
}

/// How far the holder of a lock has got with its bouts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Progress {
    /// What is being played, such as a checkpoint's name or `round 3 of 7`.
    pub part: String,
    pub bouts_played: usize,
    pub bouts: usize,
}

impl Data {
    /// Tells other processes how far the holder of a lock has got. Nothing depends on its success.
    pub fn set_progress(&self, what: Lock, progress: &Progress) {
        let _ = arena_disk::write(
            &path(&self.dir, what).with_extension("progress"),
            to_json(progress).as_bytes(),
            Durability::Unsynced,
        );
    }

    /// `None` unless someone has that lock to themselves.
    pub fn progress(&self, what: Lock) -> Result<Option<Progress>, StoreError> {
        let read = || {
            serde_json::from_slice(
                &fs::read(path(&self.dir, what).with_extension("progress")).ok()?,
            )
            .ok()
        };
        Ok(self.is_locked(what)?.then(|| read().unwrap_or_default()))
    }

    /// `None` if another holds it.
    pub fn try_lock(&self, what: Lock) -> Result<Option<File>, StoreError> {
        try_lock(&self.dir, what)
    }

    /// Waits until nobody else holds it.
    pub fn lock(&self, what: Lock) -> Result<File, StoreError> {
        lock(&self.dir, what)
    }

    /// Whether someone has it to themselves.
    pub fn is_locked(&self, what: Lock) -> Result<bool, StoreError> {
        Ok(matches!(open(&self.dir, what)?.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Keeps out only those who want it for themselves.
    pub fn share_lock(&self, what: Lock) -> Result<File, StoreError> {
        let file = open(&self.dir, what)?;
        file.lock_shared().map_err(io(&self.dir)).map(|()| file)
    }
}

pub(super) fn try_lock(dir: &Path, what: Lock) -> Result<Option<File>, StoreError> {
    let file = open(dir, what)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(io(dir)(error)),
    }
}

pub(super) fn lock(dir: &Path, what: Lock) -> Result<File, StoreError> {
    let file = open(dir, what)?;
    file.lock().map_err(io(dir)).map(|()| file)
}

fn open(dir: &Path, what: Lock) -> Result<File, StoreError> {
    let path = path(dir, what);
    File::create(&path).map_err(io(&path))
}

fn path(dir: &Path, what: Lock) -> PathBuf {
    dir.join(match what {
        Lock::Opening => "opening.lock",
        Lock::Serving => "serving.lock",
        Lock::Final => "final.lock",
        Lock::Playing => "playing.lock",
        Lock::Checkpoint => "checkpoint.lock",
        Lock::Pruning => "pruning.lock",
        Lock::Receiving => "receiving.lock",
    })
}
