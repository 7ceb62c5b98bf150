//! The live ladder, in either format. All that it holds can be loaded again from the tables.

mod hill;
mod hill_run;
mod round_robin;
mod shares;

use std::collections::BTreeSet;
use std::time::Duration;

use arena_game::Seed;
use arena_host::GameInfo;
use arena_runner::Results;
use arena_store::Manifest;
use arena_store::data::{Competitor, Data, LiveBout, Occasion, Setup, Tables};
use arena_tournament::hill::PastRun;
use arena_tournament::{Format, Pairing, Round};
use jiff::Timestamp;

use crate::error::Result;

/// A bout that is to be played.
#[derive(Clone, Debug)]
pub(crate) struct PendingBout {
    pub occasion: Occasion,
    /// In the seat order of the first game.
    pub competitors: Vec<Competitor>,
    /// No two have the same.
    pub position: Seed,
    pub games: usize,
}

/// A ladder as it stands.
pub(crate) struct Snapshot {
    pub manifest: Manifest,
    pub results: Results,
    /// By entrant.
    pub competitors: Vec<Competitor>,
    pub history: Vec<PastRun>,
}

/// Works out a [`Snapshot`], which can take long, on any thread.
pub(crate) type PendingSnapshot = Box<dyn FnOnce() -> Snapshot + Send>;

/// What a ladder will play.
#[derive(Default)]
pub(crate) struct Outlook {
    /// The bots that are waiting, the next first.
    pub waiting: Vec<String>,
    /// Of the hill's current run.
    pub bouts_left: Option<usize>,
    pub resting_until: Option<Timestamp>,
}

pub(crate) trait Ladder: Send {
    /// Takes in changes to who is entered.
    fn refresh(&mut self, tables: &Tables) -> Result<()>;

    /// A bout to play beside those that are `running`, if one is due.
    fn next(&mut self, data: &Data, running: &[PendingBout]) -> Result<Option<PendingBout>>;

    /// Takes in a bout that has been stored, and that took `time` to play.
    fn record(&mut self, bout: LiveBout, time: Duration);

    /// Goes on without a bout that the host could not finish, and spent `time` on.
    fn give_up(&mut self, bout: &PendingBout, time: Duration);

    /// Rises whenever the [snapshot](Ladder::snapshot) changes.
    fn generation(&self) -> u64;

    fn snapshot(&self) -> PendingSnapshot;

    fn outlook(&self, running: &[PendingBout]) -> Outlook;

    /// The numbers of the bouts that must not be deleted.
    fn needed(&self) -> BTreeSet<u32>;
}

pub(crate) fn load(tables: &Tables, setup: &Setup, game: &GameInfo) -> Result<Box<dyn Ladder>> {
    let mut ladder: Box<dyn Ladder> = match setup.format {
        Format::Dynahill => Box::new(hill::Hill::load(tables, setup, game)?),
        _ => Box::new(round_robin::RoundRobin::new(setup)),
    };
    ladder.refresh(tables)?;
    Ok(ladder)
}

/// A round robin with no seed. `competitors` are in order of name.
pub(crate) fn manifest(setup: &Setup, competitors: &[Competitor]) -> Manifest {
    Manifest {
        name: setup.name.clone(),
        terms: setup.terms.clone(),
        guards: setup.guards,
        round: Round::undrawn(setup.schedule, Pairing::RoundRobin),
        public_value: None,
        replaced_games: Vec::new(),
        house_bots: competitors
            .iter()
            .filter(|it| it.owner.is_none())
            .map(|it| it.entrant.name.clone())
            .collect(),
        entrants: competitors.iter().map(|it| it.entrant.clone()).collect(),
        refused: Vec::new(),
        standings: None,
    }
}

pub(crate) fn by_name(mut competitors: Vec<Competitor>) -> Vec<Competitor> {
    competitors.sort_by(|a, b| a.entrant.name.cmp(&b.entrant.name));
    competitors
}
