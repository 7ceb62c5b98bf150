//! The deadline, the phases of a contest, and limits on how often something may be done.

use arena_store::data::{Finale, State, User};
use arena_text::counted;
use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::Serialize;

use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Open,
    /// The deadline has passed.
    Closed,
    /// The final has begun.
    Final,
    Finished,
}

impl Phase {
    pub(crate) fn at(now: Timestamp, state: &State) -> Self {
        match state.finale {
            Finale::Finished => Self::Finished,
            Finale::Started => Self::Final,
            Finale::NotStarted if state.deadline.is_some_and(|it| now > it) => Self::Closed,
            Finale::NotStarted => Self::Open,
        }
    }
}

/// The contest as it stands for `users`: with the latest deadline that any of them has.
pub(crate) fn extended<'a>(state: State, users: impl IntoIterator<Item = &'a User>) -> State {
    let latest = |deadline| {
        users
            .into_iter()
            .filter(|it| !it.is_disqualified)
            .filter_map(|it| it.extension)
            .fold(deadline, Timestamp::max)
    };
    State { deadline: state.deadline.map(latest), ..state }
}

/// A user's extension, if it is later than the common `deadline`.
pub(crate) fn extension_of(user: &User, deadline: Option<Timestamp>) -> Option<Timestamp> {
    user.extension.filter(|&own| deadline.is_some_and(|common| own > common))
}

/// Checks that entries and numbers could be changed at `moment`.
pub(crate) fn check_open(state: &State, moment: Timestamp) -> Result<()> {
    if Phase::at(moment, state) == Phase::Open {
        return Ok(());
    }
    let deadline = spell(state.deadline.unwrap_or(moment));
    Err(Error::Conflict(format!(
        "the deadline passed at {deadline}, so entries and numbers are frozen"
    )))
}

/// On failure, the text completes "The deadline …".
pub(crate) fn parse_deadline(text: &str) -> Result<Timestamp, String> {
    let text = text.trim();
    let as_written =
        text.strip_suffix("UTC").map_or(text.to_owned(), |it| format!("{}Z", it.trim_end()));
    as_written.parse().map_err(|_| {
        format!("is {text:?}; write a date, a time and an offset from UTC, as in 2027-03-01T17:00:00+01:00")
    })
}

/// Such as `2027-03-01 16:00:00 UTC`.
pub(crate) fn spell(moment: Timestamp) -> String {
    moment.strftime("%F %T UTC").to_string()
}

/// Such as `40 seconds` or `3 days`.
pub(crate) fn roughly(duration: SignedDuration) -> String {
    let seconds = duration.as_secs().max(1) as usize;
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let (size, unit) =
        units.into_iter().find(|&(size, _)| seconds >= 2 * size).unwrap_or((1, "second"));
    counted(seconds / size, unit)
}

/// Checks that fewer than `limit` of the `earlier` moments, oldest first, are within `period`.
pub(crate) fn check_rate(
    earlier: impl Iterator<Item = Timestamp>,
    limit: u32,
    period: SignedDuration,
    rule: &str,
) -> Result<()> {
    let now = Timestamp::now();
    let ages: Vec<_> =
        earlier.map(|it| now.duration_since(it)).filter(|&age| age < period).collect();
    let Some(&age) = ages.len().checked_sub(limit as usize).and_then(|index| ages.get(index))
    else {
        return Ok(());
    };
    Err(Error::TooOften {
        message: format!("the limit is {limit} {rule}; try again in {}", roughly(period - age)),
        retry_seconds: (period - age).as_secs() as u32 + 1,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deadline_needs_an_offset_and_may_be_written_as_it_is_shown() {
        for text in ["2027-03-01T17:00:00+01:00", " 2027-03-01 16:00Z", "2027-03-01 16:00:00 UTC"] {
            assert_eq!(spell(parse_deadline(text).unwrap()), "2027-03-01 16:00:00 UTC");
        }
        assert!(parse_deadline("2027-03-01T17:00:00").unwrap_err().contains("offset"));
    }
}
