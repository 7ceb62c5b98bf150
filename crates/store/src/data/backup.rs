//! Copies a data folder that is in use.

use std::fs;
use std::path::Path;
use std::sync::PoisonError;

use super::files::files_in;
use super::{DATABASE, Data, Lock, Shelf, create_private_dir};
use crate::{StoreError, io, sql};

impl Data {
    /// Fills the empty folder `to` with a data folder as this one was at one moment.
    ///
    /// The caller holds [`Lock::Final`].
    pub fn back_up(&self, to: &Path) -> Result<(), StoreError> {
        let _lock = self.lock(Lock::Pruning)?;
        create_private_dir(to)?;

        // Every file that this copy names is there by now, and stays.
        let draft = to.join(DATABASE).with_extension("part");
        let reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        reader.execute("VACUUM INTO ?", [draft.to_string_lossy()]).map_err(sql(&draft))?;
        let shelves = [Shelf::Modules, Shelf::Sources, Shelf::Replays].map(|it| self.shelf(it));
        for dir in shelves.into_iter().chain([self.final_results(), self.final_site()]) {
            copy(&dir, &to.join(dir.file_name().unwrap_or_default())).map_err(io(&dir))?;
        }
        // Last, so that a backup which was cut short is not taken for a whole one.
        fs::rename(&draft, to.join(DATABASE)).map_err(io(to))
    }
}

/// Passes over what is not there: a bout that is abandoned takes its files with it.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        fs::create_dir(to)?;
        let copy_child = |path: &Path| copy(path, &to.join(path.file_name().unwrap_or_default()));
        return files_in(from)?.iter().try_for_each(|path| copy_child(path));
    }
    fs::copy(from, to).map(drop).or_else(|error| if from.exists() { Err(error) } else { Ok(()) })
}
