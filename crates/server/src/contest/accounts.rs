//! Users, their tokens and their sessions.

use arena_store::data::{Tables, User};
use arena_text::excerpt;
use arena_tournament::config::suggest;
use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::Serialize;

use super::names::{self, Names};
use super::{clock, secrets};
use crate::error::{Error, Result};

/// Leaves room for house bots in the largest round robin.
const MAX_USERS: usize = 1900;
pub(crate) const SESSION_LIFE: SignedDuration = SignedDuration::from_hours(30 * 24);

/// A user's name and token. The token cannot be read again.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Credentials {
    pub name: String,
    pub token: String,
}

/// Adds users, no two of whom look the same as each other or as a house bot.
pub(crate) struct Registrar<'a> {
    tables: &'a Tables<'a>,
    taken: Names,
    users: usize,
}

impl<'a> Registrar<'a> {
    pub(crate) fn new(tables: &'a Tables) -> Result<Self> {
        let users = tables.users()?;
        let house = tables.submissions_of(None)?.into_iter().filter(|it| it.is_active);
        let house = house.filter_map(|it| Some(it.entrant?.name));
        let (count, names) = (users.len(), users.into_iter().map(|it| it.name));
        Ok(Self { tables, taken: names.chain(house).collect(), users: count })
    }

    pub(crate) fn add(&mut self, mut user: User) -> Result<Credentials> {
        user.name = names::tidy(&user.name).map_err(Error::Invalid)?;
        if let Some(twin) = self.taken.twin_of(&user.name) {
            return Err(Error::Conflict(format!(
                "the name {:?} repeats {twin:?}, which is taken; add an initial or a number to one of them",
                user.name
            )));
        } else if self.users >= MAX_USERS {
            return Err(Error::Conflict(format!("the contest has its limit of {MAX_USERS} users")));
        }
        self.tables.save_user(&mut user)?;
        self.taken.insert(&user.name);
        self.users += 1;
        issue_token(self.tables, &user)
    }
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
            Registrar::new(tables)?.add(User { name: name.to_owned(), ..User::default() })
        }
    }
}

/// Any earlier token stops working.
pub(crate) fn issue_token(tables: &Tables, user: &User) -> Result<Credentials> {
    let token = secrets::token()?;
    tables.set_token(user.id, Some(&secrets::digest(&token)))?;
    Ok(Credentials { name: user.name.clone(), token })
}

pub(crate) fn holder_of(tables: &Tables, token: &str) -> Result<User> {
    tables.user_with_token(&secrets::digest(token))?.ok_or_else(|| {
        Error::NotSignedIn(
            "that token is wrong or has been revoked; the organiser can give you a new one"
                .to_owned(),
        )
    })
}

/// Gives the secret of a new session.
pub(crate) fn sign_in(tables: &Tables, token: &str) -> Result<String> {
    let (user, session) = (holder_of(tables, token)?, secrets::random()?);
    tables.add_session(&secrets::digest(&session), user.id, Timestamp::now() + SESSION_LIFE)?;
    Ok(session)
}

pub(crate) fn by_id(tables: &Tables, id: u32) -> Result<User> {
    tables.user(id)?.ok_or_else(|| Error::no("user"))
}

/// In any letter case.
pub(crate) fn by_name(tables: &Tables, name: &str) -> Result<User> {
    let (users, wanted) = (tables.users()?, Names::from_iter([name]));
    users.iter().find(|it| wanted.twin_of(&it.name).is_some()).cloned().ok_or_else(|| {
        let advice = match users.len() {
            1..=40 => suggest(name, users.iter().map(|it| &*it.name)),
            _ => "`arena admin users` lists them".to_owned(),
        };
        Error::NotFound(format!("user as {:?}; {advice}", excerpt(name, 200)))
    })
}
