//! What a running guest and the thread that polls it share.
//!
//! The `Store` lives inside the guest's future, out of the poller's reach. Everything that both
//! need is therefore here. Only one of them runs at a time, so the lock is never contended.

use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;
use std::time::Duration;

use arena_player::{Output, RunState};

use crate::watchdog::Watchdog;
use crate::{GuestLimits, Runtime, fees};

/// The most that one step of a write or of `random_get` handles, and the most output that waits.
pub(crate) const CHUNK: usize = 64 << 10;

/// How far the guest's clocks move with each tick.
const TICK_NANOS: u64 = 125_000_000;
/// Go's runtime takes a clock that reads zero for a broken one.
const EPOCH_NANOS: u64 = 1_000_000_000;
/// What is left for a guest that cannot sense fuel.
const FULL_GAUGE: u64 = 1_000_000_000;

#[derive(Clone)]
pub(crate) struct Port(Arc<Mutex<Shared>>);

pub(crate) struct Shared {
    limits: GuestLimits,
    pub meter: Meter,
    /// The tick that is being played.
    pub tick: u32,
    /// Nanoseconds of sleep so far.
    slept: u64,
    pub stdin: Stdin,
    pub output: Output,
    pub wait: Wait,
    /// Whether the call that the guest is in has turned out to be a fuel yield.
    pub has_yielded: bool,
    pub watchdog: Watchdog,
}

/// Why the guest's future is pending. With nothing set, it is one of wasmtime's fuel yields.
#[derive(Default)]
pub(crate) struct Wait {
    /// Set where the host itself holds the guest.
    pub parked: Option<RunState>,
    /// It looked at stdin and found nothing.
    pub for_input: bool,
    /// The earliest timer that it waits for.
    pub until: Option<u64>,
}

#[derive(Default)]
pub(crate) struct Meter {
    /// By wasm instructions, as of the last call out.
    pub burnt: u64,
    pub fees: u64,
    /// This much of what is burnt is not charged.
    pub credit: u64,
    /// What has been used when the current allowance ends.
    pub deadline: u64,
}

impl Meter {
    pub(crate) fn used(&self) -> u64 {
        self.work().saturating_add(self.fees)
    }

    /// What is charged for instructions.
    pub(crate) fn work(&self) -> u64 {
        self.burnt.saturating_sub(self.credit)
    }

    /// Of the current allowance.
    pub(crate) fn left(&self) -> u64 {
        self.deadline.saturating_sub(self.used())
    }

    /// From now on all that is burnt is charged.
    pub(crate) fn end_credit(&mut self) {
        self.credit = self.credit.min(self.burnt);
    }

    pub(crate) fn grant(&mut self, fuel: u64) {
        self.deadline = self.deadline.min(self.used()).saturating_add(fuel);
    }

    pub(crate) fn charge(&mut self, count: usize, price: u64) {
        self.fees = self.fees.saturating_add(price.saturating_mul(count as u64));
    }
}

#[derive(Default)]
pub(crate) struct Stdin {
    bytes: Vec<u8>,
    read: usize,
    pub closed: bool,
}

impl Stdin {
    pub(crate) fn push(&mut self, bytes: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.read));
        self.bytes.extend_from_slice(bytes);
    }

    pub(crate) fn unread(&self) -> usize {
        self.bytes.len() - self.read
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.unread() > 0 || self.closed
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Sink {
    Stdout,
    Stderr,
}

impl Shared {
    /// The guest's clocks, in nanoseconds: ticks played, time slept and fuel used.
    pub(crate) fn now(&self) -> u64 {
        let GuestLimits { runtime, can_sense_fuel, .. } = self.limits;
        let worked = if runtime >= Runtime::V2 && can_sense_fuel { self.meter.used() } else { 0 };
        (EPOCH_NANOS + u64::from(self.tick) * TICK_NANOS)
            .saturating_add(self.slept)
            .saturating_add(worked)
    }

    pub(crate) fn fuel_left(&self) -> u64 {
        if self.limits.can_sense_fuel { self.meter.left() } else { FULL_GAUGE }
    }

    pub(crate) fn sleep_until(&mut self, when: u64) {
        self.slept = self.slept.saturating_add(when.saturating_sub(self.now()));
    }

    /// Takes up to `limit` bytes from stdin.
    pub(crate) fn read(&mut self, limit: usize) -> &[u8] {
        let (start, length) = (self.stdin.read, limit.min(self.stdin.unread()));
        self.stdin.read += length;
        self.meter.end_credit();
        self.meter.charge(length, fees::BYTE_READ);
        &self.stdin.bytes[start..][..length]
    }

    pub(crate) fn write(&mut self, sink: Sink, bytes: &[u8]) {
        self.meter.charge(bytes.len(), fees::BYTE_WRITTEN);
        match sink {
            Sink::Stdout => self.output.stdout.extend_from_slice(bytes),
            Sink::Stderr => self.output.stderr.extend_from_slice(bytes),
        }
    }

    /// Whether a read would return at once. If not, notes that the guest wants input.
    pub(crate) fn poll_stdin(&mut self) -> Poll<()> {
        self.wait.for_input |= !self.stdin.is_ready();
        if self.stdin.is_ready() { Poll::Ready(()) } else { Poll::Pending }
    }

    /// Whether the clock has reached `when`. If not, notes that the guest waits for that.
    pub(crate) fn poll_timer(&mut self, when: u64) -> Poll<()> {
        if self.now() >= when {
            return Poll::Ready(());
        }
        self.wait.until = Some(self.wait.until.map_or(when, |other| other.min(when)));
        Poll::Pending
    }

    pub(crate) fn is_output_full(&self) -> bool {
        self.output.stdout.len() + self.output.stderr.len() >= CHUNK
    }

    /// Whether the guest may go on. If not, notes why.
    pub(crate) fn poll_clearance(&mut self) -> Poll<()> {
        // Still set only if the guest peeked at stdin without waiting for it.
        let has_peeked = std::mem::take(&mut self.wait).for_input;
        self.wait.parked = if self.meter.used() >= self.meter.deadline {
            Some(RunState::Paused)
        } else if self.is_output_full() {
            Some(RunState::Busy)
        } else {
            has_peeked.then_some(RunState::Listening)
        };
        if self.wait.parked.is_some() { Poll::Pending } else { Poll::Ready(()) }
    }
}

impl Port {
    pub(crate) fn new(limits: GuestLimits) -> Self {
        let (meter, tick, slept, stdin, output, wait) = Default::default();
        Self(Arc::new(Mutex::new(Shared {
            limits,
            meter,
            tick,
            slept,
            stdin,
            output,
            wait,
            has_yielded: false,
            watchdog: Watchdog::new(limits.watchdog),
        })))
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Holds the guest until it has fuel and the referee has read its output.
    pub(crate) async fn clearance(&self) {
        poll_fn(|_| self.lock().poll_clearance()).await;
    }

    /// Holds the guest until stdin has bytes or has ended.
    pub(crate) async fn input(&self) {
        poll_fn(|_| self.lock().poll_stdin()).await;
    }
}

impl wasmtime_wasi::HostMonotonicClock for Port {
    fn resolution(&self) -> u64 {
        1
    }

    fn now(&self) -> u64 {
        self.lock().now()
    }
}

impl wasmtime_wasi::HostWallClock for Port {
    fn resolution(&self) -> Duration {
        Duration::from_nanos(1)
    }

    fn now(&self) -> Duration {
        Duration::from_nanos(self.lock().now())
    }
}
