//! What one instruction does.
//!
//! [`Step::execute`] is the only statement of the semantics. It is always inlined, so that a call
//! with a constant word compiles to just the code for that word.

use std::hint::{cold_path, select_unpredictable};

use super::Tracer;
use super::cell::Field;
use super::machine::{Machine, Shape};
use crate::{Mode, Modifier, Opcode, Word};

/// One process, about to run.
pub(super) struct Step<'a, T> {
    pub machine: &'a mut Machine,
    pub tracer: &'a mut T,
    pub shape: Shape,
    pub pc: usize,
    pub queue: &'a mut Queue,
    /// Which of the round's cycles this is.
    pub cycle: usize,
    /// 0 for the warrior that moves first, and 1 for the other.
    pub mover: usize,
}

/// How many processes a warrior has, the running one included. One runs in each cycle, so the next
/// free slot is that of the cycle `length` from now.
#[derive(Clone, Copy)]
pub(super) struct Queue {
    pub length: usize,
    pub limit: usize,
}

/// Where an operand points, and what was there before any increment.
#[derive(Clone, Copy)]
struct Operand {
    address: usize,
    numbers: [usize; 2],
    bits: u64,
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

impl<T: Tracer> Step<'_, T> {
    /// Runs the instruction, which has `word`, and says whether the warrior is still alive.
    #[inline(always)]
    pub(super) fn execute(mut self, word: Word) -> bool {
        let Word { opcode, modifier, a_mode, b_mode } = word;
        let (size, next) = (self.shape.size, self.pc + 1);
        let [a, b] = self.copy(self.pc).numbers;
        let (source, target) = (self.operand(a_mode, a), self.operand(b_mode, b));
        let jump_if = |holds| if holds { source.address } else { next };

        let goes_to = match opcode {
            Opcode::Dat => return self.end_process(),
            Opcode::Nop => next,
            Opcode::Jmp => source.address,
            Opcode::Spl => {
                self.queue_at(0, next);
                self.queue_at(1, source.address);
                self.queue.length += usize::from(self.queue.length < self.queue.limit);
                return true;
            }
            Opcode::Mov if modifier == Modifier::I => {
                self.machine.cell(target.address).set_bits(source.bits);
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
                            Opcode::Add => Some(self.add(b, a)),
                            Opcode::Sub => Some(self.add(b, size - a)),
                            Opcode::Mul => Some(b * a % size),
                            Opcode::Div => b.checked_div(a),
                            _ => b.checked_rem(a),
                        };
                        result.map(|result| self.write(target.address, to, result)).is_some()
                    },
                );
                if !survives {
                    return self.end_process();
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
                    Modifier::I => source.bits == target.bits,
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
                let (pspace, mover) = (&mut self.machine.pspace, self.mover);
                if opcode == Opcode::Ldp {
                    let value = *pspace.cell(mover, source.get(from));
                    self.write(target.address, to, value.into());
                } else {
                    *pspace.cell(mover, target.get(to)) = source.get(from) as u16;
                }
                next
            }
        };
        self.queue_at(0, goes_to);
        true
    }

    #[inline(always)]
    fn operand(&mut self, mode: Mode, number: usize) -> Operand {
        let pointer = self.add(self.pc, number);
        let field = match mode {
            Mode::Immediate => return self.copy(self.pc),
            Mode::Direct => return self.copy(pointer),
            Mode::AIndirect | Mode::APredecrement | Mode::APostincrement => Field::A,
            Mode::BIndirect | Mode::BPredecrement | Mode::BPostincrement => Field::B,
        };
        let offset = match mode {
            Mode::APredecrement | Mode::BPredecrement => self.decrement(pointer, field),
            _ => self.machine.cell(pointer).get(field),
        };
        let operand = self.copy(self.add(pointer, offset));
        if matches!(mode, Mode::APostincrement | Mode::BPostincrement) {
            let mut incremented = offset + 1;
            if incremented == self.shape.size {
                cold_path();
                incremented = 0;
            }
            self.write(pointer, field, incremented);
        }
        operand
    }

    #[inline(always)]
    fn copy(&mut self, address: usize) -> Operand {
        let cell = self.machine.cell(address);
        Operand { address, numbers: [cell.get(Field::A), cell.get(Field::B)], bits: cell.bits() }
    }

    /// Gives the new value.
    #[inline(always)]
    fn decrement(&mut self, address: usize, field: Field) -> usize {
        let number = self.machine.cell(address).get(field);
        let decremented = select_unpredictable(number == 0, self.shape.size, number) - 1;
        self.write(address, field, decremented);
        decremented
    }

    #[inline(always)]
    fn write(&mut self, address: usize, field: Field, value: usize) {
        self.machine.cell(address).set(field, value);
        self.tracer.write(address);
    }

    #[inline(always)]
    fn queue_at(&mut self, offset: usize, pc: usize) {
        *self.machine.slot(self.mover, self.cycle + self.queue.length + offset, self.shape) =
            pc as u16;
    }

    #[inline(always)]
    fn end_process(&mut self) -> bool {
        self.queue.length -= 1;
        self.queue.length > 0
    }

    /// With no division and no branch. The sum must be below twice the size.
    #[inline(always)]
    fn add(&self, a: usize, b: usize) -> usize {
        let (wrapped, is_within) = (a + b).overflowing_sub(self.shape.size);
        select_unpredictable(is_within, a + b, wrapped)
    }
}
