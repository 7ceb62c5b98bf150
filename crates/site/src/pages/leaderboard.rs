use arena_tournament::ratings::Rating;
use maud::{Markup, html};

use super::{Here, hill, points, record_bar};
use crate::layout::{isolated, table};
use crate::site::Page;
use arena_text::{counted, counted_in_groups};

pub(super) fn render(here: Here) -> Markup {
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
                None => (counted(here.manifest.round.schedule.positions as usize, "position")),
            }
            " · "
            (counted_in_groups(games as u64, "game"))
        }
        (here.banner())
        @if !here.order.is_empty() {
            (results(here))
        } @else if here.live.as_ref().is_some_and(|it| it.is_hill) {
            p { "No run has been played yet. An entry appears here after its first." }
        } @else {
            p { "Nobody has entered yet." }
        }
    };
    here.frame(title, content)
}

fn results(here: Here) -> Markup {
    let (is_hill, seats) = (here.hill().is_some(), here.manifest.round.schedule.seats);
    let downloads: &[&str] = match here.live {
        Some(_) => &["standings.csv"],
        None => {
            &["standings.csv", "cross-table.csv", "games.csv", "standings.json", "results.json"]
        }
    };
    html! {
        @if is_hill { (hill::ranking(here)) } @else { (standings(here)) }
        p.note {
            @if is_hill {
                "The left entry of a line is above the right. A result is the last run’s victories and defeats, with the places that those moved it. A retirement above an entry lifts it too, with no arrow."
            } @else if here.has_opponents() {
                @if here.live.is_some() { "Ranks follow the rating of each bot’s active version, over its latest bouts." }
                @else if seats == 2 { "A won bout is 1 point, and a tie is half." }
                @else { "Beating all " (seats - 1) " others in a bout is 1 point, and beating some is that share of a point. A tie is half a win." }
                @if seats > 2 { " Wins, ties and losses count each opponent in each bout." }
                " The dot is a bot’s rating, and the bar its 95% interval."
            } @else {
                "Points are the mean score over all positions."
            }
        }
        (highlight(here))
        (entry_notes(here))
        @if is_hill { h2 { "The climb" } (hill::climbs(here, &here.order)) }
        h2 { "Downloads" }
        ul.downloads {
            @for &file in downloads {
                @if !is_hill || file != "cross-table.csv" { li { a download href=(here.url(file)) { (file) } } }
            }
        }
    }
}

fn standings(here: Here) -> Markup {
    let ratings = || here.results.standings.iter().flat_map(|standing| standing.rating);
    let low = ratings().map(|rating| rating.low).min().unwrap_or(0);
    let high = ratings().map(|rating| rating.high).max().unwrap_or(0);
    // On a ladder some have played more often than others.
    let has_points = here.live.is_none() || !here.has_opponents();
    let rows = html! {
        thead { tr {
            th.number { "Rank" } th { "Bot" }
            @if has_points { th.number { "Points" } }
            @if here.has_opponents() {
                th.record { "Won–tied–lost" } th.rating { "Rating" }
            }
            th.number.wide { "Faults" }
        } }
        tbody {
            @for (standing, &entrant) in here.results.standings.iter().zip(&here.order) {
                tr {
                    @let medal = medal(here, entrant);
                    td.number { span.rank.podium[medal.is_some()] data-rank=[medal] { (standing.rank) } }
                    th scope="row" {
                        (here.bot_link(entrant))
                        @if let Some(author) = &here.manifest.entrants[entrant].author { " " small { (isolated(author)) } }
                        (here.tags(entrant))
                    }
                    @if has_points { td.number { strong { (points(standing.points)) } } }
                    @if here.has_opponents() {
                        td.record { (super::record(&standing.record)) (record_bar(&standing.record)) }
                        td.rating { @if let Some(rating) = standing.rating { (interval(rating, low, high)) } }
                    }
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
    (place <= 3 && standing.games > 0 && may_win(entrant)).then_some(place)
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
