//! Paths over tiles, from Dijkstra maps that units with the same goal share.

use arena_grid::{Cell, Moves, PartialMap, WALL};
use arena_protocol::orts::{Shape, TileRect};

use super::{World, cell_at};

/// How many tiles of a path are looked at in one go.
const LOOKAHEAD: usize = 9;
const MAX_MAPS: usize = 24;
/// A map costs up to a million fuel, so a burst of new goals is spread over several ticks.
const MAPS_PER_TICK: u32 = 3;
/// A map that leads nowhere is tried again after this many ticks, in case a way has opened.
const RETRY_TICKS: u32 = 100;

#[derive(Default)]
pub(super) struct Routes {
    /// The most recently used is last.
    maps: Vec<Route>,
    made_this_tick: u32,
}

struct Route {
    goal: Cell,
    /// Most goals are near, so most of a whole map would be wasted.
    map: PartialMap,
    made_at: u32,
}

impl Routes {
    pub(super) fn begin_tick(&mut self) {
        self.made_this_tick = 0;
    }

    /// The next tiles from `from` towards `target`; none if it is near or cannot be reached.
    /// `None` means that this tick's share of work is used up.
    pub(super) fn ahead(&mut self, world: &World, from: Cell, target: Shape) -> Option<Vec<Cell>> {
        let goal = cell_at(target.centre);
        // From afar, a map to somewhere close to the goal is as good.
        let serves =
            |route: &Route| route.goal.distance_squared(goal) * 12 <= from.distance_squared(goal);
        if let Some(index) = self.maps.iter().rposition(serves) {
            let mut route = self.maps.remove(index);
            let map = route.map.reaching(from);
            let path: Vec<Cell> = map.path(from).take(LOOKAHEAD).collect();
            let is_obsolete = path.iter().any(|&cell| world.costs()[cell] == WALL)
                || path.is_empty()
                    && map.get(from).is_none()
                    && world.tick() > route.made_at + RETRY_TICKS;
            if !is_obsolete {
                self.maps.push(route);
                return Some(path);
            }
        }
        if self.made_this_tick == MAPS_PER_TICK {
            return None;
        }
        self.made_this_tick += 1;
        let mut map = PartialMap::new(
            world.costs(),
            Moves::Eight,
            approaches(world, target).into_iter().map(|cell| (cell, 0)),
        );
        let path = map.reaching(from).path(from).take(LOOKAHEAD).collect();
        if self.maps.len() == MAX_MAPS {
            self.maps.remove(0);
        }
        self.maps.push(Route { goal, map, made_at: world.tick() });
        Some(path)
    }
}

/// The open tiles under `target`, or else the nearest ones round it.
fn approaches(world: &World, mut target: Shape) -> Vec<Cell> {
    for _ in 0..8 {
        let tiles = TileRect::under(target).tiles().map(Cell::from);
        let open: Vec<Cell> = tiles.filter(|&cell| world.costs()[cell] != WALL).collect();
        if !open.is_empty() {
            return open;
        }
        target.hull.radius += arena_protocol::orts::TILE;
    }
    Vec::new()
}
