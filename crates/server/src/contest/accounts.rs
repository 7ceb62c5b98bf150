//! Tokens and sessions, and finding whom the organiser means.

use arena_store::data::{Person, Tables, User};
use arena_text::excerpt;
use arena_tournament::config::suggest;
use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::Serialize;

use super::directory::{Details, Directory, id_key};
use super::names::Names;
use super::{clock, secrets};
use crate::error::{Error, Result};

pub(crate) const SESSION_LIFE: SignedDuration = SignedDuration::from_hours(30 * 24);

/// A person's name and token. The token cannot be read again.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Credentials {
    pub name: String,
    pub token: String,
}

pub(crate) fn sign_up(tables: &Tables, name: &str, code: &str) -> Result<Credentials> {
    let state = tables.state()?;
    match &state.invitation {
        None => {
            Err(Error::Forbidden("sign-up is closed; ask the organiser for a token".to_owned()))
        }
        Some(digest) if *digest != secrets::digest(code) => {
            Err(Error::Forbidden("that is not the invitation code".to_owned()))
        }
        Some(_) => {
            clock::check_open(&state, Timestamp::now())?;
            add(tables, &Details { name: name.to_owned(), ..Details::default() }, false)
        }
    }
}

pub(crate) fn add(tables: &Tables, details: &Details, is_organiser: bool) -> Result<Credentials> {
    let mut directory = Directory::read(tables)?;
    let person = directory.add(&details.tidied()?, is_organiser)?;
    directory.finish()?;
    issue_token(tables, &person)
}

/// Any earlier token stops working.
pub(crate) fn issue_token(tables: &Tables, person: &Person) -> Result<Credentials> {
    let token = secrets::token()?;
    tables.set_token(person.id, Some(&secrets::digest(&token)))?;
    Ok(Credentials { name: person.name.clone(), token })
}

pub(crate) fn holder_of(tables: &Tables, token: &str) -> Result<Person> {
    tables.person_with_token(&secrets::digest(token))?.ok_or_else(|| {
        Error::NotSignedIn(
            "that token is wrong or has been revoked; the organiser can give you a new one"
                .to_owned(),
        )
    })
}

/// Gives the secret of a new session.
pub(crate) fn sign_in(tables: &Tables, token: &str) -> Result<String> {
    let (person, session) = (holder_of(tables, token)?, secrets::random()?);
    tables.add_session(&secrets::digest(&session), person.id, Timestamp::now() + SESSION_LIFE)?;
    Ok(session)
}

pub(crate) fn by_id(tables: &Tables, id: u32) -> Result<User> {
    tables.user(id)?.ok_or_else(|| Error::no("user"))
}

/// Whom one of the organiser's tasks is about.
#[derive(Clone, Copy, Debug)]
pub enum Whom<'a> {
    /// An id from the roster, an email address or a name, in any letter case. `person:` or `team:`
    /// before it says which is meant.
    Called(&'a str),
    /// The person with this id in the database.
    Person(u32),
}

/// Those whom the organiser may mean. An id is taken before an address, and that before a name.
struct Matches {
    people: Vec<Person>,
    user: Option<User>,
}

impl Whom<'_> {
    pub(crate) fn person(self, tables: &Tables) -> Result<Person> {
        let Matches { mut people, user } = self.matches(tables)?;
        if let Some(user) = user.filter(|_| people.is_empty()) {
            people = tables.members_of(user.id)?;
        }
        match &people[..] {
            [person] => Ok(person.clone()),
            _ => Err(self.is_unclear(None, &people)),
        }
    }

    /// A member's name stands for their team.
    pub(crate) fn user(self, tables: &Tables) -> Result<User> {
        let Matches { people, user } = self.matches(tables)?;
        let mut ids = people.iter().map(|it| it.user).chain(user.iter().map(|it| it.id));
        match ids.next() {
            Some(id) if ids.all(|it| it == id) => by_id(tables, id),
            _ => Err(self.is_unclear(user.as_ref().and_then(User::team), &people)),
        }
    }

    /// The team that is meant, if it is not a person.
    pub(crate) fn only_team(self, tables: &Tables) -> Result<Option<User>> {
        let Matches { people, user } = self.matches(tables)?;
        match user.filter(|it| it.team().is_some()) {
            Some(team) if !people.is_empty() => Err(self.is_unclear(team.team(), &people)),
            team => Ok(team),
        }
    }

    fn matches(self, tables: &Tables) -> Result<Matches> {
        let text = match self {
            Self::Called(text) => text.trim(),
            Self::Person(id) => {
                return Ok(Matches {
                    people: vec![tables.person(id)?.ok_or_else(|| Error::no("person"))?],
                    user: None,
                });
            }
        };
        let (kind, text) = text
            .split_once(':')
            .filter(|it| ["person", "team"].contains(&it.0))
            .unwrap_or(("", text));
        let (everyone, users, key, wanted) =
            (tables.people()?, tables.users()?, id_key(text), Names::from_iter([text]));
        let is_it = |field: &Option<String>| field.as_deref().is_some_and(|it| id_key(it) == key);
        let ways: [&dyn Fn(&Person) -> bool; 3] =
            [&|it| is_it(&it.reference), &|it| is_it(&it.email), &|it| {
                wanted.twin_of(&it.name).is_some()
            }];
        let mut found = ways
            .iter()
            .filter(|_| kind != "team")
            .map(|is_meant| Vec::from_iter(everyone.iter().filter(|it| is_meant(it)).cloned()));
        let people = found.find(|it| !it.is_empty()).unwrap_or_default();

        let is_of_kind =
            |user: &User| kind != if user.team().is_some() { "person" } else { "team" };
        let is_meant = |user: &&User| {
            wanted.twin_of(&user.name).is_some()
                && is_of_kind(user)
                && everyone.iter().any(|it| it.user == user.id)
        };
        let user = users.iter().find(is_meant).cloned();
        if people.is_empty() && user.is_none() {
            let advice = match everyone.len() {
                1..=40 => suggest(
                    text,
                    everyone.iter().map(|it| &*it.name).chain(users.iter().filter_map(User::team)),
                ),
                _ => "`arena admin users` lists them".to_owned(),
            };
            return Err(Error::NotFound(format!("user as {:?}; {advice}", excerpt(text, 200))));
        }
        Ok(Matches { people, user })
    }

    fn is_unclear(self, team: Option<&str>, people: &[Person]) -> Error {
        let describe = |it: &Person| {
            it.reference.as_ref().map_or(it.name.clone(), |id| format!("{} (id {id})", it.name))
        };
        let choices = Vec::from_iter(
            team.map(|it| format!("the team {it}"))
                .into_iter()
                .chain(people.iter().take(20).map(describe)),
        );
        let advice = if team.is_some() {
            "put `team:` or `person:` before it"
        } else {
            "give one person's id"
        };
        let text = if let Self::Called(text) = self { text } else { "" };
        Error::Invalid(format!(
            "{:?} could be {}; {advice}",
            excerpt(text, 200),
            choices.join(" or ")
        ))
    }
}
