//! Fetches what a job needs, and plays it. Everything here blocks.

use std::cell::Cell;

use arena_host::{
    AdmissionError, Bot, BotCache, BoutSpec, Executor, GameFile, GameFiles, Host, Interpreter,
    Interruption, LocalExecutor, Ruleset, StoredFiles,
};

use arena_referee::GameRecord;

use async_nats::jetstream::Context;
use quick_cache::sync::Cache;
use tokio::runtime::Handle;
use tokio::sync::Semaphore;

use crate::job::{Conditions, Job, Module};
use crate::objects;
use crate::report::Failure;

const MAX_CONDITIONS_BYTES: u64 = 64 << 20;
/// How many runs' conditions and interpreters are kept.
const MAX_RULESETS: usize = 16;

pub(super) struct JobRunner {
    host: Host,
    jetstream: Context,
    /// By the hash of the conditions.
    rulesets: Cache<String, Ruleset>,
    /// Also by conditions, since the rules decide how source is assembled.
    bots: BotCache<(Module, String)>,
    /// By hash.
    interpreters: Cache<String, Interpreter>,
    /// In MiB: what is free, and all that there is.
    memory: Option<(Semaphore, u32)>,
}

/// Why a job was not played.
pub(super) enum JobError {
    /// What it needs is no longer on the broker.
    Withdrawn,
    Failed(Failure),
}

impl From<Failure> for JobError {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// Fetches a job's game program.
struct JobFiles<'a> {
    runner: &'a JobRunner,
    job: &'a Job,
    /// Why that failed, which the host would only put in words.
    error: Cell<Option<JobError>>,
}

impl JobFiles<'_> {
    fn failure(cause: String) -> Failure {
        Failure::Other(format!("the game: {cause}"))
    }

    fn note(&self, error: JobError) -> String {
        self.error.set(Some(error));
        "it cannot be fetched".to_owned()
    }
}

impl StoredFiles for JobFiles<'_> {
    fn game(&self, _host: &Host, hash: &str) -> Result<GameFile, String> {
        let contents = self.runner.fetch(self.job, hash, GameFile::MAX_MB, Self::failure);
        Ok(GameFile::new("the game".to_owned(), contents.map_err(|it| self.note(it))?))
    }

    fn interpreter(&self, _host: &Host, hash: &str) -> Result<Interpreter, String> {
        self.runner.interpreter(self.job, hash, Self::failure).map_err(|it| self.note(it))
    }
}

impl JobRunner {
    /// A bout waits until its bots could use all their memory within `memory_mb`.
    pub(super) fn new(host: Host, jetstream: Context, memory_mb: Option<u64>) -> Self {
        let memory =
            memory_mb.map(|it| it.min(1 << 24) as u32).map(|it| (Semaphore::new(it as usize), it));
        Self {
            host,
            jetstream,
            rulesets: Cache::new(MAX_RULESETS),
            bots: BotCache::default(),
            interpreters: Cache::new(MAX_RULESETS),
            memory,
        }
    }

    pub(super) fn play(
        &self,
        job: &Job,
        files: Vec<GameFiles>,
    ) -> Result<Vec<GameRecord>, JobError> {
        let ruleset = &self.rulesets.get_or_insert_with(&job.conditions, || self.ruleset(job))?;
        if !ruleset.possible_seats().contains(&job.bots.len()) {
            return Err(Failure::Other(format!(
                "{} cannot seat {}",
                ruleset.game.name,
                job.bots.len()
            ))
            .into());
        }
        let bots = (0..job.bots.len()).map(|index| {
            self.bot(job, index, ruleset).map(|it| it.with_params(&job.params[index]))
        });
        let bots = bots.collect::<Result<Vec<_>, _>>()?;
        let _memory = self.memory.as_ref().map(|(free, all)| {
            let needed = ruleset.game_mb(bots.len()).min((*all).into()) as u32;
            Handle::current().block_on(free.acquire_many(needed))
        });
        let bout = BoutSpec {
            ruleset,
            position: job.position,
            bots: bots.iter().collect(),
            games: job.games,
            files,
        };
        LocalExecutor.play(&bout).map_err(|interruption| {
            JobError::Failed(match interruption {
                Interruption::TimeUp { bot, .. } => Failure::Watchdog { bot },
                Interruption::Failed { bot, cause } => Failure::Play { bot, cause },
                Interruption::Game { rotation, cause } => Failure::Game { rotation, cause },
                Interruption::Lost(cause) | Interruption::Fatal(cause) => Failure::Other(cause),
            })
        })
    }

    fn ruleset(&self, job: &Job) -> Result<Ruleset, JobError> {
        let failure = |cause| Failure::Other(format!("cannot read the rules: {cause}"));
        let json = self.download(job, &job.conditions, MAX_CONDITIONS_BYTES, failure)?;
        let Conditions { terms, guards } =
            serde_json::from_slice(&json).map_err(|it| failure(it.to_string()))?;
        let files = JobFiles { runner: self, job, error: Cell::default() };
        Ruleset::from_terms(&self.host, &terms, guards, &files).map_err(|error| {
            files.error.take().unwrap_or_else(|| failure(error.to_string()).into())
        })
    }

    fn interpreter(
        &self,
        job: &Job,
        hash: &str,
        failure: impl Fn(String) -> Failure,
    ) -> Result<Interpreter, JobError> {
        self.interpreters.get_or_insert_with(hash, || {
            self.fetch(job, hash, Interpreter::MAX_MB, failure).map(Interpreter::new)
        })
    }

    fn bot(&self, job: &Job, index: usize, ruleset: &Ruleset) -> Result<Bot, JobError> {
        let module = &job.bots[index];
        let describe =
            |cause: String| format!("the bot with the hash {:.12}: {cause}", module.blake3);
        let failure = |cause| Failure::Other(describe(cause));
        self.bots.fetch(&(module.clone(), job.conditions.clone()), || {
            let contents =
                self.fetch(job, &module.blake3, ruleset.limits.guards.module_mb, failure)?;
            let bot = match &module.interpreter {
                Some(hash) => {
                    let interpreter = self.interpreter(job, hash, failure)?;
                    self.host
                        .admit_script(&contents, &ruleset.clone().with_interpreter(interpreter))
                }
                None => self.host.admit_module(&contents, module.class.as_deref(), ruleset),
            };
            Ok(bot.map_err(|error| match error {
                // Every script would fail in the same way here.
                AdmissionError::Interpreter(_) => failure(error.to_string()),
                _ => Failure::Play { bot: Some(index), cause: describe(error.to_string()) },
            })?)
        })
    }

    /// As [`JobRunner::download`], through this machine's cache.
    fn fetch(
        &self,
        job: &Job,
        hash: &str,
        max_mb: u32,
        failure: impl Fn(String) -> Failure,
    ) -> Result<Vec<u8>, JobError> {
        if let Some(contents) = self.host.cached_module(hash) {
            return Ok(contents);
        }
        let contents = self.download(job, hash, u64::from(max_mb) << 20, failure)?;
        self.host.cache_module(&contents);
        Ok(contents)
    }

    fn download(
        &self,
        job: &Job,
        hash: &str,
        max_bytes: u64,
        failure: impl Fn(String) -> Failure,
    ) -> Result<Vec<u8>, JobError> {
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
            None => Err(JobError::Withdrawn),
            Some(contents) if blake3::hash(&contents).to_hex().as_str() == hash => Ok(contents),
            Some(_) => Err(failure("the broker's copy does not have its hash".to_owned()).into()),
        }
    }
}
