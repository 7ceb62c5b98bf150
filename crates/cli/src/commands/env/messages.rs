//! The lines of `arena env`, as the manual's page on training describes them.

use std::path::PathBuf;

use arena_envelope::Rejection;
use arena_game::Score;
use arena_runner::report::GameJson;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

pub(super) const VERSION: u32 = 1;
pub(super) const MAX_REQUEST_BYTES: u64 = 64 << 20;

/// The first line.
#[derive(Serialize)]
pub(super) struct Greeting<'a> {
    pub arena_env: u32,
    pub game: &'a str,
    /// The fewest and the most.
    pub seats: [usize; 2],
    pub usual_seats: usize,
    pub usual_opponent: String,
    pub settings: Value,
}

/// It is no enum, since serde cannot keep an answer's text inside a tagged one.
#[derive(Deserialize)]
pub(super) struct Request<'a> {
    #[serde(rename = "type")]
    pub kind: Kind,
    /// The caller's number for the episode.
    #[serde(default)]
    pub id: u64,
    /// By seat: a bot, or `None` for the caller.
    pub seats: Option<Vec<Option<String>>>,
    pub seed: Option<Value>,
    #[serde(default)]
    pub position: u32,
    pub replay: Option<PathBuf>,
    /// By seat.
    #[serde(default, borrow)]
    pub answers: Vec<Option<&'a RawValue>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Start,
    Step,
    Close,
}

/// The answer to `start` and to `step`. Its lists are by seat, and tell nothing of a bot's seat.
#[derive(Serialize)]
pub(super) struct Progress<'a> {
    pub messages: Vec<Option<&'a RawValue>>,
    pub scores: Vec<Option<Score>>,
    pub rejected: Vec<Vec<Rejection<Box<RawValue>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<GameJson<'a>>,
}

#[derive(Serialize)]
pub(super) struct Failure {
    error: String,
}

impl Failure {
    pub(super) fn new(error: &anyhow::Error) -> Self {
        Self { error: format!("{error:#}") }
    }
}
