use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Cell, Grid};

/// The cost that marks a cell as impassable.
pub const WALL: u8 = 0;

const UNREACHED: i32 = i32::MAX;

/// Which steps a walker may take, and how long each is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    /// Along rows and columns. A step is 1 long.
    Four,
    /// Diagonally too, but never across a wall's corner. Steps are 10 and 14 long.
    Eight,
}

impl Moves {
    /// The length of a step along a row or column.
    pub const fn straight(self) -> i32 {
        match self {
            Self::Four => 1,
            Self::Eight => 10,
        }
    }

    /// Calls `visit` with each open neighbour of `from` and the length of the step to it.
    #[inline]
    fn for_each_step(
        self,
        from: Cell,
        is_open: impl Fn(Cell) -> bool,
        mut visit: impl FnMut(Cell, i32),
    ) {
        const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        let open = SIDES.map(|(dx, dy)| is_open(from.offset(dx, dy)));
        for (side, (dx, dy)) in SIDES.into_iter().enumerate() {
            if open[side] {
                visit(from.offset(dx, dy), self.straight());
                let corner = from.offset(dx - dy, dy + dx);
                if self == Self::Eight && open[(side + 1) % 4] && is_open(corner) {
                    visit(corner, 14);
                }
            }
        }
    }
}

/// For every cell, the cheapest way to any source: the source's value plus the cost of the walk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DijkstraMap {
    values: Grid<i32>,
    moves: Moves,
}

impl DijkstraMap {
    /// Fills a map outwards from `sources`, each a cell and its value; lower values attract more.
    ///
    /// A step costs its length times the cost of the cell that the walker leaves. Sources on a
    /// [`WALL`] or off the grid are ignored.
    pub fn new(
        costs: &Grid<u8>,
        moves: Moves,
        sources: impl IntoIterator<Item = (Cell, i32)>,
    ) -> Self {
        let is_open = |cell| costs.get(cell).is_some_and(|&cost| cost != WALL);
        let mut values = Grid::new(costs.width(), costs.height(), UNREACHED);
        let mut frontier = BinaryHeap::new();
        for (cell, value) in sources {
            if is_open(cell) && value < values[cell] {
                values[cell] = value;
                frontier.push(Reverse((value, cell)));
            }
        }
        while let Some(Reverse((value, cell))) = frontier.pop() {
            if value > values[cell] {
                continue;
            }
            moves.for_each_step(cell, is_open, |next, length| {
                let offer = value.saturating_add(length * i32::from(costs[next]));
                if offer < values[next] {
                    values[next] = offer;
                    frontier.push(Reverse((offer, next)));
                }
            });
        }
        Self { values, moves }
    }

    /// The value at `cell`, or `None` if no source can be reached from there.
    pub fn get(&self, cell: Cell) -> Option<i32> {
        self.values.get(cell).copied().filter(|&value| value != UNREACHED)
    }

    /// The next cell on the way to a source, or `None` at the bottom.
    ///
    /// From a wall it leads to the best open cell alongside, if there is one.
    pub fn downhill(&self, from: Cell) -> Option<Cell> {
        let here = self.get(from).unwrap_or(UNREACHED);
        let mut best: Option<(i32, Cell)> = None;
        let is_open = |cell| self.get(cell).is_some();
        self.moves.for_each_step(from, is_open, |next, length| {
            let total = self.values[next].saturating_add(length);
            if self.values[next] < here && best.is_none_or(|(lowest, _)| total < lowest) {
                best = Some((total, next));
            }
        });
        best.map(|(_, cell)| cell)
    }

    /// The cells after `from` on the way down.
    pub fn path(&self, from: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.downhill(from), |&cell| self.downhill(cell))
    }
}
