//! The sparring league: cheap tricks, and fixed openings whose soldiers kite and focus their fire.

use arena_sdk::orts::Kind::{self, Barracks, ControlCenter, Factory};
use arena_sdk::orts::{Activity, Object, Orders, Point, TILE, World};

use super::champion::{Troops, Tuning};
use super::commander::Economy;
use super::fight::Fight;
use super::{Plan, is_within, starting_place};

/// The names that [`sparring_bot`] knows.
pub const STYLES: [&str; 8] = [
    "worker_rush",
    "focus_rush",
    "worker_wave",
    "marines",
    "greedy_tanks",
    "safe_tanks",
    "two_bases",
    "hider",
];

/// A bot of any style.
type Sparring = Box<dyn FnMut(&World, &mut Orders)>;

/// The bot of that style, if it is one of [`STYLES`].
pub fn sparring_bot(style: &str) -> Option<Sparring> {
    Some(match style {
        "worker_rush" => Box::new(worker_rush),
        "focus_rush" => Box::new(|world, orders| focus_rush(world, orders, 0)),
        "worker_wave" => worker_wave(),
        "marines" => opening(&MARINES),
        "greedy_tanks" => opening(&GREEDY_TANKS),
        "safe_tanks" => opening(&SAFE_TANKS),
        "two_bases" => opening(&TWO_BASES),
        "hider" => Box::new(hider),
        _ => return None,
    })
}

/// Everything goes into one early attack.
const MARINES: Plan = Plan {
    build_order: &[Barracks, Barracks, Barracks],
    opening: 2,
    first_workers: 0,
    first_marines: 0,
    workers_per_base: 11,
    max_workers: 11,
    max_marines: usize::MAX,
    wave_cost: 400,
};

const GREEDY_TANKS: Plan = Plan {
    build_order: &[Barracks, Factory, Factory, Factory],
    opening: 3,
    first_workers: 22,
    first_marines: 0,
    workers_per_base: 22,
    max_workers: 22,
    max_marines: 0,
    wave_cost: 800,
};

const SAFE_TANKS: Plan = Plan {
    build_order: &[Barracks, Factory, Factory],
    opening: 2,
    first_workers: 0,
    first_marines: 0,
    workers_per_base: 20,
    max_workers: 20,
    max_marines: 10,
    wave_cost: 1200,
};

const TWO_BASES: Plan = Plan {
    build_order: &[Barracks, ControlCenter, Barracks, Factory, Barracks, Barracks, Factory],
    opening: 2,
    first_workers: 16,
    first_marines: 0,
    workers_per_base: 18,
    max_workers: 36,
    max_marines: usize::MAX,
    wave_cost: 2000,
};

fn opening(plan: &'static Plan) -> Sparring {
    let tuning = Tuning {
        first_attack: plan.wave_cost as i32,
        attack_ratio: 100,
        flinch: 40,
        ..Tuning::default()
    };
    let (mut economy, mut troops) = (Economy::new(plan), Troops::default());
    Box::new(move |world, orders| {
        if let Some(home) = economy.tick(world, orders) {
            troops.tick(world, orders, &tuning, home);
        }
    })
}

/// Never mines, and sends each worker at the nearest enemy.
fn worker_rush(world: &World, orders: &mut Orders) {
    world.own(ControlCenter).for_each(|base| orders.train(base));
    world.own(Kind::Worker).for_each(|worker| raid(world, orders, worker));
}

/// The same, but those in reach strike the weakest. So many `miners` stay at home.
fn focus_rush(world: &World, orders: &mut Orders, miners: usize) {
    world.own(ControlCenter).for_each(|base| orders.train(base));
    let mut fight = Fight::new(world);
    for (index, worker) in world.own(Kind::Worker).enumerate() {
        if index < miners {
            orders.harvest(worker);
        } else if !fight.shoot(orders, worker) && !fight.has_target(worker) {
            raid(world, orders, worker);
        }
    }
}

/// Mines while one worker finds the enemy, and then attacks with a crowd.
fn worker_wave() -> Sparring {
    const WAVE: usize = 14;
    let mut has_set_out = false;
    Box::new(move |world, orders| {
        let workers = Vec::from_iter(world.own(Kind::Worker));
        let has_found = world.known_enemies().any(|it| it.kind.is_building());
        has_set_out |= has_found && workers.len() >= WAVE;
        if has_set_out {
            return focus_rush(world, orders, 0);
        }
        world.own(ControlCenter).for_each(|base| orders.train(base));
        for (index, worker) in workers.into_iter().enumerate() {
            if index == 0 && !has_found { orders.explore(worker) } else { orders.harvest(worker) }
        }
    })
}

fn raid(world: &World, orders: &mut Orders, worker: &Object) {
    let cost = |it: &&Object| {
        it.position().distance(worker.position()) + 200 * i32::from(it.kind.is_building())
    };
    match world.known_enemies().min_by_key(cost) {
        Some(enemy) => orders.attack(worker, enemy),
        None => orders.explore(worker),
    }
}

/// Never fights, and puts barracks in the corners to outlast its base.
fn hider(world: &World, orders: &mut Orders) {
    const CORNERS: [(i32, i32); 4] = [(60, 60), (964, 60), (964, 964), (60, 964)];
    let Some(home) = starting_place(world) else { return };
    let is_vacant = |corner: &Point| {
        !world.own(Barracks).any(|it| is_within(it.position(), 12 * TILE, *corner))
    };
    let corners = CORNERS.into_iter().map(|(x, y)| Point::new(x, y)).filter(is_vacant);
    let corner = corners
        .filter(|&it| !is_within(it, 16 * TILE, home))
        .min_by_key(|it| it.distance_squared(home));
    for (index, worker) in world.own(Kind::Worker).enumerate() {
        match corner.filter(|_| index == 0 && !worker.is(Activity::Building)) {
            Some(corner) if !is_within(corner, 8 * TILE, worker.position()) => {
                orders.walk(worker, corner)
            }
            Some(corner) => world
                .site_near(Barracks, corner)
                .into_iter()
                .for_each(|site| orders.build(worker, Barracks, site)),
            None => orders.harvest(worker),
        }
    }
    if world.own(Kind::Worker).count() < 12 {
        world.own(ControlCenter).for_each(|base| orders.train(base));
    }
}
