//! Does nothing.

use arena_sdk::orts::{self, Orders, World};

fn main() {
    orts::run(|world: &World, orders: &mut Orders| orders.sleep(world.settings().max_ticks));
}
