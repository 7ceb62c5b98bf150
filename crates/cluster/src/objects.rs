//! Files in a run's bucket.

use std::time::Duration;

use async_nats::jetstream::Context;
use async_nats::jetstream::object_store::{InfoErrorKind, ObjectMetadata, ObjectStore};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use crate::Fallible;

/// The broker's own default.
const CHUNK_BYTES: usize = 128 << 10;
/// The library would wait for ever for a chunk that has been deleted.
const STALL: Duration = Duration::from_secs(15);

/// What fits in one message, with room for its headers.
pub(crate) fn payload_limit(jetstream: &Context) -> usize {
    jetstream.client().server_info().max_payload / 2
}

pub(crate) async fn exists(bucket: &ObjectStore, name: &str) -> Fallible<bool> {
    match bucket.info(name).await {
        Ok(info) => Ok(!info.deleted),
        Err(error) if error.kind() == InfoErrorKind::NotFound => Ok(false),
        Err(error) => Err(error.into()),
    }
}

pub(crate) async fn upload(
    jetstream: &Context,
    bucket: &ObjectStore,
    name: &str,
    mut contents: impl AsyncRead + Unpin,
) -> Fallible<()> {
    let chunk_size = Some(CHUNK_BYTES.min(payload_limit(jetstream)));
    let metadata = ObjectMetadata { name: name.to_owned(), chunk_size, ..Default::default() };
    Ok(bucket.put(metadata, &mut contents).await.map(drop)?)
}

pub(crate) async fn download(
    bucket: &ObjectStore,
    name: &str,
    max_bytes: u64,
    mut into: impl AsyncWrite + Unpin,
) -> Fallible<()> {
    let (mut object, mut chunk, mut total) = (bucket.get(name).await?, vec![0; CHUNK_BYTES], 0);
    loop {
        let read = tokio::time::timeout(STALL, object.read(&mut chunk)).await;
        let length = read.map_err(|_| "the download stalled")??;
        total += length as u64;
        if length == 0 {
            return Ok(into.flush().await?);
        } else if total > max_bytes {
            return Err(format!("it is over {} MiB", max_bytes >> 20).into());
        }
        into.write_all(&chunk[..length]).await?;
    }
}
