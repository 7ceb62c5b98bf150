//! Admits the entries of a tournament's file.

use std::path::Path;

use arena_host::{AdmissionError, Bot, Builtin, GameOptions, Host, Ruleset, Source};
use arena_store::{Entrant, Refused, Store};
use arena_text::printable;
use arena_tournament::Schedule;
use arena_tournament::config::{Config, ConfigError, Document, check_name};
use rayon::prelude::*;

use crate::entries::{Candidate, candidates};
use crate::{Error, KeptBuiltins, Tournament};

/// A `tournament.toml`.
#[derive(Clone, Copy)]
pub struct TournamentFile<'a> {
    pub config: &'a Config,
    pub document: &'a Document,
    /// The folder that its paths start from.
    pub base: &'a Path,
}

/// What an organiser may allow that is otherwise an error.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leniency {
    /// Accept `exec:` sources.
    pub allow_exec: bool,
    /// Go on without the entries that fail admission.
    pub skip_refused: bool,
}

/// Who has played in a folder. A built-in bot among them goes on as the build that played.
pub struct Earlier {
    /// The latest first.
    pub entrants: Vec<Entrant>,
    pub builtins: KeptBuiltins,
}

/// A bot that has been admitted, and how it appears in results.
#[derive(Clone)]
pub struct AdmittedEntry {
    pub entrant: Entrant,
    pub bot: Bot,
}

impl TournamentFile<'_> {
    /// What its games are played under, and the shape of its schedule.
    pub fn settings(
        &self,
        host: &Host,
        options: GameOptions,
    ) -> Result<(Ruleset, Schedule), Error> {
        let Self { config, document, .. } = *self;
        let ruleset = Ruleset::read(host, config, document, options)?;
        if ruleset.game.file().is_some_and(|it| it.holds(self.base)) {
            return Err(Error::input(document.origin("game"), exposure("this contest")));
        }
        let seats = ruleset.seats(config).map_err(|error| document.blame(error))?;
        Ok((
            ruleset,
            Schedule { seats, positions: config.positions, max_groups: config.max_groups },
        ))
    }
}

impl Tournament {
    /// Admits the entries of `file`, under its [settings](TournamentFile::settings). A built-in bot
    /// that has played in the results folder `store` goes on as the build that played there.
    ///
    /// # Errors
    ///
    /// Lists every entry that was refused, so that one run finds them all.
    pub fn admit(
        host: &Host,
        file: &TournamentFile,
        (ruleset, schedule): (Ruleset, Schedule),
        store: Option<&Store>,
        leniency: Leniency,
        warn: &mut dyn FnMut(ConfigError),
    ) -> Result<Self, Error> {
        let (config, candidates) = (file.config, candidates(file, warn)?);
        if let Some(native) =
            candidates.iter().find(|it| !it.source.is_sandboxed() && !leniency.allow_exec)
        {
            let problem =
                "it would run outside the sandbox; if you trust this file, pass --allow-exec";
            return Err(Error::input(native.place(), problem));
        }
        let earlier = match store {
            Some(store) => {
                // Under other terms a tournament with an end plays everything again anyway.
                let mut rounds =
                    Vec::from_iter(store.manifest()?.into_iter().chain(store.last_run()?));
                rounds.retain(|it| it.round.format().is_endless() || it.terms == *ruleset.terms());
                let entrants = rounds.into_iter().flat_map(|it| it.entrants).collect();
                Some(Earlier { entrants, builtins: KeptBuiltins::new(&ruleset.game, store.dir()) })
            }
            None => None,
        };

        let (mut entries, mut refused, mut problems) = (Vec::new(), Vec::new(), Vec::new());
        for (candidate, admission) in
            candidates.iter().zip(admit_all(host, &ruleset, &candidates, earlier.as_ref(), warn)?)
        {
            match admission {
                Ok(entry) => entries.push(entry),
                Err(arena_host::Error::Input(it)) => {
                    refused.push(Refused {
                        name: printable(&candidate.name),
                        reason: printable(&it.problem),
                    });
                    problems.push(it);
                }
                Err(error) => return Err(error.into()),
            }
        }
        refused.sort_by(|a, b| a.name.cmp(&b.name));
        if let Some(last) = problems.last_mut().filter(|_| !leniency.skip_refused) {
            if entries.len() >= schedule.seats {
                last.problem += "\n\nTo go on without the entries above, pass --skip-refused.";
            }
            return Err(Error::Input(problems));
        }
        let tournament = Self {
            name: config.name.clone(),
            structure: config.structure,
            ruleset,
            seed: config.seed.clone(),
            numbers: config.numbers(),
            public_value: None,
            replaced_games: Vec::new(),
            house_bots: Vec::new(),
            schedule,
            entries,
            refused,
        };
        if let Err((key, problem)) = tournament.check_size() {
            problems.push(ConfigError { origin: file.document.origin(key).to_owned(), problem });
            return Err(Error::Input(problems));
        }
        Ok(tournament)
    }
}

/// Admits the bots in a server's file, which play beside the contestants'.
pub fn house_bots(
    host: &Host,
    ruleset: &Ruleset,
    file: &TournamentFile,
    earlier: Option<&Earlier>,
    warn: &mut dyn FnMut(ConfigError),
) -> Result<Vec<AdmittedEntry>, Error> {
    let candidates = candidates(file, warn)?;
    if let Some(native) = candidates.iter().find(|it| !it.source.is_sandboxed()) {
        return Err(Error::input(native.place(), "a server runs nothing outside the sandbox"));
    }
    admit_all(host, ruleset, &candidates, earlier, warn)?.into_iter().map(|it| Ok(it?)).collect()
}

fn admit_all(
    host: &Host,
    ruleset: &Ruleset,
    candidates: &[Candidate],
    earlier: Option<&Earlier>,
    warn: &mut dyn FnMut(ConfigError),
) -> Result<Vec<Result<AdmittedEntry, arena_host::Error>>, Error> {
    let is_exposed = |it: &&Candidate| matches!((&it.source, ruleset.game.file()), (Source::File(path), Some(game)) if game.holds(path));
    if let Some(candidate) = candidates.iter().find(is_exposed) {
        return Err(Error::input(candidate.place(), exposure("this bot")));
    }
    // Once for all of them, since a build that fails takes as long as one that succeeds.
    if let Some(script) =
        candidates.iter().find(|it| it.source.is_script() && ruleset.game.source.is_none())
    {
        host.interpreter(ruleset).map_err(|error| error.at(script.place()))?;
    }
    let mut builds = Vec::new();
    for candidate in candidates {
        let build = earlier.and_then(|it| candidate.earlier_build(ruleset, it));
        if build.is_some() {
            let problem = "it goes on as the build that has played here; to get this release's build, enter it under a new name";
            warn(ConfigError { origin: candidate.place(), problem: problem.to_owned() });
        }
        builds.push(build);
    }
    let admitted = candidates
        .par_iter()
        .zip(builds)
        .map(|(it, build)| it.admit(host, ruleset, build.as_ref()))
        .collect();
    if let Some(problem) = host.cache_warning() {
        warn(ConfigError { origin: "the cache".to_owned(), problem });
    }
    Ok(admitted)
}

fn exposure(what: &str) -> String {
    format!(
        "{what} lies in the game's folder, all of which contestants can download; move it out of that folder"
    )
}

impl Candidate {
    /// For a built-in bot that has been rebuilt since it last played under this name, that build.
    fn earlier_build(&self, ruleset: &Ruleset, earlier: &Earlier) -> Option<Builtin> {
        let Source::Builtin(name) = &self.source else { return None };
        let hash = earlier.entrants.iter().find(|it| it.name == self.name)?.blake3.as_ref()?;
        let is_current = ruleset.game.builtin(name).is_some_and(|it| it.hash() == *hash);
        earlier.builtins.find_named(name, hash).filter(|_| !is_current)
    }

    fn admit(
        &self,
        host: &Host,
        ruleset: &Ruleset,
        build: Option<&Builtin>,
    ) -> Result<AdmittedEntry, arena_host::Error> {
        let Self { name, source, class, params, clash, .. } = self;
        let problem = check_name(name).err().map(|error| format!("its {error}")).or(clash.clone());
        let bot = match (problem, build) {
            (Some(problem), _) => Err(AdmissionError::Unreadable(problem)),
            (None, Some(build)) => host.admit_builtin(build, class.as_deref(), ruleset),
            (None, None) => host.admit_in_class(source, class.as_deref(), ruleset),
        };
        let bot =
            bot.and_then(|it| it.admit_params(params)).map_err(|error| error.at(self.place()))?;
        let [title, author] = bot.credits();
        let entrant = Entrant {
            name: name.clone(),
            blake3: bot.hash(),
            class: class.clone(),
            params: params.clone(),
            interpreter: bot.identity().interpreter,
            title,
            author,
            earlier_copies: None,
        };
        Ok(AdmittedEntry { entrant, bot })
    }

    /// Where it was entered, and as what.
    fn place(&self) -> String {
        format!("{}: {}", self.origin, self.source)
    }
}
