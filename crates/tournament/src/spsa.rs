//! Searches for a bot's best parameters, by simultaneous perturbation (SPSA).
//!
//! A trial moves the parameters a little in a random direction and in its opposite, and plays the
//! two versions. The search then steps towards the winner. Its course follows from its seed and the
//! trials' results, and not from how long it is allowed to go on.

use std::cmp::Ordering;
use std::str::FromStr;

use arena_game::Seed;
use serde_json::Value;

use arena_envelope::Params;

/// Past this a double no longer holds every whole number.
const LARGEST: f64 = 1e15;
/// The first step and the first perturbation, as shares of a range.
const STEP: f64 = 0.06;
const PERTURBATION: f64 = 0.2;
/// Both shrink with a power of the number of trials, counted in these.
const TRIALS_TO_SETTLE: f64 = 20.0;
/// Trials that are played at once: so many, and one more for each so many that are done.
const LEAST_BATCH: u32 = 4;
const TRIALS_PER_BATCH_GROWTH: u32 = 32;

/// The values that one parameter may take, written `KEY=LOW..HIGH`.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub key: String,
    low: f64,
    high: f64,
    /// Both ends were written as whole numbers.
    is_whole: bool,
}

/// A search in progress.
pub struct Search {
    ranges: Vec<Range>,
    seed: Seed,
    /// Where it began and where it stood after each trial, as a share of each range.
    path: Vec<Vec<f64>>,
}

/// Two versions to play.
pub struct Trial {
    /// From 0.
    pub number: u32,
    pub versions: [Params; 2],
    /// From the second version to the first: −1, 0 or 1 for each parameter.
    direction: Vec<f64>,
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts =
            text.split_once('=').and_then(|(key, ends)| Some((key.trim(), ends.split_once("..")?)));
        let Some((key, (low, high))) = parts.filter(|it| !it.0.is_empty() && !it.0.contains(','))
        else {
            return Err("write KEY=LOW..HIGH, such as depth=1..8".to_owned());
        };
        let number = |end: &str| {
            // In 1...5, the dot could belong to either end.
            let number = end
                .trim()
                .parse::<f64>()
                .ok()
                .filter(|it| it.abs() <= LARGEST && !end.starts_with('.'));
            number.ok_or_else(|| format!("{end:?} is not a number from -1e15 to 1e15"))
        };
        let is_whole = [low, high].iter().all(|it| it.trim().parse::<i64>().is_ok());
        let range = Self { key: key.to_owned(), low: number(low)?, high: number(high)?, is_whole };
        match range.high - range.low > 1e-12 {
            true => Ok(range),
            false => Err("the range is empty; LOW must be less than HIGH".to_owned()),
        }
    }
}

impl Range {
    fn value_at(&self, share: f64) -> Value {
        let (span, share) = (self.high - self.low, share.clamp(0.0, 1.0));
        let exact = self.low + span * share;
        if self.is_whole {
            return (exact.round() as i64).into();
        }
        // Four digits of the range are more than games can tell apart.
        let decimals = (3.0 - libm::log10(span).floor()).max(0.0) as usize;
        format!("{exact:.decimals$}").parse().unwrap_or(exact).clamp(self.low, self.high).into()
    }

    /// Of a perturbation, so that the two versions differ.
    fn least_share(&self) -> f64 {
        if self.is_whole { 0.55 / (self.high - self.low) } else { 0.0 }
    }
}

impl Search {
    /// It begins at the values in `start`, or else in the middle of each range.
    pub fn new(ranges: Vec<Range>, start: &Params, seed: Seed) -> Self {
        let share = |range: &Range| {
            let given = start.get(&range.key).and_then(Value::as_f64);
            given.map_or(0.5, |it| ((it - range.low) / (range.high - range.low)).clamp(0.0, 1.0))
        };
        Self { path: vec![ranges.iter().map(share).collect()], ranges, seed }
    }

    /// How many trials it has learnt from.
    pub fn trials(&self) -> u32 {
        self.path.len() as u32 - 1
    }

    /// The trials to play now, of `total` in all. [`Search::learn`] must be given each, in order.
    pub fn next_trials(&self, total: u32) -> Vec<Trial> {
        let done = self.trials();
        let batch = LEAST_BATCH + done / TRIALS_PER_BATCH_GROWTH;
        (done..total.min(done + batch)).map(|number| self.trial(number)).collect()
    }

    /// `result` compares the trial's first version with its second.
    pub fn learn(&mut self, trial: &Trial, result: Ordering) {
        let step = f64::from(result as i8) * STEP * decay(trial.number, 0.6);
        let moved = self
            .place()
            .iter()
            .zip(&trial.direction)
            .map(|(share, sign)| (share + step * sign).clamp(0.0, 1.0));
        self.path.push(moved.collect());
    }

    /// The mean of the second half of its path, which is steadier than where it stands.
    pub fn best(&self) -> Params {
        let late = &self.path[self.path.len() / 2..];
        self.params(|index| late.iter().map(|place| place[index]).sum::<f64>() / late.len() as f64)
    }

    fn trial(&self, number: u32) -> Trial {
        let mut rng = self.seed.derive("trial", number.into()).rng();
        // A parameter is sometimes left alone, so that it cannot always drown out the others.
        let mut direction = vec![0.0; self.ranges.len()];
        while direction.iter().all(|&sign| sign == 0.0) && !direction.is_empty() {
            direction.fill_with(|| rng.within(-1..=1).into());
        }
        let size = PERTURBATION * decay(number, 0.3) * f64::from(rng.within(50..=150)) / 100.0;
        let versions = [1.0, -1.0].map(|side| {
            self.params(|index| {
                // A version that was cut off at an end would pull the search towards that end.
                let share = self.place()[index];
                let size = share.min(1.0 - share).clamp(size / 3.0, size);
                share + side * direction[index] * size.max(self.ranges[index].least_share())
            })
        });
        Trial { number, versions, direction }
    }

    fn params(&self, share: impl Fn(usize) -> f64) -> Params {
        self.ranges
            .iter()
            .enumerate()
            .map(|(index, range)| (range.key.clone(), range.value_at(share(index))))
            .collect()
    }

    fn place(&self) -> &[f64] {
        self.path.last().expect("a path has its beginning")
    }
}

fn decay(trials: u32, power: f64) -> f64 {
    libm::pow(1.0 + f64::from(trials) / TRIALS_TO_SETTLE, -power)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The stronger version wins with the chance that its lead in Elo gives it.
    fn tune(seed: u64, elo_at_a_corner: f64) -> [f64; 2] {
        let ranges = ["a=0..100", "b=-1.0..1.0"].map(|it| it.parse().unwrap());
        let seed = Seed::from_text("planted").derive("case", seed);
        let (mut search, mut luck) = (Search::new(ranges.into(), &Params::new(), seed), seed.rng());
        let errors = |it: &Params| {
            [(it["a"].as_f64().unwrap() - 83.0) / 100.0, (it["b"].as_f64().unwrap() + 0.6) / 2.0]
        };
        let elo = |it: &Params| {
            -elo_at_a_corner * errors(it).iter().map(|error| error * error).sum::<f64>()
        };
        while search.trials() < 300 {
            for trial in search.next_trials(300) {
                let chance = crate::ratings::expected_score(
                    elo(&trial.versions[0]) - elo(&trial.versions[1]),
                );
                search.learn(&trial, (1e6 * chance).total_cmp(&(luck.below(1_000_000) as f64)));
            }
        }
        errors(&search.best())
    }

    #[test]
    fn it_finds_a_planted_optimum_in_300_trials_even_through_noise() {
        let worst =
            |elo| (0..50).flat_map(|seed| tune(seed, elo)).map(f64::abs).fold(0.0, f64::max);
        // As shares of a range, over 50 searches.
        let errors = [1e6, 3000.0].map(worst);
        assert!(errors[0] <= 0.03 && errors[1] < 0.12, "{errors:?}");
    }

    #[test]
    fn a_range_needs_a_key_and_two_numbers_in_order() {
        for text in [
            "a", "=1..2", "a=1", "a=2..2", "a=3..1", "a=x..2", "a=1..", "a=NaN..1", "a=0..inf",
            "a=1...5", "a=1..=5", "a=0,5..2",
        ] {
            assert!(text.parse::<Range>().is_err(), "{text}");
        }
        let middle = |text: &str| text.parse::<Range>().unwrap().value_at(0.5).to_string();
        assert_eq!(
            ["a=-5..-1", "a=0..1.0", " a = 1e-3 .. 2e-3 "].map(middle),
            ["-3", "0.5", "0.0015"]
        );
    }
}
