//! The state of a round, in one block so that one register reaches all of it.

use std::cell::RefCell;

use super::cell::Cell;
use super::pspace::PSpace;
use crate::Parameters;

/// Slots in the core and in the queue. Indices are masked to these, which spares checking them.
const CELLS: usize = 1 << 16;
const SLOTS: usize = 1 << 16;
/// Keeps the same slot of both rings out of the same set of the cache.
const RING_GAP: usize = 1056;

pub(super) struct Machine {
    pub core: [Cell; CELLS],
    /// Each warrior's processes, in a ring. The one that runs in cycle n is in slot n.
    rings: [[u16; SLOTS + RING_GAP]; 2],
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
    pub(super) const USUAL: Self = Self { size: 8000, slot_mask: (1 << 13) - 1 };

    pub(super) fn of(parameters: &Parameters) -> Self {
        // SPL writes its second process before it knows whether there is room.
        let slots = (parameters.processes as usize + 2).next_power_of_two();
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
    pub(super) fn slot(&mut self, mover: usize, cycle: usize, shape: Shape) -> &mut u16 {
        &mut self.rings[mover][(cycle & shape.slot_mask) % SLOTS]
    }
}
