//! Games that are programs. They run in the bots' sandbox, and nothing that they say is trusted.
//!
//! A [`GameFile`] is loaded as a `GameProgram`, which is asked once for its description. Each game
//! then gets a fresh instance at the far end of a `Channel`. The adaptor in `game` checks every
//! answer, and shows the referee an ordinary [`Game`](arena_game::Game).

mod action;
mod answer;
mod channel;
mod description;
mod file;
mod game;
mod message;
mod moments;
mod rules;
mod settings;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use arena_game::Seed;
use arena_player::{HostError, Player};
use arena_referee::Observer;
use arena_referee::replay::ProgramId;
use arena_sandbox::{CompileLimits, GuestLimits, Launch, LoadError, Program, Refusal, Runtime};
use arena_tournament::config::Guards;

use self::channel::Channel;
pub use self::channel::{FUEL_AT_START, FUEL_PER_STEP};
use self::description::Declaration;
pub use self::file::GameFile;
pub use self::message::PROTOCOL;
use self::rules::ProgramRules;
use crate::process::Process;
use crate::registry::bots_for_any_game;
use crate::script::{GAME_FILE, Script};
use crate::{AdmissionError, Bot, GameInfo, Host, Interpreter, Ruleset};

pub(crate) const MEMORY_MB: u32 = 512;
/// These are the same in every contest, since a contest's limits are meant for its bots.
const LIMITS: GuestLimits = GuestLimits {
    runtime: Runtime::V2,
    memory_mb: MEMORY_MB,
    watchdog: Duration::from_secs(600),
    can_sense_fuel: false,
};

/// A game that is ready to run.
pub(crate) struct GameProgram {
    /// How the command line names it.
    pub argument: String,
    runner: Runner,
}

enum Runner {
    Sandboxed(Program, GameFile),
    Script(Script, GameFile),
    Native { command: String, dir: PathBuf },
}

impl GameProgram {
    /// Compiles `file`, which is a script if it comes with an `interpreter`.
    pub(crate) fn load(
        host: &Host,
        file: GameFile,
        interpreter: Option<Interpreter>,
    ) -> Result<Self, AdmissionError> {
        let (argument, file) =
            (file.place.clone(), GameFile { is_script: interpreter.is_some(), ..file });
        let runner = if let Some(interpreter) = interpreter {
            let name = file.main_name();
            Runner::Script(
                Script::admit(host, &file.contents, &name, GAME_FILE, interpreter, LIMITS)?,
                file,
            )
        } else {
            let Guards { compile_seconds: seconds, compile_mb: memory_mb, .. } = Guards::default();
            let limits = CompileLimits { module_mb: GameFile::MAX_MB, seconds, memory_mb };
            let program = host.sandbox.load(&file.contents, &limits).map_err(|error| match error {
                LoadError::Refused(Refusal::NotWasm(what)) => AdmissionError::Refused(format!(
                    "it is {what}; a game is a .py file, a folder that holds {GAME_FILE}, or the game.wasm that `arena build` makes"
                )),
                error => error.into(),
            });
            Runner::Sandboxed(program?, file)
        };
        Ok(Self { argument, runner })
    }

    pub(crate) fn native(command: &str, dir: &Path) -> Self {
        let runner = Runner::Native { command: command.to_owned(), dir: dir.to_owned() };
        Self { argument: format!("exec:{command}"), runner }
    }

    /// Asks it to describe itself.
    pub(crate) fn into_game(self) -> Result<Arc<GameInfo>, AdmissionError> {
        let channel = self.open(Seed::from_text("describe"), &());
        let channel = channel.map_err(|error| AdmissionError::BrokenGame(error.to_string()))?;
        let declaration = Declaration::ask(channel).map_err(|error| match error {
            AdmissionError::BrokenGame(cause) => AdmissionError::BrokenGame(self.explain(&cause)),
            error => error,
        });
        let (program, declaration) = (Arc::new(self), Arc::new(declaration?));
        let rules = ProgramRules::by_default(program.clone(), declaration.clone());
        let mut game = GameInfo::new(declaration.description(), bots_for_any_game(), rules);
        game.limits = declaration.limits;
        game.rules_page.clone_from(&declaration.rules);
        game.starters.clone_from(&declaration.starters);
        game.program = Some(program);
        Ok(Arc::new(game))
    }

    pub(crate) fn file(&self) -> Option<&GameFile> {
        match &self.runner {
            Runner::Sandboxed(_, file) | Runner::Script(_, file) => Some(file),
            Runner::Native { .. } => None,
        }
    }

    pub(crate) fn interpreter(&self) -> Option<&Interpreter> {
        if let Runner::Script(script, _) = &self.runner { Some(&script.interpreter) } else { None }
    }

    fn id(&self) -> ProgramId {
        ProgramId {
            blake3: self.file().map(|it| it.hash.clone()),
            interpreter: self.interpreter().map(Interpreter::hash),
        }
    }

    /// Starts a fresh instance, whose random streams come from `seed`.
    fn open<'a>(&self, seed: Seed, observer: &'a dyn Observer) -> Result<Channel<'a>, HostError> {
        let seed = seed.to_bytes();
        let player: Box<dyn Player> = match &self.runner {
            Runner::Sandboxed(program, file) => {
                Box::new(
                    program
                        .start(seed, LIMITS, Launch::default(), || Ok(file.contents.to_vec()))?,
                )
            }
            Runner::Script(script, file) => {
                Box::new(script.start(seed, LIMITS, None, || Ok(file.contents.to_vec()))?)
            }
            Runner::Native { command, dir } => Box::new(
                Process::spawn(command, dir).map_err(|it| HostError::System(it.to_string()))?,
            ),
        };
        Ok(Channel::new(player, observer))
    }

    /// `cause`, with what the author of a script needs to make sense of it.
    fn explain(&self, cause: &str) -> String {
        let Runner::Script(_, file) = &self.runner else { return cause.to_owned() };
        let lacks_file =
            ["FileNotFoundError", "ModuleNotFoundError"].iter().any(|it| cause.contains(it));
        let hint = if cause.contains("describe itself: it exited with status 0") {
            "\nA game on the Python kit must end by calling its class's `run()`."
        } else if lacks_file && file.extension() == "py" {
            "\nA game that is one file has nothing beside it. To use other files, give the folder that holds game.py."
        } else {
            ""
        };
        let [known, own] = [GAME_FILE, &file.main_name()].map(|it| format!("File \"{it}\""));
        cause.replace(&known, &own) + hint
    }
}

impl Bot {
    /// Whether it describes itself as a game does.
    pub fn is_a_game(&self, ruleset: &Ruleset) -> bool {
        // Outside the sandbox, nothing would end the wait for an answer.
        self.module().is_some()
            && ruleset.seat(self, Seed::from_text("describe"), 0).is_ok_and(|player| {
                Declaration::ask(Channel::new(player, &()).within(ruleset.limits.bot.fuel_at_start))
                    .is_ok()
            })
    }
}
