//! Write arena bots in Rust.
//!
//! A bot is a function from what it knows to what it orders. Start with your game's module, which
//! has an example: [`orts`], [`delivery`], [`transit`], [`restocker`], or [`any`] for another game.
//! [`grid`] has Dijkstra maps, for any game that is played on cells. The same source builds
//! natively, for `wasm32-wasip1` and for `wasm32-unknown-unknown`, and plays the same game on each.
//!
//! Those modules are built on a [`Seat`], which answers each tick in the game's own types. A
//! [`TypedSession`] makes a seat into a [`Session`], which answers lines of JSON, and [`serve`]
//! connects a session to stdin and stdout.
//!
//! ```
//! use arena_sdk::Seat;
//! use arena_sdk::protocol::Answer;
//!
//! /// Plays a game whose view is a list of the legal moves.
//! struct Greedy;
//!
//! impl Seat for Greedy {
//!     type Setup = ();
//!     type View = Vec<u32>;
//!     type Event = ();
//!     type Action = u32;
//!
//!     fn tick(&mut self, _tick: u32, legal: Vec<u32>, _events: Vec<()>) -> Answer<u32> {
//!         Answer { actions: Vec::from_iter(legal.into_iter().max()), ..Answer::default() }
//!     }
//! }
//!
//! // A program would call `serve(TypedSession::new(|_start| Greedy))`.
//! assert_eq!(Greedy.tick(0, vec![1, 3, 2], Vec::new()).actions, [3]);
//! ```

pub mod any;
mod clock;
pub mod delivery;
mod input;
pub mod orts;
mod platform;
pub mod restocker;
mod rng;
mod session;
pub mod transit;

pub use arena_grid as grid;
pub use arena_protocol as protocol;
pub use clock::{fuel_left, now};
pub use input::param;
pub use rng::Rng;
pub use serde_json;
pub use session::{Seat, Session, TypedSession, serve};

/// Writes a line to the bot's log, as `eprintln!` would. Unlike that, it works on every target.
#[macro_export]
macro_rules! log {
    ($($argument:tt)*) => {
        $crate::write_log(::std::format_args!($($argument)*))
    };
}

#[doc(hidden)]
pub fn write_log(message: std::fmt::Arguments) {
    use std::io::Write;
    let _ = platform::stderr().write_all(format!("{message}\n").as_bytes());
}
