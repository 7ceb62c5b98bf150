//! The terrain and everything on it, indexed by place.

use std::ops::{Index, IndexMut};

use arena_protocol::orts::{Hull, Kind, MAP_POINTS, Point, Shape, Stats, TileRect, TileSet};
use slotmap::SlotMap;

use crate::entity::{Entity, FINE, Key, Task, fine_hull, fine_shape, tiles_under};
use crate::solids::Solids;

const MAP_SIDE: i32 = MAP_POINTS * FINE;
/// The distance between the spots tried along a building's wall.
const SPOT_SPACING: i32 = 4 * FINE;

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub blocked: TileSet,
    entities: SlotMap<Key, Entity>,
    solids: Solids,
    /// How many entities each seat, and then nature, has had.
    serials: [u32; 3],
}

impl World {
    pub(crate) fn new(blocked: TileSet) -> Self {
        Self { blocked, entities: SlotMap::with_key(), solids: Solids::default(), serials: [0; 3] }
    }

    pub(crate) fn get(&self, key: Key) -> Option<&Entity> {
        self.entities.get(key)
    }

    pub(crate) fn get_mut(&mut self, key: Key) -> Option<&mut Entity> {
        self.entities.get_mut(key)
    }

    /// In an order that no rule may depend on.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Key, &Entity)> {
        self.entities.iter()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (Key, &mut Entity)> {
        self.entities.iter_mut()
    }

    pub(crate) fn owned_by(&self, seat: usize) -> impl Iterator<Item = &Entity> {
        self.entities.values().filter(move |entity| entity.owner == Some(seat))
    }

    /// Adds a fresh, idle entity. The caller has checked that there is room.
    pub(crate) fn spawn(
        &mut self,
        stats: &Stats,
        kind: Kind,
        owner: Option<usize>,
        at: Point,
    ) -> Key {
        let serial = &mut self.serials[owner.unwrap_or(2)];
        *serial += 1;
        let shape = fine_hull(stats.hull(kind)).at(at);
        let key = self.entities.insert(Entity {
            kind,
            owner,
            serial: *serial,
            shape,
            tiles: tiles_under(shape),
            hp: stats.hp(kind),
            minerals: if kind == Kind::Minerals { stats.minerals.amount } else { 0 },
            reloaded_at: 0,
            task: Task::Idle,
            ids: [None; 2],
            listed: [false; 2],
        });
        self.solids.insert(key, shape);
        key
    }

    pub(crate) fn remove(&mut self, key: Key) -> Option<Entity> {
        self.entities.remove(key).inspect(|_| self.solids.remove(key))
    }

    /// Moves an entity that is on the map.
    pub(crate) fn shift(&mut self, key: Key, to: Point) {
        self.place(key, to);
        self.solids.shift(key, to);
    }

    /// Takes a worker off the map and into `site`.
    pub(crate) fn enter_site(&mut self, builder: Key, site: Key) {
        self.solids.remove(builder);
        self.place(builder, self[site].shape.centre);
        self[builder].task = Task::Build { site };
    }

    /// Puts a builder back on the map.
    pub(crate) fn leave_site(&mut self, builder: Key, to: Point) {
        self.place(builder, to);
        self[builder].task = Task::Idle;
        self.solids.insert(builder, self[builder].shape);
    }

    /// Whether `test` holds for a blocked tile or an entity, apart from `except`, whose bounding
    /// box touches this one.
    pub(crate) fn any_solid(
        &self,
        (low, high): (Point, Point),
        except: Option<Key>,
        mut test: impl FnMut(Shape) -> bool,
    ) -> bool {
        if self.solids.any((low, high), except, &mut test) {
            return true;
        }
        let whole = |point: Point| Point::new(point.x / FINE, point.y / FINE);
        let tiles = TileRect::spanning(whole(low), whole(high));
        self.blocked.contains_any(tiles)
            && tiles.tiles().any(|(x, y)| {
                self.blocked.contains(x, y) && test(fine_shape(TileRect::square(x, y)))
            })
    }

    /// Whether `shape` lies on the map and overlaps nothing but `except`.
    pub(crate) fn has_room(&self, shape: Shape, except: Option<Key>) -> bool {
        is_inside_map(shape)
            && !self.any_solid(shape.bounds(), except, |solid| solid.overlaps(shape))
    }

    /// A free place for `hull` at `gap` from the walls of `building`. `lot` picks among them.
    pub(crate) fn spot_beside(
        &self,
        building: Shape,
        hull: Hull,
        gap: i32,
        lot: u64,
    ) -> Option<Point> {
        let half = building.hull.half + hull.extent() + Point::new(gap, gap);
        let (width, height) = (2 * half.x, 2 * half.y);
        let spots = (2 * (width + height) / SPOT_SPACING) as u64;
        let spot = |index: u64| {
            let along = index as i32 * SPOT_SPACING;
            // The second half of the way round mirrors the first through the centre.
            let (part, sign) =
                (along % (width + height), if along < width + height { 1 } else { -1 });
            let offset = Point::new(part.min(width), (part - width).max(0)) - half;
            building.centre + offset.scaled(sign, 1)
        };
        (0..spots)
            .map(|tried| spot((lot % spots + tried) % spots))
            .find(|&at| self.has_room(hull.at(at), None))
    }

    fn place(&mut self, key: Key, at: Point) {
        let entity = &mut self[key];
        entity.shape.centre = at;
        entity.tiles = tiles_under(entity.shape);
    }
}

impl Index<Key> for World {
    type Output = Entity;

    fn index(&self, key: Key) -> &Entity {
        &self.entities[key]
    }
}

impl IndexMut<Key> for World {
    fn index_mut(&mut self, key: Key) -> &mut Entity {
        &mut self.entities[key]
    }
}

pub(crate) fn is_inside_map(shape: Shape) -> bool {
    let (low, high) = shape.bounds();
    low.x >= 0 && low.y >= 0 && high.x <= MAP_SIDE && high.y <= MAP_SIDE
}
