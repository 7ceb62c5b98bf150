//! The final, while it is being played.

use arena_site::Frame;
use arena_store::data::{Lock, Progress};
use arena_text::{counted_in_groups, grouped};
use axum::extract::State;
use axum::response::{IntoResponse, Redirect, Response};
use maud::{Markup, html};

use super::frame;
use super::surroundings::banner;
use crate::contest::circumstances::{Circumstances, FinalState};
use crate::error::Result;
use crate::http::Shared;

/// At any other time it leads to the final's own pages.
pub(crate) async fn final_progress(State(app): Shared) -> Result<Response> {
    let circumstances = app.read(|tables| Circumstances::read(&app.data, tables))?;
    if !matches!(circumstances.final_state, FinalState::UnderWay | FinalState::Interrupted) {
        return Ok(Redirect::to("/final/index.html").into_response());
    }
    let content = html! {
        h1 { "The final" }
        p.lead { "It is " (app.setup.settings.finale.describe()) ". Its results appear here when it is over." }
        (banner(circumstances))
        @if let Some(progress) = app.data.progress(Lock::Playing)? { (bar(&progress)) }
    };
    Ok(frame(&app, Frame::Current, "/final", "The final", content).into_response())
}

pub(super) fn bar(Progress { part, bouts_played, bouts }: &Progress) -> Markup {
    html! {
        label.progress {
            @if *bouts == 0 { "Getting the bots ready" progress {} } @else {
                "Playing " (part) ": " (grouped(*bouts_played as u64)) " of " (counted_in_groups(*bouts as u64, "bout"))
                progress value=(bouts_played) max=(bouts) {}
            }
        }
    }
}
