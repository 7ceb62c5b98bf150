//! `tournament.toml`.

mod document;
mod limits;
mod overlay;

use std::collections::BTreeMap;

use arena_game::{SettingError, check_range};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use document::{ConfigError, Document, MAX_FILE_BYTES};
pub use limits::{Guards, Limits};
pub use overlay::{read_over, suggest};

use crate::Draw;

pub const MAX_POSITIONS: u32 = 100_000;
pub const MAX_ENTRANTS: usize = 10_000;
pub const MAX_NAME_CHARS: usize = 64;

/// A tournament, checked as far as is possible without knowing the game or opening a file.
#[derive(Clone, Debug)]
pub struct Config {
    pub name: String,
    pub game: String,
    pub positions: u32,
    /// The organiser's share of the draw, as text.
    pub seed: String,
    pub limits: Limits,
    /// The `[rules]` table, for the game to read.
    pub rules: Value,
    /// In the file's order, withdrawn ones included.
    pub bots: Vec<Entry>,
}

/// One `[[bots]]` table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    /// A path relative to the file, or `builtin:NAME`.
    pub source: String,
    /// The contestant's share of the draw.
    pub number: Option<i64>,
    /// It plays no games, but its number stays in the draw.
    pub withdrawn: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Format {
    RoundRobin,
}

/// The top level of the file.
#[derive(Serialize, Deserialize)]
struct File {
    name: String,
    game: String,
    format: Format,
    positions: u32,
    seed: Value,
    limits: Map<String, Value>,
    rules: Map<String, Value>,
    bots: Vec<Value>,
}

impl Default for File {
    fn default() -> Self {
        Self {
            name: "Tournament".to_owned(),
            game: "orts".to_owned(),
            format: Format::RoundRobin,
            positions: 4,
            seed: Value::Null,
            limits: Map::new(),
            rules: Map::new(),
            bots: Vec::new(),
        }
    }
}

impl Config {
    /// # Errors
    ///
    /// Names the line of the first setting that cannot be used.
    pub fn read(document: &Document) -> Result<Self, ConfigError> {
        Self::from_value(document.root()).map_err(|error| document.blame(error))
    }

    pub fn draw(&self) -> Draw {
        Draw::new(&self.seed, self.bots.iter().filter_map(|entry| entry.number))
    }

    fn from_value(root: &Value) -> Result<Self, SettingError> {
        let file: File = read_over(root)?;
        check_range("positions", file.positions, 1..=MAX_POSITIONS)?;
        check_text("name", &file.name, 200)?;
        let seed = match file.seed {
            Value::Null => "0".to_owned(),
            Value::String(text) => text,
            Value::Number(number) => number.to_string(),
            _ => return Err(SettingError::new("seed", "must be a number or text in quotes")),
        };
        let limits = Limits::read(&file.limits.into()).map_err(|error| error.within("limits"))?;
        if file.bots.len() > MAX_ENTRANTS {
            return Err(SettingError::new(
                "bots",
                format!("has {} entries, and the limit is {MAX_ENTRANTS}", file.bots.len()),
            ));
        }
        let mut names = BTreeMap::new();
        let read_entry = |(index, table)| {
            read_entry(table, &mut names).map_err(|error| error.within(format!("bots[{index}]")))
        };
        let bots = file.bots.iter().enumerate().map(read_entry).collect::<Result<_, _>>()?;
        Ok(Self {
            name: file.name,
            game: file.game,
            positions: file.positions,
            seed,
            limits,
            rules: file.rules.into(),
            bots,
        })
    }
}

/// `names` maps each earlier name, in lower case, to its spelling.
fn read_entry(table: &Value, names: &mut BTreeMap<String, String>) -> Result<Entry, SettingError> {
    let mut entry: Entry = read_over(table)?;
    (entry.name, entry.source) = (entry.name.trim().to_owned(), entry.source.trim().to_owned());
    if entry.name.is_empty() {
        return Err(SettingError::new("name", "is missing; add a line such as name = \"my-bot\""));
    } else if entry.source.is_empty() {
        return Err(SettingError::new(
            "source",
            "is missing; add a line such as source = \"my-bot.wasm\"",
        ));
    }
    check_text("name", &entry.name, MAX_NAME_CHARS)?;
    if let Some(earlier) = names.insert(entry.name.to_lowercase(), entry.name.clone()) {
        return Err(SettingError::new(
            "name",
            format!("repeats the name {earlier:?}; give each bot its own"),
        ));
    }
    Ok(entry)
}

fn check_text(key: &str, text: &str, max_chars: usize) -> Result<(), SettingError> {
    if text.chars().count() > max_chars {
        Err(SettingError::new(key, format!("is longer than {max_chars} characters; shorten it")))
    } else if text.contains(char::is_control) {
        Err(SettingError::new(key, format!("{text:?} holds a control character; remove it")))
    } else {
        Ok(())
    }
}
