//! `restocker`: one player puts a dungeon back in order, and is graded with Dijkstra maps.
//!
//! [`Restocker`] holds the settings, and starts a [`RestockerGame`] on a position. The player does
//! one [`Action`](arena_protocol::restocker::Action) at a time, and the dungeon gets its
//! [`Grade`](arena_protocol::restocker::Grade) when the player leaves or time runs out. The rules
//! are in the manual's `restocker` page.
//!
//! ```
//! use arena_game::{Game, Rules, Seed};
//! use arena_protocol::restocker::{Action, Event};
//! use arena_restocker::Restocker;
//!
//! let mut game = Restocker::default().start(Seed::from_text("example"), 1);
//! game.advance(&[vec![Action::Leave]]);
//! assert_eq!(game.outcome().unwrap().ticks, 1);
//! assert!(matches!(game.take_events(0).next(), Some(Event::Graded(_))));
//! ```

mod file;
mod game;
mod generate;
mod grading;
mod level;
mod scene;

#[cfg(test)]
mod tests;

use arena_game::{Description, Rules, Seed, SettingError, TextFile, check_range};
use serde::{Deserialize, Serialize};

pub use game::RestockerGame;

use crate::level::Level;

/// The rules of `restocker`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Restocker {
    /// What the player carries.
    pub gold: u32,
    pub corpses: u32,
    /// A level with its designer's emitters. Without one, each position has a level of its own.
    pub level: Option<TextFile>,
}

impl Default for Restocker {
    fn default() -> Self {
        Self { gold: 24, corpses: 3, level: None }
    }
}

impl Rules for Restocker {
    type Game = RestockerGame;

    fn describe(&self) -> Description {
        let summary = "Reset a dungeon's traps and spread its treasure, against the clock";
        Description {
            files: vec!["level".to_owned()],
            ..Description::new("restocker", summary, 1..=1)
        }
    }

    fn validate(&self) -> Result<(), SettingError> {
        check_range("gold", self.gold, 0..=1000)?;
        check_range("corpses", self.corpses, 0..=50)?;
        self.load().map(drop)
    }

    fn start(&self, position: Seed, _seats: usize) -> RestockerGame {
        let level = self.load().expect("the rules are valid");
        RestockerGame::new(
            self,
            level.unwrap_or_else(|| generate::level(&mut position.derive("level", 0).rng())),
        )
    }

    fn for_trial(&self) -> Self {
        self.clone()
    }
}

impl Restocker {
    fn load(&self) -> Result<Option<Level>, SettingError> {
        self.level
            .as_ref()
            .map(|it| file::read(&it.text))
            .transpose()
            .map_err(|it| it.in_file("level"))
    }
}
