//! The parts of pages that only a DynaHill has.

use arena_tournament::hill::{PastPlace, PastRun};
use arena_tournament::{Decider, MeetingResult, Standing};
use maud::{Markup, html};

use super::Here;
use crate::layout::{isolated, table};
use crate::site::Page;

/// The chart shows this many runs and entries at most.
const MAX_RUNS: usize = 40;
const MAX_LINES: usize = 100;
const COLOURS: usize = 6;
const ROW: f64 = 22.0;
const PLOT_WIDTH: f64 = 640.0;
const MARGIN: f64 = 40.0;
const LABEL_WIDTH: f64 = 170.0;

/// Two entries to a line, with its title between them.
pub(super) fn ranking(here: Here) -> Markup {
    let result = |entrant: Option<&usize>| {
        html! { td.result { @if let Some(&entrant) = entrant { (result(here.standing(entrant))) } } }
    };
    let entry = |entrant: Option<&usize>| {
        html! { td { @if let Some(&entrant) = entrant {
            (here.bot_link(entrant)) (here.tags(entrant))
            @if let Some(author) = &here.manifest.entrants[entrant].author { small { (isolated(author)) } }
        } } }
    };
    let rows = html! {
        thead { tr { @for heading in ["Result", "1st", "Rank", "2nd", "Result"] { th scope="col" { (heading) } } } }
        tbody { @for line in here.order.chunks(2) {
            tr {
                (result(line.first())) (entry(line.first()))
                th scope="row" { (here.standing(line[0]).title.as_deref().unwrap_or_default()) }
                (entry(line.get(1))) (result(line.get(1)))
            }
        } }
    };
    table("The hill", "hill", rows)
}

fn result(standing: &Standing) -> Markup {
    let moved =
        i64::from(standing.previous_rank.unwrap_or(standing.rank)) - i64::from(standing.rank);
    html! {
        strong { (standing.record.wins) "–" (standing.record.losses) }
        @if moved > 0 { small.up { "▲" (moved) } } @else if moved < 0 { small.down { "▼" (-moved) } }
    }
}

/// The ranks of `entrants` after each of the last runs.
pub(super) fn climbs(here: Here, entrants: &[usize]) -> Markup {
    let skipped = here.history.len().saturating_sub(MAX_RUNS);
    let runs = &here.history[skipped..];
    let skipped = skipped + forgotten_runs(here);
    let entrants = &entrants[..entrants.len().min(MAX_LINES)];
    let lines: Vec<_> = entrants.iter().map(|&it| ranks(runs, &here.results.names[it])).collect();
    let lowest = lines.iter().flatten().map(|&(_, rank)| rank).max().unwrap_or(1).max(2);
    // Among many entries each has a row for its name. One alone gets the whole height.
    let rows = if entrants.len() > 1 { entrants.len() } else { lowest as usize };
    let row = if entrants.len() > 1 { ROW } else { ROW.min(240.0 / rows as f64) };
    let x = |run: usize| (MARGIN + PLOT_WIDTH * run as f64 / runs.len().max(1) as f64).round();
    let y = |rank: u32| (MARGIN + row * f64::from(rank.min(rows as u32 + 1) - 1)).round();
    let (width, height) = (MARGIN + PLOT_WIDTH + LABEL_WIDTH, y(rows as u32) + ROW);
    let ranks_apart = (ROW / row).ceil() as usize;
    html! {
        div.panel.scroll.latest role="region" aria-label="Chart" tabindex="0" {
            svg.climbs viewBox={ "0 0 " (width) " " (height) } role="img" aria-label="Rank after each run" {
                @for run in (0..=runs.len()).rev().step_by(runs.len().div_ceil(14).max(1)) {
                    line x1=(x(run)) x2=(x(run)) y1=(MARGIN - 10.0) y2=(height - 10.0) {}
                    text.run x=(x(run)) y=(MARGIN - 20.0) { @if run + skipped == 0 { "Start" } @else { (run + skipped) } }
                }
                @for rank in (1..=rows as u32).step_by(ranks_apart) {
                    // A narrow screen shows only the right end.
                    @for x in [MARGIN - 10.0, MARGIN + PLOT_WIDTH + 30.0] { text.place x=(x) y=(y(rank)) { (rank) } }
                }
                @for (index, (&entrant, line)) in entrants.iter().zip(&lines).enumerate().rev() {
                    @let end = (x(runs.len()), y(here.standing(entrant).rank));
                    g class={ "colour" (index % COLOURS) @if index >= COLOURS { " faint" } } {
                        polyline points=(line.iter().map(|&(run, rank)| format!("{},{} ", x(run), y(rank))).collect::<String>()) {}
                        circle cx=(end.0) cy=(end.1) r="4" {}
                        text x=(end.0 + 38.0) y=(end.1) { (crate::layout::isolated_text(&here.results.names[entrant])) }
                    }
                }
            }
        }
    }
}

/// A server keeps only the latest.
fn forgotten_runs(here: Here) -> usize {
    let runs = here.hill().map_or(0, |run| run.number as usize);
    runs.saturating_sub(here.history.len())
}

/// Each run since the entry last joined, with its rank then. Run 0 is before the first. When an
/// entry retires, those below it step up between two runs.
fn ranks(runs: &[PastRun], name: &str) -> Vec<(usize, u32)> {
    let both_ends = |(run, rank, place): (usize, u32, &PastPlace)| {
        [(run, rank), (run - 1, place.previous_rank)]
    };
    let mut ranks = Vec::from_iter(places(runs, name).flat_map(both_ends));
    ranks.dedup();
    ranks.reverse();
    ranks
}

/// From the last run backwards: its number, the entry's rank after it, and its record.
fn places<'a>(
    runs: &'a [PastRun],
    name: &'a str,
) -> impl Iterator<Item = (usize, u32, &'a PastPlace)> {
    runs.iter().enumerate().rev().map_while(move |(index, run)| {
        let (place, rank) = run.places.iter().zip(1..).find(|(place, _)| place.name == name)?;
        Some((index + 1, rank, place))
    })
}

/// An entry's meetings in the last run, and its history.
pub(super) fn career(here: Here, entrant: usize) -> Markup {
    let meeting = |&opponent: &usize| Some((opponent, here.meeting_between(entrant, opponent)?));
    let mut opponents: Vec<usize> = here.bouts_of[entrant]
        .iter()
        .flat_map(|&bout| &here.results.bouts[bout].fixture.entrants)
        .copied()
        .collect();
    opponents.sort_by_key(|&opponent| here.places[opponent]);
    opponents.dedup();
    let meetings = html! {
        thead { tr { th.number { "Rank" } th { "Opponent" } th { "Result" } } }
        tbody { @for (opponent, meeting) in opponents.iter().filter_map(meeting) {
            tr {
                td.number.muted { (here.standing(opponent).rank) }
                th scope="row" { (here.bot_link(opponent)) }
                td { a href=(here.link(page_of(meeting))) { (outcome(meeting, entrant)) } }
            }
        } }
    };
    let runs = html! {
        thead { tr { th.number { "Run" } th { "Result" } th.number { "Rank before" } th.number { "Rank after" } } }
        tbody { @for (run, rank, place) in places(&here.history, &here.results.names[entrant]).take(MAX_RUNS) {
            tr {
                th.number scope="row" { (run + forgotten_runs(here)) } td { (place.wins) "–" (place.losses) }
                td.number { (place.previous_rank) } td.number { (rank) }
            }
        } }
    };
    html! {
        h2 { "The climb" } (climbs(here, &[entrant]))
        h2 { "Meetings of the last run" } (table("Meetings", "opponents", meetings))
        h2 { "By run" } (table("Runs", "settings", runs))
    }
}

fn page_of(meeting: &MeetingResult) -> Page {
    match meeting.bouts.len() {
        1 => Page::Bout(meeting.bouts.start),
        _ => Page::Pairing(meeting.entrants[0], meeting.entrants[1]),
    }
}

fn outcome(meeting: &MeetingResult, entrant: usize) -> Markup {
    html! {
        @if meeting.winner == Some(entrant) { "Victory" } @else { "Defeat" }
        @if meeting.decider == Decider::Coin { " by the coin" }
        @if !meeting.counts_for_lower && meeting.entrants[1] == entrant { ", which does not count" }
    }
}

/// Says who was given a level meeting between `a` and `b`.
pub(super) fn coin(here: Here, a: usize, b: usize) -> Markup {
    html! {
        @if let Some(&MeetingResult { decider: Decider::Coin, winner: Some(winner), .. }) = here.hill().and(here.meeting_between(a, b)) {
            p { "The meeting was level, and the coin gave it to " strong { (here.name(winner)) } "." }
        }
    }
}
