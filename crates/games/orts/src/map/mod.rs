//! The map generator: draws candidates until one passes the grade.

mod grade;

use arena_game::Rng;
use arena_grid::{Cell, DijkstraMap, Grid, Moves, WALL};
use arena_protocol::orts::{Kind, MAP_POINTS, MAP_TILES, Point, Settings, TILE, TileRect, TileSet};

use crate::entity::{FINE, fine_hull, to_fine};
use crate::world::World;

const GROUND: u8 = 1;
/// Distances from here down are in tiles, as the crow flies.
const EDGE_MARGIN: i32 = 7;
/// No obstacle comes this close to a cluster's site.
const CLEARING: i32 = 7;
/// Keeps clusters from clumping, and each clear of its neighbour's site.
const SITE_SPACING: i32 = 14;
/// Spares the grade most candidates whose starts are too close.
const START_SPACING: i32 = 38;
const OBSTACLES: usize = 110;
const OBSTACLE_STEPS: std::ops::RangeInclusive<i32> = 2..=10;

pub(crate) struct Map {
    /// [`WALL`] or [`GROUND`].
    pub terrain: Grid<u8>,
    /// The first two are the seats' starts.
    pub clusters: Vec<Cluster>,
}

/// An arc of patches around a place for a control center.
pub(crate) struct Cluster {
    /// The tile whose top left corner is the centre of that place.
    pub site: Cell,
    pub patches: Vec<Cell>,
}

impl Map {
    pub(crate) fn generate(settings: &Settings, rng: &mut Rng) -> Self {
        loop {
            if let Some(map) =
                Self::candidate(settings, rng).filter(|map| grade::grade(map).is_ok())
            {
                return map;
            }
        }
    }

    fn candidate(settings: &Settings, rng: &mut Rng) -> Option<Self> {
        let mut sites: Vec<Cell> = Vec::new();
        for index in 0..2 + settings.extra_clusters {
            let spacing = if index == 1 { START_SPACING } else { SITE_SPACING };
            let is_apart = |cell: &Cell| {
                sites.iter().all(|site| site.distance_squared(*cell) >= spacing.pow(2))
            };
            sites.push((0..50).map(|_| random_cell(rng, EDGE_MARGIN)).find(is_apart)?);
        }
        // The second start was drawn to suit the first, so the two differ on average.
        rng.shuffle(&mut sites[..2]);
        let terrain = scatter_obstacles(&sites, rng);
        let clusters = sites.into_iter().map(|site| Cluster::around(site, settings, rng)).collect();
        Some(Self { terrain, clusters })
    }

    /// Sets out the patches, each player's control center and workers, and the sheep.
    pub(crate) fn populate(&self, settings: &Settings, rng: &mut Rng) -> World {
        let stats = &settings.stats;
        let mut blocked = TileSet::default();
        self.terrain
            .cells()
            .filter(|&cell| self.terrain[cell] == WALL)
            .for_each(|cell| blocked.insert(cell.x, cell.y));
        let mut world = World::new(blocked);

        for patch in self.clusters.iter().flat_map(|cluster| &cluster.patches) {
            world.spawn(stats, Kind::Minerals, None, to_fine(centre_of(*patch)));
        }
        let bases = [0, 1].map(|seat| {
            world.spawn(
                stats,
                Kind::ControlCenter,
                Some(seat),
                to_fine(self.clusters[seat].centre()),
            )
        });
        let worker = fine_hull(stats.hull(Kind::Worker));
        for seat in (0..settings.starting_workers).flat_map(|_| [0, 1]) {
            let (base, lot) = (world[bases[seat]].shape, rng.next_u64());
            let mut gaps = (1..MAP_POINTS).step_by(TILE as usize);
            if let Some(spot) =
                gaps.find_map(|gap| world.spot_beside(base, worker, gap * FINE, lot))
            {
                world.spawn(stats, Kind::Worker, Some(seat), spot);
            }
        }
        let (sheep, mut flock) = (fine_hull(stats.hull(Kind::Sheep)), 0);
        while flock < settings.sheep {
            let spot = to_fine(centre_of(random_cell(rng, 1)));
            if world.has_room(sheep.at(spot), None) {
                world.spawn(stats, Kind::Sheep, None, spot);
                flock += 1;
            }
        }
        world
    }
}

impl Cluster {
    /// Takes the tiles of a ring five tiles out that lie most in one random direction.
    fn around(site: Cell, settings: &Settings, rng: &mut Rng) -> Self {
        let mut cluster = Self { site, patches: Vec::new() };
        let centre = cluster.centre();
        let on_ring =
            |&cell: &Cell| (centre_of(cell).distance(centre) - 5 * TILE).abs() <= TILE / 2;
        let mut ring: Vec<Cell> = site.square(6).filter(on_ring).collect();
        let middle = ring[rng.below(ring.len())];
        ring.sort_by_key(|cell| cell.distance_squared(middle));
        ring.truncate(settings.patches_per_cluster as usize);
        cluster.patches = ring;
        cluster
    }

    /// In whole points.
    fn centre(&self) -> Point {
        Point::new(self.site.x * TILE, self.site.y * TILE)
    }
}

/// Draws each obstacle as a short random walk, then fills in any ground that they cut off.
fn scatter_obstacles(sites: &[Cell], rng: &mut Rng) -> Grid<u8> {
    let mut terrain = Grid::new(MAP_TILES, MAP_TILES, GROUND);
    for _ in 0..OBSTACLES {
        let mut cell = random_cell(rng, 0);
        for _ in 0..rng.within(OBSTACLE_STEPS) {
            if sites.iter().all(|site| site.distance_squared(cell) > CLEARING.pow(2)) {
                terrain.set(cell, WALL);
            }
            let (dx, dy) = [(1, 0), (0, 1), (-1, 0), (0, -1)][rng.below(4)];
            cell = cell.offset(dx, dy);
        }
    }
    let from_start = DijkstraMap::new(&terrain, Moves::Four, [(sites[0], 0)]);
    terrain
        .cells()
        .filter(|&cell| from_start.get(cell).is_none())
        .for_each(|cell| terrain[cell] = WALL);
    terrain
}

fn random_cell(rng: &mut Rng, margin: i32) -> Cell {
    let range = margin..=MAP_TILES - 1 - margin;
    Cell::new(rng.within(range.clone()), rng.within(range))
}

fn centre_of(cell: Cell) -> Point {
    TileRect::square(cell.x, cell.y).centre
}
