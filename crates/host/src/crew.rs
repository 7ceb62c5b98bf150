//! The seam between deciding what to play and playing it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use arena_game::Seed;
use arena_referee::GameRecord;
use arena_referee::replay::{Header, Notes, Recorder, Terms};
use arena_tournament::{Attempt, Fixture, Interruption, spread_on_rayon};

use crate::{Bot, Contest, notes_path};

/// Who plays the bouts that are kept: [`ThisMachine`], or a cluster.
pub trait Crew: Send + Sync {
    /// How many bouts should be under way to keep it busy. That may change at any time.
    fn width(&self) -> usize;

    /// Waits until the bout is played and its files are written.
    fn play(&self, bout: &Assignment) -> Result<Vec<GameRecord>, Interruption>;

    /// Makes `count` attempts, [`width`](Crew::width) at a time, until one breaks.
    fn spread(&self, count: usize, attempt: &Attempt);
}

/// Plays on the calling thread, and spreads over the current rayon pool.
pub struct ThisMachine;

/// One bout, with all that decides it.
pub struct Assignment<'a> {
    pub contest: &'a Contest,
    /// Those of `contest`, as the replays are to give them.
    pub terms: &'a Terms,
    pub position: Seed,
    /// In the seat order of the first game.
    pub bots: Vec<&'a Bot>,
    /// One for each game that is to be played.
    pub files: Vec<GameFiles>,
}

/// Where a game is written.
#[derive(Clone, Debug)]
pub struct GameFiles {
    pub replay: PathBuf,
    /// A game with no logs and no drawings has no such file.
    pub notes: PathBuf,
}

impl GameFiles {
    /// With the notes in their usual place.
    pub fn at(replay: PathBuf) -> Self {
        Self { notes: notes_path(&replay), replay }
    }
}

impl Crew for ThisMachine {
    fn width(&self) -> usize {
        rayon::current_num_threads()
    }

    fn play(&self, bout: &Assignment) -> Result<Vec<GameRecord>, Interruption> {
        (0..bout.files.len()).map(|rotation| bout.play_game(rotation)).collect()
    }

    fn spread(&self, count: usize, attempt: &Attempt) {
        spread_on_rayon(count, attempt);
    }
}

impl Assignment<'_> {
    fn play_game(&self, rotation: usize) -> Result<GameRecord, Interruption> {
        let seating = Fixture::of_seats(self.bots.len()).seating(rotation);
        let bots: Vec<&Bot> = seating.iter().map(|&it| self.bots[it]).collect();
        let header = Header::new(self.terms, self.position, bots.iter().map(|bot| bot.hash()));
        let GameFiles { replay, notes } = &self.files[rotation];
        let fatal =
            |path: &Path, error| Interruption::Fatal(format!("{}: {error}", path.display()));

        let file = File::create(replay).map_err(|error| fatal(replay, error))?;
        let mut recorder = Recorder::new(Box::new(file), &header);
        let observer = Notes::new(&header, || File::create(notes));
        let record = self.contest.play(&bots, self.position, &observer, &mut recorder);
        let record = record.map_err(|it| Interruption::Entrant(seating[it.seat], it.cause))?;
        recorder.finish().map_err(|error| fatal(replay, error))?;
        if !observer.finish().map_err(|error| fatal(notes, error))? {
            // An earlier attempt may have left some.
            let _ = fs::remove_file(notes);
        }
        Ok(record)
    }
}
