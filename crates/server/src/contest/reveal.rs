//! Makes the meetings of a final's knock-out public, one after another.

use arena_store::Store;
use arena_store::data::{Data, Reveal, State, Tables};
use schemars::JsonSchema;
use serde::Serialize;

use super::circumstances::{Circumstances, FinalState};
use crate::error::{Error, Result};

/// How far to go.
#[derive(Clone, Copy, Debug)]
pub enum Extent {
    NextMeeting,
    RestOfRound,
    /// Until so many are public.
    Meetings(u32),
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Revealed {
    /// How many meetings are public.
    pub revealed: u32,
    /// How many the knock-out has.
    pub meetings: u32,
}

/// Nothing is ever taken back, and the last meeting reveals the secret too.
pub(crate) fn advance(data: &Data, tables: &Tables, extent: Extent) -> Result<Revealed> {
    let (state, circumstances) = (tables.state()?, Circumstances::read(data, tables)?);
    if circumstances.final_state != FinalState::Played {
        let problem =
            circumstances.final_state.advice().unwrap_or("The final has not been played.");
        return Err(Error::Conflict(format!(
            "nothing can be revealed now. {problem} `arena admin final` plays it"
        )));
    }
    let manifest =
        Store::read(&data.final_results())?.map(|it| it.manifest()).transpose()?.flatten();
    let by_round = manifest
        .and_then(|it| Some(it.round.stages()?.bracket.as_ref()?.meetings_by_round()))
        .unwrap_or_default();
    let meetings = by_round.last().copied().unwrap_or(0);
    let so_far = circumstances.revealed.unwrap_or(meetings);
    let wanted = match extent {
        Extent::NextMeeting => so_far + 1,
        Extent::RestOfRound => by_round.into_iter().find(|&it| it > so_far).unwrap_or(meetings),
        Extent::Meetings(count) => count,
    };
    let revealed = wanted.max(so_far).min(meetings);
    let reveal = if revealed == meetings { Reveal::Whole } else { Reveal::Meetings(revealed) };
    tables.set_state(&State { reveal, ..state })?;
    Ok(Revealed { revealed, meetings })
}
