//! Small bots in the WebAssembly text format and a toy game, for tests and benchmarks.

pub mod hogs;
pub mod searchers;
pub mod tally;
pub mod wat;
