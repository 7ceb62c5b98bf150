//! Where a contest stands, in all the detail that its pages must tell.

use arena_store::data::{Data, Finale, Lock, Reveal, Setup, Tables, User};
use arena_store::{Entrant, Store};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::clock::Phase;
use super::submissions;
use crate::error::{Error, Result};
use crate::ladder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Circumstances {
    pub phase: Phase,
    pub final_state: FinalState,
    pub deadline: Option<Timestamp>,
    /// When the last extension ends, if entries have closed and one is still running.
    pub extension: Option<Timestamp>,
    /// While some of the final's knock-out is not public, how many of its meetings are.
    pub revealed: Option<u32>,
    pub is_paused: bool,
    /// In how many bouts the game has broken down.
    pub game_errors: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FinalState {
    NotBegun,
    UnderWay,
    /// It has begun, and nothing is playing it.
    Interrupted,
    Played,
    /// It has been played, and the entrants have changed since.
    Outdated,
}

impl Circumstances {
    pub(crate) fn read(data: &Data, tables: &Tables) -> Result<Self> {
        let (state, now) = (tables.state()?, Timestamp::now());
        let phase = Phase::at(now, &state);
        let users = if phase == Phase::Closed { tables.users()? } else { Vec::new() };
        let extensions = users.iter().filter(|it| !it.is_disqualified).flat_map(|it| it.extension);
        Ok(Self {
            phase,
            final_state: FinalState::read(data, tables, state.finale)?,
            deadline: state.deadline,
            extension: extensions.max().filter(|&it| it > now),
            revealed: match (state.reveal, &state.setup) {
                (Reveal::Meetings(count), Some(setup)) if setup.settings.finale.has_bracket() => {
                    Some(count)
                }
                _ => None,
            },
            is_paused: state.is_paused,
            game_errors: state.game_errors.map_or(0, |it| it.bouts),
        })
    }

    /// Whether the final has been played, and some of it is still to be revealed.
    pub(crate) fn is_revealing(self) -> bool {
        self.final_state.has_results() && self.revealed.is_some()
    }

    /// Checks that a bot can be tried in the editor, by `user` if someone is signed in.
    pub(crate) fn check_may_try(self, setup: &Setup, user: Option<&User>) -> Result<()> {
        user.into_iter().try_for_each(submissions::check_qualified)?;
        if setup.settings.tries_per_hour == 0 {
            Err(Error::Forbidden("this contest has no tries".to_owned()))
        } else if self.final_state == FinalState::UnderWay {
            Err(Error::Conflict(
                "the final is being played; try again once it has ended".to_owned(),
            ))
        } else {
            Ok(())
        }
    }

    /// The contest as it stands for one user, who may have an extension.
    pub(crate) fn for_user(self, user: &User) -> Self {
        match (self.phase, self.deadline, user.extension) {
            (Phase::Open | Phase::Closed, Some(common), Some(own))
                if own > common.max(Timestamp::now()) && !user.is_disqualified =>
            {
                Self { phase: Phase::Open, deadline: Some(own), extension: None, ..self }
            }
            _ => self,
        }
    }
}

impl FinalState {
    fn read(data: &Data, tables: &Tables, finale: Finale) -> Result<Self> {
        if finale == Finale::NotStarted {
            return Ok(Self::NotBegun);
        } else if data.is_locked(Lock::Playing)? {
            return Ok(Self::UnderWay);
        }
        let store = (finale == Finale::Finished).then(|| Store::read(&data.final_results()));
        let manifest = store.transpose()?.flatten().map(|it| it.manifest()).transpose()?.flatten();
        let Some(manifest) = manifest.filter(|it| it.standings.is_some()) else {
            return Ok(Self::Interrupted);
        };
        let field = ladder::by_name(submissions::field(tables)?);
        let bot = |it: &Entrant| (it.name.clone(), it.blake3.clone());
        let is_current =
            manifest.entrants.iter().map(bot).eq(field.iter().map(|it| bot(&it.entrant)));
        Ok(if is_current { Self::Played } else { Self::Outdated })
    }

    pub(crate) fn has_results(self) -> bool {
        matches!(self, Self::Played | Self::Outdated)
    }

    /// What is amiss, if the organiser must run the final again.
    pub fn advice(self) -> Option<&'static str> {
        match self {
            Self::Interrupted => Some("The final was interrupted."),
            Self::Outdated => Some("The final is out of date, since its entrants have changed."),
            Self::NotBegun | Self::UnderWay | Self::Played => None,
        }
    }
}
