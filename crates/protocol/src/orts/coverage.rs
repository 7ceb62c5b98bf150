//! What a side sees, kept up to date as its objects move.

use super::tiles::REACH;
use super::{MAP_TILES, TileRect, TileSet};

const SIDE: usize = MAP_TILES as usize;

/// Counts the objects that see each tile, so that a step changes only the rim of one's sight.
///
/// It agrees with [`TileSet::insert_sight`] over all of the objects.
#[derive(Clone, Debug)]
pub struct Coverage {
    /// By row, and then column.
    watchers: [[u16; SIDE]; SIDE],
    visible: TileSet,
    /// A bit for each column and for each row in which `visible` has changed.
    changed: [u64; 2],
}

impl Default for Coverage {
    fn default() -> Self {
        Self { watchers: [[0; _]; _], visible: TileSet::default(), changed: [0; 2] }
    }
}

impl Coverage {
    pub fn visible(&self) -> &TileSet {
        &self.visible
    }

    /// Moves an object from some tiles to others, where `None` is off the map. It gives a block
    /// that holds all the tiles that came into sight or left it.
    pub fn shift(
        &mut self,
        from: Option<TileRect>,
        to: Option<TileRect>,
        sight: i32,
    ) -> Option<TileRect> {
        let sight = sight.clamp(0, MAP_TILES) as usize;
        let reach = &REACH[sight][..=sight];
        if let (Some(from), Some(to)) = (from, to) {
            let columns = [[from.left, from.right], [to.left, to.right]];
            self.slide::<true>(columns, [from.top, from.bottom], reach);
            self.slide::<false>([[from.top, from.bottom], [to.top, to.bottom]], columns[1], reach);
        } else {
            from.inspect(|&it| self.count_all(it, reach, -1));
            to.inspect(|&it| self.count_all(it, reach, 1));
        }
        let [columns, rows] = std::mem::take(&mut self.changed);
        (rows != 0).then(|| TileRect {
            left: columns.trailing_zeros() as i32,
            top: rows.trailing_zeros() as i32,
            right: columns.ilog2() as i32,
            bottom: rows.ilog2() as i32,
        })
    }

    fn count_all(&mut self, from: TileRect, reach: &[u8], change: i16) {
        for_each_line([from.top, from.bottom], reach, |y, dx| {
            (from.left - dx..=from.right + dx).for_each(|x| self.count(x, y, change));
        });
    }

    /// Moves a block's two edges along one axis. It spans `lines` on the other.
    #[inline]
    fn slide<const IS_SIDEWAYS: bool>(
        &mut self,
        [from, to]: [[i32; 2]; 2],
        lines: [i32; 2],
        reach: &[u8],
    ) {
        // Gains come first, so that no count falls below zero.
        (to[0]..from[0]).for_each(|place| self.sweep::<IS_SIDEWAYS, -1, 1>(place, lines, reach));
        (from[1]..to[1]).for_each(|place| self.sweep::<IS_SIDEWAYS, 1, 1>(place + 1, lines, reach));
        (from[0]..to[0]).for_each(|place| self.sweep::<IS_SIDEWAYS, -1, -1>(place, lines, reach));
        (to[1]..from[1])
            .for_each(|place| self.sweep::<IS_SIDEWAYS, 1, -1>(place + 1, lines, reach));
    }

    /// Counts the rim of what an edge at `place` sees, in the direction `OUTWARDS`.
    #[inline(never)]
    fn sweep<const IS_SIDEWAYS: bool, const OUTWARDS: i32, const CHANGE: i16>(
        &mut self,
        place: i32,
        lines: [i32; 2],
        reach: &[u8],
    ) {
        for_each_line(lines, reach, |line, distance| match place + OUTWARDS * distance {
            along if IS_SIDEWAYS => self.count(along, line, CHANGE),
            along => self.count(line, along, CHANGE),
        });
    }

    #[inline(always)]
    fn count(&mut self, x: i32, y: i32, change: i16) {
        if (x | y) as u32 >= SIDE as u32 {
            return;
        }
        let watchers = &mut self.watchers[y as usize][x as usize];
        *watchers = watchers.wrapping_add_signed(change);
        if *watchers == u16::from(change > 0) {
            self.visible.rows[y as usize] ^= 1 << x;
            self.changed = [self.changed[0] | 1 << x, self.changed[1] | 1 << y];
        }
    }
}

/// Visits each line that a block on `first..=last` sees, with how far it sees along that line.
#[inline(always)]
fn for_each_line([first, last]: [i32; 2], reach: &[u8], mut visit: impl FnMut(i32, i32)) {
    let Some((&farthest, outer)) = reach.split_first() else { return };
    for (&distance, away) in outer.iter().zip(1..) {
        visit(first - away, distance.into());
        visit(last + away, distance.into());
    }
    (first..last + 1).for_each(|line| visit(line, farthest.into()));
}

#[cfg(test)]
mod tests {
    use super::super::{Hull, Point};
    use super::*;

    #[test]
    fn it_follows_any_jump_and_says_where_sight_changed() {
        let block = |index: i32| {
            let hull = Hull::rectangle(index * 7 % 80, index * 13 % 80);
            (index % 9 != 0).then(|| {
                TileRect::under(hull.at(Point::new(index * index % 1025, index * 11 % 1025)))
            })
        };
        for sight in [0, 2, 6, 64] {
            let (mut coverage, still) = (Coverage::default(), block(20));
            coverage.shift(None, still, 8);
            for index in 1..200 {
                let (before, mut expected) = (coverage.visible().clone(), TileSet::default());
                let changed = coverage.shift(block(index - 1), block(index), sight);
                for (tiles, sight) in [(still, 8), (block(index), sight)] {
                    tiles.inspect(|&it| expected.insert_sight(it, sight));
                }
                assert_eq!(coverage.visible(), &expected);
                let mut flipped = before.difference(&expected).chain(expected.difference(&before));
                assert!(flipped.all(|tile| changed.unwrap().tiles().any(|it| it == tile)));
            }
        }
    }
}
