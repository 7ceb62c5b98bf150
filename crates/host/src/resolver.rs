//! The one way from a name to a game, whether that is built in or a program.

use std::path::Path;
use std::sync::Arc;

use arena_game::SettingError;
use arena_referee::replay::{ProgramId, ReplayError, Terms};
use serde_json::Value;

use crate::program::GameProgram;
use crate::{
    AdmissionError, Error, GameFile, GameInfo, Host, Interpreter, InterpreterSource, Source,
    built_in_game,
};

/// What it takes to find a game, besides its name.
#[derive(Clone, Default)]
pub struct GameOptions {
    /// Whether it may be `exec:COMMAND`, which runs outside the sandbox.
    pub allows_exec: bool,
    /// What scripts run on. With `None` that is the host's own interpreter.
    pub interpreter: Option<InterpreterSource>,
}

/// Has the files that stored results name by their hashes. An error says where it looked.
pub trait StoredFiles {
    fn game(&self, host: &Host, hash: &str) -> Result<GameFile, String>;

    fn interpreter(&self, host: &Host, hash: &str) -> Result<Interpreter, String>;
}

/// Why a name leads to no game.
#[derive(Debug)]
pub enum ResolveError {
    /// It is neither a built-in game's nor a path.
    Unknown(SettingError),
    /// The program that it names will not do.
    Program { name: String, cause: AdmissionError },
}

impl ResolveError {
    /// Says so of a name that was written at `origin`.
    pub fn at(self, origin: &str) -> Error {
        match self {
            Self::Unknown(error) => Error::input(origin, error),
            Self::Program { name, cause } => cause.at(format!("{origin}: {name}")),
        }
    }
}

impl Host {
    /// The game that a user calls `name`: a built-in one, a path from `base`, or `exec:COMMAND`.
    pub fn resolve(
        &self,
        name: &str,
        base: &Path,
        options: &GameOptions,
    ) -> Result<Arc<GameInfo>, ResolveError> {
        let mut unknown = match built_in_game(name) {
            Ok(game) => return Ok(game),
            Err(unknown) => unknown,
        };
        let source = Source::parse(name.trim(), base);
        let program = match &source {
            Source::Exec { .. } if !options.allows_exec => Err(AdmissionError::Unreadable(
                "it would run outside the sandbox, which only `arena run --allow-exec` and --game allow".to_owned(),
            )),
            Source::Exec { command, dir } => Ok(GameProgram::native(command, dir)),
            Source::File(path) if path.exists() || name.contains(['.', '/', '\\']) => {
                GameFile::read(path).and_then(|file| {
                    let interpreter = || self.interpreter_from(options.interpreter.as_ref());
                    let interpreter = file.is_script.then(interpreter).transpose()?;
                    GameProgram::load(self, file, interpreter)
                })
            }
            _ => {
                unknown.problem += &match base.join(name).with_extension("py").is_file() {
                    true => format!(" (a game of your own is given by its path, as in {name}.py)"),
                    false => " (a game of your own is given by its path)".to_owned(),
                };
                return Err(ResolveError::Unknown(unknown));
            }
        };
        let game = program.and_then(GameProgram::into_game).and_then(|game| {
            match built_in_game(&game.name) {
                Ok(twin) => Err(AdmissionError::Refused(format!(
                    "it calls itself {}, which is the name of a built-in game; give it another",
                    twin.name
                ))),
                Err(_) => Ok(game),
            }
        });
        game.map_err(|cause| ResolveError::Program { name: source.to_string(), cause })
    }

    /// The game that stored results or a server name. That is never taken as a path or a command.
    pub fn resolve_stored(
        &self,
        name: &str,
        program: Option<&ProgramId>,
        files: &dyn StoredFiles,
    ) -> Result<Arc<GameInfo>, ReplayError> {
        let Some(ProgramId { blake3, interpreter }) = program else {
            return built_in_game(name)
                .map_err(|_| ReplayError::TooNew(format!("game {name:.40}")));
        };
        let load = || {
            let hash = blake3
                .as_ref()
                .ok_or("its game ran outside the sandbox, so no file of it was kept")?;
            let file = files.game(self, hash)?;
            if file.hash != *hash {
                return Err(format!("{} is not its game, whose hash is {hash:.64}", file.place));
            }
            let interpreter =
                interpreter.as_ref().map(|it| files.interpreter(self, it)).transpose()?;
            let place = file.place.clone();
            let game = GameProgram::load(self, file, interpreter).and_then(GameProgram::into_game);
            game.map_err(|cause| format!("{place}: {cause}"))
        };
        load().map_err(ReplayError::NoGame)
    }
}

/// Every setting under `terms`, defaults included. It runs no game program.
pub fn stored_settings(terms: &Terms) -> Result<Value, ReplayError> {
    if terms.program.is_some() {
        return Ok(terms.rules.clone());
    }
    let game = built_in_game(&terms.game).map_err(|_| terms.too_new())?;
    Ok(game.reader.read_terms(terms)?.to_json())
}
