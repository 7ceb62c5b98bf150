//! The side that posts jobs and takes in their reports.

mod claim;
mod dispatch;
mod inbox;
mod recheck;
mod workers;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arena_host::{Attempt, BoutSpec, Executor, Interruption, spread_over_threads};
use arena_referee::GameRecord;

use tokio::task::JoinHandle;

use self::claim::Claim;
use self::dispatch::Dispatch;
use self::inbox::Inbox;
use self::recheck::Recheck;
use crate::layout::{self, RunId};
use crate::presence::{COORDINATORS, Presence, WORKERS};
use crate::{Broker, Error, Fallible};

/// The most bouts under way. Each has a thread here that waits for it.
const MAX_WIDTH: usize = 4096;
/// When so many bouts in a row have failed, the fault is not theirs.
const MAX_FAILURES_IN_A_ROW: u32 = 10;

const CLEAN_UP_TIME: Duration = Duration::from_secs(5);

/// Has bouts played by whichever workers are on the broker.
pub struct Coordinator {
    broker: Broker,
    run: RunId,
    claim: Claim,
    inbox: Arc<Inbox>,
    /// The hashes of what has been put in the bucket.
    uploaded: Mutex<BTreeSet<String>>,
    /// Held during an upload, so that many bouts do not all send one bot.
    uplink: tokio::sync::Mutex<()>,
    worker_threads: Arc<AtomicUsize>,
    failures_in_a_row: AtomicU32,
    /// A fatal error has ended the run, so no bout is worth waiting for.
    is_called_off: AtomicBool,
    recheck: Recheck,
    notify: Notify,
    tasks: Vec<JoinHandle<()>>,
}

/// What the organiser should hear of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The workers have changed. There may be none.
    Workers {
        count: usize,
        threads: usize,
    },
    Warning(String),
}

type Notify = Arc<dyn Fn(Notice) + Send + Sync>;

impl Coordinator {
    /// Keeps the run's name in `id_file` until [`finish`](Self::finish), so that a run which is
    /// started again clears away what it left. It plays `recheck_percent` of the bouts again itself.
    pub fn start(
        broker: Broker,
        id_file: &Path,
        recheck_percent: f64,
        notify: impl Fn(Notice) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let (claim, run) = Claim::take(id_file)?;
        let (notify, inbox, worker_threads): (Notify, Arc<Inbox>, Arc<AtomicUsize>) =
            (Arc::new(notify), Arc::default(), Arc::default());
        let jetstream = &broker.jetstream;
        let begin = async {
            let workers = Presence::listen(jetstream.client(), WORKERS).await?;
            layout::set_up(async || {
                run.remove(jetstream).await?;
                run.provision(jetstream).await
            })
            .await?;
            Fallible::Ok(vec![
                tokio::spawn(Presence::new(None, 0).announce(jetstream.client(), COORDINATORS)),
                tokio::spawn(workers::keep(
                    workers,
                    jetstream.clone(),
                    worker_threads.clone(),
                    notify.clone(),
                )),
                tokio::spawn(inbox.clone().sort(jetstream.clone(), run, notify.clone())),
            ])
        };
        let tasks = broker.runtime.block_on(begin).map_err(|error| {
            Error::Failed(format!(
                "the broker at {}: cannot set up the run: {error}",
                broker.address()
            ))
        })?;
        Ok(Self {
            recheck: Recheck::new(recheck_percent),
            uploaded: Mutex::default(),
            uplink: Default::default(),
            is_called_off: AtomicBool::new(false),
            failures_in_a_row: AtomicU32::new(0),
            broker,
            run,
            claim,
            inbox,
            worker_threads,
            notify,
            tasks,
        })
    }

    /// Takes the run off the broker.
    ///
    /// # Errors
    ///
    /// Names the workers that disagreed with this machine.
    pub fn finish(&self) -> Result<(), Error> {
        self.tasks.iter().for_each(JoinHandle::abort);
        self.inbox.close();
        let remove = async {
            tokio::time::timeout(CLEAN_UP_TIME, self.run.remove(&self.broker.jetstream)).await
        };
        match self.broker.runtime.block_on(remove) {
            Ok(Ok(())) => self.claim.release(),
            _ => self
                .warn("the broker could not be cleaned up; the next run here does that".to_owned()),
        }
        self.recheck.verdict().map_err(Error::Failed)
    }

    fn warn(&self, warning: String) {
        (self.notify)(Notice::Warning(warning));
    }
}

impl Executor for Coordinator {
    /// One job waits for each that is played, so that no worker waits for this machine.
    fn width(&self) -> usize {
        (2 * self.worker_threads.load(Ordering::Relaxed) + 4).min(MAX_WIDTH)
    }

    /// The workers have already handed a failing bout round among themselves.
    fn tries(&self) -> u32 {
        1
    }

    fn play(&self, bout: &BoutSpec) -> Result<Vec<GameRecord>, Interruption> {
        match self.broker.runtime.block_on(Dispatch::new(self, bout)?.carry_out()) {
            Ok((worker, games)) => {
                self.failures_in_a_row.store(0, Ordering::Relaxed);
                self.recheck.confirm(bout, &worker, games, |warning| self.warn(warning))
            }
            Err(Interruption::Lost(cause) | Interruption::Failed { bot: None, cause })
                if self.failures_in_a_row.fetch_add(1, Ordering::Relaxed) + 1
                    >= MAX_FAILURES_IN_A_ROW =>
            {
                Err(Interruption::Fatal(format!(
                    "{MAX_FAILURES_IN_A_ROW} bouts in a row have failed: {cause}"
                )))
            }
            // The worker may have been overloaded, and a suspension or a void bout is too grave to
            // take on trust.
            Err(
                Interruption::TimeUp { .. }
                | Interruption::Failed { .. }
                | Interruption::Game { .. },
            ) if self.recheck.is_on() => recheck::play_here(bout),
            Err(interruption) => Err(interruption),
        }
    }

    fn spread(&self, count: usize, attempt: &Attempt) {
        spread_over_threads(|| self.width(), count, &|index| {
            let flow = attempt(index);
            self.is_called_off.fetch_or(flow.is_break(), Ordering::Relaxed);
            flow
        });
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
