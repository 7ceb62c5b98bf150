//! Signing in and up, and being turned away.

use arena_site::layout::isolated;
use axum::Extension;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use maud::{Markup, html};

use super::{Page, frame, sentence};
use crate::Credentials;
use crate::app::App;
use crate::error::Result;
use crate::http::Shared;
use crate::http::visitor::Visitor;

pub(crate) async fn entrance(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
) -> Result<Response> {
    Ok(match visitor.user {
        Some(user) if user.is_organiser => Redirect::to("/organiser").into_response(),
        Some(user) => Redirect::to(&format!("/users/{}", user.id)).into_response(),
        None => sign_in(&app, html! {})?.into_response(),
    })
}

pub(crate) fn problem(app: &App, status: StatusCode, message: &str) -> Page {
    let notice = |text: &str| html! { p.panel.notice.bad role="alert" { (isolated(text)) } };
    let hint = sentence(message);
    if status == StatusCode::UNAUTHORIZED
        && let Ok(page) = sign_in(app, notice(&hint))
    {
        return page;
    }
    let title = if status == StatusCode::NOT_FOUND { "Not found" } else { "That was not done" };
    frame(
        app,
        None,
        title,
        html! { h1 { (title) } (notice(&hint)) p { a href="/me" { "Go to your page" } } },
    )
}

pub(crate) fn welcome(app: &App, credentials: &Credentials) -> Page {
    let content = html! {
        h1 { "Welcome, " (isolated(&credentials.name)) }
        p { "This is your token. You need it to sign in again and for " code { "arena submit" } ". Save it now: it is not shown twice." }
        pre.panel { code { (credentials.token) } }
        p { a.button href="/me" { "Go to your page" } }
    };
    frame(app, None, "Welcome", content)
}

fn sign_in(app: &App, notice: Markup) -> Result<Page> {
    let is_inviting = app.read(|tables| Ok(tables.state()?.invitation.is_some()))?;
    let content = html! {
        h1 { "Sign in" }
        (notice)
        p.lead { "Use the token that you were given." }
        form.panel.fields method="post" action="/sign-in" {
            label { "Token" input name="token" type="password" autocomplete="current-password" required; }
            button.button { "Sign in" }
        }
        @if is_inviting {
            h2 { "New here?" }
            form.panel.fields method="post" action="/sign-up" {
                label { "Name, as the leaderboard will show it" input name="name" maxlength="64" required; }
                label { "Invitation code" input name="code" autocomplete="off" required; }
                button.button { "Sign up" }
            }
        }
    };
    Ok(frame(app, None, "Sign in", content))
}
