//! The games that contestants try from the editor. They are private, and only the last is kept.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use arena_game::Seed;
use arena_host::{AdmissionError, Bot, Ruleset, Source, catch_panic};
use arena_referee::replay::{Header, Notes, Recorder};
use arena_referee::{GameRecord, PlayError};
use arena_store::data::{Competitor, Subfolder};
use jiff::{SignedDuration, Timestamp};
use tempfile::TempDir;
use tokio::runtime::Handle;
use tokio::sync::oneshot;

use super::lanes::Lanes;
use super::{bout, give_way};
use crate::app::App;
use crate::contest::clock;
use crate::error::{Error, Result};

/// A game plays for this long before the next has its turn.
const TURN: Duration = Duration::from_millis(100);
/// A game is stopped after so much play.
const MAX_PLAY: Duration = Duration::from_secs(60);
/// The same, while others wait to begin.
const MAX_PLAY_IN_A_CROWD: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(crate) struct Tries {
    lanes: Lanes,
    people: Mutex<BTreeMap<u32, History>>,
}

#[derive(Default)]
struct History {
    /// Of the last hour, the oldest first.
    asked: Vec<Timestamp>,
    /// Counts the person's tries. Only the latest goes on.
    number: u64,
    last: Option<Arc<TryFiles>>,
}

/// What a contestant asks for.
pub(crate) struct TryRequest {
    pub person: u32,
    pub source: String,
    /// It fills the other seats. A game for one has none.
    pub opponent: Option<Competitor>,
    /// Decides the start, and the seat.
    pub position: u32,
}

/// The files of a try that was played.
pub(crate) struct TryFiles {
    dir: TempDir,
    /// By seat.
    pub names: Vec<String>,
    /// The person's.
    pub seat: usize,
}

pub(crate) enum TryResult {
    /// The source does not load.
    Refused(String),
    /// It has no result, for this reason.
    Stopped(String),
    Played(GameRecord, Arc<TryFiles>),
}

impl TryFiles {
    pub(crate) fn replay(&self) -> PathBuf {
        self.dir.path().join("try.replay")
    }

    pub(crate) fn notes(&self) -> PathBuf {
        self.dir.path().join("try.notes")
    }
}

impl Tries {
    pub(crate) fn last_of(&self, person: u32) -> Result<Arc<TryFiles>> {
        let last = self.people().get(&person).and_then(|it| it.last.clone());
        last.ok_or_else(|| Error::no("game: you have tried none since the server started"))
    }

    /// Gives the new try's number.
    fn count(&self, person: u32, limit: u32) -> Result<u64> {
        let (mut people, now, hour) =
            (self.people(), Timestamp::now(), SignedDuration::from_hours(1));
        let history = people.entry(person).or_default();
        history.asked.retain(|&it| now.duration_since(it) < hour);
        clock::check_rate(history.asked.iter().copied(), limit, hour, "tries an hour")?;
        history.asked.push(now);
        history.number += 1;
        Ok(history.number)
    }

    fn people(&self) -> MutexGuard<'_, BTreeMap<u32, History>> {
        self.people.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Plays one game, and stops any earlier try of that person's.
pub(crate) async fn play(app: Arc<App>, request: TryRequest) -> Result<TryResult> {
    let number = app.tries.count(request.person, app.setup.settings.tries_per_hour)?;
    let (runtime, (sender, outcome)) = (Handle::current(), oneshot::channel());
    let play = move || {
        give_way();
        let it = Try { app: &app, runtime, request, number };
        let _ = sender.send(catch_panic(|| it.play()).map_err(Error::host).flatten());
    };
    thread::Builder::new().spawn(play).map_err(Error::host)?;
    outcome.await.map_err(Error::host)?
}

struct Try<'a> {
    app: &'a App,
    runtime: Handle,
    request: TryRequest,
    number: u64,
}

impl Try<'_> {
    fn play(&self) -> Result<TryResult> {
        let (Self { app, runtime, request, .. }, mut ruleset) = (self, self.app.ruleset.clone());
        let watchdog = &mut ruleset.limits.guards.watchdog_seconds;
        *watchdog = (*watchdog).min(MAX_PLAY.as_secs() as u32);
        let _place = app.tries.lanes.enter(runtime);
        let turn = app.tries.lanes.take_turn(runtime);
        self.check_is_latest()?;

        let dir =
            tempfile::tempdir_in(app.data.subfolder(Subfolder::Drafts)).map_err(Error::host)?;
        let own = match self.admit(dir.path(), &ruleset)? {
            Ok(bot) => bot,
            Err(refusal) => return Ok(TryResult::Refused(refusal)),
        };
        let rival = request.opponent.as_ref().map(|it| bout::fetch(app, it)).transpose();
        let rival =
            rival.map_err(|error| Error::Conflict(format!("the opponent cannot play: {error}")))?;
        drop(turn);

        let (seats, rival_name) =
            (app.setup.schedule.seats, request.opponent.as_ref().map(|it| it.entrant.name.clone()));
        let (mut bots, mut names) = (
            vec![rival.as_ref().unwrap_or(&own); seats],
            vec![rival_name.unwrap_or_default(); seats],
        );
        let seat = request.position as usize % seats;
        (bots[seat], names[seat]) = (&own, "Your bot".to_owned());
        let kept = Arc::new(TryFiles { dir, names, seat });
        Ok(match self.record(&ruleset, &bots, &kept)? {
            Ok(record) => {
                self.check_is_latest()?;
                app.tries.people().entry(request.person).or_default().last = Some(kept.clone());
                TryResult::Played(record, kept)
            }
            Err(cause) => TryResult::Stopped(cause),
        })
    }

    /// The inner error is the source's fault.
    fn admit(&self, dir: &Path, ruleset: &Ruleset) -> Result<Result<Bot, String>> {
        let extension = ruleset.game.source.as_ref().map_or("py", |it| it.extension);
        let path = dir.join("bot").with_extension(extension);
        fs::write(&path, &self.request.source).map_err(Error::host)?;
        match self.app.host.admit(&Source::File(path), ruleset) {
            Ok(bot) => Ok(Ok(bot)),
            Err(error @ AdmissionError::Interpreter(_)) => Err(Error::no_interpreter(&error)),
            Err(error) if error.is_hosts() => Err(Error::host(error)),
            Err(error) => Ok(Err(error.to_string())),
        }
    }

    /// Plays the game into the files of `kept`. The inner error says why it has no result.
    fn record(
        &self,
        ruleset: &Ruleset,
        bots: &[&Bot],
        kept: &TryFiles,
    ) -> Result<Result<GameRecord, String>> {
        let position = Seed::from_text("try").derive("position", self.request.position.into());
        let header = Header::new(ruleset.terms(), position, bots.iter().map(|it| it.identity()));
        let mut recorder =
            Recorder::new(Box::new(File::create(kept.replay()).map_err(Error::host)?), &header);
        let notes = Notes::new(&header, || File::create(kept.notes()));
        let explain = |error: PlayError| error.explain(|seat| kept.names[seat].clone());
        let (lanes, mut played) = (&self.app.tries.lanes, Duration::ZERO);

        let mut turn = lanes.take_turn(&self.runtime);
        let mut game = match ruleset.start(
            &Vec::from_iter(bots.iter().copied().map(Some)),
            position,
            &notes,
            &mut recorder,
        ) {
            Ok(game) => game,
            Err(error) => return Ok(Err(explain(error))),
        };
        let record = loop {
            self.check_is_latest()?;
            let began = Instant::now();
            while game.record().is_none() && began.elapsed() < TURN {
                if let Err(error) = game.step() {
                    return Ok(Err(explain(error)));
                }
            }
            played += began.elapsed();
            drop(turn);
            if let Some(record) = game.record() {
                break record.clone();
            } else if played > if lanes.is_crowded() { MAX_PLAY_IN_A_CROWD } else { MAX_PLAY } {
                return Ok(Err(format!(
                    "the game was stopped after {} s of play, so that others can try theirs; submit the bot to have it play whole games",
                    played.as_secs()
                )));
            }
            turn = lanes.take_turn(&self.runtime);
        };
        drop(game);
        recorder.finish().and_then(|()| notes.finish()).map_err(Error::host)?;
        Ok(Ok(record))
    }

    fn check_is_latest(&self) -> Result<()> {
        let is_latest = self
            .app
            .tries
            .people()
            .get(&self.request.person)
            .is_some_and(|it| it.number == self.number);
        is_latest.then_some(()).ok_or_else(|| {
            Error::Conflict("a later try of yours took the place of this one".to_owned())
        })
    }
}
