use std::fmt::Display;
use std::ops::RangeInclusive;

/// A setting that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{key}` {problem}")]
pub struct SettingError {
    /// The dotted path within its table, such as `stats.marine.hp`.
    pub key: String,
    /// The rest of a sentence that starts with the key, and says what would do.
    pub problem: String,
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
    Err(SettingError { key: key.to_string(), problem })
}
