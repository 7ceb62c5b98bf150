//! Steps away from danger, chosen afresh on every tick.

use arena_sdk::grid::WALL;
use arena_sdk::orts::{
    Action, Hull, Kind, MAP_POINTS, Object, Orders, Point, Shape, TILE, World, cell_at,
};

use super::is_within;

/// Sixteen directions, each 64 points long.
#[rustfmt::skip]
pub(super) const COMPASS: [(i32, i32); 16] = [
    (64, 0), (59, 24), (45, 45), (24, 59), (0, 64), (-24, 59), (-45, 45), (-59, 24),
    (-64, 0), (-59, -24), (-45, -45), (-24, -59), (0, -64), (24, -59), (45, -45), (59, -24),
];
/// The length of a step, in points.
const STRIDE: i32 = 10;

/// How many tiles of open ground beyond a step away count in its favour.
const ROOM_TILES: i32 = 6;

/// What is within a step of a unit.
struct Surroundings {
    body: Shape,
    solids: Vec<Shape>,
}

impl Surroundings {
    fn of(world: &World, unit: &Object) -> Self {
        let body = world.shape(unit);
        let reach = body.hull.radius + STRIDE;
        let is_near_body = |it: &&Object| {
            is_within(it.position(), reach + TILE / 2, body.centre)
                && it.id != unit.id
                && (it.kind.is_unit() || it.kind == Kind::Sheep)
        };
        let bodies = world.objects().iter().filter(is_near_body).map(|it| world.shape(it));
        Self {
            body,
            solids: bodies.chain(world.solids_near(Hull::circle(reach).at(body.centre))).collect(),
        }
    }

    fn is_free(&self, to: Point) -> bool {
        let (from, radius) = (self.body.centre, self.body.hull.radius);
        let is_in_the_way = |solid: &Shape| match solid.is_within(1, self.body) {
            // Rounded places may seem to overlap, so go by direction alone.
            true => (to - from).dot(from - solid.nearest_to(from)) <= 0,
            false => solid.obstructs(radius + 1, from, to),
        };
        is_inland(to, radius) && !self.solids.iter().any(is_in_the_way)
    }
}

/// Steps away from `dangers`, by preference into open ground and towards `refuge`.
/// False if `unit` is hemmed in.
pub(super) fn back_off(
    world: &World,
    orders: &mut Orders,
    unit: &Object,
    dangers: &[Point],
    refuge: Point,
) -> bool {
    let (here, surroundings) = (unit.position(), Surroundings::of(world, unit));
    let clearance = |place: Point| dangers.iter().map(|it| it.distance(place)).min().unwrap_or(0);
    let now = clearance(here);
    let rated = COMPASS.into_iter().filter_map(|(x, y)| {
        let along = |length| here + Point::new(x, y).scaled(length, 64);
        let to = along(STRIDE);
        let gain =
            Some(clearance(to) - now).filter(|&gain| gain > 0 && surroundings.is_free(to))?;
        let ahead = (1..=ROOM_TILES).map(|tiles| along(tiles * TILE));
        let room = ahead
            .take_while(|&it| is_inland(it, TILE) && world.costs()[cell_at(it)] != WALL)
            .count() as i32;
        Some((4 * gain + 3 * room + (here.distance(refuge) - to.distance(refuge)) / 2, to))
    });
    let Some((_, Point { x, y })) = rated.max() else { return false };
    orders.act(Action::Move { id: unit.id, x, y, speed: None });
    true
}

fn is_inland(place: Point, margin: i32) -> bool {
    let inland = margin..=MAP_POINTS - margin;
    inland.contains(&place.x) && inland.contains(&place.y)
}
