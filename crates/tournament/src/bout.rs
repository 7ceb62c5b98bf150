//! Bouts, and playing many of them at once.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use arena_game::{Outcome, Verdict, entrant_in};
use arena_referee::{GameRecord, PlayError, SeatRecord};
use rayon::prelude::*;

/// Where games are played. Entrants are numbered from 0.
pub trait Venue: Sync {
    /// Plays game number `rotation` of a bout; [`Fixture::seating`] says who sits where.
    fn play(&self, fixture: &Fixture, rotation: usize) -> Result<GameRecord, Interruption>;

    /// Applies the game's own rule for judging a bout.
    fn judge(&self, games: &[Outcome]) -> Verdict;

    /// How many of its rotations a bout plays.
    fn games_in(&self, fixture: &Fixture) -> usize {
        fixture.entrants.len()
    }
}

/// Why a game has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// The host could not run one bot. Others may still play.
    Seat(PlayError),
    /// Nothing more can be played, as when the disk is full.
    Fatal(String),
}

/// A bout that is to be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// In the seat order of the first game.
    pub entrants: Vec<usize>,
    pub position: u32,
}

/// One position, played once per rotation of the seats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bout {
    pub fixture: Fixture,
    pub games: Vec<GameRecord>,
    pub verdict: Verdict,
}

/// A bout that the host could not finish. It has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unplayed {
    pub fixture: Fixture,
    /// The entrant that was running when the host failed.
    pub entrant: usize,
    /// `None` if it was not tried, because that entrant had already made the host fail.
    pub error: Option<PlayError>,
}

impl Fixture {
    /// One whose entrants are numbered by their seats in its first game.
    pub fn of_seats(seats: usize) -> Self {
        Self { entrants: (0..seats).collect(), position: 0 }
    }

    /// The entrants in seat order for game number `rotation`.
    pub fn seating(&self, rotation: usize) -> Vec<usize> {
        let seats = self.entrants.len();
        (0..seats).map(|seat| self.entrants[entrant_in(seat, rotation, seats)]).collect()
    }

    /// The same bout, beginning with what was game number `rotation`.
    pub fn rotated(&self, rotation: usize) -> Self {
        Self { entrants: self.seating(rotation), position: self.position }
    }
}

impl Bout {
    /// The same bout, beginning with what was game number `rotation`.
    pub fn rotated(mut self, rotation: usize) -> Self {
        self.fixture = self.fixture.rotated(rotation);
        self.games.rotate_left(rotation);
        self.verdict.ranks.rotate_left(rotation);
        self
    }

    /// Every seat of every game, as its game's number, the seat, the entrant and how it did.
    pub fn seats(&self) -> impl Iterator<Item = (usize, usize, usize, &SeatRecord)> {
        self.games.iter().enumerate().flat_map(|(rotation, game)| {
            let seated = self.fixture.seating(rotation).into_iter().zip(&game.seats).enumerate();
            seated.map(move |(seat, (entrant, record))| (rotation, seat, entrant, record))
        })
    }
}

/// Plays `fixtures` on the current rayon pool, and gives the results in their order.
///
/// `keep` gets each bout as it ends. After an error in one seat, other entrants' bouts go on.
///
/// # Errors
///
/// The first fatal interruption, or the first error from `keep`.
pub fn play_bouts(
    venue: &impl Venue,
    fixtures: &[Fixture],
    keep: impl Fn(&Bout) -> Result<(), String> + Sync,
) -> Result<Vec<Result<Bout, Unplayed>>, String> {
    // An entrant that trips the watchdog would otherwise hold up the run once for every bout.
    let suspended = Mutex::new(BTreeSet::new());
    let suspended = || suspended.lock().unwrap_or_else(PoisonError::into_inner);
    let attempt = |fixture: &Fixture| {
        let unplayed =
            |entrant, error| Ok(Err(Unplayed { fixture: fixture.clone(), entrant, error }));
        if let Some(&entrant) =
            fixture.entrants.iter().find(|entrant| suspended().contains(*entrant))
        {
            return unplayed(entrant, None);
        }
        let mut games = Vec::new();
        for rotation in 0..venue.games_in(fixture) {
            match venue.play(fixture, rotation) {
                Ok(game) => games.push(game),
                Err(Interruption::Fatal(cause)) => return Err(cause),
                Err(Interruption::Seat(error)) => {
                    let entrant = fixture.seating(rotation)[error.seat];
                    suspended().insert(entrant);
                    return unplayed(entrant, Some(error));
                }
            }
        }
        let verdict = venue.judge(&games.iter().map(GameRecord::outcome).collect::<Vec<_>>());
        let bout = Bout { fixture: fixture.clone(), games, verdict };
        keep(&bout).map(|()| Ok(bout))
    };
    fixtures.par_iter().with_max_len(1).map(attempt).collect()
}
