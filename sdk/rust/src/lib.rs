//! Write arena bots in Rust.
//!
//! A bot is a function from what it knows to what it orders; each game's module has an example. The same
//! source builds natively, for `wasm32-wasip1` and for `wasm32-unknown-unknown`, and plays the
//! same game on each.
//!
//! [`grid`] has Dijkstra maps, for any game that is played on cells.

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
