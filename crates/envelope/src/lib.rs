//! The part of the bot protocol that is the same in every game.
//!
//! Each message is one JSON object on one line. The host writes a [`Message`] to the bot's stdin,
//! and the bot writes an [`Answer`] to its stdout for `start` and for every `tick`. The first
//! message holds a [`Start`], which gives the bot its seat and its [`Limits`]. An illegal action
//! comes back as a [`Rejection`]. Each game supplies the payloads; `arena-protocol` has those of
//! the built-in games.
//!
//! Both sides ignore fields that they do not know.
//!
//! ```
//! use arena_envelope::{Answer, Message};
//!
//! let line = r#"{"type": "tick", "tick": 0, "view": 21, "events": []}"#;
//! let message: Message<(), u32, ()> = serde_json::from_str(line)?;
//! let Message::Tick { view, .. } = message else { panic!("it is a tick") };
//! let answer = Answer { actions: vec![2 * view], ..Answer::default() };
//! assert_eq!(serde_json::to_string(&answer)?, r#"{"actions":[42]}"#);
//! # Ok::<(), serde_json::Error>(())
//! ```

mod drawing;
mod shape;

use serde::{Deserialize, Serialize};

pub use drawing::{Drawing, Figure};
pub use shape::{Geometry, Shape};

/// The protocol version that [`Start::protocol`] carries.
pub const VERSION: u32 = 1;

/// The most actions read from one answer. The rest are dropped, with one [`Rejection`].
pub const MAX_ACTIONS: usize = 4096;

/// A line from the host, for a game with setup `S`, view `V` and events `E`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message<S, V, E> {
    /// The first message of a game.
    Start(Start<S>),
    /// A request to act.
    Tick {
        /// Counted from 0.
        tick: u32,
        /// What the seat may know now.
        view: V,
        /// Everything that the seat is owed since its last message.
        events: Vec<E>,
    },
    /// The last message. End of file follows, and no answer is expected.
    End {
        /// Each seat's rank; 1 is best.
        ranks: Vec<u32>,
        /// Everything that the seat is owed since its last message.
        events: Vec<E>,
    },
}

/// The body of the first message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(transform = add_params))]
pub struct Start<S> {
    /// The protocol version.
    pub protocol: u32,
    /// The game's name.
    pub game: String,
    /// This bot's seat, counted from 0.
    pub seat: usize,
    /// How many seats the game has.
    pub seats: usize,
    /// The seat's own seed, below 2⁵³. It says nothing about the world's.
    pub seed: u64,
    /// What the bot may use.
    pub limits: Limits,
    /// The game's constants.
    pub setup: S,
}

/// A bot's parameters. If it has any, they are the field `params` beside those of [`Start`].
pub type Params = std::collections::BTreeMap<String, serde_json::Value>;

#[cfg(feature = "schema")]
fn add_params(schema: &mut schemars::Schema) {
    let params = serde_json::json!({"type": "object", "description": "The bot's parameters, if it has any."});
    schema.ensure_object()["properties"]["params"] = params;
}

/// What a bot may use in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Limits {
    /// Fuel for each tick on which the seat is due. Past it the bot is paused until the next.
    pub fuel_per_tick: u64,
    /// Fuel for instantiation and the answer to `start`.
    pub fuel_at_start: u64,
    /// How many ticks in a row may pass without an answer.
    pub max_missed_ticks: u32,
    /// Linear memory, in MiB.
    pub memory_mb: u32,
    /// Bytes of stdout between one message and the next, not counting the last line's ending.
    pub answer_bytes: u32,
    /// Bytes of log kept from one game.
    pub log_bytes: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            fuel_per_tick: 20_000_000,
            fuel_at_start: 5_000_000_000,
            max_missed_ticks: 80,
            memory_mb: 256,
            answer_bytes: 1 << 20,
            log_bytes: 1 << 20,
        }
    }
}

/// A line from the bot. `{}` is always valid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Answer<A> {
    /// What the seat does. An illegal action is rejected alone.
    #[serde(default = "Vec::<A>::new", skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<A>,
    /// Skips this many of the following ticks at no cost. No events are lost.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sleep: u32,
    /// In the answer to `start`: asks for changes in place of full views.
    #[serde(default, skip_serializing_if = "is_default")]
    pub delta: bool,
    /// Shapes for the replay viewer. They have no effect on the game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<Shape>"))]
    pub draw: Vec<Drawing>,
}

impl<A> Default for Answer<A> {
    fn default() -> Self {
        Self { actions: Vec::new(), sleep: 0, delta: false, draw: Vec::new() }
    }
}

/// The body of the event `rejected`, which every game has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Rejection<A = serde_json::Value> {
    /// The action as the bot sent it.
    pub action: A,
    /// Why, in words. The wording may change.
    pub reason: String,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
