//! What every answer gets on its way out: the form of an error, headers, and a line in the log.

use std::time::Instant;

use arena_text::excerpt;
use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};

use super::pages::Entrance;
use super::{Shared, pages, shapes};
use crate::Error;
use crate::app::App;

/// Pages set widths in `style` attributes, and the viewer compiles its engine.
pub(super) const CONTENT_POLICY: &str = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; \
    script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

/// What a page says in place of an error's text, which is meant for a program.
#[derive(Clone)]
struct ForPage(&'static str);

/// As plain text, which is how axum's own refusals come too.
impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Invalid(_) => StatusCode::BAD_REQUEST,
            Self::Anonymous | Self::NotSignedIn(_) => {
                let for_page = matches!(self, Self::Anonymous)
                    .then_some(Extension(ForPage("sign in to see this")));
                return (
                    StatusCode::UNAUTHORIZED,
                    [(header::WWW_AUTHENTICATE, "Bearer")],
                    for_page,
                    self.to_string(),
                )
                    .into_response();
            }
            Self::Forbidden(_) => StatusCode::FORBIDDEN,
            Self::NotFound(_) => StatusCode::NOT_FOUND,
            Self::Conflict(_) => StatusCode::CONFLICT,
            Self::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooSlow(_) => StatusCode::REQUEST_TIMEOUT,
            Self::TooOften { message, retry_seconds } => {
                return (
                    StatusCode::TOO_MANY_REQUESTS,
                    [(header::RETRY_AFTER, retry_seconds)],
                    message,
                )
                    .into_response();
            }
            Self::Host(error) => {
                tracing::error!(%error, "a request failed");
                let excuse = "the server failed, and nothing was changed; its log says why";
                return (StatusCode::INTERNAL_SERVER_ERROR, excuse).into_response();
            }
        };
        (status, self.to_string()).into_response()
    }
}

pub(super) async fn finish(State(app): Shared, request: Request, next: Next) -> Response {
    let (began, method, uri) = (Instant::now(), request.method().clone(), request.uri().clone());
    let path = uri.path();
    let mut response = next.run(request).await;
    let status = response.status();
    if status.is_client_error() || status.is_server_error() {
        if status == StatusCode::UNAUTHORIZED {
            let asked_for = method.is_safe().then(|| Entrance::on_the_way_to(&uri));
            response.extensions_mut().get_or_insert(asked_for.unwrap_or_default());
        }
        response = dress_error(&app, response, path.starts_with("/api/")).await;
    }
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }

    let seconds = began.elapsed().as_secs_f64();
    app.metrics.requests.get_or_create(&[("status", status.as_u16())]).inc();
    app.metrics.request_seconds.observe(seconds);
    let (path, status) = (excerpt(path, 200), status.as_u16());
    // Open pages ask again every few seconds, which would drown out the rest.
    if method.is_safe() {
        tracing::debug!(%method, path, status, seconds, "answered a request");
    } else {
        tracing::info!(%method, path, status, seconds, "answered a request");
    }
    response
}

async fn dress_error(app: &App, response: Response, as_json: bool) -> Response {
    let (mut head, body) = response.into_parts();
    let text = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let error = match &*text {
        [] => head.status.canonical_reason().unwrap_or_default().to_lowercase(),
        text => excerpt(text, 2000),
    };
    head.headers.remove(header::CONTENT_TYPE);
    head.headers.remove(header::CONTENT_LENGTH);
    if as_json {
        (head, Json(shapes::Problem { error })).into_response()
    } else {
        let error = head.extensions.get().map_or(&*error, |ForPage(text)| text);
        let page = pages::problem(app, head.status, error, head.extensions.get().cloned());
        (head, page).into_response()
    }
}
