//! A tournament with no end, such as a hill: its results folder holds a history of runs.

use std::collections::BTreeMap;

use arena_host::Executor;
use arena_store::{Entrant, Manifest, Store};
use arena_tournament::Draw;

use crate::{AdmittedEntry, Error, Field, Plan, Tournament};

impl Tournament {
    /// Works out the next run from the last one and from who is entered now. A `store` that can be
    /// written fixes the seed of all runs.
    pub(crate) fn plan_next_run(&self, store: Option<&Store>) -> Result<Option<Plan>, Error> {
        let (entered, mut notices) = (self.entries_by_name(), Vec::new());
        let last = store.map(Store::last_run).transpose()?.flatten();
        if let Some((store, last)) = store.zip(last.as_ref()) {
            self.check_unchanged(last)
                .map_err(|problem| Error::input(store.dir().display(), problem))?;
        }

        let proposed = Draw::new(&self.seed, self.numbers.iter().copied()).hill_seed().to_string();
        let seed = store.map(|it| it.hill_seed(&proposed)).transpose()?.unwrap_or(proposed.clone());
        if seed != proposed {
            notices.push(
                "A hill keeps the seed that it began with, so the new seed or numbers are ignored."
                    .to_owned(),
            );
        }
        let is_entered =
            |old: &Entrant| entered.get(&*old.name).is_some_and(|it| it.entrant == *old);
        let current = store.map(Store::manifest).transpose()?.flatten();
        let mut interrupted = current.filter(|it| it.standings.is_none());
        if interrupted.take_if(|run| !run.entrants.iter().all(is_entered)).is_some() {
            notices.push(
                "An entry of the interrupted run has left or changed, so that run starts again."
                    .to_owned(),
            );
        }
        if last.as_ref().is_some_and(|last| last.terms.program != self.ruleset.terms().program) {
            notices.push("The game's file is not that of the last run.".to_owned());
        } else if last.as_ref().is_some_and(|last| last.terms != *self.ruleset.terms()) {
            notices.push(
                "The rules, the limits or the runtime are not those of the last run.".to_owned(),
            );
        }
        let entries = match &interrupted {
            Some(run) => {
                notices.push("Going on with the run that was interrupted.".to_owned());
                let order = run.round.order(run.entrants.len());
                order.into_iter().map(|it| entered[&*run.entrants[it].name]).collect()
            }
            None => {
                let standings = last.iter().flat_map(|last| last.standings.iter().flatten());
                let retired = standings.filter(|it| !entered.contains_key(&*it.name));
                notices.extend(retired.map(|it| format!("{} has retired.", it.name)));
                self.entries.iter().collect()
            }
        };

        let so_far = last.and_then(|it| it.as_past_round());
        let Some((manifest, field)) = self.next_round(entries, &seed, so_far.as_slice()) else {
            return Ok(None);
        };
        let mut plan = Plan::new(manifest, field, store)?;
        plan.notices = notices;
        Ok(Some(plan))
    }

    /// Plays again those bouts of finished runs whose replays are lost, and says how many.
    ///
    /// It passes over a run whose rules, or some of whose entries, are no longer the tournament's.
    pub fn restore_replays(&self, executor: &dyn Executor, store: &Store) -> Result<usize, Error> {
        let (entered, mut restored) = (self.entries_by_name(), 0);
        let bot = |old: &Entrant| {
            let entry =
                entered.get(&*old.name).filter(|it| it.entrant == *old && old.blake3.is_some())?;
            Some(entry.bot.clone())
        };
        for run in store.runs() {
            let run = run?;
            let ruleset = self.ruleset.on_runtime_of(&run.terms);
            if !run.distinct_bouts().into_keys().all(|id| store.has_replays(id, &run))
                && run.terms == *ruleset.terms()
                && !run.terms.has_native_game()
                && let Some(bots) = run.entrants.iter().map(bot).collect()
            {
                let (names, field) = (run.names(), Field::of(&ruleset, &run.round, bots));
                let plan = Plan::new(run, field, Some(store))?;
                restored += plan.missing_count();
                let unplayed = plan.play_missing(executor, store, |_| {})?;
                if let Some(cause) = unplayed.iter().find_map(|it| it.explain(&names)) {
                    return Err(Error::Host(cause));
                }
            }
        }
        Ok(restored)
    }

    fn entries_by_name(&self) -> BTreeMap<&str, &AdmittedEntry> {
        self.entries.iter().map(|it| (&*it.entrant.name, it)).collect()
    }

    /// An entry that has a place keeps its name and its file, and is not refused.
    fn check_unchanged(&self, last: &Manifest) -> Result<(), String> {
        if last.terms.game != self.ruleset.terms().game {
            return Err(format!(
                "it holds a hill of {}; start the new hill in another folder, with --out",
                last.terms.game
            ));
        }
        let entered = self.entries_by_name();
        let newcomers =
            || entered.values().map(|it| &it.entrant).filter(|it| last.entrant(&it.name).is_none());
        for old in last
            .entrants
            .iter()
            .filter(|old| !entered.contains_key(&*old.name) && old.blake3.is_some())
        {
            if let Some(new) =
                newcomers().find(|new| (&new.blake3, &new.params) == (&old.blake3, &old.params))
            {
                return Err(format!(
                    "{0} is the same file as {1}, which is on the hill and would lose its place. Restore the name, or keep \
                     it with a [[bots]] table that has name = {1:?}; to start it again, retire it for one run first",
                    new.name, old.name
                ));
            }
        }
        let problem = |old: &Entrant| {
            let name = &old.name;
            let what = match entered.get(&**name).map(|it| &it.entrant) {
                Some(new)
                    if (&new.blake3, &new.class, &new.params)
                        != (&old.blake3, &old.class, &old.params) =>
                {
                    "has changed".to_owned()
                }
                Some(_) => return None,
                None => format!(
                    "is now refused ({})",
                    self.refused.iter().find(|it| it.name == *name)?.reason
                ),
            };
            Some(format!("{name} is on the hill, and its source {what}"))
        };
        match last.entrants.iter().filter_map(problem).collect::<Vec<_>>() {
            problems if problems.is_empty() => Ok(()),
            problems => Err(format!(
                "{}. An entry cannot be replaced: restore it, or retire it with withdrawn = true and enter the \
                 new version under a new name",
                problems.join("; ")
            )),
        }
    }
}
