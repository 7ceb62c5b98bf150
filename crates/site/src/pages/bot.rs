use std::collections::BTreeSet;

use arena_referee::Fault;
use arena_store::Entrant;
use arena_tournament::{Format, Record};
use maud::{Markup, html};

use super::{Here, hill, meetings, points, record_bar};
use crate::layout::{figures, isolated, isolated_text, record_text, table};
use crate::site::Page;
use crate::viewer::versus;
use arena_text::{counted_in_groups, grouped, rounded};

const MAX_FAULTS_LISTED: usize = 50;

pub(super) fn render(here: Here, entrant: usize) -> Markup {
    let standing = here.standing(entrant);
    let label = match (&here.served, &here.live) {
        (None, _) => "Rank",
        (Some(_), Some(_)) => "Ladder rank",
        (Some(_), None) if here.is_partial() => "Rank so far",
        (Some(_), None) => "Final rank",
    };
    let mut summary =
        vec![(label, html! { (here.rank(entrant)) small { " of " (here.order.len()) } })];
    match &standing.title {
        Some(title) => summary.extend([
            ("Title", html! { (title) }),
            ("Last run", html! { (standing.record.wins) "–" (standing.record.losses) }),
        ]),
        None => summary.push(("Points", html! { (points(standing.points)) })),
    }
    let Entrant { blake3, params, title, author, .. } = &here.manifest.entrants[entrant];
    if let Some(rating) = standing.rating {
        summary.push(("Won–tied–lost", html! { (record_text(&standing.record)) }));
        summary
            .push(("Rating", html! { (rating.elo) " " small { (rating.low) "–" (rating.high) } }));
    }
    let limit = here.manifest.terms.limits.fuel_per_tick;
    let fuel = |used: u64| {
        let share = format!("{:.1}%", 100.0 * used as f64 / limit as f64);
        html! { (rounded(used)) " " small { (share) " of the limit" } }
    };
    let content = html! {
        h1 { (here.name(entrant)) (here.tags(entrant)) }
        @if title.is_some() || author.is_some() {
            p.lead {
                @if let Some(title) = title { (isolated(title)) " " }
                @if let Some(author) = author { "by " (isolated(author)) }
            }
        }
        (here.banner())
        (figures(summary))
        @if here.hill().is_some() {
            (hill::career(here, entrant))
        } @else if here.has_opponents() {
            (meetings::of_entrant(here, entrant))
            @if !matches!(here.manifest.round.format(), Format::Swiss | Format::Knockout) {
                h2 { "By opponent" } (opponents(here, entrant))
            }
        } @else {
            h2 { "By position" } (here.bout_list(&here.bouts_of[entrant]))
        }
        @if standing.fuel.total > 0 {
            h2 { "Fuel" }
            (figures([
                ("Mean tick", fuel(standing.fuel.per_tick)),
                ("Dearest tick", fuel(standing.fuel.max)),
                ("Missed ticks", html! { (grouped(standing.missed_ticks)) }),
                ("Rejected actions", html! { (grouped(standing.rejected_actions)) }),
            ]))
        }
        @if here.ruleset.game.source.is_none() {
            h2 { "Faults" } (faults(here, entrant))
            h2 { "Module" }
        } @else {
            h2 { "Source" }
        }
        @if !params.is_empty() { p { "Its parameters are " code.hash { (isolated(&serde_json::json!(params).to_string())) } } }
        @match blake3 {
            Some(hash) => {
                p { "The BLAKE3 hash of its file is " code.hash { (hash) } }
                @if let Some(path) = here.modules.get(hash) { p { a download href=(here.url(path)) { "Download it" } } }
            }
            None => p { "It ran as a native process, with no sandbox and no fuel." },
        }
    };
    here.frame(&isolated_text(&standing.name), content)
}

fn opponents(here: Here, entrant: usize) -> Markup {
    let met =
        here.bouts_of[entrant].iter().flat_map(|&bout| &here.results.bouts[bout].fixture.entrants);
    let results = BTreeSet::from_iter(met.map(|&it| here.places[it])).into_iter().map(|place| {
        let opponent = here.order[place];
        let bouts = here
            .bouts_between(entrant, opponent)
            .iter()
            .filter(|&&it| here.meeting_of(it).is_none());
        (opponent, Record::between(bouts.map(|&it| &here.results.bouts[it]), entrant, opponent))
    });
    let rows = html! {
        thead { tr { th.number { "Rank" } th { "Opponent" } th.number.wide { "Points" } th.record { "Won–tied–lost" } th.number { "Bouts" } } }
        tbody {
            @for (opponent, ref result) in results.filter(|(_, result)| result.bouts() > 0) {
                tr {
                    td.number.muted { (here.standing(opponent).rank) }
                    th scope="row" { (here.bot_link(opponent)) }
                    td.number.wide { (here.points_from(result)) }
                    td.record { (record_text(result)) (record_bar(result)) }
                    td.number { a href=(here.link(Page::Pairing(entrant, opponent))) { "See " (result.bouts()) } }
                }
            }
        }
    };
    table("Results by opponent", "opponents", rows)
}

fn faults(here: Here, entrant: usize) -> Markup {
    let standing = here.standing(entrant);
    let in_bout = |&bout: &usize| {
        let own = here.site.results.bouts[bout].seats().filter(move |seat| seat.2 == entrant);
        own.filter_map(move |(rotation, .., it)| Some((bout, rotation, it.fault.as_ref()?)))
    };
    let faults: Vec<(usize, usize, &Fault)> =
        here.bouts_of[entrant].iter().flat_map(in_bout).take(MAX_FAULTS_LISTED).collect();
    html! {
        p {
            @if faults.is_empty() { "None" } @else { (grouped(standing.faults)) }
            " in " (counted_in_groups(standing.games, "game")) "."
            @if standing.faults > faults.len() as u64 { " These are the first " (faults.len()) "." }
        }
        @if !faults.is_empty() {
            ul.panel.rows {
                @for (bout, rotation, fault) in faults {
                    li {
                        a href={ (here.link(Page::Game(bout, rotation))) "#tick=" (fault.tick) } { "Tick " (fault.tick) }
                        div {
                            (here.bout_label(bout)) ", game " (rotation + 1) ": "
                            (versus(&here.names(&here.results.bouts[bout].fixture.seating(rotation))))
                            div { span.tag { (fault.kind) } " " (isolated(&fault.message)) }
                        }
                    }
                }
            }
        }
    }
}
