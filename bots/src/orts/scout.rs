//! One worker that looks for the enemy and for minerals.

use arena_sdk::orts::{Id, Kind, MAP_POINTS, Orders, Point, TILE, World};

use super::Plan;
use super::builder::free_cluster;

/// No base stands nearer to the edge than this, or nearer to the other base than that.
const EDGE: i32 = 6 * TILE;
const ENEMY_DISTANCE: i32 = 36 * TILE;

#[derive(Default)]
pub(crate) struct Scout {
    worker: Option<Id>,
    is_done: bool,
}

impl Scout {
    /// Returns the worker, while it is away.
    pub(crate) fn tick(
        &mut self,
        world: &World,
        orders: &mut Orders,
        plan: &Plan,
        home: Point,
    ) -> Option<Id> {
        if self.is_done {
            return None;
        }
        self.worker = self.worker.or_else(|| Some(world.own(Kind::Worker).last()?.id));
        let needs_minerals = world.own(Kind::ControlCenter).count() < plan.bases().min(2)
            && free_cluster(world, home).is_none();
        let needs_enemy = !world.known_enemies().any(|enemy| enemy.kind.is_building());
        // A scout that dies is not replaced; the army will search instead.
        let Some(worker) = world.object(self.worker?).filter(|_| needs_minerals || needs_enemy)
        else {
            self.is_done = true;
            return None;
        };
        let inland = EDGE..=MAP_POINTS - EDGE;
        orders.explore_where(worker, |place| {
            let is_far = place.distance(home) >= ENEMY_DISTANCE;
            inland.contains(&place.x) && inland.contains(&place.y) && is_far != needs_minerals
        });
        self.worker
    }
}
