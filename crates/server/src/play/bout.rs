//! Plays one bout and stores it.

use std::fs::File;

use arena_host::{Bot, notes_path};
use arena_player::HostError;
use arena_referee::{GameRecord, PlayError};
use arena_store::data::{LiveBout, Occasion, Shelf, Tables};
use arena_store::{BoutId, Entrant, terms_digest};
use arena_tournament::{Fixture, Interruption};
use jiff::Timestamp;

use super::stable::Stable;
use crate::app::App;
use crate::contest::submissions;
use crate::error::{Error, Result};
use crate::ladder::Job;

/// Files and rows take up whole blocks of a disk.
const BLOCK_BYTES: u64 = 4096;

/// Why a bout has no result.
enum Failure {
    /// The host cannot run the competitor with this index.
    Competitor(usize, String),
    Host(Error),
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Host(error.into())
    }
}

/// `None` if the bout was abandoned, and a version suspended for it.
pub(super) fn play(app: &App, stable: &Stable, job: &Job) -> Result<Option<LiveBout>> {
    let outcome = play_and_store(app, stable, job);
    if outcome.is_err() {
        app.data.delete_replays(BoutId::of_position(job.position), job.games);
    }
    match outcome {
        Ok(bout) => Ok(Some(bout)),
        Err(Failure::Host(error)) => Err(error),
        Err(Failure::Competitor(index, reason)) => app.data.write(|tables| {
            let culprit = &job.competitors[index];
            culprit
                .submission
                .iter()
                .try_for_each(|&id| submissions::suspend(tables, id, &reason))?;
            let excuse = format!("the host could not run {}", culprit.entrant.name);
            answer_request(tables, job, Err(excuse)).map(|()| None)
        }),
    }
}

fn play_and_store(app: &App, stable: &Stable, job: &Job) -> Result<LiveBout, Failure> {
    let (mut bots, mut competitors) = (Vec::new(), job.competitors.clone());
    for (index, competitor) in competitors.iter_mut().enumerate() {
        let bot = stable.fetch(app, competitor).map_err(|error| match error.at(String::new()) {
            arena_host::Error::Input(problems) => Failure::Competitor(
                index,
                format!("it can no longer be loaded: {}", problems[0].problem),
            ),
            error => error.into(),
        })?;
        competitor.entrant.blake3 = bot.hash();
        bots.push(bot);
    }

    let (id, mut games, mut bytes) = (BoutId::of_position(job.position), Vec::new(), BLOCK_BYTES);
    for game in 0..job.games {
        let seating = Fixture::of_seats(bots.len()).seating(game);
        let seated: Vec<&Bot> = seating.iter().map(|&it| &bots[it]).collect();
        let header = Entrant::header(
            &app.setup.terms,
            job.position,
            seating.iter().map(|&it| &competitors[it].entrant),
        );
        let (path, notes) =
            (app.data.replay_path(id, game), notes_path(&app.data.replay_path(id, game)));
        let failed = |error| Error::host(format!("{}: {error}", path.display()));
        let file = File::create(&path).map_err(failed)?;
        let record =
            app.contest.record(&seated, &header, file.try_clone().map_err(failed)?, &notes);
        games.push(record.map_err(|interruption| blame(interruption, &seating))?.public());
        file.sync_data().map_err(failed)?;
        let sizes = [&path, &notes].into_iter().flat_map(|it| it.metadata()).map(|it| it.len());
        bytes += sizes.map(|size| size.next_multiple_of(BLOCK_BYTES)).sum::<u64>();
    }
    app.data.sync(Shelf::Replays)?;

    let mut bout = LiveBout {
        number: 0,
        id,
        occasion: job.occasion,
        terms: terms_digest(&app.setup.terms),
        competitors,
        verdict: app.contest.judge(&games.iter().map(GameRecord::outcome).collect::<Vec<_>>()),
        games,
        ended: Timestamp::now(),
        bytes,
    };
    app.data.write(|tables| {
        tables.add_bout(&mut bout)?;
        answer_request(tables, job, Ok(id))
    })?;
    Ok(bout)
}

/// Only the watchdog is a bot's doing. Running short of memory, say, is the machine's.
fn blame(interruption: Interruption, seating: &[usize]) -> Failure {
    match interruption {
        Interruption::Seat(PlayError { seat, cause: HostError::Watchdog(limit) }) => {
            Failure::Competitor(
                seating[seat],
                format!(
                    "it took more than {} s of real time in one game, which is the limit, watchdog_seconds",
                    limit.as_secs()
                ),
            )
        }
        Interruption::Seat(error) => Error::host(error).into(),
        Interruption::Fatal(cause) => Error::host(cause).into(),
    }
}

fn answer_request(tables: &Tables, job: &Job, outcome: Result<BoutId, String>) -> Result<()> {
    if let Occasion::Unrated { request } = job.occasion
        && let Some(mut request) = tables.request(request)?
    {
        request.outcome = Some(outcome);
        tables.save_request(&mut request)?;
    }
    Ok(())
}
