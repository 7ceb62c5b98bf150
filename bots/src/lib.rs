//! The built-in bots. They use the SDK as any contestant would.
//!
//! Each game has a module. In [`orts`], a [`Commander`](orts::Commander) follows a fixed
//! [`Plan`](orts::Plan), and the [`Champion`](orts::Champion) adapts to what its scout finds.
//! [`Quicksilver`](delivery::Quicksilver) plays `delivery`, [`Planner`](restocker::Planner) plays
//! `restocker` and [`Tycoon`](transit::Tycoon) plays `transit`. The programs in `src/bin` hand
//! these bots to the SDK, and `cargo xtask bots` compiles those programs to wasm.
//!
//! ```
//! use arena_bots::orts::{Commander, RUSH};
//! use arena_game::{Game, Rules, Seed};
//! use arena_sdk::protocol::{Limits, Start};
//! use arena_sdk::{Seat, orts::Driver};
//!
//! let world = arena_orts::Orts::default().start(Seed::from_text("example"), 2);
//! let (game, limits, setup) = ("orts".to_owned(), Limits::default(), world.setup(0));
//! let start = Start { protocol: 1, game, seat: 0, seats: 2, seed: 0, limits, setup };
//! let mut rush = Driver::new(Commander::new(&RUSH), start);
//! let view = world.view(0, &mut Default::default(), true);
//! assert!(!rush.tick(0, view, Vec::new()).actions.is_empty());
//! ```

pub mod delivery;
pub mod orts;
pub mod restocker;
pub mod transit;
