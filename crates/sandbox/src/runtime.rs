use std::fmt;

/// A version of all that a guest can observe: wasmtime's line, the prices in fuel, the clocks and
/// the host's functions. Each stays playable, so that its results can be played again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Runtime {
    V1 = 1,
    /// The clocks move with fuel, instantiation is free, and no error depends on a buffer's size.
    V2,
}

impl Runtime {
    pub const ALL: [Self; 2] = [Self::V1, Self::V2];
    pub const LATEST: Self = Self::V2;

    /// The one that is [displayed](fmt::Display) as `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.to_string() == name)
    }

    pub fn numbered(number: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|&it| it as u32 == number)
    }
}

/// As results record it.
impl fmt::Display for Runtime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} (wasmtime 48)", *self as u32)
    }
}
