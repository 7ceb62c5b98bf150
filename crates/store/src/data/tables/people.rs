//! Users and people. Tokens and sessions go by their hashes.

use jiff::Timestamp;

use super::{Result, Tables};
use crate::data::{Person, User};

/// Signing in once more ends a person's oldest session.
const MAX_SESSIONS: u32 = 20;

impl Tables<'_> {
    pub fn users(&self) -> Result<Vec<User>> {
        self.all("SELECT record FROM users ORDER BY id", [])
    }

    pub fn user(&self, id: u32) -> Result<Option<User>> {
        self.one("SELECT record FROM users WHERE id = ?", [id])
    }

    /// Gives it an id if it has none.
    pub fn save_user(&self, user: &mut User) -> Result<()> {
        user.id = self.id_or_next("users", user.id)?;
        self.save("users", user.id, user)
    }

    /// For one that has no submission and no member.
    pub fn delete_user(&self, id: u32) -> Result<()> {
        self.execute("DELETE FROM users WHERE id = ?", [id])
    }

    pub fn people(&self) -> Result<Vec<Person>> {
        self.all("SELECT record FROM people ORDER BY id", [])
    }

    pub fn person(&self, id: u32) -> Result<Option<Person>> {
        self.one("SELECT record FROM people WHERE id = ?", [id])
    }

    pub fn members_of(&self, user: u32) -> Result<Vec<Person>> {
        self.all("SELECT record FROM people WHERE user = ? ORDER BY id", [user])
    }

    /// Gives them an id if they have none.
    pub fn save_person(&self, person: &mut Person) -> Result<()> {
        person.id = self.id_or_next("people", person.id)?;
        self.save("people", person.id, person)
    }

    pub fn delete_person(&self, id: u32) -> Result<()> {
        self.set_token(id, None)?;
        self.execute("DELETE FROM people WHERE id = ?", [id])?;
        self.revise()
    }

    /// Replaces a person's token, which also ends their sessions.
    pub fn set_token(&self, person: u32, token: Option<&str>) -> Result<()> {
        self.execute("DELETE FROM sessions WHERE person = ?", [person])?;
        self.execute("UPDATE people SET token = ? WHERE id = ?", (token, person))
    }

    pub fn person_with_token(&self, token: &str) -> Result<Option<Person>> {
        self.one("SELECT record FROM people WHERE token = ?", [token])
    }

    pub fn add_session(&self, session: &str, person: u32, expires: Timestamp) -> Result<()> {
        self.execute(
            "DELETE FROM sessions WHERE hash IN
             (SELECT hash FROM sessions WHERE person = ? ORDER BY expires DESC LIMIT -1 OFFSET ?)",
            (person, MAX_SESSIONS - 1),
        )?;
        self.execute(
            "INSERT INTO sessions VALUES (?, ?, ?)",
            (session, person, expires.as_second()),
        )
    }

    pub fn person_with_session(&self, session: &str, now: Timestamp) -> Result<Option<Person>> {
        self.one(
            "SELECT record FROM sessions JOIN people ON id = person WHERE hash = ? AND expires > ?",
            (session, now.as_second()),
        )
    }

    pub fn end_session(&self, session: &str) -> Result<()> {
        self.execute("DELETE FROM sessions WHERE hash = ?", [session])
    }
}
