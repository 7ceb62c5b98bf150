//! What the server is doing, and what it will do next.

use arena_store::data::{Competitor, Finale, Tables};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::error::Result;
use crate::ladder::{Outlook, PendingBout};

#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Queue {
    pub paused: bool,
    /// The host has just failed, and will try again. Its log says why.
    pub failing: bool,
    /// The owner of each upload that has no verdict yet.
    pub checking: Vec<String>,
    /// The bots of each bout that is being played.
    pub playing: Vec<Vec<String>>,
    /// The bots of each unrated bout that has been asked for.
    pub unrated: Vec<Vec<String>>,
    /// The bots that lack bouts, the next first. On a hill, the newcomers.
    pub waiting: Vec<String>,
    /// Of the hill's current run.
    pub bouts_left: Option<usize>,
    /// When a ladder that has all it needs plays again.
    #[schemars(with = "Option<String>")]
    pub resting_until: Option<Timestamp>,
    pub games_played: u64,
}

impl Queue {
    pub(super) fn new(
        tables: &Tables,
        running: &[PendingBout],
        outlook: Outlook,
        failing: bool,
    ) -> Result<Self> {
        let names = |bots: &[Competitor]| bots.iter().map(|it| it.entrant.name.clone()).collect();
        let (state, mut checking) = (tables.state()?, Vec::new());
        for owner in tables.pending_submissions()?.iter().flat_map(|it| it.owner) {
            checking.extend(tables.user(owner)?.map(|it| it.name));
        }
        // The ladder stops for good when the final begins.
        let has_stopped = state.finale != Finale::NotStarted;
        let outlook = if has_stopped { Outlook::default() } else { outlook };
        let requests = if has_stopped { Vec::new() } else { tables.waiting_requests()? };
        Ok(Self {
            paused: state.is_paused,
            failing,
            checking,
            playing: running.iter().map(|it| names(&it.competitors)).collect(),
            unrated: requests.iter().map(|it| names(&it.competitors)).collect(),
            waiting: outlook.waiting,
            bouts_left: outlook.bouts_left,
            resting_until: outlook.resting_until.filter(|_| !state.is_paused),
            games_played: tables.games_played()?,
        })
    }
}
