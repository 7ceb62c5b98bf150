//! Writes the files that a contest keeps under their hashes.

use std::fs;
use std::path::Path;

use arena_disk::{Durability, folder_of};
use arena_store::hash_file;

/// Writes `contents` to `path`, unless the file there is whole. An error names the path.
pub(crate) fn keep_file(path: &Path, hash: &str, contents: &[u8]) -> Result<(), String> {
    if hash_file(path).is_ok_and(|found| found == hash) {
        return Ok(());
    }
    fs::create_dir_all(folder_of(path))
        .and_then(|()| arena_disk::write(path, contents, Durability::Synced))
        .map_err(|error| format!("{}: {error}", path.display()))
}
