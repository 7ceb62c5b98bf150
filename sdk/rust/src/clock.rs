//! How much time a bot has used, and how much it has left.

use std::time::Duration;

/// The fuel that the bot may still use before it is paused and misses this tick.
///
/// Ask often: a bot that has been paused goes on with the next tick's allowance. Natively this is
/// an estimate, which counts one unit for each nanosecond since the last message.
pub fn fuel_left() -> u64 {
    target::fuel_left()
}

/// A clock that works on every target, unlike `Instant`. In the sandbox it moves one nanosecond
/// for each unit of fuel, and 125 ms with each tick.
pub fn now() -> Duration {
    target::now()
}

pub(crate) use target::note_message;

#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "the host is reached through raw imports")]
mod target {
    use std::time::Duration;

    const MONOTONIC: u32 = 1;

    #[link(wasm_import_module = "arena")]
    unsafe extern "C" {
        pub(super) safe fn fuel_left() -> u64;
    }

    #[link(wasm_import_module = "wasi_snapshot_preview1")]
    unsafe extern "C" {
        safe fn clock_time_get(clock: u32, precision: u64, nanoseconds: &mut u64) -> i32;
    }

    pub(super) fn now() -> Duration {
        let mut nanoseconds = 0;
        clock_time_get(MONOTONIC, 1, &mut nanoseconds);
        Duration::from_nanos(nanoseconds)
    }

    pub(crate) fn note_message() {}
}

#[cfg(not(target_arch = "wasm32"))]
mod target {
    use std::sync::{LazyLock, Mutex, PoisonError};
    use std::time::{Duration, Instant};

    use crate::input;

    static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);
    /// How many messages have come, and when the last did.
    static MESSAGES: Mutex<(u64, Duration)> = Mutex::new((0, Duration::ZERO));

    pub(super) fn fuel_left() -> u64 {
        let limits = &input::start()["limits"];
        let (count, last) = *MESSAGES.lock().unwrap_or_else(PoisonError::into_inner);
        let allowance = &limits[if count > 1 { "fuel_per_tick" } else { "fuel_at_start" }];
        allowance.as_u64().unwrap_or(0).saturating_sub((now() - last).as_nanos() as u64)
    }

    pub(super) fn now() -> Duration {
        BEGAN.elapsed()
    }

    pub(crate) fn note_message() {
        let mut messages = MESSAGES.lock().unwrap_or_else(PoisonError::into_inner);
        *messages = (messages.0 + 1, now());
    }
}
