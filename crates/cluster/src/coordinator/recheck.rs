//! Plays a sample of the bouts again, to find a worker that is broken or lies.

use std::collections::BTreeMap;
use std::sync::Mutex;

use arena_host::{BoutSpec, Executor, Interruption, LocalExecutor};
use arena_referee::GameRecord;
use arena_store::hash_file;

use super::lock;
use crate::report;

pub(super) struct Recheck {
    percent: f64,
    workers: Mutex<BTreeMap<String, Conduct>>,
}

#[derive(Default)]
struct Conduct {
    agreements: u64,
    disagreements: u64,
    unchecked: u64,
}

impl Recheck {
    pub(super) fn new(percent: f64) -> Self {
        Self { percent, workers: Mutex::default() }
    }

    pub(super) fn is_on(&self) -> bool {
        self.percent > 0.0
    }

    /// Gives the games that count: this machine's, if it has played them too.
    pub(super) fn confirm(
        &self,
        bout: &BoutSpec,
        worker: &str,
        claimed: Vec<GameRecord>,
        warn: impl FnOnce(String),
    ) -> Result<Vec<GameRecord>, Interruption> {
        if !self.is_on() || !self.picks(worker) {
            return Ok(claimed);
        }
        let hashes =
            || Vec::from_iter(report::paths(&bout.files).into_iter().map(|it| hash_file(it).ok()));
        let claimed_files = hashes();
        let games = play_here(bout)?;

        let agrees = games == claimed && hashes() == claimed_files;
        let mut workers = lock(&self.workers);
        let conduct = workers.entry(worker.to_owned()).or_default();
        *if agrees { &mut conduct.agreements } else { &mut conduct.disagreements } += 1;
        if !agrees && conduct.disagreements == 1 {
            warn(format!(
                "worker {worker} disagrees with this machine, which will now play all its bouts again"
            ));
        }
        Ok(games)
    }

    /// Says which workers disagreed, if any did.
    pub(super) fn verdict(&self) -> Result<(), String> {
        let describe = |(worker, conduct): (&String, &Conduct)| {
            let Conduct { agreements, disagreements, unchecked } = conduct;
            let checked = agreements + disagreements;
            let advice =
                if *unchecked > 0 { "; `arena verify --bots DIR` checks them" } else { "" };
            format!(
                "worker {worker} disagreed on {disagreements} of the {checked} bouts that were played again, \
                 and this machine's results stand. Its bouts that were stored unchecked: {unchecked}{advice}"
            )
        };
        let workers = lock(&self.workers);
        let lines =
            Vec::from_iter(workers.iter().filter(|it| it.1.disagreements > 0).map(describe));
        if lines.is_empty() { Ok(()) } else { Err(lines.join("\n")) }
    }

    /// All of a worker's bouts until one agrees and once one does not; otherwise a draw that it
    /// cannot foresee.
    fn picks(&self, worker: &str) -> bool {
        let mut workers = lock(&self.workers);
        let conduct = workers.entry(worker.to_owned()).or_default();
        let lot = f64::from(getrandom::u32().unwrap_or(0)) / (f64::from(u32::MAX) + 1.0);
        let is_picked =
            conduct.agreements == 0 || conduct.disagreements > 0 || lot * 100.0 < self.percent;
        conduct.unchecked += u64::from(!is_picked);
        is_picked
    }
}

/// On the pool, since far more threads wait for reports than could play at once.
pub(super) fn play_here(bout: &BoutSpec) -> Result<Vec<GameRecord>, Interruption> {
    rayon::scope(|_| LocalExecutor.play(bout))
}
