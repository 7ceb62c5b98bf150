//! Bots for `delivery`.
//!
//! On each turn a [`Bot`] reads the [`World`] and gives [`Orders`]. This is the built-in `courier`:
//!
//! ```no_run
#![doc = include_str!("../../examples/delivery.rs")]
//! ```

mod orders;
mod routes;
mod world;

pub use arena_protocol::delivery::*;
use arena_protocol::{Answer, Start};
pub use orders::Orders;
pub use world::World;

use self::orders::Memory;
use crate::session::{Seat, TypedSession};

/// Decides what to do on each turn. Any `FnMut(&World, &mut Orders)` is one.
pub trait Bot {
    /// What [`Orders::go_to`] counts for a tile beside water, where any other counts 1.
    const SHORE_COST: u8 = 1;

    fn turn(&mut self, world: &World, orders: &mut Orders);
}

impl<F: FnMut(&World, &mut Orders)> Bot for F {
    fn turn(&mut self, world: &World, orders: &mut Orders) {
        self(world, orders);
    }
}

/// Plays one game on stdin and stdout.
pub fn run<B: Bot>(bot: B) {
    crate::serve(TypedSession::new(|start| Driver::new(bot, start)));
}

/// A [`Bot`] in a game, with what it knows.
pub struct Driver<B> {
    pub bot: B,
    pub world: World,
    memory: Memory,
}

impl<B: Bot> Driver<B> {
    pub fn new(bot: B, start: Start<Setup>) -> Self {
        let world = World::new(start.setup, start.seat);
        Self { bot, memory: Memory::new(&world, B::SHORE_COST, start.seed), world }
    }
}

impl<B: Bot> Seat for Driver<B> {
    type Setup = Setup;
    type View = View;
    type Event = Event;
    type Action = Action;

    const WANTS_DELTA: bool = true;

    fn tick(&mut self, tick: u32, view: View, events: Vec<Event>) -> Answer<Action> {
        self.world.update(tick, view, events);
        let mut orders = Orders::new(&self.world, &mut self.memory);
        self.bot.turn(&self.world, &mut orders);
        orders.into_answer()
    }
}
