//! The databases' tables and their versions.

use std::path::Path;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use rusqlite_migration::{M, Migrations};

use crate::{StoreError, sql};

/// A kind of database.
pub(crate) struct Schema {
    /// Marks the file as ours.
    application_id: u32,
    /// The n-th takes format n − 1 to format n. A released one never changes.
    steps: &'static [M<'static>],
}

const RESULTS: Schema = Schema {
    application_id: u32::from_be_bytes(*b"arna"),
    steps: &[M::up(
        "PRAGMA application_id = 0x61726e61;
         CREATE TABLE tournament (id INTEGER PRIMARY KEY CHECK (id = 1), manifest TEXT NOT NULL) STRICT;
         CREATE TABLE bouts (id TEXT PRIMARY KEY, result TEXT NOT NULL) STRICT;
         CREATE TABLE hill (id INTEGER PRIMARY KEY CHECK (id = 1), seed TEXT NOT NULL) STRICT;
         CREATE TABLE runs (number INTEGER PRIMARY KEY, manifest TEXT NOT NULL) STRICT;",
),
// The first release would take any other format for a round robin.
M::up(""),],
};

pub(crate) const SERVER: Schema = Schema {
    application_id: u32::from_be_bytes(*b"arns"),
    steps: &[M::up(include_str!("data/server-1.sql")), M::up(include_str!("data/server-2.sql"))],
};

impl Schema {
    /// Checks that this build can open `database`, and says whether it has any tables.
    pub(crate) fn identify(&self, database: &Connection, path: &Path) -> Result<bool, StoreError> {
        let pragma = |name| {
            database.pragma_query_value(None, name, |row| row.get::<_, u32>(0)).map_err(sql(path))
        };
        match (pragma("application_id")?, pragma("user_version")?) {
            (0, 0) if pragma("schema_version")? == 0 => Ok(false),
            (id, version) if id != self.application_id || version == 0 => {
                Err(StoreError::Damaged {
                    path: path.to_owned(),
                    cause: "it is another program's database".to_owned(),
                })
            }
            (_, version) if version as usize > self.steps.len() => {
                Err(StoreError::TooNew { path: path.to_owned(), version })
            }
            _ => Ok(true),
        }
    }

    pub(crate) fn needs_migrating(
        &self,
        database: &Connection,
        path: &Path,
    ) -> Result<bool, StoreError> {
        let version = database.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
        Ok((1..self.steps.len()).contains(&(version.map_err(sql(path))? as usize)))
    }

    pub(crate) fn migrate(&self, database: &mut Connection, path: &Path) -> Result<(), StoreError> {
        Migrations::from_slice(self.steps).to_latest(database).map_err(|error| match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => sql(path)(err),
            other => StoreError::Damaged { path: path.to_owned(), cause: other.to_string() },
        })
    }
}

/// Prepares a results database. `None` for one that was created and never written.
pub(crate) fn for_reading(
    database: Connection,
    path: &Path,
) -> Result<Option<Connection>, StoreError> {
    // In a stranger's file, a table could be a view that never ends.
    for feature in [DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA]
    {
        database.set_db_config(feature, false).map_err(sql(path))?;
    }
    Ok(RESULTS.identify(&database, path)?.then_some(database))
}

pub(crate) fn for_writing(database: &mut Connection, path: &Path) -> Result<(), StoreError> {
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false).map_err(sql(path))?;
    // With no journal file on the way into the log, a reader never meets one that it cannot undo.
    // A commit then costs no fsync, and a power cut can lose only the last few bouts.
    database
        .execute_batch(
            "PRAGMA journal_mode = MEMORY; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL",
        )
        .map_err(sql(path))?;
    RESULTS.migrate(database, path)
}

/// Folds the log back in, so that the folder can be copied, and read where it cannot be written.
pub(crate) fn leave_as_one_file(database: &Connection) -> rusqlite::Result<()> {
    database.execute_batch("PRAGMA journal_mode = MEMORY")
}
