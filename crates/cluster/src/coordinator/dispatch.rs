//! One bout's way to a worker and back.

use std::io::{BufReader, Seek};
use std::sync::atomic::Ordering;
use std::time::Duration;

use arena_host::{Bot, BoutSpec, Interruption, ModuleInfo};
use arena_player::HostError;
use arena_referee::GameRecord;
use arena_text::excerpt;

use async_nats::jetstream::stream::RawMessageErrorKind;
use async_nats::jetstream::{Context, Message};
use tokio::time::{sleep, timeout};

use super::inbox::{Mailbox, header};
use super::{Coordinator, lock};
use crate::broker::is_connected;
use crate::job::{self, Conditions, Job, Module, OBJECT};
use crate::report::{self, Failure, Report, Unusable};
use crate::{layout, objects};

/// How often a job is posted before its bout is given up. Time without a broker does not count.
const MAX_POSTS: u32 = 5;
/// How often the broker is asked whether it still has a job.
const CHECK_INTERVAL: Duration = Duration::from_secs(4);
/// It doubles with each setback.
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// It has a backtrace and the end of a log.
const MAX_GAME_ERROR_BYTES: usize = 16 << 10;

pub(super) struct Dispatch<'a> {
    coordinator: &'a Coordinator,
    jetstream: &'a Context,
    bout: &'a BoutSpec<'a>,
    job: Job,
    payload: Vec<u8>,
    conditions: Vec<u8>,
}

/// Why one posting brought no report.
enum Setback {
    /// Posting it again may help.
    Passing(String),
    Final(Interruption),
}

impl Setback {
    fn fatal(cause: String) -> Self {
        Self::Final(Interruption::Fatal(cause))
    }
}

impl<E: Into<async_nats::Error>> From<E> for Setback {
    fn from(error: E) -> Self {
        Self::Passing(error.into().to_string())
    }
}

impl<'a> Dispatch<'a> {
    pub(super) fn new(
        coordinator: &'a Coordinator,
        bout: &'a BoutSpec,
    ) -> Result<Self, Interruption> {
        let module = |bot: &&Bot| {
            let ModuleInfo { hash, class, interpreter, .. } = bot.module()?.clone();
            Some(Module { blake3: hash.to_string(), class, interpreter })
        };
        let bots = bout.bots.iter().map(module).collect::<Option<_>>().ok_or_else(|| {
            Interruption::Fatal("a bot outside the sandbox cannot play on a cluster".to_owned())
        })?;
        if bout.ruleset.terms().has_native_game() {
            return Err(Interruption::Fatal(
                "a game outside the sandbox cannot be played on a cluster".to_owned(),
            ));
        }
        let conditions =
            Conditions { terms: bout.ruleset.terms().clone(), guards: bout.ruleset.limits.guards };
        let conditions = serde_json::to_vec(&conditions).expect("terms serialise");
        let job = Job {
            run: coordinator.run,
            conditions: blake3::hash(&conditions).to_string(),
            position: bout.position,
            bots,
            params: bout.bots.iter().map(|bot| bot.params().clone()).collect(),
            games: bout.games,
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
        let mut mailbox = self.coordinator.inbox.expect(job::ticket(&self.payload));
        let mut setbacks = 0;
        let Report { worker, outcome } = loop {
            match self.attempt(&mut mailbox, setbacks > 0).await {
                Ok(report) => break report,
                Err(Setback::Final(interruption)) => return Err(interruption),
                Err(Setback::Passing(_)) if !is_connected(self.jetstream) => {}
                Err(Setback::Passing(cause)) if setbacks + 1 == MAX_POSTS => {
                    let cause = format!("a bout was posted {MAX_POSTS} times in vain: {cause}");
                    return Err(Interruption::Lost(cause));
                }
                Err(Setback::Passing(_)) => setbacks += 1,
            }
            sleep(RETRY_INTERVAL * (1 << setbacks)).await;
        };
        let on_worker = |cause| format!("{} (on worker {worker})", excerpt(cause, 1000));
        match outcome {
            Ok(games) => Ok((worker, games)),
            Err(Failure::Watchdog { bot }) => {
                let limit =
                    Duration::from_secs(self.bout.ruleset.limits.guards.watchdog_seconds.into());
                Err(Interruption::TimeUp { bot, cause: HostError::Watchdog(limit) })
            }
            Err(Failure::Play { bot, cause }) => {
                Err(Interruption::Failed { bot, cause: on_worker(cause) })
            }
            Err(Failure::Game { rotation, cause }) => {
                Err(Interruption::Game { rotation, cause: excerpt(cause, MAX_GAME_ERROR_BYTES) })
            }
            Err(Failure::Other(cause)) => Err(Interruption::Lost(on_worker(cause))),
        }
    }

    async fn attempt(&self, mailbox: &mut Mailbox<'_>, again: bool) -> Result<Report, Setback> {
        self.check_wanted().await?;
        if !is_connected(self.jetstream) {
            return Err("there is no connection to the broker".into());
        }
        let sequence = self.post(again).await?;
        // A report may be on its way when its job is first found to be gone.
        let mut absences = 0;
        while absences < 2 {
            if let Ok(Some(report)) = timeout(CHECK_INTERVAL, mailbox.reports.recv()).await {
                return self.take_in(&report).await;
            }
            self.check_wanted().await?;
            absences += u32::from(self.is_gone(sequence).await);
        }
        Err("its job left the queue, and no report came".into())
    }

    async fn check_wanted(&self) -> Result<(), Setback> {
        if self.coordinator.inbox.is_closed() {
            // The process is ending, and that is no failure of this bout.
            std::future::pending().await
        } else if self.coordinator.is_called_off.load(Ordering::Relaxed) {
            Err(Setback::Final(Interruption::Lost("the run has ended".to_owned())))
        } else {
            Ok(())
        }
    }

    /// Gives the job's number in the stream. If it is posted `again`, the broker may have lost anything.
    async fn post(&self, again: bool) -> Result<u64, Setback> {
        if again {
            self.job.run.provision(self.jetstream).await?;
        }
        self.upload(&self.job.conditions, again, || Ok(self.conditions.clone())).await?;
        for (bot, module) in self.bout.bots.iter().zip(&self.job.bots) {
            self.upload(&module.blake3, again, || bot.contents()).await?;
        }
        let game = &self.bout.ruleset.game;
        if let Some(file) = game.file() {
            self.upload(&file.hash, again, || Ok(file.contents.to_vec())).await?;
        }
        for interpreter in
            self.bout.bots.iter().filter_map(|it| it.interpreter()).chain(game.interpreter())
        {
            self.upload(&interpreter.hash(), again, || Ok(interpreter.module().to_vec())).await?;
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
        let is_there = || !again && lock(&self.coordinator.uploaded).contains(hash);
        if is_there() {
            return Ok(());
        }
        let _turn = self.coordinator.uplink.lock().await;
        if !is_there() {
            let bucket = self.job.run.bucket(self.jetstream).await?;
            if !objects::exists(&bucket, hash).await? {
                let contents = contents().map_err(Setback::fatal)?;
                objects::upload(self.jetstream, &bucket, hash, &contents[..]).await?;
            }
            lock(&self.coordinator.uploaded).insert(hash.to_owned());
        }
        Ok(())
    }

    /// False if the broker cannot say.
    async fn is_gone(&self, sequence: u64) -> bool {
        let Ok(jobs) = self.jetstream.get_stream_no_info(layout::JOBS).await else { return false };
        is_connected(self.jetstream)
            && match jobs.get_raw_message(sequence).await.map_err(|error| error.kind()) {
                // A broker that has lost its store gives out the same numbers again.
                Ok(message) => message.payload != self.payload,
                Err(RawMessageErrorKind::JetStream(error)) => error.code() == 404,
                Err(other) => other == RawMessageErrorKind::NoMessageFound,
            }
    }

    async fn take_in(&self, message: &Message) -> Result<Report, Setback> {
        let (seats, games) = (self.bout.bots.len(), &self.bout.files);
        let unpacked = match header(message, OBJECT) {
            None => Report::unpack(&message.payload[..], seats, games),
            Some(name) => {
                let no_room =
                    |error| Setback::fatal(format!("cannot write a temporary file: {error}"));
                let mut file = tempfile::tempfile().map_err(no_room)?;
                let copy = tokio::fs::File::from_std(file.try_clone().map_err(no_room)?);
                let bucket = self.job.run.bucket(self.jetstream).await?;
                objects::download(&bucket, name, report::MAX_BYTES, copy).await?;
                file.rewind().map_err(no_room)?;
                let unpacked = Report::unpack(BufReader::new(file), seats, games);
                if unpacked.is_ok() {
                    let _ = bucket.delete(name).await;
                }
                unpacked
            }
        };
        match unpacked {
            Ok(report) => Ok(report),
            Err(Unusable::Disk(cause)) => Err(Setback::fatal(cause)),
            Err(Unusable::Malformed(cause)) => {
                self.coordinator.warn(layout::set_aside(self.jetstream, message, &cause).await);
                Err(format!("its report was malformed: {}", excerpt(cause, 200)).into())
            }
        }
    }
}
