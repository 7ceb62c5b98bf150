use std::collections::BTreeSet;

use arena_tournament::Format;
use arena_tournament::ratings::Rating;
use maud::{Markup, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Here, hill, meetings, points, record_bar};
use crate::layout::{isolated, record_text, table};
use crate::site::Page;
use arena_text::{counted, counted_in_groups};

pub(super) fn render(here: Here, section: Option<&str>) -> Markup {
    let games: usize = here.results.bouts.iter().map(|bout| bout.games.len()).sum();
    let title = here.served.as_ref().map_or("Leaderboard", |it| it.title);
    let content = html! {
        h1 { (title) }
        p.lead {
            a href=(here.link(Page::Rules)) { (here.ruleset.game.name) } " · "
            (counted(here.order.len(), "bot")) " · "
            @match here.hill() {
                Some(run) => { "run " (run.number) }
                None if here.live.as_ref().is_some_and(|it| it.has_stopped) => "as it stood when the final began",
                None if here.live.is_some() => "live ladder",
                None if let Some(stages) = here.manifest.round.stages() => (stages.structure.describe()),
                None => (counted(here.manifest.round.schedule.positions as usize, "position")),
            }
            " · "
            (counted_in_groups(games as u64, "game"))
        }
        (here.banner())
        @if !here.order.is_empty() {
            (sections(here, section))
            (results(here, section.and_then(|it| here.served.as_ref()?.sections.get(it))))
        } @else if here.live.as_ref().is_some_and(|it| it.is_hill) {
            p { "No run has been played yet. An entry appears here after its first." }
        } @else {
            p { "Nobody has entered yet." }
        }
    };
    here.frame(title, content)
}

fn sections(here: Here, chosen: Option<&str>) -> Markup {
    let (sections, all) =
        (here.served.iter().flat_map(|it| it.sections.keys()), here.link(Page::Leaderboard));
    html! { @if sections.clone().next().is_some() {
        nav.choices aria-label="Sections" {
            a href=(all) aria-current=[chosen.is_none().then_some("page")] { "All sections" }
            @for section in sections {
                a href={ (all) "?section=" (utf8_percent_encode(section, NON_ALPHANUMERIC)) } aria-current=[(chosen == Some(section)).then_some("page")] { (isolated(section)) }
            }
        }
    } }
}

/// `section` has the only entrants to list.
fn results(here: Here, section: Option<&BTreeSet<usize>>) -> Markup {
    let format = here.manifest.round.format();
    let (is_hill, seats) = (here.hill().is_some(), here.manifest.round.schedule.seats);
    let downloads: &[&str] = match here.live {
        _ if here.is_partial() => &[],
        Some(_) => &["standings.csv"],
        None => {
            &["standings.csv", "cross-table.csv", "games.csv", "standings.json", "results.json"]
        }
    };
    html! {
        @if is_hill && section.is_none() { (hill::ranking(here)) } @else { (standings(here, section)) }
        p.note {
            @if is_hill && section.is_some() {
                "The record is that of the last run."
            } @else if is_hill {
                "The left entry of a line is above the right. A result is the last run’s victories and defeats, with the places that those moved it. A retirement above an entry lifts it too, with no arrow."
            } @else if here.has_opponents() {
                @if here.live.is_some() { "Ranks follow the rating of each bot’s active version, over its latest bouts." }
                @else if format == Format::Swiss { "A won meeting or a bye is 1 point, and a level meeting is half. Buchholz, the sum of the opponents’ points, separates bots that are level." }
                @else if format == Format::Knockout { "The record counts meetings. The losers of one round share a rank, except in the semi-finals." }
                @else if seats == 2 { "A won bout is 1 point, and a tie is half." }
                @else { "Beating all " (seats - 1) " others in a bout is 1 point, and beating some is that share of a point. A tie is half a win." }
                @if seats > 2 { " Wins, ties and losses count each opponent in each bout." }
                @if here.bracket().is_some() && format != Format::Knockout { " The " a href=(here.link(Page::Bracket)) { "playoff" } " decides the ranks of the seeded bots, and adds no points." }
                " The dot is a bot’s rating, and the bar its 95% interval."
            } @else {
                "Points are the mean score over all positions."
            }
        }
        (meetings::early_end(here))
        (highlight(here))
        (entry_notes(here))
        @if is_hill { h2 { "The climb" } (hill::climbs(here, &here.order)) }
        @if !downloads.is_empty() { h2 { "Downloads" } }
        ul.downloads {
            @for &file in downloads {
                @if here.has_cross_table() || file != "cross-table.csv" { li { a download href=(here.url(file)) { (file) } } }
            }
        }
    }
}

fn standings(here: Here, section: Option<&BTreeSet<usize>>) -> Markup {
    let format = here.manifest.round.format();
    let ratings = || here.results.standings.iter().flat_map(|standing| standing.rating);
    let low = ratings().map(|rating| rating.low).min().unwrap_or(0);
    let high = ratings().map(|rating| rating.high).max().unwrap_or(0);
    // On a ladder some have played more often than others.
    let has_points = (here.live.is_none() || !here.has_opponents()) && format != Format::Knockout;
    let (has_ratings, is_swiss) =
        (here.has_opponents() && here.hill().is_none(), format == Format::Swiss);
    let rows = html! {
        thead { tr {
            @if section.is_some() { th.number { "In section" } }
            th.number { "Rank" } th { "Bot" }
            @if has_points { th.number { "Points" } }
            @if is_swiss { th.number.wide { "Buchholz" } }
            @if here.has_opponents() { th.record { "Won–tied–lost" } }
            @if has_ratings { th.rating { "Rating" } }
            th.number.wide { "Faults" }
        } }
        tbody {
            @for (entrant, rank_in_section) in here.listed(section) {
                tr {
                    @let (standing, medal) = (here.standing(entrant), medal(here, entrant));
                    @if let Some(rank) = rank_in_section { td.number { strong { @if standing.games > 0 { (rank) } @else { "–" } } } }
                    td.number { span.rank.podium[medal.is_some()] data-rank=[medal] { (here.rank(entrant)) } }
                    th scope="row" {
                        (here.bot_link(entrant))
                        @if let Some(author) = &here.manifest.entrants[entrant].author { " " small { (isolated(author)) } }
                        (here.tags(entrant))
                        @if let Some(seed) = standing.seeded { " " span.tag.plain { "seed " (seed) } }
                        @if standing.bye.is_some() { " " span.tag.plain { "bye" } }
                    }
                    @if has_points { td.number { strong { (points(standing.points)) } } }
                    @if let Some(buchholz) = standing.buchholz { td.number.wide.muted { (points(buchholz)) } }
                    @if here.has_opponents() { td.record { (record_text(&standing.record)) (record_bar(&standing.record)) } }
                    @if has_ratings { td.rating { @if let Some(rating) = standing.rating { (interval(rating, low, high)) } } }
                    td.number.wide.muted[standing.faults == 0] { (standing.faults) }
                }
            }
        }
    };
    table("Standings", "standings", rows)
}

/// Its place among the contestants, if that is one of the first three.
fn medal(here: Here, entrant: usize) -> Option<usize> {
    let may_win = |entrant: usize| {
        let name = &here.results.names[entrant];
        !here.is_house_bot(entrant)
            && here.served.as_ref().is_none_or(|it| !it.out_of_play.contains_key(name))
    };
    let standing = here.standing(entrant);
    let above = here.order.iter().take_while(|&&it| here.standing(it).rank < standing.rank);
    let place = 1 + above.filter(|&&it| may_win(it)).take(3).count();
    (place <= 3 && !here.is_partial() && standing.games > 0 && may_win(entrant)).then_some(place)
}

/// Drawn on a scale from `least` to `most`.
fn interval(Rating { elo, low, high }: Rating, least: i32, most: i32) -> Markup {
    let percent = |value: i32| 100.0 * f64::from(value - least) / f64::from((most - least).max(1));
    let style = format!(
        "--low:{:.1}%;--at:{:.1}%;--high:{:.1}%",
        percent(low),
        percent(elo),
        percent(high)
    );
    html! { div { b { (elo) } span.interval style=(style) {} small { (low) "–" (high) } } }
}

/// A way straight into a game, since that is what people come for.
fn highlight(here: Here) -> Markup {
    html! {
        @if let Some(bout) = here.showcase() {
            p { a.button href=(here.link(Page::Game(bout, 0))) {
                "Watch the leaders"
            } }
        }
    }
}

fn entry_notes(here: Here) -> Markup {
    let list = |names: &[&str]| {
        html! { @for (index, name) in names.iter().enumerate() { @if index > 0 { ", " } (isolated(name)) } }
    };
    let refused: Vec<&str> = here.manifest.refused.iter().map(|entry| &*entry.name).collect();
    html! {
        @if !refused.is_empty() { p.note { "These failed admission, and did not play: " (list(&refused)) "." } }
    }
}
