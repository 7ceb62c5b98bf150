//! What one instruction does.
//!
//! [`Step::execute`] is the only statement of the semantics. It is always inlined, so that a call
//! with a constant word compiles to just the code for that word.

use std::hint::{black_box, cold_path, select_unpredictable};

use super::Tracer;
use super::core::{Cell, Core, Field};
use super::pspace::PSpace;
use crate::{Mode, Modifier, Opcode, Word};

/// One process, about to run.
pub(super) struct Step<'a, Q, T> {
    pub core: Core<'a>,
    pub pspace: &'a mut PSpace,
    pub tracer: &'a mut T,
    pub queue: Q,
    pub seat: usize,
    pub pc: usize,
}

/// A warrior's processes. Each method says what becomes of the one that is running.
pub(super) trait Queue {
    fn continue_at(self, pc: usize);

    /// It continues at `pc`, and a new process starts at `other` if there is room.
    fn split(self, pc: usize, other: usize);

    /// Says whether any process is left.
    fn end(self) -> bool;
}

/// Where an operand points, and what was there before any increment.
#[derive(Clone, Copy)]
struct Operand {
    address: usize,
    numbers: [usize; 2],
    cell: Cell,
}

/// The pairs of a source's field and a target's field that a modifier names.
#[inline(always)]
fn pairs(modifier: Modifier) -> ((Field, Field), Option<(Field, Field)>) {
    use Field::{A, B};
    match modifier {
        Modifier::A => ((A, A), None),
        Modifier::B => ((B, B), None),
        Modifier::AB => ((A, B), None),
        Modifier::BA => ((B, A), None),
        Modifier::F | Modifier::I => ((B, B), Some((A, A))),
        Modifier::X => ((A, B), Some((B, A))),
    }
}

/// Whether `test` holds for each pair of fields. It is run for both, whatever the first gives.
#[inline(always)]
fn for_all(modifier: Modifier, mut test: impl FnMut(Field, Field) -> bool) -> bool {
    let (first, second) = pairs(modifier);
    test(first.0, first.1) & second.is_none_or(|(from, to)| test(from, to))
}

impl Operand {
    #[inline(always)]
    fn get(&self, field: Field) -> usize {
        if field == Field::A { self.numbers[0] } else { self.numbers[1] }
    }
}

impl<Q: Queue, T: Tracer> Step<'_, Q, T> {
    /// Runs the instruction, which has `word`, and says whether the warrior is still alive.
    #[inline(always)]
    pub(super) fn execute(mut self, word: Word) -> bool {
        let Word { opcode, modifier, a_mode, b_mode } = word;
        let (size, next) = (self.core.size, self.pc + 1);
        let [a, b] = self.copy(self.pc).numbers;
        let (source, target) = (self.operand(a_mode, a), self.operand(b_mode, b));
        let jump_if = |holds| if holds { source.address } else { next };

        let goes_to = match opcode {
            Opcode::Dat => return self.queue.end(),
            Opcode::Nop => next,
            Opcode::Jmp => source.address,
            Opcode::Spl => {
                self.queue.split(next, source.address);
                return true;
            }
            Opcode::Mov if modifier == Modifier::I => {
                self.core.set_cell(target.address, source.cell);
                self.tracer.write(target.address);
                next
            }
            Opcode::Mov | Opcode::Add | Opcode::Sub | Opcode::Mul | Opcode::Div | Opcode::Mod => {
                let survives = for_all(
                    modifier,
                    #[inline(always)]
                    |from, to| {
                        let (a, b) = (source.get(from), target.get(to));
                        let result = match opcode {
                            Opcode::Mov => Some(a),
                            Opcode::Add => Some(self.core.add(b, a)),
                            Opcode::Sub => Some(self.core.add(b, size - a)),
                            Opcode::Mul => Some(b * a % size),
                            Opcode::Div => b.checked_div(a),
                            _ => b.checked_rem(a),
                        };
                        result.map(|result| self.write(target.address, to, result)).is_some()
                    },
                );
                if !survives {
                    return self.queue.end();
                }
                next
            }
            Opcode::Jmz => jump_if(for_all(modifier, |_, to| target.get(to) == 0)),
            Opcode::Jmn => jump_if(!for_all(modifier, |_, to| target.get(to) == 0)),
            Opcode::Djn => jump_if(!for_all(
                modifier,
                #[inline(always)]
                |_, to| {
                    self.decrement(target.address, to);
                    target.get(to) == 1
                },
            )),
            Opcode::Cmp | Opcode::Seq | Opcode::Sne => {
                let is_equal = match modifier {
                    Modifier::I => source.cell == target.cell,
                    _ => for_all(modifier, |from, to| source.get(from) == target.get(to)),
                };
                next + usize::from(is_equal == (opcode != Opcode::Sne))
            }
            Opcode::Slt => {
                next + usize::from(for_all(modifier, |from, to| source.get(from) < target.get(to)))
            }
            Opcode::Ldp | Opcode::Stp => {
                let (from, to) = match pairs(modifier) {
                    (only, None) => only,
                    _ => (Field::B, Field::B),
                };

                if opcode == Opcode::Ldp {
                    let value = *self.pspace.cell(self.seat, source.get(from));
                    self.write(target.address, to, value.into());
                } else {
                    *self.pspace.cell(self.seat, target.get(to)) = source.get(from) as u16;
                }
                next
            }
        };
        self.queue.continue_at(goes_to);
        true
    }

    #[inline(always)]
    fn operand(&mut self, mode: Mode, number: usize) -> Operand {
        let pointer = self.core.add(self.pc, number);
        let field = match mode {
            Mode::Immediate => return self.copy(self.pc),
            Mode::Direct => return self.copy(pointer),
            Mode::AIndirect | Mode::APredecrement | Mode::APostincrement => Field::A,
            Mode::BIndirect | Mode::BPredecrement | Mode::BPostincrement => Field::B,
        };
        let offset = match mode {
            Mode::APredecrement | Mode::BPredecrement => self.decrement(pointer, field),
            _ => self.core.number(pointer, field),
        };
        let operand = self.copy(self.core.add(pointer, offset));
        if matches!(mode, Mode::APostincrement | Mode::BPostincrement) {
            let mut incremented = offset + 1;
            if incremented == self.core.size {
                cold_path();
                incremented = 0;
            }
            self.write(pointer, field, incremented);
        }
        operand
    }

    #[inline(always)]
    fn copy(&mut self, address: usize) -> Operand {
        let numbers = [self.core.number(address, Field::A), self.core.number(address, Field::B)];
        Operand { address, numbers, cell: self.core.cell(address) }
    }

    /// Gives the new value.
    #[inline(always)]
    fn decrement(&mut self, address: usize, field: Field) -> usize {
        let number = self.core.number(address, field);
        let decremented = select_unpredictable(number == 0, self.core.size, number) - 1;
        self.write(address, field, decremented);
        decremented
    }

    #[inline(always)]
    fn write(&mut self, address: usize, field: Field, value: usize) {
        self.core.set_number(address, field, value);
        // Keeps the compiler from joining two fields in a vector, whose load would wait for this store.
        black_box(());
        self.tracer.write(address);
    }
}
