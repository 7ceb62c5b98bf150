//! An `orts` bot that logs the fuel that a forward model of its fight takes.

use std::hint::black_box;

use arena_orts::Model;
use arena_sdk::orts::{self, Action, Object, Orders, Owner, World};

const TICKS: u64 = 16;

fn main() {
    orts::run(|world: &World, orders: &mut Orders| {
        let (mut model, start) = measured(|| Model::new(&world.situation(), 0));
        let (_, copy) = measured(|| black_box(model.clone()));
        let mut stepping = 0;
        for _ in 0..TICKS {
            let objects = Vec::from_iter(model.objects());
            let [own, enemy] = [Owner::Me, Owner::Enemy].map(|side| charge(world, &objects, side));
            stepping += measured(|| model.step(&own, &enemy)).1;
        }
        arena_sdk::log!(
            "{} objects: start {start} copy {copy} step {}",
            world.objects().len(),
            stepping / TICKS
        );
        orders.sleep(u32::MAX);
    });
}

fn measured<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let before = arena_sdk::fuel_left();
    (work(), before - arena_sdk::fuel_left())
}

/// A new order for every unit: to shoot the nearest enemy, or to walk at it.
fn charge(world: &World, objects: &[Object], side: Owner) -> Vec<Action> {
    let order = |unit: &Object| {
        let enemies = objects.iter().filter(|it| it.owner != side);
        let enemy = enemies.min_by_key(|it| it.position().distance(unit.position()))?;
        Some(match world.in_range(unit, enemy) {
            true => Action::Attack { id: unit.id, target: enemy.id },
            false => Action::Move { id: unit.id, x: enemy.x, y: enemy.y, speed: None },
        })
    };
    objects.iter().filter(|it| it.owner == side).filter_map(order).collect()
}
