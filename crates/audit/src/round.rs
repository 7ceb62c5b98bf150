//! Checks the bouts of one round against their replays, and its standings against its bouts.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use arena_host::{GameFiles, Host, LocalExecutor, Replay, Ruleset, Source, StoredFiles};
use arena_runner::{Error, Field, KeptBuiltins, KeptGames, Results, files_by_hash};
use arena_store::{Archive, BoutId, Entrant, Store, StoredBout, hash_file};
use arena_tournament::Fixture;
use rayon::prelude::*;

use crate::Problem;
use crate::files::has_text;

pub(crate) struct RoundAudit<'a> {
    archive: &'a Archive,
    ruleset: &'a Ruleset,
    bouts: BTreeMap<BoutId, Fixture>,
    /// The bots, if the games are to be played again.
    field: Option<Field>,
}

impl<'a> RoundAudit<'a> {
    pub(crate) fn new(
        host: &Host,
        ruleset: &'a Ruleset,
        archive: &'a Archive,
        bots: Option<&Path>,
    ) -> Result<Self, Error> {
        let field = bots.map(|dir| find_bots(ruleset, archive, host, dir)).transpose()?;
        Ok(Self { archive, ruleset, bouts: archive.manifest.distinct_bouts(), field })
    }

    /// How many distinct games it checks.
    pub(crate) fn games(&self) -> usize {
        self.bouts.len() * self.archive.manifest.round.games_per_bout()
    }

    pub(crate) fn run(&self, on_bout: impl Fn(usize, usize) + Sync) -> Result<Vec<Problem>, Error> {
        let checked = self.bouts.par_iter().map(|(&id, fixture)| self.check_bout(id, fixture));
        let done = AtomicUsize::new(0);
        let checked = checked
            .inspect(|_| on_bout(1 + done.fetch_add(1, Ordering::Relaxed), self.bouts.len()));
        let mut problems = checked.collect::<Result<Vec<_>, _>>()?.concat();
        problems.extend(self.check_totals());
        Ok(problems)
    }

    fn check_bout(&self, id: BoutId, fixture: &Fixture) -> Result<Vec<Problem>, Error> {
        let manifest = &self.archive.manifest;
        let Some(stored) = self.archive.bout(id) else {
            let names: Vec<&str> =
                fixture.entrants.iter().map(|&it| &*manifest.entrants[it].name).collect();
            let problem = format!(
                "it lacks the bout of {} on position {}",
                names.join(" and "),
                fixture.position
            );
            return Ok(Vec::from_iter(
                manifest.standings.is_some().then(|| self.in_index(&problem)),
            ));
        };
        let again = match &self.field {
            Some(field) => {
                // A game program draws only when a replay is kept, and it drew the first time.
                let scratch = tempfile::tempdir()
                    .map_err(|it| Error::Host(format!("cannot make a temporary folder: {it}")))?;
                let files = (0..stored.games.len())
                    .map(|game| GameFiles::at(scratch.path().join(game.to_string())));
                Some(field.play(&LocalExecutor, fixture, files.collect())?.map_err(|unplayed| {
                    Error::Host(unplayed.explain(&manifest.names()).unwrap_or_default())
                })?)
            }
            None => None,
        };
        let mut problems = Vec::new();
        for (game, record) in stored.games.iter().enumerate() {
            let path = self.archive.dir().join(Store::replay_name(&id.game(game)));
            let text = match self.check_game(&path, fixture, game, stored) {
                Err(problem) => problem,
                Ok(()) if again.iter().all(|it| it.games[game].confirms(record)) => {
                    continue;
                }
                Ok(()) => "the bots play this game differently".to_owned(),
            };
            problems.push(Problem { path, text, is_in_replay: true });
        }
        if problems.is_empty() && self.ruleset.judge(&stored.games) != stored.verdict {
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
        let index = self.archive.index().file_name().unwrap_or_default().display();
        let unreadable = |error| format!("cannot read it: {error}");
        let replay = Replay::open(path).map_err(unreadable)?.map_err(|error| error.to_string())?;
        let expected = self.archive.manifest.header(fixture, game);
        if (&replay.header.terms, replay.header.position, &replay.header.seats)
            != (&expected.terms, expected.position, &expected.seats)
        {
            return Err("it is the replay of another game".to_owned());
        }
        let reached = replay.play_back(self.ruleset, None).map_err(|error| error.to_string())?;
        if !reached.confirms(&stored.games[game]) {
            return Err(format!("its result is not the one in {index}"));
        }
        if hash_file(path).map_err(unreadable)? != stored.replays[game] {
            return Err(format!("it has been changed: its hash is not the one in {index}"));
        }
        Ok(())
    }

    fn check_totals(&self) -> Vec<Problem> {
        let Some(standings) = &self.archive.manifest.standings else {
            return vec![self.in_index("the last run did not finish; `arena run` goes on with it")];
        };
        let (results, mut problems) = (Results::of(self.archive), Vec::new());
        if results.standings != *standings {
            problems.push(self.in_index("the standings do not follow from the bouts"));
        }
        for (name, expected) in results
            .exports(&self.archive.manifest.round)
            .into_iter()
            .filter(|_| !self.archive.is_earlier_run)
        {
            // The exports are a convenience, and may have been deleted.
            let path = self.archive.dir().join(name);
            if path.is_file() && !has_text(&path, &expected) {
                problems.push(Problem::new(path, "it does not follow from the bouts"));
            }
        }
        problems
    }

    fn in_index(&self, problem: &str) -> Problem {
        Problem::new(self.archive.index(), problem)
    }
}

/// Admits each entrant, found by its hash among the built-in bots and the files under `dir`.
fn find_bots(
    ruleset: &Ruleset,
    archive: &Archive,
    host: &Host,
    dir: &Path,
) -> Result<Field, Error> {
    let runtime = &archive.manifest.terms.runtime;
    if ruleset.runtime().is_none() {
        let problem = format!(
            "the games ran on runtime {runtime}, which needs a newer arena; upgrade, or verify without the bots"
        );
        return Err(Error::input("--bots", problem));
    }
    let (builtins, files) = (
        KeptBuiltins::new(&ruleset.game, archive.dir()),
        files_by_hash(dir, archive.manifest.guards)?,
    );
    let mut rulesets = BTreeMap::from([(None, ruleset.clone())]);
    for hash in archive.manifest.interpreters() {
        let interpreter =
            KeptGames::new(archive.dir()).interpreter(host, hash).map_err(Error::Host)?;
        rulesets.insert(Some(hash), ruleset.clone().with_interpreter(interpreter));
    }
    let admit = |Entrant { name, blake3, class, params, interpreter, .. }: &Entrant| {
        let ruleset = &rulesets[&interpreter.as_deref()];
        let hash = blake3.as_deref().unwrap_or("none, since it was an exec: seat");
        let (source, bot) = if let Some(builtin) = builtins.find(hash) {
            (
                Source::Builtin(builtin.name.clone()),
                host.admit_builtin(&builtin, class.as_deref(), ruleset),
            )
        } else if let Some(source) = files.get(hash).cloned().map(Source::File) {
            (source.clone(), host.admit_in_class(&source, class.as_deref(), ruleset))
        } else {
            return Err(Error::Host(format!(
                "{}: no file there is the bot {name:?}, whose hash is {hash}; even other line endings make another file",
                dir.display()
            )));
        };
        Ok(bot.map_err(|error| error.at(source.to_string()))?.with_params(params))
    };
    let bots = archive.manifest.entrants.par_iter().map(admit).collect::<Result<_, _>>()?;
    Ok(Field::of(ruleset, &archive.manifest.round, bots))
}
