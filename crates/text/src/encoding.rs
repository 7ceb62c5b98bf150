//! From bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// The bytes are neither UTF-8 nor UTF-16.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: it is not text; save the file as UTF-8")]
pub struct NotText {
    /// The first line that could not be read, from 1.
    pub line: usize,
}

/// Reads UTF-8, or the encoding that a byte order mark names. The mark is dropped.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    match UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, _, true) => {
            let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            Err(NotText { line: 1 + before.matches('\n').count() })
        }
    }
}

/// For the files that old programs write: Excel's plain CSV, and warriors from the 1990s.
pub fn decode_windows_1252(bytes: &[u8]) -> Cow<'_, str> {
    WINDOWS_1252.decode(bytes).0
}

/// For bytes that must be UTF-8 and are read as they are, such as a line of JSON.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    &bytes[Encoding::for_bom(bytes).filter(|it| it.0 == UTF_8).map_or(0, |it| it.1)..]
}

/// Turns CRLF and a lone CR into LF.
pub fn with_unix_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_names_the_encoding_and_is_dropped() {
        for bytes in
            [&b"\xc3\xa9"[..], b"\xef\xbb\xbf\xc3\xa9", b"\xff\xfe\xe9\0", b"\xfe\xff\0\xe9"]
        {
            assert_eq!(decode(bytes).unwrap(), "é");
        }
        assert_eq!(
            [without_bom(b"\xef\xbb\xbf{"), without_bom(b"\xff\xfe")],
            [&b"{"[..], b"\xff\xfe"]
        );
    }

    #[test]
    fn the_first_bad_line_is_named() {
        assert_eq!(decode(b"a\nb\n\xe9\n\xe9"), Err(NotText { line: 3 }));
    }
}
