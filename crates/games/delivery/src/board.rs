use arena_grid::{Cell, DijkstraMap, Grid, Moves};
use arena_protocol::delivery::{Package, Point, Tile};

/// The packages at the start, each with where it lies.
pub(crate) type Stock = Vec<(Point, Package)>;

/// The tiles, south first.
#[derive(Clone, Debug)]
pub(crate) struct Board(Grid<Tile>);

impl Board {
    pub(crate) fn open(width: i32, height: i32) -> Self {
        Self(Grid::new(width, height, Tile::Open))
    }

    pub(crate) fn size(&self) -> (i32, i32) {
        (self.0.width(), self.0.height())
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        self.0.get(cell(point)).is_some()
    }

    pub(crate) fn tile(&self, point: Point) -> Tile {
        self.0.get(cell(point)).copied().unwrap_or(Tile::Wall)
    }

    pub(crate) fn set(&mut self, point: Point, tile: Tile) {
        self.0.set(cell(point), tile);
    }

    /// From (1, 1) eastwards, and then row by row.
    pub(crate) fn land(&self) -> impl Iterator<Item = Point> {
        let points = self.0.cells().map(|it| Point::new(it.x + 1, it.y + 1));
        points.filter(|&it| self.tile(it).is_land())
    }

    pub(crate) fn bases(&self) -> impl Iterator<Item = Point> {
        self.land().filter(|&it| self.tile(it) == Tile::Base)
    }

    /// The land that can be walked to from `sources`, and the rest of it.
    pub(crate) fn split_land(
        &self,
        sources: impl IntoIterator<Item = Point>,
    ) -> (Vec<Point>, Vec<Point>) {
        let costs = self.0.map(|tile| u8::from(tile.is_land()));
        let map =
            DijkstraMap::new(&costs, Moves::Four, sources.into_iter().map(|it| (cell(it), 0)));
        self.land().partition(|&it| map.get(cell(it)).is_some())
    }

    /// As in a map file: north first.
    pub(crate) fn rows(&self) -> Vec<String> {
        let mut rows: Vec<String> =
            self.0.rows().map(|row| row.iter().map(|it| it.symbol()).collect()).collect();
        rows.reverse();
        rows
    }
}

fn cell(point: Point) -> Cell {
    Cell::new(point.x - 1, point.y - 1)
}
