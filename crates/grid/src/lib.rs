//! Integer grids and Dijkstra maps, shared by arena's games and its bots.
//!
//! | To | Use |
//! |---|---|
//! | Reach the best of many goals, over ground of varying cost | [`DijkstraMap::new`] and [`DijkstraMap::downhill`] |
//! | Run away without being cornered | [`DijkstraMap::flee`] |
//! | Find what is in range, or too far | [`DijkstraMap::within`] and [`DijkstraMap::beyond`] |
//! | Spread influence that fades with distance | [`heat_map`] |
//! | Fill no more of a map than is used | [`PartialMap`] |
//! | Fill a huge map over several ticks | [`Flood`] |
//!
//! ```
//! use arena_grid::{Cell, DijkstraMap, Grid, Moves, WALL};
//!
//! let mut costs = Grid::new(3, 3, 1);
//! costs[Cell::new(1, 0)] = WALL;
//! costs[Cell::new(1, 1)] = WALL;
//! let to_goal = DijkstraMap::new(&costs, Moves::Four, [(Cell::new(2, 0), 0)]);
//! assert_eq!(to_goal.get(Cell::new(0, 0)), Some(6));
//! assert_eq!(to_goal.downhill(Cell::new(0, 0)), Some(Cell::new(0, 1)));
//! ```

mod dijkstra;
mod flood;
mod grid;
mod heat;

pub use dijkstra::{DijkstraMap, Moves, PartialMap, WALL};
pub use flood::{Flood, Terrain, regions};
pub use grid::{Cell, Grid};
pub use heat::heat_map;
