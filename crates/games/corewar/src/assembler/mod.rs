//! An assembler for ICWS'94 Redcode, with the macros and the habits of pMARS 0.9.4.
//!
//! Source is untrusted. Its size, the work that its macros cause and every depth have a limit.

mod encode;
pub(crate) mod expression;
mod icws88;
mod layout;
mod source;
mod symbols;

use layout::{Deferred, Layout};
use symbols::Symbols;

use crate::{Instruction, Parameters, Warrior};

pub const MAX_SOURCE_BYTES: usize = 1 << 20;

/// A warrior, and what else its source says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assembly {
    pub warrior: Warrior,
    /// From `;name` and `;author`. They may hold any character.
    pub name: Option<String>,
    pub author: Option<String>,

    /// The line of `PIN`, and its value.
    pub pin: Option<(u32, i64)>,
    /// A line whose code depends on `MAXPROCESSES`.
    pub uses_max_processes: Option<u32>,
    /// An `;assert` that reads it.
    pub asserts_max_processes: Option<u32>,
    pub warnings: Vec<Diagnostic>,
}

/// The line `;redcode`.
pub(crate) struct Tag {
    pub line: u32,
    /// What follows that word.
    pub text: String,
    /// Whether only blank lines come before it.
    pub is_first: bool,
}

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct Diagnostic {
    /// From 1.
    pub line: u32,
    pub problem: String,
}

impl Diagnostic {
    pub(crate) fn new(line: u32, problem: impl Into<String>) -> Self {
        Self { line, problem: problem.into() }
    }
}

pub(crate) fn tag(source: &[u8]) -> Result<Option<Tag>, Diagnostic> {
    Ok(source::read(source)?.tag)
}

/// Splits a stream in which each warrior begins with `;redcode`.
pub fn split_sources(stream: &[u8]) -> Vec<&[u8]> {
    let (mut starts, mut at) = (Vec::new(), 0);
    for line in stream.split_inclusive(|&byte| byte == b'\n') {
        starts.extend(tag(line).ok().flatten().map(|_| at));
        at += line.len();
    }
    // What comes before the first `;redcode` stays with it, and counts towards its lines' numbers.
    let bounds = [&[0], starts.get(1..).unwrap_or_default(), &[at]].concat();
    bounds.windows(2).map(|it| &stream[it[0]..it[1]]).collect()
}

/// The `parameters` must be valid.
pub fn assemble(source: &[u8], parameters: &Parameters) -> Result<Assembly, Diagnostic> {
    let (lines, symbols) = (source::read(source)?.lines, Symbols::new(parameters));
    let Layout { mut symbols, mut assembly, instructions, org, end, pin, .. } =
        Layout::of(&lines, symbols, parameters.length as usize)?;
    if instructions.is_empty() {
        let line = lines.last().map_or(1, |line| line.number);
        assembly.warnings.push(Diagnostic::new(line, "the warrior has no instructions"));
    }

    if parameters.only_88 {
        icws88::refuse_directive("ORG", org.as_ref())?;
        icws88::refuse_directive("PIN", pin.as_ref())?;
    }

    let mut uses = assembly.uses_max_processes;
    let mut code: Vec<Instruction> = Vec::new();
    for (opcode, rest) in &instructions {
        let instruction = encode::encode(*opcode, rest, &mut symbols, parameters);
        code.push(instruction.map_err(|problem| Diagnostic::new(rest.line, problem))?);
        uses = uses.or(symbols.has_read_max_processes.then_some(rest.line));
    }
    let mut evaluate = |argument: Option<Deferred>| {
        let Some(Deferred { line, address, tokens }) = argument else { return Ok(None) };
        let value = symbols.expand(&tokens).and_then(|it| symbols.evaluate(&it, 0, address));
        uses = uses.or(symbols.has_read_max_processes.then_some(line));
        value.map(|value| Some((line, value))).map_err(|problem| Diagnostic::new(line, problem))
    };
    let (org, end, pin) = (evaluate(org)?, evaluate(end)?, evaluate(pin)?);

    let (line, start) = org.filter(|&(_, start)| start != 0).or(end).unwrap_or((1, 0));
    let start = start.rem_euclid(parameters.core_size.into()) as u16;
    if usize::from(start) >= code.len().max(1) {
        assembly.warnings.push(Diagnostic::new(line, "execution starts outside the warrior"));
    }
    Ok(Assembly { warrior: Warrior { start, code }, pin, uses_max_processes: uses, ..assembly })
}
