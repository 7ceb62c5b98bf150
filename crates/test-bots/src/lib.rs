//! Small bots and games in the WebAssembly text format, and a toy game in Rust, for tests and benchmarks.

pub mod games;
pub mod hogs;
pub mod searchers;
pub mod tally;
pub mod wat;
