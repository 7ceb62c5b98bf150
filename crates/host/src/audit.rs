//! `arena verify`: checks a results folder, trusting nothing in it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use arena_referee::GameRecord;
use arena_referee::replay::Recorder;
use arena_store::{BoutId, DATABASE, Entrant, Manifest, Store, StoreError, StoredBout, hash_file};
use arena_tournament::Fixture;
use rayon::prelude::*;

use crate::{Contest, Error, Field, Host, RUNTIME, Replay, Results, Source};

/// How deep into the folder of bots to look.
const MAX_DEPTH: usize = 3;

/// A results folder, ready to be checked.
pub struct Audit {
    store: Store,
    manifest: Manifest,
    contest: Contest,
    /// Each distinct bout, with its games in stored order.
    bouts: BTreeMap<BoutId, Fixture>,
    /// The bots, if the games are to be played again.
    field: Option<Field>,
}

impl Audit {
    pub fn open(dir: &Path) -> Result<Self, Error> {
        let no_results = || {
            Error::input(
                dir.display(),
                format!(
                    "it has no {DATABASE} with results; give the folder that `arena run` wrote"
                ),
            )
        };
        let store = Store::read(dir)?.ok_or_else(no_results)?;
        let manifest = store.manifest()?.ok_or_else(no_results)?;
        let contest = Contest::from_terms(&manifest.terms, manifest.guards)
            .map_err(|error| Error::Host(format!("{}: {error}", dir.join(DATABASE).display())))?;
        let identify = manifest.identifier();
        let as_stored = |fixture: Fixture| {
            let (id, first) = identify(&fixture);
            (id, fixture.rotated(first))
        };
        let bouts = manifest.fixtures().into_iter().map(as_stored).collect();
        drop(identify);
        Ok(Self { store, manifest, contest, bouts, field: None })
    }

    /// Also plays every game again, with the built-in bots and those under `dir`, found by hash.
    pub fn use_bots(&mut self, host: &Host, dir: &Path) -> Result<(), Error> {
        let runtime = &self.manifest.terms.runtime;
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
        let files = modules_under(dir, MAX_DEPTH)
            .map_err(|error| Error::input(dir.display(), format!("cannot read it: {error}")))?;
        let files =
            files.into_iter().filter_map(|path| Some((hash_file(&path).ok()?, Source::File(path))));
        let sources: BTreeMap<String, Source> = files.chain(builtins).collect();

        let admit = |entrant: &Entrant| {
            let hash = entrant.blake3.as_deref().unwrap_or("none, since it was an exec: seat");
            let missing = || {
                Error::Host(format!(
                    "{}: no file there is the bot {:?}, whose hash is {hash}",
                    dir.display(),
                    entrant.name
                ))
            };
            let source = sources.get(hash).ok_or_else(missing)?;
            host.admit(source, &self.contest).map_err(|error| error.at(source.to_string()))
        };
        let bots = self.manifest.entrants.par_iter().map(admit).collect::<Result<_, _>>()?;
        let contest = Contest::from_terms(&self.manifest.terms, self.manifest.guards)
            .expect("it was read before");
        self.field = Some(Field { contest, draw: self.manifest.draw(), bots });
        Ok(())
    }

    /// How many distinct bouts, and how many games, [`Audit::run`] checks.
    pub fn size(&self) -> (usize, usize) {
        (self.bouts.len(), self.bouts.len() * self.manifest.schedule.seats)
    }

    /// Gives everything that is wrong, each starting with the file that it is in.
    pub fn run(&self, on_bout: impl Fn() + Sync) -> Result<Vec<String>, Error> {
        let checked = self
            .bouts
            .par_iter()
            .map(|(&id, fixture)| self.check_bout(id, fixture))
            .inspect(|_| on_bout());
        let mut problems = checked.collect::<Result<Vec<_>, _>>()?.concat();
        problems.extend(self.check_totals()?);
        Ok(problems)
    }

    fn check_bout(&self, id: BoutId, fixture: &Fixture) -> Result<Vec<String>, Error> {
        let Some(stored) = self.store.bout(id, fixture.entrants.len())? else {
            let names: Vec<&str> = fixture
                .entrants
                .iter()
                .map(|&entrant| &*self.manifest.entrants[entrant].name)
                .collect();
            return Ok(vec![self.in_database(&format!(
                "it lacks the bout of {} on position {}",
                names.join(" and "),
                fixture.position
            ))]);
        };
        let mut problems = Vec::new();
        for game in 0..stored.games.len() {
            let path = self.store.replay_path(id, game);
            if let Err(problem) = self.check_game(&path, fixture, game, &stored) {
                problems.push(format!("{}: {problem}", path.display()));
            } else if let Some(field) = &self.field
                && self.play_again(field, fixture, game)? != stored.games[game]
            {
                problems.push(format!("{}: the bots play this game differently", path.display()));
            }
        }
        let outcomes: Vec<_> = stored.games.iter().map(GameRecord::outcome).collect();
        if problems.is_empty() && self.contest.judge(&outcomes) != stored.verdict {
            problems.push(
                self.in_database(&format!(
                    "the verdict of bout {id} does not follow from its games"
                )),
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
        let expected = self.manifest.header(fixture, game);
        if (&replay.header.terms, replay.header.position, &replay.header.seats)
            != (&expected.terms, expected.position, &expected.seats)
        {
            return Err("it is the replay of another game".to_owned());
        }
        if replay.play_back(None).map_err(|error| error.to_string())? != stored.games[game] {
            return Err(format!("its result is not the one in {DATABASE}"));
        }
        if hash_file(path).map_err(unreadable)? != stored.replays[game] {
            return Err(format!("it has been changed: its hash is not the one in {DATABASE}"));
        }
        Ok(())
    }

    fn play_again(
        &self,
        field: &Field,
        fixture: &Fixture,
        game: usize,
    ) -> Result<GameRecord, Error> {
        field.play_game(fixture, game, &mut Recorder::default()).map_err(|error| {
            Error::Host(format!(
                "{}: {}",
                self.manifest.entrants[fixture.seating(game)[error.seat]].name,
                error.cause
            ))
        })
    }

    fn check_totals(&self) -> Result<Vec<String>, StoreError> {
        let Some(standings) = &self.manifest.standings else {
            return Ok(vec![
                self.in_database("the last run did not finish; `arena run` goes on with it"),
            ]);
        };
        let results = Results::load(&self.manifest, &self.store, &BTreeSet::new())?;
        let mut problems = Vec::from_iter(
            (results.standings != *standings)
                .then(|| self.in_database("the standings do not follow from the bouts")),
        );
        for (name, expected) in results.exports() {
            // The exports are a convenience, and may have been deleted.
            let path = self.store.dir().join(name);
            let is_same = || {
                path.metadata().is_ok_and(|it| it.len() == expected.len() as u64)
                    && fs::read(&path).is_ok_and(|it| it == expected)
            };
            if path.is_file() && !is_same() {
                problems.push(format!("{}: it does not follow from the bouts", path.display()));
            }
        }
        Ok(problems)
    }

    fn in_database(&self, problem: &str) -> String {
        format!("{}: {problem}", self.store.dir().join(DATABASE).display())
    }
}

fn modules_under(dir: &Path, depth: usize) -> std::io::Result<Vec<PathBuf>> {
    let mut modules = Vec::new();
    for path in fs::read_dir(dir)?.flatten().map(|entry| entry.path()) {
        let is_module = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("wasm") || it.eq_ignore_ascii_case("wat"));
        if path.is_dir() && depth > 0 {
            modules.extend(modules_under(&path, depth - 1).unwrap_or_default());
        } else if is_module && path.is_file() {
            modules.push(path);
        }
    }
    Ok(modules)
}
