//! Keeps the game program that a contest plays, so that anyone can check its results later.

use std::path::{Path, PathBuf};

use arena_host::{GameFile, GameInfo, Host, Interpreter, StoredFiles};
use arena_store::{GAME_FOLDER, INTERPRETER_FOLDER};

use crate::keeping::keep_file;
use crate::{Error, KeptInterpreters};

/// The game programs of a results folder, a site or a data folder: `game/HASH.EXTENSION`.
pub struct KeptGames {
    dir: PathBuf,
    /// A file that stands in for any of them.
    chosen: Option<GameFile>,
}

impl KeptGames {
    pub fn new(dir: &Path) -> Self {
        Self { dir: dir.to_owned(), chosen: None }
    }

    /// With a `chosen` file, results that were played with any other game cannot be opened.
    pub(crate) fn insisting_on(self, chosen: Option<GameFile>) -> Self {
        Self { chosen, ..self }
    }

    /// From the folder, with `/` between the parts.
    pub fn file_name(file: &GameFile) -> String {
        format!("{GAME_FOLDER}/{}.{}", file.hash, file.extension())
    }

    /// The file of the one that has this hash, if it is there.
    pub fn path(&self, hash: &str) -> Option<PathBuf> {
        let stem = self.dir.join(GAME_FOLDER).join(blake3::Hash::from_hex(hash).ok()?.to_string());
        GameFile::EXTENSIONS.into_iter().map(|it| stem.with_extension(it)).find(|it| it.is_file())
    }

    /// Writes all that `game` needs into the folder, unless it is there or the game is built in.
    pub fn keep(&self, game: &GameInfo) -> Result<(), Error> {
        let Some(file) = game.file() else { return Ok(()) };
        if let Some(interpreter) = game.interpreter() {
            KeptInterpreters::new(&self.dir).keep(interpreter).map_err(Error::Host)?;
        }
        let path = self.dir.join(Self::file_name(file));
        keep_file(&path, &file.hash, &file.contents).map_err(Error::Host)
    }
}

impl StoredFiles for KeptGames {
    fn game(&self, _host: &Host, hash: &str) -> Result<GameFile, String> {
        if let Some(chosen) = &self.chosen {
            return Ok(chosen.clone());
        }
        let path = self.path(hash).ok_or_else(|| {
            let folder = self.dir.join(GAME_FOLDER);
            format!(
                "{} lacks the file of its game, whose hash is {hash:.64}; restore it",
                folder.display()
            )
        })?;
        GameFile::read(&path).map_err(|error| format!("{}: {error}", path.display()))
    }

    fn interpreter(&self, host: &Host, hash: &str) -> Result<Interpreter, String> {
        KeptInterpreters::new(&self.dir).find_or_cached(host, hash).ok_or_else(|| {
            format!(
                "{}: the interpreter that the scripts ran on, whose hash is {hash:.64}, is missing or damaged",
                self.dir.join(INTERPRETER_FOLDER).display()
            )
        })
    }
}
