//! Reads a list of people as a spreadsheet or a course system saves it.
//!
//! What it cannot tell, it asks. What it leaves out, it lists.

mod columns;
mod doubts;
mod headings;
mod sheet;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use arena_text::excerpt;
use serde::Serialize;

use self::columns::Columns;
pub use self::columns::{ColumnChoice, ColumnsUsed};
use self::sheet::{Cells, MAX_BYTES};
use crate::contest::directory::{Details, MAX_PEOPLE, id_key};
use crate::error::{Error, Result};

const MAX_COLUMNS: usize = 1000;
const MAX_LINES_LISTED: usize = 20;

#[derive(Debug)]
pub(super) struct Roster {
    pub rows: Vec<Row>,
    pub columns: ColumnsUsed,
    pub passed_over: Vec<PassedOver>,
    /// What the organiser should check.
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Row {
    pub line: u64,
    pub details: Details,
}

/// A row that was not taken for a person.
#[derive(Debug, Serialize)]
pub struct PassedOver {
    pub line: u64,
    pub text: String,
    pub reason: String,
}

impl PassedOver {
    fn new((line, cells): &Cells, reason: impl ToString) -> Self {
        let text =
            Vec::from_iter(cells.iter().filter(|it| !it.is_empty()).map(String::as_str)).join(", ");
        Self { line: *line, text: excerpt(text, 80), reason: reason.to_string() }
    }
}

pub(super) fn read(path: &Path, choice: &ColumnChoice) -> Result<Roster> {
    let invalid = |problem| Error::Invalid(format!("{}: {problem}", path.display()));
    let bytes = arena_disk::read_up_to(path, MAX_BYTES + 1)
        .map_err(|error| invalid(format!("cannot read it: {error}")))?;
    let mut roster = parse(&bytes, choice).map_err(invalid)?;
    if arena_text::decode(&bytes).is_err() {
        let note = "it is not UTF-8, and was read as Windows-1252; check the accents in `arena admin users`";
        roster.notes.push(format!("{}: {note}", path.display()));
    }
    Ok(roster)
}

fn parse(bytes: &[u8], choice: &ColumnChoice) -> Result<Roster, String> {
    let text = sheet::decode(bytes)?;
    let readings = b"\t;,".map(|separator| sheet::cells(&text, separator));
    if readings[0].len() > 2 * MAX_PEOPLE
        || readings.iter().flatten().any(|(_, cells)| cells.len() > MAX_COLUMNS)
    {
        return Err(format!(
            "it is over the limit of {MAX_PEOPLE} people or {MAX_COLUMNS} columns"
        ));
    }
    let (mut columns, rows, heading) = find_columns(&readings, choice)?;
    let (above, rest) = rows.split_at(heading.unwrap_or(0));
    let (header, rest) = rest.split_at(usize::from(heading.is_some()));
    let (mut repeats, mut body) = (Vec::new(), Vec::new());
    for row in rest {
        let is_repeat = header.first().map_or(Ok(false), |it| repeats_headings(row, it))?;
        if is_repeat { &mut repeats } else { &mut body }.push(row);
    }
    columns.settle(&body, choice)?;

    let mut passed_over =
        Vec::from_iter(above.iter().map(|it| PassedOver::new(it, "it is above the headings")));
    passed_over
        .extend(repeats.into_iter().map(|it| PassedOver::new(it, "it repeats the headings")));
    let used = columns.used(header.first().map(|it| it.0));
    let mut roster = Roster { rows: Vec::new(), columns: used, passed_over, notes: Vec::new() };
    roster.add_rows(&body, &columns, choice)?;
    roster.passed_over.sort_by_key(|it| it.line);
    if roster.rows.is_empty() {
        return Err("it lists nobody".to_owned());
    }
    Ok(roster)
}

/// Also gives the rows as the right separator splits them, and which has the headings.
///
/// A title may hold any of the separators, so the right one is that which finds most columns.
fn find_columns<'a>(
    readings: &'a [Vec<Cells>; 3],
    choice: &ColumnChoice,
) -> Result<(Columns, &'a [Cells], Option<usize>), String> {
    let width =
        |(_, cells): &Cells| cells.iter().rposition(|it| !it.is_empty()).map_or(0, |it| it + 1);
    let widest = readings
        .iter()
        .flat_map(|rows| rows.iter().map(move |row| (rows, row)))
        .min_by_key(|(_, row)| Reverse(width(row)));
    let (widest_rows, widest) = widest.ok_or("it lists nobody")?;
    let is_plain_list = width(widest) == 1;
    let headers = readings.iter().filter(|_| !choice.has_no_heading).flat_map(|rows| {
        rows.iter().enumerate().filter_map(|(index, (_, cells))| {
            Some((Columns::find(cells, choice)?, &rows[..], index))
        })
    });
    // A line of the title, such as `Team,Red`, can pass for a header too.
    match headers.min_by_key(|(columns, ..)| Reverse(columns.merit())) {
        Some((columns, _, index @ 2..)) if columns.width() == 1 && choice.name.is_empty() && !is_set_apart(&readings[0], index) => {
            let line = readings[0].get(index).map_or(0, |it| it.0);
            Err(format!("line {line} could be a heading or a name; leave an empty line above a heading, or give --no-heading"))
        }
        Some((columns, rows, index)) => Ok((columns, rows, Some(index))),
        None if is_plain_list && is_set_apart(&readings[0], 1) && !choice.has_no_heading => Err("its first line could be a title or a name; put the heading Name above the names, or give --no-heading".to_owned()),
        None if choice.has_no_heading || is_plain_list && choice.all().next().is_none() => {
            let name = if choice.name.is_empty() && is_plain_list { vec!["1".to_owned()] } else { choice.name.clone() };
            let columns = Columns::find(&vec![String::new(); width(widest)], &ColumnChoice { name, ..choice.clone() });
            let problem = format!("with no headings, choose each column by its number from 1 to {}, as in --name-column 1", width(widest));
            Ok((columns.ok_or(problem)?, widest_rows, None))
        }
        None => {
            let problem = match choice.all().find(|it| columns::chosen_column(&widest.1, it).is_none()) {
                Some(chosen) => format!("no column is headed {:?}", excerpt(chosen, 60)),
                None => "no column is headed Name, or First name and Last name".to_owned(),
            };
            Err(format!("{problem}. Line {} has the columns {}. Choose among them, by heading or number, with --name-column, --id-column, --team-column and --section-column; add --no-heading if that line is a person", widest.0, columns::list(&widest.1)))
        }
    }
}

/// Lists are often pasted one below another, each with its own headings.
fn repeats_headings((line, cells): &Cells, (first_line, header): &Cells) -> Result<bool, String> {
    let read = |cells| Columns::find(cells, &ColumnChoice::default());
    match read(cells).filter(|it| it.merit()[0] > 1) {
        _ if cells == header => Ok(true),
        None => Ok(false),
        Some(later) if read(header).is_some_and(|it| it.is_laid_out_as(&later)) => Ok(true),
        Some(_) => Err(format!(
            "line {line} has other headings than line {first_line}; save each list as a file of its own"
        )),
    }
}

/// Whether an empty line comes before the row at `index`.
fn is_set_apart(rows: &[Cells], index: usize) -> bool {
    matches!(rows.get(index - 1..=index), Some([above, row]) if row.0 > above.0 + 1)
}

impl Roster {
    fn add_rows(
        &mut self,
        body: &[&Cells],
        columns: &Columns,
        choice: &ColumnChoice,
    ) -> Result<(), String> {
        let (mut by_id, mut lacking_id, mut unnamed) =
            (BTreeMap::<String, usize>::new(), Vec::new(), Vec::new());
        for &row @ (line, cells) in body {
            let mut details = columns.read(cells);
            check_row(cells, &details, columns)
                .map_err(|problem| format!("line {line}: {problem}"))?;
            if choice.has_teams_by_section
                && let Some(team) = &mut details.team
            {
                let lacking = || {
                    format!("line {line} has a team and no section, which --teams-by-section needs")
                };
                *team = format!("{} {team}", details.section.as_ref().ok_or_else(lacking)?);
            }
            if choice.fills_down && details.team.is_none() {
                details.team = self.rows.last().and_then(|it| it.details.team.clone());
            }
            let id = details.reference.as_deref().map(id_key);
            if details.name.is_empty()
                && let Some(id) = &details.reference
            {
                details.name = id.split('@').next().unwrap_or_default().to_owned();
                unnamed.push(*line);
            }
            let reason = match id.as_ref().map(|it| by_id.get(it).map(|&index| &self.rows[index])) {
                _ if is_label(cells, &details, columns) => "it is not a person".to_owned(),
                None if columns.needs_id(cells, choice) => {
                    lacking_id.extend((!details.name.is_empty()).then_some(*line));
                    "it has no id".to_owned()
                }
                Some(Some(earlier)) if earlier.details == details => {
                    format!("it repeats line {}", earlier.line)
                }
                Some(Some(earlier)) => {
                    return Err(format!(
                        "lines {} and {line} have the same id, {:?}, and differ otherwise; mend one, or choose other ids with --id-column",
                        earlier.line,
                        excerpt(details.reference.unwrap_or_default(), 60)
                    ));
                }
                _ => {
                    by_id.extend(id.map(|it| (it, self.rows.len())));
                    self.rows.push(Row { line: *line, details });
                    continue;
                }
            };
            self.passed_over.push(PassedOver::new(row, reason));
        }
        if lacking_id.len() > self.rows.len().max(2) && choice.id.is_none() {
            let id = self.columns.id.as_deref().unwrap_or_default();
            return Err(format!(
                "most rows have nothing under {id:?}; choose the column of ids with --id-column, or give --id-column none"
            ));
        }

        self.note("these lines were passed over; if they are people, give each an id, or import with --id-column none", lacking_id);
        self.note("these lines have no name, so the id stands in for it", unnamed);
        self.note_doubts(columns, body);
        Ok(())
    }

    fn note(&mut self, text: &str, lines: Vec<u64>) {
        let listed =
            Vec::from_iter(lines.iter().take(MAX_LINES_LISTED).map(u64::to_string)).join(", ");
        let more = if lines.len() > MAX_LINES_LISTED { ", and more" } else { "" };
        self.notes.extend((!lines.is_empty()).then(|| format!("{text}: {listed}{more}")));
    }
}

/// Whether it begins with a word such as `Total`, or has one for its name.
fn is_label(cells: &[String], details: &Details, columns: &Columns) -> bool {
    let is_label = |text: &str| {
        headings::is_among(
            headings::NOT_A_PERSON,
            &text.replace(|it: char| it.is_ascii_digit(), ""),
        )
    };
    match columns.width() {
        // In a plain list, even `Total` may be someone's nickname.
        1 => is_label(&details.name) && details.name.contains(':'),
        _ => {
            is_label(&details.name)
                || is_label(&cells[0]) && !details.name.contains(char::is_alphabetic)
        }
    }
}

fn check_row(cells: &[String], details: &Details, columns: &Columns) -> Result<(), String> {
    let is_rounded = |id: &str| id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok();
    if details.name.contains('\n') {
        Err("the name runs on to the next line; close its quotes".to_owned())
    } else if cells.iter().skip(columns.width()).any(|it| !it.is_empty()) {
        Err("it has more cells than the heading; put quotes round a name with a comma".to_owned())
    } else if let Some(id) = details.reference.as_ref().filter(|it| is_rounded(it)) {
        Err(format!(
            "a spreadsheet has rounded the id to {id}; format that column as text, and export it again"
        ))
    } else {
        Ok(())
    }
}
