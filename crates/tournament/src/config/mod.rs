//! `tournament.toml`.

mod document;
mod limits;
mod overlay;
mod params;
mod server;

use std::collections::BTreeMap;

use arena_envelope::Params;
use arena_game::{SettingError, check_range};
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

pub use document::{ConfigError, Document, MAX_FILE_BYTES};
pub use limits::{Guards, LimitSettings};
pub use overlay::{lay_over, likeliest, read_over, suggest};
pub use params::parse_params;
pub use server::ServerSettings;

use crate::{Draw, Format, Structure};

pub(crate) const MAX_POSITIONS: u32 = 100_000;
/// The longest name of an entrant.
pub(crate) const MAX_NAME_CHARS: usize = 64;

/// A tournament, checked as far as is possible without knowing the game or opening a file.
#[derive(Clone, Debug)]
pub struct Config {
    pub name: String,
    pub game: String,
    pub structure: Structure,
    pub positions: u32,
    /// `None` for two, or as near as the game allows.
    pub seats: Option<usize>,
    pub max_groups: u32,
    /// A path with one `*`, which matches further entries and names them.
    pub entries: Option<String>,
    /// The organiser's share of the draw, as text.
    pub seed: String,
    /// `None` for the latest.
    pub runtime: Option<u32>,
    /// The `[limits]` table, to be laid over the game's defaults.
    pub limits: Value,
    pub server: ServerSettings,
    /// The `[rules]` table, for the game to read.
    pub rules: Value,
    /// In the file's order, withdrawn ones included.
    pub bots: Vec<Entry>,
}

/// One `[[bots]]` table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Entry {
    pub name: String,
    /// A path relative to the file, or `builtin:NAME`. It can be left out for a match of `entries`.
    pub source: String,
    /// The contestant's share of the draw.
    pub number: Option<i64>,
    /// It plays no games, but its number stays in the draw.
    pub withdrawn: bool,
    /// In a game whose entries are source in several classes, this entry's, whatever its source says.
    #[serde(deserialize_with = "number_or_text")]
    #[schemars(with = "Option<Value>", extend("type" = ["string", "number"]))]
    pub class: Option<String>,
    /// What the bot finds as `params` in its first message. They are part of its identity.
    pub params: Params,
}

fn number_or_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let text =
        |value: Value| value.as_str().map_or(value.to_string(), |it| it.trim().to_lowercase());
    Ok(Option::deserialize(deserializer)?.map(text))
}

/// A tournament for arena.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "tournament.toml")]
struct File<L = Map<String, Value>, S = Map<String, Value>, R = Map<String, Value>, B = Value> {
    name: String,
    /// One of those that `arena games` lists, or the path of a game program.
    game: String,
    format: Format,
    /// Of a Swiss. By default two more than a knock-out would have.
    rounds: Option<u32>,
    /// After a round robin or a Swiss, this many of the best play a knock-out.
    playoff: Option<u32>,
    /// Every pairing plays a bout on each.
    positions: u32,
    /// Entrants in each game; by default two, or as near as the game allows.
    seats: Option<usize>,
    /// With three or more seats and more possible groups than this, a balanced sample plays.
    max_groups: u32,
    /// A path with one `*`, such as `submissions/*.wasm`. Each match is an entry, named after what the `*` matched.
    entries: Option<String>,
    /// A number or any text. Keep it long and secret until entries close.
    #[schemars(extend("type" = ["string", "number"]))]
    seed: Value,
    /// An earlier version of the runtime to play on; by default the latest.
    runtime: Option<u32>,
    limits: L,
    server: S,
    /// The game's own settings.
    rules: R,
    bots: Vec<B>,
}

/// The JSON Schema of a file whose `[rules]` are an `R`.
pub fn schema<R: JsonSchema>() -> Schema {
    // Tables are read over their defaults: a key may be missing, but may not be unknown.
    let as_read = RecursiveTransform(|schema: &mut Schema| {
        if let Some(properties) = schema.get("properties") {
            let is_entry = properties.get("source").is_some();
            schema.remove("required");
            schema.ensure_object().extend(is_entry.then(|| ("required".into(), ["name"].into())));
            schema.insert("additionalProperties".into(), false.into());
        }
    });
    let settings = schemars::generate::SchemaSettings::draft2020_12().with_transform(as_read);
    settings
        .into_generator()
        .into_root_schema_for::<File<LimitSettings, ServerSettings, R, Entry>>()
}

impl Default for File {
    fn default() -> Self {
        Self {
            name: "Tournament".to_owned(),
            game: "orts".to_owned(),
            format: Format::RoundRobin,
            rounds: None,
            playoff: None,
            positions: 4,
            seats: None,
            max_groups: 200,
            entries: None,
            seed: Value::Null,
            runtime: None,
            limits: Map::new(),
            server: Map::new(),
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
        Draw::new(&self.seed, self.numbers())
    }

    /// The contestants' shares of the draw, sorted.
    pub fn numbers(&self) -> Vec<i64> {
        let mut numbers: Vec<i64> = self.bots.iter().filter_map(|entry| entry.number).collect();
        numbers.sort_unstable();
        numbers
    }

    fn from_value(root: &Value) -> Result<Self, SettingError> {
        let file: File = read_over(root).map_err(advise_table)?;
        check_range("positions", file.positions, 1..=MAX_POSITIONS)?;
        let structure =
            Structure { format: file.format, rounds: file.rounds, playoff: file.playoff };
        structure.check(file.positions)?;
        check_range("max_groups", file.max_groups, 1..=100_000)?;
        check_text("name", &file.name, 200)?;
        if file.entries.as_ref().is_some_and(|pattern| pattern.matches('*').count() != 1) {
            return Err(SettingError::new(
                "entries",
                "must have exactly one *, as in \"submissions/*.wasm\"",
            ));
        }
        let seed = match file.seed {
            Value::Null => "0".to_owned(),
            Value::String(text) => text,
            Value::Number(number) => number.to_string(),
            _ => return Err(SettingError::new("seed", "must be a number or text in quotes")),
        };
        let limits = file.limits.into();
        // The game's own defaults are not known yet, but a mistake is found all the same.
        LimitSettings::default().overlaid(&limits).map_err(|error| error.within("limits"))?;
        let server = ServerSettings::read(&file.server.into(), file.positions)
            .map_err(|it| it.within("server"))?;
        let limit = file.format.max_entrants();
        if file.bots.len() > limit {
            return Err(SettingError::new(
                "bots",
                format!("has {} entries, and the limit is {limit}", file.bots.len()),
            ));
        }
        let mut names = BTreeMap::new();
        let read_entry = |(index, table)| {
            read_entry(table, &mut names, file.entries.is_some())
                .map_err(|error| error.within(format!("bots[{index}]")))
        };
        let bots = file.bots.iter().enumerate().map(read_entry).collect::<Result<_, _>>()?;
        Ok(Self {
            name: file.name,
            game: file.game,
            structure,
            positions: file.positions,
            seats: file.seats,
            max_groups: file.max_groups,
            entries: file.entries,
            seed,
            runtime: file.runtime,
            limits,
            server,
            rules: file.rules.into(),
            bots,
        })
    }
}

/// `names` maps each earlier name, in lower case, to its spelling.
fn read_entry(
    table: &Value,
    names: &mut BTreeMap<String, String>,
    has_pattern: bool,
) -> Result<Entry, SettingError> {
    let mut entry: Entry = read_over(table)?;
    (entry.name, entry.source) = (entry.name.trim().to_owned(), entry.source.trim().to_owned());
    if entry.name.is_empty() {
        return Err(SettingError::new("name", "is missing; add a line such as name = \"my-bot\""));
    } else if entry.source.is_empty() && !has_pattern && !entry.withdrawn {
        return Err(SettingError::new(
            "source",
            "is missing; add a line such as source = \"my-bot.wasm\"",
        ));
    }
    check_name(&entry.name)?;
    entry.params =
        params::check_params(entry.params).map_err(|it| SettingError::new("params", it))?;
    if let Some(earlier) = names.insert(entry.name.to_lowercase(), entry.name.clone()) {
        return Err(SettingError::new(
            "name",
            format!("repeats the name {earlier:?}; give each bot its own"),
        ));
    }
    Ok(entry)
}

/// Checks that `name` will do for an entrant.
pub fn check_name(name: &str) -> Result<(), SettingError> {
    check_text("name", name, MAX_NAME_CHARS)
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

/// A key that is unknown at the top may belong in one of the tables.
fn advise_table(mut error: SettingError) -> SettingError {
    if !error.key.contains(['.', '[']) && error.problem.contains("not a setting here; use one of") {
        let key = &error.key;
        let is_limit = serde_json::json!(LimitSettings::default()).get(key).is_some();
        error.problem += &match is_limit {
            true => format!("; did you mean `limits.{key}`?"),
            false => format!("; if it is a setting of the game, write `rules.{key}`"),
        };
    }
    error
}
