//! One worker that finds the enemy's base, and then circles it out of its soldiers' range.

use arena_sdk::orts::{Id, Kind, Object, Orders, Point, TILE, World};

use crate::orts::fight::Fight;
use crate::orts::footwork::back_off;
use crate::orts::is_within;
use crate::orts::scout::search;

/// From this far it sees a base's middle and most of its buildings.
const ORBIT: i32 = 8 * TILE;
/// It runs from an enemy that is this close to having it in range.
const MARGIN: i32 = 24;
/// How long it waits to replace a watcher that has died.
const MOURNING_TICKS: u32 = 500;

#[derive(Default)]
pub(super) struct Watcher {
    worker: Option<Id>,
    next_sent_at: u32,
}

impl Watcher {
    /// Returns the worker, while one is away.
    pub(super) fn tick(&mut self, world: &World, orders: &mut Orders, home: Point) -> Option<Id> {
        if self.worker.is_some_and(|id| world.object(id).is_none()) {
            (self.worker, self.next_sent_at) = (None, world.tick() + MOURNING_TICKS);
        }
        if self.worker.is_none()
            && world.tick() >= self.next_sent_at
            && world.own(Kind::Worker).count() > 4
        {
            self.worker = world.own(Kind::Worker).last().map(|it| it.id);
        }
        let worker = world.object(self.worker?)?;

        let fight = Fight::new(world);
        let is_danger = |it: &&Object| fight.gap(worker, it) < fight.range(it) + MARGIN;
        let dangers = Vec::from_iter(fight.enemies().filter(is_danger).map(Object::position));
        let buildings = world.known_enemies().filter(|it| it.kind.is_building());
        let base = buildings
            .min_by_key(|it| (it.kind != Kind::ControlCenter, it.id))
            .map(Object::position);

        if !dangers.is_empty() && back_off(world, orders, worker, &dangers, home) {
            return self.worker;
        }
        match base {
            None => search(orders, worker, home, true),
            Some(base) if !is_within(base, 2 * ORBIT, worker.position()) => {
                orders.walk(worker, base)
            }
            Some(base) => {
                let corners = [(1, 0), (0, 1), (-1, 0), (0, -1)];
                let (x, y) = corners[world.tick() as usize / 56 % corners.len()];
                orders.walk(worker, base + Point::new(x * ORBIT, y * ORBIT));
            }
        }
        self.worker
    }
}
