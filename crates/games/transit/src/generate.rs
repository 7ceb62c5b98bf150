//! A seeded board: a lattice with gaps, cut into routes.

use arena_game::Rng;
use arena_protocol::transit::{Board, Junction, Route, Segment};

use crate::Transit;

const NO_ROUTE: usize = usize::MAX;

pub(crate) fn board(rules: &Transit, rng: &mut Rng) -> Board {
    let (columns, count) = (rules.columns, rules.columns * rules.rows);
    let across = (0..count).filter(|it| it % columns + 1 < columns).map(|it| [it, it + 1]);
    let mut links: Vec<[usize; 2]> =
        across.chain((columns..count).map(|it| [it - columns, it])).collect();
    for _ in 0..rules.removed_segments {
        let link = links.swap_remove(rng.below(links.len()));
        links.extend((!is_sound(&links, count)).then_some(link));
    }
    links.sort_unstable();

    let mut places: Vec<usize> = (0..count).collect();
    rng.shuffle(&mut places);
    let junction = |index: usize| Junction {
        x: (index % columns) as i32,
        y: (index / columns) as i32,
        is_terminus: places[index] < rules.termini,
        segments: (0..links.len()).filter(|&it| links[it].contains(&index)).collect(),
    };
    let mut board = Board {
        junctions: (0..count).map(junction).collect(),
        segments: links
            .iter()
            .map(|&ends| Segment { ends, length: rng.within(3..=7) as u32, route: NO_ROUTE })
            .collect(),
        routes: Vec::new(),
    };
    let mut order: Vec<usize> = (0..links.len()).collect();
    rng.shuffle(&mut order);
    for first in order {
        if board.segments[first].route == NO_ROUTE {
            lay_route(rules, &mut board, first, rng);
        }
    }
    board
}

/// Whether it hangs together, with no dead end.
fn is_sound(links: &[[usize; 2]], count: usize) -> bool {
    let mut reached = vec![0];
    for next in 0..count {
        let Some(&junction) = reached.get(next) else { return false };
        let neighbours =
            links.iter().filter(|it| it.contains(&junction)).map(|[a, b]| a + b - junction);
        if neighbours.clone().count() < 2 {
            return false;
        }
        let fresh: Vec<usize> = neighbours.filter(|it| !reached.contains(it)).collect();
        reached.extend(fresh);
    }
    true
}

/// Grows a route from `first` at one end and then the other, never crossing itself.
fn lay_route(rules: &Transit, board: &mut Board, first: usize, rng: &mut Rng) {
    let (mut segments, mut stops) = (vec![first], board.segments[first].ends.to_vec());
    for _ in 0..2 {
        while let (true, Some(&end)) = (segments.len() < rules.max_route_segments, stops.last()) {
            let is_free = |&it: &usize| {
                board.segments[it].route == NO_ROUTE
                    && !stops.contains(&board.segments[it].other_end(end))
            };
            let choices: Vec<usize> =
                board.junctions[end].segments.iter().copied().filter(is_free).collect();
            let Some(&next) = rng.choose(&choices) else { break };
            segments.push(next);
            stops.push(board.segments[next].other_end(end));
        }
        segments.reverse();
        stops.reverse();
    }
    segments.iter().for_each(|&it| board.segments[it].route = board.routes.len());
    let length: u32 = segments.iter().map(|&it| board.segments[it].length).sum();
    board
        .routes
        .push(Route { segments, price: rules.constants.min_route_price.max(length as i32) });
}
