//! Puts up one building at a time, and knows where bases can go.

use arena_sdk::orts::{Activity, Id, Kind, Object, Orders, Point, TILE, World};

/// Patches this close to a control center are its own.
const BASE_RADIUS: i32 = 9 * TILE;
/// A job that has not started this long after the walk should have ended is planned afresh.
const PATIENCE_TICKS: u32 = 80;
/// Looking for a site is dear, so it happens once in this many ticks.
const PLANNING_INTERVAL: u32 = 8;

#[derive(Default)]
pub(crate) struct Builder {
    job: Option<Project>,
    /// What is being saved up for.
    wish: Option<Kind>,
    next_planning: u32,
}

/// A building that a bot would like.
pub(crate) struct Wish {
    pub kind: Kind,
    pub near: Point,
    /// Whether to save up for it.
    pub is_urgent: bool,
}

#[derive(Clone, Copy)]
struct Project {
    worker: Id,
    kind: Kind,
    site: Point,
    deadline: u32,
}

impl Builder {
    /// Returns the worker that is on its way to a site.
    pub(crate) fn continue_job(&mut self, world: &World, orders: &mut Orders) -> Option<Id> {
        let worker = self
            .job
            .filter(|job| world.tick() < job.deadline)
            .and_then(|job| world.object(job.worker));
        let Some((job, worker)) =
            self.job.zip(worker.filter(|worker| !worker.is(Activity::Building)))
        else {
            self.job = None;
            self.wish.inspect(|&kind| orders.reserve(kind));
            return None;
        };
        orders.build(worker, job.kind, job.site);
        Some(worker.id)
    }

    /// Frees the worker and the savings.
    pub(crate) fn give_up(&mut self) {
        (self.job, self.wish) = (None, None);
    }

    /// Asks for the `next` building and, if it can be paid for, picks a worker that is not `busy`.
    pub(crate) fn consider_job(
        &mut self,
        world: &World,
        orders: &mut Orders,
        busy: &[Option<Id>],
        next: impl FnOnce() -> Option<Wish>,
    ) {
        if self.job.is_some() || world.tick() < self.next_planning {
            return;
        }
        self.next_planning = world.tick() + PLANNING_INTERVAL;

        let saved = if self.wish.take().is_some() { world.minerals() } else { orders.minerals() };
        let Some(Wish { kind, near, is_urgent }) = next() else { return };
        if saved < world.stats().cost(kind) {
            self.wish = is_urgent.then_some(kind);
            return;
        }
        let Some(site) = world.site_near(kind, near) else { return };
        let free = world
            .own(Kind::Worker)
            .filter(|worker| !busy.contains(&Some(worker.id)) && !worker.is(Activity::Building));
        let nearest = free.min_by_key(|worker| worker.position().distance_squared(site));
        self.job = nearest.map(|worker| {
            let walk = 2 * worker.position().distance(site) / world.stats().worker.speed;
            Project {
                worker: worker.id,
                kind,
                site,
                deadline: world.tick() + walk as u32 + PATIENCE_TICKS,
            }
        });
    }
}

/// In the patches at its own bases.
pub(crate) fn minerals_left(world: &World) -> u32 {
    let bases = Vec::from_iter(world.own(Kind::ControlCenter));
    let own = world.known_patches().filter(|patch| bases.iter().any(|base| is_near(base, patch)));
    own.filter_map(|patch| patch.amount).sum()
}

/// The middle of the nearest known cluster that no control center has claimed.
pub(crate) fn free_cluster(world: &World, home: Point) -> Option<Point> {
    let bases: Vec<&Object> = world
        .own(Kind::ControlCenter)
        .chain(world.known_enemies().filter(|it| it.kind.is_building()))
        .collect();
    let free = world.known_patches().filter(|patch| !bases.iter().any(|base| is_near(base, patch)));
    let nearest = free.clone().min_by_key(|patch| patch.position().distance_squared(home))?;
    let cluster = free.filter(|patch| is_near(nearest, patch)).map(Object::position);
    let (sum, count) =
        cluster.fold((Point::default(), 0), |(sum, count), patch| (sum + patch, count + 1));
    Some(sum.scaled(1, count))
}

pub(crate) fn is_near(a: &Object, b: &Object) -> bool {
    a.position().distance_squared(b.position()) <= i64::from(BASE_RADIUS).pow(2)
}
