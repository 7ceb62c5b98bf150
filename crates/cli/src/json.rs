//! The shapes of `--json`. Outside programs read these, so fields are only ever added.

use std::io::{self, BufWriter, Write};

use arena_game::Checksum;
use arena_referee::{GameRecord, SeatRecord};
use arena_tournament::{Bout, Standing};
use serde::Serialize;

/// Writes one document to stdout.
pub(crate) fn print(document: &impl Serialize) -> io::Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut stdout, document)?;
    writeln!(stdout)?;
    stdout.flush()
}

#[derive(Serialize)]
pub(crate) struct GameJson<'a> {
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
    pub(crate) fn new(record: &'a GameRecord, names: impl IntoIterator<Item = &'a String>) -> Self {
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
pub(crate) struct StandingJson<'a> {
    rank: u32,
    name: &'a str,
    points: f64,
    wins: u32,
    ties: u32,
    losses: u32,
}

impl<'a> StandingJson<'a> {
    pub(crate) fn new(standing: &Standing, names: &'a [String]) -> Self {
        let Standing { rank, entrant, wins, ties, losses } = *standing;
        Self { rank, name: &names[entrant], points: standing.points(), wins, ties, losses }
    }
}

#[derive(Serialize)]
pub(crate) struct BoutJson<'a> {
    position: u32,
    bots: Vec<&'a str>,
    winner: Option<&'a str>,
    reason: &'a str,
    games: Vec<GameJson<'a>>,
}

impl<'a> BoutJson<'a> {
    pub(crate) fn new(bout: &'a Bout, names: &'a [String]) -> Self {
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
        }
    }
}
