//! Sees that a refusal gets through a reverse proxy.
//!
//! A proxy that is answered before it has passed on the whole body closes its client's connection,
//! and the client sees only a reset. So a request that came through one is read to its end first.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::Response;
use futures_util::{StreamExt, stream};
use tokio::time::timeout;

const PROXY_HEADERS: [&str; 3] = ["forwarded", "x-forwarded-for", "x-forwarded-proto"];
/// Past any of these limits the answer is sent anyway.
const MAX_BYTES: usize = 1 << 30;
const MAX_STALL: Duration = Duration::from_secs(15);
const MAX_TIME: Duration = Duration::from_secs(600);

pub(super) async fn read_to_end(request: Request, next: Next) -> Response {
    if request.method().is_safe()
        || !PROXY_HEADERS.iter().any(|&it| request.headers().contains_key(it))
    {
        return next.run(request).await;
    }
    let (head, body) = request.into_parts();
    let body = Arc::new(Mutex::new(body.into_data_stream().fuse()));
    let reader = || {
        let body = body.clone();
        stream::poll_fn(move |context| {
            body.lock().unwrap_or_else(PoisonError::into_inner).poll_next_unpin(context)
        })
    };
    let response = next.run(Request::from_parts(head, Body::from_stream(reader()))).await;

    let (mut rest, mut bytes) = (reader(), 0);
    let discard = async {
        while bytes < MAX_BYTES
            && let Ok(Some(Ok(chunk))) = timeout(MAX_STALL, rest.next()).await
        {
            bytes += chunk.len();
        }
    };
    if response.status() != StatusCode::REQUEST_TIMEOUT {
        let _ = timeout(MAX_TIME, discard).await;
    }
    response
}
