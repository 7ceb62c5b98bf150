//! Extra yields, for finer samples.
//!
//! The hook cannot tell a yield from a call, and may stop the guest at either. So an extra yield is
//! arranged only while the hook is certain to do nothing, and the usual yields stay where they are.

use crate::port::Shared;
use crate::state::YIELD_INTERVAL;

/// Samples come this many times as often as the work so far, so a long game is not slowed.
const RESOLUTION: u64 = 4000;
const FINEST: u64 = 100;
/// The most fees that a loop of calls can run up for each unit of fuel that it burns.
const FEES_PER_FUEL: u64 = 250;

#[derive(Default)]
pub(super) struct Pace {
    pub has_begun: bool,
    /// The fuel burnt at which the next of the usual yields comes.
    usual_yield: u64,
    extra: Option<Extra>,
}

/// An extra yield that has been arranged.
#[derive(Clone, Copy)]
struct Extra {
    interval: u64,
    /// The meter's, at that time.
    deadline: u64,
}

impl Pace {
    /// The fuel until the next yield, if that is to be set.
    pub(super) fn after_yield(&mut self, shared: &Shared) -> Option<u64> {
        if !self.has_begun {
            return None;
        }
        let burnt = shared.meter.burnt;
        if burnt >= self.usual_yield {
            self.usual_yield = burnt + YIELD_INTERVAL;
        }
        // An uneven interval cannot fall into step with the bot's own loops.
        let least = (burnt / RESOLUTION).max(FINEST);
        let interval = least + (burnt.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) % least;
        let fits = interval < self.usual_yield - burnt && self.is_quiet(shared, interval);
        self.extra = fits.then_some(Extra { interval, deadline: shared.meter.deadline });
        Some(if fits { interval } else { self.usual_yield - burnt })
    }

    /// The same. It calls off the extra yield if the call has made a stop possible.
    pub(super) fn after_call(&mut self, shared: &Shared, has_only_called: bool) -> Option<u64> {
        let Extra { interval, deadline } = self.extra?;
        // That may have been `memory.grow`, during which the store's fuel must not be written.
        let has_changed_nothing =
            has_only_called && deadline == shared.meter.deadline && !shared.wait.for_input;
        if has_changed_nothing || self.is_quiet(shared, interval) {
            return None;
        }
        self.extra = None;
        self.usual_yield.checked_sub(shared.meter.burnt).filter(|&left| left > 0)
    }

    /// Whether nothing can stop the guest before a yield that is so far away.
    fn is_quiet(&self, shared: &Shared, interval: u64) -> bool {
        shared.meter.left() > YIELD_INTERVAL + FEES_PER_FUEL * interval
            && !shared.wait.for_input
            && !shared.is_output_full()
    }
}
