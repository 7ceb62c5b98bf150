//! Plays one bout and stores it.

use std::fs::File;
use std::path::Path;

use arena_host::{AdmissionError, Assignment, Bot, Crew, GameFiles, Source};
use arena_player::HostError;
use arena_referee::GameRecord;
use arena_store::data::{Competitor, LiveBout, Occasion, Shelf, Tables};
use arena_store::{BoutId, terms_digest};
use arena_tournament::Interruption;
use jiff::Timestamp;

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
pub(super) fn play(app: &App, crew: &dyn Crew, job: &Job) -> Result<Option<LiveBout>> {
    let outcome = play_and_store(app, crew, job);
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

fn play_and_store(app: &App, crew: &dyn Crew, job: &Job) -> Result<LiveBout, Failure> {
    let (mut bots, mut competitors) = (Vec::new(), job.competitors.clone());
    for (index, competitor) in competitors.iter_mut().enumerate() {
        let bot = fetch(app, competitor).map_err(|error| match error.at(String::new()) {
            arena_host::Error::Input(problems) => Failure::Competitor(
                index,
                format!("it can no longer be loaded: {}", problems[0].problem),
            ),
            error => error.into(),
        })?;
        competitor.entrant.blake3 = bot.hash();
        bots.push(bot);
    }

    let id = BoutId::of_position(job.position);
    let assignment = Assignment {
        contest: &app.contest,
        terms: &app.setup.terms,
        position: job.position,
        bots: bots.iter().collect(),
        files: (0..job.games).map(|game| GameFiles::at(app.data.replay_path(id, game))).collect(),
    };
    let games: Vec<_> =
        crew.play(&assignment).map_err(blame)?.iter().map(GameRecord::public).collect();
    let mut bytes = BLOCK_BYTES;
    for GameFiles { replay, notes } in &assignment.files {
        let synced = File::options().append(true).open(replay).and_then(|file| file.sync_data());
        synced.map_err(|error| Error::host(format!("{}: {error}", replay.display())))?;
        let sizes = [replay, notes].into_iter().flat_map(|it| it.metadata()).map(|it| it.len());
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

fn fetch(app: &App, competitor: &Competitor) -> Result<Bot, AdmissionError> {
    let Competitor { entrant, submission, .. } = competitor;
    let source = match (submission, &entrant.blake3) {
        (Some(_), Some(hash)) => Source::File(
            app.data.shelf(Shelf::Modules).join(hash).with_extension(app.contest.game.extension()),
        ),
        _ => Source::parse(&entrant.name, Path::new("")),
    };
    // On the pool, since a cluster has far more bouts under way than this machine could compile for.
    let admit = || {
        rayon::scope(|_| {
            super::give_way();
            app.host.admit_in_class(&source, entrant.class.as_deref(), &app.contest)
        })
    };
    app.stable.fetch((source.clone(), entrant.class.clone()), admit)
}

/// Only the watchdog is a bot's doing. Running short of memory, say, is the machine's.
fn blame(interruption: Interruption) -> Failure {
    match interruption {
        Interruption::Entrant(index, HostError::Watchdog(limit)) => Failure::Competitor(
            index,
            format!(
                "it took more than {} s of real time in one game, which is the limit, watchdog_seconds",
                limit.as_secs()
            ),
        ),
        Interruption::Entrant(_, error) => Error::host(error).into(),
        Interruption::Bout(cause) | Interruption::Fatal(cause) => Error::host(cause).into(),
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
