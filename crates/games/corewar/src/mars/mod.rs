//! The simulator, which Core War calls a MARS.

mod cell;
mod execute;
mod machine;
mod pspace;
mod routines;

use std::ops::Range;

use cell::Cell;
use execute::{Queue, Step};
use machine::{Machine, Shape};
use pspace::PSpace;

use crate::{Instruction, Opcode, Parameters, Warrior};

/// The modulus and the multiplier of Park and Miller's generator, which places the second warrior.
const MODULUS: u64 = (1 << 31) - 1;
const MULTIPLIER: u64 = 16_807;

/// How often the simulator asks whether a round must end in a tie.
const CYCLES_BETWEEN_CHECKS: usize = 256;

/// Two warriors, and all that lasts from one round to the next.
#[derive(Clone, Debug)]
pub struct Battle {
    parameters: Parameters,
    /// Each warrior's start and its code.
    warriors: [(u16, Vec<Cell>); 2],
    pspace: PSpace,
    /// If so, the end of a round that must be a tie can still change a later one.
    uses_pspace: bool,
    seed: u64,
}

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    /// `None` for a tie.
    pub winner: Option<usize>,
    /// The cycles that were begun. Each warrior executes one instruction in a cycle.
    pub cycles: u32,
}

/// A round, stopped at some cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub core: Vec<Instruction>,
    /// Each warrior's processes, the next to run first.
    pub processes: [Vec<usize>; 2],
}

/// Hears what happens in a round. `()` hears nothing, and costs nothing.
pub trait Tracer {
    /// The warrior in `seat` is about to execute the cell at `address`.
    fn execute(&mut self, _seat: usize, _cycle: u32, _address: usize) {}

    /// That instruction wrote to the cell at `address`.
    fn write(&mut self, _address: usize) {}
}

impl Tracer for () {}

impl Battle {
    /// `position` is pMARS's `-F`: where the second warrior is in the first round, and the seed of
    /// the others. It is at least `distance`, and the warriors must fit the valid `parameters`.
    pub fn new(
        parameters: Parameters,
        warriors: [&Warrior; 2],
        position: u32,
        shares_pspace: bool,
    ) -> Self {
        let mut pspace = PSpace::new(parameters.pspace_size, shares_pspace);
        (0..2).for_each(|seat| *pspace.cell(seat, 0) = (parameters.core_size - 1) as u16);
        let has =
            |opcode| warriors.iter().flat_map(|it| &it.code).any(|it| it.word.opcode == opcode);
        Self {
            parameters,
            warriors: warriors
                .map(|it| (it.start, it.code.iter().copied().map(Cell::new).collect())),
            pspace,
            uses_pspace: has(Opcode::Stp),
            seed: (position - parameters.distance).into(),
        }
    }

    /// The cells that each warrior is loaded into in the next round.
    pub fn places(&self) -> [Range<usize>; 2] {
        let Parameters { core_size, distance, .. } = self.parameters;
        let second = u64::from(distance) + self.seed % u64::from(core_size - 2 * distance + 1);
        [(0, 0), (1, second as usize)]
            .map(|(seat, first)| first..first + self.warriors[seat].1.len())
    }

    pub fn play_round(&mut self) -> Round {
        let (first, may_stop_early) = (self.pspace.first_seat, !self.uses_pspace);
        let (loser, cycles) =
            self.in_next_round(|machine, parameters| match Shape::of(parameters) {
                // The usual shape gets its own copy of the loop, in which it is a constant.
                Shape::USUAL => run(machine, Shape::USUAL, parameters, may_stop_early),
                shape => run(machine, shape, parameters, may_stop_early),
            });
        for mover in 0..2 {
            let survivors = loser.map_or(2, |loser| u32::from(loser != mover));
            *self.pspace.cell(mover, 0) = (survivors % self.parameters.core_size) as u16;
        }
        self.seed = self.seed * MULTIPLIER % MODULUS;
        self.pspace.first_seat ^= 1;
        Round { winner: loser.map(|loser| loser ^ first ^ 1), cycles }
    }

    /// Plays at most `cycles` of the next round, slowly and on a copy of the battle.
    pub fn preview(&self, cycles: u32, tracer: &mut impl Tracer) -> Snapshot {
        let first = self.pspace.first_seat;
        self.clone().in_next_round(|machine, parameters| {
            let (shape @ Shape { size, .. }, limit) =
                (Shape::of(parameters), parameters.processes as usize);
            // By mover: the cycles that it has played, and its queue.
            let mut movers = [(0, Queue { length: 1, limit }); 2];
            for mover in (0..cycles.min(parameters.cycles)).flat_map(|_| 0..2) {
                let (played, queue) = &mut movers[mover];
                let cycle = std::mem::replace(played, *played + 1);
                let pc = usize::from(*machine.slot(mover, cycle, shape)) % size;
                tracer.execute(mover ^ first, cycle as u32, pc);
                let word = machine.cell(pc).word();
                if !(Step { machine, tracer, shape, pc, queue, cycle, mover }).execute(word) {
                    break;
                }
            }
            let processes = [first, 1 - first].map(|mover| {
                let (played, Queue { length, .. }) = movers[mover];
                (played..played + length)
                    .map(|cycle| usize::from(*machine.slot(mover, cycle, shape)) % size)
                    .collect()
            });
            Snapshot {
                core: machine.core[..size].iter().map(Cell::instruction).collect(),
                processes,
            }
        })
    }

    /// Both warriors' p-spaces, one after the other.
    pub fn pspaces(&self) -> impl Iterator<Item = u16> {
        self.pspace.contents()
    }

    fn in_next_round<R>(&mut self, play: impl FnOnce(&mut Machine, &Parameters) -> R) -> R {
        let (shape @ Shape { size, .. }, places) = (Shape::of(&self.parameters), self.places());
        Machine::with(|machine| {
            machine.core[..size].fill(Cell::new(Instruction::EMPTY));
            machine.core[size..size + 2].fill(Cell::PAST_THE_END);
            for (seat, ((start, code), place)) in self.warriors.iter().zip(places).enumerate() {
                *machine.slot(seat ^ self.pspace.first_seat, 0, shape) =
                    ((place.start + usize::from(*start)) % size) as u16;
                machine.core[place].copy_from_slice(code);
            }
            std::mem::swap(&mut machine.pspace, &mut self.pspace);
            let result = play(machine, &self.parameters);
            std::mem::swap(&mut machine.pspace, &mut self.pspace);
            result
        })
    }
}

/// Plays a loaded round. Gives the mover that lost, if one did, and the cycles that were begun.
#[inline(always)]
fn run(
    machine: &mut Machine,
    shape: Shape,
    parameters: &Parameters,
    may_stop_early: bool,
) -> (Option<usize>, u32) {
    let (end, mut cycle) = (parameters.cycles as usize, 0);
    let [mut first, mut second] = [Queue { length: 1, limit: parameters.processes as usize }; 2];
    // A cycle ends at most one process of each. So with more than there are cycles left, it is a tie.
    while cycle < end && !(may_stop_early && first.length.min(second.length) > end - cycle) {
        let pause = end.min(cycle + CYCLES_BETWEEN_CHECKS);
        // Written out for both warriors, so that the CPU predicts each one's branches apart.
        while cycle != pause {
            let pcs = [0, 1].map(|mover| usize::from(*machine.slot(mover, cycle, shape)));
            if !routines::run(Step {
                machine,
                tracer: &mut (),
                shape,
                pc: pcs[0],
                queue: &mut first,
                cycle,
                mover: 0,
            }) {
                return (Some(0), cycle as u32 + 1);
            }
            if !routines::run(Step {
                machine,
                tracer: &mut (),
                shape,
                pc: pcs[1],
                queue: &mut second,
                cycle,
                mover: 1,
            }) {
                return (Some(1), cycle as u32 + 1);
            }
            cycle += 1;
        }
    }
    (None, parameters.cycles)
}
