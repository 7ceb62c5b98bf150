//! Reads the body of a request that is not an upload.

use std::collections::BTreeMap;
use std::time::Duration;

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Form, FromRequest, Request};
use axum::http::Method;
use axum::http::header::CONTENT_TYPE;
use tokio::time::timeout;

use crate::error::{Error, Result};

pub(super) const MAX_BYTES: usize = 16 << 10;
/// For one that holds a bot's source.
pub(super) const MAX_BYTES_WITH_SOURCE: usize = 1 << 20;
const TIMEOUT: Duration = Duration::from_secs(15);

pub(super) async fn read(body: Body, max_bytes: usize) -> Result<Bytes> {
    let read = timeout(TIMEOUT, to_bytes(body, max_bytes)).await;
    let read = read.map_err(|_| {
        Error::TooSlow(format!("the body took over {} s to arrive", TIMEOUT.as_secs()))
    })?;
    read.map_err(|_| {
        Error::TooLarge(format!(
            "the body is cut short, or over the limit of {} KiB",
            max_bytes >> 10
        ))
    })
}

/// A field of a form. It is empty if there is none.
pub(super) async fn field(body: Bytes, name: &str) -> String {
    let form = Request::builder()
        .method(Method::POST)
        .header(CONTENT_TYPE, "application/x-www-form-urlencoded");
    let form = form.body(body.into()).expect("the request is well formed");
    let fields = Form::<BTreeMap<String, String>>::from_request(form, &()).await;
    fields.ok().and_then(|Form(mut it)| it.remove(name)).unwrap_or_default()
}
