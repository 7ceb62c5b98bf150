//! Finds out early that a final would be too large to play.

use std::collections::BTreeSet;

use arena_store::data::{Finale, Setup, Tables};
use arena_tournament::Format;

use super::directory::MAX_USERS;
use super::submissions;
use crate::error::Result;

/// Why a final of so many `entries` cannot be played, and what to do about it.
pub(crate) fn problem(setup: &Setup, entries: usize) -> Option<String> {
    let structure = setup.settings.finale;
    let advice = match (structure.format, setup.schedule.seats) {
        (Format::RoundRobin, 2) => {
            "set format = \"swiss\" under [server.final], or lower `positions`"
        }
        (Format::Swiss, _) => "lower `rounds` under [server.final], or `positions`",
        (_, 3..) => "lower `positions` or `max_groups`",
        _ => "lower `positions`",
    };
    let excess = structure.excess(setup.schedule, entries)?;
    Some(format!("{excess}. In the contest's file, {advice}, and start the server again"))
}

/// The same, for as many entries as there would be if every contestant made one.
pub(crate) fn warning(tables: &Tables) -> Result<Option<String>> {
    let state = tables.state()?;
    let Some(setup) = state.setup.filter(|_| state.finale == Finale::NotStarted) else {
        return Ok(None);
    };
    let entered = submissions::entered(tables)?;
    let mut still_to_enter = BTreeSet::from_iter(tables.people()?.iter().map(|it| it.user));
    let others = tables
        .users()?
        .into_iter()
        .filter(|it| it.is_organiser || it.is_disqualified)
        .map(|it| it.id);
    for user in entered.iter().filter_map(|it| it.owner).chain(others) {
        still_to_enter.remove(&user);
    }
    let problem = problem(&setup, entered.len() + still_to_enter.len());
    Ok(problem
        .map(|it| format!("if every contestant enters, the final will be too large to play: {it}")))
}

/// Logs the [`warning`], or else how many entries the final has room for if that is a limit.
pub(crate) fn report(tables: &Tables, setup: &Setup) -> Result<()> {
    let fits = |entries: &usize| setup.settings.finale.excess(setup.schedule, *entries).is_none();
    let room = (1..=MAX_USERS).take_while(fits).count();
    match (warning(tables)?, problem(setup, room + 1)) {
        (Some(warning), _) => tracing::warn!("{warning}"),
        (None, Some(problem)) if room < MAX_USERS => tracing::info!(
            "the final has room for {room} entries. If more may come, note that {problem}"
        ),
        _ => {}
    }
    Ok(())
}
