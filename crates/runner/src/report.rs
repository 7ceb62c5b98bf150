//! The shapes of JSON output. Outside programs read these, so fields are only ever added.

use std::ops::Range;

use arena_game::Checksum;
use arena_referee::{GameRecord, SeatRecord};
use arena_store::{Manifest, Refused};
use arena_tournament::hill::MeetingResult;
use arena_tournament::{Bout, Pairing, Record, Standing};
use serde::Serialize;

use crate::Results;

#[derive(Serialize)]
pub struct GameJson<'a> {
    game: &'a str,
    ticks: u32,
    checksum: Checksum,
    seats: Vec<SeatJson<'a>>,
    /// Why it ended, if the game says.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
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
        let seats: Vec<_> = record
            .seats
            .iter()
            .zip(names)
            .map(|(record, name)| SeatJson { name, record })
            .collect();
        let reason = record.reason_for(&Vec::from_iter(seats.iter().map(|it| it.name)));
        Self { game: &record.game, ticks: record.ticks, checksum: record.checksum, seats, reason }
    }
}

#[derive(Serialize)]
pub struct RunJson<'a> {
    #[serde(flatten)]
    hill: Option<HillJson<'a>>,
    standings: &'a [Standing],
    cross_table: &'a [Vec<Record>],
    bouts: Vec<BoutJson<'a>>,
    refused: &'a [Refused],
    identical: Vec<Vec<&'a str>>,
}

#[derive(Serialize)]
struct HillJson<'a> {
    run: u32,
    seed: Option<&'a str>,
}

impl<'a> RunJson<'a> {
    pub fn new(manifest: &'a Manifest, results: &'a Results) -> Self {
        let bout = |(index, bout): (usize, &'a Bout)| {
            let game_ids = (0..bout.games.len()).map(|rotation| results.game_id(index, rotation));
            BoutJson::new(bout, &results.names, Some(game_ids.collect()))
        };
        let bouts = |range: Range<usize>| range.map(|index| bout((index, &results.bouts[index])));
        let meeting = |result: &'a MeetingResult| {
            Some(BoutJson {
                winner: Some(&results.names[result.winner]),
                reason: &result.reason,
                uncounted_for: (!result.counts_for_lower)
                    .then(|| &*results.names[result.entrants[1]]),
                ..bouts(result.bouts.clone()).reduce(BoutJson::followed_by)?
            })
        };
        let (hill, bouts) = match &manifest.round.pairing {
            Pairing::RoundRobin => (None, bouts(0..results.bouts.len()).collect()),
            Pairing::Hill(run) => (
                Some(HillJson { run: run.number, seed: manifest.round.seed.as_deref() }),
                results.meetings.iter().filter_map(meeting).collect(),
            ),
        };
        Self {
            hill,
            standings: &results.standings,
            cross_table: &results.cross_table,
            bouts,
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
    /// On a hill, the bottom entry, in the meeting that counts only for its opponent.
    #[serde(skip_serializing_if = "Option::is_none")]
    uncounted_for: Option<&'a str>,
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
            uncounted_for: None,
        }
    }

    fn followed_by(mut self, next: Self) -> Self {
        self.games.extend(next.games);
        self.game_ids.get_or_insert_default().extend(next.game_ids.into_iter().flatten());
        self
    }
}
