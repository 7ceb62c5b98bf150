//! `arena serve`, `arena admin` and `arena submit`.

mod access;
mod accounts;
mod finale;
mod ladder;
pub(crate) mod server;
mod survival;
mod uploads;
