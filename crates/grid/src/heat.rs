use crate::{Cell, DijkstraMap, Grid, Moves};

/// For every cell, the highest value that reaches it from any of `emitters`. A value falls by the
/// cost of each four-way step, and is 0 in a wall or once it is used up.
///
/// ```
/// use arena_grid::{Cell, Grid, heat_map};
///
/// let heat = heat_map(&Grid::new(7, 1, 1), [(Cell::new(0, 0), 3), (Cell::new(6, 0), 2)]);
/// assert_eq!(heat.rows().next().unwrap(), [3, 2, 1, 0, 0, 1, 2]);
/// ```
pub fn heat_map(costs: &Grid<u8>, emitters: impl IntoIterator<Item = (Cell, u8)>) -> Grid<u8> {
    let sources = emitters.into_iter().map(|(cell, value)| (cell, -i32::from(value)));
    let mut heat = costs.map(|_| 0);
    for (cell, value) in DijkstraMap::new(costs, Moves::Four, sources).within(0) {
        heat[cell] = -value as u8;
    }
    heat
}
