//! A routine for each of the commonest words, with all decoding done at compile time.

use std::hint::black_box;

use super::duel::Processes;
use crate::{Mode, Modifier, Opcode, Word};

type Step<'a> = super::execute::Step<'a, Processes<'a>, ()>;

// From `common_words.txt`.
include!(concat!(env!("OUT_DIR"), "/words.rs"));
const GENERAL: u16 = COMMON.len() as u16;
pub(super) const WRAP: u16 = GENERAL + 1;

/// As [`Step::execute`], for whatever word is there.
#[inline(always)]
pub(super) fn run(step: Step) -> bool {
    let routine = step.core.routine(step.pc);
    include!(concat!(env!("OUT_DIR"), "/common.rs"))
}

#[inline(always)]
fn specialised<const NUMBER: usize>(step: Step) -> bool {
    let is_alive = step.execute(const { COMMON[NUMBER] });
    // Keeps the compiler from merging the ends of routines, which would cost each a jump.
    black_box(());
    is_alive
}

/// Lends only a copy of the count, so that the main loop can keep its own in a register.
#[inline(always)]
fn call_rare(step: Step) -> bool {
    #[inline(never)]
    #[cold]
    fn rare(step: Step) -> bool {
        let routine = step.core.routine(step.pc);
        include!(concat!(env!("OUT_DIR"), "/rare.rs"))
    }
    let Processes { slots, count, limit } = step.queue;
    let mut copy = *count;
    let is_alive = rare(Step { queue: Processes { slots, count: &mut copy, limit }, ..step });
    *count = copy & 0xffff;
    is_alive
}

fn general(step: Step) -> bool {
    let word = step.core.cell(step.pc).word();
    step.execute(word)
}

fn wrap(step: Step) -> bool {
    general(Step { pc: step.pc - step.core.size, ..step })
}

pub(super) fn number_of(word: Word) -> u16 {
    let word = word.simplest();
    COMMON.iter().position(|&common| common == word).map_or(GENERAL, |index| index as u16)
}

/// Reads a word such as `MOV.I$<`.
const fn spelled(text: &[u8]) -> Word {
    let (opcode, [b'.', modifier @ .., a_mode, b_mode]) = text.split_at(3) else {
        panic!("not a word")
    };
    Word {
        opcode: Opcode::find(opcode).unwrap(),
        modifier: Modifier::find(modifier).unwrap(),
        a_mode: Mode::find(&[*a_mode]).unwrap(),
        b_mode: Mode::find(&[*b_mode]).unwrap(),
    }
}
