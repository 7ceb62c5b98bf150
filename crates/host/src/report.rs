//! The shapes of JSON output. Outside programs read these, so fields are only ever added.

use arena_game::Checksum;
use arena_referee::{GameRecord, SeatRecord};
use arena_store::{Manifest, Refused};
use arena_tournament::{Bout, Record, Standing};
use serde::Serialize;

use crate::Results;

#[derive(Serialize)]
pub struct GameJson<'a> {
    game: &'a str,
    ticks: u32,
    checksum: Checksum,
    seats: Vec<SeatJson<'a>>,
}

#[derive(Serialize)]
struct SeatJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    record: &'a SeatRecord,
}

impl<'a> GameJson<'a> {
    /// `names` are in seat order.
    pub fn new(record: &'a GameRecord, names: impl IntoIterator<Item = &'a String>) -> Self {
        let seats = record
            .seats
            .iter()
            .zip(names)
            .map(|(record, name)| SeatJson { name, record })
            .collect();
        Self { game: &record.game, ticks: record.ticks, checksum: record.checksum, seats }
    }
}

#[derive(Serialize)]
pub struct RunJson<'a> {
    standings: &'a [Standing],
    cross_table: &'a [Vec<Record>],
    bouts: Vec<BoutJson<'a>>,
    refused: &'a [Refused],
    identical: Vec<Vec<&'a str>>,
}

impl<'a> RunJson<'a> {
    pub fn new(manifest: &'a Manifest, results: &'a Results) -> Self {
        let bout = |(index, bout): (usize, &'a Bout)| {
            let game_ids = (0..bout.games.len()).map(|rotation| results.game_id(index, rotation));
            BoutJson::new(bout, &results.names, Some(game_ids.collect()))
        };
        Self {
            standings: &results.standings,
            cross_table: &results.cross_table,
            bouts: results.bouts.iter().enumerate().map(bout).collect(),
            refused: &manifest.refused,
            identical: manifest.identical_entrants(),
        }
    }
}

#[derive(Serialize)]
pub struct BoutJson<'a> {
    position: u32,
    bots: Vec<&'a str>,
    winner: Option<&'a str>,
    reason: &'a str,
    games: Vec<GameJson<'a>>,
    /// They name the replays. Bouts that are not stored have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    game_ids: Option<Vec<String>>,
}

impl<'a> BoutJson<'a> {
    pub fn new(bout: &'a Bout, names: &'a [String], game_ids: Option<Vec<String>>) -> Self {
        let bots: Vec<&str> =
            bout.fixture.entrants.iter().map(|&entrant| &*names[entrant]).collect();
        let game = |(rotation, record)| {
            GameJson::new(
                record,
                bout.fixture.seating(rotation).into_iter().map(|entrant| &names[entrant]),
            )
        };
        Self {
            position: bout.fixture.position,
            winner: bout.verdict.winner().map(|index| bots[index]),
            bots,
            reason: &bout.verdict.reason,
            games: bout.games.iter().enumerate().map(game).collect(),
            game_ids,
        }
    }
}
