//! Makes a bot's text safe to show.

/// Spells out every character that could steer a terminal or reorder a line. Keeps LF and tab.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\t' => safe.push(character),
            '\0'..='\x1f'
            | '\x7f'..='\u{9f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' => {
                safe.extend(character.escape_debug());
            }
            _ => safe.push(character),
        }
    }
    safe
}

/// The first `limit` bytes or so, made [`printable`], with `…` where more was cut.
pub fn excerpt(bytes: impl AsRef<[u8]>, limit: usize) -> String {
    let bytes = bytes.as_ref();
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(limit)]);
    if bytes.len() <= limit {
        printable(&text)
    } else {
        printable(text.trim_end_matches(char::REPLACEMENT_CHARACTER)) + "…"
    }
}

/// An [`excerpt`] of a JSON reader's error without its line and column, which would count from the
/// start of a part that nobody sees alone.
pub fn json_cause(error: &impl ToString) -> String {
    let message = error.to_string();
    excerpt(message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause), 200)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("é\x1b[2J\u{9b}\r\u{202e}\n"), "é\\u{1b}[2J\\u{9b}\\r\\u{202e}\n");
    }

    #[test]
    fn an_excerpt_never_splits_a_character() {
        assert_eq!((excerpt("aé", 2), excerpt("aé", 3)), ("a…".to_owned(), "aé".to_owned()));
    }
}
