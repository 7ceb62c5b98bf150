//! Reads the files that a game's settings name, so that the rules hold their text and no path.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arena_game::TextFile;
use arena_text::{decode, with_unix_newlines};
use arena_tournament::config::{ConfigError, Document};
use serde_json::{Value, json};

use crate::GameInfo;
use crate::game_info::AnyRules;
use crate::source::path_from;

/// Two such files fit in the first line of a replay, even with their line endings escaped.
const MAX_BYTES: u64 = 3 << 19;

pub(crate) fn read_rules(
    game: &GameInfo,
    table: &Value,
    document: &Document,
) -> Result<Arc<dyn AnyRules>, ConfigError> {
    let (mut table, mut paths) = (table.clone(), Vec::<(&str, PathBuf)>::new());
    let in_file =
        |path: &Path, problem| ConfigError { origin: path.display().to_string(), problem };
    for key in game.files.iter().map(String::as_str) {
        let Some(name) = table[key].as_str() else { continue };
        let path = path_from(document.folder_of(&format!("rules.{key}")), name.trim());
        table[key] = json!(TextFile { text: read_text(&path).map_err(|it| in_file(&path, it))? });
        paths.push((key, path));
    }
    game.reader.read_settings(&table).map_err(|error| {
        match paths.iter().find(|(key, _)| *key == error.key) {
            Some((_, path)) => in_file(path, error.problem),
            None => document.blame(error.within("rules")),
        }
    })
}

/// The same text however it was saved, so that it makes the same bouts.
fn read_text(path: &Path) -> Result<String, String> {
    let (mut bytes, unreadable) = (Vec::new(), |error| format!("cannot read it: {error}"));
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err("it is not a file".to_owned());
    }
    // In UTF-16 it is twice as long.
    File::open(path)
        .and_then(|it| it.take(2 * MAX_BYTES + 2).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    let check_size = |length: usize| match length as u64 {
        ..=MAX_BYTES => Ok(()),
        _ => Err(format!("it is over the limit of {} KiB", MAX_BYTES >> 10)),
    };
    check_size(bytes.len() / 2)?;
    let text = with_unix_newlines(&decode(&bytes).map_err(|error| error.to_string())?);
    check_size(text.len())?;
    Ok(text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n"))
}
