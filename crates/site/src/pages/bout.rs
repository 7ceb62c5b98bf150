use arena_tournament::Bout;
use maud::{Markup, html};

use super::{Here, hill, points};
use crate::layout::{isolated, isolated_text};
use crate::site::Page;
use crate::viewer::versus_text;
use arena_text::{counted_in_groups, grouped, rounded};

pub(super) fn render(here: Here, index: usize) -> Markup {
    let Bout { fixture, games, .. } = &here.results.bouts[index];
    let content = html! {
        h1 {
            @for (seat, &entrant) in fixture.entrants.iter().enumerate() {
                @if seat > 0 { span.versus { " v " } }
                (here.bot_link(entrant))
            }
        }
        p.lead {
            (here.bout_label(index))
            @if let ([a, b], 2) = (&fixture.entrants[..], games.len()) {
                ", played once from each side"
                @if here.has_page_for(*a) && here.has_page_for(*b) {
                    " · " a href=(here.link(Page::Pairing(*a, *b))) { "All their bouts" }
                }
            }
        }
        p.panel.verdict { strong { (here.verdict(index)) "." } " " (here.explanation(index)) }
        @if let [a, b] = fixture.entrants[..] { (hill::coin(here, a, b)) }
        div.games { @for rotation in 0..games.len() { (card(here, index, rotation)) } }
        p.note { (here.expiry()) }
    };
    let title = versus_text(&here.names(&fixture.entrants));
    here.frame(&format!("{title} · {}", here.bout_label(index)), content)
}

fn card(here: Here, index: usize, rotation: usize) -> Markup {
    let game = &here.results.bouts[index].games[rotation];
    let (watch, number) = (here.link(Page::Game(index, rotation)), rotation + 1);
    html! {
        section.panel.game {
            h2 { "Game " (number) " " small { (counted_in_groups(game.ticks.into(), &here.ruleset.game.tick)) } }
            // The button below leads to the same place.
            a.poster href=(watch) tabindex="-1" aria-hidden="true" {
                div data-poster=(here.sources(index, rotation).to_json()) {}
            }
            (seats(here, index, rotation))
            p.actions {
                a.button href=(watch) { "Watch game " (number) }
                a download href=(here.url(&here.results.replay_name(index, rotation))) { "Replay file" }
            }
        }
    }
}

/// How each seat did.
pub(super) fn seats(here: Here, index: usize, rotation: usize) -> Markup {
    let bout = &here.results.bouts[index];
    let seats = &bout.games[rotation].seats;
    let firsts = seats.iter().filter(|seat| seat.placing.rank == 1).count();
    let names = here.names(&bout.fixture.seating(rotation));
    let reason =
        bout.games[rotation].reason_for(&Vec::from_iter(names.into_iter().map(isolated_text)));
    html! {
        @if let Some(reason) = reason { p.ending { bdi { (reason) } } }
        ol.seats {
            @for (number, (seat, entrant)) in seats.iter().zip(bout.fixture.seating(rotation)).enumerate() {
                li {
                    div {
                        strong.name { (here.name(entrant)) }
                        @if seat.placing.rank == 1 && firsts == 1 && seats.len() > 1 {
                            span.tag.won { @if seat.placing.outright && !bout.games[rotation].has_fault() { "won outright" } @else { "won" } }
                        }
                        span.score { (seat.placing.score) }
                    }
                    small {
                        "Seat " (number)
                        @if seats.len() > 2 { " · rank " (seat.placing.rank) }
                        @if seat.fuel.total > 0 { " · median fuel " (rounded(seat.fuel.p50)) }
                        @if seat.missed_ticks > 0 { " · missed " (grouped(seat.missed_ticks.into())) }
                        @if seat.rejected_actions > 0 { " · " (grouped(seat.rejected_actions)) " rejected" }
                    }
                    @if let Some(breakdown) = &seat.breakdown {
                        p.fault { "The verdict is " strong { (isolated(&breakdown.verdict)) } "." }
                        @for part in &breakdown.parts {
                            div { small { strong { (isolated(&part.name)) } " · " (isolated(&part.reason)) } span.score { (points(part.points)) } }
                        }
                    }
                    @if let Some(fault) = &seat.fault {
                        p.fault { span.tag { (fault.kind) } " at tick " (fault.tick) ": " (isolated(&fault.message)) }
                    }
                }
            }
        }
    }
}
