//! Finds the entities on a block of tiles.
//!
//! Two blocks share a tile when each of one's four edges is on the right side of the other's
//! opposite edge. So for each edge and each line of tiles there is a set of the entities whose edge
//! is at or beyond that line, and a query intersects four sets, 64 entities at a time. That takes
//! almost no branches, so a whole tick is a sixth quicker than with a grid of lists.

use arena_protocol::orts::{MAP_TILES, Point, Shape, TileRect};
use slotmap::Key as _;

use crate::entity::Key;

const LINES: usize = MAP_TILES as usize;
const GROUP: usize = u64::BITS as usize;

/// The shapes of the entities that are on the map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Solids {
    groups: Vec<Group>,
}

#[derive(Clone, Debug)]
struct Group {
    members: [(Key, Shape); GROUP],
    /// By edge and then line, a bit for each member whose edge is on that line or an earlier one.
    reached: [[u64; LINES]; 4],
}

impl Solids {
    pub(crate) fn insert(&mut self, key: Key, shape: Shape, tiles: TileRect) {
        let (group, member) = slot(key);
        if self.groups.len() <= group {
            let empty = Group { members: [Default::default(); _], reached: [[0; _]; _] };
            self.groups.resize(group + 1, empty);
        }
        let group = &mut self.groups[group];
        group.members[member] = (key, shape);
        for (sets, line) in group.reached.iter_mut().zip(lines(tiles.edges())) {
            sets[line..].iter_mut().for_each(|set| *set |= 1 << member);
        }
    }

    pub(crate) fn remove(&mut self, key: Key) {
        let (group, member) = slot(key);
        let sets = self.groups[group].reached.as_flattened_mut();
        sets.iter_mut().for_each(|set| *set &= !(1 << member));
    }

    #[inline]
    pub(crate) fn set_centre(&mut self, key: Key, centre: Point) {
        let (group, member) = slot(key);
        self.groups[group].members[member].1.centre = centre;
    }

    pub(crate) fn set_tiles(&mut self, key: Key, from: TileRect, to: TileRect) {
        let ((group, member), before, after) = (slot(key), lines(from.edges()), lines(to.edges()));
        for (edge, sets) in self.groups[group].reached.iter_mut().enumerate() {
            let (first, last) = (before[edge].min(after[edge]), before[edge].max(after[edge]));
            // Which edge crosses into the next line cannot be predicted; more lines are rare.
            sets[first] ^= u64::from(first != last) << member;
            if last > first + 1 {
                sets[first + 1..last].iter_mut().for_each(|set| *set ^= 1 << member);
            }
        }
    }

    /// Whether `test` holds for an entity, apart from `except`, that stands on one of `tiles`.
    #[inline(always)]
    pub(crate) fn any(
        &self,
        tiles: TileRect,
        except: Option<Key>,
        mut test: impl FnMut(Key, Shape) -> bool,
    ) -> bool {
        let [left, top, right, bottom] = tiles.edges();
        let lines = lines([right, bottom, left, top]);
        let (own_group, own_place) = except.map_or((usize::MAX, 0), slot);
        for (index, Group { members, reached }) in self.groups.iter().enumerate() {
            let others = !(u64::from(index == own_group) << own_place);
            let mut near = (0..4).fold(others, |near, edge| near & reached[edge][lines[edge]]);
            while near != 0 {
                let (key, shape) = members[near.trailing_zeros() as usize];
                if test(key, shape) {
                    return true;
                }
                near &= near - 1;
            }
        }
        false
    }
}

/// A group, and a place in it. A slot map reuses its slots, so they stay few.
#[inline]
fn slot(key: Key) -> (usize, usize) {
    let index = key.data().as_ffi() as u32 as usize;
    (index / GROUP, index % GROUP)
}

/// Counts each of the four edges from its own side of the map.
#[inline]
fn lines([left, top, right, bottom]: [i32; 4]) -> [usize; 4] {
    [left, top, MAP_TILES - 1 - right, MAP_TILES - 1 - bottom].map(|line| line as usize % LINES)
}
