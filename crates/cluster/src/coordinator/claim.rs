//! The file that ties a folder to its share of the broker.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::Error;
use crate::layout::RunId;

pub(super) struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    pub(super) fn take(path: &Path) -> Result<(Self, RunId), Error> {
        let take = || {
            let mut file = File::options().read(true).append(true).create(true).open(path)?;
            file.try_lock().map_err(|error| match error {
                TryLockError::WouldBlock => io::Error::other("another run is using this folder"),
                TryLockError::Error(error) => error,
            })?;
            let mut token = Vec::new();
            (&file).take(64).read_to_end(&mut token)?;
            if token.is_empty() {
                token = format!("{:016x}\n", getrandom::u64().map_err(io::Error::other)?).into();
                file.write_all(&token)?;
            }
            // With the path, so that a copy of the folder is another run.
            token.extend(path.canonicalize()?.as_os_str().as_encoded_bytes());
            let hash = blake3::hash(&token);
            let run =
                RunId(u64::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index])));
            io::Result::Ok((Self { path: path.to_owned(), _lock: file }, run))
        };
        take().map_err(|error| Error::Failed(format!("{}: {error}", path.display())))
    }

    pub(super) fn release(&self) {
        // One that stays behind only means that the next run has the same name.
        let _ = fs::remove_file(&self.path);
    }
}
