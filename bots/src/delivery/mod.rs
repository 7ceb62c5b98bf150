//! `quicksilver`, after the ICFP 2002 entry FaladosQuickSilver as its author described it.

mod bidding;
mod display;
mod gathering;
mod loading;

use arena_sdk::delivery::{Bot, Orders, Point, World};

use self::bidding::Bidder;
use self::gathering::Gatherer;

/// As if a pile were this many steps farther, so that a crumb nearby does not beat a load beyond.
const TRIP_OVERHEAD: u64 = 12;

#[derive(Default)]
pub struct Quicksilver {
    bidder: Bidder,
    gatherer: Gatherer,
    goal: Option<Point>,
}

impl Bot for Quicksilver {
    const SHORE_COST: u8 = 4;

    fn turn(&mut self, world: &World, orders: &mut Orders) {
        self.bidder.note_deliveries(world, orders);
        if !self.bidder.attack(world, orders) {
            self.work(world, orders);
        }
        self.bidder.defend(world, orders);
    }
}

impl Quicksilver {
    fn work(&mut self, world: &World, orders: &mut Orders) {
        if orders.deliver() || self.gatherer.work(world, orders) {
            self.goal = None;
            return;
        }
        let load = loading::choose(world, orders);
        if !load.is_empty() {
            self.goal = None;
            return orders.pick(load);
        }
        let is_useful = |&goal: &Point| match world.cargo().next() {
            Some(_) => world.cargo().any(|it| it.destination == goal),
            None => world.has_prospect(goal),
        };
        self.goal = self.goal.filter(is_useful).or_else(|| {
            orders
                .nearest(world.cargo().map(|it| it.destination))
                .or_else(|| best_prospect(world, orders))
        });
        if let Some(goal) = self.goal {
            orders.go_to(goal);
        }
    }
}

/// Where an empty robot can expect most weight for its steps.
fn best_prospect(world: &World, orders: &mut Orders) -> Option<Point> {
    let capacity = u64::from(world.setup().capacity);
    let piles = world.piles().map(|at| {
        let weights =
            world.pile(at).filter(|it| world.can_deliver(it)).map(|it| u64::from(it.weight));
        (at, weights.take(50).sum::<u64>().clamp(1, capacity) * 16)
    });
    let bases = world.unvisited_bases().map(|at| (at, capacity * 14));
    // Most of what a rival drops is delivered, and so gone.
    let rumours = world.rumours().map(|at| (at, 1));
    let mut worth = |&(at, weight): &(Point, u64)| {
        (weight << 20) / (u64::from(orders.distance(world.position(), at)) + TRIP_OVERHEAD)
    };
    piles.chain(bases).chain(rumours).max_by_key(|it| worth(it)).map(|(at, _)| at)
}
