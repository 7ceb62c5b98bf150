//! `orts`: real-time strategy under fog of war, after Game 3 of the 2007 ORTS competition.
//!
//! [`Orts`] holds the settings, and starts an [`OrtsGame`] on a position. [`Sent`] remembers what a
//! seat has been told, so that its next view can list only the changes. A bot can play the rules
//! forward from what it knows, as a [`Model`].
//!
//! The rules are in the manual's `orts` page. Each phase of a tick has a module, and
//! [`OrtsGame`]'s `advance` lists them in order.
//!
//! ```
//! use arena_game::{Game, Rules, Seed};
//! use arena_orts::{Orts, Sent};
//! use arena_protocol::orts::{Action, Kind};
//!
//! let (mut game, mut sent) = (Orts::default().start(Seed::from_text("map"), 2), Sent::default());
//! let before = game.view(0, &mut sent, false);
//! let base = before.objects.iter().find(|it| it.kind == Kind::ControlCenter).unwrap();
//! game.advance(&[vec![Action::Train { id: base.id, kind: Kind::Worker }], Vec::new()]);
//! assert_eq!(game.view(0, &mut sent, false).minerals, before.minerals - 50);
//! ```

mod agenda;
mod combat;
mod economy;
mod entity;
mod fog;
mod game;
mod judge;
mod lots;
mod map;
mod model;
mod movement;
mod orders;
mod rules;
mod scenario;
mod scene;
mod solids;
mod step;
mod validate;
mod view;
mod world;

#[cfg(test)]
mod tests;

pub use game::OrtsGame;
pub use model::Model;
pub use rules::Orts;
pub use view::Sent;
