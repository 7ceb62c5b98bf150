//! The second pass: reads operands, and fills in what an instruction leaves out.

use super::icws88;
use super::layout::Deferred;
use super::source::Token;
use super::symbols::Symbols;
use crate::{Instruction, Mode, Modifier, Opcode, Parameters, Word};

pub(super) fn encode(
    opcode: Opcode,
    rest: &Deferred,
    symbols: &mut Symbols,
    parameters: &Parameters,
) -> Result<Instruction, String> {
    let tokens = symbols.expand(&rest.tokens)?;
    let (modifier, operands) = split_modifier(&tokens)?;
    let mut read = |tokens: &[Token]| {
        let (mode, expression) = split_mode(tokens);
        let value = symbols.evaluate(expression, rest.address, rest.address)?;
        Ok::<_, String>((mode, value.rem_euclid(parameters.core_size.into()) as u16))
    };
    let operands: Vec<&[Token]> = operands.split(|token| *token == Token::Sign(',')).collect();
    let ((a_mode, a), (b_mode, b)) = match (&operands[..], opcode) {
        ([[]], _) => return Err(format!("{} has no operand", opcode.name())),
        ([only], Opcode::Dat) => ((Mode::Immediate, 0), read(only)?),
        ([only], Opcode::Jmp | Opcode::Spl | Opcode::Nop) => (read(only)?, (Mode::Direct, 0)),
        ([_], _) => {
            return Err(format!("{} needs two operands, with a comma between them", opcode.name()));
        }
        // pMARS takes a mode with nothing after it, in this place alone.
        ([first @ [Token::Sign(_)], second], _) if split_mode(first).1.is_empty() => {
            ((split_mode(first).0, 0), read(second)?)
        }
        ([first, second], _) => (read(first)?, read(second)?),
        _ => return Err(format!("{} has more than two operands", opcode.name())),
    };
    if parameters.only_88 {
        icws88::check(opcode, modifier, [a_mode, b_mode])?;
    }
    let modifier = modifier.unwrap_or_else(|| default_modifier(opcode, a_mode, b_mode));
    Ok(Instruction { word: Word { opcode, modifier, a_mode, b_mode }, a, b })
}

fn split_modifier(tokens: &[Token]) -> Result<(Option<Modifier>, &[Token]), String> {
    let [Token::Sign('.'), rest @ ..] = tokens else { return Ok((None, tokens)) };
    match rest {
        [Token::Name(name), rest @ ..] if let Some(found) = Modifier::find(name.as_bytes()) => {
            Ok((Some(found), rest))
        }
        _ => Err("expected a modifier after the dot: A, B, AB, BA, F, X or I".to_owned()),
    }
}

fn split_mode(tokens: &[Token]) -> (Mode, &[Token]) {
    match tokens {
        [Token::Sign(sign), rest @ ..]
            if let Some(mode) = Mode::find(sign.to_string().as_bytes()) =>
        {
            (mode, rest)
        }
        _ => (Mode::Direct, tokens),
    }
}

/// What makes ICWS'88 source mean what it did.
fn default_modifier(opcode: Opcode, a_mode: Mode, b_mode: Mode) -> Modifier {
    use Opcode::*;
    match opcode {
        Dat | Nop => Modifier::F,
        Jmp | Jmz | Jmn | Djn | Spl => Modifier::B,
        _ if a_mode == Mode::Immediate => Modifier::AB,
        Slt | Ldp | Stp => Modifier::B,
        _ if b_mode == Mode::Immediate => Modifier::B,
        Mov | Cmp | Seq | Sne => Modifier::I,
        Add | Sub | Mul | Div | Mod => Modifier::F,
    }
}
