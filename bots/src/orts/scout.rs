//! Workers that look for the enemy and for minerals.

use arena_sdk::orts::{Activity, Id, Kind, MAP_POINTS, Object, Orders, Point, TILE, World};

use super::builder::free_cluster;

/// On a generated map no base stands nearer to the edge than this, or to the other base than that.
const EDGE: i32 = 6 * TILE;
const ENEMY_DISTANCE: i32 = 36 * TILE;

/// Finds a free cluster if one is wanted, and the enemy.
#[derive(Default)]
pub(super) struct Scout {
    worker: Option<Id>,
    is_done: bool,
}

/// Finds a free cluster whenever one is needed.
#[derive(Default)]
pub(super) struct Prospector {
    worker: Option<Id>,
}

impl Scout {
    /// Returns the worker, while it is away.
    pub(super) fn tick(
        &mut self,
        world: &World,
        orders: &mut Orders,
        wants_minerals: bool,
        home: Point,
    ) -> Option<Id> {
        if self.is_done {
            return None;
        }
        self.worker = self.worker.or_else(|| Some(world.own(Kind::Worker).last()?.id));
        let needs_minerals = wants_minerals && free_cluster(world, home).is_none();
        let needs_enemy = !world.known_enemies().any(|enemy| enemy.kind.is_building());
        // A scout that dies is not replaced; the army will search instead.
        let Some(worker) = world.object(self.worker?).filter(|_| needs_minerals || needs_enemy)
        else {
            self.is_done = true;
            return None;
        };
        search(orders, worker, home, !needs_minerals);
        self.worker
    }
}

impl Prospector {
    /// Returns the worker, while it is away. It does not take the one that is `busy`.
    pub(super) fn tick(
        &mut self,
        world: &World,
        orders: &mut Orders,
        is_needed: bool,
        home: Point,
        busy: Option<Id>,
    ) -> Option<Id> {
        let mut free =
            world.own(Kind::Worker).filter(|it| Some(it.id) != busy && !it.is(Activity::Building));
        let worker = is_needed
            .then(|| self.worker.and_then(|id| world.object(id)).or_else(|| free.nth(2)))
            .flatten();
        worker.inspect(|worker| search(orders, worker, home, false));
        self.worker = worker.map(|it| it.id);
        self.worker
    }
}

/// Explores where the enemy may have begun, or else the part of the map that is near `home`.
pub(super) fn search(orders: &mut Orders, worker: &Object, home: Point, is_for_enemy: bool) {
    let inland = EDGE..=MAP_POINTS - EDGE;
    orders.explore_where(worker, |place| {
        let is_far = place.distance(home) >= ENEMY_DISTANCE;
        inland.contains(&place.x) && inland.contains(&place.y) && is_far == is_for_enemy
    });
}
