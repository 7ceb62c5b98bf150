//! Gets from a contest's server all that it takes to play its games here.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use arena_host::{GameFile, GameInfo, Host, Interpreter, InterpreterSource, Runtime, StoredFiles};
use arena_referee::replay::ProgramId;
use arena_runner::KeptInterpreters;
use arena_tournament::config::Document;
use serde::Deserialize;
use serde_json::Value;

use crate::client::Client;
use crate::terminal;

/// What a server says of its contest.
pub(crate) struct Contest {
    url: String,
    json: Value,
}

impl Contest {
    /// Its game, rules and limits, as a tournament file would give them.
    pub(crate) fn settings(&self) -> Document {
        let settings = ["game", "positions", "seats", "rules", "limits"]
            .map(|key| (key.to_owned(), self.json[key].clone()));
        let runtime = self.runtime().map(|it| ("runtime".to_owned(), (it as u32).into()));
        Document::of_table(&self.url, settings.into_iter().chain(runtime).collect())
    }

    pub(crate) fn game_name(&self) -> &str {
        self.json["game"].as_str().unwrap_or_default()
    }

    /// The limit on a bot's file.
    pub(crate) fn module_mb(&self) -> Option<u32> {
        self.json["limits"]["module_mb"].as_u64()?.try_into().ok()
    }

    fn runtime(&self) -> Option<Runtime> {
        Runtime::named(self.json["runtime"].as_str()?)
    }
}

impl Client {
    pub(crate) fn contest(&self) -> Result<Contest> {
        let json = self.get("contest")?;
        if !json["game"].is_string() {
            bail!("{}: it is not an arena server", self.url);
        }
        Ok(Contest { url: self.url.clone(), json })
    }

    /// The contest's game. A program is downloaded once, and runs in the sandbox.
    pub(crate) fn game_of(&self, host: &Host, contest: &Contest) -> Result<Arc<GameInfo>> {
        let program = Option::<ProgramId>::deserialize(&contest.json["program"])
            .map_err(|_| anyhow!("{}: it is not an arena server", self.url))?;
        let game = host.resolve_stored(contest.game_name(), program.as_ref(), self);
        let game = game.map_err(|error| anyhow!("{}: {error}", self.url))?;
        if contest.json["rules_version"] != game.rules_version || contest.runtime().is_none() {
            terminal::warn(format_args!(
                "{} runs another version of arena, so games may go differently there",
                self.url
            ));
        }
        Ok(game)
    }

    /// The contest's Python interpreter, which is downloaded once and then kept in the cache.
    pub(crate) fn into_interpreter_source(self) -> InterpreterSource {
        let find = move |host: &Host| match self.contest()?.json.get("interpreter") {
            Some(hash) => self.fetch_interpreter(host, hash.as_str()),
            None => bail!(
                "{}: it runs an earlier arena, which takes no scripts; use `arena build`",
                self.url
            ),
        };
        InterpreterSource::new(move |host| find(host).map_err(|it| format!("{it:#}")))
    }

    /// A contest that no script has entered yet has no `hash` to give.
    fn fetch_interpreter(&self, host: &Host, hash: Option<&str>) -> Result<Interpreter> {
        let cache = KeptInterpreters::in_cache(host);
        if let Some(interpreter) = hash.and_then(|hash| cache.as_ref()?.find(hash)) {
            return Ok(interpreter);
        }
        terminal::tell(
            "Fetching and compiling the contest's Python interpreter. This is done once.",
        );
        let interpreter = Interpreter::new(self.download("interpreter", Interpreter::MAX_MB)?);
        if hash.is_some_and(|it| it != interpreter.hash()) {
            bail!(
                "{}: the interpreter that it sent does not have the hash that it names",
                self.url
            );
        } else if let Some(Err(problem)) = cache.map(|it| it.keep(&interpreter)) {
            terminal::warn(problem);
        }
        Ok(interpreter)
    }
}

impl StoredFiles for Client {
    fn game(&self, host: &Host, hash: &str) -> Result<GameFile, String> {
        let download =
            || self.download("game", GameFile::MAX_MB).inspect(|it| host.cache_module(it));
        let contents =
            host.cached_module(hash).map_or_else(download, Ok).map_err(|it| format!("{it:#}"))?;
        Ok(GameFile::new(format!("{}/api/v1/game", self.url), contents))
    }

    fn interpreter(&self, host: &Host, hash: &str) -> Result<Interpreter, String> {
        self.fetch_interpreter(host, Some(hash)).map_err(|it| format!("{it:#}"))
    }
}
