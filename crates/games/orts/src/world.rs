//! The terrain and everything on it, indexed by place.

use std::ops::{Index, IndexMut};

use arena_protocol::orts::{Hull, Kind, MAP_POINTS, Point, Shape, Stats, TileRect, TileSet};
use slotmap::SlotMap;

use crate::entity::{Entity, FINE, Key, Task, fine_hull, fine_shape, tiles_under, to_whole};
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
    /// Since the fog last caught up.
    pub crossings: Vec<Crossing>,
}

/// An entity has come to stand on other tiles. `None` is off the map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub key: Key,
    pub kind: Kind,
    pub owner: Option<usize>,
    pub from: Option<TileRect>,
    pub to: Option<TileRect>,
}

impl Crossing {
    fn of(key: Key, entity: &Entity, from: Option<TileRect>, to: Option<TileRect>) -> Self {
        Self { key, kind: entity.kind, owner: entity.owner, from, to }
    }
}

impl World {
    pub(crate) fn new(blocked: TileSet) -> Self {
        let (entities, solids, serials, crossings) = Default::default();
        Self { blocked, entities, solids, serials, crossings }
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
        self.put_on_map(key);
        key
    }

    pub(crate) fn remove(&mut self, key: Key) -> Option<Entity> {
        let entity = self.get(key)?;
        if entity.is_on_map() {
            self.take_off_map(key);
        } else {
            self.crossings.push(Crossing::of(key, entity, None, None));
        }
        self.entities.remove(key)
    }

    /// Moves an entity that is on the map.
    #[inline(always)]
    pub(crate) fn shift(&mut self, key: Key, to: Point) {
        let entity = &mut self.entities[key];
        let from = entity.tiles;
        entity.place(to);
        self.solids.set_centre(key, to);
        if entity.tiles != from {
            self.solids.set_tiles(key, from, entity.tiles);
            self.crossings.push(Crossing::of(key, entity, Some(from), Some(entity.tiles)));
        }
    }

    /// Takes a worker off the map and into `site`.
    pub(crate) fn enter_site(&mut self, builder: Key, site: Key) {
        let centre = self[site].shape.centre;
        self.take_off_map(builder);
        self[builder].place(centre);
        self[builder].task = Task::Build { site };
    }

    /// Puts a builder back on the map.
    pub(crate) fn leave_site(&mut self, builder: Key, to: Point) {
        self[builder].place(to);
        self[builder].task = Task::Idle;
        self.put_on_map(builder);
    }

    /// Whether `test` holds for a blocked tile or an entity, apart from `except`. It tries all that
    /// may touch this box.
    #[inline(always)]
    pub(crate) fn any_solid(
        &self,
        (low, high): (Point, Point),
        except: Option<Key>,
        mut test: impl FnMut(Shape) -> bool,
    ) -> bool {
        let is_found = |_, solid: Shape| {
            let (start, end) = solid.bounds();
            // With `&`, since none of these branches could be predicted.
            (start.x <= high.x) & (start.y <= high.y) & (end.x >= low.x) & (end.y >= low.y)
                && test(solid)
        };
        // An entity's tiles follow from its rounded bounds, and the terrain's are exact.
        let tiles =
            TileRect::spanning(to_whole(low - Point::new(FINE / 2, FINE / 2)), to_whole(high));
        self.solids.any(tiles, except, is_found)
            || self.blocked.contains_any(tiles)
                && self.blocked.any_within(tiles, |x, y| test(fine_shape(TileRect::square(x, y))))
    }

    /// Adds to `keys` the entities that stand on any of `tiles`.
    pub(crate) fn list_on(&self, tiles: TileRect, keys: &mut Vec<Key>) {
        self.solids.any(tiles, None, |key, _| {
            keys.push(key);
            false
        });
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

    fn put_on_map(&mut self, key: Key) {
        let entity = &self.entities[key];
        self.solids.insert(key, entity.shape, entity.tiles);
        self.crossings.push(Crossing::of(key, entity, None, Some(entity.tiles)));
    }

    fn take_off_map(&mut self, key: Key) {
        let entity = &self.entities[key];
        self.solids.remove(key);
        self.crossings.push(Crossing::of(key, entity, Some(entity.tiles), None));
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
