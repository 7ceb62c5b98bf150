//! The simulator, which Core War calls a MARS.
//!
//! `execute` says what an instruction does. Two loops call it: `duel` is the fast one, and `melee`
//! plays any number of warriors and can be watched.

mod core;
mod duel;
mod execute;
mod melee;
mod placement;
mod pspace;
mod routines;

use std::ops::Range;

use self::core::{Cell, Core};
use self::duel::Duel;
use self::melee::Melee;
pub use self::placement::Placement;
use self::placement::{Series, Setup};
use self::pspace::PSpace;
use crate::{Instruction, Opcode, Parameters, Warrior, Word};

/// Warriors, and all that lasts from one round to the next.
#[derive(Clone, Debug)]
pub struct Battle {
    parameters: Parameters,
    /// Each warrior's start and its code.
    warriors: Vec<(u16, Vec<Cell>)>,
    pspace: PSpace,
    reads_pspace: bool,
    writes_pspace: bool,
    series: Series,
    /// Of the next round.
    setup: Setup,
}

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    /// A bit for each seat.
    survivors: u64,
    /// The cycles that were begun. Each warrior executes one instruction in a cycle.
    pub cycles: u32,
}

/// A round, stopped at some cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub core: Vec<Instruction>,
    /// Each warrior's processes, the next to run first.
    pub processes: Vec<Vec<usize>>,
}

/// Hears what happens in a round. `()` hears nothing, and costs nothing.
pub trait Tracer {
    /// The warrior in `seat` is about to execute the cell at `address`, which has `word`.
    fn execute(&mut self, _seat: usize, _cycle: u32, _address: usize, _word: Word) {}

    /// That instruction wrote to the cell at `address`.
    fn write(&mut self, _address: usize) {}
}

impl Tracer for () {}

impl Round {
    pub fn new(survivors: impl IntoIterator<Item = usize>, cycles: u32) -> Self {
        Self { survivors: survivors.into_iter().map(|seat| 1 << seat).sum(), cycles }
    }

    /// The only survivor.
    pub fn winner(self) -> Option<usize> {
        self.survivors.is_power_of_two().then(|| self.survivors.trailing_zeros() as usize)
    }

    /// How many warriors survived, or 0 if the one in `seat` is not among them.
    pub fn result(self, seat: usize) -> u32 {
        if self.survivors >> seat & 1 == 1 { self.survivors.count_ones() } else { 0 }
    }
}

impl Battle {
    /// Each warrior comes with its `PIN`. The `parameters` must be valid, and the warriors must
    /// fit them.
    pub fn new(
        parameters: Parameters,
        warriors: &[(&Warrior, Option<i64>)],
        placement: Placement,
    ) -> Self {
        let (warriors, pins): (Vec<&Warrior>, Vec<_>) = warriors.iter().copied().unzip();
        let mut pspace = PSpace::new(parameters.pspace_size, &pins);
        (0..pins.len()).for_each(|seat| *pspace.cell(seat, 0) = (parameters.core_size - 1) as u16);
        let has =
            |opcode| warriors.iter().flat_map(|it| &it.code).any(|it| it.word.opcode == opcode);
        let load = |it: &&Warrior| (it.start, it.code.iter().copied().map(Cell::new).collect());
        let mut series = Series::new(&parameters, placement);
        Self {
            parameters,
            warriors: warriors.iter().map(load).collect(),
            pspace,
            reads_pspace: has(Opcode::Ldp),
            writes_pspace: has(Opcode::Stp),
            setup: series.next(),
            series,
        }
    }

    /// The cells that each warrior is loaded into in the next round.
    pub fn places(&self) -> impl Iterator<Item = Range<usize>> {
        let places = self.setup.places.iter().map(|&first| first as usize);
        places.zip(&self.warriors).map(|(first, (_, code))| first..first + code.len())
    }

    /// A round ends when one warrior is left, so a lone warrior always survives.
    pub fn play_round(&mut self) -> Round {
        let Parameters { core_size, cycles, processes, .. } = self.parameters;
        let round = Core::with(core_size as usize, |mut core| {
            let (starts, first) = (self.load(&mut core), self.setup.first);
            let Self { pspace, parameters, .. } = self;
            if starts.len() != 2 {
                return Melee::new(core, pspace, &starts, first, processes).play(cycles, &mut ());
            }
            let seats = [first, 1 - first];
            let starts = seats.map(|seat| starts[seat]);
            Duel { core, pspace, parameters, seats, starts, writes_pspace: self.writes_pspace }
                .play()
        });
        for seat in 0..self.warriors.len() {
            *self.pspace.cell(seat, 0) = (round.result(seat) % core_size) as u16;
        }
        self.skip_round();
        round
    }

    /// Whether no round can tell how an earlier one went. Copies of the battle can then share them out.
    pub fn has_independent_rounds(&self) -> bool {
        !self.reads_pspace
    }

    pub fn skip_round(&mut self) {
        self.setup = self.series.next();
    }

    /// Plays at most `cycles` of the next round, slowly and on a copy of the battle.
    pub fn preview(&self, cycles: u32, tracer: &mut impl Tracer) -> Snapshot {
        let Parameters { core_size, processes, .. } = self.parameters;
        Core::with(core_size as usize, |mut core| {
            let (starts, mut pspace) = (self.load(&mut core), self.pspace.clone());
            let mut melee = Melee::new(core, &mut pspace, &starts, self.setup.first, processes);
            melee.play(cycles.min(self.parameters.cycles), tracer);
            melee.snapshot()
        })
    }

    /// The warriors' p-spaces, one after the other.
    pub fn pspaces(&self) -> impl Iterator<Item = u16> {
        self.pspace.contents()
    }

    /// Gives where each warrior starts.
    fn load(&self, core: &mut Core) -> Vec<usize> {
        let load = |((start, code), place): (&(u16, Vec<Cell>), Range<usize>)| {
            place.clone().zip(code).for_each(|(address, &cell)| core.set_cell(address, cell));
            core.add(place.start, usize::from(*start))
        };
        self.warriors.iter().zip(self.places()).map(load).collect()
    }
}
