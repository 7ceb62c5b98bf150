//! The pages of the standings, and what a server adds to them.

use arena_site::Live;
use arena_site::layout::isolated;
use arena_store::data::{Finale, Setup, State as ContestState, Tables};
use arena_text::counted;
use arena_tournament::{Format, Structure};
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::Uri;
use axum::response::Html;

use maud::{Markup, html};

use super::Page;
use crate::contest::circumstances::Circumstances;
use crate::contest::clock::{Phase, spell};
use crate::contest::submissions::{frozen_numbers, last_late_entry};
use crate::error::{Error, Result};
use crate::http::Shared;
use crate::http::finale::Final;
use crate::http::sections::Narrowing;
use arena_audit::commitment;

/// The final, once there is one.
pub(crate) async fn home(State(app): Shared, narrowing: Query<Narrowing>) -> Result<Html<Bytes>> {
    match app
        .board()
        .sources
        .circumstances
        .final_state
        .has_results()
        .then(|| Final::of(&app).ok())
        .flatten()
    {
        Some(it) => Ok(Html(narrowing.leaderboard(&it.site)?.into_string().into())),
        None => leaderboard(State(app), narrowing).await,
    }
}

pub(crate) async fn leaderboard(
    State(app): Shared,
    narrowing: Query<Narrowing>,
) -> Result<Html<Bytes>> {
    let board = app.board();
    Ok(Html(match narrowing.is_asked_for() {
        true => narrowing.leaderboard(&board.site)?.into_string().into(),
        false => board.leaderboard.clone(),
    }))
}

pub(crate) async fn of_ladder(State(app): Shared, uri: Uri) -> Result<Page> {
    let site = &app.board().site;
    let page =
        site.find(&uri.path()[1..]).ok_or_else(|| Error::no("page on the ladder as it stands"))?;
    Ok(Html(tokio::task::block_in_place(|| site.render(page)).into_string()))
}

pub(crate) fn decoration(
    tables: &Tables,
    setup: &Setup,
    circumstances: Circumstances,
) -> Result<Live> {
    let state = &tables.state()?;
    Ok(Live {
        is_hill: setup.format == Format::Dynahill,
        has_stopped: state.finale != Finale::NotStarted,
        rules: html! { (rules(setup)) (finale(tables, setup, state, circumstances)?) },
        ..Live::default()
    })
}

fn rules(setup: &Setup) -> Markup {
    let settings = &setup.settings;
    html! {
    p {
        @if setup.format == Format::Dynahill {
            "A DynaHill. Each upload is a new entry at the bottom, up to " (settings.entries_per_contestant)
            " for each contestant, and an entry can be retired but not replaced. In each run an entry meets 15 neighbours, "
            "and then aims for its place less its victories plus its defeats. A run begins "
            (counted(settings.interval_seconds as usize, "second")) " after the last has ended."
        } @else {
            "A live round robin, with " (counted(setup.schedule.seats, "seat")) " to a game. An accepted upload replaces its owner’s last, "
            "and is rated afresh on its latest " (counted(settings.ladder_bouts as usize, "bout")) "."
        }
        " Every position is new and secret until it has been played."
    }
    p {
        "Each contestant may make " (counted(settings.uploads_per_hour as usize, "upload")) " and try " (counted(settings.tries_per_hour as usize, "game")) " an hour, and ask for "
        (counted(settings.unrated_per_day as usize, "unrated bout")) " a day. A source archive is "
        (if settings.require_source { "required with a compiled bot" } else { "optional" }) ", up to " (settings.source_mb) " MiB. "
        "Files, logs and drawings are seen only by their owner and the organiser."
    }
    }
}

/// All that the final's draw follows from, each part as soon as it may be known.
fn finale(
    tables: &Tables,
    setup: &Setup,
    state: &ContestState,
    circumstances: Circumstances,
) -> Result<Markup> {
    let (structure, positions) = (setup.settings.finale, setup.schedule.positions);
    let (numbers, late_entry) = (frozen_numbers(tables, setup)?, last_late_entry(tables)?);
    Ok(html! {
        h2 { "The final" }
        p {
            "The deadline freezes entries, numbers and rules. The final is then " (structure.describe())
            @if structure == Structure::default() { " on " (counted(positions as usize, "position")) ", drawn" } @else { ". Its positions and lots are drawn" }
            " from a secret and the contestants’ numbers. The secret was fixed when the contest opened, and its BLAKE3 hash is "
            code.hash { (commitment(&setup.secret)) } "."
        }
        @if structure != Structure::default() {
            p {
                @if structure.format == Format::RoundRobin { "The round robin has " (counted(positions as usize, "position")) ". " }
                (arena_site::explain_stages(structure, positions))
                @if structure.has_bracket() { "The organiser reveals the knock-out one meeting at a time, and the secret with the last." }
            }
        }
        @if let Some(description) = &setup.settings.public_value {
            p {
                "The draw also takes in a public value, which nobody should be able to know until entries have closed: “" (isolated(description)) "”."
                @if let Some(value) = &state.public_value { " The organiser gave it as " code { (isolated(value)) } "." }
            }
        }
        @for &deadline in &state.lifted_deadlines {
            p { "The contest closed at " (spell(deadline)) ", and the organiser then opened it again." }
        }
        (arena_site::replaced_games(&state.replaced_games))
        @if let Some(moment) = late_entry {
            p { "The organiser gave someone more time. The last entry was made at " (spell(moment)) "." }
        }
        @match numbers.as_deref() {
            None => {}
            Some([]) => p { "Nobody gave a number." },
            Some(numbers) => p { "The numbers are " (Vec::from_iter(numbers.iter().map(i64::to_string)).join(", ")) "." },
        }
        @if circumstances.phase == Phase::Finished && circumstances.revealed.is_none() {
            p { "The secret was " code.hash { (setup.secret) } "." }
        }
    })
}
