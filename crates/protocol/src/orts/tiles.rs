//! Tiles, and the formula of the fog.

use super::{Hull, Point, Shape};

/// Points along the side of a tile.
pub const TILE: i32 = 16;
/// Tiles along the side of the map.
pub const MAP_TILES: i32 = 64;
/// Points along the side of the map.
pub const MAP_POINTS: i32 = MAP_TILES * TILE;

/// By sight and then dy, the greatest dx that is seen.
pub(super) static REACH: [[u8; MAP_TILES as usize + 1]; MAP_TILES as usize + 1] = {
    let (mut reach, mut index) = ([[0; _]; _], 0);
    while index < (MAP_TILES as usize + 1).pow(2) {
        let (sight, dy) = (index / (MAP_TILES as usize + 1), index % (MAP_TILES as usize + 1));
        reach[sight][dy] = (sight * (sight + 1)).saturating_sub(dy * dy).isqrt() as u8;
        index += 1;
    }
    reach
};

/// A block of tiles on the map, with all four edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileRect {
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) right: i32,
    pub(super) bottom: i32,
}

impl TileRect {
    /// The tiles under a shape: those that its bounding box touches, in whole points.
    #[inline]
    pub fn under(shape: Shape) -> Self {
        let (low, high) = shape.bounds();
        Self::spanning(low, high)
    }

    /// The tiles from the one that holds the point `low` to the one that holds `high`.
    #[inline]
    pub fn spanning(low: Point, high: Point) -> Self {
        let tile = |point: i32| (point >> TILE.ilog2()).clamp(0, MAP_TILES - 1);
        Self { left: tile(low.x), top: tile(low.y), right: tile(high.x), bottom: tile(high.y) }
    }

    /// The square that tile (`x`, `y`) fills, in points.
    pub fn square(x: i32, y: i32) -> Shape {
        Hull::rectangle(TILE, TILE).at(Point::new(x * TILE + TILE / 2, y * TILE + TILE / 2))
    }

    /// The left column, the top row, the right column and the bottom row.
    #[inline]
    pub fn edges(self) -> [i32; 4] {
        [self.left, self.top, self.right, self.bottom]
    }

    /// Each tile as (x, y), row by row.
    pub fn tiles(self) -> impl Iterator<Item = (i32, i32)> {
        (self.top..=self.bottom).flat_map(move |y| (self.left..=self.right).map(move |x| (x, y)))
    }

    /// The columns, widened by `margin` on both sides, as the bits of a row.
    #[inline]
    fn columns(self, margin: i32) -> u64 {
        let (left, right) = ((self.left - margin).max(0), (self.right + margin).min(MAP_TILES - 1));
        (u64::MAX << left) & (u64::MAX >> (MAP_TILES - 1 - right))
    }
}

/// A set of the map's tiles, one word to a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileSet {
    pub(super) rows: [u64; MAP_TILES as usize],
}

impl Default for TileSet {
    fn default() -> Self {
        Self { rows: [0; MAP_TILES as usize] }
    }
}

impl TileSet {
    /// False for a tile off the map.
    #[inline]
    pub fn contains(&self, x: i32, y: i32) -> bool {
        is_on_map(x, y) && self.rows[y as usize] >> x & 1 == 1
    }

    /// Ignores a tile off the map.
    pub fn insert(&mut self, x: i32, y: i32) {
        if is_on_map(x, y) {
            self.rows[y as usize] |= 1 << x;
        }
    }

    /// Adds what an object on the tiles `from` sees: every tile whose offset (dx, dy) from the
    /// nearest of them has dx² + dy² ≤ `sight` × (`sight` + 1).
    #[inline]
    pub fn insert_sight(&mut self, from: TileRect, sight: i32) {
        let (sight, middle) = (sight.clamp(0, MAP_TILES), from.columns(sight));
        (from.top..from.bottom).for_each(|y| self.rows[y as usize] |= middle);
        for (&dx, dy) in REACH[sight as usize][..=sight as usize].iter().zip(0..) {
            // A row off the map adds nothing to the edge row, which is nearer.
            let columns = from.columns(dx.into());
            self.rows[(from.top - dy).max(0) as usize % 64] |= columns;
            self.rows[(from.bottom + dy).min(MAP_TILES - 1) as usize % 64] |= columns;
        }
    }

    /// Adds every tile of `other`.
    pub fn insert_all(&mut self, other: &Self) {
        self.rows.iter_mut().zip(other.rows).for_each(|(row, added)| *row |= added);
    }

    /// Whether any tile of `rect` is in the set.
    #[inline]
    pub fn contains_any(&self, rect: TileRect) -> bool {
        // Nearly everything is one or two rows high, and a loop over so few would mispredict.
        let mut rows = self.rows[rect.top as usize % 64] | self.rows[rect.bottom as usize % 64];
        if rect.bottom - rect.top > 1 {
            rows = self.rows_of(rect).iter().fold(rows, |all, row| all | row);
        }
        rows >> rect.left << (MAP_TILES - 1 - (rect.right - rect.left)) != 0
    }

    /// Whether `test` holds for a tile of `rect` that is in the set. It goes row by row.
    #[inline]
    pub fn any_within(&self, rect: TileRect, mut test: impl FnMut(i32, i32) -> bool) -> bool {
        let columns = rect.columns(0);
        (rect.top..rect.bottom + 1)
            .any(|y| ones(self.rows[y as usize % 64] & columns).any(|x| test(x, y)))
    }

    /// Whether every tile of `rect` is in the set.
    pub fn contains_all(&self, rect: TileRect) -> bool {
        self.rows_of(rect).iter().all(|row| !row & rect.columns(0) == 0)
    }

    /// The tiles that are in this set and not in `other`, as (x, y), row by row.
    pub fn difference(&self, other: &Self) -> impl Iterator<Item = (i32, i32)> {
        self.rows
            .iter()
            .zip(&other.rows)
            .zip(0..)
            .flat_map(|((ours, theirs), y)| ones(ours & !theirs).map(move |x| (x, y)))
    }

    /// The rows from the top, with bit x set for the tile in column x.
    pub fn rows(&self) -> &[u64] {
        &self.rows
    }

    fn rows_of(&self, rect: TileRect) -> &[u64] {
        &self.rows[rect.top as usize..=rect.bottom as usize]
    }
}

/// The places of the bits that are set.
#[inline]
fn ones(mut bits: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let place = bits.trailing_zeros() as i32;
        bits &= bits.checked_sub(1)?;
        Some(place)
    })
}

fn is_on_map(x: i32, y: i32) -> bool {
    (0..MAP_TILES).contains(&x) && (0..MAP_TILES).contains(&y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sight_follows_the_published_formula() {
        let whole_map = TileRect::spanning(Point::new(0, 0), Point::new(MAP_POINTS, MAP_POINTS));
        for (x, y, sight) in [(3, 3, 6), (500, 512, 8), (1020, 31, 4), (200, 1021, 1)] {
            let under = TileRect::under(Hull::rectangle(62, 46).at(Point::new(x, y)));
            let mut seen = TileSet::default();
            seen.insert_sight(under, sight);
            let expected = whole_map.tiles().filter(|&(x, y)| {
                under.tiles().any(|(u, v)| (x - u).pow(2) + (y - v).pow(2) <= sight * (sight + 1))
            });
            assert!(seen.difference(&TileSet::default()).eq(expected));
        }
    }
}
