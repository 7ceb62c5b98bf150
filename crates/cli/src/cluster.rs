//! The flags that reach a broker, and choosing who plays.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use arena_cluster::{Access, Broker, Coordinator, Notice};
use arena_host::{Crew, ThisMachine};
use arena_player::printable;
use indicatif::ProgressBar;

/// The name of the file that ties a folder to its run on a broker.
pub(crate) const ID_FILE: &str = "cluster-id";

/// A process has at most one, and the handler of Ctrl-C must find it.
static COORDINATOR: OnceLock<Arc<Coordinator>> = OnceLock::new();

/// Passwords and tokens have no flags, since other users can read a command line.
#[derive(clap::Args)]
#[command(next_help_heading = "Broker (also NATS_USER with NATS_PASSWORD, or NATS_TOKEN)")]
pub(crate) struct AccessArgs {
    /// A NATS .creds file, or a file with an NKey seed
    #[arg(long, value_name = "FILE", env = "NATS_CREDS")]
    creds: Option<PathBuf>,
    /// The authority that signed the broker's certificate [default: the system's]
    #[arg(long, value_name = "FILE", env = "NATS_CA")]
    tls_ca: Option<PathBuf>,
    /// This machine's certificate, for a broker that asks for one
    #[arg(long, value_name = "FILE", env = "NATS_CERT", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The key of that certificate
    #[arg(long, value_name = "FILE", env = "NATS_KEY", requires = "tls_cert")]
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
pub(crate) struct Hiring {
    broker: Option<Broker>,
    recheck_percent: f64,
}

impl AccessArgs {
    pub(crate) fn connect(&self, url: &str) -> Result<Broker> {
        let variable = |name| env::var(name).ok().filter(|it| !it.is_empty());
        Ok(Broker::connect(&Access {
            url: url.to_owned(),
            user: variable("NATS_USER"),
            password: variable("NATS_PASSWORD"),
            token: variable("NATS_TOKEN"),
            credentials: self.creds.clone(),
            authority: self.tls_ca.clone(),
            identity: self.tls_cert.clone().zip(self.tls_key.clone()),
        })?)
    }
}

impl ClusterArgs {
    /// Call it before any slow work, so that a wrong address is found at once.
    pub(crate) fn connect(&self) -> Result<Hiring> {
        let broker = self.cluster.as_ref().map(|url| self.access.connect(url)).transpose()?;
        Ok(Hiring { broker, recheck_percent: self.recheck.unwrap_or(0.0) })
    }
}

impl Hiring {
    /// Gives `work` its crew, and cleans up the broker however that ends.
    pub(crate) fn with_crew<T>(
        self,
        id_file: &Path,
        notify: impl Fn(Notice) + Send + Sync + 'static,
        work: impl FnOnce(Arc<dyn Crew>) -> Result<T>,
    ) -> Result<T> {
        let Some(broker) = self.broker else { return work(Arc::new(ThisMachine)) };
        let coordinator =
            Arc::new(Coordinator::start(broker, id_file, self.recheck_percent, notify)?);
        let _ = COORDINATOR.set(coordinator.clone());
        let (outcome, finished) = (work(coordinator.clone()), coordinator.finish());
        let value = outcome?;
        finished?;
        Ok(value)
    }
}

/// For a process that is about to exit.
pub(crate) fn abandon() {
    if let Some(Err(error)) = COORDINATOR.get().map(|it| it.finish()) {
        eprintln!("error: {}", printable(&error.to_string()));
    }
}

/// Shows the workers beside `progress`, or on lines of their own where there is no terminal.
pub(crate) fn beside(progress: &ProgressBar) -> impl Fn(Notice) + use<> {
    let progress = progress.clone();
    move |notice| match notice {
        Notice::Warning(warning) => {
            progress.suspend(|| eprintln!("warning: {}", printable(&warning)))
        }
        workers if progress.is_hidden() => eprintln!("Cluster: {workers}"),
        workers => progress.set_message(format!("; {workers}")),
    }
}

pub(crate) fn log(notice: Notice) {
    match notice {
        Notice::Workers { count: 1.., .. } => tracing::info!("{notice}"),
        _ => tracing::warn!("{notice}"),
    }
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches('%').parse().ok();
    number.filter(|it| (0.0..=100.0).contains(it)).ok_or("it must be a number from 0 to 100")
}
