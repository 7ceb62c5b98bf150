//! Shares a few cores between the games that contestants try, in turns.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::{Semaphore, SemaphorePermit, oneshot};
use tokio::time::timeout;

/// How many games may have begun. Each holds its bots' memory.
const PLACES: usize = 8;
/// A turn is over after this long, even if its game is in the middle of a tick.
const LONGEST_TURN: Duration = Duration::from_millis(500);

/// Both queues are first come, first served.
pub(super) struct Lanes {
    places: Semaphore,
    lanes: Arc<Semaphore>,
    waiting: AtomicUsize,
}

/// The turn ends when this is dropped.
pub(super) struct TimeSlice {
    _end: oneshot::Sender<()>,
}

impl Default for Lanes {
    /// The other half of the cores is left to the ladder.
    fn default() -> Self {
        let lanes = arena_host::cores().div_ceil(2);
        Self {
            places: Semaphore::new(PLACES.max(lanes)),
            lanes: Semaphore::new(lanes).into(),
            waiting: 0.into(),
        }
    }
}

impl Lanes {
    /// Waits until there is room for another game.
    pub(super) fn enter(&self, runtime: &Handle) -> SemaphorePermit<'_> {
        self.waiting.fetch_add(1, Ordering::Relaxed);
        let place = runtime.block_on(self.places.acquire()).expect("it is never closed");
        self.waiting.fetch_sub(1, Ordering::Relaxed);
        place
    }

    /// Whether some game waits to begin.
    pub(super) fn is_crowded(&self) -> bool {
        self.waiting.load(Ordering::Relaxed) > 0
    }

    pub(super) fn take_turn(&self, runtime: &Handle) -> TimeSlice {
        let (lane, (_end, has_ended)) =
            (runtime.block_on(self.lanes.clone().acquire_owned()), oneshot::channel());
        runtime.spawn(async move {
            let _ = timeout(LONGEST_TURN, has_ended).await;
            drop(lane);
        });
        TimeSlice { _end }
    }
}
