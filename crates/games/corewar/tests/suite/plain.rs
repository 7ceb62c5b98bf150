//! A simulator that is written to be read against the standard, and shares no code with the real one.

use std::collections::VecDeque;

use arena_corewar::{Instruction, Mode, Modifier, Opcode, Parameters, Round, Snapshot, Warrior};

pub(crate) struct PlainBattle<'a> {
    parameters: Parameters,
    warriors: [&'a Warrior; 2],
    pub pspaces: [Vec<u16>; 2],
    seed: u64,
    round: usize,
    core: Vec<Instruction>,
    queues: [VecDeque<usize>; 2],
}

#[derive(Clone, Copy)]
enum Field {
    A,
    B,
}

fn get(instruction: &Instruction, field: Field) -> usize {
    match field {
        Field::A => instruction.a.into(),
        Field::B => instruction.b.into(),
    }
}

impl<'a> PlainBattle<'a> {
    pub(crate) fn new(parameters: Parameters, warriors: [&'a Warrior; 2], position: u32) -> Self {
        let mut pspace = vec![0; parameters.pspace_size as usize];
        pspace[0] = (parameters.core_size - 1) as u16;
        Self {
            parameters,
            warriors,
            pspaces: [pspace.clone(), pspace],
            seed: (position - parameters.distance).into(),
            round: 0,
            core: Vec::new(),
            queues: Default::default(),
        }
    }

    pub(crate) fn play_round(&mut self) -> (Round, Snapshot) {
        let Parameters { core_size, distance, .. } = self.parameters;
        let second = u64::from(distance) + self.seed % u64::from(core_size - 2 * distance + 1);
        self.core = vec![Instruction::EMPTY; core_size as usize];
        for (seat, at) in [(0, 0), (1, second as usize)] {
            let Warrior { start, code } = self.warriors[seat];
            self.core[at..at + code.len()].copy_from_slice(code);
            self.queues[seat] = [(at + usize::from(*start)) % self.core.len()].into();
        }
        let round = self.fight();
        for seat in 0..2 {
            self.pspaces[seat][0] = match round.winner() {
                None => 2 % core_size as u16,
                Some(winner) => (winner == seat).into(),
            };
        }
        self.seed = self.seed * 16_807 % 2_147_483_647;
        self.round += 1;
        (
            round,
            Snapshot {
                core: self.core.clone(),
                processes: self.queues.clone().map(Vec::from).into(),
            },
        )
    }

    fn fight(&mut self) -> Round {
        for cycle in 1..=self.parameters.cycles {
            for seat in [self.round % 2, 1 - self.round % 2] {
                let pc = self.queues[seat].pop_front().unwrap();
                for next in self.execute(seat, pc) {
                    if self.queues[seat].len() < self.parameters.processes as usize {
                        self.queues[seat].push_back(next % self.core.len());
                    }
                }
                if self.queues[seat].is_empty() {
                    return Round::new([1 - seat], cycle);
                }
            }
        }
        Round::new([0, 1], self.parameters.cycles)
    }

    fn set(&mut self, address: usize, field: Field, value: usize) {
        let value = (value % self.core.len()) as u16;
        match field {
            Field::A => self.core[address].a = value,
            Field::B => self.core[address].b = value,
        }
    }

    fn bump(&mut self, address: usize, field: Field, by: usize) {
        self.set(address, field, get(&self.core[address], field) + by);
    }

    /// The address that an operand names, and a copy of what is there.
    fn operand(&mut self, pc: usize, mode: Mode, number: u16) -> (usize, Instruction) {
        let size = self.core.len();
        let pointer = (pc + usize::from(number)) % size;
        let (field, before, after) = match mode {
            Mode::Immediate => return (pc, self.core[pc]),
            Mode::Direct => return (pointer, self.core[pointer]),
            Mode::AIndirect => (Field::A, 0, 0),
            Mode::BIndirect => (Field::B, 0, 0),
            Mode::APredecrement => (Field::A, size - 1, 0),
            Mode::BPredecrement => (Field::B, size - 1, 0),
            Mode::APostincrement => (Field::A, 0, 1),
            Mode::BPostincrement => (Field::B, 0, 1),
        };
        self.bump(pointer, field, before);
        let address = (pointer + get(&self.core[pointer], field)) % size;
        let copy = self.core[address];
        self.bump(pointer, field, after);
        (address, copy)
    }

    /// Gives the processes that follow.
    fn execute(&mut self, seat: usize, pc: usize) -> Vec<usize> {
        use Field::{A, B};
        let Instruction { word, a, b } = self.core[pc];
        let (jump, source) = self.operand(pc, word.a_mode, a);
        let (address, target) = self.operand(pc, word.b_mode, b);
        let is_pspace = matches!(word.opcode, Opcode::Ldp | Opcode::Stp);
        let fields: &[(Field, Field)] = match word.modifier {
            Modifier::A => &[(A, A)],
            Modifier::B => &[(B, B)],
            Modifier::AB => &[(A, B)],
            Modifier::BA => &[(B, A)],
            _ if is_pspace => &[(B, B)],
            Modifier::F | Modifier::I => &[(A, A), (B, B)],
            Modifier::X => &[(A, B), (B, A)],
        };
        let values = || fields.iter().map(|&(from, to)| (get(&source, from), get(&target, to)));
        let is_equal = match word.modifier {
            Modifier::I => source == target,
            _ => values().all(|(a, b)| a == b),
        };
        let (size, pspace_size) = (self.core.len(), self.parameters.pspace_size as usize);
        for (&(_, to), (a, b)) in fields.iter().zip(values()) {
            match word.opcode {
                Opcode::Mov if word.modifier == Modifier::I => self.core[address] = source,
                Opcode::Mov => self.set(address, to, a),
                Opcode::Add => self.set(address, to, b + a),
                Opcode::Sub => self.set(address, to, b + size - a),
                Opcode::Mul => self.set(address, to, b * a),
                Opcode::Div if a != 0 => self.set(address, to, b / a),
                Opcode::Mod if a != 0 => self.set(address, to, b % a),
                Opcode::Djn => self.bump(address, to, size - 1),
                Opcode::Ldp => self.set(address, to, self.pspaces[seat][a % pspace_size].into()),
                Opcode::Stp => self.pspaces[seat][b % pspace_size] = a as u16,
                _ => {}
            }
        }
        match word.opcode {
            Opcode::Dat => vec![],
            Opcode::Div | Opcode::Mod if values().any(|(a, _)| a == 0) => vec![],
            Opcode::Spl => vec![pc + 1, jump],
            Opcode::Jmp => vec![jump],
            Opcode::Jmz if values().all(|(_, b)| b == 0) => vec![jump],
            Opcode::Jmn if values().any(|(_, b)| b != 0) => vec![jump],
            Opcode::Djn if values().any(|(_, b)| b != 1) => vec![jump],
            Opcode::Cmp | Opcode::Seq if is_equal => vec![pc + 2],
            Opcode::Sne if !is_equal => vec![pc + 2],
            Opcode::Slt if values().all(|(a, b)| a < b) => vec![pc + 2],
            _ => vec![pc + 1],
        }
    }
}
