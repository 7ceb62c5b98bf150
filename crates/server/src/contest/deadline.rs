//! Moves the deadline, for everyone or for one contestant.

use arena_store::data::{Finale, State, Tables, User};
use jiff::Timestamp;
use serde::Serialize;

use super::accounts::Whom;
use super::clock::{self, spell};
use crate::error::{Error, Result};

/// What came of moving a deadline.
#[derive(Serialize)]
pub struct Moved {
    /// The one that now holds.
    pub deadline: Option<Timestamp>,
    /// The contestant that it holds for, if it is not everyone's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contestant: Option<String>,
    /// Why that is not what was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
}

/// `when` is a moment that is still to come, `now` or `none`. For one `contestant` it is an
/// extension, and `none` takes that away.
pub(crate) fn set(tables: &Tables, when: &str, contestant: Option<Whom>) -> Result<Moved> {
    let (mut state, now) = (tables.state()?, Timestamp::now());
    let deadline = match &*when.trim().to_lowercase() {
        "none" => None,
        "now" => Some(now),
        _ => Some(
            clock::parse_deadline(when)
                .map_err(|it| Error::Invalid(format!("the deadline {it}")))?,
        ),
    };
    if state.finale != Finale::NotStarted {
        return Err(Error::Conflict("the final has begun, so the deadline cannot move".to_owned()));
    } else if deadline.is_some_and(|it| it < now) {
        return Err(Error::Invalid(
            "that moment has passed; to close entries at once, give `now`".to_owned(),
        ));
    }
    // Closing what is closed keeps the record of when that was.
    let moved =
        |old: Option<Timestamp>| old.filter(|&old| old < now && deadline == Some(now)).or(deadline);
    let Some(contestant) = contestant else {
        let deadline = moved(state.deadline);
        move_common(tables, &mut state, deadline, now)?;
        tables.set_state(&state)?;
        return Ok(Moved { deadline, contestant: None, warning: None });
    };

    let mut user = contestant.user(tables)?;
    let wanted = moved(clock::extension_of(&user, state.deadline).or(state.deadline));
    let reason = match (wanted, state.deadline) {
        (None, _) => None,
        _ if deadline == Some(now) && user.extension.is_some() => None,
        _ if user.is_organiser => Some("an organiser enters no bot".to_owned()),
        _ if user.is_disqualified => Some(format!("{} is disqualified", user.name)),
        (_, None) => Some("the contest has no deadline".to_owned()),
        (Some(own), Some(common)) if own <= common && common > now => {
            Some(format!("everyone may enter until {}", spell(common)))
        }
        _ => None,
    };
    if reason.is_none() {
        user.extension = wanted;
    }
    user.extension = clock::extension_of(&user, state.deadline);
    tables.save_user(&mut user)?;
    Ok(Moved {
        deadline: user.extension.or(state.deadline),
        warning: reason.map(|it| {
            format!("that extension would have no effect, since {it}, and so is not kept")
        }),
        contestant: Some(user.name),
    })
}

/// If that reopens a contest which had closed, everyone is told, since the draw could then change.
///
/// An extension that the old deadline had overtaken is forgotten, or an earlier one would revive it.
pub(super) fn move_common(
    tables: &Tables,
    state: &mut State,
    deadline: Option<Timestamp>,
    now: Timestamp,
) -> Result<()> {
    for user in tables.users()? {
        if user.extension != clock::extension_of(&user, state.deadline) {
            tables.save_user(&mut User { extension: None, ..user })?;
        }
    }
    state.lifted_deadlines.extend(state.deadline.filter(|&old| old < now && Some(old) != deadline));
    state.deadline = deadline;
    Ok(())
}
