//! One bout's way to a worker and back.

use std::io::{BufReader, Seek};
use std::time::Duration;

use arena_host::{Assignment, Bot};
use arena_player::{HostError, excerpt};
use arena_referee::GameRecord;
use arena_tournament::Interruption;
use async_nats::jetstream::stream::RawMessageErrorKind;
use async_nats::jetstream::{Context, Message};
use tokio::time::{sleep, timeout};

use super::Coordinator;
use super::inbox::header;
use crate::broker::is_connected;
use crate::job::{self, Conditions, Job, Module, OBJECT};
use crate::report::{self, Failure, Report, Unusable};
use crate::{Fallible, layout, objects};

/// How often a job is posted before its bout is given up. Time without a broker does not count.
const MAX_POSTS: u32 = 5;
/// How often the broker is asked whether it still has a job.
const CHECK_INTERVAL: Duration = Duration::from_secs(4);
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct Errand<'a> {
    coordinator: &'a Coordinator,
    jetstream: &'a Context,
    bout: &'a Assignment<'a>,
    job: Job,
    payload: Vec<u8>,
    conditions: Vec<u8>,
}

/// Why one posting brought no report.
enum Setback {
    /// Posting it again may help.
    Passing(String),
    Fatal(String),
}

impl<E: Into<async_nats::Error>> From<E> for Setback {
    fn from(error: E) -> Self {
        Self::Passing(error.into().to_string())
    }
}

impl<'a> Errand<'a> {
    pub(super) fn new(
        coordinator: &'a Coordinator,
        bout: &'a Assignment,
    ) -> Result<Self, Interruption> {
        let module = |bot: &&Bot| {
            let module = bot.module()?;
            Some(Module { blake3: module.hash.to_string(), class: module.class.clone() })
        };
        let bots = bout.bots.iter().map(module).collect::<Option<_>>().ok_or_else(|| {
            Interruption::Fatal("a bot outside the sandbox cannot play on a cluster".to_owned())
        })?;
        let conditions =
            Conditions { terms: bout.terms.clone(), guards: bout.contest.limits.guards };
        let conditions = serde_json::to_vec(&conditions).expect("terms serialise");
        let job = Job {
            run: coordinator.run,
            conditions: blake3::hash(&conditions).to_string(),
            position: bout.position,
            bots,
            games: bout.files.len(),
        };
        let payload = serde_json::to_vec(&job).expect("a job serialises");
        Ok(Self {
            coordinator,
            jetstream: &coordinator.broker.jetstream,
            bout,
            job,
            payload,
            conditions,
        })
    }

    /// Gives the games, and the worker that played them.
    pub(super) async fn carry_out(self) -> Result<(String, Vec<GameRecord>), Interruption> {
        let mut pigeonhole = self.coordinator.inbox.expect(job::ticket(&self.payload));
        let mut posts = 0;
        let Report { worker, outcome } = loop {
            while !is_connected(self.jetstream) {
                sleep(RETRY_INTERVAL).await;
            }
            if self.coordinator.inbox.is_closed() {
                // The process is ending, and that is no failure of this bout.
                std::future::pending::<()>().await;
            }
            let mut attempt = async || {
                let sequence = self.post(posts > 0).await?;
                // A report may be on its way when its job is first found to be gone.
                let mut absences = 0;
                while absences < 2 {
                    match timeout(CHECK_INTERVAL, pigeonhole.reports.recv()).await {
                        Ok(Some(report)) => return self.take_in(&report).await,
                        _ => absences += u32::from(self.is_gone(sequence).await),
                    }
                }
                Err("its job left the queue, and no report came".into())
            };
            let outcome = attempt().await;
            posts += 1;
            match outcome {
                Ok(report) => break report,
                Err(Setback::Fatal(cause)) => return Err(Interruption::Fatal(cause)),
                Err(Setback::Passing(cause)) if posts == MAX_POSTS => {
                    return Err(Interruption::Bout(format!(
                        "a bout was posted {posts} times in vain: {cause}"
                    )));
                }
                Err(Setback::Passing(_)) => sleep(RETRY_INTERVAL).await,
            }
        };
        let blame = |cause: String| format!("{} (on worker {worker})", excerpt(cause, 1000));
        match outcome {
            Ok(games) => Ok((worker, games)),
            Err(Failure::Bot(index, HostError::System(cause))) => {
                Err(Interruption::Entrant(index, HostError::System(blame(cause))))
            }
            Err(Failure::Bot(index, watchdog)) => Err(Interruption::Entrant(index, watchdog)),
            Err(Failure::Other(cause)) => Err(Interruption::Bout(blame(cause))),
        }
    }

    /// Gives the job's number in the stream. If it is posted `again`, the broker may have lost anything.
    async fn post(&self, again: bool) -> Result<u64, Setback> {
        if again {
            self.job.run.provision(self.jetstream).await?;
        }
        self.upload(&self.job.conditions, again, || Ok(self.conditions.clone())).await?;
        for (bot, module) in self.bout.bots.iter().zip(&self.job.bots) {
            self.upload(&module.blake3, again, || bot.contents(self.bout.contest.game)).await?;
        }
        let subject = self.job.run.job_subject();
        Ok(self.jetstream.publish(subject, self.payload.clone().into()).await?.await?.sequence)
    }

    async fn upload(
        &self,
        hash: &str,
        again: bool,
        contents: impl FnOnce() -> Result<Vec<u8>, String>,
    ) -> Result<(), Setback> {
        let mut uploaded = self.coordinator.uploaded.lock().await;
        if again || !uploaded.contains(hash) {
            let bucket = self.job.run.bucket(self.jetstream).await?;
            if !objects::exists(&bucket, hash).await? {
                let contents = contents().map_err(Setback::Fatal)?;
                objects::upload(self.jetstream, &bucket, hash, &contents[..]).await?;
            }
            uploaded.insert(hash.to_owned());
        }
        Ok(())
    }

    /// False if the broker cannot say.
    async fn is_gone(&self, sequence: u64) -> bool {
        let ask = async {
            Fallible::Ok(
                match layout::jobs(self.jetstream).await?.get_raw_message(sequence).await {
                    // A broker that has lost its store gives out the same numbers again.
                    Ok(message) => message.payload != self.payload,
                    Err(error) => error.kind() == RawMessageErrorKind::NoMessageFound,
                },
            )
        };
        is_connected(self.jetstream) && ask.await.unwrap_or(false)
    }

    async fn take_in(&self, message: &Message) -> Result<Report, Setback> {
        let (seats, games) = (self.bout.bots.len(), &self.bout.files);
        let unpacked = match header(message, OBJECT) {
            None => Report::unpack(&message.payload[..], seats, games),
            Some(name) => {
                let (bucket, mut file) =
                    (self.job.run.bucket(self.jetstream).await?, tempfile::tempfile()?);
                let copy = tokio::fs::File::from_std(file.try_clone()?);
                objects::download(&bucket, name, report::MAX_BYTES, copy).await?;
                let _ = bucket.delete(name).await;
                file.rewind()?;
                Report::unpack(BufReader::new(file), seats, games)
            }
        };
        match unpacked {
            Ok(report) => Ok(report),
            Err(Unusable::Disk(cause)) => Err(Setback::Fatal(cause)),
            Err(Unusable::Malformed(cause)) => {
                self.coordinator.warn(layout::set_aside(self.jetstream, message, &cause).await);
                Err(format!("its report was malformed: {}", excerpt(cause, 200)).into())
            }
        }
    }
}
