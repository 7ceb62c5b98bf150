//! Who is in a contest, in which team and in which section.
//!
//! A [`Person`] has a token, and acts for one [`User`]: an account of their own, or their team's.
//! No two users look the same. Two people may share a name if each has an id.

use std::collections::{BTreeMap, BTreeSet};

use arena_store::data::{Person, Submission, Tables, User};
use arena_text::{excerpt, printable};
use jiff::Timestamp;
use serde::Serialize;

use super::names::{self, Names};
use super::{clock, submissions};
use crate::error::{Error, Result};

/// Leaves room for house bots in the largest round robin.
pub(crate) const MAX_USERS: usize = 1900;
pub(crate) const MAX_PEOPLE: usize = 10_000;
const MAX_ID_CHARS: usize = 254;

/// What the organiser says of a person.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Details {
    pub name: String,
    /// Their id in the roster.
    pub reference: Option<String>,
    pub email: Option<String>,
    pub team: Option<String>,
    pub section: Option<String>,
}

impl Details {
    /// Evens out each field, or says why one will not do. An empty field is none.
    pub(crate) fn tidied(&self) -> Result<Self> {
        let given = |field: &Option<String>| field.clone().filter(|it| !it.trim().is_empty());
        let name = |what: &str, field| {
            given(field)
                .map(|it| {
                    names::tidy(&it)
                        .map_err(|problem| Error::Invalid(format!("for the {what}, {problem}")))
                })
                .transpose()
        };
        let line = |what: &str, field| {
            let check = |it: String| match it.chars().count() > MAX_ID_CHARS
                || it.trim().contains('\n')
                || printable(&it) != it
            {
                true => Err(Error::Invalid(format!(
                    "the {what} {:?} is not one line of up to {MAX_ID_CHARS} characters",
                    excerpt(it, 80)
                ))),
                false => Ok(it.trim().to_owned()),
            };
            given(field).map(check).transpose()
        };
        Ok(Self {
            name: names::tidy(&self.name).map_err(Error::Invalid)?,
            reference: line("id", &self.reference)?,
            email: line("email address", &self.email)?,
            team: name("team", &self.team)?,
            section: line("section", &self.section)?,
        })
    }
}

/// Equal for two spellings of one id. A spreadsheet drops a number's leading zeros.
pub(crate) fn id_key(id: &str) -> String {
    match id.bytes().all(|it| it.is_ascii_digit()) {
        true => format!("0{}", id.trim_start_matches('0')),
        false => id.to_lowercase(),
    }
}

/// Changes people and teams within one transaction, which must end with [`Directory::finish`].
pub(crate) struct Directory<'a> {
    tables: &'a Tables<'a>,
    users: BTreeMap<u32, User>,
    people: BTreeMap<u32, Person>,
    /// Of users and house bots.
    taken: Names,
    /// Of people, and of those among them who have no id.
    called: Names,
    called_only: Names,
    /// By [key](names::key): the teams, and how each section is spelt.
    teams: BTreeMap<String, u32>,
    sections: BTreeMap<String, String>,
    ids: BTreeSet<String>,
    /// The users that have lost a member.
    left: BTreeSet<u32>,
    /// A sentence for each change to someone who was there before.
    changes: Vec<String>,
}

impl<'a> Directory<'a> {
    pub(crate) fn read(tables: &'a Tables) -> Result<Self> {
        let (users, people) = (tables.users()?, tables.people()?);
        let house = tables.submissions_of(None)?.into_iter().filter(|it| it.is_active);
        let house = house.filter_map(|it| Some(it.entrant?.name));
        Ok(Self {
            tables,
            taken: users.iter().map(|it| it.name.clone()).chain(house).collect(),
            called: people.iter().map(|it| &it.name).collect(),
            called_only: people
                .iter()
                .filter(|it| it.reference.is_none())
                .map(|it| &it.name)
                .collect(),
            teams: users.iter().filter_map(|it| Some((names::key(it.team()?), it.id))).collect(),
            sections: people
                .iter()
                .flat_map(|it| it.section.clone())
                .map(|it| (names::key(&it), it))
                .collect(),
            ids: people.iter().filter_map(|it| it.reference.as_deref()).map(id_key).collect(),
            users: users.into_iter().map(|it| (it.id, it)).collect(),
            people: people.into_iter().map(|it| (it.id, it)).collect(),
            left: BTreeSet::new(),
            changes: Vec::new(),
        })
    }

    /// `details` have been [tidied](Details::tidied).
    pub(crate) fn add(&mut self, details: &Details, is_organiser: bool) -> Result<Person> {
        let Details { name, reference, email, team, section } = details.clone();
        if is_organiser && team.is_some() {
            return Err(Error::Invalid(
                "an organiser enters no bot, and so is in no team".to_owned(),
            ));
        }
        let section = section.map(|it| self.spell_section(it));
        let mut person = Person { id: 0, user: 0, name, reference, email, section };
        self.check_distinct(&person, team.is_none())?;
        let team = team.map(|it| self.team_called(&it)).transpose()?;
        self.tables.save_person(&mut person)?;
        person.user = team.map_or_else(|| self.own_account(&person, is_organiser), Ok)?;
        self.save(person.clone()).map(|()| person)
    }

    /// Gives a person the name of `details`, and each other field but the team that it has.
    pub(crate) fn correct(&mut self, id: u32, details: &Details) -> Result<()> {
        let (old, Details { name, reference, email, section, .. }) =
            (self.people[&id].clone(), details.clone());
        let section = section.map(|it| self.spell_section(it));
        let new = Person {
            name,
            reference: reference.or(old.reference.clone()),
            email: email.or(old.email.clone()),
            section: section.or(old.section.clone()),
            ..old.clone()
        };
        let plays_alone = self.users[&old.user].team().is_none();
        if (&new.name, &new.reference) != (&old.name, &old.reference) {
            self.called.remove(&old.name);
            match &old.reference {
                Some(reference) => drop(self.ids.remove(&id_key(reference))),
                None => self.called_only.remove(&old.name),
            }
            self.check_distinct(
                &new,
                plays_alone && names::key(&new.name) != names::key(&old.name),
            )?;
        }
        if new.name != old.name {
            self.changes.push(format!("{} is now called {}.", old.name, new.name));
            if plays_alone {
                self.taken.remove(&self.users[&old.user].name);
                let name = self.taken.claim_like(&new.name);
                self.set_name(old.user, name)?;
            }
        }
        for (what, old, is) in [
            ("id", &old.reference, &new.reference),
            ("email address", &old.email, &new.email),
            ("section", &old.section, &new.section),
        ] {
            self.changes.extend(
                is.iter()
                    .filter(|_| old != is)
                    .map(|it| format!("The {what} of {} is now {it}.", new.name)),
            );
        }
        if new == old { Ok(()) } else { self.save(new) }
    }

    pub(crate) fn clear_section(&mut self, id: u32) -> Result<()> {
        let mut person = self.people[&id].clone();
        self.changes.extend(
            person.section.take().map(|_| format!("{} is now in no section.", person.name)),
        );
        self.save(person)
    }

    /// `name` is tidy.
    pub(crate) fn rename_team(&mut self, user: u32, name: &str) -> Result<()> {
        self.taken.remove(&self.users[&user].name);
        self.teams.retain(|_, it| *it != user);
        self.become_team(user, name)
    }

    /// Its old name has been freed.
    fn become_team(&mut self, user: u32, name: &str) -> Result<()> {
        let old = self.users[&user].clone();
        self.claim_for_team(name)?;
        self.teams.insert(names::key(name), user);
        self.users.insert(user, User { person: None, ..old.clone() });
        self.changes.push(match old.team() {
            Some(old) => format!("The team {old} is now called {name}."),
            None => {
                format!("{} is now in the team {name}, which keeps any bots of theirs.", old.name)
            }
        });
        self.set_name(user, name.to_owned())
    }

    /// Puts each person in a team, whose name is tidy, or with `None` on their own.
    ///
    /// A user that [moves as a whole](Directory::whole_moves) becomes its new team, and keeps its bots.
    pub(crate) fn regroup(&mut self, moves: &BTreeMap<u32, Option<String>>) -> Result<()> {
        let whole = self.whole_moves(moves);
        // All the old names go first, since one team may take another's.
        whole.keys().for_each(|user| self.taken.remove(&self.users[user].name));
        self.teams.retain(|_, user| !whole.contains_key(user));
        whole.into_iter().try_for_each(|(user, team)| self.become_team(user, team))?;

        for (id, team) in moves {
            let mut person = self.people[id].clone();
            if self.users[&person.user].is_organiser {
                return Err(Error::Invalid(format!(
                    "{} is an organiser, and so is in no team",
                    person.name
                )));
            }
            let user = team.as_ref().map_or(Ok(None), |it| self.team_called(it).map(Some))?;
            let user = user.map_or_else(|| self.own_account(&person, false), Ok)?;
            if user != person.user {
                let old = &self.users[&std::mem::replace(&mut person.user, user)];
                self.left.insert(old.id);
                let place = self.users[&user]
                    .team()
                    .map_or("now plays alone".to_owned(), |it| format!("is now in the team {it}"));
                let loss = match old.team() {
                    _ if old.is_disqualified => {
                        format!(", and so no longer shares the disqualification of {}", old.name)
                    }
                    Some(team) if self.has_taken_part(old)? => {
                        format!(", and leaves the bots of {team} behind")
                    }
                    _ => String::new(),
                };
                self.changes.push(format!("{} {place}{loss}.", person.name));
                self.save(person)?;
            }
        }
        Ok(())
    }

    /// Each user whose members go to one team that will then have no other bots, with that team.
    ///
    /// A roster may leave out the few members who have dropped out. Of several users that join up,
    /// the one that chose a bot last keeps it.
    fn whole_moves<'m>(&self, moves: &'m BTreeMap<u32, Option<String>>) -> BTreeMap<u32, &'m str> {
        let mut members = BTreeMap::<u32, Vec<_>>::new();
        self.people
            .values()
            .for_each(|it| members.entry(it.user).or_default().push(moves.get(&it.id)));
        let destination = |(user, members): (u32, Vec<Option<&'m Option<String>>>)| {
            let moving = Vec::from_iter(members.iter().flatten().copied());
            let team = moving.first()?.as_deref()?;
            let is_whole = 2 * moving.len() > members.len()
                && moving.iter().all(|it| it.as_deref().map(names::key) == Some(names::key(team)));
            (is_whole
                && !self.users[&user].is_organiser
                && self.teams.get(&names::key(team)) != Some(&user))
            .then_some((user, team))
        };
        let mut wishes = Vec::from_iter(members.into_iter().filter_map(destination));
        wishes.sort_by_key(|(user, _)| {
            (!self.users[user].is_disqualified, self.users[user].chose_at)
        });
        let mut whole = BTreeMap::from_iter(
            BTreeMap::from_iter(wishes.into_iter().map(|it| (names::key(it.1), it))).into_values(),
        );
        while let Some(user) = whole.iter().find_map(|(&user, team)| {
            (!whole.contains_key(self.teams.get(&names::key(team))?)).then_some(user)
        }) {
            whole.remove(&user);
        }
        whole
    }

    /// For someone who was added by mistake, or who leaves a team that goes on.
    pub(crate) fn remove(&mut self, id: u32) -> Result<()> {
        let person = self.people.remove(&id).ok_or_else(|| Error::no("person"))?;
        let is_last = self.people.values().all(|it| it.user != person.user);
        for user in self
            .users
            .values()
            .filter(|it| it.person == Some(id) || is_last && it.id == person.user)
        {
            if self.has_taken_part(user)? {
                return Err(Error::Conflict(format!(
                    "{} has taken part, and that is kept; disqualify them instead",
                    user.name
                )));
            }
            self.left.insert(user.id);
        }
        self.changes.push(format!("{} is removed.", person.name));
        Ok(self.tables.delete_person(id)?)
    }

    /// Takes each user that has nobody left out of play, and gives a sentence for each change.
    pub(crate) fn finish(mut self) -> Result<Vec<String>> {
        let in_use = BTreeSet::from_iter(self.people.values().map(|it| it.user));
        for (count, limit, what) in [
            (in_use.len(), MAX_USERS, "users, where a team is one"),
            (self.people.len(), MAX_PEOPLE, "people"),
        ] {
            if count > limit {
                return Err(Error::Conflict(format!(
                    "the contest has a limit of {limit} {what}, and this would make {count}"
                )));
            }
        }
        let (state, now) = (self.tables.state()?, Timestamp::now());
        for id in self.left.difference(&in_use) {
            let mut user = User { extension: None, ..self.users[id].clone() };
            if !self.has_taken_part(&user)? {
                self.tables.delete_user(user.id)?;
                continue;
            } else if self
                .tables
                .submissions_of(Some(user.id))?
                .iter()
                .any(submissions::is_or_may_be_active)
            {
                if clock::check_open(&state, now).is_err() && !user.is_disqualified {
                    return Err(Error::Conflict(format!(
                        "that would leave {} with nobody, and the deadline has frozen its entry",
                        user.name
                    )));
                }
                self.changes.push(format!(
                    "Nobody plays as {} now, so those bots are withdrawn.",
                    user.name
                ));
            }
            submissions::set_all_aside(self.tables, &mut user, now)?;
        }
        Ok(self.changes)
    }

    fn has_taken_part(&self, user: &User) -> Result<bool> {
        Ok(user.number.is_some() || !self.tables.submissions_of(Some(user.id))?.is_empty())
    }

    /// Someone with no id is found by their name alone, and if they play alone it is theirs in the standings too.
    fn check_distinct(&self, person: &Person, plays_alone: bool) -> Result<()> {
        let twin = match &person.reference {
            Some(id) if self.ids.contains(&id_key(id)) => {
                return Err(Error::Conflict(format!("someone else has the id {id:?}")));
            }
            Some(_) => self.called_only.twin_of(&person.name),
            None => self
                .called
                .twin_of(&person.name)
                .or(self.taken.twin_of(&person.name).filter(|_| plays_alone)),
        };
        twin.map_or(Ok(()), |twin| Err(is_taken(&person.name, twin)))
    }

    fn save(&mut self, mut person: Person) -> Result<()> {
        self.tables.save_person(&mut person)?;
        self.called.insert(&person.name);
        match &person.reference {
            Some(id) => drop(self.ids.insert(id_key(id))),
            None => self.called_only.insert(&person.name),
        }
        self.people.insert(person.id, person);
        Ok(())
    }

    fn spell_section(&mut self, section: String) -> String {
        self.sections.entry(names::key(&section)).or_insert(section).clone()
    }

    /// Makes the team if there is none.
    fn team_called(&mut self, name: &str) -> Result<u32> {
        if let Some(&id) = self.teams.get(&names::key(name)) {
            return Ok(id);
        }
        self.claim_for_team(name)?;
        let id = self.add_user(User { name: name.to_owned(), ..User::default() })?;
        self.teams.insert(names::key(name), id);
        Ok(id)
    }

    fn claim_for_team(&mut self, name: &str) -> Result<()> {
        self.taken.twin_of(name).map_or(Ok(()), |twin| Err(is_taken(name, twin)))?;
        self.taken.insert(name);
        Ok(())
    }

    /// Makes the account if they have never had one.
    fn own_account(&mut self, person: &Person, is_organiser: bool) -> Result<u32> {
        let is_new = person.user == 0;
        if let Some(user) =
            self.users.values().take_while(|_| !is_new).find(|it| it.person == Some(person.id))
        {
            return Ok(user.id);
        }
        let name = self.taken.claim_like(&person.name);
        self.add_user(User { name, person: Some(person.id), is_organiser, ..User::default() })
    }

    fn add_user(&mut self, mut user: User) -> Result<u32> {
        self.tables.save_user(&mut user)?;
        Ok(self.users.entry(user.id).or_insert(user).id)
    }

    /// On a round robin's ladder its versions play under that name too.
    fn set_name(&mut self, id: u32, name: String) -> Result<()> {
        let user = self.users.get_mut(&id).ok_or_else(|| Error::no("user"))?;
        user.name = name;
        self.tables.save_user(user)?;
        if self.tables.state()?.setup.is_some_and(|it| !it.format.is_endless()) {
            for mut version in self.tables.submissions_of(Some(id))? {
                let Submission { entrant: Some(entrant), .. } = &mut version else { continue };
                entrant.name.clone_from(&user.name);
                self.tables.save_submission(&mut version)?;
            }
        }
        Ok(())
    }
}

fn is_taken(name: &str, twin: &str) -> Error {
    Error::Conflict(format!(
        "the name {name:?} repeats {twin:?}, which is taken; add an initial or a number to one of them"
    ))
}
