//! Mining in lanes. Each worker has a place of its own at a patch and walks straight to the base
//! and back, so that it seldom meets another.

use arena_sdk::orts::{Action, Activity, Hull, Id, Kind, Object, Orders, Point, Shape, World};

use crate::orts::builder::is_near;
use crate::orts::footwork::COMPASS;
use crate::orts::is_within;

#[derive(Default)]
pub(super) struct Lanes {
    lanes: Vec<Lane>,
    /// The bases and patches that they were laid out for.
    layout: Vec<Id>,
}

#[derive(Clone, Copy)]
struct Lane {
    patch: Id,
    base: Id,
    /// Where the worker stands to mine, and to unload.
    face: Point,
    door: Point,
    worker: Option<Id>,
}

impl Lanes {
    /// How many workers can mine without getting in each other's way.
    pub(super) fn count(&self) -> usize {
        self.lanes.len()
    }

    pub(super) fn update(&mut self, world: &World) {
        let bases = Vec::from_iter(
            world.own(Kind::ControlCenter).filter(|it| !it.is(Activity::UnderConstruction)),
        );
        let patches = Vec::from_iter(
            world.known_patches().filter(|patch| bases.iter().any(|base| is_near(base, patch))),
        );
        let mut layout = Vec::from_iter(bases.iter().chain(&patches).map(|it| it.id));
        layout.sort_unstable();
        if layout != self.layout {
            let earlier = std::mem::replace(&mut self.lanes, lay_out(world, &bases, &patches));
            for lane in &mut self.lanes {
                lane.worker =
                    earlier.iter().find(|it| it.face == lane.face).and_then(|it| it.worker);
            }
            self.layout = layout;
        }
        for lane in &mut self.lanes {
            lane.worker = lane
                .worker
                .filter(|&id| world.object(id).is_some_and(|it| !it.is(Activity::Building)));
        }
    }

    /// For a worker that has other things to do.
    pub(super) fn release(&mut self, worker: Id) {
        self.lanes.iter_mut().for_each(|lane| _ = lane.worker.take_if(|it| *it == worker));
    }

    pub(super) fn harvest(&mut self, world: &World, orders: &mut Orders, worker: &Object) {
        if worker.is(Activity::Mining) || worker.is(Activity::Building) {
            return;
        }
        let (id, here, settings) = (worker.id, worker.position(), world.settings());
        let cost = |lane: &&mut Lane| {
            (lane.worker != Some(id), 4 * lane.face.distance(lane.door) + lane.face.distance(here))
        };
        let Some(lane) =
            self.lanes.iter_mut().filter(|it| it.worker.is_none_or(|it| it == id)).min_by_key(cost)
        else {
            return orders.harvest(worker);
        };
        lane.worker = Some(id);
        let is_loaded = worker.carrying.unwrap_or(0) >= settings.max_load;
        match (world.object(lane.base), world.object(lane.patch)) {
            (Some(base), _) if is_loaded && world.reaches(worker, settings.return_reach, base) => {
                orders.act(Action::Return { id, target: base.id });
            }
            _ if is_loaded => orders.walk(worker, lane.door),
            (_, Some(patch))
                if is_within(here, 3, lane.face)
                    && world.reaches(worker, settings.mine_reach, patch) =>
            {
                orders.act(Action::Mine { id, target: patch.id });
            }
            _ => orders.walk(worker, lane.face),
        }
    }
}

/// As many lanes as fit, the shortest first.
fn lay_out(world: &World, bases: &[&Object], patches: &[&Object]) -> Vec<Lane> {
    let (radius, settings) = (world.stats().worker.radius, world.settings());
    let mut candidates = Vec::new();
    for patch in patches {
        let Some(base) =
            bases.iter().min_by_key(|it| it.position().distance_squared(patch.position()))
        else {
            continue;
        };
        let solids: Vec<Shape> = world
            .solids_near(Hull::circle(48).at(patch.position()))
            .filter(|&it| it != world.shape(base))
            .collect();
        for (x, y) in COMPASS {
            let face = patch.position()
                + Point::new(x, y).scaled(world.stats().minerals.radius + radius + 1, 64);
            let door = world
                .shape(base)
                .nearest_to(face)
                .towards(face, radius + settings.return_reach - 1);
            let body = Hull::circle(radius).at(face);
            if !world.shape(base).overlaps(body)
                && !solids.iter().any(|it| it.obstructs(radius, face, door))
            {
                candidates.push(Lane { patch: patch.id, base: base.id, face, door, worker: None });
            }
        }
    }
    candidates.sort_by_key(|it| it.face.distance_squared(it.door));

    let mut lanes: Vec<Lane> = Vec::new();
    for new in candidates {
        let has_room = lanes.iter().filter(|it| it.patch == new.patch).count()
            < settings.miners_per_patch as usize;
        if has_room && !lanes.iter().any(|old| is_within(old.face, 2 * radius, new.face)) {
            lanes.push(new);
        }
    }
    lanes
}
