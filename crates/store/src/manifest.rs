//! What a results folder is the results of.

use std::collections::{BTreeMap, BTreeSet};

use arena_envelope::Params;
use arena_referee::replay::{Header, Participant, Terms};
use arena_tournament::config::Guards;
use arena_tournament::hill::PastRun;
use arena_tournament::{Fixture, Fixtures, PastRound, Round, Standing};
use serde::{Deserialize, Serialize};

use crate::BoutId;

/// A round of a tournament, with all that is needed to work out its bouts and none of its paths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub name: String,
    pub terms: Terms,
    pub guards: Guards,
    #[serde(flatten)]
    pub round: Round,
    /// Of a server's final: the value from outside that gave one of the draw's numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub public_value: Option<PublicValue>,
    /// In a server's final: the hash of each game program that was mended after the deadline.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaced_games: Vec<String>,
    /// On a server: the names of the entrants that are the organiser's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house_bots: Vec<String>,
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
    #[serde(default, skip_serializing_if = "Params::is_empty")]
    pub params: Params,
    /// For a script, the hash of the interpreter that it runs on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interpreter: Option<String>,
    /// What its source calls it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    /// In a server's final: how many copies of the same bot were submitted before it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier_copies: Option<u32>,
}

impl Entrant {
    /// What sets its bot apart from any other when lots are drawn. No name or machine affects it.
    pub fn lot(&self) -> String {
        let bot =
            crate::to_json(&(self.blake3.as_ref().ok_or(&self.name), &self.class, &self.params));
        self.earlier_copies.iter().fold(bot, |bot, copies| format!("{bot} {copies}"))
    }

    /// As a stored replay knows it, which is under no name.
    pub fn identity(&self) -> Participant {
        let Self { blake3, params, interpreter, .. } = self.clone();
        Participant { name: None, blake3, params, interpreter }
    }
}

/// Something that nobody could know before the deadline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct PublicValue {
    /// What the organiser said beforehand that it would be, such as a certain lottery's numbers.
    pub description: String,
    pub value: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refused {
    pub name: String,
    pub reason: String,
}

/// A short text that differs whenever the terms do.
pub fn terms_digest(terms: &Terms) -> String {
    blake3::hash(crate::to_json(terms).as_bytes()).to_hex()[..16].to_owned()
}

impl Manifest {
    /// Each bout, with its games in stored order. Between identical files, several are one.
    pub fn distinct_bouts(&self) -> BTreeMap<BoutId, Fixture> {
        let identify = self.identifier();
        let as_stored = |fixture: Fixture| {
            let (id, first) = identify(&fixture);
            (id, fixture.rotated(first))
        };
        self.fixtures().map(as_stored).collect()
    }

    pub(crate) fn make_public(&mut self, reveals_seed: bool) {
        if !reveals_seed {
            self.round.hide_seed();
        }
        // A reason may quote the entry, or name the organiser's folders.
        self.refused.iter_mut().for_each(|entry| entry.reason = "it failed admission".to_owned());
    }

    pub fn fixtures(&self) -> Fixtures {
        self.round.fixtures(self.entrants.len())
    }

    /// `None` until every bout is played.
    pub fn as_past_round(&self) -> Option<PastRound> {
        Some(PastRound { round: self.round.clone(), standings: self.standings.clone()? })
    }

    /// Whether its Swiss is over with fewer rounds than it should have, since no pairing was left.
    pub fn has_ended_early(&self) -> bool {
        self.round.stages().is_some_and(|it| {
            it.lacks_rounds() && (self.standings.is_some() || it.bracket.is_some())
        })
    }

    /// The entrant called `name`, and its number.
    pub fn entrant(&self, name: &str) -> Option<(usize, &Entrant)> {
        let index = self.entrants.binary_search_by_key(&name, |entrant| &entrant.name).ok()?;
        Some((index, &self.entrants[index]))
    }

    /// What the history of a hill keeps of this run.
    pub fn in_brief(&self) -> PastRun {
        PastRun::new(
            self.round.seed.as_deref().unwrap_or_default(),
            self.standings.as_deref().unwrap_or_default(),
        )
    }

    /// The hashes of the interpreters that its scripts ran on, the game included. Ordinarily there is at most one.
    pub fn interpreters(&self) -> BTreeSet<&str> {
        let of_bots = self.entrants.iter().filter_map(|it| it.interpreter.as_deref());
        of_bots.chain(self.terms.game_interpreter()).collect()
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
        let draw = self.round.draw();
        move |fixture| {
            let identity = |entrant: usize| {
                let Entrant { name, blake3, class, params, interpreter, .. } =
                    &self.entrants[entrant];
                // A bot with none of these keeps the id that the first release gave it.
                let variant = match interpreter {
                    Some(interpreter) => Some(crate::to_json(&(interpreter, params))),
                    None => class
                        .clone()
                        .or_else(|| (!params.is_empty()).then(|| crate::to_json(params))),
                };
                (blake3.as_ref().ok_or(name), variant)
            };
            let seatings = (0..self.round.games_per_bout())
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
            self.round.draw().position(fixture.position),
            seated.map(Entrant::identity),
        )
    }

    /// The names of entrants whose files and parameters are the same, in groups.
    pub fn identical_entrants(&self) -> Vec<Vec<&str>> {
        let mut by_hash: Vec<&Entrant> =
            self.entrants.iter().filter(|entrant| entrant.blake3.is_some()).collect();
        by_hash.sort_by_cached_key(|it| (&it.blake3, crate::to_json(&it.params)));
        let groups = by_hash
            .chunk_by(|a, b| (&a.blake3, &a.params) == (&b.blake3, &b.params))
            .filter(|group| group.len() > 1);
        let mut groups: Vec<Vec<&str>> =
            groups.map(|group| group.iter().map(|entrant| &*entrant.name).collect()).collect();
        groups.sort();
        groups
    }

    /// Checks what the other methods rely on, since a manifest may come from anyone.
    pub(crate) fn validate(&self) -> Result<(), String> {
        if self.round.is_sound(self.entrants.len())
            && self.entrants.is_sorted_by(|a, b| a.name < b.name)
        {
            Ok(())
        } else {
            Err("its entrants and schedule do not fit together".to_owned())
        }
    }
}
