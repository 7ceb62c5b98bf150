//! What a coordinator asks of a worker.

use arena_game::Seed;
use arena_host::Params;
use arena_referee::replay::Terms;
use arena_tournament::config::Guards;
use serde::{Deserialize, Serialize};

use crate::layout::RunId;

/// The header of a report that says which job it answers.
pub(crate) const TICKET: &str = "Arena-Ticket";
/// The header of a report that is in the run's bucket, with its name there.
pub(crate) const OBJECT: &str = "Arena-Object";
/// More than any game has.
const MAX_SEATS: usize = 64;

/// One bout. It names nobody, and all that is large is in the run's bucket under its hash.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub run: RunId,
    /// The hash of the [`Conditions`].
    pub conditions: String,
    pub position: Seed,
    /// In the seat order of the first game.
    pub bots: Vec<Module>,
    /// Of each of `bots`.
    pub params: Vec<Params>,
    pub games: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Module {
    pub blake3: String,
    pub class: Option<String>,
    /// For a script, the hash of its interpreter.
    pub interpreter: Option<String>,
}

/// What the bouts of a run have in common. The rules may hold a large map.
#[derive(Serialize, Deserialize)]
pub(crate) struct Conditions {
    pub terms: Terms,
    pub guards: Guards,
}

impl Job {
    pub(crate) fn parse(payload: &[u8]) -> Result<Self, String> {
        let job: Self = serde_json::from_slice(payload).map_err(|error| error.to_string())?;
        let is_hash = |text: &str| blake3::Hash::from_hex(text).is_ok();
        if job.params.len() != job.bots.len() {
            Err("its parameters are not one set for each bot".to_owned())
        } else if job.bots.len() > MAX_SEATS || !(1..=job.bots.len()).contains(&job.games) {
            Err(format!("it asks for {} games of {} seats", job.games, job.bots.len()))
        } else if !is_hash(&job.conditions)
            || !job
                .bots
                .iter()
                .flat_map(|it| it.interpreter.iter().chain([&it.blake3]))
                .all(|it| is_hash(it))
        {
            Err("it has a hash that is not one".to_owned())
        } else {
            Ok(job)
        }
    }
}

/// Equal jobs have equal tickets, so any report of one settles it.
pub(crate) fn ticket(payload: &[u8]) -> String {
    blake3::hash(payload).to_hex()[..32].to_owned()
}
