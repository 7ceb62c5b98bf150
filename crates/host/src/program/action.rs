//! A bot's action on its way to a game program.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::channel::on_one_line;

/// How many lists and objects may lie within one another.
const MAX_DEPTH: usize = 32;

/// Any JSON value, as the bot wrote it, that every language's reader takes.
///
/// Others are rejected before the game sees them, or a loser could void a game by crashing its reader.
#[derive(Serialize)]
pub(super) struct Action(Box<RawValue>);

impl<'de> Deserialize<'de> for Action {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = Box::<RawValue>::deserialize(deserializer)?;
        // That fails on a number which no float can hold, and on half of a surrogate pair.
        serde_json::from_str::<Value>(text.get()).map_err(D::Error::custom)?;
        if depth(text.get()) > MAX_DEPTH {
            return Err(D::Error::custom(format!("an action is nested at most {MAX_DEPTH} deep")));
        }
        RawValue::from_string(on_one_line(text.get())).map(Self).map_err(D::Error::custom)
    }
}

/// From the text, since a value that has been read has lost what its repeated keys held.
fn depth(json: &str) -> usize {
    let (mut bytes, mut is_in_string) = (json.bytes(), false);
    let (mut depth, mut deepest) = (0, 0);
    while let Some(byte) = bytes.next() {
        match (byte, is_in_string) {
            (b'"', _) => is_in_string = !is_in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth -= 1,
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}
