//! The flags that reach a broker, and choosing who plays.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use arena_cluster::{Access, Broker, Coordinator, Notice};
use arena_host::{Executor, LocalExecutor};
use arena_text::printable;
use indicatif::ProgressBar;

use crate::failure::{self, bad_input};
use crate::terminal::{self, counted};

/// The name of the file that ties a folder to its run on a broker.
pub(crate) const ID_FILE: &str = "cluster-id";

/// A process has at most one, and the handler of Ctrl-C must find it.
static COORDINATOR: OnceLock<Arc<Coordinator>> = OnceLock::new();

/// Passwords and tokens have no flags, since other users can read a command line.
#[derive(clap::Args)]
#[command(next_help_heading = "Broker (also NATS_USER with NATS_PASSWORD, or NATS_TOKEN)")]
pub(crate) struct AccessArgs {
    /// A NATS .creds file, or a file with an NKey seed [env: NATS_CREDS]
    #[arg(long, value_name = "FILE")]
    creds: Option<PathBuf>,
    /// The authority that signed the broker's certificate [default: the system's] [env: NATS_CA]
    #[arg(long, value_name = "FILE")]
    tls_ca: Option<PathBuf>,
    /// This machine's certificate, for a broker that asks for one [env: NATS_CERT]
    #[arg(long, value_name = "FILE")]
    tls_cert: Option<PathBuf>,
    /// The key of that certificate [env: NATS_KEY]
    #[arg(long, value_name = "FILE")]
    tls_key: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(crate) struct ClusterArgs {
    /// Have the bouts played by the workers on the NATS broker at this address
    #[arg(long, value_name = "URL")]
    cluster: Option<String>,
    /// Play this share of the workers' bouts again here, and name any worker that disagrees
    #[arg(long, value_name = "PERCENT", requires = "cluster", value_parser = percentage)]
    recheck: Option<f64>,
    #[command(flatten)]
    access: AccessArgs,
}

/// This machine, or a broker that has answered.
pub(crate) struct ExecutorChoice {
    broker: Option<Broker>,
    recheck_percent: f64,
}

impl AccessArgs {
    pub(crate) fn connect(&self, url: &str) -> Result<Broker> {
        // Not through clap, which would hold a command with no cluster to them too.
        let variable = |name| env::var(name).ok().filter(|it| !it.is_empty());
        let file = |flag: &Option<PathBuf>, name| {
            flag.clone().or_else(|| variable(name).map(PathBuf::from))
        };
        Ok(Broker::connect(&Access {
            url: url.to_owned(),
            login: pair(
                variable("NATS_USER"),
                variable("NATS_PASSWORD"),
                "NATS_USER and NATS_PASSWORD",
            )?,
            token: variable("NATS_TOKEN"),
            credentials: file(&self.creds, "NATS_CREDS"),
            authority: file(&self.tls_ca, "NATS_CA"),
            identity: pair(
                file(&self.tls_cert, "NATS_CERT"),
                file(&self.tls_key, "NATS_KEY"),
                "--tls-cert and --tls-key",
            )?,
        })?)
    }
}

impl ClusterArgs {
    /// Call it before any slow work, so that a wrong address is found at once.
    pub(crate) fn connect(&self) -> Result<ExecutorChoice> {
        let broker = self.cluster.as_ref().map(|url| self.access.connect(url)).transpose()?;
        Ok(ExecutorChoice { broker, recheck_percent: self.recheck.unwrap_or(0.0) })
    }
}

impl ExecutorChoice {
    /// Gives `work` its executor, and cleans up the broker however that ends.
    pub(crate) fn with_executor<T>(
        self,
        id_file: &Path,
        notify: impl Fn(Notice) + Send + Sync + 'static,
        work: impl FnOnce(Arc<dyn Executor>) -> Result<T>,
    ) -> Result<T> {
        let Some(broker) = self.broker else { return work(Arc::new(LocalExecutor)) };
        let coordinator =
            Arc::new(Coordinator::start(broker, id_file, self.recheck_percent, notify)?);
        let _ = COORDINATOR.set(coordinator.clone());
        match (work(coordinator.clone()), coordinator.finish()) {
            (outcome, Ok(())) => outcome,
            (outcome, Err(disagreement)) => {
                let _ = outcome.map_err(failure::report);
                Err(disagreement.into())
            }
        }
    }
}

/// For a process that is about to exit.
pub(crate) fn abandon() {
    if let Some(Err(error)) = COORDINATOR.get().map(|it| it.finish()) {
        terminal::tell(format_args!("error: {error}"));
    }
}

/// Shows the workers beside `progress`. With no terminal, it only warns when there are none.
pub(crate) fn beside(progress: &ProgressBar) -> impl Fn(Notice) + use<> {
    let progress = progress.clone();
    move |notice| match notice {
        Notice::Workers { .. } if !progress.is_hidden() => {
            progress.set_message(format!("; {}", describe(notice)))
        }
        Notice::Workers { count: 1.., .. } => {}
        _ => progress.suspend(|| terminal::warn(describe(notice))),
    }
}

pub(crate) fn log(notice: Notice) {
    match notice {
        Notice::Workers { count: 1.., .. } => tracing::info!("{}", describe(notice)),
        _ => tracing::warn!("{}", describe(notice)),
    }
}

fn describe(notice: Notice) -> String {
    match notice {
        Notice::Workers { count: 0, .. } => {
            "no workers; start one with `arena worker URL`".to_owned()
        }
        Notice::Workers { count, threads } => {
            format!("{} with {}", counted(count, "worker"), counted(threads, "thread"))
        }
        Notice::Warning(warning) => printable(&warning),
    }
}

fn pair<T>(first: Option<T>, second: Option<T>, names: &str) -> Result<Option<(T, T)>> {
    let is_whole = first.is_some() == second.is_some();
    is_whole.then(|| first.zip(second)).ok_or_else(|| bad_input(names, "give both, or neither"))
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches('%').parse().ok();
    number.filter(|it| (0.0..=100.0).contains(it)).ok_or("it must be a number from 0 to 100")
}
