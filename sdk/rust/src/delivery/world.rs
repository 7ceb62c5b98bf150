use std::collections::{BTreeMap, BTreeSet};

use arena_grid::{Cell, Grid};

use super::{Direction, Event, Package, Point, Robot, Setup, Tile, View};

/// All that the robot has been told, and what follows from it.
pub struct World {
    setup: Setup,
    seat: usize,
    /// By the board's own coordinates, so row 0 and column 0 are wall.
    tiles: Grid<Tile>,
    /// Which stretch of land each tile belongs to.
    islands: Grid<u32>,
    tick: u32,
    view: View,
    position: Point,
    events: Vec<Event>,
    known: BTreeMap<u32, Package>,
    just_seen: Vec<Package>,
    cargo: BTreeMap<u32, Package>,
    load: u32,
    piles: BTreeMap<Point, BTreeMap<u32, Package>>,
    /// Packages that it has never seen, by where they were dropped.
    rumours: BTreeMap<Point, BTreeSet<u32>>,
    unvisited_bases: BTreeSet<Point>,
}

impl World {
    pub(super) fn new(setup: Setup, seat: usize) -> Self {
        let (mut tiles, mut bases) =
            (Grid::new(setup.width + 1, setup.height + 1, Tile::Wall), BTreeSet::new());
        for (row, y) in setup.rows.iter().rev().zip(1..) {
            for (tile, x) in row.chars().map(Tile::from_symbol).zip(1..) {
                tiles.set(Cell::new(x, y), tile.unwrap_or(Tile::Wall));
                bases.extend((tile == Some(Tile::Base)).then_some(Point::new(x, y)));
            }
        }
        Self {
            islands: arena_grid::regions(&tiles.map(|it| it.is_land())),
            setup,
            seat,
            tiles,
            tick: 0,
            view: View::default(),
            position: Point::default(),
            events: Vec::new(),
            known: BTreeMap::new(),
            just_seen: Vec::new(),
            cargo: BTreeMap::new(),
            load: 0,
            piles: BTreeMap::new(),
            rumours: BTreeMap::new(),
            unvisited_bases: bases,
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn position(&self) -> Point {
        self.position
    }

    pub fn money(&self) -> u32 {
        self.view.money
    }

    /// The weight that it has delivered.
    pub fn score(&self) -> u64 {
        self.view.score
    }

    /// Since its last turn.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Those that are alive.
    pub fn rivals(&self) -> impl Iterator<Item = Robot> {
        self.view.robots.iter().copied().filter(|it| it.seat != self.seat)
    }

    pub fn tile(&self, at: Point) -> Tile {
        self.tiles.get(cell(at)).copied().unwrap_or(Tile::Wall)
    }

    /// Whether there is water one step from it.
    pub fn is_shore(&self, at: Point) -> bool {
        Direction::ALL.into_iter().any(|it| self.tile(at.step(it)) == Tile::Water)
    }

    pub fn can_reach(&self, at: Point) -> bool {
        self.islands.get(cell(at)) == self.islands.get(cell(self.position))
    }

    /// Whether it is light enough, and has a destination that can be reached.
    pub fn can_deliver(&self, package: &Package) -> bool {
        package.weight <= self.setup.capacity && self.can_reach(package.destination)
    }

    pub fn cargo(&self) -> impl Iterator<Item = Package> {
        self.cargo.values().copied()
    }

    /// How much more weight it can take.
    pub fn room(&self) -> u32 {
        self.setup.capacity - self.load
    }

    /// The packages on its tile.
    pub fn here(&self) -> impl Iterator<Item = Package> {
        self.pile(self.position)
    }

    /// The packages that it sees for the first time on this turn.
    pub fn just_seen(&self) -> &[Package] {
        &self.just_seen
    }

    /// The packages that it knows to lie on a tile.
    pub fn pile(&self, at: Point) -> impl Iterator<Item = Package> {
        self.piles.get(&at).into_iter().flat_map(|pile| pile.values().copied())
    }

    /// The tiles that it knows to have a package which it [can deliver](Self::can_deliver).
    pub fn piles(&self) -> impl Iterator<Item = Point> {
        self.piles.keys().copied().filter(|&at| self.has_work(at))
    }

    /// Those that it can reach.
    pub fn unvisited_bases(&self) -> impl Iterator<Item = Point> {
        self.unvisited_bases.iter().copied().filter(|&at| self.can_reach(at))
    }

    /// Where a rival dropped a package that it has never seen, and that may have been delivered.
    pub fn rumours(&self) -> impl Iterator<Item = Point> {
        self.rumours.keys().copied().filter(|&at| self.can_reach(at))
    }

    /// Whether a tile is one of the piles, unvisited bases or rumours.
    pub fn has_prospect(&self, at: Point) -> bool {
        self.unvisited_bases.contains(&at) || self.rumours.contains_key(&at) || self.has_work(at)
    }

    pub(super) fn update(&mut self, tick: u32, mut view: View, events: Vec<Event>) {
        events.iter().for_each(|event| self.follow(event));
        self.position =
            view.robots.iter().find(|it| it.seat == self.seat).map_or(self.position, |it| it.at);
        self.just_seen.clear();
        for package in std::mem::take(&mut view.here) {
            self.learn(package);
            self.piles.entry(self.position).or_default().insert(package.id, package);
        }
        for package in std::mem::take(&mut view.cargo) {
            self.learn(package);
            self.take_on(package);
        }
        self.rumours.remove(&self.position);
        self.unvisited_bases.remove(&self.position);
        (self.tick, self.view, self.events) = (tick, view, events);
    }

    fn has_work(&self, at: Point) -> bool {
        self.can_reach(at) && self.pile(at).any(|it| self.can_deliver(&it))
    }

    fn learn(&mut self, package: Package) {
        self.just_seen.extend(self.known.insert(package.id, package).is_none().then_some(package));
    }

    fn take_on(&mut self, package: Package) {
        self.load += self.cargo.insert(package.id, package).map_or(package.weight, |_| 0);
    }

    fn follow(&mut self, event: &Event) {
        match *event {
            Event::Picked { seat, package: id, at } => {
                let taken = self.piles.get_mut(&at).and_then(|pile| pile.remove(&id));
                if let Some(package) = taken.filter(|_| seat == self.seat) {
                    self.take_on(package);
                }
                if self.piles.get(&at).is_some_and(BTreeMap::is_empty) {
                    self.piles.remove(&at);
                }
                if self.rumours.get_mut(&at).is_some_and(|ids| ids.remove(&id) && ids.is_empty()) {
                    self.rumours.remove(&at);
                }
            }
            Event::Dropped { package: id, at, .. } => {
                self.load -= self.cargo.remove(&id).map_or(0, |it| it.weight);
                match self.known.get(&id) {
                    Some(package) if package.destination == at => {}
                    Some(&package) => drop(self.piles.entry(at).or_default().insert(id, package)),
                    None => drop(self.rumours.entry(at).or_default().insert(id)),
                }
            }
            _ => {}
        }
    }
}

pub(super) fn cell(point: Point) -> Cell {
    Cell::new(point.x, point.y)
}
