//! The rules of a contest. Each function reads or changes the tables within one transaction.

pub(crate) mod accounts;
pub(crate) mod clock;
mod differences;
mod house;
pub(crate) mod names;
pub(crate) mod opening;
pub(crate) mod secrets;
pub(crate) mod submissions;
pub(crate) mod unrated;
