//! The built-in `orts` bots, and the parts that they share.

mod army;
mod builder;
mod champion;
mod commander;
mod fight;
mod footwork;
mod militia;
mod plans;
mod scout;
mod sparring;

use arena_sdk::orts::{Activity, Kind, Object, Owner, Point, World};
pub use champion::{Champion, Tuning};
pub use commander::Commander;
pub use plans::{EXPAND, Plan, RUSH, TANKS};
pub use sparring::{STYLES, sparring_bot};

/// Where a bot begins: its control center, or on a map that gives it none, whatever it has.
fn starting_place(world: &World) -> Option<Point> {
    let own = world.objects().iter().filter(|it| it.owner == Owner::Me);
    world.own(Kind::ControlCenter).chain(own).next().map(Object::position)
}

fn own_buildings(world: &World) -> impl Iterator<Item = &Object> + Clone {
    world.own(Kind::ControlCenter).chain(world.own(Kind::Barracks)).chain(world.own(Kind::Factory))
}

fn has_finished(world: &World, kind: Kind) -> bool {
    world.own(kind).any(|it| !it.is(Activity::UnderConstruction))
}

fn is_soldier(object: &Object) -> bool {
    matches!(object.kind, Kind::Marine | Kind::Tank)
}

/// Whether two centres are at most `distance` apart.
fn is_within(a: Point, distance: i32, b: Point) -> bool {
    a.distance_squared(b) <= i64::from(distance).pow(2)
}

/// What an object is worth in a fight, in minerals. A wounded unit still shoots as hard.
fn strength(world: &World, object: &Object) -> u32 {
    let (cost, full) = (world.stats().cost(object.kind), u64::from(world.stats().hp(object.kind)));
    let fresh = match object.kind {
        Kind::Marine | Kind::Tank => cost,
        Kind::Worker => cost * 2 / 3,
        _ => return 0,
    };
    (u64::from(fresh) * (full + u64::from(object.hp.unwrap_or(0))) / (2 * full)) as u32
}
