//! Values routes and plans its trips.

fn main() {
    arena_sdk::transit::run(arena_bots::transit::Tycoon::default());
}
