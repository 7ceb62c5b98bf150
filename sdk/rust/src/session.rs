//! The run loop, for any game.

use std::io::Write;

use arena_protocol::{Answer, Start};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{input, platform};

/// A bot's side of one game, as a function from lines to lines.
pub trait Session {
    /// Appends the answer to `message` to `answer`, with no line ending. `end` gets none.
    ///
    /// # Errors
    ///
    /// When the message is not what the protocol promises.
    fn respond(&mut self, message: &str, answer: &mut Vec<u8>) -> serde_json::Result<()>;
}

/// A bot's side of one game that has begun, in that game's own types.
pub trait Seat {
    type Setup: DeserializeOwned;
    type View: DeserializeOwned;
    type Event: DeserializeOwned;
    type Action: Serialize;

    /// Whether it asks for changes in place of full views.
    const WANTS_DELTA: bool = false;

    fn tick(
        &mut self,
        tick: u32,
        view: Self::View,
        events: Vec<Self::Event>,
    ) -> Answer<Self::Action>;

    /// Lets a seat read a message and write its answer with less fuel than serde takes. `None`
    /// leaves the message to serde and [`tick`](Self::tick).
    fn respond_quickly(
        &mut self,
        _message: &str,
        _answer: &mut Vec<u8>,
    ) -> Option<serde_json::Result<()>> {
        None
    }

    /// Hears what is still owed when the game is over.
    fn end(&mut self, _events: Vec<Self::Event>) {}
}

/// Reads messages for a [`Seat`], and writes its answers.
pub struct TypedSession<S, F> {
    begin: Option<F>,
    seat: Option<S>,
}

impl<S: Seat, F: FnOnce(Start<S::Setup>) -> S> TypedSession<S, F> {
    /// `begin` is given the first message.
    pub fn new(begin: F) -> Self {
        Self { begin: Some(begin), seat: None }
    }
}

impl<S: Seat, F: FnOnce(Start<S::Setup>) -> S> Session for TypedSession<S, F> {
    fn respond(&mut self, message: &str, answer: &mut Vec<u8>) -> serde_json::Result<()> {
        let Some(seat) = &mut self.seat else {
            let start = serde_json::from_str(message)?;
            self.seat = self.begin.take().map(|begin| begin(start));
            return serde_json::to_writer(
                answer,
                &Answer::<S::Action> { delta: S::WANTS_DELTA, ..Answer::default() },
            );
        };
        if let Some(outcome) = seat.respond_quickly(message, answer) {
            return outcome;
        }
        match serde_json::from_str(message)? {
            Update { tick, view: Some(view), events } => {
                serde_json::to_writer(answer, &seat.tick(tick, view, events))
            }
            Update { events, .. } => {
                seat.end(events);
                Ok(())
            }
        }
    }
}

/// Answers the host until stdin ends.
///
/// # Panics
///
/// When a message cannot be read, which means that the host plays another game.
pub fn serve(mut session: impl Session) {
    let mut stdout = platform::stdout();
    let (mut message, mut answer) = (input::first_line().to_owned(), Vec::new());
    while !message.is_empty() {
        if let Err(error) = session.respond(&message, &mut answer) {
            panic!("cannot read the host's message ({error}); is this bot for another game?");
        }
        if !answer.is_empty() {
            answer.push(b'\n');
            if stdout.write_all(&answer).and_then(|()| stdout.flush()).is_err() {
                return;
            }
        }
        answer.clear();
        input::read_line(&mut message);
    }
}

/// A `tick` or, with no view, an `end`.
///
/// Reading a tagged [`Message`](arena_protocol::Message) buffers it whole, which costs more fuel.
#[derive(Deserialize)]
struct Update<V, E> {
    #[serde(default)]
    tick: u32,
    view: Option<V>,
    events: Vec<E>,
}
