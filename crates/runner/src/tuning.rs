//! Plays the trials of a search for parameters, and then tests what it found.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use arena_game::Seed;
use arena_host::Params;
use arena_tournament::config::Config;
use arena_tournament::sprt::{Decision, Sprt};
use arena_tournament::spsa::{Range, Search};
use arena_tournament::{Bout, Draw, Fixture, Record};

use crate::duels::{batch_size, derived_seed};
use crate::{Duels, Error};

/// A search gives up after so many trials, if all were tied and the bot had a fault in each bout.
const FUTILE_TRIALS: u32 = 20;

/// Tunes entrant 0 of its duels, against the other entrants or else against itself.
pub struct Tuner<'a> {
    duels: &'a Duels,
    config: &'a Config,
    /// Where results are kept, so that a tuning that is run again goes on where it stopped.
    journals: Option<PathBuf>,
    pub progress: Tuning,
    /// Those that had a fault, by the entrants of `duels`.
    pub faulty_bouts: Vec<Bout>,
    /// Whether the tuned bot has played a bout without a fault.
    has_sound_bout: bool,
}

/// What a tuning has found so far.
#[derive(Clone, Debug, Default)]
pub struct Tuning {
    /// The best values of the tuned parameters.
    pub params: Params,
    /// Of the search.
    pub bouts: u32,
    /// Of the search and the test, those whose results an earlier run had left.
    pub resumed_bouts: u32,
    /// Of the search's trials, from the side of each one's first version.
    pub trials: Record,
    /// Of the tuned bot against the bot as it was given.
    pub test: Record,
    pub decision: Option<Decision>,
}

/// One series of trials, each on the position with its number.
struct Series {
    draw: Draw,
    results: BTreeMap<u32, Ordering>,
    journal: Option<(PathBuf, File)>,
}

impl<'a> Tuner<'a> {
    pub fn new(duels: &'a Duels, config: &'a Config, cache: Option<&Path>) -> Self {
        // A native program may have changed with nothing to show it.
        let is_known = duels.field.bots.iter().all(|it| it.hash().is_some())
            && !duels.field.ruleset.terms().has_native_game();
        let journals = cache.filter(|_| is_known).map(|it| it.join("tuning"));
        Self {
            duels,
            config,
            journals,
            progress: Tuning::default(),
            faulty_bouts: Vec::new(),
            has_sound_bout: false,
        }
    }

    /// Whether it would go on where it stopped.
    pub fn can_resume(&self) -> bool {
        self.journals.is_some()
    }

    /// Plays at most so many `bouts`, and leaves the best values in its progress.
    pub fn search(
        &mut self,
        ranges: Vec<Range>,
        bouts: u32,
        report: &impl Fn(&Tuning),
    ) -> Result<(), Error> {
        let (mut series, total) =
            (self.series(&format!("search {ranges:?}")), bouts / self.bouts_per_trial());
        let mut search = Search::new(
            ranges,
            self.duels.field.bots[0].params(),
            Seed::from_text(&self.config.seed),
        );
        self.progress.params = search.best();
        while search.trials() < total && !self.has_given_up() {
            report(&self.progress);
            let trials = search.next_trials(total);
            self.play(&mut series, trials.iter().map(|it| (it.number, it.versions.clone())))?;
            for trial in &trials {
                search.learn(trial, series.results[&trial.number]);
                self.progress.trials.add_result(series.results[&trial.number]);
            }
            (self.progress.params, self.progress.bouts) =
                (search.best(), search.trials() * self.bouts_per_trial());
        }
        if let Some((path, _)) = series.journal.filter(|_| self.has_only_faults()) {
            // A journal has no faults, so a run that resumed from this one could not name them.
            let _ = fs::remove_file(path);
        }
        Ok(())
    }

    /// Whether the search stopped because the bot's faults left it nothing to learn from.
    pub fn has_given_up(&self) -> bool {
        self.progress.trials.bouts() >= FUTILE_TRIALS && self.has_only_faults()
    }

    fn has_only_faults(&self) -> bool {
        let trials = self.progress.trials;
        trials.ties == trials.bouts() && !self.faulty_bouts.is_empty() && !self.has_sound_bout
    }

    /// Plays the best values against the given ones on new positions, until `test` decides.
    pub fn test(
        &mut self,
        test: &Sprt,
        max_trials: u32,
        report: &impl Fn(&Tuning),
    ) -> Result<(), Error> {
        let versions = [self.progress.params.clone(), Params::new()];
        let mut series = self.series(&format!("test {versions:?}"));
        for number in 0..max_trials {
            if !series.results.contains_key(&number) {
                report(&self.progress);
                let batch = (number..max_trials).take(batch_size());
                self.play(&mut series, batch.map(|it| (it, versions.clone())))?;
            }
            self.progress.test.add_result(series.results[&number]);
            self.progress.decision = test.decide(self.progress.test);
            if self.progress.decision.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Against a field, both versions meet the same opponent on the same position.
    fn bouts_per_trial(&self) -> u32 {
        if self.duels.names.len() > 1 { 2 } else { 1 }
    }

    fn series(&mut self, purpose: &str) -> Series {
        let field = &self.duels.field;
        let seed = derived_seed(&format!("{} {purpose}", self.config.seed), &field.bots);
        let identity = serde_json::json!([
            seed,
            self.config.numbers(),
            field.ruleset.terms(),
            Vec::from_iter(field.bots.iter().map(|it| it.identity()))
        ]);
        let path = self
            .journals
            .as_ref()
            .map(|it| it.join(blake3::hash(identity.to_string().as_bytes()).to_string()));

        let text = path.as_ref().and_then(|it| fs::read_to_string(it).ok()).unwrap_or_default();
        // A line that was cut short has no result.
        let entry = |line: &str| {
            let (number, result) = line.split_once(' ')?;
            Some((
                number.parse().ok()?,
                ["lost", "tied", "won"].iter().position(|&it| it == result)?.cmp(&1),
            ))
        };
        let results = BTreeMap::from_iter(text.lines().filter_map(entry));
        self.progress.resumed_bouts += results.len() as u32 * self.bouts_per_trial();
        let open = |path: PathBuf| {
            fs::create_dir_all(arena_disk::folder_of(&path)).ok()?;
            let file = File::options().create(true).append(true).open(&path).ok()?;
            Some((path, file))
        };
        let journal = path.and_then(open);
        self.journals.take_if(|_| journal.is_none());
        Series { draw: Draw::new(&seed, self.config.numbers()), results, journal }
    }

    /// Plays those of `trials` that have no result yet.
    fn play(
        &mut self,
        series: &mut Series,
        trials: impl Iterator<Item = (u32, [Params; 2])>,
    ) -> Result<(), Error> {
        let mut duels = self.duels.on_positions(series.draw.clone());
        let (opponents, mut fixtures) = (self.duels.names.len() - 1, Vec::new());
        for (position, versions) in trials.filter(|it| !series.results.contains_key(&it.0)) {
            let versions = versions.map(|it| duels.add_version(it));
            let pairs = match (position as usize).checked_rem(opponents) {
                Some(turn) => versions.map(|it| vec![it, 1 + turn]).into(),
                None => vec![versions.into()],
            };
            fixtures.extend(pairs.into_iter().map(|entrants| Fixture { entrants, position }));
        }

        let bouts = duels.play(&fixtures, || {})?;
        for trial in bouts.chunks(self.bouts_per_trial() as usize) {
            let fared = |bout: &Bout| bout.verdict.ranks[1].cmp(&bout.verdict.ranks[0]);
            let result = fared(&trial[0]).cmp(&trial.get(1).map_or(Ordering::Equal, fared));
            let (number, word) =
                (trial[0].fixture.position, ["lost", "tied", "won"][(result as i8 + 1) as usize]);
            series.results.insert(number, result);
            // At worst the trial is played again.
            let _ = series
                .journal
                .as_mut()
                .map(|(_, file)| file.write_all(format!("\n{number} {word}").as_bytes()));
        }
        for mut bout in bouts {
            bout.fixture.entrants.iter_mut().filter(|it| **it > opponents).for_each(|it| *it = 0);
            self.has_sound_bout |=
                bout.seats().all(|(.., entrant, seat)| entrant != 0 || seat.fault.is_none());
            if bout.games.iter().any(|game| game.has_fault()) {
                self.faulty_bouts.push(bout);
            }
        }
        Ok(())
    }
}
