//! The plain baseline, which is also the starter.

include!("../../../sdk/rust/examples/restocker.rs");
