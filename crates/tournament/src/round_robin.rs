//! Everyone meets everyone on the same positions.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use arena_game::{Outcome, Seed, Verdict, entrant_in};
use arena_referee::{GameRecord, PlayError};
use rayon::prelude::*;

use crate::Draw;

/// Where games are played. Entrants are numbered from 0.
pub trait Venue: Sync {
    /// Plays one game, with `entrants` in seat order.
    fn play(&self, entrants: &[usize], position: Seed) -> Result<GameRecord, PlayError>;

    /// Applies the game's own rule for judging a bout.
    fn judge(&self, games: &[Outcome]) -> Verdict;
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
    /// The entrants in seat order for game number `rotation`.
    pub fn seating(&self, rotation: usize) -> Vec<usize> {
        let seats = self.entrants.len();
        (0..seats).map(|seat| self.entrants[entrant_in(seat, rotation, seats)]).collect()
    }

    fn play(&self, venue: &impl Venue, draw: &Draw) -> Result<Bout, Unplayed> {
        let play_game = |rotation| {
            let seating = self.seating(rotation);
            venue.play(&seating, draw.position(self.position)).map_err(|error| Unplayed {
                fixture: self.clone(),
                entrant: seating[error.seat],
                error: Some(error),
            })
        };
        let games: Vec<GameRecord> =
            (0..self.entrants.len()).map(play_game).collect::<Result<_, _>>()?;
        let verdict = venue.judge(&games.iter().map(GameRecord::outcome).collect::<Vec<_>>());
        Ok(Bout { fixture: self.clone(), games, verdict })
    }
}

/// Every pair of `entrants` on every one of `positions`.
pub fn schedule(entrants: usize, positions: u32) -> Vec<Fixture> {
    let pairs =
        (0..entrants).flat_map(|first| (first + 1..entrants).map(move |second| [first, second]));
    pairs
        .flat_map(|pair| {
            (0..positions).map(move |position| Fixture { entrants: pair.into(), position })
        })
        .collect()
}

/// Plays `fixtures` on the current rayon pool, and returns the results in their order.
///
/// `on_finish` is called as each one ends. After a host error, the bouts of other entrants go on.
pub fn play_bouts(
    venue: &impl Venue,
    draw: &Draw,
    fixtures: &[Fixture],
    on_finish: impl Fn() + Sync,
) -> Vec<Result<Bout, Unplayed>> {
    // An entrant that trips the watchdog would otherwise hold up the run once for every bout.
    let suspended = Mutex::new(BTreeSet::new());
    let suspended = || suspended.lock().unwrap_or_else(PoisonError::into_inner);
    let attempt = |fixture: &Fixture| {
        if let Some(&entrant) =
            fixture.entrants.iter().find(|entrant| suspended().contains(*entrant))
        {
            return Err(Unplayed { fixture: fixture.clone(), entrant, error: None });
        }
        fixture.play(venue, draw).inspect_err(|unplayed| {
            suspended().insert(unplayed.entrant);
        })
    };
    fixtures.par_iter().with_max_len(1).map(attempt).inspect(|_| on_finish()).collect()
}
