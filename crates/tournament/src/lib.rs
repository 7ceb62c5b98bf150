//! Tournaments: what to play, and what the results add up to.
//!
//! This crate does no I/O and knows no game. It asks a [`Venue`] to play entrants on a position.

mod bout;
pub mod config;
mod draw;
pub mod export;
pub mod hill;
pub mod ladder;
pub mod ratings;
mod schedule;
pub mod sprt;
mod standings;

pub use bout::{
    Attempt, Bout, Fixture, Interruption, Unplayed, Venue, play_bouts, spread_on_rayon,
};
pub use draw::Draw;
pub use schedule::{MAX_BOUTS, Schedule};
pub use standings::{Record, Standing, cross_table, standings};
