//! The rules of a contest. Each function reads or changes the tables within one transaction.

pub(crate) mod accounts;
pub(crate) mod checkpoints;
pub(crate) mod circumstances;
pub(crate) mod clock;
pub(crate) mod deadline;
mod differences;
pub(crate) mod directory;
pub(crate) mod final_size;
pub(crate) mod game_errors;
mod house;
pub(crate) mod names;
pub(crate) mod opening;
pub(crate) mod opponents;
pub(crate) mod reveal;
pub(crate) mod secrets;
pub(crate) mod submissions;
pub(crate) mod unrated;
