//! The text map.

use arena_sdk::delivery::{Point, Tile, World};

use super::Quicksilver;

/// Tiles shown on each side of the robot.
const REACH: (i32, i32) = (20, 10);

impl Quicksilver {
    /// What it knows of its surroundings, north first.
    pub fn display(&self, world: &World) -> String {
        let Point { x, y } = world.position();
        let row = |y| {
            (x - REACH.0..=x + REACH.0)
                .map(move |x| self.symbol(world, Point::new(x, y)))
                .chain(['\n'])
        };
        (y - REACH.1..=y + REACH.1).rev().flat_map(row).collect()
    }

    fn symbol(&self, world: &World, at: Point) -> char {
        match (world.rivals().find(|it| it.at == at).map(|it| it.packages), world.tile(at)) {
            _ if at == world.position() => 'M',
            (Some(0), _) => 'R',
            (Some(packages), _) => char::from_digit(packages as u32, 10).unwrap_or('%'),
            _ if self.gatherer.spot() == Some(at) => 'G',
            (_, Tile::Wall) => '#',
            (_, Tile::Water) => 'W',
            (_, tile) if tile == Tile::Base || world.pile(at).next().is_some() => '@',
            _ if world.is_shore(at) => '-',
            _ => '.',
        }
    }
}
