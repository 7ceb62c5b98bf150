use crate::{Cell, Grid, WALL};

/// Step costs, laid out once for any number of [`Flood`]s.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// Inside a border of walls, so that filling never checks for the edge.
    costs: Grid<u8>,
    buckets: usize,
}

/// A four-way [`DijkstraMap`](crate::DijkstraMap) of one source that is filled only as far as is
/// asked, so that a large one can be spread over several ticks.
///
/// ```
/// use arena_grid::{Cell, Flood, Grid, Terrain};
///
/// let terrain = Terrain::new(&Grid::new(100, 100, 1));
/// let (mut flood, corner) = (Flood::new(&terrain, Cell::new(0, 0)), Cell::new(99, 99));
/// let mut ticks = 1;
/// while !flood.spread_to(&terrain, corner, &mut 4000) {
///     ticks += 1;
/// }
/// assert_eq!((flood.get(corner), ticks), (Some(198), 3));
/// ```
#[derive(Clone, Debug)]
pub struct Flood {
    /// One more than the cost from each cell, and 0 where the flood has not been.
    values: Grid<u32>,
    /// The cells whose neighbours are still to be filled, by their values round a ring.
    ring: Vec<Vec<u32>>,
    waiting: usize,
    level: u32,
}

impl Terrain {
    /// A step costs what the cell that the walker leaves does.
    pub fn new(costs: &Grid<u8>) -> Self {
        let mut bordered = Grid::new(costs.width() + 2, costs.height() + 2, WALL);
        costs.cells().for_each(|cell| bordered[cell.offset(1, 1)] = costs[cell]);
        let dearest = costs.rows().flatten().copied().max().unwrap_or(0);
        Self { costs: bordered, buckets: (usize::from(dearest) + 1).next_power_of_two() }
    }
}

impl Flood {
    /// From a source that is a [`WALL`] or off the grid, it spreads nowhere.
    pub fn new(terrain: &Terrain, source: Cell) -> Self {
        let (costs, source) = (&terrain.costs, source.offset(1, 1));
        let (values, ring) =
            (Grid::new(costs.width(), costs.height(), 0), vec![Vec::new(); terrain.buckets]);
        let mut flood = Self { values, ring, waiting: 0, level: 1 };
        if costs.get(source).is_some_and(|&cost| cost != WALL) {
            (flood.values[source], flood.waiting) = (1, 1);
            flood.ring[1].push((source.y * costs.width() + source.x) as u32);
        }
        flood
    }

    /// The cost of the way from `cell` to the source, if the flood has reached it.
    pub fn get(&self, cell: Cell) -> Option<u32> {
        self.values.get(cell.offset(1, 1))?.checked_sub(1)
    }

    /// Fills until `target` and its best neighbours are reached, and says whether they are. Each
    /// cell takes one from `budget`, and at 0 it stops.
    pub fn spread_to(&mut self, terrain: &Terrain, target: Cell, budget: &mut usize) -> bool {
        let (stride, mask) = (terrain.costs.width() as usize, self.ring.len() - 1);
        while self.get(target).is_none() && self.waiting > 0 && *budget > 0 {
            let (costs, values) = (terrain.costs.as_slice(), self.values.as_mut_slice());
            let mut bucket = std::mem::take(&mut self.ring[self.level as usize & mask]);
            let rest = bucket.len().saturating_sub(*budget);
            (*budget, self.waiting) =
                (*budget - (bucket.len() - rest), self.waiting - (bucket.len() - rest));
            for here in bucket.drain(rest..).map(|it| it as usize) {
                for next in [here - 1, here + 1, here - stride, here + stride] {
                    // Every step into a cell costs the same, so the first to reach it is the best.
                    if values[next] == 0 && costs[next] != WALL {
                        values[next] = self.level + u32::from(costs[next]);
                        self.ring[values[next] as usize & mask].push(next as u32);
                        self.waiting += 1;
                    }
                }
            }
            self.ring[self.level as usize & mask] = bucket;
            self.level += u32::from(rest == 0);
        }
        self.get(target).is_some()
    }
}

/// Numbers the stretches of open cells that hang together, from 1. Other cells get 0.
pub fn regions(is_open: &Grid<bool>) -> Grid<u32> {
    let (mut regions, mut count, mut edge) = (is_open.map(|_| 0), 0, Vec::new());
    for start in is_open.cells() {
        count += u32::from(is_open[start] && regions[start] == 0);
        edge.push(start);
        while let Some(cell) = edge.pop() {
            if is_open.get(cell) == Some(&true) && regions[cell] == 0 {
                regions[cell] = count;
                edge.extend(cell.neighbours());
            }
        }
    }
    regions
}
