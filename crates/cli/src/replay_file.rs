//! Writes a replay and its notes so that a game which fails leaves whatever was there.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use arena_disk::{Draft, Durability};
use arena_host::{Replay, notes_path};
use arena_referee::replay::{Header, Notes, Recorder};

use crate::failure::bad_input;

pub(crate) struct ReplayFiles {
    path: PathBuf,
    replay: Draft,
    notes: Draft,
}

impl ReplayFiles {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let refuse = |path: &Path, what| {
            Err(bad_input(
                path.display(),
                format!("it exists and is not {what}, so it is not overwritten"),
            ))
        };
        let notes = notes_path(path);
        if has_contents(path) && !matches!(Replay::open(path), Ok(Ok(_))) {
            return refuse(path, "a replay");
        } else if has_contents(&notes) && !is_gzip(&notes) {
            return refuse(&notes, "a replay's notes");
        }
        let folder = arena_disk::folder_of(path);
        if !folder.is_dir() {
            return Err(bad_input(path.display(), "its folder does not exist"));
        }
        let create = || {
            Draft::new_in(folder).map_err(|it| {
                bad_input(path.display(), format!("cannot write there: {}", it.kind()))
            })
        };
        Ok(Self { path: path.to_owned(), replay: create()?, notes: create()? })
    }

    pub(crate) fn begin(&self, header: &Header) -> Result<(Recorder, Notes<'static>)> {
        let notes = self.notes.file().try_clone()?;
        let recorder = Recorder::new(Box::new(self.replay.file().try_clone()?), header);
        Ok((recorder, Notes::new(header, || Ok(notes))))
    }

    pub(crate) fn save(self, recorder: Recorder, notes: Notes) -> Result<()> {
        let notes_path = notes_path(&self.path);
        let save = || {
            recorder.finish()?;
            if notes.finish()? {
                self.notes.save(&notes_path, Durability::Whole)?;
            } else if notes_path.exists() {
                fs::remove_file(&notes_path)?;
            }
            self.replay.save(&self.path, Durability::Whole)
        };
        save().with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn has_contents(path: &Path) -> bool {
    path.metadata().is_ok_and(|it| !it.is_file() || it.len() > 0)
}

fn is_gzip(path: &Path) -> bool {
    let mut magic = [0; 2];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && magic == *b"\x1f\x8b"
}
