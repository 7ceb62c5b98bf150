//! The side that takes jobs and plays them.

mod delivery;
mod runner;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

use arena_host::Host;
use async_nats::jetstream::Context;
use futures_util::{Stream, StreamExt, TryStreamExt};
use tokio::sync::{Semaphore, watch};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use self::runner::JobRunner;
use crate::presence::{COORDINATORS, Presence, WORKERS};
use crate::{Broker, Error, Fallible, layout};

/// How long one request for jobs waits, and so how soon a worker stops asking.
const PATIENCE: Duration = Duration::from_secs(1);
/// How long bouts may go on once it is told to stop. A container is killed after 10 s.
const GRACE: Duration = Duration::from_secs(5);
/// After each failure in a row it rests twice as long, up to 2⁴ s, so that a broken machine does
/// not use up every job's deliveries.
const MAX_DOUBLINGS: u32 = 4;

/// Plays bouts for any coordinator of its version on the broker.
pub struct Worker {
    broker: Broker,
    presence: Presence,
    shared: Arc<Shared>,
}

struct Shared {
    name: String,
    jetstream: Context,
    runner: JobRunner,
    is_rest_due: AtomicBool,
    rests_in_a_row: AtomicU32,
    state: watch::Sender<WorkerState>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum WorkerState {
    Working,
    Finishing,
    HandingBack,
}

impl Worker {
    /// Without a number of `threads` it has one for each core, as far as the memory allows.
    pub fn new(broker: Broker, host: Host, name: Option<String>, threads: Option<u16>) -> Self {
        let cores = arena_host::cores().min(1024) as u16;
        let presence = Presence::new(name, threads.unwrap_or(cores));
        let memory_mb = arena_host::usable_mb().filter(|_| threads.is_none());
        let shared = Shared {
            name: presence.name.clone(),
            jetstream: broker.jetstream.clone(),
            runner: JobRunner::new(host, broker.jetstream.clone(), memory_mb),
            is_rest_due: AtomicBool::new(false),
            rests_in_a_row: AtomicU32::new(0),
            state: watch::Sender::new(WorkerState::Working),
        };
        Self { broker, presence, shared: shared.into() }
    }

    /// Gives a function that makes it stop. Called twice, it waits for no bout.
    pub fn stopper(&self) -> impl Fn() + Send + use<> {
        let state = self.shared.state.clone();
        move || {
            state.send_modify(|state| {
                *state = if *state == WorkerState::Working {
                    WorkerState::Finishing
                } else {
                    WorkerState::HandingBack
                };
            });
        }
    }

    /// Works until it is stopped. It outlasts any restart of the broker.
    pub fn run(self) -> Result<(), Error> {
        let Self { broker, presence, shared } = self;
        let (client, address) = (shared.jetstream.client(), broker.address().to_owned());
        let outcome = broker.runtime.block_on(async {
            layout::set_up(async || layout::job_consumer(&shared.jetstream).await).await?;
            tokio::spawn(explain_idleness(Presence::listen(client.clone(), COORDINATORS).await?));
            tokio::spawn(presence.announce(client.clone(), WORKERS));
            tracing::info!(
                worker = presence.name,
                threads = presence.threads,
                broker = address,
                "waiting for bouts"
            );

            let mut deliveries = JoinSet::new();
            let slots = Arc::new(Semaphore::new(presence.threads.into()));
            while *shared.state.borrow() == WorkerState::Working {
                if let Err(error) = take_jobs(&shared, &slots, &mut deliveries).await {
                    tracing::warn!(%error, "cannot take jobs, and will try again");
                    sleep(PATIENCE).await;
                }
            }

            tracing::info!("stopping");
            let mut drain = async || while deliveries.join_next().await.is_some() {};
            let _ = timeout(GRACE, drain()).await;
            shared.state.send_replace(WorkerState::HandingBack);
            let _ = timeout(PATIENCE, async { (drain().await, client.flush().await) }).await;
            Fallible::Ok(())
        });
        // A game cannot be interrupted, and those that were handed back need not be waited for.
        broker.runtime.shutdown_background();
        outcome.map_err(|error| {
            Error::Failed(format!("the broker at {address}: cannot set up the queue: {error}"))
        })
    }
}

impl Shared {
    async fn reaches(&self, state: WorkerState) {
        let _ = self.state.subscribe().wait_for(|now| *now >= state).await;
    }
}

/// Asks for as many jobs as it has free threads, and no more, until it is to stop.
async fn take_jobs(
    shared: &Arc<Shared>,
    slots: &Arc<Semaphore>,
    deliveries: &mut JoinSet<()>,
) -> Fallible<()> {
    let consumer = layout::job_consumer(&shared.jetstream).await?;
    loop {
        let is_ready = async {
            drop(slots.acquire().await);
            if shared.is_rest_due.swap(false, Ordering::Relaxed) {
                let doublings = shared.rests_in_a_row.fetch_add(1, Ordering::Relaxed);
                sleep(PATIENCE * (1 << doublings.min(MAX_DOUBLINGS))).await;
            }
        };
        tokio::select! {
            biased;
            () = shared.reaches(WorkerState::Finishing) => return Ok(()),
            () = is_ready => {}
        }
        while deliveries.try_join_next().is_some() {}

        let request = consumer.batch().max_messages(slots.available_permits()).expires(PATIENCE);
        let (mut jobs, mut is_idle) = (request.messages().await?, true);
        while let Some(job) = jobs.try_next().await? {
            is_idle = false;
            deliveries.spawn(delivery::work(
                shared.clone(),
                job,
                slots.clone().acquire_owned().await?,
            ));
        }
        // A request to a consumer that is gone may just go unanswered.
        if is_idle {
            consumer.get_info().await?;
        }
    }
}

async fn explain_idleness(mut coordinators: impl Stream<Item = Presence> + Unpin) {
    let mut explained = BTreeSet::new();
    while let Some(Presence { name, version, .. }) = coordinators.next().await {
        if let Some(difference) = version.difference()
            && explained.insert(name.clone())
        {
            tracing::warn!("taking no work from coordinator {name}: {difference}");
        }
    }
}
