//! The plain loop, for any number of warriors and for watching a round.

use std::collections::VecDeque;

use super::core::Core;
use super::execute::{Queue, Step};
use super::pspace::PSpace;
use super::{Round, Snapshot, Tracer};

/// A loaded round.
pub(super) struct Melee<'a> {
    core: Core<'a>,
    pspace: &'a mut PSpace,
    /// By seat.
    queues: Vec<Processes>,
    first: usize,
}

struct Processes {
    waiting: VecDeque<usize>,
    limit: usize,
}

impl Queue for &mut Processes {
    fn continue_at(self, pc: usize) {
        self.waiting.push_back(pc);
    }

    fn split(self, pc: usize, other: usize) {
        self.waiting.push_back(pc);
        if self.waiting.len() < self.limit {
            self.waiting.push_back(other);
        }
    }

    fn end(self) -> bool {
        !self.waiting.is_empty()
    }
}

impl<'a> Melee<'a> {
    pub(super) fn new(
        core: Core<'a>,
        pspace: &'a mut PSpace,
        starts: &[usize],
        first: usize,
        limit: u32,
    ) -> Self {
        let queue = |&start| Processes { waiting: [start].into(), limit: limit as usize };
        Self { core, pspace, queues: starts.iter().map(queue).collect(), first }
    }

    pub(super) fn play(&mut self, cycles: u32, tracer: &mut impl Tracer) -> Round {
        let mut alive = Vec::from_iter(0..self.queues.len());
        alive.rotate_left(self.first);
        let (mut steps_left, mut turn, mut cycle) = (u64::from(cycles) * alive.len() as u64, 0, 0);
        while steps_left > 0 && alive.len() > 1 {
            steps_left -= 1;
            cycle += u32::from(turn == 0);
            if self.step(alive[turn], cycle - 1, tracer) {
                turn += 1;
            } else {
                // The dead warrior's share of the steps goes with it.
                steps_left = steps_left.saturating_sub(steps_left / alive.len() as u64 + 1);
                alive.remove(turn);
            }
            turn = if turn == alive.len() { 0 } else { turn };
        }
        Round::new(alive, cycle)
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let size = self.core.size;
        let addresses = |queue: &Processes| queue.waiting.iter().map(|pc| pc % size).collect();
        Snapshot {
            core: (0..size).map(|address| self.core.cell(address).instruction()).collect(),
            processes: self.queues.iter().map(addresses).collect(),
        }
    }

    /// Says whether the warrior is still alive.
    fn step(&mut self, seat: usize, cycle: u32, tracer: &mut impl Tracer) -> bool {
        let (core, queue) = (self.core.reborrow(), &mut self.queues[seat]);
        let pc = core.add(queue.waiting.pop_front().expect("a living warrior has a process"), 0);
        let word = core.cell(pc).word();
        tracer.execute(seat, cycle, pc, word);
        Step { core, pspace: self.pspace, tracer, queue, seat, pc }.execute(word)
    }
}
