//! A routine for each of the commonest words, with all decoding done at compile time.

use super::execute::Step;
use crate::{Mode, Modifier, Opcode, Word};

/// From `common_words.txt`. They make 99.8% of real warriors' steps.
const COMMON: [Word; 254] = include!(concat!(env!("OUT_DIR"), "/words.rs"));
const GENERAL: u8 = 254;
pub(super) const WRAP: u8 = 255;

/// As [`Step::execute`], for whatever word is there.
#[inline(always)]
pub(super) fn run(step: Step<()>) -> bool {
    let routine = step.machine.cell(step.pc).routine();
    include!(concat!(env!("OUT_DIR"), "/common.rs"))
}

/// Lends only a copy of the queue, so that the main loop can keep its own in registers.
#[inline(always)]
fn call_rare(step: Step<()>) -> bool {
    #[inline(never)]
    fn rare(step: Step<()>) -> bool {
        let routine = step.machine.cell(step.pc).routine();
        include!(concat!(env!("OUT_DIR"), "/rare.rs"))
    }
    let mut queue = *step.queue;
    let is_alive = rare(Step { queue: &mut queue, ..step });
    step.queue.length = queue.length;
    is_alive
}

fn general(step: Step<()>) -> bool {
    let word = step.machine.cell(step.pc).word();
    step.execute(word)
}

fn wrap(step: Step<()>) -> bool {
    general(Step { pc: step.pc - step.shape.size, ..step })
}

pub(super) fn number_of(word: Word) -> u8 {
    let word = simplest(word);
    COMMON.iter().position(|&common| common == word).map_or(GENERAL, |index| index as u8)
}

/// One word for all that behave alike.
fn simplest(Word { opcode, modifier, a_mode, b_mode }: Word) -> Word {
    use Modifier::{A, AB, B, BA, F, I, X};
    use Opcode::*;
    let opcode = if opcode == Cmp { Seq } else { opcode };
    let modifier = match (opcode, modifier) {
        (Dat | Nop | Jmp | Spl, _)
        | (Jmz | Jmn | Djn, X | I)
        | (Add | Sub | Mul | Div | Mod | Slt, I) => F,
        (Jmz | Jmn | Djn, AB) | (Ldp | Stp, F | X | I) => B,
        (Jmz | Jmn | Djn, BA) => A,
        _ => modifier,
    };
    // An operand that is not used matters only if it changes its pointer.
    let if_unused = |mode, is_unused| match mode {
        Mode::Immediate | Mode::AIndirect | Mode::BIndirect if is_unused => Mode::Direct,
        _ => mode,
    };
    let a_mode = if_unused(a_mode, matches!(opcode, Dat | Nop));
    let b_mode = if_unused(b_mode, matches!(opcode, Dat | Nop | Jmp | Spl));
    Word { opcode, modifier, a_mode, b_mode }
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
