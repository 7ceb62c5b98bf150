use arena_game::Seed;

/// The source of a tournament's positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw(Seed);

impl Draw {
    /// Mixes the organiser's seed with the contestants' numbers, in whatever order they come.
    pub fn new(seed: &str, numbers: impl IntoIterator<Item = i64>) -> Self {
        let mut numbers: Vec<i64> = numbers.into_iter().collect();
        numbers.sort_unstable();
        Self(
            numbers
                .into_iter()
                .fold(Seed::from_text(seed), |seed, number| seed.derive("number", number as u64)),
        )
    }

    /// For choosing which groups play, when not all can.
    pub(crate) fn groups(&self) -> Seed {
        self.0.derive("groups", 0)
    }

    /// It does not depend on how many positions are played.
    pub fn position(&self, index: u32) -> Seed {
        self.0.derive("position", index.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
