//! What the host charges, in fuel, for work that wasmtime does not meter.
//!
//! Each fee is set so that a bot which does nothing else takes at most five times as long as one
//! that spends the same fuel on arithmetic.

/// Every call out of wasm: WASI functions, `memory.grow` and `table.grow`.
pub const HOST_CALL: u64 = 1000;
/// Each buffer, subscription or handle in a list that is passed to the host.
pub const LIST_ITEM: u64 = 100;
/// Each byte read from stdin.
pub const BYTE_READ: u64 = 2;
/// Each byte written to stdout or stderr.
pub const BYTE_WRITTEN: u64 = 16;
/// Each random byte.
pub const RANDOM_BYTE: u64 = 4;
