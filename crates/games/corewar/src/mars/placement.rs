//! Where the warriors are loaded in each round, and who moves first. The series are those of pMARS.

use crate::Parameters;

/// The modulus and the multiplier of Park and Miller's generator.
const MODULUS: u64 = (1 << 31) - 1;
const MULTIPLIER: u64 = 16_807;
/// Among three or more warriors: the clashes before placing goes back, and how often it does.
const RETRIES: u32 = 20;
const RETURNS: u32 = 4;

/// How a battle's rounds are set up. Each kind has a *position*, which is pMARS's `-F`: where the
/// second of two warriors is in the first round, and the seed of the rest. It is at least `distance`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// The places are drawn afresh for each round, and the warriors take turns to move first.
    Drawn(u32),
    /// Of two warriors: no place comes again with the same first mover until all have come.
    Permuted(u32),
}

/// One round's.
#[derive(Clone, Debug)]
pub(super) struct Setup {
    /// By seat.
    pub places: Vec<u32>,
    pub first: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Series {
    core_size: u32,
    distance: u32,
    warriors: usize,
    seed: u64,
    round: usize,
    /// If it is permuted, the setups that have not come yet: twice the offset, plus the first mover.
    unused: Option<Vec<u32>>,
}

impl Series {
    pub(super) fn new(parameters: &Parameters, placement: Placement) -> Self {
        let Parameters { core_size, distance, warriors, .. } = *parameters;
        let (seed, unused) = match placement {
            Placement::Drawn(position) => (u64::from(position - distance), None),
            Placement::Permuted(position) => (2 * u64::from(position - distance), Some(Vec::new())),
        };
        Self { core_size, distance, warriors: warriors as usize, seed, round: 0, unused }
    }

    pub(super) fn next(&mut self) -> Setup {
        let mut first = self.round % self.warriors;
        self.round += 1;
        let places = match self.warriors {
            1 => vec![0],
            2 => {
                let mut offset = (self.seed % u64::from(self.offsets())) as u32;
                if let Some(setup) = self.take_unused() {
                    (offset, first) = (setup / 2, setup as usize % 2);
                }
                self.advance();
                vec![0, self.distance + offset]
            }
            _ => self.scatter().unwrap_or_else(|| self.spread()),
        };
        Setup { places, first }
    }

    fn take_unused(&mut self) -> Option<u32> {
        let (all, unused) = (0..2 * self.offsets(), self.unused.as_mut()?);
        if unused.is_empty() {
            unused.extend(all);
        }
        Some(unused.swap_remove((self.seed % unused.len() as u64) as usize))
    }

    /// Draws each place until it is clear of the earlier ones. It gives up in a crowded core.
    fn scatter(&mut self) -> Option<Vec<u32>> {
        let (mut places, mut clashes, mut returns) = (vec![0], 0, 0);
        while places.len() < self.warriors {
            let place = self.distance + self.below(self.offsets());
            match places.iter().position(|&other| place.abs_diff(other) < self.distance) {
                None => places.push(place),
                Some(_) if returns == RETURNS => return None,
                Some(_) if clashes < RETRIES => clashes += 1,
                Some(other) => {
                    places.truncate(other);
                    (clashes, returns) = (0, returns + 1);
                }
            }
        }
        Some(places)
    }

    /// Shares out the cells that the least distances leave over, and shuffles the warriors.
    fn spread(&mut self) -> Vec<u32> {
        let (warriors, distance) = (self.warriors as u32, self.distance);
        let spare = self.core_size - warriors * distance;
        let mut places = vec![0];
        places.extend((1..warriors).map(|_| self.below(spare + 1)));
        places.sort_unstable();
        places.iter_mut().zip(0..).for_each(|(place, index)| *place += index * distance);
        for seat in 1..warriors {
            places.swap(seat as usize, (seat + self.below(warriors - seat)) as usize);
        }
        places
    }

    /// How many places are far enough from the first warrior.
    fn offsets(&self) -> u32 {
        self.core_size - 2 * self.distance + 1
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.advance();
        (self.seed % u64::from(bound)) as u32
    }

    fn advance(&mut self) {
        self.seed = self.seed * MULTIPLIER % MODULUS;
    }
}
