//! Defends, climbs the tech tree and moves out with tanks.

fn main() {
    arena_sdk::orts::run(arena_bots::orts::Commander::new(&arena_bots::orts::TANKS));
}
