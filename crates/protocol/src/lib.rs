//! The messages between the arena host and a bot, for the built-in games.
//!
//! Every game shares the envelope, a [`Message`] and an [`Answer`], which this crate re-exports.
//! Each game's payloads have a module of their own.

pub mod delivery;
pub mod orts;
pub mod restocker;
pub mod transit;

pub use arena_envelope::*;
