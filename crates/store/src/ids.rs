//! The two kinds of id that a bout can have. Both are written as 32 hexadecimal digits.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use arena_game::Seed;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// In a results folder: a hash of all that decides the bout, so equal bouts are played once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoutId(u128);

/// On a server's ladder, which plays no position twice: a hash of the position alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LiveBoutId(u128);

impl LiveBoutId {
    /// It does not lead back to the position.
    pub fn of_position(position: Seed) -> Self {
        Self::from_hash(&position.derive("bout", 0).to_bytes())
    }
}

macro_rules! spell_in_hexadecimal {
    ($($id:ident),*) => {$(
        impl $id {
            pub(crate) fn from_hash(hash: &[u8; 32]) -> Self {
                Self(u128::from_be_bytes(std::array::from_fn(|index| hash[index])))
            }

            /// The id of the game that is stored as number `game`.
            pub fn game(self, game: usize) -> String {
                format!("{self}-{game}")
            }
        }

        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "{:032x}", self.0)
            }
        }

        impl FromStr for $id {
            type Err = ParseIntError;

            fn from_str(digits: &str) -> Result<Self, Self::Err> {
                u128::from_str_radix(digits, 16).map(Self)
            }
        }

        impl Serialize for $id {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $id {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

spell_in_hexadecimal!(BoutId, LiveBoutId);
