//! Small bots in the WebAssembly text format, for tests and benchmarks.

pub mod hogs;
pub mod wat;
