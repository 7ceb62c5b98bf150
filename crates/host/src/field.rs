use std::path::Path;

use arena_game::{Outcome, Seed, Verdict};
use arena_referee::{GameRecord, PlayError};
use arena_tournament::Venue;
use arena_tournament::config::{Config, ConfigError, Document, Entry};
use rayon::prelude::*;

use crate::{Bot, Contest, Error, Host, Source};

/// A tournament's admitted entrants, numbered in order of name so that the file's order is moot.
pub struct Field {
    pub contest: Contest,
    pub names: Vec<String>,
    bots: Vec<Bot>,
}

impl Field {
    /// Admits every entry that is not withdrawn. Paths start from `base`.
    ///
    /// # Errors
    ///
    /// Lists every entry that was refused, so that one run finds them all.
    pub fn admit(
        host: &Host,
        config: &Config,
        document: &Document,
        base: &Path,
        allow_exec: bool,
    ) -> Result<Self, Error> {
        let contest = Contest::new(config, document)?;
        let entries: Vec<_> =
            config.bots.iter().enumerate().filter(|(_, entry)| !entry.withdrawn).collect();
        let needed = *contest.game.seats.start();
        if entries.len() < needed {
            let problem = format!(
                "a tournament needs at least {needed} entrants, and this has {}; add a [[bots]] table with a name and a source",
                entries.len()
            );
            return Err(ConfigError { origin: document.origin("bots").to_owned(), problem }.into());
        }

        let admit = |&(index, entry): &(usize, &Entry)| {
            let source = Source::parse(&entry.source, base);
            let origin = format!("{}: {source}", document.origin(&format!("bots[{index}].source")));
            if matches!(source, Source::Exec { .. }) && !allow_exec {
                let problem =
                    "it would run outside the sandbox; if you trust this file, pass --allow-exec"
                        .to_owned();
                return Err(ConfigError { origin, problem }.into());
            }
            Ok((
                entry.name.clone(),
                host.admit(&source, &contest).map_err(|error| error.at(origin))?,
            ))
        };
        let (mut entrants, mut problems) = (Vec::new(), Vec::new());
        for admission in entries.par_iter().map(admit).collect::<Vec<_>>() {
            match admission {
                Ok(entrant) => entrants.push(entrant),
                Err(Error::Input(more)) => problems.extend(more),
                Err(error) => return Err(error),
            }
        }
        if !problems.is_empty() {
            return Err(Error::Input(problems));
        }
        entrants.sort_by(|a, b| a.0.cmp(&b.0));
        let (names, bots) = entrants.into_iter().unzip();
        Ok(Self { contest, names, bots })
    }
}

impl Venue for Field {
    fn play(&self, entrants: &[usize], position: Seed) -> Result<GameRecord, PlayError> {
        let bots: Vec<&Bot> = entrants.iter().map(|&entrant| &self.bots[entrant]).collect();
        self.contest.play(&bots, position, &())
    }

    fn judge(&self, games: &[Outcome]) -> Verdict {
        self.contest.judge(games)
    }
}
