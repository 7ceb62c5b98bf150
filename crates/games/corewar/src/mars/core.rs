//! The memory that the warriors fight in.

use std::cell::RefCell;

use super::routines;
use crate::{Instruction, Opcode, Word};

/// More than any sum of three 16-bit numbers, so the compiler can see that no address needs a check.
/// The system provides only the pages that are used.
const CELLS: usize = 1 << 18;

thread_local! {
    /// Kept from round to round, because fresh pages cost more than a short round.
    static MEMORY: RefCell<Vec<[u8; 8]>> = RefCell::new(vec![[0; 8]; CELLS]);
}

/// An instruction in eight bytes, so that copying or comparing one is a single operation, and so
/// is reading or writing one of its parts: the two numbers, the word, and the routine's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(u64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    A,
    B,
}

pub(super) struct Core<'a> {
    cells: &'a mut [[u8; 8]; CELLS],
    pub size: usize,
}

impl Cell {
    /// Stands after the end of the core, so that `pc + 1` needs no wrapping.
    const PAST_THE_END: Self = Self((routines::WRAP as u64) << 48);

    pub(super) fn new(Instruction { word, a, b }: Instruction) -> Self {
        let parts = [routines::number_of(word), word.pack(), b, a];
        Self(parts.into_iter().fold(0, |bits, part| bits << 16 | u64::from(part)))
    }

    pub(super) fn instruction(self) -> Instruction {
        Instruction { word: self.word(), a: self.0 as u16, b: (self.0 >> 16) as u16 }
    }

    #[inline(always)]
    pub(super) fn word(self) -> Word {
        Word::unpack((self.0 >> 32) as u16)
    }
}

impl Core<'_> {
    /// Lends this thread's core, empty.
    pub(super) fn with<R>(size: usize, work: impl FnOnce(Core) -> R) -> R {
        MEMORY.with_borrow_mut(|cells| {
            cells[..size].fill(Cell::new(Instruction::EMPTY).0.to_le_bytes());
            cells[size..size + 2].fill(Cell::PAST_THE_END.0.to_le_bytes());
            work(Core { cells: cells.first_chunk_mut().expect("it has that many"), size })
        })
    }

    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Core<'_> {
        Core { cells: self.cells, size: self.size }
    }

    #[inline(always)]
    pub(super) fn cell(&self, address: usize) -> Cell {
        Cell(u64::from_le_bytes(self.cells[address % CELLS]))
    }

    #[inline(always)]
    pub(super) fn set_cell(&mut self, address: usize, cell: Cell) {
        self.cells[address % CELLS] = cell.0.to_le_bytes();
    }

    #[inline(always)]
    pub(super) fn number(&self, address: usize, field: Field) -> usize {
        self.part(address, field as usize).into()
    }

    #[inline(always)]
    pub(super) fn set_number(&mut self, address: usize, field: Field, value: usize) {
        self.cells[address % CELLS].as_chunks_mut().0[field as usize] =
            (value as u16).to_le_bytes();
    }

    /// Which routine runs the cell. It follows from the word.
    #[inline(always)]
    pub(super) fn routine(&self, address: usize) -> u16 {
        self.part(address, 3)
    }

    /// With no division and no branch. The sum must be below twice the size.
    #[inline(always)]
    pub(super) fn add(&self, a: usize, b: usize) -> usize {
        (a + b).min((a + b).wrapping_sub(self.size))
    }

    /// The first cell with one of `opcodes`, going round the core from `start`.
    pub(super) fn find(&self, opcodes: &[Opcode], start: usize) -> Option<usize> {
        (start..self.size)
            .chain(0..start)
            .find(|&it| opcodes.contains(&self.cell(it).word().opcode))
    }

    #[inline(always)]
    fn part(&self, address: usize, index: usize) -> u16 {
        u16::from_le_bytes(self.cells[address % CELLS].as_chunks().0[index])
    }
}
