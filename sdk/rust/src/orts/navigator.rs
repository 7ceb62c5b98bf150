//! Turns "go there" into the straight legs that the game understands.

use arena_protocol::orts::{
    Activity, Event, Hull, Id, Kind, MAP_POINTS, Object, Point, Shape, TILE,
};

use super::id_map::IdMap;
use super::routes::Routes;
use super::{World, cell_at, centre_of};
use crate::Rng;

/// The longest leg that is checked for obstacles, in points.
const HORIZON: i32 = 10 * TILE;
/// A goal that moves less than this keeps the unit on its current leg.
const GOAL_DRIFT: i32 = 12;
/// After this many collisions in a row, a unit gives up on being clever and steps anywhere.
const PATIENCE: u32 = 3;
/// The cosines of multiples of 22.5°, times 256.
const COSINES: [i32; 16] =
    [256, 237, 181, 98, 0, -98, -181, -237, -256, -237, -181, -98, 0, 98, 181, 237];

#[derive(Default)]
pub(super) struct Navigator {
    routes: Routes,
    trips: IdMap<Trip>,
}

#[derive(Clone, Copy, Default)]
struct Trip {
    goal: Point,
    waypoint: Point,
    /// Legs in a row that went round other units.
    sidesteps: u32,
    /// Legs in a row that ended in a collision.
    collisions: u32,
    has_collided: bool,
    /// Keeping to one side is what gets a unit round a crowd.
    turns_left: bool,
}

impl Navigator {
    pub(super) fn begin_tick(&mut self, world: &World) {
        self.routes.begin_tick();
        for event in world.events() {
            match event {
                Event::Blocked { id } => {
                    self.trips.entry(*id).get_or_insert_default().has_collided = true
                }
                Event::Died { id } => self.forget(*id),
                _ => {}
            }
        }
    }

    /// For a unit that was sent elsewhere, and so is no longer on its leg.
    pub(super) fn forget(&mut self, unit: Id) {
        self.trips.remove(unit);
    }

    /// Where `unit` should head to get to `target`, or `None` if it needs no new order.
    pub(super) fn steer(
        &mut self,
        world: &World,
        rng: &mut Rng,
        unit: &Object,
        target: Shape,
    ) -> Option<Point> {
        let (here, goal) = (unit.position(), target.centre);
        let trip = self.trips.entry(unit.id).get_or_insert_default();
        let is_same_trip = trip.goal.distance_squared(goal) <= i64::from(GOAL_DRIFT).pow(2);
        // The next leg starts just before this one ends, so the unit never stands still.
        let is_leg_ending = trip.waypoint != goal && trip.waypoint.distance_squared(here) <= 16;
        if unit.is(Activity::Moving) && (is_same_trip || trip.sidesteps > 0) && !is_leg_ending
            || here == goal
        {
            return None;
        }
        let has_collided = std::mem::take(&mut trip.has_collided) && is_same_trip;
        trip.collisions = if has_collided { trip.collisions + 1 } else { 0 };
        trip.goal = goal;

        let body = world.shape(unit);
        let wanted = next_waypoint(&mut self.routes, world, body, target)?;
        let is_crowded = has_collided || trip.sidesteps > 0;
        let detour =
            if is_crowded { sidestep(world, rng, trip, body, wanted, target) } else { None };
        trip.sidesteps = if detour.is_some() { trip.sidesteps + 1 } else { 0 };
        trip.waypoint = detour.unwrap_or(wanted);
        Some(trip.waypoint)
    }
}

/// The farthest place on the way that `body` can walk straight to, other units aside.
fn next_waypoint(routes: &mut Routes, world: &World, body: Shape, target: Shape) -> Option<Point> {
    let is_clear = |to: Point| {
        let (middle, span) = ((body.centre + to).scaled(1, 2), to - body.centre);
        let area =
            Hull { radius: body.hull.radius + 1, ..Hull::rectangle(span.x.abs(), span.y.abs()) }
                .at(middle);
        !world.any_solid_near(area, |solid| solid != target && is_in_the_way(solid, body, to))
    };
    let nearest = target.nearest_to(body.centre);
    // A point inside the target makes the unit walk until it touches.
    let aim =
        if target.hull == Hull::default() { nearest } else { nearest.towards(target.centre, 1) };
    let contact = aim.towards(
        body.centre,
        target.hull.radius + body.hull.radius * i32::from(target.hull != Hull::default()),
    );
    if body.centre.distance(aim) <= HORIZON && is_clear(contact) {
        return Some(aim);
    }
    let path = routes.ahead(world, cell_at(body.centre), target)?;
    let mut places = path.iter().map(|&cell| centre_of(cell));
    Some(places.clone().rev().find(|&place| is_clear(place)).or(places.next()).unwrap_or(aim))
}

/// A short step round whatever is close, or `None` if the way to `wanted` is free.
fn sidestep(
    world: &World,
    rng: &mut Rng,
    trip: &mut Trip,
    body: Shape,
    wanted: Point,
    target: Shape,
) -> Option<Point> {
    let stride = 2 * body.hull.radius + 6;
    let area = Hull::circle(body.hull.radius + stride).at(body.centre);
    let (reach, mut solids) = (stride + TILE, Vec::with_capacity(16));
    for other in world.objects() {
        // Most are ruled out by one comparison.
        if other.x.abs_diff(body.centre.x) < reach as u32
            && other.position().distance_squared(body.centre) < i64::from(reach).pow(2)
            && (other.kind.is_unit() || other.kind == Kind::Sheep)
            && other.position() != body.centre
        {
            solids.push(world.shape(other));
        }
    }
    world.any_solid_near(area, |solid| {
        solids.push(solid);
        false
    });
    solids.retain(|&solid| solid != target);
    let is_free = |&to: &Point| {
        let room = body.hull.radius..=MAP_POINTS - body.hull.radius;
        room.contains(&to.x)
            && room.contains(&to.y)
            && !solids.iter().any(|&solid| is_in_the_way(solid, body, to))
    };

    let forward = body.centre.towards(wanted, 256) - body.centre;
    let step = |turn: usize, length: i32| {
        let (cos, sin) = (COSINES[turn % 16], COSINES[(turn + 12) % 16]);
        let turned =
            Point::new(forward.x * cos - forward.y * sin, forward.x * sin + forward.y * cos);
        body.centre + turned.scaled(length, 256 * 256)
    };
    if trip.collisions >= PATIENCE {
        return Some(step(rng.below(16), stride));
    }
    let to_contact = body.centre.distance(wanted) - target.hull.radius - body.hull.radius;
    if trip.collisions < 2 && is_free(&step(0, stride.min(to_contact).max(2))) {
        return None;
    }
    let free_turn = |turns_left: bool| {
        let step = |turn| step(if turns_left { 16 - turn } else { turn }, stride);
        (1..16).map(|turn| (turn, step(turn))).find(|(_, to)| is_free(to))
    };
    let chosen = if trip.sidesteps == 0 {
        let (left, right) = (free_turn(true), free_turn(false));
        trip.turns_left = left.map(|(turn, _)| turn) < right.map(|(turn, _)| turn);
        if trip.turns_left { left } else { right }
    } else {
        if trip.sidesteps.is_multiple_of(12) {
            trip.turns_left = rng.below(2) == 0;
        }
        free_turn(trip.turns_left)
    };
    Some(chosen.map_or_else(|| step(rng.below(16), stride), |(_, to)| to))
}

fn is_in_the_way(solid: Shape, body: Shape, to: Point) -> bool {
    if solid.is_within(1, body) {
        // Rounded positions may seem to overlap here, so go by direction alone.
        (to - body.centre).dot(body.centre - solid.nearest_to(body.centre))
            < i64::from(solid.hull.radius)
    } else {
        solid.obstructs(body.hull.radius, body.centre, to)
    }
}
