//! Plays one of the view's `legal`, if the view has such a list.

use std::collections::BTreeMap;

use arena_sdk::protocol::{Answer, Start};
use arena_sdk::serde_json::value::RawValue;
use arena_sdk::{Rng, Seat, TypedSession, serde_json};

type Json = Box<RawValue>;

/// It leaves values as text. That costs little fuel, and gives an action back just as it came.
struct Random(Rng);

impl Seat for Random {
    type Setup = Json;
    type View = Json;
    type Event = Json;
    type Action = Json;

    fn tick(&mut self, _tick: u32, view: Json, _events: Vec<Json>) -> Answer<Json> {
        let fields: BTreeMap<String, &RawValue> =
            serde_json::from_str(view.get()).unwrap_or_default();
        let legal = fields.get("legal").and_then(|it| serde_json::from_str(it.get()).ok());
        let legal: Vec<&RawValue> = legal.unwrap_or_default();
        let choice = legal.get(self.0.below(legal.len()));
        Answer {
            actions: choice.map(|&it| it.to_owned()).into_iter().collect(),
            ..Answer::default()
        }
    }
}

fn main() {
    arena_sdk::serve(TypedSession::new(|start: Start<Json>| Random(Rng::new(start.seed))));
}
