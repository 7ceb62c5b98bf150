//! The organiser's tasks. They work on the data folder, whether or not a server is running.

mod finale;
mod marks;
mod overview;
mod roster;

use std::fs::{self, File};
use std::path::Path;

use arena_host::Contest;
use arena_store::data::{Data, Finale, Lock, Setup, State, Status, Submission, User};
use jiff::Timestamp;
use serde::Serialize;

pub use finale::FinalReport;
pub use overview::{Overview, Participant};

use crate::Credentials;
use crate::contest::accounts::{self, Registrar};
use crate::contest::{clock, names, opening, secrets, submissions};
use crate::error::{Error, Result};

const MAX_PROBLEMS_LISTED: usize = 20;

/// Someone with a data folder.
pub struct Organiser {
    data: Data,
}

/// What came of a roster.
#[derive(Default, Serialize)]
pub struct Imported {
    pub added: Vec<Newcomer>,
    /// Those who had an account already, which is left as it is.
    pub existing: Vec<String>,
    /// What the organiser should check.
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Newcomer {
    #[serde(flatten)]
    pub credentials: Credentials,
    pub reference: Option<String>,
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

    pub fn add_user(&self, name: &str, is_organiser: bool) -> Result<Credentials> {
        let user = User { name: name.to_owned(), is_organiser, ..User::default() };
        self.data.write(|tables| Registrar::new(tables)?.add(user))
    }

    /// Adds everyone in a CSV file, or else nobody.
    pub fn import(&self, path: &Path) -> Result<Imported> {
        let (rows, note) = roster::read(path)?;
        self.data.write(|tables| {
            let (mut registrar, mut users) = (Registrar::new(tables)?, tables.users()?);
            let (mut imported, mut problems) =
                (Imported { notes: Vec::from_iter(note), ..Imported::default() }, Vec::new());
            for roster::Row { line, name, reference } in rows {
                let is_them = |it: &User| {
                    names::tidy(&name).is_ok_and(|name| name == it.name)
                        && it
                            .reference
                            .as_ref()
                            .zip(reference.as_ref())
                            .is_none_or(|(old, new)| old == new)
                };
                if let Some(index) = users.iter().position(is_them) {
                    imported.existing.push(users.swap_remove(index).name);
                    continue;
                }
                match registrar.add(User { name, reference: reference.clone(), ..User::default() })
                {
                    Ok(credentials) => imported.added.push(Newcomer { credentials, reference }),
                    Err(error @ Error::Host(_)) => return Err(error),
                    Err(problem) => problems.push(format!("{}:{line}: {problem}", path.display())),
                }
            }
            if let Some(more @ 1..) = problems.len().checked_sub(MAX_PROBLEMS_LISTED) {
                problems.splice(MAX_PROBLEMS_LISTED.., [format!("And {more} more.")]);
            }
            if !problems.is_empty() {
                return Err(Error::Invalid(format!("{}\nNobody was added.", problems.join("\n"))));
            }
            Ok(imported)
        })
    }

    /// The old token and every session of that user end.
    pub fn new_token(&self, name: &str) -> Result<Credentials> {
        self.data.write(|tables| accounts::issue_token(tables, &accounts::by_name(tables, name)?))
    }

    /// Ends a user's token and sessions. Their bots play on.
    pub fn revoke(&self, name: &str) -> Result<()> {
        self.data.write(|tables| Ok(tables.set_token(accounts::by_name(tables, name)?.id, None)?))
    }

    /// Deletes an account that was added by mistake.
    pub fn remove_user(&self, name: &str) -> Result<()> {
        self.data.write(|tables| {
            let user = accounts::by_name(tables, name)?;
            if user.number.is_some() || !tables.submissions_of(Some(user.id))?.is_empty() {
                return Err(Error::Conflict(format!(
                    "{} has taken part, and that is kept; disqualify them instead",
                    user.name
                )));
            }
            Ok(tables.delete_user(user.id)?)
        })
    }

    /// Opens sign-up with a new code, or closes it.
    pub fn invite(&self, is_open: bool) -> Result<Option<String>> {
        let code = is_open.then(secrets::invitation_code).transpose()?;
        self.change(|state| {
            if is_open {
                clock::check_open(state, Timestamp::now())?;
            }
            state.invitation = code.as_deref().map(secrets::digest);
            Ok(())
        })?;
        Ok(code)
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
            if submission.status != Status::Suspended {
                let status = submissions::status_word(submission.status);
                return Err(Error::Conflict(format!(
                    "submission {id} is {status}, and not suspended"
                )));
            }
            Ok(tables.save_submission(&mut Submission {
                status: Status::Pending,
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
                state.deadline = moved(state.deadline);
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
    pub fn back_up(&self, to: &Path) -> Result<()> {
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

    pub fn overview(&self) -> Result<Overview> {
        self.data.read(Overview::new)
    }

    /// What its games are played under, and how many seats they have.
    pub fn contest(&self) -> Result<(Contest, usize)> {
        let setup = self.setup()?;
        Ok((opening::contest_of(&setup)?, setup.schedule.seats))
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
