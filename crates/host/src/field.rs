use std::path::Path;

use arena_player::printable;
use arena_referee::replay::Recorder;
use arena_referee::{GameRecord, PlayError};
use arena_store::{Manifest, Refused};
use arena_tournament::config::{Config, ConfigError, Document, Format};
use arena_tournament::hill::Run;
use arena_tournament::{Draw, MAX_BOUTS, Schedule};
use rayon::prelude::*;

use crate::entries::{Candidate, candidates};
use crate::{Bot, Contest, Error, Host};

/// Admitted bots, and what they play.
pub struct Field {
    pub contest: Contest,
    pub draw: Draw,
    /// By entrant.
    pub bots: Vec<Bot>,
}

/// What an organiser may allow that is otherwise an error.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leniency {
    /// Accept `exec:` sources.
    pub allow_exec: bool,
    /// Go on without the entries that fail admission.
    pub skip_refused: bool,
}

impl Field {
    /// Admits a tournament's entries, in order of name so that the file's order is moot.
    ///
    /// For a hill, the manifest's run only says in which order they were entered; see [`NextRun`](crate::NextRun).
    ///
    /// # Errors
    ///
    /// Lists every entry that was refused, so that one run finds them all.
    pub fn admit(
        host: &Host,
        config: &Config,
        document: &Document,
        base: &Path,
        leniency: Leniency,
        warn: &mut dyn FnMut(ConfigError),
    ) -> Result<(Self, Manifest), Error> {
        let contest = Contest::new(config, document)?;
        let seats = contest.seats(config).map_err(|error| document.blame(error))?;
        let is_hill = config.format == Format::Dynahill;
        let candidates = candidates(config, document, base, warn)?;
        if let Some(native) =
            candidates.iter().find(|it| !it.source.is_sandboxed() && !leniency.allow_exec)
        {
            let problem =
                "it would run outside the sandbox; if you trust this file, pass --allow-exec";
            return Err(Error::input(format!("{}: {}", native.origin, native.source), problem));
        }

        let admit = |candidate: &Candidate| candidate.admit(host, &contest);
        let (mut entrants, mut refused, mut problems) = (Vec::new(), Vec::new(), Vec::new());
        for (candidate, admission) in
            candidates.iter().zip(candidates.par_iter().map(admit).collect::<Vec<_>>())
        {
            match admission {
                Ok(bot) => entrants.push((candidate, bot)),
                Err(Error::Input(more)) => {
                    refused.extend(more.iter().map(|it| Refused {
                        name: printable(&candidate.name),
                        reason: printable(&it.problem),
                    }));
                    problems.extend(more);
                }
                Err(error) => return Err(error),
            }
        }
        let arrivals: Vec<&str> = entrants.iter().map(|(candidate, _)| &*candidate.name).collect();
        entrants.sort_by_key(|(candidate, _)| &candidate.name);
        refused.sort_by(|a, b| a.name.cmp(&b.name));

        let is_one_sided = is_hill && contest.game.seats_are_equal;
        let positions = if is_one_sided { 1 } else { config.positions };
        let number_of = |name: &str| entrants.partition_point(|(it, _)| *it.name < *name);
        let manifest = Manifest {
            name: config.name.clone(),
            terms: contest.terms(),
            guards: contest.limits.guards,
            seed: Some(config.seed.clone()),
            numbers: config.numbers(),
            drawn: None,
            schedule: Schedule { seats, positions, max_groups: config.max_groups },
            hill: is_hill.then(|| Run {
                number: 0,
                order: arrivals.into_iter().map(number_of).collect(),
                is_one_sided,
            }),
            entrants: entrants
                .iter()
                .map(|(candidate, bot)| bot.entrant(&candidate.name, candidate.class.as_deref()))
                .collect(),
            refused,
            standings: None,
        };
        if let Some(last) = problems.last_mut().filter(|_| !leniency.skip_refused) {
            if entrants.len() >= seats {
                last.problem += "\n\nTo go on without the entries above, pass --skip-refused.";
            }
            return Err(Error::Input(problems));
        } else if let Err(problem) = check_size(&manifest, document) {
            problems.push(problem);
            return Err(Error::Input(problems));
        }
        Ok((
            Self {
                contest,
                draw: config.draw(),
                bots: entrants.into_iter().map(|(_, bot)| bot).collect(),
            },
            manifest,
        ))
    }

    /// `bots` are the entrants of `manifest`, in its order.
    pub fn of(contest: &Contest, manifest: &Manifest, bots: Vec<Bot>) -> Self {
        Self { contest: contest.clone(), draw: manifest.draw().into_owned(), bots }
    }

    /// Plays `entrants` in this seat order, and keeps no replay.
    pub fn play_game(&self, entrants: &[usize], position: u32) -> Result<GameRecord, PlayError> {
        let position = self.draw.position(position);
        self.contest.play(&self.seated(entrants), position, &(), &mut Recorder::default())
    }

    pub(crate) fn seated(&self, entrants: &[usize]) -> Vec<&Bot> {
        entrants.iter().map(|&entrant| &self.bots[entrant]).collect()
    }
}

fn check_size(manifest: &Manifest, document: &Document) -> Result<(), ConfigError> {
    let (schedule, entrants) = (manifest.schedule, manifest.entrants.len());
    let (key, problem) = if entrants < schedule.seats {
        let needed = schedule.seats;
        (
            "bots",
            format!(
                "a tournament needs at least {needed} entrants, and this has {entrants}; add a [[bots]] table with a name and a source"
            ),
        )
    } else if manifest.most_bouts() > MAX_BOUTS {
        (
            "positions",
            format!(
                "this makes {} bouts, and the limit is {MAX_BOUTS}; lower `positions`",
                manifest.most_bouts()
            ),
        )
    } else {
        return Ok(());
    };
    Err(ConfigError { origin: document.origin(key).to_owned(), problem })
}
