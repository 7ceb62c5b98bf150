//! What a worker answers: a line of JSON, and then each game's replay and notes.

use std::fs::{self, File};
use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use arena_host::GameFiles;
use arena_referee::GameRecord;
use serde::{Deserialize, Serialize};

use crate::presence::safe_name;

/// Of the line of JSON.
const MAX_HEAD_BYTES: u64 = 16 << 20;
/// Of a whole report.
pub(crate) const MAX_BYTES: u64 = 8 << 30;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub worker: String,
    pub outcome: Result<Vec<GameRecord>, Failure>,
}

/// A host's failure, which is never a result.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Failure {
    /// `bot` is an index into the job's.
    Watchdog { bot: usize },
    /// It failed in play, or while the bot was being loaded.
    Play { bot: Option<usize>, cause: String },
    /// The game broke down in this one of the job's games.
    Game { rotation: usize, cause: String },
    /// It has nothing to do with who played.
    Other(String),
}

#[derive(Serialize, Deserialize)]
struct Head<R> {
    report: R,
    /// The length of each file that follows. One of 0 does not exist.
    files: Vec<u64>,
}

/// Why a report was not taken in.
pub(crate) enum Unusable {
    Malformed(String),
    /// It is this machine's failure.
    Disk(String),
}

impl Report {
    /// `games` are read only if they were played.
    pub(crate) fn pack(&self, games: &[GameFiles], mut out: impl Write) -> io::Result<()> {
        let paths = if self.outcome.is_ok() { paths(games) } else { Vec::new() };
        let files = paths.iter().map(|path| path.metadata().map_or(0, |it| it.len())).collect();
        serde_json::to_writer(&mut out, &Head { report: self, files })?;
        out.write_all(b"\n")?;
        for path in paths.into_iter().filter(|path| path.exists()) {
            io::copy(&mut File::open(path)?, &mut out)?;
        }
        out.flush()
    }

    /// Reads the report of a bout with so many `seats`, and writes its files to `games`.
    pub(crate) fn unpack(
        mut packed: impl BufRead,
        seats: usize,
        games: &[GameFiles],
    ) -> Result<Self, Unusable> {
        let malformed = |cause: &str| Unusable::Malformed(cause.to_owned());
        let disk = |path: &Path, error| Unusable::Disk(format!("{}: {error}", path.display()));
        let mut line = Vec::new();
        let read = packed.by_ref().take(MAX_HEAD_BYTES).read_until(b'\n', &mut line);
        read.map_err(|error| Unusable::Disk(error.to_string()))?;
        let Head { report, files } = serde_json::from_slice::<Head<Self>>(&line)
            .map_err(|error| malformed(&error.to_string()))?;

        let paths = match &report.outcome {
            Ok(records) => {
                let is_whole = [records.len(), files.len()] == [games.len(), 2 * games.len()]
                    && records.iter().all(|record| record.seats.len() == seats)
                    && files.iter().step_by(2).all(|&replay| replay > 0);
                is_whole
                    .then(|| paths(games))
                    .ok_or(malformed("it has the wrong games or seats"))?
            }
            Err(Failure::Watchdog { bot } | Failure::Play { bot: Some(bot), .. })
                if *bot >= seats =>
            {
                return Err(malformed("it blames a bot that did not play"));
            }
            Err(Failure::Game { rotation, .. }) if *rotation >= games.len() => {
                return Err(malformed("it blames a game that was not played"));
            }
            Err(_) => Vec::new(),
        };
        for (path, length) in paths.into_iter().zip(files) {
            if length == 0 {
                // An earlier attempt may have left some.
                let _ = fs::remove_file(path);
                continue;
            }
            let mut copy = |mut file| io::copy(&mut packed.by_ref().take(length), &mut file);
            if File::create(path).and_then(&mut copy).map_err(|it| disk(path, it))? < length {
                return Err(malformed("it is cut short"));
            }
        }
        Ok(Self { worker: safe_name(&report.worker), ..report })
    }
}

pub(crate) fn paths(games: &[GameFiles]) -> Vec<&Path> {
    games.iter().flat_map(|game| [&*game.draft, &*game.notes]).collect()
}
