//! What a results folder is the results of.

use std::fmt;

use arena_referee::replay::{self, Header, Participant, Terms};
use arena_tournament::config::{Guards, MAX_ENTRANTS};
use arena_tournament::{Draw, Fixture, MAX_BOUTS, Schedule, Standing};
use serde::{Deserialize, Serialize};

/// A tournament, with all that is needed to work out its bouts and none of its paths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub name: String,
    pub terms: Terms,
    pub guards: Guards,
    pub seed: String,
    /// The contestants' shares of the draw, sorted.
    pub numbers: Vec<i64>,
    pub schedule: Schedule,
    /// In order of name.
    pub entrants: Vec<Entrant>,
    /// Entries that failed admission and were left out.
    pub refused: Vec<Refused>,
    /// `None` until every bout is played.
    pub standings: Option<Vec<Standing>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// Of its file; `None` for a native process.
    pub blake3: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refused {
    pub name: String,
    pub reason: String,
}

/// A hash of everything that decides a bout: the terms, the position and the bots' bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoutId(u128);

impl BoutId {
    /// The id of the game that is stored as number `game`.
    pub fn game(self, game: usize) -> String {
        format!("{self}-{game}")
    }
}

impl fmt::Display for BoutId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl Manifest {
    pub fn draw(&self) -> Draw {
        Draw::new(&self.seed, self.numbers.iter().copied())
    }

    pub fn fixtures(&self) -> Vec<Fixture> {
        self.schedule.fixtures(self.entrants.len(), &self.draw())
    }

    pub fn names(&self) -> Vec<String> {
        self.entrants.iter().map(|entrant| entrant.name.clone()).collect()
    }

    /// Gives a function from a fixture to its id, and to which of its games is stored first.
    ///
    /// That is the one whose bots' hashes sort lowest, so that no name affects what is stored.
    pub fn identifier(&self) -> impl Fn(&Fixture) -> (BoutId, usize) + Sync {
        let mut terms = blake3::Hasher::new_derive_key("arena bout, version 1");
        serde_json::to_writer(&mut terms, &self.terms).expect("terms serialise");
        let draw = self.draw();
        move |fixture| {
            let identity = |entrant: usize| {
                let Entrant { name, blake3 } = &self.entrants[entrant];
                blake3.as_ref().ok_or(name)
            };
            let seatings = (0..fixture.entrants.len())
                .map(|game| (fixture.seating(game).into_iter().map(identity).collect(), game));
            let (bots, first): (Vec<_>, usize) = seatings.min().expect("a bout has a game");
            let mut hasher = terms.clone();
            serde_json::to_writer(&mut hasher, &(draw.position(fixture.position), bots))
                .expect("they serialise");
            let hash = hasher.finalize();
            (
                BoutId(u128::from_be_bytes(std::array::from_fn(|index| hash.as_bytes()[index]))),
                first,
            )
        }
    }

    /// How the replay of a fixture's game number `rotation` begins.
    pub fn header(&self, fixture: &Fixture, rotation: usize) -> Header {
        let seat = |entrant: usize| Participant {
            name: None,
            blake3: self.entrants[entrant].blake3.clone(),
        };
        Header {
            arena_replay: replay::VERSION,
            terms: self.terms.clone(),
            position: self.draw().position(fixture.position),
            seats: fixture.seating(rotation).into_iter().map(seat).collect(),
        }
    }

    /// The names of entrants whose files are the same, in groups.
    pub fn identical_entrants(&self) -> Vec<Vec<&str>> {
        let mut by_hash: Vec<&Entrant> =
            self.entrants.iter().filter(|entrant| entrant.blake3.is_some()).collect();
        by_hash.sort_by_key(|entrant| &entrant.blake3);
        let groups = by_hash.chunk_by(|a, b| a.blake3 == b.blake3).filter(|group| group.len() > 1);
        let mut groups: Vec<Vec<&str>> =
            groups.map(|group| group.iter().map(|entrant| &*entrant.name).collect()).collect();
        groups.sort();
        groups
    }

    /// Checks what the other methods rely on, since a manifest may come from anyone.
    pub(crate) fn validate(&self) -> Result<(), String> {
        let (entrants, Schedule { seats, positions, .. }) = (self.entrants.len(), self.schedule);
        let is_sound = entrants <= MAX_ENTRANTS
            && self.numbers.len() <= MAX_ENTRANTS
            && (1..=entrants.min(64)).contains(&seats)
            && positions > 0
            && self.schedule.bouts(entrants) <= MAX_BOUTS
            && self.entrants.is_sorted_by(|a, b| a.name < b.name);
        if is_sound {
            Ok(())
        } else {
            Err("its entrants and schedule do not fit together".to_owned())
        }
    }
}
