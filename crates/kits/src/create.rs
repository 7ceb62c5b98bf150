//! Unpacks a starter kit.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::{KitError, Language, at};

/// For each kit, `KIT/common/`, `KIT/starters/GAME/` and `KIT/game/`, all laid out as in the user's folder.
/// `python/shared/` has what the scripts' interpreter needs besides the kit.
const ARCHIVE: &[u8] = include_bytes!("../kits.tar.gz");

/// The starter for a game that has none of its own.
const ANY_GAME: &str = "any";

impl Language {
    /// Writes the library and the starter for `game` into `dir`, which must be new or empty.
    /// `starters` are the game's own, by language.
    pub fn create(
        &self,
        dir: &Path,
        game: &str,
        starters: &BTreeMap<String, String>,
    ) -> Result<(), KitError> {
        check_is_unused(dir)?;
        write_files(dir, self.files(game, starters))
    }

    /// What [`Language::create`] writes, as a gzipped tar archive of the folder `mybot`.
    pub fn archive(&self, game: &str, starters: &BTreeMap<String, String>) -> Vec<u8> {
        let pack = || {
            let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
            for (name, contents) in self.files(game, starters) {
                let mut header = tar::Header::new_gnu();
                header.set_size(contents.len() as u64);
                header.set_mode(0o644);
                archive.append_data(&mut header, format!("mybot/{name}"), &*contents)?;
            }
            archive.into_inner()?.finish()
        };
        pack().expect("writing to memory cannot fail")
    }

    /// The text of the starter's entry point.
    pub fn starter(&self, game: &str, starters: &BTreeMap<String, String>) -> String {
        let file =
            self.files(game, starters).into_iter().find(|(name, _)| name == self.entry_point);
        String::from_utf8_lossy(&file.expect("every starter has one").1).into_owned()
    }

    /// The one of a game's own `starters` that is in this language, under any of its names.
    pub fn own_starter<'a>(&self, starters: &'a BTreeMap<String, String>) -> Option<&'a str> {
        let is_ours = |name| Self::named(name).is_some_and(|it| it.name == self.name);
        starters.iter().find(|(name, _)| is_ours(name)).map(|(_, text)| text.as_str())
    }

    fn files(&self, game: &str, starters: &BTreeMap<String, String>) -> Vec<(String, Vec<u8>)> {
        let (kit, entry_point) = self.kit;
        let starter_for = |game: &str| files_under(&format!("{kit}/starters/{game}/"));
        let starter = Some(starter_for(game))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| starter_for(ANY_GAME));
        let own = self.own_starter(starters);
        let mut files = [files_under(&format!("{kit}/common/")), starter].concat();
        for (name, contents) in files.iter_mut().filter(|(name, _)| name == entry_point) {
            self.entry_point.clone_into(name);
            own.iter().for_each(|text| text.as_bytes().clone_into(contents));
        }
        files
    }
}

pub(crate) fn check_is_unused(dir: &Path) -> Result<(), KitError> {
    // A fresh repository is as good as empty.
    let is_in_use = |mut entries: fs::ReadDir| {
        entries.any(|entry| entry.is_ok_and(|it| it.file_name() != ".git"))
    };
    if dir.is_file() || fs::read_dir(dir).is_ok_and(is_in_use) {
        let problem = "it is not empty, and nothing is overwritten; give a new folder".to_owned();
        return Err(KitError::Folder { dir: dir.to_owned(), problem });
    }
    Ok(())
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
