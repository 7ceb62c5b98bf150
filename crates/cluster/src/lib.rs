//! Spreads bouts over many machines, through a NATS broker with JetStream.
//!
//! A [`Coordinator`] is a [`Executor`](arena_host::Executor): it posts each bout as a job, and waits for its
//! report. A [`Worker`] takes jobs from the broker's work queue. The broker hands out, redelivers
//! and stores; neither side holds a lease or a list of the other.
//!
//! The results folder is the only truth. Whatever the broker loses is posted again, and since a
//! result is a pure function of its job, a bout that is played twice does no harm.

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
