//! Reads a list of people as a spreadsheet saves it.

use std::cmp::Reverse;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use arena_text::{decode_windows_1252, with_unix_newlines};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};

const MAX_BYTES: u64 = 4 << 20;
/// Headings, without case, spaces or punctuation. The earlier in each list is preferred.
const NAME: &[&str] = &[
    "name",
    "fullname",
    "studentname",
    "teamname",
    "contestant",
    "username",
    "student",
    "team",
    "nom",
    "nombre",
    "names",
    "students",
    "teams",
];
const FIRST_NAME: &[&str] = &["firstname", "givenname", "forename", "prénom", "vorname"];
const LAST_NAME: &[&str] = &["lastname", "surname", "familyname", "nachname", "nom", "name"];
const REFERENCE: &[&str] =
    &["reference", "id", "studentid", "idnumber", "studentnumber", "email", "emailaddress"];

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub line: u64,
    pub name: String,
    pub reference: Option<String>,
}

/// The cells of a row that is not empty, and the line that it starts on.
type Cells = (u64, Vec<String>);

/// Also gives a warning, if the encoding had to be guessed.
pub(super) fn read(path: &Path) -> Result<(Vec<Row>, Option<String>)> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    let rows = read.map_err(|error| format!("cannot read it: {error}")).and_then(|_| parse(&bytes));
    let rows = rows.map_err(|problem| Error::Invalid(format!("{}: {problem}", path.display())))?;
    let is_guessed = arena_text::decode(&bytes).is_err();
    let note =
        "it is not UTF-8, and was read as Windows-1252; check the accents in `arena admin users`";
    Ok((rows, is_guessed.then(|| format!("{}: {note}", path.display()))))
}

fn parse(bytes: &[u8]) -> Result<Vec<Row>, String> {
    let text = decode(bytes)?;
    // A title may hold any of the separators, so the right one is that which finds most columns.
    let readings = b"\t;,".map(|separator| cells(&text, separator));
    let headers = readings.iter().flat_map(|rows| {
        let header =
            |(index, (_, cells)): (usize, &Cells)| Some((Columns::find(cells)?, &rows[..], index));
        rows.iter().enumerate().filter_map(header)
    });
    let is_plain_list =
        readings.iter().flatten().all(|(_, cells)| cells[1..].iter().all(String::is_empty));
    // A line of the title, such as `Team,Red`, can pass for a header too.
    let (columns, rows) =
        match headers.min_by_key(|(columns, ..)| Reverse((columns.known, columns.width))) {
            Some((columns, _, index @ 2..))
                if columns.width == 1 && !is_set_apart(&readings[0], index) =>
            {
                let line = readings[0].get(index).map_or(0, |it| it.0);
                return Err(format!(
                    "line {line} could be a heading or a name; leave an empty line above a heading"
                ));
            }
            Some((columns, rows, index)) => {
                let is_not_header = |(_, cells): &&Cells| *cells != rows[index].1;
                (columns, Vec::from_iter(rows[index + 1..].iter().filter(is_not_header)))
            }
            None if is_plain_list && is_set_apart(&readings[0], 1) => {
                return Err(
                "its first line could be a title or a name; put the heading Name above the names"
                    .to_owned(),
            );
            }
            None if is_plain_list => (
                Columns { name: vec![0], reference: None, known: 0, width: 1 },
                Vec::from_iter(&readings[0]),
            ),
            None => {
                return Err(
                "no column is headed Name, nor two First name and Last name; add such a heading"
                    .to_owned(),
            );
            }
        };
    if rows.is_empty() {
        return Err("it lists nobody".to_owned());
    }
    rows.into_iter().map(|row| columns.read(row)).collect()
}

/// Whether an empty line comes before the row at `index`.
fn is_set_apart(rows: &[Cells], index: usize) -> bool {
    matches!(rows.get(index - 1..=index), Some([above, row]) if row.0 > above.0 + 1)
}

fn decode(bytes: &[u8]) -> Result<String, String> {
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

fn cells(text: &str, separator: u8) -> Vec<Cells> {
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

struct Columns {
    /// Their cells together are the name.
    name: Vec<usize>,
    reference: Option<usize>,
    /// How many of those there are.
    known: usize,
    /// Up to the last that has a heading.
    width: usize,
}

impl Columns {
    fn find(header: &[String]) -> Option<Self> {
        let plain =
            |cell: &String| cell.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
        let headings: Vec<String> = header.iter().map(plain).collect();
        // With the wrong separator, `First,Name` would pass for one heading.
        let is_whole = |index: &usize| !header[*index].contains([',', ';', '\t']);
        let find = |known: &[&str]| {
            known
                .iter()
                .find_map(|it| headings.iter().position(|heading| heading == it).filter(is_whole))
        };
        let name = match (find(FIRST_NAME), find(LAST_NAME)) {
            (Some(first), Some(last)) => vec![first, last],
            _ => vec![find(NAME)?],
        };
        let reference = find(REFERENCE);
        let width = header.iter().rposition(|it| !it.is_empty())? + 1;
        Some(Self { known: name.len() + reference.iter().count(), name, reference, width })
    }

    fn read(&self, (line, cells): &Cells) -> Result<Row, String> {
        let cell =
            |&column: &usize| cells.get(column).filter(|it| !it.is_empty()).map(String::as_str);
        let name = match self.name.iter().filter_map(cell).collect::<Vec<_>>()[..] {
            // Beside a first name, `Name` is the whole name in some lists and the last in others.
            [first, whole] if whole.starts_with(&format!("{first} ")) => whole.to_owned(),
            ref parts => parts.join(" "),
        };
        if name.contains('\n') {
            return Err(format!(
                "line {line}: the name runs on to the next line; close its quotes"
            ));
        } else if cells.iter().skip(self.width).any(|it| !it.is_empty()) {
            return Err(format!(
                "line {line}: it has more cells than the heading; put quotes round a name with a comma"
            ));
        }
        let reference =
            self.reference.as_ref().and_then(cell).map(|it| arena_text::excerpt(it, 200));
        Ok(Row { line: *line, name, reference })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn people(bytes: &[u8]) -> Vec<(String, Option<String>)> {
        parse(bytes).unwrap().into_iter().map(|row| (row.name, row.reference)).collect()
    }

    #[test]
    fn a_spreadsheets_file_reads_as_a_clean_one_does() {
        let clean = people("name,id\nZoë Bär,7\nJosé Díaz,8\n".as_bytes());
        assert_eq!(clean[1], ("José Díaz".to_owned(), Some("8".to_owned())));
        let titled = "Class 4b, winter;;\r\n;;\r\nID;Name;Room\r\n7;Zoë Bär;1\r\n\r\n;;\r\n8; José Díaz ;2\r\n";
        let utf16 =
            "\u{feff}ID\tNAME\r7\tZoë Bär\r8\tJosé Díaz".encode_utf16().flat_map(u16::to_le_bytes);
        for saved in [
            format!("\u{feff}{titled}").into_bytes(),
            titled.chars().map(|it| u8::try_from(it).unwrap()).collect(),
            utf16.collect(),
"Team,Red\nName:,Mr Smith\nName,First name,ID\nBär,Zoë,7\nName,First name,ID\nJosé Díaz,José,8".into(),
            "```csv\nPre\u{301}nom,Nom,ID\nZoë,Bär,7\nJosé,Díaz,8\n```".into(),
            "sep=;\nLast name;First name;Student ID\nBär;Zoë;7\nDíaz;José;8".into(),
            "Team\n\n\"id\", \"name\"\n7, \"Zoë Bär\"\n8, \"José Díaz\"".into(),
        ] {
            assert_eq!(people(&saved), clean, "{}", String::from_utf8_lossy(&saved));
        }
    }

    #[test]
    fn one_column_needs_no_heading_and_keeps_its_commas() {
        assert_eq!(people(b"ann\nbob\n"), people(b"Our class\nName\nann\n\nbob"));
        assert_eq!(people(b"Name\nLee, Ann\n")[0].0, "Lee, Ann");
        assert_eq!(people(b"Name,\nann,\n")[0].0, "ann");
        assert_eq!(parse(b"Name\n\n\nann").unwrap()[0].line, 4);
    }

    #[test]
    fn what_cannot_be_read_says_why() {
        for (bytes, cause) in [
            (&b"a,b\n1,2"[..], "headed Name"),
            (b"name\n\n", "nobody"),
            (b"PK\x03\x04\0\0", "as CSV"),
            (b"Class 4b\n\nann\nbob", "a title or a name"),
            (b"ann\ncy\nTeam\nbob", "line 3"),
            (b"Name,ID\n\"Ann,1\nBob,2", "close its quotes"),
            (b"Name,ID\nLee, Ann,1", "line 2: it has more cells"),
        ] {
            assert!(parse(bytes).unwrap_err().contains(cause));
        }
    }
}
