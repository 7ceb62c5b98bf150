//! Keeps track of the bouts in which the game broke down, so that no entrant can void one unnoticed.

use arena_store::data::{GameErrorReport, Tables};
use arena_text::excerpt;
use jiff::Timestamp;

use crate::error::Result;

/// How many are kept in full.
const MAX_REPORTS: usize = 5;
const MAX_ERROR_BYTES: usize = 16 << 10;

/// Notes that the game broke down with `error` in a bout between `entrants`.
pub(crate) fn record(tables: &Tables, entrants: &[&str], error: &str) -> Result<()> {
    let mut state = tables.state()?;
    let errors = state.game_errors.get_or_insert_default();
    errors.bouts = errors.bouts.saturating_add(1);
    let entrants: Vec<String> = entrants.iter().map(|&it| it.to_owned()).collect();
    for name in &entrants {
        let bouts = errors.by_entrant.entry(name.clone()).or_default();
        *bouts = bouts.saturating_add(1);
    }
    // One pair that fails again and again must not push out the others.
    errors.latest.retain(|it| it.entrants != entrants);
    let error = excerpt(error, MAX_ERROR_BYTES);
    errors.latest.insert(0, GameErrorReport { happened: Timestamp::now(), entrants, error });
    errors.latest.truncate(MAX_REPORTS);
    Ok(tables.set_state(&state)?)
}
