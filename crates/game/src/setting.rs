use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The contents of a file that a setting names, with LF for line endings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(extend("type" = ["string", "object"])))]
pub struct TextFile {
    pub text: String,
}

/// What is wrong with a [`TextFile`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineError {
    /// From 1.
    pub line: usize,
    pub problem: String,
}

impl LineError {
    pub fn new(line: usize, problem: impl Display) -> Self {
        Self { line, problem: problem.to_string() }
    }

    /// Blames the setting `key`, which the host turns back into the file's path.
    pub fn in_file(self, key: &str) -> SettingError {
        SettingError::new(key, format!("line {}: {}", self.line, self.problem))
    }
}

/// A setting that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{key}` {problem}")]
pub struct SettingError {
    /// The dotted path within its table, such as `stats.marine.hp`.
    pub key: String,
    /// The rest of a sentence that starts with the key, and says what would do.
    pub problem: String,
}

impl SettingError {
    pub fn new(key: impl Display, problem: impl Display) -> Self {
        Self { key: key.to_string(), problem: problem.to_string() }
    }

    /// The same error, as seen from outside `table`.
    pub fn within(self, table: impl Display) -> Self {
        let dot = if self.key.is_empty() { "" } else { "." };
        Self { key: format!("{table}{dot}{}", self.key), ..self }
    }
}

/// Checks that the setting `key` lies in `range`.
pub fn check_range<T: PartialOrd + Display>(
    key: impl Display,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), SettingError> {
    if range.contains(&value) {
        return Ok(());
    }
    let problem = format!("is {value}, but must be from {} to {}", range.start(), range.end());
    Err(SettingError::new(key, problem))
}
