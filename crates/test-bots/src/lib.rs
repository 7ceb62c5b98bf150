//! Small bots and games for tests and benchmarks.
//!
//! [`wat`] writes bots in the WebAssembly text format, and [`games`] writes game programs that give
//! canned answers. A [`Hog`](hogs::Hog) is a bot that tries to get the most host time out of its
//! fuel, and [`searchers`] has a bot for each kit that searches until its fuel runs low.
//! [`Tally`](tally::Tally) is a toy game in Rust, with two versions of its rules. [`mangling`]
//! damages files for property tests.
//!
//! ```
//! use arena_game::{Game, Rules, Seed};
//! use arena_test_bots::tally::Tally;
//!
//! let sum_under = |rules: Tally| {
//!     let mut game = rules.start(Seed::from_text("example"), 1);
//!     game.advance(&[vec![5]]);
//!     game.view(0, &mut (), false)
//! };
//! assert_eq!(sum_under(Tally::default()), 10);
//! assert_eq!(sum_under(Tally::default().at_earlier_version(1).unwrap()), 5);
//! ```

pub mod games;
pub mod hogs;
pub mod mangling;
pub mod searchers;
pub mod tally;
pub mod wat;
