//! The state of a round, in one block so that one register reaches all of it.

use std::cell::RefCell;

use super::cell::Cell;
use super::pspace::PSpace;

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
    static MACHINE: RefCell<Box<Machine>> = RefCell::new(Box::new(Machine {
        core: [Cell::PAST_THE_END; CELLS],
        queue: [0; SLOTS],
        pspace: PSpace::default(),
    }));
}

impl Machine {
    /// Lends this thread's machine, as the last round left it.
    pub(super) fn with<R>(work: impl FnOnce(&mut Self) -> R) -> R {
        MACHINE.with_borrow_mut(|machine| work(machine))
    }

    #[inline(always)]
    pub(super) fn cell(&mut self, address: usize) -> &mut Cell {
        &mut self.core[address % CELLS]
    }

    #[inline(always)]
    pub(super) fn slot(&mut self, step: usize) -> &mut u16 {
        &mut self.queue[step % SLOTS]
    }
}
