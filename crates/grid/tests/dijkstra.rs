//! Dijkstra maps agree with the `pathfinding` crate.

use arena_grid::{Cell, DijkstraMap, Flood, Grid, Moves, PartialMap, Terrain, WALL};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SIDE: i32 = 9;

fn expected(costs: &Grid<u8>, moves: Moves, sources: &[(Cell, i32)], from: Cell) -> Option<i32> {
    let open = |cell: Cell| costs.get(cell).is_some_and(|&cost| cost != WALL);
    let steps = |&cell: &Cell| {
        let step = move |to: Cell| match (cell.distance_squared(to), moves) {
            (1, _) => Some((to, moves.straight() * i32::from(costs[cell]))),
            (2, Moves::Eight) if open(Cell::new(cell.x, to.y)) && open(Cell::new(to.x, cell.y)) => {
                Some((to, 14 * i32::from(costs[cell])))
            }
            _ => None,
        };
        cell.square(1).filter(move |&to| open(to)).filter_map(step)
    };
    let via = |&(source, value): &(Cell, i32)| {
        Some(pathfinding::prelude::dijkstra(&from, steps, |&cell| cell == source)?.1 + value)
    };
    sources.iter().filter(|_| open(from)).filter_map(via).min()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn values_are_shortest_walks_and_paths_end_at_sources(
        cells in prop::collection::vec(0..4u8, (SIDE * SIDE) as usize),
        sources in prop::collection::vec((-1..=SIDE, -1..=SIDE, -30..30), 0..4),
        moves in prop::sample::select(vec![Moves::Four, Moves::Eight]),
    ) {
        let mut costs = Grid::new(SIDE, SIDE, WALL);
        costs.cells().zip(cells).for_each(|(cell, cost)| costs[cell] = cost);
        let sources: Vec<_> = sources.into_iter().map(|(x, y, value)| (Cell::new(x, y), value)).collect();
        let map = DijkstraMap::new(&costs, moves, sources.iter().copied());
        let mut partial = PartialMap::new(&costs, moves, sources.iter().copied());
        for cell in costs.cells() {
            let mut fresh = PartialMap::new(&costs, moves, sources.iter().copied());
            prop_assert!([&mut partial, &mut fresh].map(|it| it.reaching(cell).path(cell).eq(map.path(cell))) == [true; 2]);
            let (terrain, source) = (Terrain::new(&costs), Cell::new(4, 4));
            let mut flood = Flood::new(&terrain, source);
            (0..SIDE * SIDE).any(|_| flood.spread_to(&terrain, cell, &mut 2));
            prop_assert_eq!(flood.get(cell).map(|it| it as i32), expected(&costs, Moves::Four, &[(source, 0)], cell));

            prop_assert_eq!(map.get(cell), expected(&costs, moves, &sources, cell));
            if map.get(cell).is_some() {
                let end = map.path(cell).last().unwrap_or(cell);
                prop_assert!(sources.iter().any(|&(source, _)| source == end));
            }
        }
    }
}
