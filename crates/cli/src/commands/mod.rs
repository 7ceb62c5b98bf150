//! One module per command, each with its `Args` and an `execute`.

pub(crate) mod admin;
pub(crate) mod build;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod completions;
pub(crate) mod env;
pub(crate) mod game;
pub(crate) mod games;
pub(crate) mod gauntlet;
pub(crate) mod init;
pub(crate) mod new;
pub(crate) mod play;
pub(crate) mod publish;
pub(crate) mod redcode;
pub(crate) mod replay;
pub(crate) mod run;
pub(crate) mod schema;
pub(crate) mod serve;
pub(crate) mod submit;
pub(crate) mod tune;
pub(crate) mod verify;
pub(crate) mod worker;
