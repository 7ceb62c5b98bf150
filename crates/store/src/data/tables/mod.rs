//! Every query of a server's database.

mod checkpoints;
mod people;

use std::path::Path;

use rusqlite::{CachedStatement, Connection, Params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{BoutResult, HillRun, LiveBout, Request, State, Submission};
use crate::{LiveBoutId, StoreError, sql, to_json};

type Result<T> = std::result::Result<T, StoreError>;

/// The database, within one transaction.
pub struct Tables<'a> {
    pub(super) connection: &'a Connection,
    pub(super) path: &'a Path,
}

/// The contest.
impl Tables<'_> {
    pub fn state(&self) -> Result<State> {
        Ok(self.one("SELECT record FROM contest", [])?.unwrap_or_default())
    }

    pub fn set_state(&self, state: &State) -> Result<()> {
        self.execute("REPLACE INTO contest (id, record) VALUES (1, ?)", [to_json(state)])?;
        self.revise()
    }

    /// Rises with each change to anything but a bout, a run, a token or a session.
    pub fn revision(&self) -> Result<u64> {
        self.count("SELECT json(revision) FROM counters", [])
    }

    /// How many games have been played, deleted ones included.
    pub fn games_played(&self) -> Result<u64> {
        self.count("SELECT json(games) FROM counters", [])
    }
}

/// Submissions and requests. Lists have the oldest first.
impl Tables<'_> {
    pub fn submissions(&self) -> Result<Vec<Submission>> {
        self.all("SELECT record FROM submissions ORDER BY id", [])
    }

    pub fn submission(&self, id: u32) -> Result<Option<Submission>> {
        self.one("SELECT record FROM submissions WHERE id = ?", [id])
    }

    /// `None` gives the house bots.
    pub fn submissions_of(&self, owner: Option<u32>) -> Result<Vec<Submission>> {
        self.all("SELECT record FROM submissions WHERE owner IS ? ORDER BY id", [owner])
    }

    pub fn active_submissions(&self) -> Result<Vec<Submission>> {
        self.all("SELECT record FROM submissions WHERE is_active = 1 ORDER BY id", [])
    }

    pub fn pending_submissions(&self) -> Result<Vec<Submission>> {
        self.all("SELECT record FROM submissions WHERE status = 'pending' ORDER BY id", [])
    }

    pub fn suspended_submissions(&self) -> Result<Vec<Submission>> {
        self.all("SELECT record FROM submissions WHERE status = 'suspended' ORDER BY id", [])
    }

    /// Every name that a submission has played under.
    pub fn entrant_names(&self) -> Result<Vec<String>> {
        self.all("SELECT DISTINCT json_quote(name) FROM submissions WHERE name IS NOT NULL", [])
    }

    /// Gives it an id if it has none.
    pub fn save_submission(&self, submission: &mut Submission) -> Result<()> {
        submission.id = self.id_or_next("submissions", submission.id)?;
        self.save("submissions", submission.id, submission)
    }

    pub fn request(&self, id: u32) -> Result<Option<Request>> {
        self.one("SELECT record FROM requests WHERE id = ?", [id])
    }

    pub fn requests_of(&self, owner: u32) -> Result<Vec<Request>> {
        self.all("SELECT record FROM requests WHERE owner = ? ORDER BY id", [owner])
    }

    pub fn waiting_requests(&self) -> Result<Vec<Request>> {
        self.all("SELECT record FROM requests WHERE is_waiting = 1 ORDER BY id", [])
    }

    /// Gives it an id if it has none.
    pub fn save_request(&self, request: &mut Request) -> Result<()> {
        request.id = self.id_or_next("requests", request.id)?;
        self.save("requests", request.id, request)
    }

    pub fn delete_request(&self, id: u32) -> Result<()> {
        self.execute("DELETE FROM requests WHERE id = ?", [id])
    }
}

/// Bouts and runs. Lists have the latest first.
impl Tables<'_> {
    /// Gives it its number. A second bout with the same id is an error.
    pub fn add_bout(&self, bout: &mut LiveBout) -> Result<()> {
        let counted =
            "UPDATE counters SET bouts = bouts + 1, games = games + ? RETURNING json(bouts)";
        bout.number = self.count(counted, [bout.games.len() as u32])? as u32;
        self.execute(
            "INSERT INTO bouts (number, record) VALUES (?, ?)",
            (bout.number, to_json(bout)),
        )?;
        bout.competitors.iter().zip(0_u32..).try_for_each(|(it, seat)| {
            self.execute(
                "INSERT INTO seats VALUES (?, ?, ?, ?)",
                (bout.number, seat, it.submission, it.owner),
            )
        })
    }

    pub fn bout(&self, id: LiveBoutId) -> Result<Option<LiveBout>> {
        self.one("SELECT record FROM bouts WHERE id = ?", [id.to_string()])
    }

    pub fn bout_result(&self, number: u32) -> Result<Option<BoutResult>> {
        self.one("SELECT record FROM bouts WHERE number = ?", [number])
    }

    pub(super) fn bout_ids(&self) -> Result<Vec<LiveBoutId>> {
        self.all("SELECT json_quote(id) FROM bouts ", [])
    }

    pub(crate) fn numbered_bout(&self, number: u32) -> Result<Option<LiveBout>> {
        self.one("SELECT record FROM bouts WHERE number = ?", [number])
    }

    /// The bout's number and the submission, for each seat of what a round robin played under `terms`.
    pub fn ladder_seats(&self, terms: &str) -> Result<Vec<(u32, Option<u32>)>> {
        let query = "SELECT number, submission FROM bouts JOIN seats ON bout = number
                     WHERE ladder_terms = ? ORDER BY number DESC, seat";
        let rows = |mut it: CachedStatement| it.query_map([terms], |row| row.try_into())?.collect();
        self.connection.prepare_cached(query).and_then(rows).map_err(sql(self.path))
    }

    pub fn bouts_of(&self, owner: u32, limit: u32) -> Result<Vec<LiveBout>> {
        self.all(
            "SELECT record FROM bouts WHERE number IN
             (SELECT DISTINCT bout FROM seats WHERE owner = ? ORDER BY bout DESC LIMIT ?)
             ORDER BY number DESC",
            (owner, limit),
        )
    }

    pub fn latest_bouts(&self, limit: u32) -> Result<Vec<LiveBout>> {
        self.all("SELECT record FROM bouts ORDER BY number DESC LIMIT ?", [limit])
    }

    pub fn bout_bytes(&self) -> Result<u64> {
        self.count("SELECT json(ifnull(sum(bytes), 0)) FROM bouts", [])
    }

    pub(super) fn bout_numbers(&self) -> Result<Vec<u32>> {
        self.all("SELECT json(number) FROM bouts ORDER BY number DESC", [])
    }

    pub(super) fn delete_bout(&self, number: u32) -> Result<()> {
        self.execute("DELETE FROM bouts WHERE number = ?", [number])
    }

    pub fn runs(&self) -> Result<Vec<HillRun>> {
        self.all("SELECT record FROM runs ORDER BY number DESC", [])
    }

    /// Also forgets all but the `kept` runs before it.
    pub fn save_run(&self, run: &HillRun, kept: u32) -> Result<()> {
        let number = run.run.number;
        self.execute("DELETE FROM runs WHERE number < ?", [number.saturating_sub(kept)])?;
        self.execute("REPLACE INTO runs VALUES (?, ?)", (number, to_json(run)))
    }
}

impl Tables<'_> {
    fn id_or_next(&self, table: &str, id: u32) -> Result<u32> {
        match id {
            0 => Ok(self.count(&format!("SELECT json(ifnull(max(id), 0) + 1) FROM {table}"), [])?
                as u32),
            id => Ok(id),
        }
    }

    fn save(&self, table: &str, id: u32, record: &impl Serialize) -> Result<()> {
        let statement = format!(
            "INSERT INTO {table} (id, record) VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET record = ?2"
        );
        self.execute(&statement, (id, to_json(record)))?;
        self.revise()
    }

    fn revise(&self) -> Result<()> {
        self.execute("UPDATE counters SET revision = revision + 1", [])
    }

    fn execute(&self, statement: &str, parameters: impl Params) -> Result<()> {
        let statement = self.connection.prepare_cached(statement);
        statement.and_then(|mut it| it.execute(parameters)).map(drop).map_err(sql(self.path))
    }

    fn count(&self, query: &str, parameters: impl Params) -> Result<u64> {
        Ok(self.one(query, parameters)?.unwrap_or(0))
    }

    fn one<T: DeserializeOwned>(&self, query: &str, parameters: impl Params) -> Result<Option<T>> {
        Ok(self.all(query, parameters)?.pop())
    }

    /// `query` selects one column, of JSON.
    fn all<T: DeserializeOwned>(&self, query: &str, parameters: impl Params) -> Result<Vec<T>> {
        let mut statement = self.connection.prepare_cached(query).map_err(sql(self.path))?;
        let rows = statement
            .query_map(parameters, |row| Ok(serde_json::from_str(row.get_ref(0)?.as_str()?)));
        let parse = |parsed: rusqlite::Result<serde_json::Result<T>>| {
            parsed.map_err(sql(self.path))?.map_err(|error| StoreError::Damaged {
                path: self.path.to_owned(),
                cause: error.to_string(),
            })
        };
        rows.map_err(sql(self.path))?.map(parse).collect()
    }
}
