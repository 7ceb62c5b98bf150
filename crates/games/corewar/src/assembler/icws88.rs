//! What the standard of 1988 allows, as pMARS's `-8` enforces it.

use super::Diagnostic;
use super::layout::Deferred;
use crate::{Mode, Modifier, Opcode};

pub(super) fn check(
    opcode: Opcode,
    modifier: Option<Modifier>,
    modes: [Mode; 2],
) -> Result<(), String> {
    use Opcode::*;
    let allowed = match opcode {
        Dat => ["#<", "#<"],
        Mov | Add | Sub | Cmp => ["#$@<", "$@<"],
        Jmp | Jmz | Jmn | Djn | Spl => ["$@<", "#$@<"],
        Slt => ["#$@<", "#$@<"],
        _ => return Err(format!("ICWS'88 has no {}", opcode.name())),
    };
    if modifier.is_some() {
        return Err("ICWS'88 has no modifiers".to_owned());
    }
    for ((mode, allowed), operand) in modes.into_iter().zip(allowed).zip(["A", "B"]) {
        if !allowed.contains(mode.name()) {
            let opcode = opcode.name();
            return Err(format!(
                "in ICWS'88 the {operand} operand of {opcode} must have one of the modes {allowed}"
            ));
        }
    }
    Ok(())
}

pub(super) fn refuse_directive(name: &str, used: Option<&Deferred>) -> Result<(), Diagnostic> {
    used.map_or(Ok(()), |it| Err(Diagnostic::new(it.line, format!("ICWS'88 has no {name}"))))
}
