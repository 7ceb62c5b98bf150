//! End-to-end tests through the real binary.

mod bad_input;
mod builtins;
mod checking;
#[cfg(unix)]
mod cluster;
mod comparing;
mod debugging;
mod delivery;
mod durability;
mod entries;
mod folder;
mod games;
mod hill;
#[expect(dead_code, reason = "the benchmark reads the bounds")]
mod hogs;
mod kits;
mod loading;
mod misbehaving;
mod publishing;
mod redcode;
mod replays;
mod sandbox;
mod serving;
mod tournament;
mod traffic;
#[expect(dead_code, reason = "some are only for the benchmark")]
mod wat;
