//! The organiser's tasks for accounts.
//!
//! A secret is stored only as its hash. So each task that makes one has it delivered before the
//! change is committed: either the organiser has the secret, or nothing has changed.

use std::collections::BTreeMap;
use std::io;

use arena_store::data::Tables;
use jiff::Timestamp;

use super::Organiser;
use crate::Credentials;
use crate::contest::accounts::{self, Whom};
use crate::contest::directory::{Details, Directory};
use crate::contest::{clock, names, secrets};
use crate::error::{Error, Result};

/// Where to move someone. `None` leaves a field as it is, and empty text clears it.
#[derive(Clone, Debug, Default)]
pub struct Destination {
    pub team: Option<String>,
    pub section: Option<String>,
}

impl Organiser {
    pub fn add_user(
        &self,
        details: &Details,
        is_organiser: bool,
        deliver: impl FnOnce(&Credentials) -> io::Result<()>,
    ) -> Result<Credentials> {
        self.hand_over(deliver, |tables| accounts::add(tables, details, is_organiser))
    }

    /// The old token and every session of that person end.
    pub fn new_token(
        &self,
        whom: Whom,
        deliver: impl FnOnce(&Credentials) -> io::Result<()>,
    ) -> Result<Credentials> {
        self.hand_over(deliver, |tables| accounts::issue_token(tables, &whom.person(tables)?))
    }

    /// Ends a person's token and sessions. Their bots play on.
    pub fn revoke(&self, whom: Whom) -> Result<()> {
        self.data.write(|tables| Ok(tables.set_token(whom.person(tables)?.id, None)?))
    }

    /// Deletes someone who was added by mistake, or who leaves a team that goes on.
    ///
    /// This and the next two give a sentence for each change.
    pub fn remove_user(&self, whom: Whom) -> Result<Vec<String>> {
        self.edit(|tables, directory| directory.remove(whom.person(tables)?.id))
    }

    /// Renames a person or a team. With `is_team`, a member stands for their team.
    pub fn rename(&self, whom: Whom, name: &str, is_team: bool) -> Result<Vec<String>> {
        let name = names::tidy(name).map_err(Error::Invalid)?;
        self.edit(|tables, directory| {
            match if is_team { Some(whom.user(tables)?) } else { whom.only_team(tables)? } {
                Some(user) if user.team().is_none() => {
                    Err(Error::Invalid(format!("{} is in no team", user.name)))
                }
                Some(team) if team.name == name => Ok(()),
                Some(team) => directory.rename_team(team.id, &name),
                None => directory
                    .correct(whom.person(tables)?.id, &Details { name, ..Details::default() }),
            }
        })
    }

    /// Moves a person, and gives them any new `name`. A team's name stands for all its members.
    pub fn change_person(
        &self,
        whom: Whom,
        name: Option<&str>,
        to: &Destination,
    ) -> Result<Vec<String>> {
        self.edit(|tables, directory| {
            let people = match whom.only_team(tables)? {
                Some(team) => tables.members_of(team.id)?,
                None => vec![whom.person(tables)?],
            };
            let mut moves = BTreeMap::new();
            for person in people {
                let Destination { team, section } = to.clone();
                let details = Details {
                    name: name.map_or(person.name, str::to_owned),
                    team,
                    section,
                    ..Details::default()
                }
                .tidied()?;
                directory.correct(person.id, &details)?;
                if to.section.is_some() && details.section.is_none() {
                    directory.clear_section(person.id)?;
                }
                moves.extend(to.team.as_ref().map(|_| (person.id, details.team)));
            }
            directory.regroup(&moves)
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

    fn edit(
        &self,
        change: impl FnOnce(&Tables, &mut Directory) -> Result<()>,
    ) -> Result<Vec<String>> {
        self.data.write(|tables| {
            let mut directory = Directory::read(tables)?;
            change(tables, &mut directory)?;
            directory.finish()
        })
    }

    pub(super) fn hand_over<T>(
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
