//! `orts`: real-time strategy under fog of war, after Game 3 of the 2007 ORTS competition.
//!
//! The rules are in the manual's `orts` page. Each phase of a tick has a module, and
//! [`OrtsGame`]'s `advance` lists them in order.

mod agenda;
mod combat;
mod economy;
mod entity;
mod fog;
mod game;
mod judge;
mod lots;
mod map;
mod movement;
mod orders;
mod scene;
mod solids;
mod validate;
mod view;
mod world;

#[cfg(test)]
mod tests;

use arena_game::{Description, Outcome, Rules, Seed, SettingError, Verdict};
use arena_protocol::orts::Settings;
use serde::{Deserialize, Serialize};

pub use game::OrtsGame;
pub use view::Sent;

/// Long enough for a bot to mine, build and train.
const TRIAL_TICKS: u32 = 600;

/// The rules of `orts`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Orts(pub Settings);

impl Rules for Orts {
    type Game = OrtsGame;

    fn describe(&self) -> Description {
        Description {
            late_answers_apply: true,
            ..Description::new("orts", "Real-time strategy under fog of war", 2..=2)
        }
    }

    fn validate(&self) -> Result<(), SettingError> {
        validate::validate(&self.0)
    }

    fn start(&self, position: Seed, _seats: usize) -> OrtsGame {
        OrtsGame::new(self.0.clone(), position)
    }

    fn for_trial(&self) -> Self {
        Self(Settings { max_ticks: self.0.max_ticks.min(TRIAL_TICKS), ..self.0.clone() })
    }

    fn judge(&self, games: &[Outcome]) -> Verdict {
        judge::judge_bout(games)
    }

    fn explain(&self, games: &[Outcome], names: &[&str]) -> String {
        judge::explain_bout(games, names)
    }
}
