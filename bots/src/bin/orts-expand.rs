//! Takes further mineral clusters and wins on economy.

fn main() {
    arena_sdk::orts::run(arena_bots::orts::Commander::new(&arena_bots::orts::EXPAND));
}
