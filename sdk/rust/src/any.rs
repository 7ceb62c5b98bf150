//! Bots for any game, which read their views as plain JSON.
//!
//! ```no_run
//! arena_sdk::any::run(|view, rng| {
//!     let legal = view["legal"].as_array()?;
//!     legal.get(rng.below(legal.len())).cloned()
//! });
//! ```

use arena_protocol::{Answer, Start};
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::{Rng, Seat, TypedSession, serve};

/// Plays one game. `choose` is given each view and a seeded generator, and gives an action or none.
pub fn run(choose: impl FnMut(&Value, &mut Rng) -> Option<Value>) {
    serve(TypedSession::new(|start: Start<IgnoredAny>| Chooser {
        choose,
        rng: Rng::new(start.seed),
    }));
}

struct Chooser<F> {
    choose: F,
    rng: Rng,
}

impl<F: FnMut(&Value, &mut Rng) -> Option<Value>> Seat for Chooser<F> {
    type Setup = IgnoredAny;
    type View = Value;
    type Event = IgnoredAny;
    type Action = Value;

    fn tick(&mut self, _tick: u32, view: Value, _events: Vec<IgnoredAny>) -> Answer<Value> {
        let actions = (self.choose)(&view, &mut self.rng).into_iter().collect();
        Answer { actions, ..Answer::default() }
    }
}
