//! Keeps the bytes of the built-in bots that play, since a later release may rebuild them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arena_host::{Builtin, GameInfo};
use arena_store::BUILTIN_FOLDER;

use crate::Error;
use crate::keeping::keep_file;

/// Far more than any built-in bot takes. The folder may come from anyone.
const MAX_BYTES: u64 = 64 << 20;

/// The builds of one game's built-in bots that are known in a results folder, site or data folder.
///
/// They are those that this program holds, and the folder's files `builtin/HASH-NAME.EXTENSION`.
pub struct KeptBuiltins {
    game: Arc<GameInfo>,
    dir: PathBuf,
}

impl KeptBuiltins {
    pub fn new(game: &Arc<GameInfo>, dir: &Path) -> Self {
        Self { game: game.clone(), dir: dir.to_owned() }
    }

    /// The build that has this hash.
    pub fn find(&self, hash: &str) -> Option<Builtin> {
        let held = self.game.all_builds().find(|it| it.hash() == hash).cloned();
        held.or_else(|| self.read(hash))
    }

    /// The build of the bot called `name` that has this hash.
    pub fn find_named(&self, name: &str, hash: &str) -> Option<Builtin> {
        self.find(hash).filter(|it| it.name == name)
    }

    /// Writes `builtin` into the folder, unless it is there.
    pub fn keep(&self, builtin: &Builtin) -> Result<(), Error> {
        let path = self.dir.join(self.file_name(builtin));
        keep_file(&path, &builtin.hash(), &builtin.module).map_err(Error::Host)
    }

    /// From the folder, with `/` between the parts.
    pub fn file_name(&self, builtin: &Builtin) -> String {
        format!("{BUILTIN_FOLDER}/{}-{}.{}", builtin.hash(), builtin.name, self.game.extension())
    }

    fn read(&self, hash: &str) -> Option<Builtin> {
        let mut files =
            fs::read_dir(self.dir.join(BUILTIN_FOLDER)).ok()?.flatten().map(|it| it.path());
        files.find_map(|path| {
            let name = path.file_stem()?.to_str()?.strip_prefix(hash)?.strip_prefix('-')?;
            let is_small_file =
                path.metadata().is_ok_and(|it| it.is_file() && it.len() <= MAX_BYTES);
            let builtin = Builtin::new(name, "", is_small_file.then(|| fs::read(&path))?.ok()?);
            (builtin.hash() == hash).then_some(builtin)
        })
    }
}
