//! Compares files with what they should hold.

use std::fs;
use std::path::Path;

use serde_json::Value;

/// `None` unless it is a file of at most so many bytes.
pub(crate) fn read_if_within(path: &Path, max_bytes: u64) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|it| it.is_file() && it.len() <= max_bytes)?;
    fs::read(path).ok()
}

/// Without the line endings and byte order mark that Git or an editor adds to text.
pub(crate) fn as_written(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = arena_text::without_bom(bytes).to_vec();
    bytes.retain(|&byte| byte != b'\r');
    bytes
}

/// Whether the file holds the text `expected`.
pub(crate) fn has_text(path: &Path, expected: &[u8]) -> bool {
    read_if_within(path, 2 * expected.len() as u64 + 3)
        .is_some_and(|found| as_written(&found) == as_written(expected))
}

/// Whether the file holds `expected`, less any fields that were added after it was written.
pub(crate) fn has_older_json(path: &Path, expected: &[u8]) -> bool {
    fn is_within(old: &Value, new: &Value) -> bool {
        match (old, new) {
            (Value::Object(old), Value::Object(new)) => {
                // Versions add a field here and there. A file that lacks most has been gutted.
                2 * old.len() > new.len()
                    && old
                        .iter()
                        .all(|(key, old)| new.get(key).is_some_and(|new| is_within(old, new)))
            }
            (Value::Array(old), Value::Array(new)) => {
                old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_within(old, new))
            }
            _ => old == new,
        }
    }
    let parse = |bytes: &[u8]| serde_json::from_slice::<Value>(arena_text::without_bom(bytes)).ok();
    let found = read_if_within(path, 2 * expected.len() as u64).and_then(|it| parse(&it));
    found.zip(parse(expected)).is_some_and(|(old, new)| is_within(&old, &new))
}
