//! `arena verify`: checks a results folder or a site's data, trusting nothing in it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::path::Path;

use arena_referee::GameRecord;
use arena_store::{Archive, BoutId, Entrant, Store, StoredBout, hash_file};
use arena_tournament::Fixture;
use arena_tournament::hill::{Run, first_break};
use rayon::prelude::*;

use crate::{Contest, Error, Field, Host, RUNTIME, Replay, Results, Source, files_by_hash};

/// Results that are ready to be checked.
pub struct Audit<'a> {
    archive: &'a Archive,
    contest: &'a Contest,
    bouts: BTreeMap<BoutId, Fixture>,
    /// The bots, if the games are to be played again.
    field: Option<Field>,
}

impl<'a> Audit<'a> {
    /// Takes what [`Contest::open_archive`] gives.
    pub fn new(contest: &'a Contest, archive: &'a Archive) -> Self {
        Self { archive, contest, bouts: archive.manifest.distinct_bouts(), field: None }
    }

    /// Also plays every game again, with the built-in bots and those under `dir`, found by hash.
    pub fn use_bots(&mut self, host: &Host, dir: &Path) -> Result<(), Error> {
        let runtime = &self.archive.manifest.terms.runtime;
        if runtime != RUNTIME {
            return Err(Error::input(
                "--bots",
                format!(
                    "the games ran on runtime {runtime}, and this is {RUNTIME}; verify without the bots"
                ),
            ));
        }
        let builtins = self.contest.game.builtins.iter().map(|bot| {
            (blake3::hash(bot.module).to_string(), Source::Builtin(bot.name.to_owned()))
        });
        let files = files_by_hash(dir)?.into_iter().map(|(hash, path)| (hash, Source::File(path)));
        let sources: BTreeMap<String, Source> = files.chain(builtins).collect();

        let admit = |entrant: &Entrant| {
            let hash = entrant.blake3.as_deref().unwrap_or("none, since it was an exec: seat");
            let missing = || {
                Error::Host(format!(
                    "{}: no file there is the bot {:?}, whose hash is {hash}; even other line endings make another file",
                    dir.display(),
                    entrant.name
                ))
            };
            let source = sources.get(hash).ok_or_else(missing)?;
            host.admit_in_class(source, entrant.class.as_deref(), self.contest)
                .map_err(|error| error.at(source.to_string()))
        };
        let bots =
            self.archive.manifest.entrants.par_iter().map(admit).collect::<Result<_, _>>()?;
        self.field = Some(Field::of(self.contest, &self.archive.manifest, bots));
        Ok(())
    }

    /// How many distinct bouts, and how many games, [`Audit::run`] checks.
    pub fn size(&self) -> (usize, usize) {
        (self.bouts.len(), self.bouts.len() * self.archive.manifest.games_per_bout())
    }

    /// Gives everything that is wrong, each starting with the file that it is in.
    pub fn run(&self, on_bout: impl Fn() + Sync) -> Result<Vec<String>, Error> {
        let checked = self
            .bouts
            .par_iter()
            .map(|(&id, fixture)| self.check_bout(id, fixture))
            .inspect(|_| on_bout());
        let mut problems = checked.collect::<Result<Vec<_>, _>>()?.concat();
        problems.extend(self.check_totals());
        Ok(problems)
    }

    fn check_bout(&self, id: BoutId, fixture: &Fixture) -> Result<Vec<String>, Error> {
        let Some(stored) = self.archive.bout(id) else {
            if self.archive.manifest.standings.is_none() {
                return Ok(Vec::new());
            }
            let names: Vec<&str> = fixture
                .entrants
                .iter()
                .map(|&entrant| &*self.archive.manifest.entrants[entrant].name)
                .collect();
            return Ok(vec![self.in_index(&format!(
                "it lacks the bout of {} on position {}",
                names.join(" and "),
                fixture.position
            ))]);
        };
        let mut problems = Vec::new();
        for game in 0..stored.games.len() {
            let path = self.archive.dir().join(Store::replay_name(&id.game(game)));
            if let Err(problem) = self.check_game(&path, fixture, game, stored) {
                problems.push(format!("{}: {problem}", path.display()));
            } else if let Some(field) = &self.field
                && self.play_again(field, fixture, game)?.public() != stored.games[game].public()
            {
                problems.push(format!("{}: the bots play this game differently", path.display()));
            }
        }
        let outcomes: Vec<_> = stored.games.iter().map(GameRecord::outcome).collect();
        if problems.is_empty() && self.contest.judge(&outcomes) != stored.verdict {
            problems.push(
                self.in_index(&format!("the verdict of bout {id} does not follow from its games")),
            );
        }
        Ok(problems)
    }

    fn check_game(
        &self,
        path: &Path,
        fixture: &Fixture,
        game: usize,
        stored: &StoredBout,
    ) -> Result<(), String> {
        let unreadable = |error| format!("cannot read it: {error}");
        let replay = Replay::open(path).map_err(unreadable)?.map_err(|error| error.to_string())?;
        let expected = self.archive.manifest.header(fixture, game);
        if (&replay.header.terms, replay.header.position, &replay.header.seats)
            != (&expected.terms, expected.position, &expected.seats)
        {
            return Err("it is the replay of another game".to_owned());
        }
        if replay.play_back(None).map_err(|error| error.to_string())? != stored.games[game].public()
        {
            return Err(format!("its result is not the one in {}", self.index_name()));
        }
        if hash_file(path).map_err(unreadable)? != stored.replays[game] {
            return Err(format!(
                "it has been changed: its hash is not the one in {}",
                self.index_name()
            ));
        }
        Ok(())
    }

    fn play_again(
        &self,
        field: &Field,
        fixture: &Fixture,
        game: usize,
    ) -> Result<GameRecord, Error> {
        field.play_game(&fixture.seating(game), fixture.position).map_err(|error| {
            Error::Host(format!(
                "{}: {}",
                self.archive.manifest.entrants[fixture.seating(game)[error.seat]].name,
                error.cause
            ))
        })
    }

    fn check_totals(&self) -> Vec<String> {
        let Some(standings) = &self.archive.manifest.standings else {
            return vec![self.in_index("the last run did not finish; `arena run` goes on with it")];
        };
        let results = Results::of(self.archive);
        let mut problems = Vec::from_iter(
            (results.standings != *standings)
                .then(|| self.in_index("the standings do not follow from the bouts")),
        );
        problems.extend(self.check_history().into_iter().chain(self.check_run_seed()));

        for (name, expected) in
            results.exports().into_iter().filter(|_| !self.archive.is_earlier_run)
        {
            // The exports are a convenience, and may have been deleted.
            let path = self.archive.dir().join(name);
            if path.is_file() && !has_text(&path, &expected) {
                problems.push(format!("{}: it does not follow from the bouts", path.display()));
            }
        }
        problems
    }

    fn check_run_seed(&self) -> Option<String> {
        let (manifest, secret) = (&self.archive.manifest, self.archive.hill_seed.as_ref()?);
        let number = manifest.hill.as_ref()?.number;
        (manifest.seed != Some(Run::seed(secret, number))).then(|| {
            self.in_index(&format!("the seed of run {number} does not follow from the hill's"))
        })
    }

    fn check_history(&self) -> Option<String> {
        let (manifest, history) = (&self.archive.manifest, &self.archive.history);
        let number =
            manifest.hill.as_ref().filter(|_| !self.archive.is_earlier_run)?.number as usize;
        let ends_here = history.len() == number && history.last() == Some(&manifest.in_brief());
        let broken = first_break(history).or((!ends_here).then_some(number))?;
        Some(
            self.in_index(&format!("run {broken} of the hill does not follow from the one before")),
        )
    }

    fn index_name(&self) -> impl Display {
        self.archive.index().file_name().unwrap_or_default().display()
    }

    fn in_index(&self, problem: &str) -> String {
        format!("{}: {problem}", self.archive.index().display())
    }
}

/// Whether the file holds `expected`, but for the line endings and BOM that Git or an editor adds.
pub fn has_text(path: &Path, expected: &[u8]) -> bool {
    let is_kept = |byte: &&u8| **byte != b'\r';
    path.metadata().is_ok_and(|it| it.is_file() && it.len() <= 2 * expected.len() as u64 + 3)
        && fs::read(path).is_ok_and(|found| {
            let found = found.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&found);
            found.iter().filter(is_kept).eq(expected.iter().filter(is_kept))
        })
}
