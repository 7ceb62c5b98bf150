//! What a turn is worth: keeping out of the water, and putting rivals into it.

use arena_sdk::delivery::{Command, Direction, Orders, Robot, Tile, World};

/// Of a large pile, so many packages are enough for a mean.
const SAMPLED: usize = 16;

#[derive(Default)]
pub(super) struct Bidder {
    /// The lengths of the deliveries that it has seen, and how many those are.
    steps: u64,
    deliveries: u64,
    /// The seat that it gave the first of two pushes on the last turn.
    half_drowned: Option<usize>,
}

impl Bidder {
    pub(super) fn note_deliveries(&mut self, world: &World, orders: &mut Orders) {
        for package in world.just_seen().iter().filter(|it| world.can_deliver(it)).take(SAMPLED) {
            self.steps += u64::from(orders.distance(world.position(), package.destination));
            self.deliveries += 1;
        }
    }

    /// True if it gave the command.
    pub(super) fn attack(&mut self, world: &World, orders: &mut Orders) -> bool {
        let half_drowned = self.half_drowned.take();
        let chances = neighbours(world).filter(|(_, rival)| rival.packages > 0).filter_map(
            |(towards, rival)| {
                let behind = rival.at.step(towards);
                let percent = match (world.tile(behind), world.tile(behind.step(towards))) {
                    (Tile::Water, _) if half_drowned == Some(rival.seat) => 100,
                    (Tile::Water, _) => 150,
                    (Tile::Open | Tile::Base, Tile::Water) => 50,
                    _ => return None,
                };
                Some((percent, towards, rival.seat))
            },
        );
        let Some((percent, towards, seat)) = chances.max_by_key(|it| it.0) else { return false };
        // Until it has seen a package, it goes by the size of the board.
        let usual = (world.setup().width + world.setup().height) as u64 / 3;
        let (steps, deliveries) =
            if self.deliveries == 0 { (usual, 1) } else { (self.steps, self.deliveries) };
        let bid = steps * percent / (100 * deliveries);
        if bid > affordable(world) {
            return false;
        }
        self.half_drowned = (percent == 50).then_some(seat);
        orders.step(towards);
        orders.bid(bid.max(1) as i64);
        true
    }

    /// Raises the bid by the danger, and changes a command that would leave it in the way of drowning.
    pub(super) fn defend(&self, world: &World, orders: &mut Orders) {
        let danger = neighbours(world)
            .map(|(towards, _)| (cost_of_push(world, towards.opposite()), towards));
        let Some((cost, towards)) = danger.max_by_key(|it| it.0) else {
            // Going last, it is the one that can push if they meet.
            if world.rivals().any(|it| it.at.distance(world.position()) == 2) {
                orders.bid(-1);
            }
            return;
        };
        let drowns = world.tile(world.position().step(towards.opposite())) == Tile::Water;
        let has_a_way_out = matches!(orders.action().command, Command::Move { direction } if can_move(world, direction));
        if drowns && !has_a_way_out {
            let is_safe = |&it: &Direction| {
                can_move(world, it) && world.tile(world.position().step(it)).is_land()
            };
            let exits = Direction::ALL.into_iter().filter(is_safe);
            orders.step(
                exits
                    .min_by_key(|&it| world.is_shore(world.position().step(it)))
                    .unwrap_or(towards),
            );
        }
        orders.bid(orders.action().bid.max(cost.min(affordable(world)) as i64));
    }
}

/// What it would pay not to be pushed in `direction`.
fn cost_of_push(world: &World, direction: Direction) -> u64 {
    let landing = world.position().step(direction);
    if world.tile(landing) == Tile::Water {
        return affordable(world);
    }
    let capacity = u64::from(world.setup().capacity);
    let lost_package =
        world.cargo().next().map_or(0, |_| 2 + 6 * (capacity - u64::from(world.room())) / capacity);
    2 + lost_package + if world.tile(landing.step(direction)) == Tile::Water { 10 } else { 0 }
}

/// Whether the robots in the way, if any, can be pushed along.
fn can_move(world: &World, direction: Direction) -> bool {
    let mut ahead = world.position().step(direction);
    while world.rivals().any(|it| it.at == ahead) {
        ahead = ahead.step(direction);
    }
    world.tile(ahead) != Tile::Wall
}

fn affordable(world: &World) -> u64 {
    u64::from(world.money() / 4).max(1)
}

/// The rivals that are one step away, and in which direction.
fn neighbours(world: &World) -> impl Iterator<Item = (Direction, Robot)> {
    let beside = |rival: Robot| {
        Some((Direction::ALL.into_iter().find(|&it| world.position().step(it) == rival.at)?, rival))
    };
    world.rivals().filter_map(beside)
}
