//! Whom a contestant may try a draft against.

use arena_host::GameInfo;
use arena_store::data::{Competitor, Tables};

use super::{submissions, unrated};
use crate::error::Result;

/// Of a contestant's own versions.
const MAX_VERSIONS: usize = 50;

/// The house bots, the built-in bots, and the contestant's versions from the latest back. Each is
/// named as the editor offers it.
pub(crate) fn for_tries(tables: &Tables, game: &GameInfo, user: u32) -> Result<Vec<Competitor>> {
    let mut choices = unrated::choices(tables, game)?;
    choices.retain(|it| it.owner.is_none());
    let versions = tables.submissions_of(Some(user))?.into_iter().rev().filter_map(|version| {
        let mut it = submissions::competitor(&version)?;
        it.entrant.name = format!("Your version {}", version.version);
        Some(it)
    });
    choices.extend(versions.take(MAX_VERSIONS));
    Ok(choices)
}

/// What a request calls one of them: the id of a submission, or `builtin:NAME`.
pub(crate) fn key(opponent: &Competitor) -> String {
    opponent.submission.map_or_else(|| opponent.entrant.name.clone(), |id| id.to_string())
}
