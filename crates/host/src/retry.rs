//! How often the host tries something that fails for a reason of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

/// How often one machine tries before it gives up.
pub const TRIES: u32 = 3;
/// Before the second try. It doubles, since what failed may have been short of memory for a moment.
const PAUSE: Duration = Duration::from_millis(500);

/// Calls `work` until it succeeds, fails for good or has had its `tries`.
pub fn retry<T, E>(
    tries: u32,
    may_pass: impl Fn(&E) -> bool,
    work: impl Fn() -> Result<T, E>,
) -> Result<T, E> {
    for failures in 0..tries - 1 {
        match work() {
            Err(error) if may_pass(&error) => std::thread::sleep(PAUSE * (1 << failures)),
            outcome => return outcome,
        }
    }
    work()
}

/// Turns a panic in `work` into the text of a host error.
///
/// `work` must share nothing that it could leave half changed.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        format!(
            "arena crashed, which is a bug: {}",
            arena_text::excerpt(text.unwrap_or_default(), 400)
        )
    })
}
