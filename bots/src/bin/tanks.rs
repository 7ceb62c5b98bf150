//! Defends, climbs the tech tree and moves out with tanks.

fn main() {
    arena_sdk::orts::run(arena_bots::Commander::new(&arena_bots::TANKS));
}
