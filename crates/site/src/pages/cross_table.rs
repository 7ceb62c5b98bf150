use arena_tournament::Record;
use arena_tournament::ladder::CROSS_TABLE_ROWS;
use maud::{Markup, html};

use super::Here;
use crate::layout::{isolated_text, record_text, table};
use crate::site::Page;

/// Shades from all lost to all won. The style sheet has a class for each.
const SHADES: u32 = 7;

pub(super) fn render(here: Here) -> Markup {
    let shown = &here.order[..here.order.len().min(CROSS_TABLE_ROWS)];
    let is_dense = shown.len() > 16;
    let rows = html! {
        thead { tr {
            td {}
            @for (place, &entrant) in shown.iter().enumerate() {
                th scope="col" title=(isolated_text(&here.results.names[entrant])) {
                    (place + 1) @if !is_dense { small { (here.name(entrant)) } }
                }
            }
        } }
        tbody {
            @for (place, (&entrant, row)) in shown.iter().zip(&here.results.cross_table).enumerate() {
                tr {
                    th scope="row" { div { span.muted { (place + 1) } (here.bot_link(entrant)) } }
                    @for (&opponent, result) in shown.iter().zip(row) {
                        @if result.bouts() == 0 { td {} } @else {
                            td class={ "heat" (shade(result)) } {
                                a href=(here.link(Page::Pairing(entrant, opponent))) title=(record_text(result)) { (here.points_from(result)) }
                            }
                        }
                    }
                }
            }
        }
    };
    let content = html! {
        h1 { "Cross table" }
        p.lead { "The points that each row’s bot took from each column’s. Choose a cell for its bouts." @if here.bracket().is_some() { " The playoff is left out." } }
        (here.banner())
        (table("Points by opponent", if is_dense { "cross dense" } else { "cross" }, rows))
        p.note.scale { "Lost all" span { @for shade in 0..SHADES { i class={ "heat" (shade) } {} } } "Won all" }
        @if shown.len() < here.order.len() {
            p.note {
                "This shows the first " (CROSS_TABLE_ROWS) ". The rest are on each bot’s page"
                @if here.live.is_none() { ", and in " a download href=(here.url("cross-table.csv")) { "cross-table.csv" } }
                "."
            }
        }
    };
    here.frame("Cross table", content)
}

fn shade(record: &Record) -> u32 {
    let share = f64::from(record.points()) / f64::from(record.bouts());
    (share * f64::from(SHADES - 1)).round() as u32
}
