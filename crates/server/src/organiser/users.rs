//! The organiser's tasks for accounts.
//!
//! A secret is stored only as its hash. So each task that makes one has it delivered before the
//! change is committed: either the organiser has the secret, or nothing has changed.

use std::io;
use std::path::Path;

use arena_store::data::{Tables, User};
use jiff::Timestamp;
use serde::Serialize;

use super::{Organiser, roster};
use crate::Credentials;
use crate::contest::accounts::{self, Registrar};
use crate::contest::{clock, names, secrets};
use crate::error::{Error, Result};

const MAX_PROBLEMS_LISTED: usize = 20;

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
    pub fn add_user(
        &self,
        name: &str,
        is_organiser: bool,
        deliver: impl FnOnce(&Credentials) -> io::Result<()>,
    ) -> Result<Credentials> {
        let user = User { name: name.to_owned(), is_organiser, ..User::default() };
        self.hand_over(deliver, |tables| Registrar::new(tables)?.add(user))
    }

    /// Adds everyone in a CSV file, or else nobody.
    pub fn import(
        &self,
        path: &Path,
        deliver: impl FnOnce(&Imported) -> io::Result<()>,
    ) -> Result<Imported> {
        let (rows, note) = roster::read(path)?;
        self.hand_over(deliver, |tables| {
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
    pub fn new_token(
        &self,
        name: &str,
        deliver: impl FnOnce(&Credentials) -> io::Result<()>,
    ) -> Result<Credentials> {
        self.hand_over(deliver, |tables| {
            accounts::issue_token(tables, &accounts::by_name(tables, name)?)
        })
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

    /// Opens sign-up with a new code.
    pub fn invite(&self, deliver: impl FnOnce(&String) -> io::Result<()>) -> Result<String> {
        self.hand_over(deliver, |tables| {
            let (mut state, code) = (tables.state()?, secrets::invitation_code()?);
            clock::check_open(&state, Timestamp::now())?;
            state.invitation = Some(secrets::digest(&code));
            tables.set_state(&state)?;
            Ok(code)
        })
    }

    pub fn close_sign_up(&self) -> Result<()> {
        self.change(|state| {
            state.invitation = None;
            Ok(())
        })
    }

    fn hand_over<T>(
        &self,
        deliver: impl FnOnce(&T) -> io::Result<()>,
        make: impl FnOnce(&Tables) -> Result<T>,
    ) -> Result<T> {
        self.data.write(|tables| {
            let made = make(tables)?;
            deliver(&made)
                .map_err(|error| Error::host(format!("{error}, so nothing was changed")))?;
            Ok(made)
        })
    }
}
