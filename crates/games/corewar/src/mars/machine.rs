//! The state of a round, in one block so that one register reaches all of it.

use std::cell::RefCell;

use super::cell::Cell;
use super::pspace::PSpace;
use crate::Parameters;

/// Slots in the core and in the queue. Indices are masked to these, which spares checking them.
const CELLS: usize = 1 << 16;
const SLOTS: usize = 1 << 17;

pub(super) struct Machine {
    pub core: [Cell; CELLS],
    /// Both warriors' processes: a ring whose slots go to the two in turn.
    ///
    /// The warriors also run in turn, so the process of step n is always in slot n.
    queue: [u16; SLOTS],
    pub pspace: PSpace,
}

thread_local! {
    /// Kept from round to round, because fresh pages cost more than a short round.
    static MACHINE: RefCell<Box<Machine>> = RefCell::new(Machine::boxed());
}

/// How much of the machine a battle uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    /// Of the core.
    pub size: usize,
    /// One less than the slots of the ring. The fewer, the more of the core stays in the cache.
    slot_mask: usize,
}

impl Shape {
    pub(super) const USUAL: Self = Self { size: 8000, slot_mask: (1 << 14) - 1 };

    pub(super) fn of(parameters: &Parameters) -> Self {
        // SPL writes its second process before it knows whether there is room.
        let slots = (2 * parameters.processes as usize + 4).next_power_of_two();
        Self { size: parameters.core_size as usize, slot_mask: (slots - 1) | Self::USUAL.slot_mask }
    }
}

impl Machine {
    /// `Box::new` would build it on the stack first, and in wasm that is only 1 MiB.
    #[expect(unsafe_code, reason = "there is no safe way to build a large struct in place")]
    fn boxed() -> Box<Self> {
        let mut machine = Box::<Self>::new_zeroed();
        // SAFETY: the other fields are arrays of integers, for which zero is valid.
        unsafe {
            (&raw mut (*machine.as_mut_ptr()).pspace).write(PSpace::default());
            machine.assume_init()
        }
    }

    /// Lends this thread's machine, as the last round left it.
    pub(super) fn with<R>(work: impl FnOnce(&mut Self) -> R) -> R {
        MACHINE.with_borrow_mut(|machine| work(machine))
    }

    #[inline(always)]
    pub(super) fn cell(&mut self, address: usize) -> &mut Cell {
        &mut self.core[address % CELLS]
    }

    #[inline(always)]
    pub(super) fn slot(&mut self, step: usize, shape: Shape) -> &mut u16 {
        &mut self.queue[(step & shape.slot_mask) % SLOTS]
    }
}
