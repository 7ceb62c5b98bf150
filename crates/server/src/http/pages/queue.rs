//! What the server is doing.

use arena_site::layout::{figures, isolated};
use arena_site::viewer::versus;
use arena_text::{counted, grouped};
use axum::extract::State;
use jiff::Timestamp;
use maud::{Markup, html};

use super::surroundings::banner;
use super::{Page, bout_list, frame};
use crate::contest::circumstances::{Circumstances, FinalState};
use crate::contest::clock::roughly;
use crate::error::Result;
use crate::http::Shared;
use crate::http::shapes::LISTED_BOUTS;
use arena_site::Frame;

const LISTED_NAMES: usize = 30;

pub(crate) async fn queue(State(app): Shared) -> Result<Page> {
    let (queue, now) = (app.queue(), Timestamp::now());
    let (circumstances, latest) = app.read(|tables| {
        Ok((Circumstances::read(&app.data, tables)?, tables.latest_bouts(LISTED_BOUTS)?))
    })?;
    let (entrants, seats) = (app.board().competitors.len(), app.setup.schedule.seats);
    let content = html! {
        h1 { "Queue" }
        (banner(circumstances))
        @if queue.failing { p.panel.notice.bad { "The server has had an error, and will try again. Its log says more." } }
        (figures([
            ("Being checked", html! { (queue.checking.len()) }),
            ("Being played", html! { (queue.playing.len()) }),
            ("Bots waiting", html! { (queue.waiting.len()) }),
            ("Games so far", html! { (grouped(queue.games_played)) }),
        ]))
        @if circumstances.final_state != FinalState::NotBegun {
            p { "The ladder stopped when the final began, so nothing waits to be played." }
        } @else if circumstances.is_paused {
            p { "No game begins until the pause ends." }
        } @else if let Some(bouts) = queue.bouts_left {
            p { "The current run has " (counted(bouts, "bout")) " to go." }
        } @else if entrants < seats {
            p { "A game needs " (counted(seats, "bot")) ", and the ladder has " (entrants) "." }
        } @else if let Some(then) = queue.resting_until.filter(|&it| it > now) {
            p { "The ladder plays again in " (roughly(then.duration_since(now))) "." }
        }
        (names("Being checked", &queue.checking))
        (bouts("Being played", &queue.playing))
        (bouts("Unrated bouts", &queue.unrated))
        (names("Next", &queue.waiting))
        @if !latest.is_empty() { h2 { "Latest bouts" } (bout_list(&latest, &[])) }
    };
    Ok(frame(&app, Frame::Current, "/queue", "Queue", content))
}

fn names(title: &str, names: &[String]) -> Markup {
    list(title, names.iter().map(|name| isolated(name)))
}

fn bouts(title: &str, bouts: &[Vec<String>]) -> Markup {
    list(
        title,
        bouts.iter().map(|bots| versus(&bots.iter().map(String::as_str).collect::<Vec<_>>())),
    )
}

fn list(title: &str, items: impl ExactSizeIterator<Item = Markup>) -> Markup {
    let count = items.len();
    html! {
        section { @if count > 0 {
            h2 { (title) }
            p {
                @for (index, item) in items.take(LISTED_NAMES).enumerate() { @if index > 0 { " · " } (item) }
                @if count > LISTED_NAMES { " and " (count - LISTED_NAMES) " more" }
            }
        } }
    }
}
