//! Tournaments: what to play, and what the results add up to. This crate does no I/O.
//!
//! A [`Format`] gives the next [`Round`], from a [`Lineup`] and the rounds so far. A round lists
//! [`Fixture`]s, which the caller plays into [`Bout`]s, and then makes a [`Table`] of those.
//! In a Swiss or a knock-out, those bouts also give the [following](Round::following) round.
//!
//! ```
//! use arena_tournament::{Format, Lineup, Schedule};
//!
//! let schedule = Schedule { seats: 2, positions: 4, max_groups: 200 };
//! let lineup = Lineup::new(&["ann", "bob", "cy"], "cup", schedule);
//! let round = Format::RoundRobin.next_round(&lineup, &[]).unwrap();
//! assert_eq!(round.fixtures(3).count(), 3 * 4);
//! ```

mod bout;
pub mod config;
mod draw;
pub mod export;
mod format;
pub mod gauntlet;
pub mod hill;
pub mod knockout;
pub mod ladder;
mod meeting;
pub mod ratings;
mod round;
mod round_robin;
mod schedule;
pub mod sprt;
pub mod spsa;
mod stages;
mod standings;
mod structure;
pub mod swiss;

pub use bout::{Bout, Fixture};
pub use draw::Draw;
pub use format::{Format, Lineup, PastRound};
pub use meeting::{Decider, MeetingResult};
pub use round::{Fixtures, Pairing, Round, Table};
pub use schedule::{MAX_BOUTS, Schedule};
pub use stages::Stages;
pub use standings::{Record, Standing, cross_table, ranks, standings};
pub use structure::Structure;
