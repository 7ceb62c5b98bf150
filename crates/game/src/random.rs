use std::fmt;
use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::checksum::first_word;

/// The root of a tree of random streams. A child says nothing about its parent or siblings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seed([u8; 32]);

impl Seed {
    /// The seed that a user's text stands for.
    pub fn from_text(text: &str) -> Self {
        Self(blake3::derive_key("arena seed, version 1", text.as_bytes()))
    }

    /// The child named by `label` and `index`.
    pub fn derive(&self, label: &str, index: u64) -> Self {
        let mut hasher = blake3::Hasher::new_keyed(&self.0);
        Self(hasher.update(&index.to_le_bytes()).update(label.as_bytes()).finalize().into())
    }

    /// A number below 2⁵³, which every JSON reader holds exactly.
    pub fn to_number(&self) -> u64 {
        first_word(&self.0) >> 11
    }

    pub fn to_bytes(&self) -> [u8; 32] {
        self.0
    }

    pub fn rng(&self) -> Rng {
        Rng(ChaCha8Rng::from_seed(self.0))
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// As 64 hexadecimal digits.
impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&blake3::Hash::from(self.0).to_hex())
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let hash = blake3::Hash::from_hex(String::deserialize(deserializer)?);
        hash.map(|hash| Self(hash.into())).map_err(serde::de::Error::custom)
    }
}

/// A ChaCha8 stream. Ranges and shuffles are written here, so no library update can change them.
#[derive(Clone, Debug)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 to `bound` − 1, with a bias below `bound` / 2⁶⁴. It is 0 if `bound` is.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number in a range that is not empty.
    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below((range.end() - range.start() + 1) as usize) as i32
    }

    /// One of `items`, unless there are none.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// A Fisher-Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every stored result depends on these values.
    #[test]
    fn golden_vectors() {
        let seed = Seed::from_text("2007").derive("position", 3);
        let mut rng = seed.rng();
        let mut items = [0, 1, 2, 3, 4, 5];
        rng.shuffle(&mut items);
        assert_eq!(
            (seed.to_number(), items, rng.within(-50..=50), rng.next_u64()),
            (5654087605494535, [2, 4, 1, 5, 3, 0], 21, 17922368000668617084)
        );
    }

    #[test]
    fn labels_and_indices_give_unrelated_children() {
        let root = Seed::from_text("");
        assert_ne!(root.derive("seat", 0), root.derive("seat", 1));
        assert_ne!(root.derive("seat", 0), root.derive("world", 0));
    }
}
