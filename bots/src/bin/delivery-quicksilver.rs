//! With `--display`, the native build shows what it knows on each turn.

use std::time::Duration;

use arena_bots::delivery::Quicksilver;
use arena_sdk::delivery::{self, Bot, Orders, World};

const DISPLAY_PAUSE: Duration = Duration::from_millis(50);

struct Displayed(Quicksilver);

impl Bot for Displayed {
    const SHORE_COST: u8 = Quicksilver::SHORE_COST;

    fn turn(&mut self, world: &World, orders: &mut Orders) {
        self.0.turn(world, orders);
        arena_sdk::log!("{}", self.0.display(world));
        std::thread::sleep(DISPLAY_PAUSE);
    }
}

fn main() {
    if cfg!(not(target_family = "wasm")) && std::env::args().any(|it| it == "--display") {
        delivery::run(Displayed(Quicksilver::default()));
    } else {
        delivery::run(Quicksilver::default());
    }
}
