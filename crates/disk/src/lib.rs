//! Writes files so that a reader sees the old contents or the new, and never a part, and reads
//! files within a limit.
//!
//! A [`Draft`] is written under a name of its own, and then renamed. One that is dropped is deleted.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("standings.csv");
//! arena_disk::write(&path, b"rank,name", arena_disk::Durability::Synced)?;
//! assert_eq!(std::fs::read(path)?, b"rank,name");
//! # std::io::Result::Ok(())
//! ```

use std::fs::{DirBuilder, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

/// Ends the name of every draft, so that those of a killed process can be found.
const SUFFIX: &str = ".arena-part";

/// What a power cut may do to a file that has been saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Durability {
    /// Damage or lose it. This is for files that can be made again, and does not wait for the disk.
    Unsynced,
    /// Lose it, but not damage it.
    Whole,
    /// Nothing.
    Synced,
}

/// A file that is being written.
pub struct Draft(NamedTempFile);

impl Draft {
    /// A draft with a random name, for a folder that has several writers.
    pub fn new_in(dir: &Path) -> io::Result<Self> {
        tempfile::Builder::new()
            .suffix(SUFFIX)
            .make_in(dir, |path| File::create_new(path))
            .map(Self)
    }

    /// The draft of `target`, for its only writer. It replaces one that a killed process left.
    pub fn of(target: &Path) -> io::Result<Self> {
        Self::open(target, File::options().write(true).create(true).truncate(true))
    }

    /// Takes over what was written at the [`draft_path`] of `target`.
    pub fn written_for(target: &Path) -> io::Result<Self> {
        Self::open(target, File::options().append(true))
    }

    fn open(target: &Path, options: &std::fs::OpenOptions) -> io::Result<Self> {
        let path = draft_path(target);
        Ok(Self(NamedTempFile::from_parts(options.open(&path)?, TempPath::try_from_path(path)?)))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    /// Puts it in the place of `target`, which must be on the same file system.
    pub fn save(self, target: &Path, durability: Durability) -> io::Result<()> {
        if durability != Durability::Unsynced {
            self.file().sync_data()?;
        }
        self.0.persist(target)?;
        if durability == Durability::Synced { sync_folder(folder_of(target)) } else { Ok(()) }
    }
}

/// Replaces the file `target`, for its only writer.
pub fn write(target: &Path, contents: &[u8], durability: Durability) -> io::Result<()> {
    let draft = Draft::of(target)?;
    draft.file().write_all(contents)?;
    draft.save(target, durability)
}

/// The first `max_bytes` of a file, or all of a shorter one.
pub fn read_up_to(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut contents = Vec::with_capacity(file.metadata()?.len().min(max_bytes) as usize);
    file.take(max_bytes).read_to_end(&mut contents)?;
    Ok(contents)
}

/// Where [`Draft::of`] writes the draft of `target`.
pub fn draft_path(target: &Path) -> PathBuf {
    target.with_added_extension(&SUFFIX[1..])
}

pub fn is_draft(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == &SUFFIX[1..])
}

/// The folder that holds `path`, which for a bare name is the current one.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Waits until the disk has the names of the files in `dir`.
pub fn sync_folder(dir: &Path) -> io::Result<()> {
    // Windows can neither open a folder nor lose a rename.
    if cfg!(unix) { File::open(dir)?.sync_all() } else { Ok(()) }
}

/// Makes `dir` and its parents, if they are not there, for this user alone.
pub fn create_private_folder(dir: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(dir)
}

/// Makes a new file that only this user can read.
pub fn create_private_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_draft_that_is_dropped_leaves_the_old_file_and_nothing_else() {
        let dir = tempfile::tempdir().unwrap();
        let target = dir.path().join("a.csv");
        fs::write(draft_path(&target), "what a killed process left").unwrap();
        write(&target, b"old", Durability::Synced).unwrap();
        for draft in [Draft::of(&target).unwrap(), Draft::new_in(dir.path()).unwrap()] {
            draft.file().write_all(b"new").unwrap();
            assert!(is_draft(draft.path()));
        }
        assert_eq!(fs::read(target).unwrap(), b"old");
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
    }
}
