//! What the replay viewer is shown: the core at any cycle of the last round.

use arena_game::{Game, Score, Viewable};
use serde::Serialize;

use crate::{CorewarGame, Instruction, Snapshot, Tracer, Word};

#[derive(Serialize)]
pub struct Stage {
    core_size: u32,
    cycles: u32,
    rounds: u32,
}

#[derive(Serialize)]
pub struct Scene {
    round: u32,
    cycle: u32,
    is_over: bool,
    winner: Option<usize>,
    wins: [u32; 2],
    ties: u32,
    process_limit: u32,
    positions: [usize; 2],
    processes: [usize; 2],
    /// The distinct cells with a process, the next to run first.
    waiting: [Vec<usize>; 2],
    /// Each cell's last touch, as in [`Touches`].
    marks: String,
    /// Cycles since then.
    ages: Vec<u32>,
    words: Vec<(String, &'static str, &'static str)>,
    /// For each cell, an index into `words` and its two numbers.
    cells: Vec<usize>,
}

/// By cell: `l` for loaded, `w` for written or `x` for executed, in capitals for seat 1, and when.
struct Touches {
    cells: Vec<Option<(char, u32)>>,
    seat: usize,
    cycle: u32,
}

impl Touches {
    fn touch(&mut self, address: usize, mark: char) {
        let mark = if self.seat == 0 { mark } else { mark.to_ascii_uppercase() };
        self.cells[address] = Some((mark, self.cycle));
    }
}

impl Tracer for Touches {
    fn execute(&mut self, seat: usize, cycle: u32, address: usize, _word: Word) {
        (self.seat, self.cycle) = (seat, cycle + 1);
        self.touch(address, 'x');
    }

    fn write(&mut self, address: usize) {
        self.touch(address, 'w');
    }
}

impl Viewable for CorewarGame {
    type Stage = Stage;
    type Scene = Scene;

    const GAUGES: &'static [&'static str] = &["Rounds won"];
    const HAS_FUEL: bool = false;

    fn stage(&self) -> Stage {
        Stage {
            core_size: self.rules.core_size,
            cycles: self.rules.cycles,
            rounds: self.rules.rounds,
        }
    }

    fn scene(&self, _seat: Option<usize>) -> Scene {
        self.moment(self.last.as_ref().map_or(0, |(_, round)| round.cycles))
    }

    fn gauges(&self, seat: usize) -> Vec<Score> {
        vec![Score::ratio(self.wins[seat].into(), 1)]
    }

    fn moments(&self) -> Option<u32> {
        self.last.as_ref().map(|(_, round)| round.cycles + 1)
    }

    fn moment(&self, cycle: u32) -> Scene {
        let size = self.rules.core_size as usize;
        let mut touches = Touches { cells: vec![None; size], seat: 0, cycle: 0 };
        let mut snapshot =
            Snapshot { core: vec![Instruction::EMPTY; size], processes: vec![Vec::new(); 2] };
        let (mut wins, mut ties, mut positions, mut ending) = (self.wins, self.ties, [0; 2], None);
        if let Some((battle, round)) = &self.last {
            for (seat, cells) in battle.places().enumerate() {
                (touches.seat, positions[seat]) = (seat, cells.start);
                cells.for_each(|address| touches.touch(address, 'l'));
            }
            snapshot = battle.preview(cycle, &mut touches);
            ending = (cycle >= round.cycles).then_some(round.winner());
            *round.winner().map_or(&mut ties, |winner| &mut wins[winner]) -=
                u32::from(ending.is_none());
        }
        let (words, cells) = tabulate(&snapshot.core);
        Scene {
            round: self.tick().max(1),
            cycle,
            is_over: ending.is_some(),
            winner: ending.flatten(),
            wins,
            ties,
            process_limit: self.processes,
            positions,
            processes: [0, 1].map(|seat| snapshot.processes[seat].len()),
            waiting: [0, 1].map(|seat| {
                let mut addresses = std::mem::take(&mut snapshot.processes[seat]);
                let mut is_listed = vec![false; size];
                addresses.retain(|&address| !std::mem::replace(&mut is_listed[address], true));
                addresses
            }),
            marks: touches.cells.iter().map(|touch| touch.map_or('.', |(mark, _)| mark)).collect(),
            ages: touches.cells.iter().map(|touch| touch.map_or(0, |(_, at)| cycle - at)).collect(),
            words: words.iter().map(spell).collect(),
            cells,
        }
    }
}

/// A core has few distinct words, since a warrior can only copy them.
fn tabulate(core: &[Instruction]) -> (Vec<Word>, Vec<usize>) {
    let (mut words, mut cells) = (Vec::new(), Vec::with_capacity(3 * core.len()));
    for &Instruction { word, a, b } in core {
        let index = words.iter().position(|&known| known == word).unwrap_or_else(|| {
            words.push(word);
            words.len() - 1
        });
        cells.extend([index, a.into(), b.into()]);
    }
    (words, cells)
}

fn spell(word: &Word) -> (String, &'static str, &'static str) {
    (
        format!("{}.{}", word.opcode.name(), word.modifier.name()),
        word.a_mode.name(),
        word.b_mode.name(),
    )
}
