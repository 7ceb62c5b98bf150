//! Tournaments: what to play, and what the results add up to.
//!
//! This crate does no I/O and knows no game. It asks a [`Venue`] to play entrants on a position.

pub mod config;
mod draw;
mod round_robin;
mod standings;

pub use draw::Draw;
pub use round_robin::{Bout, Fixture, Unplayed, Venue, play_bouts, schedule};
pub use standings::{Standing, standings};
