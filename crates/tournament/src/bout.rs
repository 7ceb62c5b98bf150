//! Bouts, and playing many of them at once.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock, PoisonError};

use arena_game::{Outcome, Verdict, entrant_in};
use arena_player::HostError;
use arena_referee::{GameRecord, PlayError, SeatRecord};
use rayon::prelude::*;

/// Where bouts are played. Entrants are numbered from 0.
pub trait Venue: Sync {
    /// Plays the games of a bout; [`Fixture::seating`] says who sits where in each.
    fn play(&self, fixture: &Fixture) -> Result<Vec<GameRecord>, Interruption>;

    /// Applies the game's own rule for judging a bout.
    fn judge(&self, games: &[Outcome]) -> Verdict;

    /// Makes `count` attempts, as many at once as it can play, until one breaks.
    fn spread(&self, count: usize, attempt: &Attempt) {
        spread_on_rayon(count, attempt);
    }
}

/// Plays the bout with this index.
pub type Attempt<'a> = dyn Fn(usize) -> ControlFlow<()> + Sync + 'a;

/// Why a bout has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// The host could not run the entrant at this index of the bout. Others may still play.
    Entrant(usize, HostError),
    /// No entrant is to blame, as when every worker that took the bout died.
    Bout(String),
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
    /// The entrant that was running when the host failed, if one is to blame.
    pub entrant: Option<usize>,
    /// `None` if it was not tried, because that entrant had already made the host fail.
    pub cause: Option<String>,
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

    /// Plays a game for each rotation in turn. `play` gets its [`seating`](Self::seating).
    pub fn play_games(
        &self,
        mut play: impl FnMut(&[usize]) -> Result<GameRecord, PlayError>,
    ) -> Result<Vec<GameRecord>, Interruption> {
        let play = |rotation| {
            play(&self.seating(rotation)).map_err(|PlayError { seat, cause }| {
                Interruption::Entrant(entrant_in(seat, rotation, self.entrants.len()), cause)
            })
        };
        (0..self.entrants.len()).map(play).collect()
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

impl Unplayed {
    /// Its cause, with the entrant's name.
    pub fn explain(&self, names: &[String]) -> Option<String> {
        let cause = self.cause.clone()?;
        Some(self.entrant.map_or(cause.clone(), |it| format!("{}: {cause}", names[it])))
    }
}

/// [`Venue::spread`] on the current rayon pool.
pub fn spread_on_rayon(count: usize, attempt: &Attempt) {
    let _ = (0..count).into_par_iter().with_max_len(1).try_for_each(attempt);
}

/// Plays `fixtures` at once, and gives the results in their order.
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
    let play = |fixture: &Fixture| {
        let unplayed =
            |entrant, cause| Ok(Err(Unplayed { fixture: fixture.clone(), entrant, cause }));
        if let Some(&entrant) = fixture.entrants.iter().find(|it| suspended().contains(*it)) {
            return unplayed(Some(entrant), None);
        }
        let games = match venue.play(fixture) {
            Ok(games) => games,
            Err(Interruption::Fatal(cause)) => return Err(cause),
            Err(Interruption::Bout(cause)) => return unplayed(None, Some(cause)),
            Err(Interruption::Entrant(index, error)) => {
                suspended().insert(fixture.entrants[index]);
                return unplayed(Some(fixture.entrants[index]), Some(error.to_string()));
            }
        };
        let verdict = venue.judge(&games.iter().map(GameRecord::outcome).collect::<Vec<_>>());
        let bout = Bout { fixture: fixture.clone(), games, verdict };
        keep(&bout).map(|()| Ok(bout))
    };
    let outcomes: Vec<OnceLock<_>> = fixtures.iter().map(|_| OnceLock::new()).collect();
    venue.spread(fixtures.len(), &|index| match outcomes[index]
        .get_or_init(|| play(&fixtures[index]))
    {
        Ok(_) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    });
    outcomes.into_iter().filter_map(OnceLock::into_inner).collect()
}
