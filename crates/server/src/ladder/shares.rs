//! How much of the server's time each bot has used lately.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use arena_game::entrant_in;
use arena_referee::GameRecord;
use arena_store::data::Competitor;

/// The time that a bot has used is halved this often, so that only the recent past counts.
pub(super) const HALF_LIFE: Duration = Duration::from_secs(600);

pub(super) struct Shares {
    /// By name, which on a round robin's ladder is the contestant's and so outlasts a version.
    spent: BTreeMap<String, Duration>,
    last_halved: Instant,
}

impl Shares {
    pub(super) fn new() -> Self {
        Self { spent: BTreeMap::new(), last_halved: Instant::now() }
    }

    pub(super) fn spent(&self, competitor: &Competitor) -> Duration {
        self.spent.get(&competitor.entrant.name).copied().unwrap_or_default()
    }

    /// Shares out a bout's `time` by the fuel that each bot burnt, or equally if none burnt any.
    pub(super) fn charge(
        &mut self,
        competitors: &[Competitor],
        games: &[GameRecord],
        time: Duration,
    ) {
        while self.last_halved.elapsed() > HALF_LIFE {
            self.spent.values_mut().for_each(|spent| *spent /= 2);
            self.spent.retain(|_, spent| !spent.is_zero());
            self.last_halved += HALF_LIFE;
        }
        let mut weights = vec![1.0; competitors.len()];
        for (rotation, game) in games.iter().enumerate() {
            for (seat, record) in game.seats.iter().enumerate() {
                weights[entrant_in(seat, rotation, competitors.len())] += record.fuel.total as f64;
            }
        }
        let total: f64 = weights.iter().sum();
        for (competitor, weight) in competitors.iter().zip(weights) {
            *self.spent.entry(competitor.entrant.name.clone()).or_default() +=
                time.mul_f64(weight / total);
        }
    }
}
