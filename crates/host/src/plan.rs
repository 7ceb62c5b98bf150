//! Which bouts a results folder lacks, why, and playing them.

use std::collections::{BTreeMap, BTreeSet};

use arena_game::{Outcome, Verdict};
use arena_referee::GameRecord;
use arena_store::{BoutId, Manifest, Store, StoreError};
use arena_tournament::{Attempt, Fixture, Interruption, Unplayed, Venue, play_bouts};

use crate::{Assignment, Crew, Error, Field, GameFiles, Results, notes_path};

/// What a run has to do.
pub struct Plan {
    /// How many bouts the tournament has.
    pub total: usize,
    /// Those that are not stored. Between identical files, several are one bout.
    pub missing: Vec<(Fixture, Reason)>,
    /// The tournament of the folder's last run, if it has results.
    pub previous: Option<Manifest>,
}

/// Why a bout is not stored.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Reason {
    #[error("there are no results yet")]
    FirstRun,
    #[error("it belongs to the hill's next run")]
    NextRun,
    #[error("the {0} changed")]
    Changed(&'static str),
    #[error("{0} is new")]
    NewEntrant(String),
    #[error("{0} has changed")]
    ChangedEntrant(String),
    #[error("{0} is an exec: seat, whose results are never reused")]
    Native(String),
    #[error("the schedule has grown")]
    Grown,
    #[error("a replay file is missing")]
    ReplayLost,
    #[error("the last run did not get to it")]
    Unfinished,
}

impl Plan {
    pub fn new(manifest: &Manifest, store: Option<&Store>) -> Result<Self, StoreError> {
        let previous = match store {
            Some(store) if store.has_bouts()? => store.manifest()?,
            _ => None,
        };
        let (fixtures, identify) = (manifest.fixtures(), manifest.identifier());
        let (total, mut missing) = (fixtures.len(), Vec::new());
        for fixture in fixtures {
            let id = identify(&fixture).0;
            let native = fixture
                .entrants
                .iter()
                .map(|&entrant| &manifest.entrants[entrant])
                .find(|it| it.blake3.is_none());
            let reason = match (native, store) {
                (Some(entrant), _) => Reason::Native(entrant.name.clone()),
                (None, Some(store)) if store.bout(id, manifest)?.is_some() => {
                    if store.has_replays(id, manifest) {
                        continue;
                    }
                    Reason::ReplayLost
                }
                _ if manifest.hill.is_some() => Reason::NextRun,
                _ => previous.as_ref().map_or(Reason::FirstRun, |previous| {
                    what_changed(previous, manifest, &fixture)
                }),
            };
            missing.push((fixture, reason));
        }
        Ok(Self { total, missing, previous })
    }

    /// Plays what is missing, stores each bout as it ends, and then the standings and exports.
    ///
    /// `on_bout` is told how many of the missing bouts each one settles.
    pub fn carry_out(
        self,
        crew: &dyn Crew,
        field: &Field,
        mut manifest: Manifest,
        store: &Store,
        on_bout: impl Fn(usize) + Sync,
    ) -> Result<(Results, Vec<Unplayed>), Error> {
        store.set_manifest(&manifest)?;
        let unplayed = self.play(crew, field, &manifest, store, on_bout)?;
        // An older result may be stored under the id of an `exec:` bout that failed this time.
        let identify = manifest.identifier();
        let failed: BTreeSet<BoutId> =
            unplayed.iter().map(|bout| identify(&bout.fixture).0).collect();
        drop(identify);
        let results = Results::load(&manifest, |id| {
            if failed.contains(&id) { Ok(None) } else { store.bout(id, &manifest) }
        })?;
        for (name, contents) in results.exports() {
            store.export(name, &contents)?;
        }
        manifest.standings = unplayed.is_empty().then(|| results.standings.clone());
        store.set_manifest(&manifest)?;
        Ok((results, unplayed))
    }

    pub(crate) fn play(
        self,
        crew: &dyn Crew,
        field: &Field,
        manifest: &Manifest,
        store: &Store,
        on_bout: impl Fn(usize) + Sync,
    ) -> Result<Vec<Unplayed>, Error> {
        let identify = manifest.identifier();
        let (mut distinct, mut sharers) = (Vec::new(), BTreeMap::<BoutId, Vec<Fixture>>::new());
        for (fixture, _) in self.missing {
            let (id, first) = identify(&fixture);
            let sharing = sharers.entry(id).or_default();
            distinct.extend(sharing.is_empty().then(|| fixture.rotated(first)));
            sharing.push(fixture);
        }
        let venue = Recording { crew, field, manifest, store, identify: &identify };
        let played = play_bouts(&venue, &distinct, |bout| {
            let id = identify(&bout.fixture).0;
            store.add_bout(id, &bout.verdict, &bout.games).map_err(|error| error.to_string())?;
            on_bout(sharers[&id].len());
            Ok(())
        });
        let for_each_sharer = |failure: Unplayed| {
            sharers[&identify(&failure.fixture).0]
                .iter()
                .map(move |fixture| Unplayed { fixture: fixture.clone(), ..failure.clone() })
        };
        Ok(played
            .map_err(Error::Host)?
            .into_iter()
            .filter_map(Result::err)
            .flat_map(for_each_sharer)
            .collect())
    }
}

fn what_changed(before: &Manifest, now: &Manifest, fixture: &Fixture) -> Reason {
    let (old, new) = (&before.terms, &now.terms);
    let settings = [
        (old.game != new.game, "game"),
        (old.runtime != new.runtime, "runtime version"),
        (old.rules_version != new.rules_version || old.rules != new.rules, "rules"),
        (old.limits != new.limits, "limits"),
        (before.seed != now.seed, "seed"),
        (before.numbers != now.numbers, "contestants' numbers"),
        (before.schedule.seats != now.schedule.seats, "number of seats"),
    ];
    if let Some((_, what)) = settings.into_iter().find(|&(has_changed, _)| has_changed) {
        return Reason::Changed(what);
    }
    for entrant in fixture.entrants.iter().map(|&entrant| &now.entrants[entrant]) {
        match before.entrant(&entrant.name) {
            Some((_, old)) if old == entrant => {}
            Some(_) => return Reason::ChangedEntrant(entrant.name.clone()),
            None => return Reason::NewEntrant(entrant.name.clone()),
        }
    }
    if before.standings.is_some() || fixture.position >= before.schedule.positions {
        Reason::Grown
    } else {
        Reason::Unfinished
    }
}

/// A field whose crew writes each game's replay into a store.
struct Recording<'a, F> {
    crew: &'a dyn Crew,
    field: &'a Field,
    manifest: &'a Manifest,
    store: &'a Store,
    identify: F,
}

impl<F: Fn(&Fixture) -> (BoutId, usize) + Sync> Venue for Recording<'_, F> {
    fn play(&self, fixture: &Fixture) -> Result<Vec<GameRecord>, Interruption> {
        let id = (self.identify)(fixture).0;
        let files = |game| GameFiles {
            replay: self.store.draft_path(id, game),
            notes: notes_path(&self.store.replay_path(id, game)),
        };
        self.crew.play(&Assignment {
            contest: &self.field.contest,
            terms: &self.manifest.terms,
            position: self.field.draw.position(fixture.position),
            bots: self.field.seated(&fixture.entrants),
            files: (0..self.manifest.games_per_bout()).map(files).collect(),
        })
    }

    fn judge(&self, games: &[Outcome]) -> Verdict {
        self.field.contest.judge(games)
    }

    fn spread(&self, count: usize, attempt: &Attempt) {
        self.crew.spread(count, attempt);
    }
}
