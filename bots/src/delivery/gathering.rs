//! Moving an area's packages to where rivals must search for them.

use std::collections::{BTreeMap, BTreeSet};

use arena_sdk::delivery::{Direction, Orders, Package, Point, Tile, World};

/// It gathers only while no rival is within this many steps.
const PRIVACY: u32 = 12;
/// The radius of an area, and the farthest that its spot may be, in steps.
const REACH: u32 = 3;
/// More than this many loads are not worth the turns: rivals cannot use them up.
const MAX_LOADS: u64 = 10;

#[derive(Default)]
pub(super) struct Gatherer {
    job: Option<Haul>,
    /// Every spot so far. What lies on one stays until it is delivered.
    spots: BTreeSet<Point>,
}

struct Haul {
    sources: Vec<Point>,
    spot: Point,
}

impl Gatherer {
    pub(super) fn spot(&self) -> Option<Point> {
        self.job.as_ref().map(|job| job.spot)
    }

    /// True if it gave the command.
    pub(super) fn work(&mut self, world: &World, orders: &mut Orders) -> bool {
        let may_begin = world.cargo().next().is_none() && world.here().next().is_some();
        if self.job.is_none() && !may_begin || !is_unwatched(world) {
            self.job = None;
            return false;
        }
        self.job = self.job.take().or_else(|| self.plan(world));
        let Some(Haul { sources, spot }) = &self.job else { return false };
        let is_loaded = world.cargo().next().is_some();
        // The last load goes straight to its destinations.
        let (left, is_at_source) = (weight(world, sources), sources.contains(&world.position()));
        if !is_loaded && (left == 0 || is_at_source && left <= world.setup().capacity.into()) {
            self.job = None;
            return false;
        }
        match (is_loaded, sources.iter().find(|&&at| weight(world, &[at]) > 0)) {
            (true, _) if world.position() == *spot => orders.drop(world.cargo().map(|it| it.id)),
            (false, Some(&source)) if source == world.position() => {
                let mut heaviest_first: Vec<Package> = packages(world, &[source]).collect();
                heaviest_first.sort_by_key(|it| std::cmp::Reverse(it.weight));
                orders.pick(heaviest_first.iter().map(|it| it.id));
            }
            (false, Some(&source)) => orders.go_to(source),
            _ => orders.go_to(*spot),
        }
        true
    }

    fn plan(&mut self, world: &World) -> Option<Haul> {
        let (area, capacity) = (within(world, REACH), u64::from(world.setup().capacity));
        let is_source = |at: &Point| !self.spots.contains(at) && world.pile(*at).next().is_some();
        let sources: Vec<Point> = area.keys().copied().filter(is_source).collect();
        if !(capacity + 1..=capacity * MAX_LOADS).contains(&weight(world, &sources)) {
            return None;
        }
        let destinations: BTreeSet<Point> =
            packages(world, &sources).map(|it| it.destination).collect();
        let count = destinations.len() as i32;
        let (x, y) = destinations.iter().fold((0, 0), |(x, y), it| (x + it.x, y + it.y));
        let centre = Point::new(x / count, y / count);

        let will_do = |(at, steps): &(Point, u32)| {
            *steps > 1
                && world.tile(*at) == Tile::Open
                && !(world.is_shore(*at)
                    || self.spots.contains(at)
                    || sources.contains(at)
                    || destinations.contains(at))
        };
        let here = world.position();
        let away = |at: Point| {
            (at.x - here.x) * (here.x - centre.x) + (at.y - here.y) * (here.y - centre.y)
        };
        let best =
            |&(at, steps): &(Point, u32)| (away(at) / steps as i32, std::cmp::Reverse(steps));
        let (spot, _) = area.into_iter().filter(will_do).max_by_key(best)?;
        self.spots.insert(spot);
        Some(Haul { sources, spot })
    }
}

/// Alone, there is nobody to hide anything from.
fn is_unwatched(world: &World) -> bool {
    let mut near =
        world.rivals().filter(|it| it.at.distance(world.position()) <= PRIVACY).peekable();
    if near.peek().is_none() {
        return world.rivals().next().is_some();
    }
    let surroundings = within(world, PRIVACY);
    near.all(|rival| !surroundings.contains_key(&rival.at))
}

/// The land that is at most `limit` steps from the robot, with how many.
fn within(world: &World, limit: u32) -> BTreeMap<Point, u32> {
    let (mut found, mut edge) = (BTreeMap::from([(world.position(), 0)]), vec![world.position()]);
    for steps in 1..=limit {
        let beyond = edge.iter().flat_map(|at| Direction::ALL.map(|it| at.step(it)));
        edge = beyond.filter(|&at| world.tile(at).is_land() && !found.contains_key(&at)).collect();
        edge.retain(|&at| found.insert(at, steps).is_none());
    }
    found
}

fn packages(world: &World, tiles: &[Point]) -> impl Iterator<Item = Package> {
    tiles.iter().flat_map(|&at| world.pile(at)).filter(|it| world.can_deliver(it))
}

fn weight(world: &World, tiles: &[Point]) -> u64 {
    packages(world, tiles).map(|it| u64::from(it.weight)).sum()
}
