//! A seeded level: rooms on a lattice, joined by corridors.

use arena_game::Rng;
use arena_protocol::restocker::{Emitter, Point};

use crate::level::{FLOOR, Level, cell};

const COLUMNS: usize = 4;
const ROWS: usize = 3;
/// Of the part of the level that each room lies in, with the wall on its far sides.
const PLOT: (i32, i32) = (8, 6);
/// Beyond those that join all the rooms.
const EXTRA_CORRIDORS: usize = 3;
const CHESTS: usize = 8;
const TRAPS: usize = 6;
const EMITTERS: usize = 8;

struct Room {
    corner: Point,
    width: i32,
    height: i32,
}

impl Room {
    fn anywhere(&self, rng: &mut Rng) -> Point {
        Point::new(
            self.corner.x + rng.within(0..=self.width - 1),
            self.corner.y + rng.within(0..=self.height - 1),
        )
    }
}

pub(crate) fn level(rng: &mut Rng) -> Level {
    let mut level = Level::walled(COLUMNS as i32 * PLOT.0 + 1, ROWS as i32 * PLOT.1 + 1);
    let mut rooms = Vec::new();
    for (column, row) in
        (0..COLUMNS * ROWS).map(|it| ((it % COLUMNS) as i32, (it / COLUMNS) as i32))
    {
        let (width, height) = (rng.within(4..=PLOT.0 - 1), rng.within(3..=PLOT.1 - 1));
        let corner = Point::new(
            column * PLOT.0 + rng.within(1..=PLOT.0 - width),
            row * PLOT.1 + rng.within(1..=PLOT.1 - height),
        );
        dig(&mut level, corner, Point::new(corner.x + width - 1, corner.y + height - 1));
        rooms.push(Room { corner, width, height });
    }
    for [a, b] in corridors(rng) {
        let (from, to) = (rooms[a].anywhere(rng), rooms[b].anywhere(rng));
        let bend = if b == a + 1 { Point::new(to.x, from.y) } else { Point::new(from.x, to.y) };
        dig(&mut level, from, bend);
        dig(&mut level, bend, to);
    }

    rng.shuffle(&mut rooms);
    level.entrance = rooms[CHESTS].anywhere(rng);
    level.chests = rooms[..CHESTS].iter().map(|room| room.anywhere(rng)).collect();
    let mut bare: Vec<Point> = level.floor().filter(|&it| level.is_bare(it)).collect();
    level.traps = (0..TRAPS).map(|_| bare.swap_remove(rng.below(bare.len()))).collect();
    level.emitters = design(&level, bare[rng.below(bare.len())]);
    level
}

/// The rectangle with these opposite corners.
fn dig(level: &mut Level, a: Point, b: Point) {
    for y in a.y.min(b.y)..=a.y.max(b.y) {
        (a.x.min(b.x)..=a.x.max(b.x)).for_each(|x| level.costs[cell(Point::new(x, y))] = FLOOR);
    }
}

/// Pairs of neighbouring rooms: a random spanning tree, and a few more.
fn corridors(rng: &mut Rng) -> Vec<[usize; 2]> {
    let across = (0..COLUMNS * ROWS).filter(|it| it % COLUMNS + 1 < COLUMNS).map(|it| [it, it + 1]);
    let mut pairs: Vec<_> =
        across.chain((COLUMNS..COLUMNS * ROWS).map(|it| [it - COLUMNS, it])).collect();
    rng.shuffle(&mut pairs);
    let (mut groups, mut extras) = (Vec::from_iter(0..COLUMNS * ROWS), 0);
    pairs.retain(|pair| {
        let [kept, merged] = pair.map(|room| groups[room]);
        groups.iter_mut().filter(|it| **it == merged).for_each(|it| *it = kept);
        extras += usize::from(kept == merged);
        kept != merged || extras <= EXTRA_CORRIDORS
    });
    pairs
}

/// Each emitter is as far as can be from those before it, and richer the farther from the entrance.
fn design(level: &Level, first: Point) -> Vec<Emitter> {
    let mut places = vec![first];
    while places.len() < EMITTERS {
        let distances = level.distances(places.iter().copied());
        places.extend(level.floor().max_by_key(|&it| distances.get(cell(it))));
    }
    let from_entrance = level.distances([level.entrance]);
    let depth = |at: Point| from_entrance.get(cell(at)).unwrap_or(0);
    let deepest = places.iter().map(|&it| depth(it)).max().unwrap_or(1);
    places
        .into_iter()
        .map(|at| Emitter { at, value: (12 + (8 * depth(at) + deepest) / (2 * deepest)) as u8 })
        .collect()
}
