//! The organiser's tasks. They work on the data folder, whether or not a server is running.

mod finale;
mod marks;
mod overview;
mod roster;
mod users;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use arena_host::{Host, Ruleset};
use arena_store::data::{Data, Finale, Lock, Setup, State, Submission, SubmissionStatus, User};
use jiff::Timestamp;

pub use finale::{FinalOptions, FinalReport};
pub use overview::{Overview, Participant};
pub use users::{Imported, Newcomer};

use crate::contest::stage::FinalState;
use crate::contest::{accounts, clock, opening, submissions};
use crate::error::{Error, Result};

/// Someone with a data folder.
pub struct Organiser {
    data: Data,
}

impl Organiser {
    /// Creates the folder if there is none, so that users can be added before a server runs.
    pub fn create(dir: &Path) -> Result<Self> {
        Ok(Self { data: Data::open(dir)? })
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

    pub fn disqualify(&self, name: &str, is_disqualified: bool) -> Result<()> {
        self.data.write(|tables| {
            let user = accounts::by_name(tables, name)?;
            Ok(tables.save_user(&mut User { is_disqualified, ..user })?)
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
    pub fn set_deadline(&self, when: &str, contestant: Option<&str>) -> Result<Option<Timestamp>> {
        let now = Timestamp::now();
        let deadline = match &*when.trim().to_lowercase() {
            "none" => None,
            "now" => Some(now),
            _ => Some(
                clock::parse_deadline(when)
                    .map_err(|it| Error::Invalid(format!("the deadline {it}")))?,
            ),
        };
        self.data.write(|tables| {
            let mut state = tables.state()?;
            if state.finale != Finale::NotStarted {
                return Err(Error::Conflict(
                    "the final has begun, so the deadline cannot move".to_owned(),
                ));
            } else if deadline.is_some_and(|it| it < now) {
                return Err(Error::Invalid(
                    "that moment has passed; to close entries at once, give `now`".to_owned(),
                ));
            }
            // Closing what is closed keeps the record of when that was.
            let moved = |old: Option<Timestamp>| {
                old.filter(|&old| old < now && deadline == Some(now)).or(deadline)
            };
            let Some(name) = contestant else {
                let deadline = moved(state.deadline);
                clock::move_deadline(&mut state, deadline, now);
                tables.set_state(&state)?;
                return Ok(state.deadline);
            };
            let mut user = accounts::by_name(tables, name)?;
            user.extension = moved(user.extension);
            tables.save_user(&mut user)?;
            Ok(clock::extended(state, [&user]).deadline)
        })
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
        let _lock = self.lock_final()?;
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

    /// Whether the results folder `dir` is a server's final, whose entrants have changed since.
    pub fn holds_outdated_final(dir: &Path) -> Result<bool> {
        let Ok(dir) = dir.canonicalize() else { return Ok(false) };
        let Some(parent) = dir.parent().filter(|it| Data::exists(it)) else { return Ok(false) };
        let organiser = Self::open(parent)?;
        Ok(organiser.data.final_results() == dir
            && organiser.overview()?.final_state == FinalState::Outdated)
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
