//! Signing in and up, and being turned away.

use arena_site::Frame;
use arena_site::layout::isolated;
use axum::Extension;
use axum::extract::{Query, State};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use maud::{Markup, html};
use serde::Deserialize;

use super::{Page, frame, once_field, sentence};
use crate::Credentials;
use crate::app::App;
use crate::contest::clock::check_open;
use crate::error::Result;
use crate::http::Shared;
use crate::http::visitor::Visitor;

/// What the forms for signing in and up begin with.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Entrance {
    /// The page to go on to.
    pub next: String,
    pub name: String,
    pub code: String,
}

impl Entrance {
    /// For a stranger who asked for `uri`, which may be an invitation.
    pub(crate) fn on_the_way_to(uri: &Uri) -> Self {
        let code = Query::try_from_uri(uri).map_or(String::new(), |Query(Self { code, .. })| code);
        Self { next: uri.path().to_owned(), code, ..Self::default() }
    }

    /// `next`, if that is a page of this server.
    pub(crate) fn destination(&self) -> &str {
        let is_plain =
            self.next.chars().all(|it| it.is_ascii_alphanumeric() || "/-_.".contains(it));
        if is_plain && self.next.starts_with('/') && !self.next.contains("//") {
            &self.next
        } else {
            "/me"
        }
    }

    /// Nothing unless sign-up is open.
    pub(super) fn sign_up_form(&self, app: &App) -> Result<Option<Markup>> {
        let state = app.read(|tables| Ok(tables.state()?))?;
        let is_inviting =
            state.invitation.is_some() && check_open(&state, jiff::Timestamp::now()).is_ok();
        Ok(is_inviting.then(|| html! {
            form.panel.fields method="post" action="/sign-up" {
                (once_field()) input type="hidden" name="next" value=(self.destination());
                label { "Name, as the leaderboard will show it" input name="name" value=(self.name) maxlength="64" required; }
                label { "Invitation code" input name="code" value=(self.code) autocomplete="off" required; }
                button.button { "Sign up" }
            }
        }))
    }

    pub(super) fn sign_in_form(&self) -> Markup {
        html! {
            form.panel.fields method="post" action="/sign-in" {
                input type="hidden" name="next" value=(self.destination());
                label { "Token" input name="token" type="password" autocomplete="current-password" required; }
                button.button { "Sign in" }
            }
        }
    }

    fn page(&self, app: &App, notice: Markup) -> Result<Page> {
        let (title, content) = match self.sign_up_form(app)? {
            Some(form) if !self.code.is_empty() => {
                ("Sign up", html! { (form) h2 { "Been here before?" } (self.sign_in_form()) })
            }
            form => (
                "Sign in",
                html! {
                    p.lead { "Use the token that you were given." }
                    (self.sign_in_form())
                    @if let Some(form) = form { h2 { "New here?" } (form) }
                },
            ),
        };
        Ok(frame(app, Frame::Still, "", title, html! { h1 { (title) } (notice) (content) }))
    }
}

pub(crate) async fn entrance(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
) -> Result<Response> {
    Ok(match visitor.user {
        Some(user) if user.is_organiser => Redirect::to("/organiser").into_response(),
        Some(user) => Redirect::to(&format!("/users/{}", user.id)).into_response(),
        None => Entrance::default().page(&app, html! {})?.into_response(),
    })
}

/// With an `entrance`, the page has the forms for signing in and up.
pub(crate) fn problem(
    app: &App,
    status: StatusCode,
    message: &str,
    entrance: Option<Entrance>,
) -> Page {
    let notice = html! { p.panel.notice.bad role="alert" { (isolated(&sentence(message))) } };
    // Whoever follows an invitation has done nothing wrong.
    let is_invited = |it: &Entrance| status == StatusCode::UNAUTHORIZED && !it.code.is_empty();
    if let Some(Ok(page)) =
        entrance.map(|it| it.page(app, html! { @if !is_invited(&it) { (notice) } }))
    {
        return page;
    }
    let title = if status == StatusCode::NOT_FOUND { "Not found" } else { "That was not done" };
    let content = html! { h1 { (title) } (notice) p { a href="/me" { "Go to your page" } } };
    frame(app, Frame::Still, "", title, content)
}

/// Shows a token that has just been made.
pub(crate) fn token(app: &App, greeting: &str, credentials: &Credentials) -> Page {
    let content = html! {
        h1 { (greeting) ", " (isolated(&credentials.name)) }
        p { "This is your token. You need it to sign in again and for " code { "arena submit" } ". " strong { "Save it now," } " since the server cannot show it later." }
        pre.panel.token { code { (credentials.token) } }
        p.controls { a.button href="/editor" { "Open the editor" } a href="/start" { "See how to start" } a href="/me" { "Go to your page" } }
    };
    frame(app, Frame::Still, "", greeting, content)
}
