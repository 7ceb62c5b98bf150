//! Bots for `orts`.
//!
//! On each tick a [`Bot`] reads the [`World`] and gives [`Orders`]. This one mines, builds
//! barracks and attacks:
//!
//! ```no_run
#![doc = include_str!("../../examples/orts.rs")]
//! ```

mod harvest;
mod id_map;
mod in_sight;
mod navigator;
mod orders;
mod routes;
mod standing;
mod world;

pub use arena_protocol::orts::*;
use arena_protocol::{Answer, Start};
pub use orders::Orders;
pub use world::{Sighting, World, cell_at, centre_of};

use crate::{Seat, TypedSession};

/// Decides what to do on each tick. Any `FnMut(&World, &mut Orders)` is one.
pub trait Bot {
    fn tick(&mut self, world: &World, orders: &mut Orders);
}

impl<F: FnMut(&World, &mut Orders)> Bot for F {
    fn tick(&mut self, world: &World, orders: &mut Orders) {
        self(world, orders);
    }
}

/// Plays one game on stdin and stdout.
pub fn run(bot: impl Bot) {
    crate::serve(TypedSession::new(|start| Driver::new(bot, start)));
}

/// A [`Bot`] in a game, with what it knows.
pub struct Driver<B> {
    pub bot: B,
    pub world: World,
    memory: orders::Memory,
    /// The last message's, kept so that reading the next allocates nothing.
    view: View,
}

impl<B: Bot> Driver<B> {
    pub fn new(bot: B, start: Start<Setup>) -> Self {
        Self {
            bot,
            world: World::new(start.setup.settings),
            memory: orders::Memory::new(start.seed),
            view: View::default(),
        }
    }

    fn decide(&mut self) -> Answer<Action> {
        let mut orders = Orders::new(&self.world, &mut self.memory);
        self.bot.tick(&self.world, &mut orders);
        let answer = orders.into_answer();
        self.world.note_sent(&answer.actions);
        answer
    }
}

impl<B: Bot> Seat for Driver<B> {
    type Setup = Setup;
    type View = View;
    type Event = Event;
    type Action = Action;

    const WANTS_DELTA: bool = true;

    fn tick(&mut self, tick: u32, view: View, events: Vec<Event>) -> Answer<Action> {
        self.world.update(tick, &view, events);
        self.decide()
    }

    fn respond_quickly(
        &mut self,
        message: &str,
        line: &mut Vec<u8>,
    ) -> Option<serde_json::Result<()>> {
        let mut events = Vec::new();
        let tick = compact::read_tick(message.as_bytes(), &mut self.view, &mut events)?;
        self.world.update(tick, &self.view, events);
        Some(compact::write_answer(&self.decide(), line))
    }
}
