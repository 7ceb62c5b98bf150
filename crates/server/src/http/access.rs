//! Who may use a route. The guard runs before every handler.

use std::sync::Arc;

use arena_store::data::{Person, Tables, User};
use axum::extract::{RawPathParams, Request, State};
use axum::http::HeaderMap;
use axum::middleware::Next;
use axum::response::Response;

use super::body;
use super::files::GameId;
use super::routes::Input;
use super::visitor::Visitor;
use crate::app::App;
use crate::contest::{accounts, submissions};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Access {
    Anyone,
    /// Anyone, unless the contest is private.
    Spectator,
    SignedIn,
    Contestant,
    Organiser,
    /// The organiser, or whoever owns what the path names.
    Owner(Resource),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Resource {
    Account,
    Submission,
    /// It belongs to all who had a bot in it.
    Game,
    /// It belongs to its contestant, and to those who were members at the time.
    Assessment,
}

impl Access {
    pub(super) fn describe(self) -> &'static str {
        match self {
            Self::Anyone => "anyone",
            Self::Spectator => "anyone, or in a private contest anyone who is signed in",
            Self::SignedIn => "anyone who is signed in",
            Self::Contestant => "contestants",
            Self::Organiser => "the organiser",
            Self::Owner(_) => "its owner and the organiser",
        }
    }

    fn check(self, app: &App, visitor: &Visitor, id: &str) -> Result<()> {
        let is_allowed = match self {
            Self::Anyone => true,
            Self::Spectator if !app.setup.settings.private => true,
            Self::Spectator | Self::SignedIn => visitor.user().map(|_| true)?,
            Self::Contestant => !visitor.user()?.is_organiser,
            Self::Organiser => visitor.user()?.is_organiser,
            Self::Owner(thing) => {
                let (user, person) = (visitor.user()?, visitor.person()?);
                app.read(|tables| thing.belongs_to(tables, id, user, person))? || user.is_organiser
            }
        };
        if is_allowed {
            Ok(())
        } else {
            Err(Error::Forbidden(format!("this is only for {}", self.describe())))
        }
    }
}

impl Resource {
    fn belongs_to(self, tables: &Tables, id: &str, user: &User, person: &Person) -> Result<bool> {
        let number = id.parse().unwrap_or(0);
        Ok(match self {
            Self::Account => accounts::by_id(tables, number)?.id == user.id,
            Self::Submission => submissions::by_id(tables, number)?.owner == Some(user.id),
            Self::Assessment => {
                let assessment = tables.assessment(number)?.ok_or_else(|| Error::no("result"))?;
                assessment.competitor.owner == Some(user.id)
                    || tables.assessments_of_person(person.id)?.contains(&assessment)
            }
            Self::Game => GameId::find(tables, id)?
                .bout
                .competitors
                .iter()
                .any(|it| it.owner == Some(user.id)),
        })
    }
}

pub(super) async fn guard(
    State((app, access, input)): State<(Arc<App>, Access, Input)>,
    parameters: RawPathParams,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let visitor = Visitor::identify(&app, request.headers())?;
    access.check(&app, &visitor, parameters.iter().next().map_or("", |(_, id)| id))?;
    if !request.method().is_safe() {
        check_same_origin(request.headers())?;
        // An upload is too large to be held here, and its reader does the same checks.
        if !matches!(input, Input::Upload) {
            let (head, body) = request.into_parts();
            let max_bytes = if matches!(input, Input::Source(_)) {
                body::MAX_BYTES_WITH_SOURCE
            } else {
                body::MAX_BYTES
            };
            let body = body::read(body, max_bytes).await?;
            // A page's script sends it as a header, since its body is JSON.
            match head.headers.get("x-csrf-token").and_then(|it| it.to_str().ok()) {
                _ if access == Access::Anyone => {}
                Some(token) => visitor.check_csrf(token)?,
                None => visitor.check_csrf(&body::field(body.clone(), "csrf").await)?,
            }
            request = Request::from_parts(head, body.into());
        }
    }
    request.extensions_mut().insert(visitor);
    Ok(next.run(request).await)
}

/// This also covers signing in, which has no session to tie a token to.
fn check_same_origin(headers: &HeaderMap) -> Result<()> {
    let text = |name| headers.get(name).map(|it| it.to_str().unwrap_or_default());
    // Browsers send the first only to hosts that they trust, which plain HTTP on a LAN is not.
    let is_same = match (text("sec-fetch-site"), text("origin")) {
        (Some(site), _) => matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => {
            let host = origin.split_once("://").map(|(_, host)| host);
            host.is_some() && [text("host"), text("x-forwarded-host")].contains(&host)
        }
        (None, None) => true,
    };
    if is_same {
        Ok(())
    } else {
        Err(Error::Forbidden("the request came from another site".to_owned()))
    }
}
