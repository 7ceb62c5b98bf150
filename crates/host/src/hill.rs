//! Works out a hill's next run from its last one and from who is entered now.

use arena_store::{Entrant, Manifest, Store};
use arena_tournament::hill::Run;

use crate::{Crew, Error, Field, Plan};

/// A run that is ready to be planned.
pub struct NextRun {
    pub field: Field,
    pub manifest: Manifest,
    /// What the organiser should hear of.
    pub notices: Vec<String>,
}

impl NextRun {
    /// `field` and `entered` are what [`Field::admit`] gave for a hill. A `store` that can be
    /// written fixes the hill's seed.
    ///
    /// # Errors
    ///
    /// When an entry that is on the hill has changed, or is now refused.
    pub fn new(field: &Field, entered: &Manifest, store: Option<&Store>) -> Result<Self, Error> {
        let arrivals = entered.hill.as_ref().expect("it was admitted to a hill");
        let current = store.map(Store::manifest).transpose()?.flatten();
        if let Some(store) = store.filter(|_| current.as_ref().is_some_and(|it| it.hill.is_none()))
        {
            let problem = "it holds a round robin; give the hill another folder, with --out";
            return Err(Error::input(store.dir().display(), problem));
        }
        let last = store.map(Store::last_run).transpose()?.flatten();
        if let Some((store, last)) = store.zip(last.as_ref()) {
            check_unchanged(last, entered)
                .map_err(|problem| Error::input(store.dir().display(), problem))?;
        }

        let mut notices = Vec::new();
        let proposed = entered.draw().hill_seed().to_string();
        let seed = store.map(|it| it.hill_seed(&proposed)).transpose()?.unwrap_or(proposed.clone());
        if seed != proposed {
            notices.push(
                "A hill keeps the seed that it began with, so the new seed or numbers are ignored."
                    .to_owned(),
            );
        }
        let is_entered =
            |entrant: &Entrant| entered.entrant(&entrant.name).is_some_and(|(_, it)| it == entrant);
        let mut interrupted = current.filter(|it| it.standings.is_none());
        if interrupted.take_if(|run| !run.entrants.iter().all(is_entered)).is_some() {
            notices.push(
                "An entry of the interrupted run has left or changed, so that run starts again."
                    .to_owned(),
            );
        }
        if last.as_ref().is_some_and(|last| last.terms != entered.terms) {
            notices.push("The rules or the limits are not those of the last run.".to_owned());
        }
        let names: Vec<&str> = match &interrupted {
            Some(run) => {
                notices.push("Going on with the run that was interrupted.".to_owned());
                run.hill
                    .iter()
                    .flat_map(|it| &it.order)
                    .map(|&it| &*run.entrants[it].name)
                    .collect()
            }
            None => {
                let standings = last.iter().flat_map(|last| last.standings.iter().flatten());
                let (stayers, retired): (Vec<&str>, _) =
                    standings.map(|it| &*it.name).partition(|name| entered.entrant(name).is_some());
                notices.extend(retired.iter().map(|name| format!("{name} has retired.")));
                let is_new =
                    |name: &&str| last.as_ref().is_none_or(|last| last.entrant(name).is_none());
                let newcomers = arrivals.order.iter().map(|&it| &*entered.entrants[it].name);
                stayers.into_iter().chain(newcomers.filter(is_new)).collect()
            }
        };

        let mut members: Vec<usize> =
            names.iter().filter_map(|name| Some(entered.entrant(name)?.0)).collect();
        let from_the_top = members.clone();
        members.sort_unstable();
        let order = from_the_top.iter().map(|entrant| members.partition_point(|it| it < entrant));
        let number =
            last.as_ref().and_then(|last| last.hill.as_ref()).map_or(1, |run| run.number + 1);
        let manifest = Manifest {
            seed: Some(Run::seed(&seed, number)),
            numbers: Vec::new(),
            hill: Some(Run { number, order: order.collect(), ..*arrivals }),
            entrants: members.iter().map(|&entrant| entered.entrants[entrant].clone()).collect(),
            ..entered.clone()
        };
        let bots = members.iter().map(|&entrant| field.bots[entrant].clone()).collect();
        let field = Field::of(&field.contest, &manifest, bots);
        Ok(Self { field, manifest, notices })
    }
}

/// Plays again those bouts of a hill's finished runs whose replays are lost, and says how many.
///
/// It passes over a run whose rules, or some of whose entries, are no longer those of `entered`.
pub fn restore_replays(
    crew: &dyn Crew,
    field: &Field,
    entered: &Manifest,
    store: &Store,
) -> Result<usize, Error> {
    let mut restored = 0;
    for run in store.runs() {
        let run = run?;
        let bot = |old: &Entrant| {
            let (index, _) = entered
                .entrant(&old.name)
                .filter(|&(_, new)| new == old && new.blake3.is_some())?;
            Some(field.bots[index].clone())
        };

        if !run.distinct_bouts().into_keys().all(|id| store.has_replays(id, &run))
            && run.terms == entered.terms
            && let Some(bots) = run.entrants.iter().map(bot).collect()
        {
            let field = Field::of(&field.contest, &run, bots);
            let plan = Plan::new(&run, Some(store))?;
            restored += plan.missing.len();
            let unplayed = plan.play(crew, &field, &run, store, |_| {})?;
            if let Some(cause) = unplayed.iter().find_map(|it| it.explain(&run.names())) {
                return Err(Error::Host(cause));
            }
        }
    }
    Ok(restored)
}

fn check_unchanged(last: &Manifest, entered: &Manifest) -> Result<(), String> {
    if last.terms.game != entered.terms.game {
        return Err(format!(
            "it holds a hill of {}; start the new hill in another folder, with --out",
            last.terms.game
        ));
    }
    let is_absent = |from: &Manifest, it: &Entrant| from.entrant(&it.name).is_none();
    for old in last.entrants.iter().filter(|old| is_absent(entered, old) && old.blake3.is_some()) {
        if let Some(new) =
            entered.entrants.iter().find(|new| new.blake3 == old.blake3 && is_absent(last, new))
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
        let what = match entered.entrant(name) {
            Some((_, new)) if (&new.blake3, &new.class) != (&old.blake3, &old.class) => {
                "has changed".to_owned()
            }
            None => format!(
                "is now refused ({})",
                entered.refused.iter().find(|it| it.name == *name)?.reason
            ),
            _ => return None,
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
