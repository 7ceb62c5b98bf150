//! Soldiers guard the base until there are enough for a wave, which fights to the end.

use std::collections::BTreeSet;

use arena_sdk::orts::{Activity, Id, Kind, MAP_POINTS, Object, Orders, Point, TILE, World};

use super::{Plan, is_soldier, own_buildings};

/// A soldier goes for enemy units this close to it.
const ENGAGE_DISTANCE: i64 = 11 * TILE as i64;
/// The guard goes for enemies this close to a building.
const ALARM_DISTANCE: i64 = 13 * TILE as i64;
const RALLY_DISTANCE: i32 = 5 * TILE;
/// With no new soldier for this long, the guard stops waiting for a full wave.
const PATIENCE_TICKS: u32 = 700;

#[derive(Default)]
pub(crate) struct Army {
    attackers: BTreeSet<Id>,
    newest_soldier: Id,
    last_recruit_tick: u32,
}

impl Army {
    pub(crate) fn tick(&mut self, world: &World, orders: &mut Orders, plan: &Plan, home: Point) {
        let soldiers: Vec<&Object> = world.own(Kind::Marine).chain(world.own(Kind::Tank)).collect();
        let Some(newest) = soldiers.iter().map(|soldier| soldier.id).max() else { return };
        if newest > self.newest_soldier {
            (self.newest_soldier, self.last_recruit_tick) = (newest, world.tick());
        }
        let enemies: Vec<&Object> = world.known_enemies().collect();
        let intruder = intruder(world, &enemies);
        let guard = soldiers.iter().filter(|soldier| !self.attackers.contains(&soldier.id));
        let guard_cost: u32 = guard.map(|soldier| world.stats().cost(soldier.kind)).sum();
        if intruder.is_none()
            && (guard_cost >= plan.wave_cost
                || own_buildings(world).next().is_none()
                || world.tick() > self.last_recruit_tick + PATIENCE_TICKS)
        {
            self.attackers = soldiers.iter().map(|soldier| soldier.id).collect();
        }

        let rally = rally_point(world, home);
        let rally_radius = i64::from(TILE + 4 * soldiers.len().isqrt() as i32 * 2);

        for soldier in soldiers {
            let distance = |other: &&Object| other.position().distance_squared(soldier.position());
            let is_attacker = self.attackers.contains(&soldier.id);
            let objective =
                if is_attacker { enemies.iter().copied().min_by_key(distance) } else { intruder };
            if let Some(target) = nearby_target(world, soldier, &enemies, is_attacker).or(objective)
            {
                orders.attack(soldier, target);
            } else if is_attacker {
                // Those that are close pick the same places, so the wave stays whole.
                orders.explore(soldier);
            } else if soldier.position().distance_squared(rally) > rally_radius.pow(2) {
                orders.walk(soldier, rally);
            }
        }
    }
}

/// The weakest enemy in range, soldiers first; or else, for an attacker, the nearest unit about.
fn nearby_target<'a>(
    world: &World,
    soldier: &Object,
    enemies: &[&'a Object],
    gives_chase: bool,
) -> Option<&'a Object> {
    let distance = |enemy: &Object| enemy.position().distance_squared(soldier.position());
    let close = enemies
        .iter()
        .copied()
        .filter(|enemy| enemy.kind.is_unit() && distance(enemy) <= ENGAGE_DISTANCE.pow(2));
    let in_range = close.clone().filter(|enemy| world.in_range(soldier, enemy));
    in_range.min_by_key(|enemy| (enemy.kind == Kind::Worker, enemy.hp)).or_else(|| {
        close
            .filter(|enemy| gives_chase || enemy.kind != Kind::Worker)
            .min_by_key(|enemy| (enemy.kind == Kind::Worker, distance(enemy)))
    })
}

/// An enemy soldier near one of our buildings, or a worker that is not alone there.
fn intruder<'a>(world: &World, enemies: &[&'a Object]) -> Option<&'a Object> {
    let buildings = own_buildings(world);
    let distance = |enemy: &Object| {
        buildings.clone().map(|it| it.position().distance_squared(enemy.position())).min()
    };
    let units = enemies.iter().copied().filter(|enemy| enemy.kind.is_unit());
    let near = units
        .filter_map(|enemy| Some((distance(enemy)?, enemy)))
        .filter(|it| it.0 <= ALARM_DISTANCE.pow(2));
    let (_, nearest) = near.clone().min_by_key(|it| (!is_soldier(it.1), it.0))?;
    (is_soldier(nearest) || near.count() > 1).then_some(nearest)
}

/// In front of the finished building that is nearest to the enemy.
pub(super) fn rally_point(world: &World, home: Point) -> Point {
    let enemy_base = world.known_enemies().find(|enemy| enemy.kind.is_building());
    let threat =
        enemy_base.map_or(Point::new(MAP_POINTS / 2, MAP_POINTS / 2), |base| base.position());
    let bases = world.own(Kind::ControlCenter).filter(|base| !base.is(Activity::UnderConstruction));
    let front = bases.map(Object::position).min_by_key(|base| base.distance_squared(threat));
    front.unwrap_or(home).towards(threat, RALLY_DISTANCE + 3 * TILE)
}
