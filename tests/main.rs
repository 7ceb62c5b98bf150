//! End-to-end tests through the real binary.

mod bad_input;
mod builtins;
mod folder;
mod misbehaving;
mod tournament;
mod wat;
