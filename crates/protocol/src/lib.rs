//! The messages between the arena host and a bot, for the built-in games.
//!
//! Every game shares the envelope, a [`Message`] and an [`Answer`], which this crate re-exports.
//! The payloads are in the modules [`delivery`], [`orts`], [`restocker`] and [`transit`]. Each has
//! a `Setup` with the game's constants, a `View` of what a seat may know at one tick, an `Event`
//! that a seat is told once, and an `Action` that a seat takes.
//!
//! ```
//! use arena_protocol::Answer;
//! use arena_protocol::delivery::{Action, Command, Direction};
//!
//! let action = Action { command: Command::Move { direction: Direction::N }, bid: 2 };
//! let line = serde_json::to_string(&Answer { actions: vec![action], ..Answer::default() })?;
//! assert_eq!(line, r#"{"actions":[{"type":"move","direction":"N","bid":2}]}"#);
//! # Ok::<(), serde_json::Error>(())
//! ```

pub mod delivery;
pub mod orts;
pub mod restocker;
pub mod transit;

pub use arena_envelope::*;
