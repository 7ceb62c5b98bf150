//! Fuel by function.
//!
//! The guest's stack is sampled when wasmtime yields, and each sample takes the fuel that was burnt
//! since the last. Fees are exact, and go to the stack that made the call.

mod pace;
mod python;
mod window;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use wasmtime::{StoreContextMut, WasmBacktrace};

use self::pace::Pace;
use self::python::Python;
pub(crate) use self::window::{Located, Window};
use crate::engine::MAX_FRAMES;
use crate::fees;
use crate::port::{Meter, Shared};
use crate::state::State;
use crate::stop::function_name;

const CALL_FEE: &str = "[fee for calling the host]";
const SIZE_FEE: &str = "[fee for the call's data]";
const ANSWER_FEE: &str = "[fee for reading answers]";
/// The root of a stack that is deeper than a backtrace.
const CUT_OFF: &str = "[outer calls]";
/// For fuel that no sample accounts for.
const ELSEWHERE: &str = "[elsewhere]";
/// Of all the different stacks together.
const MAX_BYTES: usize = 64 << 20;

/// Where one guest's fuel went. It fills while the guest runs, and clones share it.
#[derive(Clone, Default)]
pub struct Profile(Arc<Mutex<Tally>>);

#[derive(Default)]
struct Tally {
    fuel: BTreeMap<String, u64>,
    bytes: usize,
    last_sample: Option<String>,
    /// How much of the meter's work and of its fees is in `fuel`.
    work: u64,
    fees: u64,
    is_finished: bool,
}

/// The part of a profiled guest's store that takes the samples.
pub(crate) struct Sampler {
    profile: Profile,
    pace: Pace,
    python: Python,
}

impl Profile {
    /// Each stack with its own fuel. A stack is its frames from the outermost, with `;` between them.
    pub fn stacks(&self) -> BTreeMap<String, u64> {
        self.lock().fuel.clone()
    }

    /// Counts a fee of the referee's.
    pub(crate) fn add_answer_fee(&self, fuel: u64) {
        let mut tally = self.lock();
        tally.fees += fuel;
        tally.add(ANSWER_FEE.to_owned(), fuel);
    }

    /// Counts the rest of what `meter` shows, and nothing after that.
    pub(crate) fn finish(&self, meter: &Meter) {
        let mut tally = self.lock();
        let last = tally.last_sample.take();
        tally.add_work(last.unwrap_or_else(|| ELSEWHERE.to_owned()), meter);
        tally.add_fees("", meter);
        tally.is_finished = true;
    }

    fn lock(&self) -> MutexGuard<'_, Tally> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tally {
    fn add_work(&mut self, stack: String, meter: &Meter) {
        let fuel = meter.work().saturating_sub(self.work);
        (self.work, self.last_sample) = (self.work + fuel, Some(stack.clone()));
        self.add(stack, fuel);
    }

    fn add_fees(&mut self, stack: &str, meter: &Meter) {
        let fuel = meter.fees.saturating_sub(self.fees);
        self.fees += fuel;
        let for_the_call = fuel.min(fees::HOST_CALL);
        for (fee, fuel) in [(CALL_FEE, for_the_call), (SIZE_FEE, fuel - for_the_call)] {
            self.add(
                if stack.is_empty() { fee.to_owned() } else { format!("{stack};{fee}") },
                fuel,
            );
        }
    }

    fn add(&mut self, mut stack: String, fuel: u64) {
        if fuel == 0 || self.is_finished {
            return;
        }
        if !self.fuel.contains_key(&stack) {
            self.bytes += stack.len();
            if self.bytes > MAX_BYTES || stack.is_empty() {
                ELSEWHERE.clone_into(&mut stack);
            }
        }
        *self.fuel.entry(stack).or_default() += fuel;
    }
}

impl Sampler {
    pub(crate) fn new(profile: Profile) -> Self {
        Self { profile, pace: Pace::default(), python: Python::default() }
    }

    /// Instantiation is over, so nothing else will set the store's fuel.
    pub(crate) fn begin(&mut self) {
        self.pace.has_begun = true;
    }

    /// For when the usual yields start afresh. Without it the first sample would take a whole interval.
    pub(crate) fn first_interval(&mut self, shared: &Shared) -> Option<u64> {
        self.pace.after_yield(shared)
    }

    /// Call it whenever the guest is about to go on after a call or a yield.
    pub(crate) fn on_return(
        &mut self,
        store: &mut StoreContextMut<'_, State>,
    ) -> wasmtime::Result<()> {
        let (stack, port) = (self.stack(store), store.data().port.clone());
        let mut shared = port.lock();
        let (mut tally, has_yielded) =
            (self.profile.lock(), std::mem::take(&mut shared.has_yielded));
        let interval = if has_yielded {
            tally.add_work(stack, &shared.meter);
            self.pace.after_yield(&shared)
        } else {
            let has_only_called = shared.meter.fees.saturating_sub(tally.fees) <= fees::HOST_CALL;
            tally.add_fees(&stack, &shared.meter);
            self.pace.after_call(&shared, has_only_called)
        };
        interval.map_or(Ok(()), |fuel| store.fuel_async_yield_interval(Some(fuel)))
    }

    fn stack(&mut self, store: &StoreContextMut<'_, State>) -> String {
        let python = window::memory_of(store.data()).map(|it| self.python.frames(it));
        let mut frames = python.filter(|it| !it.is_empty()).unwrap_or_else(|| {
            WasmBacktrace::capture(store).frames().iter().map(function_name).collect()
        });
        frames.extend((frames.len() >= MAX_FRAMES).then(|| CUT_OFF.to_owned()));
        let plain = |name: &String| name.replace(|it: char| it == ';' || it.is_control(), ",");
        Vec::from_iter(frames.iter().rev().map(plain)).join(";")
    }
}
