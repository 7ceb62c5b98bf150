//! Sees that a form which is sent twice is carried out once.
//!
//! Each form has a random field `once`. Whoever sends the same form again gets the first answer.
//! That matters most where the answer is a new token. An upload's record has its own such check.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use quick_cache::sync::Cache;
use tokio::sync::OnceCell;

use super::{Shared, body};
use crate::error::Result;

const MAX_FORMS: usize = 4096;
const MEMORY: Duration = Duration::from_secs(600);
/// A shorter field could be guessed, and the answer with it.
const MIN_FIELD_BYTES: usize = 32;

/// The forms that were lately sent, by a hash of their path and their fields.
pub(crate) struct SentForms(Cache<blake3::Hash, Arc<Sent>>);

struct Sent {
    first: Instant,
    answer: OnceCell<(StatusCode, HeaderMap, Bytes)>,
}

impl Default for SentForms {
    fn default() -> Self {
        Self(Cache::new(MAX_FORMS))
    }
}

/// It runs before the guard, since the first sending may have ended the session of the second.
pub(super) async fn carry_out(
    State(app): Shared,
    request: Request,
    next: Next,
) -> Result<Response> {
    let (head, fields) = request.into_parts();
    let fields = body::read(fields, body::MAX_BYTES).await?;
    let key = blake3::Hasher::new()
        .update(head.uri.path().as_bytes())
        .update(b" ")
        .update(&fields)
        .finalize();
    let request = Request::from_parts(head, fields.clone().into());
    if body::field(fields, "once").await.len() < MIN_FIELD_BYTES {
        return Ok(next.run(request).await);
    }

    let SentForms(forms) = &app.sent_forms;
    forms.remove_if(&key, |it| it.first.elapsed() > MEMORY);
    let new =
        || Ok::<_, Infallible>(Arc::new(Sent { first: Instant::now(), answer: OnceCell::new() }));
    let Ok(sent) = forms.get_or_insert_with(&key, new);
    let answer = sent.answer.get_or_try_init(async || {
        let response = next.run(request).await;
        // What was refused has not been done, and may be tried again.
        if response.status().as_u16() >= 400 {
            return Err(response);
        }
        let (head, body) = response.into_parts();
        Ok((head.status, head.headers, to_bytes(body, usize::MAX).await.unwrap_or_default()))
    });
    Ok(answer.await.map_or_else(|refusal| refusal, |it| it.clone().into_response()))
}
