//! Takes a tournament from one round to the next, whatever its format.

use arena_host::{Executor, Ruleset};
use arena_store::{Manifest, PublicValue, Refused, Store};
use arena_tournament::{Format, Lineup, MAX_BOUTS, PastRound, Schedule, Structure};

use crate::{AdmittedEntry, Error, Field, Plan, RoundReport};

/// A tournament that is ready to be played.
pub struct Tournament {
    pub name: String,
    pub structure: Structure,
    pub ruleset: Ruleset,
    pub seed: String,
    /// The shares of the draw, sorted.
    pub numbers: Vec<i64>,
    /// What one of the numbers stands for, if one comes from outside.
    pub public_value: Option<PublicValue>,
    /// See [`Manifest::replaced_games`].
    pub replaced_games: Vec<String>,
    /// See [`Manifest::house_bots`].
    pub house_bots: Vec<String>,
    pub schedule: Schedule,
    /// In the order in which they entered.
    pub entries: Vec<AdmittedEntry>,
    /// Those that are left out, in order of name.
    pub refused: Vec<Refused>,
}

impl Tournament {
    /// Plays rounds into `store`, and reports on the last. It stops when the format has no more,
    /// when a round lacks a bout, or when an endless format has had so many `runs`.
    ///
    /// `before` sees each plan, and may turn it down. `on_bout` is told how many of the plan's
    /// missing bouts have just been settled.
    pub fn play(
        &self,
        executor: &dyn Executor,
        store: &Store,
        runs: u32,
        mut before: impl FnMut(&Plan) -> Result<(), Error>,
        on_bout: impl Fn(usize) + Sync,
    ) -> Result<RoundReport, Error> {
        let mut runs_left = runs;
        loop {
            let mut plan = self.plan(Some(store))?;
            before(&plan)?;
            plan.keep_programs(store)?;
            let unplayed = loop {
                store.set_manifest(&plan.manifest)?;
                let unplayed = plan.play_missing(executor, store, &on_bout)?;
                (plan.notices, plan.previous) = Default::default();
                if !(unplayed.is_empty() && plan.go_on(store)?) {
                    break unplayed;
                }
                before(&plan)?;
            };
            let report = plan.conclude(store, unplayed)?;
            runs_left = runs_left.saturating_sub(1);
            if runs_left == 0 || !(self.structure.format.is_endless() && report.unplayed.is_empty())
            {
                return Ok(report);
            }
        }
    }

    /// What [`Tournament::play`] would begin with: the first round that `store` lacks some of.
    pub fn plan(&self, store: Option<&Store>) -> Result<Plan, Error> {
        const HAS_ONE: &str = "every format has a round to begin with";
        store.into_iter().try_for_each(|store| self.check_may_use(store))?;
        if self.structure.format.is_endless() {
            return Ok(self.plan_next_run(store)?.expect(HAS_ONE));
        }
        let (manifest, field) =
            self.next_round(self.entries.iter().collect(), &self.seed, &[]).expect(HAS_ONE);
        let mut plan = Plan::new(manifest, field, store)?;
        while let Some(store) = store
            && plan.missing_count() == 0
            && plan.go_on(store)?
        {}

        let (wanted, entrants) = (self.structure, self.entries.len());
        let possible = wanted.for_entrants(entrants);
        if wanted.rounds > possible.rounds || wanted.playoff > possible.playoff {
            plan.notices
                .push(format!("With only {entrants} entrants, this is {}.", possible.describe()));
        }
        Ok(plan)
    }

    /// The round that `entries` play after those `so_far`.
    pub(crate) fn next_round(
        &self,
        mut entries: Vec<&AdmittedEntry>,
        seed: &str,
        so_far: &[PastRound],
    ) -> Option<(Manifest, Field)> {
        let names: Vec<&str> = entries.iter().map(|it| &*it.entrant.name).collect();
        let lineup = Lineup {
            names: &names,
            bots: &Vec::from_iter(entries.iter().map(|it| it.entrant.lot())),
            house_bots: &self.house_bots,
            rounds: self.structure.rounds,
            playoff: self.structure.playoff,
            seed,
            numbers: &self.numbers,
            schedule: self.schedule,
            seats_are_equal: self.ruleset.game.seats_are_equal,
        };
        let round = self.structure.format.next_round(&lineup, so_far)?;
        entries.sort_by_key(|it| &it.entrant.name);
        let field =
            Field::of(&self.ruleset, &round, entries.iter().map(|it| it.bot.clone()).collect());
        let manifest = Manifest {
            name: self.name.clone(),
            terms: self.ruleset.terms().clone(),
            guards: self.ruleset.limits.guards,
            round,
            public_value: self.public_value.clone(),
            replaced_games: self.replaced_games.clone(),
            house_bots: self.house_bots.clone(),
            entrants: entries.iter().map(|it| it.entrant.clone()).collect(),
            refused: self.refused.clone(),
            standings: None,
        };
        Some((manifest, field))
    }

    /// A history of runs shares its folder with nothing else.
    fn check_may_use(&self, store: &Store) -> Result<(), Error> {
        let held = if self.structure.format.is_endless() {
            store.manifest()?
        } else {
            store.last_run()?
        };
        match held.map(|it| it.round.format()).filter(|&it| it != self.structure.format) {
            Some(held) => {
                let problem = format!(
                    "it holds a {}; give the {} another folder, with --out",
                    held.noun(),
                    self.structure.format.noun()
                );
                Err(Error::input(store.dir().display(), problem))
            }
            None => Ok(()),
        }
    }

    /// On failure, gives the setting to blame and the problem.
    pub(crate) fn check_size(&self) -> Result<(), (&'static str, String)> {
        let (needed, entrants) = (self.schedule.seats, self.entries.len());
        if entrants < needed {
            let problem = format!(
                "a tournament needs at least {needed} entrants, and this has {entrants}; add a [[bots]] table with a name and a source"
            );
            return Err(("bots", problem));
        }
        let may_be_swiss = self.structure.format == Format::RoundRobin && needed == 2;
        let advice = if may_be_swiss { ", or set format = \"swiss\"" } else { "" };
        let first = self.next_round(self.entries.iter().collect(), &self.seed, &[]);
        match first.map_or(0, |(manifest, _)| manifest.round.most_bouts(entrants)) {
            ..=MAX_BOUTS => Ok(()),
            bouts => Err((
                "positions",
                format!(
                    "this makes {bouts} bouts, and the limit is {MAX_BOUTS}; lower `positions`{advice}"
                ),
            )),
        }
    }
}
