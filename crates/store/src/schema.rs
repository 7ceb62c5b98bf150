//! The database's tables and their versions.

use std::path::Path;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use rusqlite_migration::{M, Migrations};

use crate::{StoreError, sql};

/// "arna", which marks the file as ours.
const APPLICATION_ID: u32 = 0x6172_6e61;

/// The n-th takes format n − 1 to format n. A released one never changes.
const STEPS: &[M] = &[M::up(
    "PRAGMA application_id = 0x61726e61;
     CREATE TABLE tournament (id INTEGER PRIMARY KEY CHECK (id = 1), manifest TEXT NOT NULL) STRICT;
     CREATE TABLE bouts (id TEXT PRIMARY KEY, result TEXT NOT NULL) STRICT;
     CREATE TABLE hill (id INTEGER PRIMARY KEY CHECK (id = 1), seed TEXT NOT NULL) STRICT;
     CREATE TABLE runs (number INTEGER PRIMARY KEY, manifest TEXT NOT NULL) STRICT;",
)];

/// `None` for a database that was created and never written.
pub(crate) fn for_reading(
    database: Connection,
    path: &Path,
) -> Result<Option<Connection>, StoreError> {
    // In a stranger's file, a table could be a view that never ends.
    for feature in [DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA]
    {
        database.set_db_config(feature, false).map_err(sql(path))?;
    }
    let pragma = |name| {
        database.pragma_query_value(None, name, |row| row.get::<_, u32>(0)).map_err(sql(path))
    };
    match (pragma("application_id")?, pragma("user_version")?) {
        (0, 0) if pragma("schema_version")? == 0 => Ok(None),
        (APPLICATION_ID, version) if version as usize > STEPS.len() => {
            Err(StoreError::TooNew { path: path.to_owned(), version })
        }
        (APPLICATION_ID, 1..) => Ok(Some(database)),
        _ => Err(StoreError::Damaged {
            path: path.to_owned(),
            cause: "it is another program's database".to_owned(),
        }),
    }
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
    Migrations::from_slice(STEPS).to_latest(database).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => sql(path)(err),
        other => StoreError::Damaged { path: path.to_owned(), cause: other.to_string() },
    })
}

/// Folds the log back in, so that the folder can be copied, and read where it cannot be written.
pub(crate) fn leave_as_one_file(database: &Connection) -> rusqlite::Result<()> {
    database.execute_batch("PRAGMA journal_mode = MEMORY")
}
