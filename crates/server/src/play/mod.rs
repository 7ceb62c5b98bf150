//! The work that goes on between requests: checking uploads and playing bouts.

pub(crate) mod admission;
mod board;
mod bout;
pub(crate) mod checkpoint;
mod director;
mod lanes;
mod queue;
pub(crate) mod tries;

pub(crate) use board::{Board, Sources, StandingsJson};
pub(crate) use director::{Director, Event};
pub(crate) use queue::Queue;

/// Lets the threads that answer requests go before this one, and before its children.
fn give_way() {
    // Elsewhere this would slow the whole process.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
