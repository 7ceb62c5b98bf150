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
        let value: Value = serde_json::from_str(text.get()).map_err(D::Error::custom)?;
        if depth(&value) > MAX_DEPTH {
            return Err(D::Error::custom(format!("an action is nested at most {MAX_DEPTH} deep")));
        }
        RawValue::from_string(on_one_line(text.get())).map(Self).map_err(D::Error::custom)
    }
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(list) => 1 + list.iter().map(depth).max().unwrap_or(0),
        Value::Object(table) => 1 + table.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
