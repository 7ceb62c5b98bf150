use crate::{Cell, Grid};

/// The cost that marks a cell as impassable.
pub const WALL: u8 = 0;

const UNREACHED: i32 = i32::MAX;
const DIAGONAL: i32 = 14;
/// Clockwise from the right. Each side's diagonal is the one between it and the next.
const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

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
}

/// For every cell, the cheapest way to any source: the source's value plus the cost of the walk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DijkstraMap {
    width: i32,
    height: i32,
    /// Row by row inside a border of walls, so that filling never checks for the edge.
    values: Vec<i32>,
    moves: Moves,
}

impl DijkstraMap {
    /// Fills a map outwards from `sources`, each a cell and its value; lower values attract more.
    ///
    /// A step costs its length times the cost of the cell that the walker leaves. Sources on a
    /// [`WALL`] or off the grid are ignored.
    ///
    /// ```
    /// use arena_grid::{Cell, DijkstraMap, Grid, Moves};
    ///
    /// // The gold is farther than the apple, and worth the walk until there is a swamp on the way.
    /// let (apple, gold, here) = (Cell::new(0, 0), Cell::new(9, 0), Cell::new(2, 0));
    /// let goal = |costs| DijkstraMap::new(costs, Moves::Four, [(apple, -1), (gold, -10)]).path(here).last();
    /// let (dry, mut wet) = (Grid::new(10, 1, 1), Grid::new(10, 1, 1));
    /// wet[Cell::new(3, 0)] = 9;
    /// assert_eq!([goal(&dry), goal(&wet)], [Some(gold), Some(apple)]);
    /// ```
    pub fn new(
        costs: &Grid<u8>,
        moves: Moves,
        sources: impl IntoIterator<Item = (Cell, i32)>,
    ) -> Self {
        let mut partial = PartialMap::new(costs, moves, sources);
        partial.fill_while(|_, _| true);
        partial.map
    }

    /// The value at `cell`, or `None` if no source can be reached from there.
    pub fn get(&self, cell: Cell) -> Option<i32> {
        Some(self.values[self.index_of(cell)?]).filter(|&value| value != UNREACHED)
    }

    /// Every cell from which a source can be reached, with its value, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, i32)> {
        let cells = (0..self.height).flat_map(|y| (0..self.width).map(move |x| Cell::new(x, y)));
        cells.filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// The [cells](Self::cells) whose values are at most `threshold`.
    ///
    /// ```
    /// use arena_grid::{Cell, DijkstraMap, Grid, Moves};
    ///
    /// let to_guard = DijkstraMap::new(&Grid::new(9, 9, 1), Moves::Four, [(Cell::new(4, 4), 0)]);
    /// assert_eq!((to_guard.within(1).count(), to_guard.beyond(7).count()), (5, 4));
    /// ```
    pub fn within(&self, threshold: i32) -> impl Iterator<Item = (Cell, i32)> {
        self.cells().filter(move |&(_, value)| value <= threshold)
    }

    /// The other [cells](Self::cells).
    pub fn beyond(&self, threshold: i32) -> impl Iterator<Item = (Cell, i32)> {
        self.cells().filter(move |&(_, value)| value > threshold)
    }

    /// A map whose way down leads away from the sources.
    ///
    /// Each value is multiplied by −`percent` / 100, and the map is filled again. At 100 a walker
    /// backs into the nearest corner. The higher it is, the nearer the danger it will pass to reach
    /// a place that is farther off; 120 is usual.
    ///
    /// ```
    /// use arena_grid::{Cell, DijkstraMap, Grid, Moves};
    ///
    /// let (costs, here) = (Grid::new(40, 3, 1), Cell::new(1, 0));
    /// let to_wolf = DijkstraMap::new(&costs, Moves::Four, [(Cell::new(2, 1), 0)]);
    /// let refuge = |percent| to_wolf.flee(&costs, percent).path(here).last().unwrap().x;
    /// assert_eq!((refuge(100), refuge(120)), (0, 39));
    /// ```
    pub fn flee(&self, costs: &Grid<u8>, percent: u16) -> Self {
        let reverse = |value: i32| {
            (-i64::from(value) * i64::from(percent) / 100).clamp(i32::MIN.into(), UNREACHED.into())
                as i32
        };
        Self::new(costs, self.moves, self.cells().map(|(cell, value)| (cell, reverse(value))))
    }

    /// The next cell on the way to a source, or `None` at the bottom.
    ///
    /// From a wall it leads to the best open cell alongside, if there is one.
    pub fn downhill(&self, from: Cell) -> Option<Cell> {
        let here = self.get(from).unwrap_or(UNREACHED);
        let mut best = (UNREACHED, None);
        let mut consider = |cell: Cell, value: Option<i32>, length: i32| {
            if let Some(value) =
                value.filter(|&value| value < here && value.saturating_add(length) < best.0)
            {
                best = (value + length, Some(cell));
            }
        };
        let beside = SIDES.map(|(dx, dy)| self.get(from.offset(dx, dy)));
        for (side, (dx, dy)) in SIDES.into_iter().enumerate() {
            consider(from.offset(dx, dy), beside[side], self.moves.straight());
            if self.moves == Moves::Eight && beside[side].and(beside[(side + 1) % 4]).is_some() {
                let corner = from.offset(dx - dy, dy + dx);
                consider(corner, self.get(corner), DIAGONAL);
            }
        }
        best.1
    }

    /// The cells after `from` on the way down.
    pub fn path(&self, from: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.downhill(from), |&cell| self.downhill(cell))
    }

    fn index_of(&self, cell: Cell) -> Option<usize> {
        ((0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y))
            .then(|| (cell.y as usize + 1) * (self.width as usize + 2) + cell.x as usize + 1)
    }
}

/// A [`DijkstraMap`] that is filled only as far out as the walkers who use it.
///
/// ```
/// use arena_grid::{Cell, Grid, Moves, PartialMap};
///
/// let mut partial = PartialMap::new(&Grid::new(500, 500, 1), Moves::Four, [(Cell::new(0, 0), 0)]);
/// let map = partial.reaching(Cell::new(3, 0));
/// assert_eq!((map.path(Cell::new(3, 0)).count(), map.get(Cell::new(400, 0))), (3, None));
/// ```
#[derive(Clone, Debug)]
pub struct PartialMap {
    map: DijkstraMap,
    /// Laid out as the map's values are.
    costs: Vec<u8>,
    /// Those not yet in the map, as values and indices. The lowest is last.
    sources: Vec<(i32, usize)>,
    /// Dial's algorithm: steps are small whole numbers, so a ring of buckets replaces the heap.
    ring: Vec<Vec<usize>>,
    waiting: usize,
    /// Every lower value is final.
    level: i32,
}

impl PartialMap {
    /// Takes what [`DijkstraMap::new`] does.
    pub fn new(
        costs: &Grid<u8>,
        moves: Moves,
        sources: impl IntoIterator<Item = (Cell, i32)>,
    ) -> Self {
        let stride = costs.width() as usize + 2;
        let mut bordered = vec![WALL; stride * (costs.height() as usize + 2)];
        for (row, copy) in costs.rows().zip(bordered.chunks_mut(stride).skip(1)) {
            copy[1..=row.len()].copy_from_slice(row);
        }
        let map = DijkstraMap {
            width: costs.width(),
            height: costs.height(),
            values: vec![UNREACHED; bordered.len()],
            moves,
        };
        let sources =
            sources.into_iter().filter_map(|(cell, value)| Some((value, map.index_of(cell)?)));
        let mut sources: Vec<_> = sources.filter(|&(_, index)| bordered[index] != WALL).collect();
        sources.sort_unstable_by(|a, b| b.cmp(a));
        let longest_step =
            DIAGONAL as usize * usize::from(bordered.iter().copied().max().unwrap_or(0));
        let ring = vec![Vec::new(); (longest_step + 1).next_power_of_two()];
        Self { map, costs: bordered, sources, ring, waiting: 0, level: i32::MIN }
    }

    /// A map whose way down from `cell` is that of the whole one. Farther cells may be missing or too high.
    pub fn reaching(&mut self, cell: Cell) -> &DijkstraMap {
        // From a wall, the way begins at whichever open side is best.
        let is_open = self.map.index_of(cell).is_some_and(|index| self.costs[index] != WALL);
        let (starts, margin) = if is_open { ([cell; 4], 0) } else { (cell.neighbours(), DIAGONAL) };
        self.fill_while(|map, level| {
            starts
                .iter()
                .flat_map(|&it| map.get(it))
                .all(|value| level <= value.saturating_add(margin))
        });
        &self.map
    }

    fn fill_while(&mut self, wants_more: impl Fn(&DijkstraMap, i32) -> bool) {
        let Self { map, costs, sources, ring, .. } = self;
        let (stride, straight, mask) =
            (map.width as usize + 2, map.moves.straight(), ring.len() - 1);
        let (mut level, mut waiting, has_diagonals) =
            (self.level, self.waiting, map.moves == Moves::Eight);
        while level < UNREACHED && wants_more(map, level) {
            if waiting == 0 {
                let Some(&(value, _)) = sources.last() else { break };
                level = value;
            }
            let values = &mut map.values[..costs.len()];
            let mut bucket = std::mem::take(&mut ring[level as usize & mask]);
            waiting -= bucket.len();
            while let Some((_, index)) = sources.pop_if(|&mut (value, _)| value == level) {
                if level < values[index] {
                    values[index] = level;
                    bucket.push(index);
                }
            }
            for here in bucket.drain(..) {
                if values[here] < level {
                    continue;
                }
                // Gives whether the cell is open.
                let mut offer = |index: usize, length: i32| {
                    let value = level.saturating_add(length * i32::from(costs[index]));
                    if costs[index] != WALL && value < values[index] {
                        values[index] = value;
                        ring[value as usize & mask].push(index);
                        waiting += 1;
                    }
                    costs[index] != WALL
                };
                let (left, right) = (offer(here - 1, straight), offer(here + 1, straight));
                for row in [here - stride, here + stride] {
                    if offer(row, straight) && has_diagonals {
                        let _ =
                            (left && offer(row - 1, DIAGONAL), right && offer(row + 1, DIAGONAL));
                    }
                }
            }
            ring[level as usize & mask] = bucket;
            level = level.saturating_add(1);
        }
        (self.level, self.waiting) = (level, waiting);
    }
}
