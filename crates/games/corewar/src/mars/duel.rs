//! The fast loop, for a round between two warriors.

use std::cell::RefCell;

use super::core::Core;
use super::execute::{Queue, Step};
use super::pspace::PSpace;
use super::{Round, routines};
use crate::{Opcode, Parameters};

/// The loop runs for a stretch of cycles, and then asks whether the round must end in a tie.
const SHORTEST_STRETCH: usize = 256;
const LONGEST_STRETCH: usize = 2048;
/// From the running process to the last place that a split can write.
const REACH: usize = (1 << 16) + 1;
const USUAL_CORE_SIZE: usize = 8000;

/// A warrior's processes. The one that runs in cycle n of a stretch is in slot n, so nothing wraps.
type Slots = [u16; LONGEST_STRETCH + REACH];

thread_local! {
    static SLOTS: RefCell<Vec<u16>> = RefCell::new(vec![0; 2 * (LONGEST_STRETCH + REACH)]);
}

/// A loaded round. Its arrays begin with the warrior that moves first.
pub(super) struct Duel<'a> {
    pub core: Core<'a>,
    pub pspace: &'a mut PSpace,
    pub parameters: &'a Parameters,
    pub seats: [usize; 2],
    pub starts: [usize; 2],
    /// If so, the end of a round that must be a tie can still change a later one.
    pub writes_pspace: bool,
}

/// A warrior's processes, from the running one on.
pub(super) struct Processes<'a> {
    pub slots: &'a mut [u16; REACH],
    pub count: &'a mut usize,
    pub limit: usize,
}

impl Queue for Processes<'_> {
    #[inline(always)]
    fn continue_at(self, pc: usize) {
        self.slots[*self.count & 0xffff] = pc as u16;
    }

    #[inline(always)]
    fn split(self, pc: usize, other: usize) {
        self.slots[*self.count & 0xffff] = pc as u16;
        self.slots[(*self.count & 0xffff) + 1] = other as u16;
        *self.count = (*self.count + usize::from(*self.count < self.limit)) & 0xffff;
    }

    #[inline(always)]
    fn end(self) -> bool {
        *self.count = self.count.wrapping_sub(1) & 0xffff;
        *self.count > 0
    }
}

impl Duel<'_> {
    pub(super) fn play(self) -> Round {
        SLOTS.with_borrow_mut(|slots| {
            let slots = slots.as_chunks_mut().0.first_chunk_mut().expect("it has two");
            self.play_in(slots)
        })
    }

    fn play_in(mut self, slots: &mut [Slots; 2]) -> Round {
        [slots[0][0], slots[1][0]] = self.starts.map(|it| it as u16);
        let (mut counts, mut played, mut found) = ([1; 2], 0, 0);
        let eventful = [Opcode::Dat, Opcode::Div, Opcode::Mod, Opcode::Stp];
        loop {
            // A cycle ends at most one process of each warrior. And since words are only ever
            // copied, an opcode that has left the core cannot come back.
            let left = self.parameters.cycles as usize - played;
            let spare = if self.writes_pspace { 0 } else { counts[0].min(counts[1]) - 1 };
            match self.core.find(&eventful, found) {
                Some(address) if left > spare => found = address,
                _ => return Round::new(self.seats, self.parameters.cycles),
            }
            let cycles = (left - spare).clamp(SHORTEST_STRETCH, LONGEST_STRETCH).min(left);
            let death = match self.core.size {
                USUAL_CORE_SIZE => self.stretch::<true>(slots, &mut counts, cycles),
                _ => self.stretch::<false>(slots, &mut counts, cycles),
            };
            if let Some((loser, cycle)) = death {
                return Round::new([self.seats[1 - loser]], (played + cycle + 1) as u32);
            }
            played += cycles;
            for (slots, count) in slots.iter_mut().zip(counts) {
                slots.copy_within(cycles..cycles + count, 0);
            }
        }
    }

    /// Gives the mover that died, and the cycle.
    #[inline(never)]
    fn stretch<const IS_USUAL: bool>(
        &mut self,
        slots: &mut [Slots; 2],
        counts: &mut [usize; 2],
        cycles: usize,
    ) -> Option<(usize, usize)> {
        let (mut core, limit) = (self.core.reborrow(), self.parameters.processes as usize);
        if IS_USUAL {
            // The usual size gets its own copy of the loop, in which it is a constant.
            core.size = USUAL_CORE_SIZE;
        }
        let [mut first, mut second] = counts.map(|it| it & 0xffff);
        for cycle in 0..cycles.min(LONGEST_STRETCH) {
            let pcs = [slots[0][cycle], slots[1][cycle]];
            // Written out for both warriors, so that the CPU predicts each one's branches apart.
            macro_rules! step {
                ($mover:literal, $count:ident) => {
                    let slots = slots[$mover][cycle..].first_chunk_mut().expect("they reach");
                    let queue = Processes { slots, count: &mut $count, limit };
                    let (core, seat, pc) =
                        (core.reborrow(), self.seats[$mover], pcs[$mover].into());
                    if !routines::run(Step {
                        core,
                        pspace: self.pspace,
                        tracer: &mut (),
                        queue,
                        seat,
                        pc,
                    }) {
                        return Some(($mover, cycle));
                    }
                };
            }
            step!(0, first);
            step!(1, second);
        }
        *counts = [first, second];
        None
    }
}
