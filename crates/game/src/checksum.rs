use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A hash of a game's state, written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum(u64);

impl From<blake3::Hash> for Checksum {
    fn from(hash: blake3::Hash) -> Self {
        Self(first_word(hash.as_bytes()))
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Serialize for Checksum {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Checksum {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = String::deserialize(deserializer)?;
        u64::from_str_radix(&digits, 16).map(Self).map_err(D::Error::custom)
    }
}

/// Builds a [`Checksum`] from numbers. Unlike `std::hash`, it is the same on every platform.
#[derive(Default)]
pub struct Checksummer(Vec<u8>);

impl Checksummer {
    /// Adds the low 64 bits of each number.
    pub fn add<N: Into<i128>>(&mut self, numbers: impl IntoIterator<Item = N>) {
        for number in numbers {
            self.0.extend((number.into() as u64).to_le_bytes());
        }
    }

    pub fn finish(self) -> Checksum {
        blake3::hash(&self.0).into()
    }
}

pub(crate) fn first_word(hash: &[u8; 32]) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|index| hash[index]))
}
