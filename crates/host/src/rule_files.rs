//! Reads the files that a game's settings name, so that the rules hold their text and no path.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use arena_game::TextFile;
use arena_text::{decode, with_unix_newlines};
use arena_tournament::config::{ConfigError, Document, suggest};
use serde_json::{Value, json};

use crate::game_info::AnyRules;
use crate::source::path_from;
use crate::{GameInfo, Source};

/// Two such files fit in the first line of a replay, even with their line endings escaped.
const MAX_BYTES: u64 = 3 << 19;

pub(crate) fn read_rules(
    game: &GameInfo,
    table: &Value,
    document: &Document,
) -> Result<Arc<dyn AnyRules>, ConfigError> {
    let (mut table, mut origins) = (table.clone(), Vec::<(String, String)>::new());
    for key in &game.files {
        let Some(given) = table.get_mut(key) else { continue };
        let setting = format!("rules.{key}");
        let (folder, origin) = (document.folder_of(&setting), document.origin(&setting).to_owned());
        let mut read = |key: String, value: &mut Value| {
            let Some(name) = value.as_str() else { return Ok(()) };
            let (origin, text) = match Source::parse(name.trim(), folder) {
                Source::Builtin(name) if !game.maps.is_empty() => {
                    (origin.clone(), built_in_text(game, &name))
                }
                _ => {
                    let path = path_from(folder, name.trim());
                    let hint = match game.maps.iter().find(|it| it.name == name.trim()) {
                        Some(map) => format!("; the built-in map is builtin:{}", map.name),
                        None => String::new(),
                    };
                    (path.display().to_string(), read_text(&path).map_err(|it| it + &hint))
                }
            };
            origins.push((key, origin.clone()));
            *value = json!(TextFile {
                text: tidy(&text.map_err(|problem| ConfigError { origin, problem })?)
            });
            Ok(())
        };
        // Where a list is wanted, one file will do.
        if given.is_string() && game.default_settings()[key].is_array() {
            *given = json!([given.take()]);
        }
        match given {
            Value::Array(list) => list
                .iter_mut()
                .enumerate()
                .try_for_each(|(index, it)| read(format!("{key}[{index}]"), it))?,
            single => read(key.clone(), single)?,
        }
    }
    game.reader.read_settings(&table).map_err(|error| {
        match origins.into_iter().find(|(key, _)| *key == error.key) {
            Some((_, origin)) => ConfigError { origin, problem: error.problem },
            None => document.blame(error.within("rules")),
        }
    })
}

fn built_in_text(game: &GameInfo, name: &str) -> Result<String, String> {
    let unknown = || {
        format!(
            "there is no built-in map {name:?}; {}",
            suggest(name, game.maps.iter().map(|it| it.name))
        )
    };
    game.maps.iter().find(|it| it.name == name).map(|it| it.text.to_owned()).ok_or_else(unknown)
}

/// The same text however it was saved, so that it makes the same bouts.
fn tidy(text: &str) -> String {
    text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

fn read_text(path: &Path) -> Result<String, String> {
    let unreadable = |error| format!("cannot read it: {error}");
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err("it is not a file".to_owned());
    }
    // In UTF-16 it is twice as long.
    let bytes = arena_disk::read_up_to(path, 2 * MAX_BYTES + 2).map_err(unreadable)?;
    let check_size = |length: usize| match length as u64 {
        ..=MAX_BYTES => Ok(()),
        _ => Err(format!("it is over the limit of {} KiB", MAX_BYTES >> 10)),
    };
    check_size(bytes.len() / 2)?;
    let text = with_unix_newlines(&decode(&bytes).map_err(|error| error.to_string())?);
    check_size(text.len()).map(|()| text)
}
