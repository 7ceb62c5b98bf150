//! A server's data folder: one SQLite database, and the files that its rows name.
//!
//! A file is durable before the row that names it is committed, and never changes. The server and
//! `arena admin` may have the folder open at once.

mod backup;
mod files;
mod locks;
mod records;
mod tables;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, TransactionBehavior};

pub use files::{Subfolder, UploadDraft};
pub use locks::{Lock, Progress};
pub use records::*;
pub use tables::Tables;

use self::locks::{lock, try_lock};
use crate::schema::SERVER;
use crate::{StoreError, io, sql};

const DATABASE: &str = "server.db";
const FINAL_RESULTS: &str = "final";
const CHECKPOINTS: &str = "checkpoints";
const FINAL_SITE: &str = "final-site";
/// A copy of the contest's file, as the server last read it.
const SERVED_FILE: &str = "served.toml";
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// An open data folder.
pub struct Data {
    dir: PathBuf,
    writer: Mutex<Connection>,
    /// Apart from the writer, so that no page waits for a disk to sync.
    reader: Mutex<Connection>,
    /// Apart from that too, so that no page waits for all the bouts to be read.
    long_reader: Mutex<Connection>,
}

impl Data {
    pub fn exists(dir: &Path) -> bool {
        dir.join(DATABASE).is_file()
    }

    /// Opens `dir`, creating or migrating it as needed.
    pub fn open(dir: &Path) -> Result<Self, StoreError> {
        create_private_dir(dir)?;
        let path = dir.join(DATABASE);
        let connect = || {
            let connection = Connection::open(&path).map_err(sql(&path))?;
            connection.busy_timeout(BUSY_TIMEOUT).map_err(sql(&path))?;
            connection.set_prepared_statement_cache_capacity(64);
            Ok::<_, StoreError>(connection)
        };
        // Another process may be creating the tables.
        let opening = lock(dir, Lock::Opening)?;
        backup::check_not_half_restored(dir)?;
        discard_stale_log(&path).map_err(io(&path))?;
        let mut writer = connect()?;
        SERVER.identify(&writer, &path)?;
        if SERVER.needs_migrating(&writer, &path)? && try_lock(dir, Lock::Serving)?.is_none() {
            return Err(StoreError::ServedByOlder(dir.to_owned()));
        }
        // An upload that was acknowledged must outlive a power cut.
        let settings =
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON";
        writer.execute_batch(settings).map_err(sql(&path))?;
        SERVER.migrate(&mut writer, &path)?;
        let data = Self {
            dir: dir.to_owned(),
            writer: writer.into(),
            reader: connect()?.into(),
            long_reader: connect()?.into(),
        };
        drop(opening);
        Subfolder::ALL
            .iter()
            .try_for_each(|&subfolder| create_private_dir(&data.subfolder(subfolder)))?;
        Ok(data)
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The final's results folder.
    pub fn final_results(&self) -> PathBuf {
        self.dir.join(FINAL_RESULTS)
    }

    /// The results folder of the checkpoint called `name`.
    pub fn checkpoint_results(&self, name: &str) -> PathBuf {
        self.dir.join(CHECKPOINTS).join(name)
    }

    /// The final as a static site.
    pub fn final_site(&self) -> PathBuf {
        self.dir.join(FINAL_SITE)
    }

    /// Keeps a copy of the contest's file, for backups.
    pub fn keep_served_file(&self, contents: &[u8]) -> Result<(), StoreError> {
        let path = self.dir.join(SERVED_FILE);
        arena_disk::write(&path, contents, arena_disk::Durability::Synced).map_err(io(&path))
    }

    /// Runs `query` on one consistent state of the database.
    pub fn read<T, E: From<StoreError>>(
        &self,
        query: impl FnOnce(&Tables) -> Result<T, E>,
    ) -> Result<T, E> {
        self.transact(&self.reader, TransactionBehavior::Deferred, query)
    }

    /// As [`Data::read`], for a query that may take long, or that no visitor waits for.
    pub fn read_at_length<T, E: From<StoreError>>(
        &self,
        query: impl FnOnce(&Tables) -> Result<T, E>,
    ) -> Result<T, E> {
        self.transact(&self.long_reader, TransactionBehavior::Deferred, query)
    }

    /// Runs `change` as [`Data::write`] does, and keeps none of it.
    pub fn rehearse<T, E: From<StoreError>>(
        &self,
        change: impl FnOnce(&Tables) -> Result<T, E>,
    ) -> Result<T, E> {
        let path = self.dir.join(DATABASE);
        let mut connection = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let rolled_back = connection
            .transaction_with_behavior(TransactionBehavior::Immediate)
            .map_err(sql(&path))?;
        change(&Tables { connection: &rolled_back, path: &path })
    }

    /// Runs `change` alone, and keeps it only if it succeeds.
    pub fn write<T, E: From<StoreError>>(
        &self,
        change: impl FnOnce(&Tables) -> Result<T, E>,
    ) -> Result<T, E> {
        self.transact(&self.writer, TransactionBehavior::Immediate, change)
    }

    fn transact<T, E: From<StoreError>>(
        &self,
        connection: &Mutex<Connection>,
        behaviour: TransactionBehavior,
        work: impl FnOnce(&Tables) -> Result<T, E>,
    ) -> Result<T, E> {
        let path = self.dir.join(DATABASE);
        let mut connection = connection.lock().unwrap_or_else(PoisonError::into_inner);
        let transaction = connection.transaction_with_behavior(behaviour).map_err(sql(&path))?;
        let outcome = work(&Tables { connection: &transaction, path: &path })?;
        transaction.commit().map_err(sql(&path))?;
        Ok(outcome)
    }
}

impl Drop for Data {
    /// The last to close the folder leaves no write-ahead log, so a log that is found later is stale.
    fn drop(&mut self) {
        let Ok(_lock) = lock(&self.dir, Lock::Opening) else { return };
        for reader in [&mut self.reader, &mut self.long_reader] {
            let Ok(closed) = Connection::open_in_memory() else { return };
            *reader = closed.into();
        }
        let writer = self.writer.get_mut().unwrap_or_else(PoisonError::into_inner);
        // It fails if another process has the folder open.
        let _ = writer
            .busy_timeout(Duration::ZERO)
            .and_then(|()| writer.execute_batch("PRAGMA journal_mode = DELETE"));
    }
}

/// Removes a write-ahead log that belongs to another database, as when a backup has been copied
/// over the folder of a killed server. SQLite would apply it.
///
/// A database says in its header whether it uses such a log, and a backup says that it does not.
fn discard_stale_log(database: &Path) -> io::Result<()> {
    const WRITE_VERSION_AT: usize = 18;
    const WITH_LOG: u8 = 2;

    let [log, index] = log_files(database);
    if !(log.exists() && database.exists()) {
        return Ok(());
    }
    let header = arena_disk::read_up_to(database, 100)?;
    if header.get(WRITE_VERSION_AT).is_some_and(|&version| version != WITH_LOG) {
        // With the log gone, SQLite resets its index by itself.
        let _ = fs::remove_file(index);
        fs::remove_file(log)?;
    }
    Ok(())
}

/// The write-ahead log of `database`, and the log's index.
fn log_files(database: &Path) -> [PathBuf; 2] {
    ["db-wal", "db-shm"].map(|extension| database.with_extension(extension))
}

fn create_private_dir(dir: &Path) -> Result<(), StoreError> {
    arena_disk::create_private_folder(dir).map_err(io(dir))
}
