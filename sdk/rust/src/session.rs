//! The run loop, for any game.

use std::io::{BufRead, BufReader, Write};

use serde::Deserialize;

use crate::platform;

/// A bot's side of one game, as a function from lines to lines.
pub trait Session {
    /// Appends the answer to `message` to `answer`, with no line ending. `end` gets none.
    ///
    /// # Errors
    ///
    /// When the message is not what the protocol promises.
    fn respond(&mut self, message: &str, answer: &mut Vec<u8>) -> serde_json::Result<()>;
}

/// Answers the host until stdin ends.
///
/// # Panics
///
/// When a message cannot be read, which means that the host plays another game.
pub fn serve(mut session: impl Session) {
    let (mut stdin, mut stdout) =
        (BufReader::with_capacity(1 << 16, platform::stdin()), platform::stdout());
    let (mut message, mut answer) = (String::new(), Vec::new());
    while stdin.read_line(&mut message).is_ok_and(|length| length > 0) {
        if let Err(error) = session.respond(&message, &mut answer) {
            panic!("cannot read the host's message ({error}); is this bot for another game?");
        }
        if !answer.is_empty() {
            answer.push(b'\n');
            if stdout.write_all(&answer).and_then(|()| stdout.flush()).is_err() {
                return;
            }
        }
        message.clear();
        answer.clear();
    }
}

/// A `tick` or, with no view, an `end`.
///
/// Reading a tagged [`Message`](arena_protocol::Message) buffers it whole, which costs more fuel.
#[derive(Deserialize)]
pub(crate) struct Update<V, E> {
    #[serde(default)]
    pub tick: u32,
    pub view: Option<V>,
    pub events: Vec<E>,
}
