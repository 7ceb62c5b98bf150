//! The host's messages. The first is kept, so that a bot can ask about it at any time.

use std::io::{BufRead, BufReader};
use std::sync::{LazyLock, Mutex, PoisonError};

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{clock, platform};

static STDIN: LazyLock<Mutex<BufReader<platform::Stdin>>> =
    LazyLock::new(|| BufReader::with_capacity(1 << 16, platform::stdin()).into());

/// The parameter `key` that the bot was given, as in `bot.wasm,depth=3`, or else `default`.
///
/// # Panics
///
/// When the parameter is not a `T`.
pub fn param<T: DeserializeOwned>(key: &str, default: T) -> T {
    start()["params"].get(key).map_or(default, |value| {
        T::deserialize(value)
            .unwrap_or_else(|error| panic!("the parameter {key} is {value}: {error}"))
    })
}

/// Empty if stdin was.
pub(crate) fn first_line() -> &'static str {
    static LINE: LazyLock<String> = LazyLock::new(|| {
        let mut line = String::new();
        read_line(&mut line);
        line
    });
    &LINE
}

/// Replaces `line`, which is empty at the end of stdin.
pub(crate) fn read_line(line: &mut String) {
    line.clear();
    let _ = STDIN.lock().unwrap_or_else(PoisonError::into_inner).read_line(line);
    clock::note_message();
}

pub(crate) fn start() -> &'static Value {
    static START: LazyLock<Value> =
        LazyLock::new(|| serde_json::from_str(first_line()).unwrap_or_default());
    &START
}
