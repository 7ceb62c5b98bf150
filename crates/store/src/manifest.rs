//! What a results folder is the results of.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use arena_game::Seed;
use arena_referee::replay::{Header, Terms};
use arena_tournament::config::{Format, Guards};
use arena_tournament::hill::{PastRun, Run};
use arena_tournament::{Draw, Fixture, MAX_BOUTS, Schedule, Standing};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A tournament, with all that is needed to work out its bouts and none of its paths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub name: String,
    pub terms: Terms,
    pub guards: Guards,
    /// `None` on a site that keeps it secret.
    pub seed: Option<String>,
    /// The contestants' shares of the draw, sorted.
    pub numbers: Vec<i64>,
    /// Stands in for a secret seed and the numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drawn: Option<Draw>,
    pub schedule: Schedule,
    /// Set if this is a run of a hill. Its seed is then the run's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hill: Option<Run>,
    /// In order of name.
    pub entrants: Vec<Entrant>,
    /// Entries that failed admission and were left out.
    pub refused: Vec<Refused>,
    /// `None` until every bout is played.
    pub standings: Option<Vec<Standing>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// Of its file; `None` for a native process.
    pub blake3: Option<String>,
    /// The class that the organiser gave it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    /// What its source calls it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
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
    /// For a server's ladder, which plays no position twice. It does not lead back to the position.
    pub fn of_position(position: Seed) -> Self {
        Self::from_hash(&position.derive("bout", 0).to_bytes())
    }

    fn from_hash(hash: &[u8; 32]) -> Self {
        Self(u128::from_be_bytes(std::array::from_fn(|index| hash[index])))
    }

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

impl FromStr for BoutId {
    type Err = ParseIntError;

    fn from_str(digits: &str) -> Result<Self, Self::Err> {
        u128::from_str_radix(digits, 16).map(Self)
    }
}

impl Serialize for BoutId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for BoutId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// A short text that differs whenever the terms do.
pub fn terms_digest(terms: &Terms) -> String {
    blake3::hash(crate::to_json(terms).as_bytes()).to_hex()[..16].to_owned()
}

impl Manifest {
    pub fn draw(&self) -> Cow<'_, Draw> {
        match (&self.seed, &self.drawn) {
            (None, Some(drawn)) => Cow::Borrowed(drawn),
            (seed, _) => {
                let seed = seed.as_deref().unwrap_or_default();
                Cow::Owned(Draw::new(seed, self.numbers.iter().copied()))
            }
        }
    }

    /// Each bout, with its games in stored order. Between identical files, several are one.
    pub fn distinct_bouts(&self) -> BTreeMap<BoutId, Fixture> {
        let identify = self.identifier();
        let as_stored = |fixture: Fixture| {
            let (id, first) = identify(&fixture);
            (id, fixture.rotated(first))
        };
        self.fixtures().into_iter().map(as_stored).collect()
    }

    pub(crate) fn make_public(&mut self, reveals_seed: bool) {
        // The seed of a run says nothing about that of the next.
        if !reveals_seed && self.hill.is_none() {
            self.drawn = Some(self.draw().sealed(self.schedule.positions));
            (self.seed, self.numbers) = (None, Vec::new());
        }
        // A reason may quote the entry, or name the organiser's folders.
        self.refused.iter_mut().for_each(|entry| entry.reason = "it failed admission".to_owned());
    }

    pub fn fixtures(&self) -> Vec<Fixture> {
        match &self.hill {
            Some(run) => run.fixtures(self.schedule.positions),
            None => self.schedule.fixtures(self.entrants.len(), &self.draw()),
        }
    }

    pub fn games_per_bout(&self) -> usize {
        if self.hill.as_ref().is_some_and(|run| run.is_one_sided) { 1 } else { self.schedule.seats }
    }

    /// The entrant called `name`, and its number.
    pub fn entrant(&self, name: &str) -> Option<(usize, &Entrant)> {
        let index = self.entrants.binary_search_by_key(&name, |entrant| &entrant.name).ok()?;
        Some((index, &self.entrants[index]))
    }

    /// What the history of a hill keeps of this run.
    pub fn in_brief(&self) -> PastRun {
        PastRun::new(
            self.seed.as_deref().unwrap_or_default(),
            self.standings.as_deref().unwrap_or_default(),
        )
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
                let Entrant { name, blake3, class, .. } = &self.entrants[entrant];
                (blake3.as_ref().ok_or(name), class)
            };
            let seatings = (0..self.games_per_bout())
                .map(|game| (fixture.seating(game).into_iter().map(identity).collect(), game));
            let (bots, first): (Vec<_>, usize) = seatings.min().expect("a bout has a game");
            let mut hasher = terms.clone();
            serde_json::to_writer(&mut hasher, &(draw.position(fixture.position), bots))
                .expect("they serialise");
            (BoutId::from_hash(hasher.finalize().as_bytes()), first)
        }
    }

    /// How the replay of a fixture's game number `rotation` begins.
    pub fn header(&self, fixture: &Fixture, rotation: usize) -> Header {
        let seated = fixture.seating(rotation).into_iter().map(|entrant| &self.entrants[entrant]);
        Header::new(
            &self.terms,
            self.draw().position(fixture.position),
            seated.map(|it| it.blake3.clone()),
        )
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

    /// At least as many as there are fixtures, and found without listing them.
    pub fn most_bouts(&self) -> u64 {
        match self.hill {
            Some(_) => Run::most_bouts(self.entrants.len(), self.schedule.positions),
            None => self.schedule.bouts(self.entrants.len()),
        }
    }

    /// Checks what the other methods rely on, since a manifest may come from anyone.
    pub(crate) fn validate(&self) -> Result<(), String> {
        let (entrants, Schedule { seats, positions, .. }) = (self.entrants.len(), self.schedule);
        let format = if self.hill.is_some() { Format::Dynahill } else { Format::RoundRobin };
        let is_hill = |run: &Run| {
            let mut order = run.order.clone();
            order.sort_unstable();
            seats == 2
                && self.seed.is_some()
                && run.number < u32::MAX
                && order.into_iter().eq(0..entrants)
        };
        let is_sound = entrants.max(self.numbers.len()) <= format.max_entrants()
            && self.hill.iter().all(is_hill)
            && (1..=entrants.min(64)).contains(&seats)
            && positions > 0
            && self.draw().covers(positions)
            && self.most_bouts() <= MAX_BOUTS
            && self.entrants.is_sorted_by(|a, b| a.name < b.name);
        if is_sound {
            Ok(())
        } else {
            Err("its entrants and schedule do not fit together".to_owned())
        }
    }
}
