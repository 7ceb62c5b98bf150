//! Tables, numbers and progress for people.

use std::io::{self, Write};

use arena_player::printable;
pub(crate) use arena_site::words::{counted, rounded};
use comfy_table::{CellAlignment, presets};
use indicatif::{ProgressBar, ProgressStyle};

/// Writes to stdout. Unlike `println!`, it does not panic on a closed pipe.
pub(crate) fn print(text: impl AsRef<str>) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(text.as_ref()))
}

/// Lays out rows under `headings`. A heading that starts with `>` has its column to the right.
pub(crate) fn table(
    headings: impl IntoIterator<Item = impl AsRef<str>>,
    rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>,
) -> String {
    let one_line = |cell: &str| printable(cell).replace(['\n', '\t'], " ");
    let headings: Vec<String> =
        headings.into_iter().map(|heading| one_line(heading.as_ref())).collect();
    let mut table = comfy_table::Table::new();
    table
        .load_preset(presets::NOTHING)
        .set_header(headings.iter().map(|heading| heading.trim_start_matches('>')));
    table.add_rows(rows.into_iter().map(|row| row.into_iter().map(|cell| one_line(&cell))));
    for (column, heading) in table.column_iter_mut().zip(headings) {
        column.set_padding((0, 2));
        if heading.starts_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// Indents every line after the first.
pub(crate) fn hanging(text: &str) -> String {
    text.replace('\n', "\n    ")
}

/// A bar on stderr, shown only on a terminal.
pub(crate) fn progress(length: usize, units: &str) -> ProgressBar {
    let bar = idle_progress(units);
    bar.set_length(length as u64);
    bar
}

/// As [`progress`], but not shown until it is given a length.
pub(crate) fn idle_progress(units: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!(
        "{{wide_bar}} {{pos}}/{{len}} {units}, {{eta}} left{{msg}}"
    ));
    ProgressBar::new(0).with_style(style.expect("the template is valid"))
}

/// A line of progress on stderr for work of unknown length. It clears itself when dropped.
pub(crate) fn spinner() -> ProgressBar {
    ProgressBar::new_spinner().with_message("playing the first bouts")
}
