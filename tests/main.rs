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
mod endings;
mod entries;
mod env;
mod folder;
mod games;
mod hill;
mod kits;
mod loading;
#[cfg(unix)]
mod manual;
mod maps;
mod misbehaving;
mod params;
#[cfg(unix)]
mod pipes;
mod profiling;
mod programs;
mod publishing;
mod rebuilt;
mod redcode;
mod released;
mod replays;
mod runtimes;
mod sandbox;
mod scripts;
mod serving;
mod stages;
mod tournament;
mod traffic;
mod tuning;

use arena_test_bots::{hogs, wat};
