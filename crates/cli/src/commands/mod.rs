//! One module per command, each with its `Args` and an `execute`.

pub(crate) mod build;
pub(crate) mod check;
pub(crate) mod games;
pub(crate) mod init;
pub(crate) mod new;
pub(crate) mod play;
pub(crate) mod run;
pub(crate) mod schema;
