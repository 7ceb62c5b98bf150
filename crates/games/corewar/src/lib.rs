//! Core War: a Redcode assembler and simulator that agree with pMARS 0.9.4, and the game `corewar`.
//!
//! [`assemble`] turns source into a [`Warrior`]. A [`Battle`] plays warriors for one [`Round`] after
//! another under its [`Parameters`], and [`Results`] adds those up. [`Corewar`] adds the rules of the hill.
//!
//! ```
//! use arena_corewar::{Battle, Parameters, Placement, assemble};
//!
//! let parameters = Parameters::default();
//! let imp = assemble(b"mov 0, 1", &parameters)?.warrior;
//! let dud = assemble(b"dat 0, 0", &parameters)?.warrior;
//! let mut battle = Battle::new(parameters, &[(&imp, None), (&dud, None)], Placement::Drawn(4000));
//! assert_eq!(battle.play_round().winner(), Some(0));
//! # Ok::<(), arena_corewar::Diagnostic>(())
//! ```

mod admission;
mod assembler;
mod game;
mod instruction;
mod mars;
mod parameters;
mod results;
mod rules;
mod scene;

pub use admission::{Class, Contender};
pub use assembler::{Assembly, Diagnostic, MAX_SOURCE_BYTES, assemble, split_sources};
pub use game::CorewarGame;
pub use instruction::{Instruction, Mode, Modifier, Opcode, Warrior, Word};
pub use mars::{Battle, Placement, Round, Snapshot, Tracer};
pub use parameters::{MAX_WARRIORS, Parameters};
pub use results::{Results, USUAL_FORMULA};
pub use rules::Corewar;
