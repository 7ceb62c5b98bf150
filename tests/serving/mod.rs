//! `arena serve`, `arena admin` and `arena submit`.

mod access;
mod accounts;
mod edits;
mod failures;
mod finale;
mod forms;
mod ladder;
mod newcomers;
mod phases;
#[cfg(unix)]
mod proxies;
pub(crate) mod server;
mod survival;
mod uploads;
