use arena_grid::{Cell, DijkstraMap, Grid, Moves, WALL, heat_map};
use arena_protocol::restocker::{Emitter, Point, spacing};

pub(crate) const FLOOR: u8 = 1;

/// A dungeon, all of whose floor can be walked to from the entrance.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    /// [`FLOOR`] or [`WALL`].
    pub costs: Grid<u8>,
    pub entrance: Point,
    pub chests: Vec<Point>,
    pub traps: Vec<Point>,
    /// The designer's.
    pub emitters: Vec<Emitter>,
}

impl Level {
    pub(crate) fn walled(width: i32, height: i32) -> Self {
        Self {
            costs: Grid::new(width, height, WALL),
            entrance: Point::default(),
            chests: Vec::new(),
            traps: Vec::new(),
            emitters: Vec::new(),
        }
    }

    pub(crate) fn is_floor(&self, at: Point) -> bool {
        self.costs.get(cell(at)) == Some(&FLOOR)
    }

    /// Row by row.
    pub(crate) fn floor(&self) -> impl Iterator<Item = Point> {
        self.costs.cells().map(|it| Point::new(it.x, it.y)).filter(|&it| self.is_floor(it))
    }

    /// Whether it is floor with no fixture.
    pub(crate) fn is_bare(&self, at: Point) -> bool {
        self.is_floor(at)
            && at != self.entrance
            && !self.chests.contains(&at)
            && !self.traps.contains(&at)
    }

    /// The steps to the nearest of `sources`.
    pub(crate) fn distances(&self, sources: impl IntoIterator<Item = Point>) -> DijkstraMap {
        DijkstraMap::new(&self.costs, Moves::Four, sources.into_iter().map(|it| (cell(it), 0)))
    }

    pub(crate) fn heat(&self, emitters: &[Emitter]) -> Grid<u8> {
        heat_map(&self.costs, emitters.iter().map(|it| (cell(it.at), it.value)))
    }

    /// In thousandths of a step.
    pub(crate) fn spacing(&self, emitters: &[Emitter]) -> u32 {
        let maps: Vec<DijkstraMap> = emitters.iter().map(|it| self.distances([it.at])).collect();
        spacing(emitters.len(), |from, to| {
            maps[from].get(cell(emitters[to].at)).unwrap_or(0) as u32
        })
    }
}

pub(crate) fn cell(point: Point) -> Cell {
    Cell::new(point.x, point.y)
}

pub(crate) fn rows(grid: &Grid<u8>) -> Vec<Vec<u8>> {
    grid.rows().map(<[u8]>::to_vec).collect()
}
