//! `arena serve`, `arena admin` and `arena submit`.

mod access;
mod accounts;
mod checkpoints;
mod edits;
mod failures;
mod finale;
mod forms;
mod ladder;
mod marks;
mod newcomers;
mod phases;
#[cfg(unix)]
mod proxies;
mod reveal;
pub(crate) mod server;
mod survival;
mod tasks;
mod teams;
mod uploads;
