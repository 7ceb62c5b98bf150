//! The organiser's tasks. They work on the data folder, whether or not a server is running.

mod checkpoint;

mod finale;
mod import;
mod marks;
mod overview;
mod playing;
mod roster;
mod users;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arena_host::{Host, Ruleset};
use arena_store::data::{Data, Lock, Setup, State, Submission, SubmissionStatus, User};

pub use checkpoint::{CheckpointReport, PendingCheckpoint};
pub use finale::{FinalOptions, FinalReport};
pub use import::{Imported, Newcomer};
pub use marks::Marks;
pub use overview::{CheckpointSummary, Overview, Participant};
pub use playing::PlayContext;
pub use roster::{ColumnChoice, ColumnsUsed, PassedOver};
pub use users::Destination;

use crate::contest::accounts::Whom;
use crate::contest::circumstances::{Circumstances, FinalState};
use crate::contest::clock::Phase;
use crate::contest::deadline::{self, Moved};
use crate::contest::{opening, submissions};
use crate::error::{Error, Result};

/// Someone with a data folder.
pub struct Organiser {
    data: Arc<Data>,
}

impl Organiser {
    /// Creates the folder if there is none, so that users can be added before a server runs.
    pub fn create(dir: &Path) -> Result<Self> {
        Ok(Self::of(Data::open(dir)?.into()))
    }

    pub(crate) fn of(data: Arc<Data>) -> Self {
        Self { data }
    }

    pub fn open(dir: &Path) -> Result<Self> {
        if !Data::exists(dir) {
            let dir = dir.display();
            return Err(Error::Invalid(format!(
                "{dir}: it is not a server's data folder; give that with --data"
            )));
        }
        Self::create(dir)
    }

    /// For a member, that is their whole team. Gives the contestant's name.
    pub fn disqualify(&self, whom: Whom, is_disqualified: bool) -> Result<String> {
        self.data.write(|tables| {
            let mut user = User { is_disqualified, ..whom.user(tables)? };
            tables.save_user(&mut user)?;
            Ok(user.name)
        })
    }

    /// Sends a suspended version through the admission test again.
    pub fn reinstate(&self, id: u32) -> Result<()> {
        self.data.write(|tables| {
            let submission = submissions::by_id(tables, id)?;
            if submission.status != SubmissionStatus::Suspended {
                let status = submissions::status_word(submission.status);
                return Err(Error::Conflict(format!(
                    "submission {id} is {status}, and not suspended"
                )));
            }
            Ok(tables.save_submission(&mut Submission {
                status: SubmissionStatus::Pending,
                reason: None,
                ..submission
            })?)
        })
    }

    /// Stops or restarts the games. Uploads are taken all the same.
    pub fn pause(&self, is_paused: bool) -> Result<()> {
        self.change(|state| {
            state.is_paused = is_paused;
            Ok(())
        })
    }

    /// `when` is a moment that is still to come, `now` or `none`. For one `contestant` it is an
    /// extension, and `none` takes that away.
    pub fn set_deadline(&self, when: &str, contestant: Option<Whom>) -> Result<Moved> {
        self.data.write(|tables| deadline::set(tables, when, contestant))
    }

    /// Copies the data folder, as it is at one moment, to the new folder `to`.
    /// Gives the copy of the contest's file within it, if a server has left one.
    pub fn back_up(&self, to: &Path) -> Result<Option<PathBuf>> {
        check_empty(to)?;
        let absolute = |path| std::path::absolute(path).map_err(Error::host);
        if absolute(to)?.starts_with(absolute(self.data.dir())?) {
            return Err(Error::Invalid(format!(
                "{}: a backup must be outside the data folder",
                to.display()
            )));
        }
        let _locks = (self.lock_final()?, self.lock_checkpoints()?);
        Ok(self.data.back_up(to)?)
    }

    /// Makes the data folder `dir` what `backup` is. Gives the folder that now has what was there.
    pub fn restore(dir: &Path, backup: &Path) -> Result<Option<PathBuf>> {
        if !Data::exists(backup) {
            return Err(Error::Invalid(format!(
                "{}: it is not a backup; give the folder that `arena admin backup` wrote",
                backup.display()
            )));
        } else if dir
            .canonicalize()
            .is_ok_and(|dir| backup.canonicalize().is_ok_and(|it| it == dir))
        {
            return Err(Error::Invalid(format!(
                "{}: it is the data folder itself",
                backup.display()
            )));
        }
        Ok(Data::restore(dir, backup)?)
    }

    pub fn overview(&self) -> Result<Overview> {
        self.data.read(|tables| Overview::new(&self.data, tables))
    }

    /// The organiser of the contest whose final is in the results folder `dir`, if it is one.
    pub fn of_final_in(dir: &Path) -> Result<Option<Self>> {
        let Ok(dir) = dir.canonicalize() else { return Ok(None) };
        let Some(parent) = dir.parent().filter(|it| Data::exists(it)) else { return Ok(None) };
        Ok(Some(Self::open(parent)?).filter(|it| it.data.final_results() == dir))
    }

    pub fn phase(&self) -> Result<Phase> {
        Ok(self.circumstances()?.phase)
    }

    pub fn final_state(&self) -> Result<FinalState> {
        Ok(self.circumstances()?.final_state)
    }

    /// Whether the public has yet to see some of the final's knock-out.
    pub fn is_revealing(&self) -> Result<bool> {
        Ok(self.circumstances()?.is_revealing())
    }

    /// What its games are played under, and how many seats they have.
    pub fn ruleset(&self, host: &Host) -> Result<(Ruleset, usize)> {
        let setup = self.setup()?;
        Ok((opening::ruleset_in(host, &self.data, &setup)?, setup.schedule.seats))
    }

    fn change(&self, change: impl FnOnce(&mut State) -> Result<()>) -> Result<()> {
        self.data.write(|tables| {
            let mut state = tables.state()?;
            change(&mut state)?;
            Ok(tables.set_state(&state)?)
        })
    }

    fn circumstances(&self) -> Result<Circumstances> {
        self.data.read(|tables| Circumstances::read(&self.data, tables))
    }

    fn setup(&self) -> Result<Setup> {
        let setup = self.data.read(|tables| tables.state())?.setup;
        setup.ok_or_else(|| {
            Error::Conflict("the contest has not opened; `arena serve` opens it".to_owned())
        })
    }

    fn lock_final(&self) -> Result<File> {
        self.data.try_lock(Lock::Final)?.ok_or_else(|| {
            Error::Conflict(
                "the final or a backup is under way; try again when it has ended".to_owned(),
            )
        })
    }
}

fn check_empty(dir: &Path) -> Result<()> {
    if dir.exists() && !fs::read_dir(dir).is_ok_and(|mut it| it.next().is_none()) {
        return Err(Error::Invalid(format!(
            "{}: it exists already; give a new or empty folder",
            dir.display()
        )));
    }
    Ok(())
}
