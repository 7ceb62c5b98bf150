//! Seeded boards, packages and starting tiles.

use arena_game::Rng;
use arena_protocol::delivery::{Direction, Package, Point, Tile};

use crate::Delivery;
use crate::board::{Board, Stock};

const TILES_PER_LAKE: i32 = 160;
const TILES_PER_WALL: i32 = 70;

/// Lakes and walls, with at least half of it land, all of which hangs together.
pub(crate) fn board(rules: &Delivery, rng: &mut Rng) -> Board {
    let area = rules.width * rules.height;
    loop {
        let mut board = Board::open(rules.width, rules.height);
        let anywhere =
            |rng: &mut Rng| Point::new(rng.within(1..=rules.width), rng.within(1..=rules.height));
        for _ in 0..area / TILES_PER_WALL {
            let (mut at, direction) = (anywhere(rng), Direction::ALL[rng.below(4)]);
            for _ in 0..rng.within(3..=9) {
                board.set(at, Tile::Wall);
                at = at.step(direction);
            }
        }
        for _ in 0..(area / TILES_PER_LAKE).max(1) {
            let mut at = anywhere(rng);
            for _ in 0..rng.within(2..=8) {
                Direction::ALL.into_iter().for_each(|it| board.set(at.step(it), Tile::Water));
                board.set(at, Tile::Water);
                at = at.step(Direction::ALL[rng.below(4)]);
            }
        }
        let (mainland, islands) = board.split_land([anywhere(rng)]);
        if 2 * mainland.len() >= area as usize {
            islands.into_iter().for_each(|it| board.set(it, Tile::Wall));
            sample(mainland, rules.bases as usize, rng)
                .into_iter()
                .for_each(|it| board.set(it, Tile::Base));
            return board;
        }
    }
}

/// The board has a base.
pub(crate) fn stock(rules: &Delivery, board: &Board, rng: &mut Rng) -> Stock {
    let bases: Vec<Point> = board.bases().collect();
    let (land, _) = board.split_land(bases.iter().copied());
    let package = |id| {
        let weight = 1 + rng.below(rules.max_weight.min(rules.capacity) as usize) as u32;
        (
            bases[rng.below(bases.len())],
            Package { id, weight, destination: land[rng.below(land.len())] },
        )
    };
    (0..rules.package_count).map(package).collect()
}

/// Distinct tiles, from which packages can be reached as far as there are such.
pub(crate) fn starts(board: &Board, stock: &Stock, seats: usize, rng: &mut Rng) -> Vec<Point> {
    let (near, cut_off) = board.split_land(stock.iter().map(|&(at, _)| at));
    let mut starts = sample(near, seats, rng);
    starts.extend(sample(cut_off, seats - starts.len(), rng));
    starts
}

fn sample(mut points: Vec<Point>, count: usize, rng: &mut Rng) -> Vec<Point> {
    (0..count.min(points.len())).map(|_| points.swap_remove(rng.below(points.len()))).collect()
}
