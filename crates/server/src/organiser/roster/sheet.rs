//! Turns a file into rows of cells, as a spreadsheet saves it.

use arena_text::{decode_windows_1252, with_unix_newlines};
use unicode_normalization::UnicodeNormalization;

pub(super) const MAX_BYTES: u64 = 4 << 20;

/// The cells of a row that is not empty, and the line that it starts on.
pub(super) type Cells = (u64, Vec<String>);

pub(super) fn decode(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("it is over the limit of {} MiB", MAX_BYTES >> 20));
    }
    // Excel's plain "CSV" is in the system's code page.
    let (text, is_damaged) = match arena_text::decode(bytes) {
        Ok(text) => (text, false),
        Err(_) => {
            let text = decode_windows_1252(bytes);
            let is_damaged = text.contains(char::REPLACEMENT_CHARACTER);
            (text, is_damaged)
        }
    };
    if is_damaged || text.contains('\0') {
        return Err("it is not text; save the sheet as CSV UTF-8".to_owned());
    }
    let text: String = with_unix_newlines(&text).nfc().collect();
    // A list that was copied from a chat has a fence round it.
    Ok(Vec::from_iter(text.lines().map(|line| if line.starts_with("```") { "" } else { line }))
        .join("\n"))
}

pub(super) fn cells(text: &str, separator: u8) -> Vec<Cells> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        // The reader counts the blank lines before a record as part of it.
        let start = record.position()?;
        let blanks = text[start.byte() as usize..].bytes().take_while(|&it| it == b'\n').count();
        let cells: Vec<String> =
            record.iter().map(|cell| unquoted(cell.trim()).to_owned()).collect();
        let has_text = cells.iter().any(|it| !it.trim_matches([',', ';', '\t', ' ']).is_empty());
        has_text.then_some((start.line() + blanks as u64, cells))
    };
    reader.into_records().flatten().filter_map(row).collect()
}

/// After a space, the reader takes quotes for text.
fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(cell)
}
