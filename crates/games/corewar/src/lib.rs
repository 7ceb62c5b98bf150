//! Core War: a Redcode assembler and simulator that agree with pMARS 0.9.4, and the game `corewar`.
//!
//! [`assemble`] turns source into a [`Warrior`], and a [`Battle`] plays two of them. [`Corewar`]
//! adds the rules of the hill.

mod admission;
mod assembler;
mod game;
mod instruction;
mod mars;
mod parameters;
mod rules;
mod scene;

pub use admission::{Class, Contender};
pub use assembler::{Assembly, Diagnostic, MAX_SOURCE_BYTES, assemble};
pub use game::CorewarGame;
pub use instruction::{Instruction, Mode, Modifier, Opcode, Warrior, Word};
pub use mars::{Battle, Round, Snapshot, Tracer};
pub use parameters::Parameters;
pub use rules::Corewar;
