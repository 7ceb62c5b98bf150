//! The lines that the host writes to a game program.

use arena_game::Seed;
use serde::Serialize;
use serde_json::Value;

use super::action::Action;

/// The version of the game protocol.
pub const PROTOCOL: u32 = 1;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Message<'a> {
    Describe {
        protocol: u32,
    },
    Start {
        protocol: u32,
        seats: usize,
        seed: u64,
        settings: &'a Value,
        pictures: bool,
        /// What `seed` is drawn from. A game in Rust starts from it, as it would if it were built in.
        world: Seed,
    },
    Step {
        actions: &'a [Vec<Action>],
        faults: &'a [usize],
    },
}
