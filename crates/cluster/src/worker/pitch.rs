//! Fetches what a job needs, and plays it. Everything here blocks.

use std::sync::{Arc, Mutex, PoisonError};

use arena_host::{Assignment, Bot, Contest, Crew, GameFiles, Host, Stable, ThisMachine};
use arena_player::HostError;
use arena_referee::GameRecord;
use arena_referee::replay::Terms;
use arena_tournament::Interruption;
use async_nats::jetstream::Context;
use tokio::runtime::Handle;
use tokio::sync::Semaphore;

use crate::job::{Conditions, Job, Module};
use crate::objects;
use crate::report::Failure;

const MAX_CONDITIONS_BYTES: u64 = 64 << 20;
/// How many runs' conditions are kept.
const MAX_CONTESTS: usize = 16;

pub(super) struct Pitch {
    host: Host,
    jetstream: Context,
    /// The newest is last.
    contests: Mutex<Vec<Arc<KeptContest>>>,
    /// Also by conditions, since the rules decide how source is assembled.
    stable: Stable<(Module, String)>,
    /// In MiB: what is free, and all that there is.
    memory: Option<(Semaphore, u32)>,
}

struct KeptContest {
    /// Their hash.
    conditions: String,
    contest: Contest,
    terms: Terms,
}

/// Why a job was not played.
pub(super) enum Mishap {
    /// What it needs is no longer on the broker.
    Withdrawn,
    Failed(Failure),
}

impl From<Failure> for Mishap {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl Pitch {
    /// A bout waits until its bots could use all their memory within `memory_mb`.
    pub(super) fn new(host: Host, jetstream: Context, memory_mb: Option<u64>) -> Self {
        let memory =
            memory_mb.map(|it| it.min(1 << 24) as u32).map(|it| (Semaphore::new(it as usize), it));
        Self { host, jetstream, contests: Mutex::default(), stable: Stable::default(), memory }
    }

    pub(super) fn play(&self, job: &Job, files: Vec<GameFiles>) -> Result<Vec<GameRecord>, Mishap> {
        let KeptContest { contest, terms, .. } = &*self.contest(job)?;
        if !contest.possible_seats().contains(&job.bots.len()) {
            return Err(
                Failure::Other(format!("{} cannot seat {}", terms.game, job.bots.len())).into()
            );
        }
        let bots = job.bots.iter().map(|module| self.bot(job, module, contest));
        let bots = bots.collect::<Result<Vec<_>, _>>()?;
        let _memory = self.memory.as_ref().map(|(free, all)| {
            let needed = contest.game_mb(bots.len()).min((*all).into()) as u32;
            Handle::current().block_on(free.acquire_many(needed))
        });
        let bout = Assignment {
            contest,
            terms,
            position: job.position,
            bots: bots.iter().collect(),
            files,
        };
        ThisMachine.play(&bout).map_err(|interruption| match interruption {
            Interruption::Entrant(bot, HostError::Watchdog(_)) => Failure::Watchdog { bot }.into(),
            Interruption::Entrant(bot, error) => blame(&job.bots[bot], error).into(),
            Interruption::Bout(cause) | Interruption::Fatal(cause) => Failure::Other(cause).into(),
        })
    }

    fn contest(&self, job: &Job) -> Result<Arc<KeptContest>, Mishap> {
        let mut contests = self.contests.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(kept) = contests.iter().find(|it| it.conditions == job.conditions) {
            return Ok(kept.clone());
        }
        let failure = |cause| Failure::Other(format!("cannot read the rules: {cause}"));
        let json = self.download(job, &job.conditions, MAX_CONDITIONS_BYTES, failure)?;
        let Conditions { terms, guards } =
            serde_json::from_slice(&json).map_err(|it| failure(it.to_string()))?;
        let contest = Contest::from_terms(&terms, guards).map_err(|it| failure(it.to_string()))?;
        let read = Arc::new(KeptContest { conditions: job.conditions.clone(), contest, terms });
        if contests.len() == MAX_CONTESTS {
            contests.remove(0);
        }
        contests.push(read.clone());
        Ok(read)
    }

    fn bot(&self, job: &Job, module: &Module, contest: &Contest) -> Result<Bot, Mishap> {
        let failure = |cause| blame(module, cause);
        self.stable.fetch((module.clone(), job.conditions.clone()), || {
            let contents = match self.host.cached_module(&module.blake3) {
                Some(contents) => contents,
                None => {
                    let max_bytes = u64::from(contest.limits.guards.module_mb) << 20;
                    let contents = self.download(job, &module.blake3, max_bytes, failure)?;
                    self.host.cache_module(&contents);
                    contents
                }
            };
            let bot = self.host.admit_module(&contents, module.class.as_deref(), contest);
            Ok(bot.map_err(|error| failure(error.to_string()))?)
        })
    }

    fn download(
        &self,
        job: &Job,
        hash: &str,
        max_bytes: u64,
        failure: impl Fn(String) -> Failure,
    ) -> Result<Vec<u8>, Mishap> {
        let fetch = async {
            let Some(bucket) = job.run.find_bucket(&self.jetstream).await? else { return Ok(None) };
            if !objects::exists(&bucket, hash).await? {
                return Ok(None);
            }
            let mut contents = Vec::new();
            objects::download(&bucket, hash, max_bytes, &mut contents)
                .await
                .map(|()| Some(contents))
        };
        let fetched = Handle::current().block_on(fetch);
        match fetched.map_err(|error| failure(format!("cannot fetch it: {error}")))? {
            None => Err(Mishap::Withdrawn),
            Some(contents) if blake3::hash(&contents).to_hex().as_str() == hash => Ok(contents),
            Some(_) => Err(failure("the broker's copy does not have its hash".to_owned()).into()),
        }
    }
}

fn blame(module: &Module, cause: impl std::fmt::Display) -> Failure {
    Failure::Other(format!("the bot with the hash {:.12}: {cause}", module.blake3))
}
