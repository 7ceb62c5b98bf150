//! The one file that a game program is.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use bytes::Bytes;

use crate::script::{BOT_FILE, GAME_FILE, read_bundle};
use crate::{AdmissionError, bundle_extension, script_extension};

/// A module, a component or a script. A script's folder is packed into one. Cloning it is cheap.
#[derive(Clone)]
pub struct GameFile {
    /// Where it came from, for messages.
    pub place: String,
    /// In hexadecimal.
    pub hash: String,
    pub contents: Bytes,
    pub(crate) is_script: bool,
}

impl GameFile {
    pub const MAX_MB: u32 = 64;
    /// What the name of such a file may end in.
    pub const EXTENSIONS: [&str; 4] = ["wasm", "wat", "py", "tar"];

    pub fn new(place: String, contents: Vec<u8>) -> Self {
        let hash = blake3::hash(&contents).to_string();
        Self { place, hash, contents: contents.into(), is_script: false }
    }

    /// Reads a game's file, or packs its folder.
    pub fn read(path: &Path) -> Result<Self, AdmissionError> {
        let unreadable = |error: std::io::Error| {
            AdmissionError::Unreadable(match error.kind() {
                ErrorKind::NotFound => {
                    "there is no such file; in a tournament file the path starts from that file's folder".to_owned()
                }
                _ => format!("cannot read it: {error}"),
            })
        };
        let metadata = fs::metadata(path).map_err(unreadable)?;
        let is_script = metadata.is_dir() || script_extension(path).is_some();
        let contents = if metadata.is_dir() && !path.join(GAME_FILE).is_file() {
            return Err(AdmissionError::Unreadable(explain_folder(path)));
        } else if is_script {
            read_bundle(path, GAME_FILE, Self::MAX_MB).map_err(AdmissionError::Refused)?
        } else if metadata.is_file() && metadata.len() <= u64::from(Self::MAX_MB) << 20 {
            arena_disk::read_up_to(path, metadata.len()).map_err(unreadable)?
        } else {
            return Err(AdmissionError::Refused(format!(
                "it is not a file of at most {} MiB",
                Self::MAX_MB
            )));
        };
        Ok(Self { is_script, ..Self::new(path.display().to_string(), contents) })
    }

    /// Whether it was packed from a folder that has `path` in it.
    pub fn holds(&self, path: &Path) -> bool {
        let [folder, path] =
            [Path::new(&self.place), path].map(|it| Path::new(".").join(it).canonicalize());
        folder.is_ok_and(|folder| folder.is_dir() && path.is_ok_and(|it| it.starts_with(folder)))
    }

    /// What the author of a script calls its main file. A copy that is kept has a hash for a name.
    pub(super) fn main_name(&self) -> String {
        let path = Path::new(&self.place);
        let is_own =
            path.extension().is_some_and(|it| it == "py") && !self.place.contains(&self.hash);
        path.file_name().filter(|_| is_own).map_or(GAME_FILE.into(), |it| it.display().to_string())
    }

    /// The one of [`GameFile::EXTENSIONS`] that suits it, once it has been loaded.
    pub fn extension(&self) -> &'static str {
        match self.is_script {
            true => bundle_extension(&self.contents),
            false if self.contents.starts_with(b"\0asm") => "wasm",
            false => "wat",
        }
    }
}

fn explain_folder(dir: &Path) -> String {
    let has = |name| dir.join(name).is_file();
    if has("game.wasm") {
        format!(
            "it is a folder with no {GAME_FILE}; did you mean {}?",
            dir.join("game.wasm").display()
        )
    } else if has(BOT_FILE) || has("bot.wasm") {
        "it is a bot, and not a game; `arena game new` writes a game".to_owned()
    } else {
        format!(
            "it is a folder with no {GAME_FILE}; give a Python game's main file that name. A game in another language needs `arena build`, which makes its game.wasm"
        )
    }
}
