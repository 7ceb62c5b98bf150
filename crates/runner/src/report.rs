//! The shapes of JSON output. Outside programs read these, so fields are only ever added.

use std::ops::Range;

use arena_game::Checksum;
use arena_referee::{GameRecord, SeatRecord};
use arena_store::{Manifest, Refused};

use arena_tournament::{
    Bout, Decider, Format, MeetingResult, Pairing, Record, Stages, Standing, Structure,
};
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
    #[serde(flatten)]
    stages: Option<StagesJson<'a>>,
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

#[derive(Serialize)]
struct StagesJson<'a> {
    #[serde(flatten)]
    structure: Structure,
    /// The Swiss had fewer than `rounds`, since every further pairing would repeat a meeting.
    ended_early: bool,
    meetings: Vec<MeetingJson<'a>>,
}

#[derive(Serialize)]
struct MeetingJson<'a> {
    stage: Format,
    round: u32,
    name: String,
    bots: [&'a str; 2],
    /// The bouts that each won.
    wins: [u32; 2],
    winner: Option<&'a str>,
    decided_by: Decider,
}

impl<'a> StagesJson<'a> {
    fn new(stages: &Stages, manifest: &Manifest, results: &'a Results) -> Self {
        let name = |entrant: usize| &*results.names[entrant];
        let meeting = |it: &MeetingResult| MeetingJson {
            stage: it.stage,
            round: it.round,
            name: stages.name_of(it),
            bots: it.entrants.map(name),
            wins: it.wins,
            winner: it.winner.map(name),
            decided_by: it.decider,
        };
        Self {
            structure: stages.structure,
            ended_early: manifest.has_ended_early(),
            meetings: results.meetings.iter().map(meeting).collect(),
        }
    }
}

impl<'a> RunJson<'a> {
    pub fn new(manifest: &'a Manifest, results: &'a Results) -> Self {
        let bout = |(index, bout): (usize, &'a Bout)| {
            let game_ids = (0..bout.games.len()).map(|rotation| results.game_id(index, rotation));
            let (stage, round) = manifest.round.stage_of(bout.fixture.position).unzip();
            BoutJson {
                stage,
                round,
                ..BoutJson::new(bout, &results.names, Some(game_ids.collect()))
            }
        };
        let bouts = |range: Range<usize>| range.map(|index| bout((index, &results.bouts[index])));
        let meeting = |result: &'a MeetingResult| {
            Some(BoutJson {
                winner: result.winner.map(|it| &*results.names[it]),
                reason: result.reason(&results.bouts),
                uncounted_for: (!result.counts_for_lower)
                    .then(|| &*results.names[result.entrants[1]]),
                ..bouts(result.bouts.clone()).reduce(BoutJson::followed_by)?
            })
        };
        let (hill, bouts) = match &manifest.round.pairing {
            Pairing::Hill(run) => (
                Some(HillJson { run: run.number, seed: manifest.round.seed.as_deref() }),
                results.meetings.iter().filter_map(meeting).collect(),
            ),
            _ => (None, bouts(0..results.bouts.len()).collect()),
        };
        Self {
            hill,
            stages: manifest.round.stages().map(|it| StagesJson::new(it, manifest, results)),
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
    /// In a Swiss, a knock-out or a tournament with a playoff.
    #[serde(skip_serializing_if = "Option::is_none")]
    stage: Option<Format>,
    /// From 1 in each stage.
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u32>,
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
            stage: None,
            round: None,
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
