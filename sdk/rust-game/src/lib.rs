//! Write arena games in Rust.
//!
//! Implement [`Rules`] and [`Game`], as a built-in game does, and hand them to a [`Program`]. That
//! speaks the game protocol for you. A [`Pen`] collects the [`Shape`]s that the replay viewer
//! shows. `arena game new DIR --lang rust` writes a whole example.
//!
//! The host judges a bout by its summed ranks, and sends bots whole views. So a program never calls
//! [`Rules::judge`], [`Rules::explain`] or [`Rules::for_trial`], and never asks for a delta.
//!
//! ```
//! use arena_game_kit::{Pen, Program, Rules, json};
//!
//! /// All that a game's `main` does.
//! fn run<R: Rules>() {
//!     Program::<R>::default().pictures(|_, _| [8.0, 8.0], |_, pen| draw(pen)).run();
//! }
//!
//! fn draw(pen: &mut Pen) {
//!     pen.circle(4.0, 4.0, 0.5).seat(1);
//! }
//!
//! let mut pen = Pen::default();
//! draw(&mut pen);
//! let circle = json!({"shape": "circle", "x": 4.0, "y": 4.0, "radius": 0.5, "seat": 1});
//! assert_eq!(json!(pen), json!([circle]));
//! ```

mod pen;
mod session;

pub use arena_envelope::{Geometry, Shape};
pub use arena_game::*;
pub use arena_sdk::log;
pub use serde_json::json;
use serde_json::{Map, Value};

pub use crate::pen::Pen;
use crate::session::GameSession;

/// A game's rules, and what else the host is to know of it.
pub struct Program<R: Rules> {
    fields: Map<String, Value>,
    stage: Option<Stage<R::Game>>,
    draw: Option<fn(&R::Game, &mut Pen)>,
}

type Stage<G> = fn(&G, &mut Pen) -> [f32; 2];

impl<R: Rules> Default for Program<R> {
    fn default() -> Self {
        Self { fields: Map::new(), stage: None, draw: None }
    }
}

impl<R: Rules> Program<R> {
    /// Sets a field of the answer to `describe`, such as `rules`, `max_ticks` or `limits`.
    pub fn describe(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.fields.insert(field.to_owned(), value.into());
        self
    }

    /// `stage` draws what never changes, and gives the picture's width and height. `draw` draws the
    /// rest, after every tick.
    pub fn pictures(self, stage: Stage<R::Game>, draw: fn(&R::Game, &mut Pen)) -> Self {
        Self { stage: Some(stage), draw: Some(draw), ..self }
    }

    /// Answers the host until stdin ends.
    pub fn run(self) {
        arena_sdk::serve(GameSession::new(self));
    }
}
