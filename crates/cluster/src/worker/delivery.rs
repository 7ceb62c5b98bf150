//! One job on a worker, from its delivery to its acknowledgement.

use std::io::{BufWriter, Read, Seek};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use arena_host::GameFiles;
use arena_text::excerpt;
use async_nats::HeaderMap;
use async_nats::jetstream::context::PublishErrorKind;
use async_nats::jetstream::{AckKind, Context, Message};
use tokio::sync::OwnedSemaphorePermit;
use tokio::task::spawn_blocking;

use super::runner::JobError;
use super::{Shared, WorkerState};
use crate::job::{self, Job, OBJECT, TICKET};
use crate::layout::{self, ACK_WAIT};
use crate::report::{Failure, Report};
use crate::{Fallible, objects};

/// A job that fails this often, or outlives this many workers, is a host error. Workers count,
/// since the broker's own limit would drop the job without telling the coordinator.
const MAX_DELIVERIES: i64 = 5;

/// `slot` is let go as soon as the games are played, so the next bout overlaps the report.
pub(super) async fn work(shared: Arc<Shared>, message: Message, slot: OwnedSemaphorePermit) {
    let job = match Job::parse(&message.payload) {
        Ok(job) => job,
        Err(cause) => {
            return tracing::warn!(
                "{}",
                layout::set_aside(&shared.jetstream, &message, &cause).await
            );
        }
    };
    let keep_alive = async {
        loop {
            tokio::time::sleep(ACK_WAIT / 5).await;
            let _ = message.ack_with(AckKind::Progress).await;
        }
    };
    let is_settled = tokio::select! {
        settled = settle(&shared, &message, job, slot) => {
            settled.inspect_err(|error| tracing::warn!(%error, "handing back a bout that failed")).is_ok()
        }
        () = shared.reaches(WorkerState::HandingBack) => {
            tracing::info!("handing back a bout");
            false
        }
        () = keep_alive => false,
    };
    // If this is lost, the bout is played again and the second report is dropped.
    let _ = message.ack_with(if is_settled { AckKind::Ack } else { AckKind::Nak(None) }).await;
}

/// An error means that another worker should try.
async fn settle(
    shared: &Arc<Shared>,
    message: &Message,
    job: Job,
    slot: OwnedSemaphorePermit,
) -> Fallible<()> {
    let (deliveries, ticket) = (message.info()?.delivered, job::ticket(&message.payload));
    let folder = tempfile::Builder::new().prefix("arena-bout").tempdir();
    let path =
        |game| folder.as_ref().map(|it| GameFiles::at(it.path().join(format!("{game}.replay"))));
    let files: Result<Vec<_>, _> = (0..job.games).map(path).collect();

    tracing::debug!(ticket, deliveries, "playing a bout");
    let played = match &files {
        _ if deliveries > MAX_DELIVERIES => Err(Failure::Other(format!(
            "{MAX_DELIVERIES} workers took up a bout, and none finished it"
        ))
        .into()),
        Ok(files) => {
            let (shared, job, files) = (shared.clone(), job.clone(), files.clone());
            spawn_blocking(move || shared.runner.play(&job, files)).await?
        }
        Err(error) => {
            Err(Failure::Other(format!("cannot make a temporary folder: {error}")).into())
        }
    };
    let outcome = match played {
        Ok(games) => Ok(games),
        // The run is over, or else its coordinator will post the job again with all that it needs.
        Err(JobError::Withdrawn) => return Ok(()),
        // Another try would take as long again, or break the game in the same way.
        Err(JobError::Failed(failure @ (Failure::Watchdog { .. } | Failure::Game { .. }))) => {
            Err(failure)
        }
        Err(JobError::Failed(failure)) if deliveries >= MAX_DELIVERIES => Err(failure),
        Err(JobError::Failed(Failure::Other(cause) | Failure::Play { cause, .. })) => {
            shared.is_rest_due.store(true, Ordering::Relaxed);
            return Err(excerpt(cause, 1000).into());
        }
    };
    match &outcome {
        Ok(_) => shared.rests_in_a_row.store(0, Ordering::Relaxed),
        Err(failure) => tracing::error!(?failure, "giving up a bout"),
    }
    drop(slot);
    let report = Report { worker: shared.name.clone(), outcome };
    send(&shared.jetstream, &job, &ticket, &report, &files.unwrap_or_default()).await
}

async fn send(
    jetstream: &Context,
    job: &Job,
    ticket: &str,
    report: &Report,
    files: &[GameFiles],
) -> Fallible<()> {
    let mut packed = tempfile::spooled_tempfile(objects::payload_limit(jetstream));
    report.pack(files, BufWriter::new(&mut packed))?;
    packed.rewind()?;

    let (mut headers, mut payload) = (HeaderMap::new(), Vec::new());
    headers.insert(TICKET, ticket);
    if packed.is_rolled() {
        // Another worker may be sending the same bout.
        let name = format!("{ticket}-{:016x}", getrandom::u64()?);
        let file = tokio::fs::File::from_std(packed.into_file()?);
        objects::upload(jetstream, &job.run.bucket(jetstream).await?, &name, file).await?;
        headers.insert(OBJECT, name);
    } else {
        packed.read_to_end(&mut payload)?;
    }
    match jetstream
        .publish_with_headers(job.run.report_subject(), headers, payload.into())
        .await?
        .await
    {
        Err(error) if error.kind() != PublishErrorKind::StreamNotFound => Err(error.into()),
        _ => Ok(()),
    }
}
