//! What every page has round its content.

use arena_text::printable;
use arena_tournament::Record;
use maud::{DOCTYPE, Markup, html};

/// Inline, so that no browser asks the top of the host for one.
const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E\
    %3Cpath d='M7 1a7 7 0 0 0 0 14z' fill='%230072b2'/%3E%3Cpath d='M9 1a7 7 0 0 1 0 14z' fill='%23e69f00'/%3E%3C/svg%3E";

pub(crate) fn document(title: &str, head: Markup, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href=(ICON);
                (head)
            }
            body { (body) }
        }
    }
}

/// A user's text, kept from reordering what is round it.
pub fn isolated(text: &str) -> Markup {
    html! { bdi { (printable(text)) } }
}

/// As [`isolated`], for a place where only plain text can go.
pub fn isolated_text(text: &str) -> String {
    if text.is_ascii() { printable(text) } else { format!("\u{2068}{}\u{2069}", printable(text)) }
}

/// Such as `7–1–0`.
pub fn record_text(record: &Record) -> String {
    format!("{}–{}–{}", record.wins, record.ties, record.losses)
}

/// A table that scrolls by itself on a narrow screen.
pub fn table(label: &str, class: &str, rows: Markup) -> Markup {
    html! { div.panel.scroll role="region" aria-label=(label) tabindex="0" { table class=(class) { (rows) } } }
}

/// Labelled figures in a row.
pub fn figures<'a>(figures: impl IntoIterator<Item = (&'a str, Markup)>) -> Markup {
    html! { dl.figures { @for (label, value) in figures { div { dt { (label) } dd { (value) } } } } }
}

/// To two decimals at most.
pub fn points(points: arena_game::Score) -> String {
    ((f64::from(points) * 100.0).round() / 100.0).to_string()
}
