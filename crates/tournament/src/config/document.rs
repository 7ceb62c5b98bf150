//! Settings together with where each was written, so that an error can point there.

use std::collections::BTreeMap;
use std::path::Path;

use arena_game::SettingError;
use arena_text::{NotText, decode, with_unix_newlines};
use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

/// The largest file that [`Document::parse`] reads.
pub const MAX_FILE_BYTES: usize = 4 << 20;

/// A setting that cannot be used, and where it was written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{origin}: {problem}")]
pub struct ConfigError {
    /// `FILE:LINE`, `FILE`, or a command-line argument.
    pub origin: String,
    pub problem: String,
}

/// A tree of settings from a file, the command line or both.
#[derive(Clone, Debug)]
pub struct Document {
    name: String,
    /// Of its file, if it has one.
    bytes: Vec<u8>,
    root: Value,
    /// By path, such as `bots[1].name`.
    origins: BTreeMap<String, String>,
}

impl Default for Document {
    fn default() -> Self {
        Self {
            name: "the command line".to_owned(),
            bytes: Vec::new(),
            root: Map::new().into(),
            origins: BTreeMap::new(),
        }
    }
}

impl Document {
    /// Reads TOML in UTF-8 or UTF-16. `name` is what errors call the file.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, ConfigError> {
        let fail = |origin: String, problem: String| ConfigError { origin, problem };
        if bytes.len() > MAX_FILE_BYTES {
            return Err(fail(
                name.to_owned(),
                format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20),
            ));
        }
        let text =
            decode(bytes).map(|it| with_unix_newlines(&it)).map_err(|NotText { line }| {
                fail(
                    format!("{name}:{line}"),
                    "this line is not valid text; save the file as UTF-8".to_owned(),
                )
            })?;
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let origin = |offset: usize| {
            format!("{name}:{}", 1 + line_ends.partition_point(|&end| end < offset))
        };
        let explain = |error: toml::de::Error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line =
                text.lines().nth(line_ends.partition_point(|&end| end < offset)).unwrap_or("");
            fail(origin(offset), format!("{}{}", error.message(), syntax_advice(line)))
        };
        let spanned = DeTable::parse(&text).map_err(explain)?;
        let mut origins = BTreeMap::new();
        note_origins(&DeValue::Table(spanned.into_inner()), "", &mut |path, offset| {
            drop(origins.insert(path, origin(offset)))
        });
        let root = to_json(toml::Value::Table(text.parse().map_err(explain)?));
        Ok(Self { name: name.to_owned(), bytes: bytes.to_vec(), root, origins })
    }

    /// Takes settings that came as JSON, from the place called `name`.
    pub fn of_table(name: &str, table: Map<String, Value>) -> Self {
        Self { name: name.to_owned(), root: table.into(), ..Self::default() }
    }

    /// Overrides the setting at a dotted `path`. `value` is TOML, or else is taken as text.
    pub fn set(&mut self, path: &str, value: &str, origin: &str) {
        let (mut slot, mut walked) = (&mut self.root, String::new());
        for key in path.split('.').map(str::trim) {
            if !slot.is_object() {
                *slot = Map::new().into();
            }
            slot = &mut slot[key];
            walked = join(&walked, key);
            self.origins.entry(walked.clone()).or_insert_with(|| origin.to_owned());
        }
        *slot = value.trim().parse().map_or_else(|_| value.trim().into(), to_json);
        self.origins.insert(walked, origin.to_owned());
    }

    /// The file that it was read from, as it was.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn root(&self) -> &Value {
        &self.root
    }

    /// Where the setting at `path` was written, or else the nearest table round it.
    pub fn origin(&self, mut path: &str) -> &str {
        loop {
            if let Some(origin) = self.origins.get(path) {
                return origin;
            }
            let Some(end) = path.rfind(['.', '[']) else { return &self.name };
            path = &path[..end];
        }
    }

    /// Where a relative path in the setting at `path` starts from.
    pub fn folder_of(&self, path: &str) -> &Path {
        let is_from_file = self.origin(path).starts_with(&format!("{}:", self.name));
        Path::new(&self.name).parent().filter(|_| is_from_file).unwrap_or(Path::new(""))
    }

    /// Points `error`, whose key is a path from the top, at its line.
    pub fn blame(&self, error: SettingError) -> ConfigError {
        let origin = self.origin(&error.key).to_owned();
        // The line says which entry it is better than an index does.
        let key = error.key.rsplit_once("].").map_or(&*error.key, |(_, key)| key).to_owned();
        ConfigError { origin, problem: SettingError { key, ..error }.to_string() }
    }
}

fn syntax_advice(line: &str) -> &'static str {
    if line.contains('\\') {
        "; write paths with / in place of \\"
    } else if line.contains(['“', '”', '‘', '’']) {
        "; replace the curly quotes with straight ones"
    } else if line.contains('\u{a0}') {
        "; replace the no-break spaces with plain ones"
    } else {
        ""
    }
}

fn note_origins(value: &DeValue, path: &str, note: &mut impl FnMut(String, usize)) {
    let children: Vec<_> = match value {
        DeValue::Table(table) => table
            .iter()
            .map(|(key, child)| (join(path, key.get_ref()), key.span(), child))
            .collect(),
        DeValue::Array(list) => list
            .iter()
            .enumerate()
            .map(|(index, child)| (format!("{path}[{index}]"), child.span(), child))
            .collect(),
        _ => return,
    };
    for (path, span, child) in children {
        note_origins(child.get_ref(), &path, note);
        note(path, span.start);
    }
}

fn join(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

fn to_json(value: toml::Value) -> Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) if number.is_finite() => number.into(),
        toml::Value::Float(number) => number.to_string().into(),
        toml::Value::Boolean(flag) => flag.into(),
        toml::Value::Datetime(moment) => moment.to_string().into(),
        toml::Value::Array(list) => list.into_iter().map(to_json).collect(),
        toml::Value::Table(table) => {
            table.into_iter().map(|(key, value)| (key, to_json(value))).collect()
        }
    }
}
