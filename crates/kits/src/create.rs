//! Unpacks a starter kit.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use flate2::read::GzDecoder;

use crate::{KitError, Language, at};

/// For each kit, `KIT/common/` and `KIT/GAME/`, both laid out as in the bot's folder.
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
        let starter = files_under(&format!("{kit}/{game}/")).map_err(at(dir))?;
        if starter.is_empty() {
            return refuse(format!("{game} has no starter in {}", self.name));
        }
        for (name, contents) in
            files_under(&format!("{kit}/common/")).map_err(at(dir))?.into_iter().chain(starter)
        {
            let path = dir.join(if name == entry_point { self.entry_point } else { &name });
            let written = fs::create_dir_all(path.parent().unwrap_or(dir))
                .and_then(|()| fs::write(&path, contents));
            written.map_err(at(&path))?;
        }
        Ok(())
    }
}

/// The archive's files under `prefix`, each with the rest of its name.
fn files_under(prefix: &str) -> io::Result<Vec<(String, Vec<u8>)>> {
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
    Ok(files)
}
