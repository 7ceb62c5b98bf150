//! The seam between deciding what to play and playing it.

use std::fs::{self, File};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use arena_game::{Seed, entrant_in};
use arena_player::HostError;
use arena_referee::replay::{Header, Notes, Participant, Recorder};
use arena_referee::{GameRecord, PlayError};
use rayon::prelude::*;

use crate::{Bot, Ruleset, TRIES, catch_panic, notes_path};

/// What plays a bout's games: a [`LocalExecutor`], or a cluster. [`play_bout`](crate::play_bout) drives one.
pub trait Executor: Send + Sync {
    /// How many bouts should be under way to keep it busy. That may change at any time.
    fn width(&self) -> usize;

    /// How often a bout that fails here is worth giving to it.
    fn tries(&self) -> u32;

    /// Waits until the games are played and the drafts of their files are written.
    fn play(&self, bout: &BoutSpec) -> Result<Vec<GameRecord>, Interruption>;

    /// Makes `count` attempts, [`width`](Executor::width) at a time, until one breaks.
    fn spread(&self, count: usize, attempt: &Attempt) {
        spread_over_threads(|| self.width(), count, attempt);
    }
}

/// How soon more attempts are made once the width has grown.
const GROWTH_INTERVAL: Duration = Duration::from_millis(20);

/// What [`Executor::spread`] does by default, with a thread of its own for each attempt under way.
pub fn spread_over_threads(width: impl Fn() -> usize, count: usize, attempt: &Attempt) {
    let next = AtomicUsize::new(0);
    let work = || {
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && index < count
        {
            if attempt(index).is_break() {
                next.store(count, Ordering::Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        let mut threads = 0;
        while next.load(Ordering::Relaxed) < count {
            if threads >= width() {
                thread::sleep(GROWTH_INTERVAL);
            } else if thread::Builder::new().spawn_scoped(scope, work).is_ok() {
                threads += 1;
            } else {
                work();
            }
        }
    });
}

/// Plays the bout with this index.
pub type Attempt<'a> = dyn Fn(usize) -> ControlFlow<()> + Sync + 'a;

/// Plays on the calling thread, and spreads over the current rayon pool.
pub struct LocalExecutor;

/// One bout, with all that decides it.
pub struct BoutSpec<'a> {
    pub ruleset: &'a Ruleset,
    pub position: Seed,
    /// In the seat order of the first game.
    pub bots: Vec<&'a Bot>,
    /// How many rotations of the seats are played.
    pub games: usize,
    /// One for each game. A [`LocalExecutor`] also takes none, and then keeps nothing.
    pub files: Vec<GameFiles>,
}

/// Where a game is kept.
#[derive(Clone, Debug)]
pub struct GameFiles {
    pub replay: PathBuf,
    /// Where an executor writes the replay.
    pub draft: PathBuf,
    /// A game with no logs and no drawings has no such file.
    pub notes: PathBuf,
    /// By seat, for a replay that has no results folder to say who played.
    pub names: Vec<String>,
}

/// What stopped one try at a bout. A `bot` is an index into the bout's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// A bot used up the time that the host gives it.
    TimeUp { bot: usize, cause: HostError },
    /// The host failed in play, perhaps while a certain bot was running.
    Failed { bot: Option<usize>, cause: String },
    /// The game broke down in this one of the bout's games, as it would again.
    Game { rotation: usize, cause: String },
    /// It has nothing to do with who played, as when no worker reported.
    Lost(String),
    /// Nothing more can be played, as when the disk is full.
    Fatal(String),
}

impl GameFiles {
    pub fn at(replay: PathBuf) -> Self {
        Self {
            notes: notes_path(&replay),
            draft: arena_disk::draft_path(&replay),
            replay,
            names: Vec::new(),
        }
    }
}

impl Executor for LocalExecutor {
    fn width(&self) -> usize {
        rayon::current_num_threads()
    }

    fn tries(&self) -> u32 {
        TRIES
    }

    fn play(&self, bout: &BoutSpec) -> Result<Vec<GameRecord>, Interruption> {
        catch_panic(|| (0..bout.games).map(|rotation| bout.play_game(rotation)).collect())
            .unwrap_or_else(|cause| Err(Interruption::Failed { bot: None, cause }))
    }

    fn spread(&self, count: usize, attempt: &Attempt) {
        let _ = (0..count).into_par_iter().with_max_len(1).try_for_each(attempt);
    }
}

impl BoutSpec<'_> {
    /// The bots of one game, by seat.
    pub(crate) fn seating(&self, rotation: usize) -> Vec<&Bot> {
        let seats = self.bots.len();
        (0..seats).map(|seat| self.bots[entrant_in(seat, rotation, seats)]).collect()
    }

    fn play_game(&self, rotation: usize) -> Result<GameRecord, Interruption> {
        let (bots, bot_in) =
            (self.seating(rotation), |seat| entrant_in(seat, rotation, self.bots.len()));
        let interruption = |error| match error {
            PlayError::Seat { seat, cause } => match cause {
                HostError::Watchdog(_) | HostError::Silent(_) => {
                    Interruption::TimeUp { bot: bot_in(seat), cause }
                }
                HostError::Stalled(_) => Interruption::Lost(cause.to_string()),
                HostError::System(_) => {
                    Interruption::Failed { bot: Some(bot_in(seat)), cause: cause.to_string() }
                }
            },
            PlayError::Game(error) => Interruption::Game { rotation, cause: error.to_string() },
        };
        let Some(GameFiles { draft, notes, names, .. }) = self.files.get(rotation) else {
            return self
                .ruleset
                .play(&bots, self.position, &(), &mut Recorder::default())
                .map_err(interruption);
        };
        let fatal =
            |path: &Path, error| Interruption::Fatal(format!("{}: {error}", path.display()));

        let seats = bots
            .iter()
            .enumerate()
            .map(|(seat, bot)| Participant { name: names.get(seat).cloned(), ..bot.identity() });
        let header = Header::new(self.ruleset.terms(), self.position, seats);
        let file = File::create(draft).map_err(|error| fatal(draft, error))?;
        let mut recorder = Recorder::new(Box::new(file), &header);
        let observer = Notes::new(&header, || File::create(notes));
        let record = self
            .ruleset
            .play(&bots, self.position, &observer, &mut recorder)
            .map_err(interruption)?;
        recorder.finish().map_err(|error| fatal(draft, error))?;
        if !observer.finish().map_err(|error| fatal(notes, error))? {
            // An earlier attempt may have left some.
            let _ = fs::remove_file(notes);
        }
        Ok(record)
    }
}
