//! Games that are programs. Most of these tests use games that give canned answers.

mod broken;
mod checking;
mod examples;
mod keeping;
mod playing;
mod serving;
mod transit;

use arena_test_bots::games::{self, BOTH_DUE, DESCRIPTION, FIRST_WINS};

use crate::folder::Folder;
use crate::wat;

/// Plays `game.wat`.
const PLAY: &str = "play builtin:idle builtin:random --game game.wat";

/// A folder whose `game.wat` is `game`.
fn folder_with(game: &str) -> Folder {
    let folder = Folder::new();
    folder.write("game.wat", game);
    folder
}

/// Seat 0 wins after two ticks.
pub(crate) fn short_game() -> String {
    games::saying(&[BOTH_DUE, BOTH_DUE, FIRST_WINS])
}

/// The same, but [`spoiler`] makes it crash.
pub(crate) fn fragile_game() -> String {
    games::module(DESCRIPTION, &[BOTH_DUE, BOTH_DUE, FIRST_WINS], &games::crash_on_a_long_action())
}

pub(crate) fn spoiler() -> String {
    wat::saying(r#"{"actions":["an action that the game does not expect"]}"#)
}

fn hash_of(game: &str) -> String {
    blake3::hash(game.as_bytes()).to_string()
}
