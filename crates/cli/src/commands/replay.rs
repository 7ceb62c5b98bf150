use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use arena_host::{Builtin, Host, Replay, Ruleset, Source, notes_path};
use arena_referee::replay::{Exchange, Finding, Listener, ReplayError};
use arena_referee::{Fault, Observer};
use arena_runner::KeptBuiltins;
use arena_runner::report::GameJson;
use arena_text::excerpt;
use serde_json::{Value, json};

use super::play;
use crate::bot_log::LogPrinter;
use crate::failure::{Failed, bad_input};
use crate::json;
use crate::profile::ProfileArg;
use crate::replay_game::GameArgs;
use crate::terminal::{self, counted, hanging};
use crate::{figures, setup, viewing};

#[derive(clap::Subcommand)]
pub(crate) enum Args {
    /// Watch a replay in a browser, with the bots' logs and drawings if they are beside it
    View {
        file: PathBuf,
        /// Write one HTML file that needs nothing else, and open no browser
        #[arg(long, value_name = "FILE")]
        export: Option<PathBuf>,
        /// Put the logs and drawings in the export too
        #[arg(long, requires = "export")]
        with_logs: bool,
    },
    /// Play a replay through the rules, with no bot, and check its result
    Verify {
        file: PathBuf,
        #[command(flatten)]
        game: GameArgs,
        /// Print one JSON document
        #[arg(long)]
        json: bool,
    },
    /// Print the figures of the viewer's charts as CSV, by game, tick and seat
    Export {
        /// Replays of one game, or folders of them
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Print exactly what a seat was sent, or the whole state
    Show {
        file: PathBuf,
        #[arg(long, value_name = "N", default_value_t = 0)]
        seat: usize,
        /// Only this tick's message [default: every message, from start to end]
        #[arg(long, value_name = "T")]
        tick: Option<u32>,
        /// Print each view whole, with all that the seat has discovered, in place of what changed
        #[arg(long)]
        full: bool,
        /// Print everything in the game, with no fog, in place of a seat's messages
        #[arg(long, conflicts_with_all = ["seat", "full"])]
        state: bool,
        #[command(flatten)]
        game: GameArgs,
        /// Changes nothing: each message is one JSON document already
        #[arg(long, requires = "tick")]
        json: bool,
    },
    /// Feed a seat's game to a bot again, and report the first answer that differs
    Rerun(RerunArgs),
}

#[derive(clap::Args)]
pub(crate) struct RerunArgs {
    file: PathBuf,
    /// A .wasm, .wat or .py file, a folder that holds bot.py, builtin:NAME, or exec:COMMAND
    bot: String,
    /// [default: the first seat that this bot's file sat in, or else 0]
    #[arg(long, value_name = "N")]
    seat: Option<usize>,
    #[command(flatten)]
    game: GameArgs,
    /// Show the bot's log on stderr
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    profile: ProfileArg,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    match args {
        Args::View { file, export, with_logs } => view(&file, export.as_deref(), with_logs),
        Args::Verify { file, game, json } => verify(&file, &game, json),
        Args::Export { files } => figures::export(&files),
        Args::Show { file, tick, state: true, .. } => figures::show_state(&file, tick),
        Args::Show { file, seat, tick, full, game, .. } => show(&file, &game, seat, tick, full),
        Args::Rerun(args) => rerun(&args),
    }
}

fn view(file: &Path, export: Option<&Path>, with_logs: bool) -> Result<()> {
    let replay = open(file)?.map_err(|error| bad_input(file.display(), error))?;
    if with_logs && viewing::notes_of(file, &replay.header).is_none() {
        let notes = notes_path(file);
        terminal::warn(format_args!(
            "there are no logs: {} is missing, unpacked or another game's",
            notes.display()
        ));
    }
    let page = viewing::page(file, &replay.header, with_logs || export.is_none())?;
    let Some(export) = export else { return viewing::open(&page) };
    let is_page = export.extension().is_some_and(|it| it.eq_ignore_ascii_case("html"));
    if export.exists() && !is_page {
        let problem = "it exists and is not an .html file, so it is not overwritten";
        return Err(bad_input(export.display(), problem));
    }
    std::fs::write(export, page)
        .map_err(|error| bad_input(export.display(), format!("cannot write it: {error}")))?;
    Ok(terminal::print(format!("Wrote {}.", export.display()))?)
}

fn verify(file: &Path, game: &GameArgs, as_json: bool) -> Result<()> {
    let played = open_with_game(&setup::host("")?, file, game)?.and_then(|(replay, ruleset)| {
        Ok((viewing::names(file, &replay.header), replay.play_back(&ruleset, None)?, ruleset))
    });
    match (&played, as_json) {
        (Ok((names, record, ruleset)), true) => json::print(&json!({
            "verified": true,
            "problems": [],
            "game": GameJson::new(record, names),
            "game_hash": ruleset.terms().game_hash(),
        }))?,
        (Err(error), true) => {
            json::print(&json!({"verified": false, "problems": [error.to_string()], "game": null}))?
        }
        (Ok((names, record, ruleset)), false) => {
            terminal::print(format!(
                "Verified. {}",
                play::describe(record, names, &ruleset.game.tick)
            ))?;
            if let Some(hash) = ruleset.terms().game_hash() {
                terminal::print(format!(
                    "\nIts actions were played through the game whose file has the hash {hash}."
                ))?;
            }
        }
        (Err(error), false) => return Err(anyhow!("{}: {error}", file.display())),
    }
    played.map(drop).map_err(|_| Failed.into())
}

fn show(
    file: &Path,
    game: &GameArgs,
    seat: usize,
    wanted: Option<u32>,
    wants_full_views: bool,
) -> Result<()> {
    let (replay, ruleset) = open_with_game(&setup::host("")?, file, game)?
        .map_err(|error| bad_input(file.display(), error))?;
    check_seat(&replay, seat)?;
    let (mut written, mut nearest) = (Ok(()), None::<u32>);
    let mut hear = |exchange: Exchange| {
        let line = match (exchange, wanted) {
            (Exchange::Start(line) | Exchange::Tick(_, line) | Exchange::End(_, line), None) => {
                line
            }
            (Exchange::Tick(tick, line) | Exchange::End(tick, line), Some(wanted)) => {
                nearest =
                    nearest.into_iter().chain([tick]).min_by_key(|tick| tick.abs_diff(wanted));
                if tick == wanted { line } else { return }
            }
            _ => return,
        };
        if written.is_ok() {
            written = write_message(line);
        }
    };
    let record = replay
        .play_back(&ruleset, Some(Listener { seat, wants_full_views, hear: &mut hear }))
        .map_err(|error| bad_input(file.display(), error))?;
    match wanted {
        Some(tick) if tick > record.ticks => Err(bad_input(
            format!("--tick {tick}"),
            format!("the game ended at tick {}", record.ticks),
        )),
        Some(tick) if nearest != wanted => {
            let advice = nearest.map_or(String::new(), |nearest| {
                format!("; the nearest with a message is {nearest}")
            });
            Err(bad_input(
                format!("--tick {tick}"),
                format!(
                    "seat {seat} was asleep, busy or out of the game, and was sent nothing{advice}"
                ),
            ))
        }
        _ => Ok(written?),
    }
}

/// A rejection echoes the bot's own bytes, so only a pipe or a file gets them unchanged.
fn write_message(line: &[u8]) -> io::Result<()> {
    if io::IsTerminal::is_terminal(&io::stdout()) {
        terminal::print(String::from_utf8_lossy(line).trim_end())
    } else {
        terminal::write_out(line)
    }
}

fn rerun(args: &RerunArgs) -> Result<()> {
    let &RerunArgs {
        ref file,
        ref bot,
        seat,
        ref game,
        log: shows_log,
        ref profile,
        json: as_json,
    } = args;
    let host = setup::host("")?;
    let (replay, ruleset) =
        open_with_game(&host, file, game)?.map_err(|error| bad_input(file.display(), error))?;
    let (name, mut bot) = match build_that_played(file, &replay, &ruleset, bot) {
        Some(build) => {
            let admitted = host.admit_builtin(&build, None, &ruleset);
            (build.name, admitted.map_err(|error| error.at(bot.to_owned()))?)
        }
        None => setup::admit(&host, &ruleset, bot)?,
    };
    let own_seat =
        replay.header.seats.iter().position(|it| it.blake3.is_some() && it.blake3 == bot.hash());
    let same_seat = replay.header.seats.iter().position(|it| {
        (&it.blake3, &it.params) == (&bot.hash(), bot.params()) && !it.params.is_empty()
    });
    let seat = seat.or(same_seat).or(own_seat).unwrap_or(0);
    check_seat(&replay, seat)?;
    let profiler = profile.attach(&name, &mut bot)?;
    let printer = LogPrinter { names: vec![name.clone(); seat + 1], only: None };
    let observer: &dyn Observer = if shows_log { &printer } else { &() };
    let finding =
        replay.rerun(&ruleset, &bot, seat, observer).map_err(|error| anyhow!("{name}: {error}"))?;
    let finding = finding.map_err(|error| bad_input(file.display(), error))?;

    let reply_json = |reply: &Result<Value, Fault>| {
        reply.clone().unwrap_or_else(|fault| json!({"fault": fault}))
    };
    let reply_text = |reply: &Result<Value, Fault>| match reply {
        Ok(answer) => excerpt(answer.to_string(), 2000),
        Err(fault) => hanging(&fault.to_string()),
    };
    match (&finding, as_json) {
        (Finding::Same { answers, fault }, true) => {
            json::print(&json!({"same": true, "seat": seat, "answers": answers, "fault": fault}))?
        }
        (Finding::Differs { tick, recorded, now }, true) => {
            json::print(
                &json!({"same": false, "seat": seat, "tick": tick, "recorded": reply_json(recorded), "now": reply_json(now)}),
            )?;
        }
        (Finding::Same { answers, fault }, false) => {
            let fault = fault.as_ref().map_or(String::new(), |fault| {
                format!("\nIt then had the same kind of {}", hanging(&fault.to_string()))
            });
            terminal::print(format!(
                "{name} gave the same {} as seat {seat}.{fault}",
                counted(*answers as usize, "answer")
            ))?;
        }
        (Finding::Differs { tick, recorded, now }, false) => terminal::print(format!(
            "{name} first differs from seat {seat} at tick {tick}.\n  recorded: {}\n  now:      {}",
            reply_text(recorded),
            reply_text(now)
        ))?,
    }
    if let Some(summary) = profiler.map(|it| it.save()).transpose()?.filter(|_| !as_json) {
        terminal::print(format!("\n{summary}"))?;
    }
    if matches!(finding, Finding::Same { .. }) { Ok(()) } else { Err(Failed.into()) }
}

/// For a built-in bot that is in the replay, its build then, which may not be today's.
fn build_that_played(
    file: &Path,
    replay: &Replay,
    ruleset: &Ruleset,
    bot: &str,
) -> Option<Builtin> {
    let Source::Builtin(name) = Source::parse(bot, Path::new("")) else { return None };
    let kept = KeptBuiltins::new(&ruleset.game, &file.with_file_name(".."));
    replay.header.seats.iter().find_map(|seat| kept.find_named(&name, seat.blake3.as_ref()?))
}

fn open_with_game(
    host: &Host,
    file: &Path,
    game: &GameArgs,
) -> Result<Result<(Replay, Ruleset), ReplayError>> {
    match open(file)? {
        Ok(replay) => Ok(game.ruleset(host, file, &replay.header)?.map(|it| (replay, it))),
        Err(error) => Ok(Err(error)),
    }
}

pub(crate) fn open(file: &Path) -> Result<Result<Replay, ReplayError>> {
    Replay::open(file)
        .map_err(|error| bad_input(file.display(), format!("cannot read it: {error}")))
}

fn check_seat(replay: &Replay, seat: usize) -> Result<()> {
    match replay.header.seats.len() {
        seats if seat < seats => Ok(()),
        seats => Err(bad_input(
            format!("--seat {seat}"),
            format!("the game has {}, counted from 0", counted(seats, "seat")),
        )),
    }
}
