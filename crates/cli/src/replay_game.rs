//! Finds the game that one replay was played with, and the interpreter of its scripts.

use std::path::Path;

use anyhow::Result;
use arena_host::{GameFile, Host, Interpreter, InterpreterSource, Ruleset, StoredFiles};
use arena_referee::replay::{Header, ReplayError};
use arena_runner::{KeptGames, KeptInterpreters};
use arena_tournament::config::Guards;

use crate::client::Client;
use crate::{setup, terminal};

#[derive(clap::Args)]
pub(crate) struct GameArgs {
    /// The game program that it must have been played with [default: the one in its results folder, or in the cache]
    #[arg(long, value_name = "FILE")]
    game: Option<String>,
    /// Fetch the game program and the Python interpreter from the contest at this address
    #[arg(long, value_name = "URL")]
    server: Option<String>,
}

/// The results folder that a replay may lie in, and then the cache.
struct Nearby<'a>(&'a Path);

impl GameArgs {
    /// What the replay at `path` was played under. Its scripts are admitted on the interpreter that played.
    pub(crate) fn ruleset(
        &self,
        host: &Host,
        path: &Path,
        header: &Header,
    ) -> Result<Result<Ruleset, ReplayError>> {
        let (terms, guards, folder) = (&header.terms, Guards::default(), path.with_file_name(".."));
        let client = || self.server.as_deref().map(Client::new).transpose();
        let interpreter = match client()? {
            Some(client) => client.into_interpreter_source(),
            None => {
                let of_seats = header.seats.iter().find_map(|seat| seat.interpreter.clone());
                let (folder, hash) =
                    (folder.clone(), terms.game_interpreter().map(str::to_owned).or(of_seats));
                InterpreterSource::new(move |host| match &hash {
                    Some(hash) => Nearby(&folder).interpreter(host, hash),
                    None => host.own_interpreter(),
                })
            }
        };
        let ruleset = match (&self.game, client()?) {
            (Some(name), _) => {
                Ruleset::of_game(setup::game(host, name, Some(interpreter.clone()))?, terms, guards)
            }
            (None, Some(client)) => Ruleset::from_terms(host, terms, guards, &client),
            (None, None) => Ruleset::from_terms(host, terms, guards, &Nearby(&folder)),
        };
        Ok(ruleset.map(|it| it.with_interpreter(interpreter)))
    }
}

impl StoredFiles for Nearby<'_> {
    fn game(&self, host: &Host, hash: &str) -> Result<GameFile, String> {
        let cached = || {
            Some(GameFile::new(
                "the cache's copy of the game".to_owned(),
                host.cached_module(hash)?,
            ))
        };
        KeptGames::new(self.0).game(host, hash).ok().or_else(cached).ok_or_else(|| {
            format!("the file of its game, whose hash is {hash:.64}, is not here; give it with --game FILE, or fetch it with --server URL")
        })
    }

    fn interpreter(&self, host: &Host, hash: &str) -> Result<Interpreter, String> {
        if let Some(interpreter) = KeptInterpreters::new(self.0).find_or_cached(host, hash) {
            return Ok(interpreter);
        }
        let own = host.own_interpreter()?;
        if own.hash() != hash {
            terminal::warn(
                "the game ran on another build of the Python interpreter, so the script may play \
                 differently here; --server URL fetches a contest's",
            );
        }
        Ok(own)
    }
}
