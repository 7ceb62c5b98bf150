//! Scouts, adapts its opening, and kites and focuses its fire.

use arena_bots::orts::{Champion, Tuning};

fn main() {
    arena_sdk::orts::run(Champion::new(Tuning::read(arena_sdk::param)));
}
