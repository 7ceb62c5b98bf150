use std::path::Path;

use arena_game::{Outcome, Verdict, check_range};
use arena_player::printable;
use arena_referee::replay::Recorder;
use arena_referee::{GameRecord, Observer, PlayError};
use arena_store::{Entrant, Manifest, Refused};
use arena_tournament::config::{Config, ConfigError, Document, check_name};
use arena_tournament::{Draw, Fixture, Interruption, MAX_BOUTS, Schedule, Venue};
use rayon::prelude::*;

use crate::entries::{Candidate, candidates};
use crate::{AdmissionError, Bot, Contest, Error, Host, Source};

/// Admitted bots, and what they play. As a [`Venue`] it keeps no replays.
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
        let seats = config.seats.unwrap_or(*contest.game.seats.start());
        check_range("seats", seats, contest.game.seats.clone())
            .map_err(|error| document.blame(error))?;
        let candidates = candidates(config, document, base, warn)?;
        if let Some(native) = candidates
            .iter()
            .find(|it| matches!(it.source, Source::Exec { .. }) && !leniency.allow_exec)
        {
            let problem =
                "it would run outside the sandbox; if you trust this file, pass --allow-exec";
            return Err(Error::input(format!("{}: {}", native.origin, native.source), problem));
        }

        let admit = |Candidate { name, source, origin, clash }: &Candidate| {
            let problem =
                check_name(name).err().map(|error| format!("its {error}")).or(clash.clone());
            let named = problem.map_or(Ok(()), |problem| Err(AdmissionError::Unreadable(problem)));
            named
                .and_then(|()| host.admit(source, &contest))
                .map_err(|error| error.at(format!("{origin}: {source}")))
        };
        let (mut entrants, mut refused, mut problems) = (Vec::new(), Vec::new(), Vec::new());
        for (candidate, admission) in
            candidates.iter().zip(candidates.par_iter().map(admit).collect::<Vec<_>>())
        {
            match admission {
                Ok(bot) => entrants.push((candidate.name.clone(), bot)),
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
        entrants.sort_by(|a, b| a.0.cmp(&b.0));
        refused.sort_by(|a, b| a.name.cmp(&b.name));

        let schedule =
            Schedule { seats, positions: config.positions, max_groups: config.max_groups };
        if let Some(last) = problems.last_mut().filter(|_| !leniency.skip_refused) {
            if entrants.len() >= seats {
                last.problem += "\n\nTo go on without the entries above, pass --skip-refused.";
            }
            return Err(Error::Input(problems));
        } else if let Err(problem) = check_size(&schedule, entrants.len(), document) {
            problems.push(problem);
            return Err(Error::Input(problems));
        }

        let entrant =
            |(name, bot): &(String, Bot)| Entrant { name: name.clone(), blake3: bot.hash() };
        let manifest = Manifest {
            name: config.name.clone(),
            terms: contest.terms(),
            guards: contest.limits.guards,
            seed: Some(config.seed.clone()),
            numbers: config.numbers(),
            drawn: None,
            schedule,
            entrants: entrants.iter().map(entrant).collect(),
            refused,
            standings: None,
        };
        Ok((
            Self {
                contest,
                draw: config.draw(),
                bots: entrants.into_iter().map(|(_, bot)| bot).collect(),
            },
            manifest,
        ))
    }

    pub(crate) fn play_game(
        &self,
        fixture: &Fixture,
        rotation: usize,
        observer: &dyn Observer,
        recorder: &mut Recorder,
    ) -> Result<GameRecord, PlayError> {
        let bots: Vec<&Bot> =
            fixture.seating(rotation).iter().map(|&entrant| &self.bots[entrant]).collect();
        self.contest.play(&bots, self.draw.position(fixture.position), observer, recorder)
    }
}

fn check_size(
    schedule: &Schedule,
    entrants: usize,
    document: &Document,
) -> Result<(), ConfigError> {
    let (key, problem) = if entrants < schedule.seats {
        let needed = schedule.seats;
        (
            "bots",
            format!(
                "a tournament needs at least {needed} entrants, and this has {entrants}; add a [[bots]] table with a name and a source"
            ),
        )
    } else if schedule.bouts(entrants) > MAX_BOUTS {
        (
            "positions",
            format!(
                "this makes {} bouts, and the limit is {MAX_BOUTS}; lower `positions`",
                schedule.bouts(entrants)
            ),
        )
    } else {
        return Ok(());
    };
    Err(ConfigError { origin: document.origin(key).to_owned(), problem })
}

impl Venue for Field {
    fn play(&self, fixture: &Fixture, rotation: usize) -> Result<GameRecord, Interruption> {
        self.play_game(fixture, rotation, &(), &mut Recorder::default()).map_err(Interruption::Seat)
    }

    fn judge(&self, games: &[Outcome]) -> Verdict {
        self.contest.judge(games)
    }
}
