use arena_sdk::delivery::{self, Orders, World};

fn main() {
    delivery::run(turn);
}

fn turn(world: &World, orders: &mut Orders) {
    if orders.deliver() {
        return;
    }

    // The game skips whatever no longer fits.
    let fitting = world.here().filter(|it| it.weight <= world.room() && world.can_deliver(it));
    let wanted: Vec<u32> = fitting.map(|it| it.id).take(500).collect();
    if !wanted.is_empty() {
        return orders.pick(wanted);
    }

    let goal = orders
        .nearest(world.cargo().map(|it| it.destination))
        .or_else(|| orders.nearest(world.piles().chain(world.unvisited_bases())))
        .or_else(|| orders.nearest(world.rumours()));
    if let Some(goal) = goal {
        orders.go_to(goal);
    }
}
