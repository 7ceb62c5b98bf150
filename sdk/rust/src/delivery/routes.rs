//! Cost maps, kept from turn to turn and filled only as far as a turn's fuel allows.

use std::collections::BTreeMap;

use arena_grid::{Cell, Flood, Grid, Terrain, WALL};

use super::world::cell;
use super::{Direction, Point, World};

/// At about 130 fuel each, this is half of a turn's by default.
const TILES_PER_TURN: usize = 70_000;
/// Of all the maps together, at 4 bytes each.
const KEPT_TILES: usize = 24 << 20;
/// On a larger board, a map is too dear to make just to compare distances.
const SMALL_BOARD: usize = 12_000;

pub(super) struct Routes {
    terrain: Terrain,
    area: usize,
    /// By goal, with when each was last used.
    maps: BTreeMap<Point, (Flood, u32)>,
    last_goal: Option<Point>,
    turn: u32,
    /// How many more tiles may be filled on this turn.
    budget: usize,
}

impl Routes {
    pub(super) fn new(world: &World, shore_cost: u8) -> Self {
        let mut costs = Grid::new(world.setup().width + 1, world.setup().height + 1, WALL);
        for Cell { x, y } in costs.cells().filter(|it| world.tile(Point::new(it.x, it.y)).is_land())
        {
            costs[Cell::new(x, y)] =
                if world.is_shore(Point::new(x, y)) { shore_cost.max(1) } else { 1 };
        }
        let area = (costs.width() * costs.height()) as usize;
        Self {
            terrain: Terrain::new(&costs),
            area,
            maps: BTreeMap::new(),
            last_goal: None,
            turn: 0,
            budget: 0,
        }
    }

    pub(super) fn begin_turn(&mut self) {
        (self.turn, self.budget) = (self.turn + 1, TILES_PER_TURN);
    }

    /// Where the robot was last sent.
    pub(super) fn last_goal(&self) -> Option<Point> {
        self.last_goal
    }

    /// The cost of the way, or on a large board or with no fuel to spare, a guess.
    pub(super) fn distance(&mut self, from: Point, to: Point) -> u32 {
        // Half is kept back for the way that the robot then takes.
        let is_cheap = self.area <= SMALL_BOARD && self.budget > TILES_PER_TURN / 2;
        let exact = is_cheap.then(|| self.filled(from, to)?.get(cell(to))).flatten();
        exact.unwrap_or(from.distance(to))
    }

    /// The best steps. There are none while the map is still being filled.
    pub(super) fn steps(&mut self, from: Point, goal: Point) -> [Option<Direction>; 4] {
        self.last_goal = Some(goal);
        let Some(map) = self.filled(goal, from) else { return [None; 4] };
        let costs = Direction::ALL.map(|it| map.get(cell(from.step(it))));
        let least = costs.iter().flatten().min().filter(|_| from != goal);
        Direction::ALL
            .map(|it| (least.is_some() && costs[it as usize].as_ref() == least).then_some(it))
    }

    /// The map round `source`, if it now reaches `target`.
    fn filled(&mut self, source: Point, target: Point) -> Option<&Flood> {
        if !self.maps.contains_key(&source) {
            // Clearing a map costs a unit of fuel for each byte.
            self.budget = self.budget.saturating_sub(self.area / 30 + 50);
            if (self.maps.len() + 1) * self.area.max(10_000) > KEPT_TILES {
                let stalest = self.maps.iter().min_by_key(|(_, (_, used))| used).map(|(&at, _)| at);
                self.maps.remove(&stalest?);
            }
        }
        let (map, used) =
            self.maps.entry(source).or_insert_with(|| (Flood::new(&self.terrain, cell(source)), 0));
        *used = self.turn;
        map.spread_to(&self.terrain, cell(target), &mut self.budget).then_some(map)
    }
}
