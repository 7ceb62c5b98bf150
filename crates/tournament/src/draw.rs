use arena_game::Seed;
use serde::{Deserialize, Serialize};

/// The source of a tournament's positions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Draw {
    /// Gives any number of positions.
    #[serde(skip)]
    Open(Seed),
    /// What came out of a draw whose seed is kept secret.
    Sealed { positions: Vec<Seed>, groups: Seed },
}

impl Draw {
    /// Mixes the organiser's seed with the contestants' numbers, in whatever order they come.
    pub fn new(seed: &str, numbers: impl IntoIterator<Item = i64>) -> Self {
        let mut numbers: Vec<i64> = numbers.into_iter().collect();
        numbers.sort_unstable();
        let mix = |seed: Seed, number| seed.derive("number", number as u64);
        Self::Open(numbers.into_iter().fold(Seed::from_text(seed), mix))
    }

    /// The share of the draw that a public value, such as a lottery's numbers, stands for.
    ///
    /// Only its words count, and not their case, so that spelling it otherwise gives no other draw.
    pub fn number_of(public_value: &str) -> i64 {
        let words =
            public_value.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        let words: Vec<String> = words.map(str::to_lowercase).collect();
        Seed::from_text(&words.join(" ")).derive("public value", 0).to_number() as i64
    }

    /// The first `positions` of this draw, with no way to the others.
    pub fn sealed(&self, positions: u32) -> Self {
        let positions = (0..positions).map(|index| self.position(index)).collect();
        Self::Sealed { positions, groups: self.groups() }
    }

    /// Whether it has that many positions.
    pub fn covers(&self, count: u32) -> bool {
        !matches!(self, Self::Sealed { positions, .. } if positions.len() < count as usize)
    }

    /// For choosing which groups play, when not all can.
    pub(crate) fn groups(&self) -> Seed {
        match self {
            Self::Open(root) => root.derive("groups", 0),
            Self::Sealed { groups, .. } => *groups,
        }
    }

    /// The secret from which a hill derives the seed of each run.
    pub fn hill_seed(&self) -> Seed {
        self.groups().derive("hill", 0)
    }

    /// 0 or 1, to decide a level meeting that began with this position. Where several did,
    /// `meeting` tells them apart.
    pub(crate) fn coin(&self, position: u32, meeting: usize) -> usize {
        self.position(position).derive("coin", meeting as u64).rng().below(2)
    }

    /// What a bot draws. `bot` is what sets it apart from any other.
    pub(crate) fn lot(&self, bot: &str) -> [u8; 32] {
        Seed::from_text(&format!("{} {bot}", self.groups().derive("lots", 0))).to_bytes()
    }

    /// It does not depend on how many positions are played.
    ///
    /// # Panics
    ///
    /// Unless the draw [covers](Self::covers) it.
    pub fn position(&self, index: u32) -> Seed {
        match self {
            Self::Open(root) => root.derive("position", index.into()),
            Self::Sealed { positions, .. } => positions[index as usize],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_value_counts_by_its_words_alone() {
        assert_eq!(Draw::number_of("Lotto 4 8 15"), Draw::number_of(" lotto: 4, 8-15.\n"));
        assert_ne!(Draw::number_of("4 8 15"), Draw::number_of("48 15"));
    }

    #[test]
    fn the_seed_and_every_number_count_but_their_order_does_not() {
        let draw = Draw::new("cup", [3, 17, 17]);
        assert_eq!(draw, Draw::new("cup", [17, 3, 17]));
        for other in [
            Draw::new("Cup", [3, 17, 17]),
            Draw::new("cup", [3, 17]),
            Draw::new("cup", [4, 17, 17]),
        ] {
            assert_ne!(draw.position(0), other.position(0));
        }
        assert_ne!(draw.position(0), draw.position(1));
    }
}
