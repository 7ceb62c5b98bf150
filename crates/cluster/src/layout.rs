//! What is kept on the broker, and under which names.

use std::time::Duration;

use arena_text::excerpt;
use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::context::{Context, GetStreamErrorKind};
use async_nats::jetstream::object_store::{self, ObjectStore};
use async_nats::jetstream::stream::{self, RetentionPolicy, Stream};
use async_nats::jetstream::{AckKind, Message};
use serde::{Deserialize, Serialize};

use crate::Fallible;
use crate::version::Version;

pub(crate) const JOBS: &str = "ARENA_JOBS";
/// A job whose worker says nothing for so long goes to another. The broker's default is 30 s.
pub(crate) const ACK_WAIT: Duration = Duration::from_secs(10);
/// After this the broker drops what a killed run left. A run that still needs it posts it again.
const MAX_AGE: Duration = Duration::from_secs(7 * 24 * 60 * 60);
/// Each worker has one request waiting. The broker's default is 512.
const MAX_WORKERS: i64 = 10_000;
const MAX_BYTES_SET_ASIDE: i64 = 16 << 20;

/// The jobs of every run.
pub(crate) async fn jobs(jetstream: &Context) -> Fallible<Stream> {
    work_queue(jetstream, JOBS.to_owned(), "arena.jobs.*.*".to_owned()).await
}

/// The jobs that this version may play. All its workers share the consumer.
pub(crate) async fn job_consumer(jetstream: &Context) -> Fallible<PullConsumer> {
    let token = Version::ours().token();
    consumer(&jobs(jetstream).await?, &token, format!("arena.jobs.{token}.*")).await
}

/// Tries once more, since a broker may refuse one of two machines that create a stream at once.
pub(crate) async fn set_up<T>(attempt: impl AsyncFn() -> Fallible<T>) -> Fallible<T> {
    if let Ok(done) = attempt().await {
        return Ok(done);
    }
    tokio::time::sleep(Duration::from_millis(100 + u64::from(getrandom::u32()? % 400))).await;
    attempt().await
}

/// Takes a message that cannot be read out of its queue, and keeps it for the organiser to look at.
pub(crate) async fn set_aside(jetstream: &Context, message: &Message, cause: &str) -> String {
    let keep = async {
        let config = stream::Config {
            name: "ARENA_ASIDE".to_owned(),
            subjects: vec!["arena.aside".to_owned()],
            max_bytes: MAX_BYTES_SET_ASIDE,
            max_age: MAX_AGE,
            ..Default::default()
        };
        jetstream.get_or_create_stream(config).await?;
        Fallible::Ok(jetstream.publish("arena.aside", message.payload.clone()).await?.await?)
    };
    let place = if keep.await.is_ok() { " in the stream ARENA_ASIDE" } else { "" };
    let _ = message.ack_with(AckKind::Term).await;
    let subject = excerpt(message.subject.as_str(), 100);
    format!("a malformed message on {subject} was set aside{place}: {}", excerpt(cause, 200))
}

/// One coordinator's share of the broker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RunId(pub u64);

impl RunId {
    pub(crate) fn job_subject(self) -> String {
        format!("arena.jobs.{}.{:016x}", Version::ours().token(), self.0)
    }

    pub(crate) fn report_subject(self) -> String {
        format!("arena.reports.{:016x}", self.0)
    }

    /// Creates whatever of the run is not there, and gives the consumer of its reports.
    pub(crate) async fn provision(self, jetstream: &Context) -> Fallible<PullConsumer> {
        jobs(jetstream).await?;
        let bucket =
            object_store::Config { bucket: self.name(), max_age: MAX_AGE, ..Default::default() };
        jetstream.create_object_store(bucket).await?;
        let reports = work_queue(jetstream, self.name(), self.report_subject()).await?;
        consumer(&reports, "coordinator", String::new()).await
    }

    /// It holds the bots, the terms, and the reports that are too large for a message.
    pub(crate) async fn bucket(self, jetstream: &Context) -> Fallible<ObjectStore> {
        Ok(jetstream.get_object_store(self.name()).await?)
    }

    /// As [`RunId::bucket`], but `None` if the broker says that there is none.
    pub(crate) async fn find_bucket(self, jetstream: &Context) -> Fallible<Option<ObjectStore>> {
        match jetstream.get_stream(format!("OBJ_{}", self.name())).await.map_err(|it| it.kind()) {
            Err(GetStreamErrorKind::JetStream(error)) if error.code() == 404 => Ok(None),
            _ => self.bucket(jetstream).await.map(Some),
        }
    }

    pub(crate) async fn remove(self, jetstream: &Context) -> Fallible<()> {
        // Under any version, in case the program was upgraded since the run was killed.
        let purged =
            jobs(jetstream).await?.purge().filter(format!("arena.jobs.*.{:016x}", self.0)).await;
        // These fail if there is nothing to delete.
        let _ = jetstream.delete_object_store(self.name()).await;
        let _ = jetstream.delete_stream(self.name()).await;
        Ok(purged.map(drop)?)
    }

    fn name(self) -> String {
        format!("ARENA_RUN_{:016x}", self.0)
    }
}

async fn work_queue(jetstream: &Context, name: String, subject: String) -> Fallible<Stream> {
    let config = stream::Config {
        name,
        subjects: vec![subject],
        retention: RetentionPolicy::WorkQueue,
        max_age: MAX_AGE,
        ..Default::default()
    };
    Ok(jetstream.get_or_create_stream(config).await?)
}

async fn consumer(stream: &Stream, name: &str, filter_subject: String) -> Fallible<PullConsumer> {
    let config = pull::Config {
        durable_name: Some(name.to_owned()),
        filter_subject,
        ack_wait: ACK_WAIT,
        // The default of 1,000 would leave a larger cluster idle.
        max_ack_pending: -1,
        max_waiting: MAX_WORKERS,
        inactive_threshold: MAX_AGE,
        ..Default::default()
    };
    Ok(stream.get_or_create_consumer(name, config).await?)
}
