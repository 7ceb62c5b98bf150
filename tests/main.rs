//! End-to-end tests through the real binary.

mod bad_input;
mod builtins;
mod checking;
mod debugging;
mod folder;
#[expect(dead_code, reason = "the benchmark reads the bounds")]
mod hogs;
mod kits;
mod misbehaving;
mod sandbox;
mod tournament;
mod traffic;
mod wat;
