//! Spreads bouts over many machines, through a NATS broker with JetStream.
//!
//! A [`Broker`] is a connection, and an [`Access`] holds its URL and credentials. A [`Coordinator`]
//! is an [`Executor`](arena_host::Executor): it posts each bout as a job, and waits for its report.
//! A [`Worker`] takes jobs from the broker's work queue. The broker hands out, redelivers and
//! stores; neither side holds a lease or a list of the other.
//!
//! The results folder is the only truth. Whatever the broker loses is posted again, and since a
//! result is a pure function of its job, a bout that is played twice does no harm.
//!
//! ```no_run
//! use arena_cluster::{Access, Broker, Coordinator};
//! use arena_host::{BoutSpec, LocalExecutor, play_bout};
//!
//! # fn example(spec: &BoutSpec) -> Result<(), Box<dyn std::error::Error>> {
//! let access = Access { url: "nats://localhost:4222".to_owned(), ..Access::default() };
//! let cluster = Coordinator::start(Broker::connect(&access)?, "run-id".as_ref(), 0.0, |_| {})?;
//! assert_eq!(play_bout(&cluster, spec)?.games, play_bout(&LocalExecutor, spec)?.games);
//! cluster.finish()?;
//! # Ok(())
//! # }
//! ```

mod broker;
mod coordinator;
mod job;
mod layout;
mod objects;
mod presence;
mod report;
mod version;
mod worker;

pub use broker::{Access, Broker};
pub use coordinator::{Coordinator, Notice};
pub use worker::Worker;

/// Why the cluster cannot be used. No message holds a credential.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Something that the user gave is wrong.
    #[error("{0}")]
    Input(String),
    #[error("{0}")]
    Failed(String),
}

/// For the many kinds of error that `async-nats` has, which are only ever retried or shown.
type Fallible<T> = Result<T, async_nats::Error>;
