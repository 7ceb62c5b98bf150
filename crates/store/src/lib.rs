//! The results folder: a SQLite database, one replay a game, and CSV exports.
//!
//! A [`Store`] is an open results folder, which has at most one writer. Its [`Manifest`] describes
//! a round, and gives each bout a [`BoutId`] that hashes all that decides the bout. The store keeps
//! a [`StoredBout`] under that id. An [`Archive`] is a manifest with all its bouts, read from a
//! results folder or a published site. A server keeps a [`data`] folder instead.
//!
//! A bout's replays are made durable before its row is committed, and files appear by rename. So
//! whenever the process dies, every stored bout is whole.
//!
//! ```
//! use arena_store::{Store, StoreError};
//!
//! let dir = std::env::temp_dir().join(format!("arena-store-example-{}", std::process::id()));
//! let store = Store::write(&dir)?;
//! assert!(!store.has_bouts()?);
//! assert!(matches!(Store::write(&dir), Err(StoreError::Busy(_))));
//! # drop(store);
//! # std::fs::remove_dir_all(dir)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
pub mod data;
mod ids;
mod manifest;
mod schema;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use arena_disk::{Durability, is_draft};
use arena_game::Verdict;
use arena_referee::GameRecord;
use rusqlite::{Connection, OpenFlags, OptionalExtension};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use archive::{Archive, SITE_INDEX};
pub use ids::{BoutId, LiveBoutId};
pub use manifest::{Entrant, Manifest, PublicValue, Refused, terms_digest};

/// The database's name within the folder.
pub const DATABASE: &str = "results.db";
/// Within a results folder, a site or a data folder: the built-in bots that have played there.
pub const BUILTIN_FOLDER: &str = "builtin";
/// Within the same: the interpreter that the scripts ran on.
pub const INTERPRETER_FOLDER: &str = "python";
/// Within the same: each game program that has been played there.
pub const GAME_FOLDER: &str = "game";
const REPLAYS: &str = "replays";
const LOCK: &str = "lock";
/// Ends the name of a replay that the first release was still writing.
const OLD_DRAFT: &str = "part";

/// An open results folder.
pub struct Store {
    dir: PathBuf,
    database: Mutex<Connection>,
    /// The system releases it however the process ends. A reader takes none.
    lock: Option<File>,
}

/// A bout as it is stored: by the bots' bytes, and with no names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredBout {
    pub verdict: Verdict,
    pub games: Vec<GameRecord>,
    /// The BLAKE3 hash of each game's replay file.
    pub replays: Vec<String>,
}

impl StoredBout {
    fn validate(&self, id: BoutId, manifest: &Manifest) -> Result<(), String> {
        let (seats, games) = (manifest.round.schedule.seats, manifest.round.games_per_bout());
        let is_whole = [self.games.len(), self.replays.len()] == [games; 2]
            && self.verdict.ranks.len() == seats
            && self.games.iter().all(|game| game.seats.len() == seats);
        if is_whole {
            Ok(())
        } else {
            Err(format!("bout {id} does not have {seats} seats in each of its games"))
        }
    }
}

/// Why a results folder cannot be used. Each names the file.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{}: another `arena run` is using this folder; wait for it, or choose another with --out", .0.display())]
    Busy(PathBuf),
    #[error("{}: a server, a final, a checkpoint or a backup is using this folder; stop that first", .0.display())]
    InUse(PathBuf),
    #[error("{}: an earlier release of arena is serving it; stop that server, and start this release's", .0.display())]
    ServedByOlder(PathBuf),
    #[error("{}: it is from a newer version of arena (format {version}); upgrade to open it", path.display())]
    TooNew { path: PathBuf, version: u32 },
    #[error("{}: it is damaged, or not arena's: {cause}", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: String },
}

impl Store {
    /// Opens `dir` for reading and changes nothing in it. `None` if it holds no results.
    pub fn read(dir: &Path) -> Result<Option<Self>, StoreError> {
        let path = dir.join(DATABASE);
        if !path.is_file() {
            return Ok(None);
        }
        let database = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)
            .map_err(sql(&path))?;
        let store =
            |database| Self { dir: dir.to_owned(), database: Mutex::new(database), lock: None };
        Ok(schema::for_reading(database, &path)?.map(store))
    }

    /// Opens `dir` for one writer, creating or migrating it as needed.
    pub fn write(dir: &Path) -> Result<Self, StoreError> {
        // First as a reader, so that a folder which is refused is left untouched.
        Self::read(dir)?;
        fs::create_dir_all(dir.join(REPLAYS)).map_err(io(dir))?;
        let lock = File::create(dir.join(LOCK)).map_err(io(dir))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::Busy(dir.to_owned()),
            TryLockError::Error(error) => io(dir)(error),
        })?;
        let path = dir.join(DATABASE);
        let mut database = Connection::open(&path).map_err(sql(&path))?;
        schema::for_writing(&mut database, &path)?;
        Ok(Self { dir: dir.to_owned(), database: Mutex::new(database), lock: Some(lock) })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The tournament of the last run.
    pub fn manifest(&self) -> Result<Option<Manifest>, StoreError> {
        self.select_manifest("SELECT manifest FROM tournament", [])
    }

    /// A finished run of a hill also joins its history.
    pub fn set_manifest(&self, manifest: &Manifest) -> Result<(), StoreError> {
        let (json, mut database) = (to_json(manifest), self.database());
        let mut set = || {
            let transaction = database.transaction()?;
            transaction.execute(
                "INSERT OR REPLACE INTO tournament (id, manifest) VALUES (1, ?)",
                [&json],
            )?;
            if manifest.round.format().is_endless() && manifest.standings.is_some() {
                transaction.execute(
                    "INSERT INTO runs (number, manifest) VALUES (?, ?)",
                    (manifest.round.number(), &json),
                )?;
            }
            transaction.commit()
        };
        set().map_err(sql(&self.dir.join(DATABASE)))
    }

    /// The hill's finished run with this number.
    fn run(&self, number: u32) -> Result<Option<Manifest>, StoreError> {
        let run = self.select_manifest("SELECT manifest FROM runs WHERE number = ?", [number])?;
        if run.iter().all(|it| it.round.format().is_endless() && it.round.number() == number) {
            Ok(run)
        } else {
            Err(self.damage(format!("run {number} of the hill has another number")))
        }
    }

    /// The hill's finished runs, from the first.
    pub fn runs(&self) -> impl Iterator<Item = Result<Manifest, StoreError>> {
        (1..).map_while(|number| self.run(number).transpose())
    }

    /// The hill's last finished run.
    pub fn last_run(&self) -> Result<Option<Manifest>, StoreError> {
        self.run(self.select("SELECT json(count(*)) FROM runs", [])?.unwrap_or(0))
    }

    /// The hill's secret. If it has none yet, `proposed` becomes that.
    pub fn hill_seed(&self, proposed: &str) -> Result<String, StoreError> {
        if self.lock.is_some() {
            self.execute(
                "INSERT OR IGNORE INTO hill (id, seed) VALUES (1, ?)",
                [to_json(&proposed)],
            )?;
        }
        Ok(self.select("SELECT seed FROM hill", [])?.unwrap_or_else(|| proposed.to_owned()))
    }

    /// Whether any bout is stored.
    pub fn has_bouts(&self) -> Result<bool, StoreError> {
        Ok(self.select::<bool>("SELECT 'true' FROM bouts LIMIT 1", [])?.is_some())
    }

    /// One of the bouts of `manifest`.
    pub fn bout(&self, id: BoutId, manifest: &Manifest) -> Result<Option<StoredBout>, StoreError> {
        let bout: Option<StoredBout> =
            self.select("SELECT result FROM bouts WHERE id = ?", [id.to_string()])?;
        bout.iter().try_for_each(|it| it.validate(id, manifest)).map_err(|it| self.damage(it))?;
        Ok(bout)
    }

    /// Where the replay of the game with this id is, from the folder, with `/` between the parts.
    pub fn replay_name(game_id: &str) -> String {
        format!("{REPLAYS}/{game_id}.replay")
    }

    pub fn replay_path(&self, id: BoutId, game: usize) -> PathBuf {
        self.dir.join(Self::replay_name(&id.game(game)))
    }

    /// Whether every replay of one of the bouts of `manifest` is there.
    pub fn has_replays(&self, id: BoutId, manifest: &Manifest) -> bool {
        (0..manifest.round.games_per_bout()).all(|game| self.replay_path(id, game).is_file())
    }

    /// Stores a bout whose replays are all in their places.
    pub fn add_bout(
        &self,
        id: BoutId,
        verdict: &Verdict,
        games: &[GameRecord],
    ) -> Result<(), StoreError> {
        let hash = |path: PathBuf| hash_file(&path).map_err(io(&path));
        let replays = (0..games.len())
            .map(|game| hash(self.replay_path(id, game)))
            .collect::<Result<_, _>>()?;
        let bout = StoredBout { verdict: verdict.clone(), games: games.to_vec(), replays };
        self.execute(
            "INSERT OR REPLACE INTO bouts (id, result) VALUES (?, ?)",
            [id.to_string(), to_json(&bout)],
        )
    }

    /// Replaces the file `name` in the folder.
    pub fn export(&self, name: &str, contents: &[u8]) -> Result<(), StoreError> {
        let path = self.dir.join(name);
        arena_disk::write(&path, contents, Durability::Unsynced).map_err(io(&path))
    }

    fn select_manifest(
        &self,
        query: &str,
        parameters: impl rusqlite::Params,
    ) -> Result<Option<Manifest>, StoreError> {
        let manifest: Option<Manifest> = self.select(query, parameters)?;
        manifest.iter().try_for_each(Manifest::validate).map_err(|cause| self.damage(cause))?;
        Ok(manifest)
    }

    fn select<T: DeserializeOwned>(
        &self,
        query: &str,
        parameters: impl rusqlite::Params,
    ) -> Result<Option<T>, StoreError> {
        let json =
            self.database().query_one(query, parameters, |row| row.get::<_, String>(0)).optional();
        let json = json.map_err(sql(&self.dir.join(DATABASE)))?;
        json.map(|json| serde_json::from_str(&json).map_err(|error| self.damage(error.to_string())))
            .transpose()
    }

    fn execute(
        &self,
        statement: &str,
        parameters: impl rusqlite::Params,
    ) -> Result<(), StoreError> {
        self.database()
            .execute(statement, parameters)
            .map(drop)
            .map_err(sql(&self.dir.join(DATABASE)))
    }

    fn database(&self) -> MutexGuard<'_, Connection> {
        self.database.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn damage(&self, cause: String) -> StoreError {
        StoreError::Damaged { path: self.dir.join(DATABASE), cause }
    }
}

impl Drop for Store {
    /// Tidies up. If that fails, the folder is still sound and the next writer tries again.
    fn drop(&mut self) {
        if self.lock.is_none() {
            return;
        }
        for entry in fs::read_dir(self.dir.join(REPLAYS)).into_iter().flatten().flatten() {
            if is_draft(&entry.path()) || entry.path().extension().is_some_and(|it| it == OLD_DRAFT)
            {
                let _ = fs::remove_file(entry.path());
            }
        }
        let _ = schema::leave_as_one_file(&self.database());
    }
}

/// The BLAKE3 hash of a file, in hexadecimal.
pub fn hash_file(path: &Path) -> io::Result<String> {
    Ok(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize().to_string())
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results serialise")
}

fn io(path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    move |error| StoreError::Io { path: path.to_owned(), cause: error.to_string() }
}

fn sql(path: &Path) -> impl Fn(rusqlite::Error) -> StoreError {
    use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase, TooBig, Unknown};
    move |error| match (error.sqlite_error_code(), path.to_owned(), error.to_string()) {
        (None | Some(DatabaseCorrupt | NotADatabase | TooBig | Unknown), path, cause) => {
            StoreError::Damaged { path, cause }
        }
        (_, path, cause) => StoreError::Io { path, cause },
    }
}
