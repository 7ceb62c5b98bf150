//! `arena worker` and `--cluster`, against a real broker.

mod access;
mod mishaps;
mod playing;
pub(crate) mod rig;
