//! Unpacks a starter kit.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use flate2::read::GzDecoder;

use crate::{KitError, Language, at};

/// For each kit, `KIT/common/` and `KIT/GAME/`, both laid out as in the bot's folder.
/// `python/shared/` has what the scripts' interpreter needs besides the kit.
const ARCHIVE: &[u8] = include_bytes!("../kits.tar.gz");

impl Language {
    /// Writes the library and the starter for `game` into `dir`, which must be new or empty.
    pub fn create(&self, dir: &Path, game: &str) -> Result<(), KitError> {
        let refuse = |problem: String| Err(KitError::Folder { dir: dir.to_owned(), problem });
        // A fresh repository is as good as empty.
        let is_in_use = |mut entries: fs::ReadDir| {
            entries.any(|entry| entry.is_ok_and(|it| it.file_name() != ".git"))
        };
        if dir.is_file() || fs::read_dir(dir).is_ok_and(is_in_use) {
            return refuse(
                "it is not empty, and nothing is overwritten; give a new folder".to_owned(),
            );
        }
        let (kit, entry_point) = self.kit;
        let starter = files_under(&format!("{kit}/{game}/"));
        if starter.is_empty() {
            return refuse(format!("{game} has no starter in {}", self.name));
        }
        let mut files = [files_under(&format!("{kit}/common/")), starter].concat();
        for (name, _) in files.iter_mut().filter(|(name, _)| name == entry_point) {
            self.entry_point.clone_into(name);
        }
        write_files(dir, files)
    }
}

pub(crate) fn write_files(dir: &Path, files: Vec<(String, Vec<u8>)>) -> Result<(), KitError> {
    files.into_iter().try_for_each(|(name, contents)| {
        let path = dir.join(name);
        fs::create_dir_all(path.parent().unwrap_or(dir))
            .and_then(|()| fs::write(&path, contents))
            .map_err(at(&path))
    })
}

/// The archive's files under `prefix`, each with the rest of its name.
pub(crate) fn files_under(prefix: &str) -> Vec<(String, Vec<u8>)> {
    let read = || {
        let mut files = Vec::new();
        for entry in tar::Archive::new(GzDecoder::new(ARCHIVE)).entries()? {
            let mut entry = entry?;
            let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            if let Some(name) = path.strip_prefix(prefix) {
                let mut contents = Vec::new();
                entry.read_to_end(&mut contents)?;
                files.push((name.to_owned(), contents));
            }
        }
        io::Result::Ok(files)
    };
    read().expect("the embedded archive is sound")
}
