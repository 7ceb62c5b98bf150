//! Bouts, before and after they are played.

use arena_game::{Verdict, entrant_in};
use arena_referee::{GameRecord, SeatRecord};

/// A bout that is to be played.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
