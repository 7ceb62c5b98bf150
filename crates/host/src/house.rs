//! The bots in a server's file, which play beside the contestants'.

use std::path::Path;

use arena_store::Entrant;
use arena_tournament::config::{Config, ConfigError, Document};
use rayon::prelude::*;

use crate::entries::{Candidate, candidates};
use crate::{Contest, Error, Host};

/// Admits the entries of `config`, and gives each with the contents of its file.
pub fn house_bots(
    host: &Host,
    contest: &Contest,
    config: &Config,
    document: &Document,
    base: &Path,
    warn: &mut dyn FnMut(ConfigError),
) -> Result<Vec<(Entrant, Vec<u8>)>, Error> {
    let admit = |candidate: &Candidate| {
        let Candidate { name, source, class, origin, .. } = candidate;
        let origin = format!("{origin}: {source}");
        if !source.is_sandboxed() {
            return Err(Error::input(origin, "a server runs nothing outside the sandbox"));
        }
        let bot = candidate.admit(host, contest)?;
        Ok((bot.entrant(name, class.as_deref()), bot.contents(contest.game).map_err(Error::Host)?))
    };
    candidates(config, document, base, warn)?.par_iter().map(admit).collect()
}
