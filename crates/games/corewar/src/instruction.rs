//! Redcode's instructions, and their text in a load file.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Declares an enum whose variants have names in Redcode.
macro_rules! named {
    ($(#[$doc:meta])* $kind:ident { $($(#[$about:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $kind { $($(#[$about])* $variant,)* }

        impl $kind {
            /// In order of discriminant.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// In either case.
            pub const fn find(name: &[u8]) -> Option<Self> {
                $(if name.eq_ignore_ascii_case($name.as_bytes()) { return Some(Self::$variant); })*
                None
            }
        }
    };
}

named! {
    /// `CMP` behaves as `SEQ`, but the two differ when instructions are compared.
    Opcode {
        Dat = "DAT", Mov = "MOV", Add = "ADD", Sub = "SUB", Mul = "MUL", Div = "DIV", Mod = "MOD",
        Jmp = "JMP", Jmz = "JMZ", Jmn = "JMN", Djn = "DJN", Spl = "SPL", Cmp = "CMP", Seq = "SEQ",
        Sne = "SNE", Slt = "SLT", Ldp = "LDP", Stp = "STP", Nop = "NOP",
    }
}

named! {
    /// Which fields an instruction works on.
    Modifier { F = "F", A = "A", B = "B", AB = "AB", BA = "BA", X = "X", I = "I", }
}

named! {
    /// How an operand finds its cell.
    Mode {
        Direct = "$", Immediate = "#",
        AIndirect = "*", APredecrement = "{", APostincrement = "}",
        BIndirect = "@", BPredecrement = "<", BPostincrement = ">",
    }
}

/// All of an instruction but its two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    pub opcode: Opcode,
    pub modifier: Modifier,
    pub a_mode: Mode,
    pub b_mode: Mode,
}

/// The contents of one cell. Both numbers are below the size of the core.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub word: Word,
    pub a: u16,
    pub b: u16,
}

/// An assembled warrior.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Warrior {
    /// Where its first process starts, counted from its first instruction.
    pub start: u16,
    /// Such as `MOV.I $0, $1`.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<String>"))]
    pub code: Vec<Instruction>,
}

impl Word {
    /// One word for all that behave alike.
    pub fn simplest(self) -> Self {
        use Modifier::{A, AB, B, BA, F, I, X};
        use Opcode::*;
        let Self { opcode, modifier, a_mode, b_mode } = self;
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
        Self { opcode, modifier, a_mode, b_mode }
    }

    /// `DAT.F $, $` packs to 0.
    pub(crate) const fn pack(self) -> u16 {
        (self.opcode as u16) << 9
            | (self.modifier as u16) << 6
            | (self.a_mode as u16) << 3
            | self.b_mode as u16
    }

    #[inline(always)]
    pub(crate) const fn unpack(bits: u16) -> Self {
        let bits = bits as usize;
        Self {
            opcode: Opcode::ALL[bits >> 9],
            modifier: Modifier::ALL[bits >> 6 & 7],
            a_mode: Mode::ALL[bits >> 3 & 7],
            b_mode: Mode::ALL[bits & 7],
        }
    }
}

impl Instruction {
    /// What the core is filled with.
    pub const EMPTY: Self = Self { word: Word::unpack(0), a: 0, b: 0 };
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { word: Word { opcode, modifier, a_mode, b_mode }, a, b } = self;
        write!(
            f,
            "{}.{} {}{a}, {}{b}",
            opcode.name(),
            modifier.name(),
            a_mode.name(),
            b_mode.name()
        )
    }
}

/// Reads only what [`Display`](fmt::Display) writes.
impl FromStr for Instruction {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let operand = |text: &str| {
            let (mode, number) = text.split_at_checked(1)?;
            Some((Mode::find(mode.as_bytes())?, number.parse().ok()?))
        };
        let read = || {
            let (opcode, rest) = text.split_once('.')?;
            let (modifier, rest) = rest.split_once(' ')?;
            let (first, second) = rest.split_once(", ")?;
            let ((a_mode, a), (b_mode, b)) = (operand(first)?, operand(second)?);
            let (opcode, modifier) =
                (Opcode::find(opcode.as_bytes())?, Modifier::find(modifier.as_bytes())?);
            Some(Self { word: Word { opcode, modifier, a_mode, b_mode }, a, b })
        };
        read().ok_or("an instruction must be written as MOV.I $0, $1 is")
    }
}

impl Serialize for Instruction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Instruction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
