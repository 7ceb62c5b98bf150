//! Bots for `restocker`.
//!
//! Whenever the player is free, a [`Bot`] reads the [`World`] and gives an [`Action`]. This is the
//! built-in `naive`:
//!
//! ```no_run
#![doc = include_str!("../examples/restocker.rs")]
//! ```

use arena_grid::{Cell, DijkstraMap, Grid, Moves, WALL, heat_map};
pub use arena_protocol::restocker::*;
use arena_protocol::{Answer, Start};

use crate::{Seat, TypedSession};

/// Any `FnMut(&World) -> Action` is one.
pub trait Bot {
    /// The game begins. This runs on `fuel_at_start`, so there is time to plan.
    fn start(&mut self, _world: &World) {}

    fn act(&mut self, world: &World) -> Action;
}

impl<F: FnMut(&World) -> Action> Bot for F {
    fn act(&mut self, world: &World) -> Action {
        self(world)
    }
}

/// The level, and how far the work has got.
pub struct World {
    pub setup: Setup,
    pub view: View,
    pub tick: u32,
    /// For an [`Rng`](crate::Rng), so that the bot plays the same natively.
    pub seed: u64,
    /// 1 for floor and [`WALL`] for the rest, as Dijkstra maps take them.
    pub costs: Grid<u8>,
}

impl World {
    /// Row by row.
    pub fn floor(&self) -> impl Iterator<Item = Point> {
        self.costs.cells().filter(|&it| self.costs[it] != WALL).map(|it| Point::new(it.x, it.y))
    }

    /// The steps from each cell to the nearest of `goals`.
    pub fn distances(&self, goals: impl IntoIterator<Item = Point>) -> DijkstraMap {
        DijkstraMap::new(&self.costs, Moves::Four, goals.into_iter().map(|it| (cell(it), 0)))
    }

    /// A move towards the nearest of `goals`. `None` if the player is on one, or there is none.
    pub fn step_towards(&self, goals: impl IntoIterator<Item = Point>) -> Option<Action> {
        let (here, next) =
            (self.view.position, self.distances(goals).downhill(cell(self.view.position))?);
        Direction::ALL
            .into_iter()
            .find(|&it| cell(here.step(it)) == next)
            .map(|direction| Action::Move { direction })
    }

    pub fn heat(&self, emitters: &[Emitter]) -> Grid<u8> {
        heat_map(&self.costs, emitters.iter().map(|it| (cell(it.at), it.value)))
    }
}

/// Where `point` is in a [`Grid`].
pub fn cell(point: Point) -> Cell {
    Cell::new(point.x, point.y)
}

/// Plays one game on stdin and stdout.
pub fn run(bot: impl Bot) {
    crate::serve(TypedSession::new(|start| Driver::new(bot, start)));
}

/// A [`Bot`] in a game, with what it knows.
pub struct Driver<B> {
    pub bot: B,
    pub world: World,
}

impl<B: Bot> Driver<B> {
    pub fn new(mut bot: B, Start { setup, seed, .. }: Start<Setup>) -> Self {
        let mut costs = Grid::new(setup.width, setup.height, WALL);
        for (row, y) in setup.rows.iter().zip(0..) {
            row.chars()
                .zip(0..)
                .for_each(|(it, x)| costs.set(Cell::new(x, y), u8::from(it == '.')));
        }
        let (empty_chests, sprung_traps) = (setup.chests.clone(), setup.traps.clone());
        let view = View {
            position: setup.entrance,
            gold: setup.gold,
            corpses: setup.corpses,
            empty_chests,
            sprung_traps,
            emitters: Vec::new(),
        };
        let world = World { setup, view, tick: 0, seed, costs };
        bot.start(&world);
        Self { bot, world }
    }
}

impl<B: Bot> Seat for Driver<B> {
    type Setup = Setup;
    type View = View;
    type Event = Event;
    type Action = Action;

    fn tick(&mut self, tick: u32, view: View, _events: Vec<Event>) -> Answer<Action> {
        (self.world.tick, self.world.view) = (tick, view);
        Answer { actions: vec![self.bot.act(&self.world)], ..Answer::default() }
    }
}
