//! Bots for `orts`.
//!
//! On each tick a [`Bot`] reads the [`World`] and gives [`Orders`]. This one mines, builds
//! barracks and attacks:
//!
//! ```no_run
#![doc = include_str!("../../examples/starter.rs")]
//! ```

mod harvest;
mod navigator;
mod orders;
mod routes;
mod world;

pub use arena_protocol::orts::*;
use arena_protocol::{Answer, Start};
pub use orders::Orders;
pub use world::{Sighting, World, cell_at, centre_of};

use crate::Session;
use crate::session::Update;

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
    crate::serve(OrtsSession::new(bot));
}

/// Keeps a [`Bot`]'s world up to date from delta views, and writes its answers.
pub struct OrtsSession<B> {
    bot: B,
    game: Option<(World, orders::Memory)>,
}

impl<B: Bot> OrtsSession<B> {
    pub fn new(bot: B) -> Self {
        Self { bot, game: None }
    }
}

impl<B: Bot> Session for OrtsSession<B> {
    fn respond(&mut self, message: &str, answer: &mut Vec<u8>) -> serde_json::Result<()> {
        let Some((world, memory)) = &mut self.game else {
            let start: Start<Setup> = serde_json::from_str(message)?;
            self.game = Some((World::new(start.setup.settings), orders::Memory::new(start.seed)));
            return serde_json::to_writer(
                answer,
                &Answer::<Action> { delta: true, ..Answer::default() },
            );
        };
        let Update { tick, view: Some(view), events } = serde_json::from_str(message)? else {
            return Ok(());
        };
        world.update(tick, &view, events);
        let mut orders = Orders::new(world, memory);
        self.bot.tick(world, &mut orders);
        serde_json::to_writer(answer, &orders.into_answer())
    }
}
