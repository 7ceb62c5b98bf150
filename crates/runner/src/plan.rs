//! Which bouts a results folder lacks, why, and playing them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use arena_game::Verdict;
use arena_host::{Executor, GameFiles};
use arena_store::{BoutId, Manifest, Store};
use arena_tournament::{Bout, Fixture, Format};

use crate::results::as_scheduled;
use crate::{Error, Field, KeptBuiltins, KeptGames, KeptInterpreters, Results, Unplayed};

/// What has to be done for one round.
pub struct Plan {
    pub manifest: Manifest,
    /// By fixture, why its bout is not stored. Millions may share one reason.
    reasons: Vec<Option<Arc<Reason>>>,
    /// In a tournament of stages, the bouts that this round was worked out from.
    known: HashMap<Fixture, Verdict>,
    /// What the organiser should hear of.
    pub notices: Vec<String>,
    /// The round that the folder last played, if it has results that this one could reuse.
    pub previous: Option<Manifest>,
    pub(crate) field: Field,
}

/// A round, as far as it could be played.
pub struct RoundReport {
    pub manifest: Manifest,
    pub results: Results,
    pub unplayed: Vec<Unplayed>,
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
    #[error("the game runs outside the sandbox, so its results are never reused")]
    NativeGame,
    #[error("the schedule has grown")]
    Grown,
    #[error("earlier results or the settings now give other pairings")]
    PairedAnew,
    #[error("a replay file is missing")]
    ReplayLost,
    #[error("the last run did not get to it")]
    Unfinished,
}

impl Plan {
    pub(crate) fn new(
        manifest: Manifest,
        field: Field,
        store: Option<&Store>,
    ) -> Result<Self, Error> {
        let is_endless = manifest.round.format().is_endless();
        let previous = match store {
            Some(store) if !is_endless && store.has_bouts()? => store.manifest()?,
            _ => None,
        };
        let (reasons, known, notices) = Default::default();
        let mut plan = Self { manifest, reasons, known, notices, previous, field };
        plan.survey(store)?;
        Ok(plan)
    }

    /// How many bouts the round has.
    pub fn total(&self) -> usize {
        self.reasons.len()
    }

    /// The bouts that are not stored. Between identical files, several are one bout.
    pub fn missing(&self) -> impl Iterator<Item = (Fixture, &Reason)> {
        self.manifest
            .fixtures()
            .zip(&self.reasons)
            .filter_map(|(fixture, reason)| Some((fixture, reason.as_deref()?)))
    }

    pub fn missing_count(&self) -> usize {
        self.reasons.iter().flatten().count()
    }

    fn survey(&mut self, store: Option<&Store>) -> Result<(), Error> {
        let Self { manifest, reasons, known, previous, .. } = self;
        let (identify, mut distinct) = (manifest.identifier(), BTreeSet::<Arc<Reason>>::new());
        let reason = |fixture: Fixture| {
            let native = fixture
                .entrants
                .iter()
                .map(|&entrant| &manifest.entrants[entrant])
                .find(|it| it.blake3.is_none());
            let reason = match (native, store.map(|store| (store, identify(&fixture).0))) {
                _ if known.contains_key(&fixture) => return Ok(None),
                _ if manifest.terms.has_native_game() => Reason::NativeGame,
                (Some(entrant), _) => Reason::Native(entrant.name.clone()),
                (None, Some((store, id))) if store.bout(id, manifest)?.is_some() => {
                    if store.has_replays(id, manifest) {
                        return Ok(None);
                    }
                    Reason::ReplayLost
                }
                _ if manifest.round.format().is_endless() => Reason::NextRun,
                _ => previous.as_ref().map_or(Reason::FirstRun, |previous| {
                    what_changed(previous, manifest, &fixture)
                }),
            };
            let shared = distinct.get(&reason).cloned().unwrap_or_else(|| reason.into());
            distinct.insert(shared.clone());
            Ok::<_, Error>(Some(shared))
        };
        *reasons = manifest.fixtures().map(reason).collect::<Result<_, _>>()?;
        Ok(())
    }

    /// Becomes the plan of the following round, if the tournament has one. `store` has all of this round.
    pub(crate) fn go_on(&mut self, store: &Store) -> Result<bool, Error> {
        let Self { manifest, known, .. } = self;
        if manifest.round.stages().is_none() {
            return Ok(false);
        }
        let identify = manifest.identifier();
        let bout = |fixture: Fixture| {
            if !known.contains_key(&fixture) {
                let (id, first) = identify(&fixture);
                let stored = store.bout(id, manifest)?.ok_or_else(|| {
                    Error::Host(format!("{}: bout {id} has gone", store.dir().display()))
                })?;
                known.insert(fixture.clone(), as_scheduled(&fixture, first, stored).verdict);
            }
            Ok(Bout { verdict: known[&fixture].clone(), fixture, games: Vec::new() })
        };
        let bouts = manifest.fixtures().map(bout).collect::<Result<Vec<_>, Error>>()?;
        drop(identify);
        let Some(round) = manifest.round.following(&manifest.names(), &bouts) else {
            return Ok(false);
        };
        manifest.round = round;
        self.survey(Some(store)).map(|()| true)
    }

    /// Has `store` keep all that the games need besides the bots' own files.
    pub(crate) fn keep_programs(&self, store: &Store) -> Result<(), Error> {
        let kept = KeptBuiltins::new(&self.field.ruleset.game, store.dir());
        self.field.bots.iter().filter_map(|bot| bot.builtin()).try_for_each(|it| kept.keep(it))?;
        if let Some(interpreter) = self.field.bots.iter().find_map(|bot| bot.interpreter()) {
            KeptInterpreters::new(store.dir()).keep(interpreter).map_err(Error::Host)?;
        }
        KeptGames::new(store.dir()).keep(&self.field.ruleset.game)
    }

    /// Stores the exports, and the standings unless some bouts are `unplayed`.
    pub(crate) fn conclude(
        self,
        store: &Store,
        unplayed: Vec<Unplayed>,
    ) -> Result<RoundReport, Error> {
        let mut manifest = self.manifest;
        // An older result may be stored under the id of an `exec:` bout that failed this time.
        let failed: BTreeSet<BoutId> = unplayed
            .iter()
            .map(|it| &it.fixture)
            .map(manifest.identifier())
            .map(|(id, _)| id)
            .collect();
        let results = Results::load(&manifest, |id| {
            if failed.contains(&id) { Ok(None) } else { store.bout(id, &manifest) }
        })?;
        for (name, contents) in results.exports(&manifest.round) {
            store.export(name, &contents)?;
        }
        manifest.standings = unplayed.is_empty().then(|| results.standings.clone());
        store.set_manifest(&manifest)?;
        Ok(RoundReport { manifest, results, unplayed })
    }

    /// Stores each bout as it ends. `on_bout` is told how many of the missing bouts each one settles.
    pub(crate) fn play_missing(
        &self,
        executor: &dyn Executor,
        store: &Store,
        on_bout: impl Fn(usize) + Sync,
    ) -> Result<Vec<Unplayed>, Error> {
        let identify = self.manifest.identifier();
        let (mut distinct, mut sharers) = (Vec::new(), BTreeMap::<BoutId, Vec<Fixture>>::new());
        for (fixture, _) in self.missing() {
            let (id, first) = identify(&fixture);
            let sharing = sharers.entry(id).or_default();
            distinct.extend(sharing.is_empty().then(|| fixture.rotated(first)));
            sharing.push(fixture);
        }
        let files = |fixture: &Fixture| {
            let id = identify(fixture).0;
            (0..self.field.games_per_bout)
                .map(|game| GameFiles::at(store.replay_path(id, game)))
                .collect()
        };
        let keep = |bout: Bout| {
            let id = identify(&bout.fixture).0;
            store.add_bout(id, &bout.verdict, &bout.games)?;
            on_bout(sharers[&id].len());
            Ok(())
        };
        let for_each_sharer = |failure: Unplayed| {
            let sharing = sharers[&identify(&failure.fixture).0].iter();
            sharing.map(move |fixture| Unplayed { fixture: fixture.clone(), ..failure.clone() })
        };
        let played = self.field.play_all(executor, &distinct, files, keep)?;
        Ok(played.into_iter().filter_map(Result::err).flat_map(for_each_sharer).collect())
    }
}

fn what_changed(before: &Manifest, now: &Manifest, fixture: &Fixture) -> Reason {
    let (old, new) = (&before.terms, &now.terms);
    let settings = [
        ((&old.game, &old.program) != (&new.game, &new.program), "game"),
        (old.runtime != new.runtime, "runtime version"),
        (old.rules_version != new.rules_version || old.rules != new.rules, "rules"),
        (old.limits != new.limits, "limits"),
        (before.round.seed != now.round.seed, "seed"),
        (before.round.numbers != now.round.numbers, "contestants' numbers"),
        (before.round.schedule.seats != now.round.schedule.seats, "number of seats"),
        (before.round.format() != now.round.format(), "format"),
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
    if now.round.stage_of(fixture.position).is_some_and(|(stage, _)| stage != Format::RoundRobin) {
        if before.round == now.round { Reason::Unfinished } else { Reason::PairedAnew }
    } else if before.standings.is_some() || fixture.position >= before.round.schedule.positions {
        Reason::Grown
    } else {
        Reason::Unfinished
    }
}
