//! Tournaments: what to play, and what the results add up to. This crate does no I/O.
//!
//! A [`Format`] gives the next [`Round`], from a [`Lineup`] and the rounds so far. A round lists
//! [`Fixture`]s, which the caller plays into [`Bout`]s, and then makes a [`Table`] of those.
//!
//! ```
//! use arena_tournament::{Format, Lineup, Schedule};
//!
//! let schedule = Schedule { seats: 2, positions: 4, max_groups: 200 };
//! let names = &["ann", "bob", "cy"];
//! let lineup = Lineup { names, seed: "cup", numbers: &[], schedule, seats_are_equal: false };
//! let round = Format::RoundRobin.next_round(&lineup, &[]).unwrap();
//! assert_eq!(round.fixtures(names.len()).len(), 3 * 4);
//! ```

mod bout;
pub mod config;
mod draw;
pub mod export;
mod format;
pub mod hill;
pub mod ladder;
pub mod ratings;
mod round;
mod round_robin;
mod schedule;
pub mod sprt;
mod standings;

pub use bout::{Bout, Fixture};
pub use draw::Draw;
pub use format::{Format, Lineup, PastRound};
pub use round::{Pairing, Round, Table};
pub use schedule::{MAX_BOUTS, Schedule};
pub use standings::{Record, Standing, cross_table, standings};
