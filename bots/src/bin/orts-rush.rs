//! Builds barracks first and attacks with groups of marines.

fn main() {
    arena_sdk::orts::run(arena_bots::orts::Commander::new(&arena_bots::orts::RUSH));
}
