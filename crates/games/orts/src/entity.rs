//! One object on the map, as the game knows it.

use arena_game::Checksummer;
use arena_protocol::orts::{Hull, Id, Kind, Point, Shape, TileRect};
use slotmap::Key as _;

/// Steps to a point. Inside the game every place and length is in these, unless it says otherwise.
pub(crate) const FINE: i32 = 256;

slotmap::new_key_type! {
    /// The game's own name for an entity. Bots never see one.
    pub(crate) struct Key;
}

#[derive(Clone, Debug)]
pub(crate) struct Entity {
    pub kind: Kind,
    /// The seat, or `None` for sheep and minerals.
    pub owner: Option<usize>,
    /// Counts the owner's entities, so it does not depend on what the other player does.
    pub serial: u32,
    pub shape: Shape,
    /// Follows `shape`.
    pub tiles: TileRect,
    pub hp: u32,
    /// A worker's load, or what is left in a patch.
    pub minerals: u32,
    /// The first tick on which it may shoot again.
    pub reloaded_at: u32,
    pub task: Task,
    /// Each seat's number for it, once that seat has seen it.
    pub ids: [Option<Id>; 2],
    /// Whether each seat's view lists it now.
    pub listed: [bool; 2],
}

/// A standing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Idle,
    Move {
        goal: Point,
        speed: i32,
    },
    Attack {
        target: Key,
    },
    Mine {
        patch: Key,
        ticks_done: u32,
    },
    /// A worker inside `site`, and off the map.
    Build {
        site: Key,
    },
    /// With no ticks left, the unit is waiting for room.
    Train {
        unit: Kind,
        ticks_left: u32,
    },
    /// A building site.
    Rise {
        ticks_left: u32,
    },
}

impl Entity {
    /// Only for [`World`](crate::world::World), which keeps its indexes in step.
    pub(crate) fn place(&mut self, at: Point) {
        self.shape.centre = at;
        self.tiles = tiles_under(self.shape);
    }

    pub(crate) fn is_on_map(&self) -> bool {
        !matches!(self.task, Task::Build { .. })
    }

    pub(crate) fn is_seen_by(&self, seat: usize) -> bool {
        // A builder that entered its site on this tick is still listed to the enemy.
        self.listed[seat] && (self.is_on_map() || self.owner == Some(seat))
    }

    pub(crate) fn is_site(&self) -> bool {
        matches!(self.task, Task::Rise { .. })
    }

    /// The centre in whole points, as messages give it.
    pub(crate) fn position(&self) -> Point {
        to_whole(self.shape.centre)
    }

    /// Whether `other` is at most `reach` whole points away, hull to hull.
    pub(crate) fn reaches(&self, reach: i32, other: Shape) -> bool {
        self.shape.is_within(reach * FINE, other)
    }

    pub(crate) fn add_to(&self, checksum: &mut Checksummer) {
        let key = |key: Key| key.data().as_ffi() as i64;
        checksum.add(match self.task {
            Task::Idle => [0, 0, 0, 0],
            Task::Move { goal, speed } => [1, goal.x.into(), goal.y.into(), speed.into()],
            Task::Attack { target } => [2, key(target), 0, 0],
            Task::Mine { patch, ticks_done } => [3, key(patch), ticks_done.into(), 0],
            Task::Build { site } => [4, key(site), 0, 0],
            Task::Train { unit, ticks_left } => [5, unit as i64, ticks_left.into(), 0],
            Task::Rise { ticks_left } => [6, ticks_left.into(), 0, 0],
        });
        let owner = self.owner.map_or(-1, |seat| seat as i32);
        checksum.add([self.kind as i32, owner, self.shape.centre.x, self.shape.centre.y]);
        checksum.add([self.serial, self.hp, self.minerals, self.reloaded_at]);
        checksum.add(self.ids.map(|id| id.unwrap_or(0)));
    }
}

pub(crate) fn to_fine(point: Point) -> Point {
    Point::new(point.x * FINE, point.y * FINE)
}

pub(crate) fn to_whole(point: Point) -> Point {
    let round = |fine: i32| (fine + FINE / 2) >> FINE.ilog2();
    Point::new(round(point.x), round(point.y))
}

pub(crate) fn fine_hull(hull: Hull) -> Hull {
    Hull { half: to_fine(hull.half), radius: hull.radius * FINE }
}

pub(crate) fn fine_shape(shape: Shape) -> Shape {
    fine_hull(shape.hull).at(to_fine(shape.centre))
}

/// The tiles under a fine shape. They follow from the rounded centre, so a bot can work them out.
pub(crate) fn tiles_under(shape: Shape) -> TileRect {
    let (low, high) = shape.bounds();
    TileRect::spanning(to_whole(low), to_whole(high))
}
