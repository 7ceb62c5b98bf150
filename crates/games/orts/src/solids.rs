//! Finds the entities near a place.
//!
//! A box touches another when each of its four edges is on the right side of the other's opposite
//! edge. So for each edge and each strip of the map there is a set of the entities whose edge is at
//! or beyond that strip, and a query intersects four sets, 64 entities at a time. That takes almost
//! no branches, so a whole tick is a sixth quicker than with a grid of lists.

use arena_protocol::orts::{MAP_POINTS, Point, Shape};
use slotmap::Key as _;

use crate::entity::{FINE, Key};

const STRIPS: usize = 64;
const STRIP_WIDTH: i32 = MAP_POINTS * FINE / STRIPS as i32;
const GROUP: usize = u64::BITS as usize;

/// The shapes of the entities that are on the map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Solids {
    groups: Vec<Group>,
}

#[derive(Clone, Debug)]
struct Group {
    shapes: [Shape; GROUP],
    /// By edge and then strip, a bit for each shape whose edge is in that strip or an earlier one.
    reached: [[u64; STRIPS]; 4],
}

impl Solids {
    pub(crate) fn insert(&mut self, key: Key, shape: Shape) {
        let (group, member) = slot(key);
        if self.groups.len() <= group {
            let empty = Group { shapes: [Shape::default(); _], reached: [[0; _]; _] };
            self.groups.resize(group + 1, empty);
        }
        let group = &mut self.groups[group];
        group.shapes[member] = shape;
        for (sets, strip) in group.reached.iter_mut().zip(outer_strips(shape.bounds())) {
            sets[strip..].iter_mut().for_each(|set| *set |= 1 << member);
        }
    }

    pub(crate) fn remove(&mut self, key: Key) {
        let (group, member) = slot(key);
        self.groups[group]
            .reached
            .as_flattened_mut()
            .iter_mut()
            .for_each(|set| *set &= !(1 << member));
    }

    pub(crate) fn shift(&mut self, key: Key, to: Point) {
        let (group, member) = slot(key);
        let Group { shapes, reached } = &mut self.groups[group];
        let before = outer_strips(shapes[member].bounds());
        shapes[member].centre = to;
        let after = outer_strips(shapes[member].bounds());
        for (sets, (before, after)) in reached.iter_mut().zip(before.into_iter().zip(after)) {
            let (first, last) = (before.min(after), before.max(after));
            // Whether an edge crosses into the next strip cannot be predicted; more is rare.
            sets[first] ^= u64::from(first != last) << member;
            if last > first + 1 {
                sets[first + 1..last].iter_mut().for_each(|set| *set ^= 1 << member);
            }
        }
    }

    /// Whether `test` holds for a shape, apart from that of `except`, whose bounding box touches
    /// this one.
    pub(crate) fn any(
        &self,
        (low, high): (Point, Point),
        except: Option<Key>,
        mut test: impl FnMut(Shape) -> bool,
    ) -> bool {
        let [left, top, right, bottom] = outer_strips((high, low));
        let except = except.map(slot);
        self.groups.iter().enumerate().any(|(index, Group { shapes, reached })| {
            let mut near =
                reached[0][left] & reached[1][top] & reached[2][right] & reached[3][bottom];
            if let Some((group, member)) = except {
                near &= !(u64::from(group == index) << member);
            }
            while near != 0 {
                let solid = shapes[near.trailing_zeros() as usize];
                near &= near - 1;
                let (start, end) = solid.bounds();
                // With `&`, since none of these branches could be predicted.
                let touches =
                    (start.x <= high.x) & (start.y <= high.y) & (end.x >= low.x) & (end.y >= low.y);
                if touches && test(solid) {
                    return true;
                }
            }
            false
        })
    }
}

/// A group, and a place in it. A slot map reuses its slots, so they stay few.
fn slot(key: Key) -> (usize, usize) {
    let index = key.data().as_ffi() as u32 as usize;
    (index / GROUP, index % GROUP)
}

/// The strips of the left, top, right and bottom edges, each counted from that side of the map.
fn outer_strips((low, high): (Point, Point)) -> [usize; 4] {
    let strip = |fine: i32| (fine.clamp(0, MAP_POINTS * FINE - 1) / STRIP_WIDTH) as usize;
    [strip(low.x), strip(low.y), STRIPS - 1 - strip(high.x), STRIPS - 1 - strip(high.y)]
}
