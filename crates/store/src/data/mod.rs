//! A server's data folder: one SQLite database, and the files that its rows name.
//!
//! A file is durable before the row that names it is committed, and never changes. The server and
//! `arena admin` may have the folder open at once.

mod backup;
mod files;
mod records;
mod tables;

use std::fs::{DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, TransactionBehavior};

pub use files::{Draft, Shelf};
pub use records::*;
pub use tables::Tables;

use crate::schema::SERVER;
use crate::{StoreError, io, sql};

const DATABASE: &str = "server.db";
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// An open data folder.
pub struct Data {
    dir: PathBuf,
    writer: Mutex<Connection>,
    /// Apart from the writer, so that no page waits for a disk to sync.
    reader: Mutex<Connection>,
}

/// Something that only one process may do at a time.
#[derive(Clone, Copy)]
pub enum Lock {
    Serving,
    /// Playing the final, or copying it.
    Final,
    /// Deleting old bouts, or relying on none being deleted.
    Pruning,
    /// Shared by uploads from their receipt until they are stored.
    Receiving,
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
            Ok::<_, StoreError>(connection)
        };
        // Another process may be creating the tables.
        let opening = File::create(dir.join("opening.lock")).map_err(io(dir))?;
        opening.lock().map_err(io(dir))?;
        let mut writer = connect()?;
        SERVER.identify(&writer, &path)?;
        // An upload that was acknowledged must outlive a power cut.
        let settings =
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON";
        writer.execute_batch(settings).map_err(sql(&path))?;
        SERVER.migrate(&mut writer, &path)?;
        let data = Self { dir: dir.to_owned(), writer: writer.into(), reader: connect()?.into() };
        Shelf::ALL.iter().try_for_each(|&shelf| create_private_dir(&data.shelf(shelf)))?;
        Ok(data)
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The final's results folder.
    pub fn final_results(&self) -> PathBuf {
        self.dir.join("final")
    }

    /// The final as a static site.
    pub fn final_site(&self) -> PathBuf {
        self.dir.join("final-site")
    }

    /// Runs `query` on one consistent state of the database.
    pub fn read<T, E: From<StoreError>>(
        &self,
        query: impl FnOnce(&Tables) -> Result<T, E>,
    ) -> Result<T, E> {
        self.transact(&self.reader, TransactionBehavior::Deferred, query)
    }

    /// Runs `change` alone, and keeps it only if it succeeds.
    pub fn write<T, E: From<StoreError>>(
        &self,
        change: impl FnOnce(&Tables) -> Result<T, E>,
    ) -> Result<T, E> {
        self.transact(&self.writer, TransactionBehavior::Immediate, change)
    }

    /// `None` if another holds it. The system releases it however the process ends.
    pub fn try_lock(&self, lock: Lock) -> Result<Option<File>, StoreError> {
        let file = self.lock_file(lock)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(io(&self.dir)(error)),
        }
    }

    /// Waits until nobody else holds it.
    pub fn lock(&self, lock: Lock) -> Result<File, StoreError> {
        let file = self.lock_file(lock)?;
        file.lock().map_err(io(&self.dir)).map(|()| file)
    }

    /// Keeps out only those who want it for themselves.
    pub fn share_lock(&self, lock: Lock) -> Result<File, StoreError> {
        let file = self.lock_file(lock)?;
        file.lock_shared().map_err(io(&self.dir)).map(|()| file)
    }

    fn lock_file(&self, lock: Lock) -> Result<File, StoreError> {
        let path = self.dir.join(match lock {
            Lock::Serving => "serving.lock",
            Lock::Final => "final.lock",
            Lock::Pruning => "pruning.lock",
            Lock::Receiving => "receiving.lock",
        });
        File::create(&path).map_err(io(&path))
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

fn create_private_dir(dir: &Path) -> Result<(), StoreError> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(dir).map_err(io(dir))
}
