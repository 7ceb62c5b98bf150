//! Tables, numbers and progress for people.

use std::fmt::Display;
use std::io::{self, Write};

use arena_text::printable;
pub(crate) use arena_text::{counted, rounded};
use comfy_table::{CellAlignment, presets};
use indicatif::{ProgressBar, ProgressStyle};

/// Writes `text` to stdout as a line.
pub(crate) fn print(text: impl AsRef<str>) -> io::Result<()> {
    write_out(format!("{}\n", printable(text.as_ref())).as_bytes())
}

pub(crate) fn write_out(bytes: &[u8]) -> io::Result<()> {
    unless_unread(deliver(bytes))
}

/// A reader that has gone, as in `arena verify | head`, is no error, and so cannot change the
/// command's exit status.
pub(crate) fn unless_unread(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| {
            if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
        },
    )
}

/// Writes to stdout what must not be lost.
pub(crate) fn deliver(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush())
}

/// Writes a line to stderr, if that can be done.
pub(crate) fn tell(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

pub(crate) fn warn(text: impl Display) {
    tell(format_args!("warning: {text}"));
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

/// As one word of a shell's command.
pub(crate) fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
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
