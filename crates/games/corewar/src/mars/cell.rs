use super::routines;
use crate::{Instruction, Word};

/// An instruction in eight bytes, so that copying or comparing one is a single operation, and so
/// is reading or writing one of its parts: the two numbers, the word, and the routine's number.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub(super) struct Cell([[u8; 2]; 4]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    A,
    B,
}

impl Cell {
    /// Stands after the end of the core, so that `pc + 1` needs no wrapping.
    pub(super) const PAST_THE_END: Self = Self([[0; 2], [0; 2], [0; 2], [routines::WRAP, 0]]);

    pub(super) fn new(Instruction { word, a, b }: Instruction) -> Self {
        Self([a, b, word.pack(), routines::number_of(word).into()].map(u16::to_le_bytes))
    }

    pub(super) fn instruction(&self) -> Instruction {
        Instruction {
            word: self.word(),
            a: self.get(Field::A) as u16,
            b: self.get(Field::B) as u16,
        }
    }

    #[inline(always)]
    pub(super) fn bits(&self) -> u64 {
        u64::from_le_bytes(self.0.as_flattened().as_chunks().0[0])
    }

    #[inline(always)]
    pub(super) fn set_bits(&mut self, bits: u64) {
        self.0.as_flattened_mut().copy_from_slice(&bits.to_le_bytes());
    }

    #[inline(always)]
    pub(super) fn word(&self) -> Word {
        Word::unpack(u16::from_le_bytes(self.0[2]))
    }

    /// Which routine runs it. It follows from the word.
    #[inline(always)]
    pub(super) fn routine(&self) -> u8 {
        self.0[3][0]
    }

    #[inline(always)]
    pub(super) fn get(&self, field: Field) -> usize {
        u16::from_le_bytes(self.0[field as usize]).into()
    }

    #[inline(always)]
    pub(super) fn set(&mut self, field: Field, value: usize) {
        self.0[field as usize] = (value as u16).to_le_bytes();
    }
}
