//! A routine for each of the commonest words, with all decoding done at compile time.
//!
//! Calls through a table beat one large `match`, which the compiler fills with spills and jumps.

use seq_macro::seq;

use super::execute::Step;
use super::machine::Machine;
use crate::{Mode, Modifier, Opcode, Word};

/// Takes the fields of a [`Step`], so that they travel in registers, and gives the new tail.
type Routine = fn(&mut Machine, usize, usize, usize, usize) -> usize;

/// The words that 620 public warriors execute most, after [`simplest`]. They make 99.8% of steps.
const COMMON: [Word; 254] = parse(include_bytes!("common_words.txt"));
const GENERAL: u8 = 254;
pub(super) const WRAP: u8 = 255;

static ROUTINES: [Routine; 256] = seq!(N in 0..254 { [#(specialised::<N>,)* general, wrap] });

#[inline(always)]
pub(super) fn run(
    machine: &mut Machine,
    pc: usize,
    tail: usize,
    size: usize,
    last_slot: usize,
) -> usize {
    ROUTINES[usize::from(machine.cell(pc).routine())](machine, pc, tail, size, last_slot)
}

fn specialised<const N: usize>(
    machine: &mut Machine,
    pc: usize,
    tail: usize,
    size: usize,
    last_slot: usize,
) -> usize {
    Step { machine, tracer: &mut (), size, pc, tail, last_slot }.execute(const { COMMON[N] })
}

fn general(machine: &mut Machine, pc: usize, tail: usize, size: usize, last_slot: usize) -> usize {
    let word = machine.cell(pc).word();
    Step { machine, tracer: &mut (), size, pc, tail, last_slot }.execute(word)
}

fn wrap(machine: &mut Machine, pc: usize, tail: usize, size: usize, last_slot: usize) -> usize {
    run(machine, pc - size, tail, size, last_slot)
}

pub(super) fn number_of(word: Word) -> u8 {
    let word = simplest(word);
    COMMON.iter().position(|&common| common == word).map_or(GENERAL, |index| index as u8)
}

/// One word for all that behave alike.
pub fn simplest(Word { opcode, modifier, a_mode, b_mode }: Word) -> Word {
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

/// Reads words such as `MOV.I$<`, with white space between them.
const fn parse<const COUNT: usize>(text: &[u8]) -> [Word; COUNT] {
    let (mut words, mut count, mut rest) = ([Word::unpack(0); COUNT], 0, text.trim_ascii());
    while !rest.is_empty() {
        let (opcode, after_opcode) = rest.split_at(3);
        let after_dot = after_opcode.split_at(1).1;
        let (modifier, modes) = after_dot.split_at(1 + after_dot[1].is_ascii_alphabetic() as usize);
        words[count] = Word {
            opcode: Opcode::find(opcode).unwrap(),
            modifier: Modifier::find(modifier).unwrap(),
            a_mode: Mode::find(&[modes[0]]).unwrap(),
            b_mode: Mode::find(&[modes[1]]).unwrap(),
        };
        (count, rest) = (count + 1, modes.split_at(2).1.trim_ascii_start());
    }
    words
}
