//! What several commands need before they can play.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use arena_host::{
    Bot, GameInfo, GameOptions, Host, InterpreterSource, Params, Ruleset, Source, game_of_source,
    split_params,
};
use arena_sandbox::Compiler;
use arena_text::excerpt;

use arena_tournament::config::{Config, Document, MAX_FILE_BYTES, parse_params};

use crate::client::Client;
use crate::failure::bad_input;
use crate::{cluster, interpreter, signals, terminal};

pub(crate) const COMPILE_COMMAND: &str = "compile-module";

/// The flags that choose a game, its rules and its limits.
#[derive(clap::Args)]
pub(crate) struct RulesetArgs {
    /// A built-in game, a .wasm, .wat or .py file, a folder that holds game.py, or exec:COMMAND [default: orts, or corewar for a .red file]
    #[arg(long, value_name = "G")]
    game: Option<String>,
    /// Take the game, rules, limits and positions from a tournament file
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Take the game, rules, limits and Python interpreter from the contest at this address
    #[arg(long, value_name = "URL", conflicts_with = "config")]
    server: Option<String>,
    /// Draw positions from this number or text [default: 0]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Override a setting of the tournament file, such as rules.max_ticks=2000
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
}

impl RulesetArgs {
    /// If nothing else names the game, the extension of `bot` may.
    pub(crate) fn load(&self, host: &Host, bot: &str) -> Result<(Config, Ruleset)> {
        self.read(host, bot).map(|(config, ruleset, _)| (config, ruleset))
    }

    /// As [`RulesetArgs::load`], with the number of seats that the contest's games have.
    pub(crate) fn load_with_seats(&self, host: &Host, bot: &str) -> Result<(Ruleset, usize)> {
        let (config, ruleset, document) = self.read(host, bot)?;
        let seats = ruleset.seats(&config).map_err(|error| document.blame(error))?;
        Ok((ruleset, seats))
    }

    fn read(&self, host: &Host, bot: &str) -> Result<(Config, Ruleset, Document)> {
        let client = self.server.as_deref().map(Client::new).transpose()?;
        let contest = client.as_ref().map(Client::contest).transpose()?;
        let (mut document, implied) = match (&self.config, &contest) {
            (Some(path), _) => (read_document(path)?, None),
            (_, Some(contest)) => (contest.settings(), None),
            _ => (Document::default(), game_of_source(Path::new(split_params(bot).0))),
        };
        if let Some(game) = self.game.as_deref().or(implied.map(|game| &*game.name)) {
            document.set("game", game, "--game");
        }
        apply_settings(&mut document, &self.settings)?;
        let mut config = Config::read(&document)?;
        if let Some(seed) = &self.seed {
            config.seed.clone_from(seed);
        }
        // What a file or a server says never runs outside the sandbox.
        let is_from_flag = document.origin("game").starts_with("--");
        let ruleset = match client.zip(contest) {
            Some((client, contest)) if !is_from_flag => {
                Ruleset::new(client.game_of(host, &contest)?, &config, &document)?
                    .with_interpreter(client.into_interpreter_source())
            }
            server => {
                let interpreter = server.map(|(client, _)| client.into_interpreter_source());
                Ruleset::read(
                    host,
                    &config,
                    &document,
                    GameOptions { allows_exec: is_from_flag, interpreter },
                )?
            }
        };
        warn_if_stale(Path::new(ruleset.game.argument()));
        Ok((config, ruleset, document))
    }
}

/// Lays each `--set KEY=VALUE` over `document`.
pub(crate) fn apply_settings(document: &mut Document, settings: &[String]) -> Result<()> {
    for setting in settings {
        let origin = format!("--set {setting}");
        let Some((key, value)) = setting.split_once('=') else {
            return Err(bad_input(origin, "write KEY=VALUE, such as rules.max_ticks=2000"));
        };
        document.set(key, value, &origin);
    }
    Ok(())
}

/// The game that `--game` names.
pub(crate) fn game(
    host: &Host,
    name: &str,
    interpreter: Option<InterpreterSource>,
) -> Result<Arc<GameInfo>> {
    let options = GameOptions { allows_exec: true, interpreter };
    Ok(host.resolve(name, Path::new(""), &options).map_err(|error| error.at("--game"))?)
}

pub(crate) fn warn_if_stale(module: &Path) {
    if let Some(newer) = arena_kits::newer_source(module) {
        let (module, name) = (module.display(), newer.file_name().unwrap_or_default().display());
        terminal::warn(format_args!("{module} is older than its {name}; run `arena build`"));
    }
}

#[derive(clap::Args)]
pub(crate) struct JobsArg {
    /// Bouts to play at once [default: one per core, as far as the memory allows]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

impl JobsArg {
    /// Sizes the pool that compiles and plays, for games under `ruleset` with so many `seats`.
    pub(crate) fn apply(&self, ruleset: &Ruleset, seats: usize) -> Result<()> {
        let jobs = self.jobs.map_or_else(|| ruleset.default_jobs(seats), usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs);
        pool.build_global().context("cannot start threads")
    }
}

pub(crate) fn read_document(path: &Path) -> Result<Document> {
    let bytes =
        arena_disk::read_up_to(path, MAX_FILE_BYTES as u64 + 1).map_err(|error| {
            match error.kind() {
                ErrorKind::NotFound => {
                    bad_input(path.display(), "there is no such file; `arena init` writes one")
                }
                _ => bad_input(path.display(), format!("cannot read it: {error}")),
            }
        })?;
    Ok(Document::parse(&path.display().to_string(), &bytes)?)
}

/// Call it once: it also takes over Ctrl-C, so that no `exec:` process outlives this one.
///
/// `farewell` is printed then, unless it is empty.
pub(crate) fn host(farewell: &'static str) -> Result<Host> {
    host_with(move || {
        if !farewell.is_empty() {
            terminal::tell(format_args!("\n{farewell}"));
        }
    })
}

/// As [`host`], with something else to do first.
pub(crate) fn host_with(last_words: impl Fn() + Send + 'static) -> Result<Host> {
    let on_interrupt = move || {
        last_words();
        cluster::abandon();
        arena_host::exit_with_children(130)
    };
    signals::on_stop(on_interrupt)?;
    plain_host()
}

/// For a command that handles Ctrl-C itself.
pub(crate) fn plain_host() -> Result<Host> {
    // That name still leads to this program after its file has been moved or replaced.
    let program = match Path::new("/proc/self/exe") {
        own if cfg!(target_os = "linux") && own.exists() => own.to_owned(),
        _ => std::env::current_exe().context("cannot find this program's own file")?,
    };
    let host = Host::new(Compiler::Child { program, argument: COMPILE_COMMAND })?;
    Ok(host.with_own_interpreter(InterpreterSource::new(interpreter::find_or_build)))
}

/// Reads a bot's place and its parameters from the command line, and warns if it is an old build.
pub(crate) fn source(argument: &str) -> Result<(Source, Params)> {
    let (place, params) = split_params(argument);
    let source = Source::parse(place, Path::new(""));
    let params =
        parse_params(params).map_err(|it| bad_input(&source, format!("its parameters {it}")))?;
    if let Source::File(module) = &source {
        warn_if_stale(module);
    }
    Ok((source, params))
}

/// Admits a bot from the command line, and names it.
pub(crate) fn admit(host: &Host, ruleset: &Ruleset, argument: &str) -> Result<(String, Bot)> {
    let (source, params) = source(argument)?;
    let bot = host.admit(&source, ruleset).and_then(|it| it.admit_params(&params));
    let bot = bot.map_err(|error| error.at(source.to_string()))?;
    let [title, _] = bot.credits();
    let name = title
        .filter(|_| matches!(source, Source::File(_)))
        .unwrap_or_else(|| source.default_name());
    // They may be all that tells two bots apart.
    let params = params.iter().map(|(key, value)| {
        format!(",{key}={}", value.as_str().map_or(value.to_string(), str::to_owned))
    });
    Ok((name + &excerpt(params.collect::<String>(), 60), bot))
}
