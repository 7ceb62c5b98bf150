use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use arena_host::{
    AdmissionError, GAME_FUEL_AT_START, GAME_FUEL_PER_STEP, GameOptions, Host, Params,
    ResolveError, Ruleset, Source,
};
use arena_kits::Language;
use arena_runner::game_check::{Figures, Findings, GameCheck, Move, Played, Style};
use arena_tournament::config::{Config, Document};
use serde_json::{Value, json};

use crate::commands::games::seats;
use crate::failure::Failed;
use crate::json;
use crate::setup::{self, JobsArg};
use crate::terminal::{self, counted, hanging, quoted, rounded};

/// Of a long game, so many moves are shown from the start and again before the end.
const MOVES_AT_EACH_END: usize = 6;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .wasm, .wat or .py file, a folder that holds game.py, or exec:COMMAND
    game: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Play only the game with this number, and show all its moves and the game's log
    #[arg(long, value_name = "N", conflicts_with = "games")]
    only: Option<u32>,
    /// Take the rules, limits and seats from a tournament file
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Draw the positions and the bots' moves from this number or text
    #[arg(long, value_name = "S", default_value = "0", allow_hyphen_values = true)]
    seed: String,
    /// Override a setting, such as rules.columns=9 or seats=3
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    #[command(flatten)]
    jobs: JobsArg,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let mut document =
        args.config.as_deref().map_or(Ok(Document::default()), setup::read_document)?;
    setup::apply_settings(&mut document, &args.settings)?;
    let (config, host) = (Config::read(&document)?, setup::host("")?);
    setup::warn_if_stale(Path::new(&args.game));
    let options = GameOptions { allows_exec: true, interpreter: None };
    let game = match host.resolve(&args.game, Path::new(""), &options) {
        Err(ResolveError::Program { cause, .. })
            if !cause.is_hosts() && !matches!(cause, AdmissionError::Unreadable(_)) =>
        {
            return refuse(&args, &cause.to_string());
        }
        game => game.map_err(|error| error.at("the game"))?,
    };
    let ruleset = Ruleset::new(game, &config, &document)?;
    let seats = ruleset.seats(&config).map_err(|error| document.blame(error))?;
    args.jobs.apply(&ruleset, seats)?;

    let check = GameCheck::new(&ruleset, &args.seed, seats);
    let mut findings = match args.only {
        Some(number) => check.run_only(number),
        None => {
            let progress = terminal::progress(args.games as usize, "games");
            let findings = check.run(args.games, || progress.inc(1));
            progress.finish_and_clear();
            findings
        }
    };
    if args.only.is_none() && findings.failures.is_empty() {
        findings.warnings.extend(try_starter(&host, &ruleset, seats)?);
    }
    match args.json {
        true => json::print(&to_json(&args, &ruleset, &findings))?,
        false => terminal::print(describe(&args, &ruleset, &findings))?,
    }
    if findings.failures.is_empty() { Ok(()) } else { Err(Failed.into()) }
}

/// What is wrong with the game's own starter in Python. Those in other languages need a toolchain.
fn try_starter(host: &Host, ruleset: &Ruleset, seats: usize) -> Result<Option<String>> {
    let python = Language::named("python").expect("it has a kit");
    let Some(starter) = python.own_starter(&ruleset.game.starters) else { return Ok(None) };
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("bot.py");
    fs::write(&path, starter)?;
    Ok(match host.check(&Source::File(path), &Params::default(), ruleset, seats) {
        Ok(check) => {
            check.refusal.map(|it| format!("Its Python starter would be refused: {}", hanging(&it)))
        }
        Err(error) => Some(format!("Its Python starter could not be tried: {error}")),
    })
}

/// For a game that cannot be played at all.
fn refuse(args: &Args, reason: &str) -> Result<()> {
    match args.json {
        true => json::print(
            &json!({"passed": false, "games": 0, "failures": [{"error": reason}], "warnings": []}),
        )?,
        false => terminal::print(format!("{} fails: {}", args.game, hanging(reason)))?,
    }
    Err(Failed.into())
}

fn to_json(args: &Args, ruleset: &Ruleset, findings: &Findings) -> Value {
    let failure = |(played, games): &(Played, u32)| {
        json!({
            "error": played.failure(),
            "games": games,
            "bots": played.sample.style,
            "seats": played.sample.seats,
            "moves": played.moves,
            "command": command(args, played),
        })
    };
    json!({
        "passed": findings.failures.is_empty(),
        "name": ruleset.game.name,
        "blake3": ruleset.terms().game_hash(),
        "games": findings.games,
        "failures": Vec::from_iter(findings.failures.iter().map(failure)),
        "warnings": findings.warnings,
        "figures": findings.figures,
        "example": findings.example.as_ref().map(|it| &it.moves),
    })
}

fn describe(args: &Args, ruleset: &Ruleset, findings: &Findings) -> String {
    let (game, is_whole) = (&ruleset.game, args.only.is_some());
    let mut paragraphs =
        vec![format!("{} ({}): {}", game.name, seats(ruleset.possible_seats()), game.summary)];
    if let Some(example) = &findings.example {
        paragraphs.push(format!(
            "A game {}:\n{}",
            company(example),
            play_through(example, &game.tick, is_whole)
        ));
        paragraphs.push(figures(&findings.figures, &game.tick));
    }
    paragraphs.extend(findings.warnings.iter().map(|it| format!("Warning: {it}")));
    for (played, games) in &findings.failures {
        paragraphs.push(format!(
            "Failure in {}, the first {}: {}\nIts moves:\n{}\nTo see it again: {}",
            counted(*games as usize, "game"),
            company(played),
            hanging(&played.failure().unwrap_or_default()),
            play_through(played, &game.tick, is_whole),
            command(args, played)
        ));
    }
    let games = counted(findings.games as usize, "game");
    paragraphs.push(match findings.failures.len() {
        0 => format!("{} passes, after {games}.", args.game),
        count => {
            format!("{} fails, with {} in {games}.", args.game, counted(count, "distinct failure"))
        }
    });
    paragraphs.join("\n\n")
}

fn company(played: &Played) -> String {
    let bots = match played.sample.style {
        Style::Idle => "idle bots",
        Style::Random => "random bots",
        Style::Crashing => "bots that crash",
        Style::Nonsense => "bots that send nonsense",
    };
    format!("with {bots} in {}", counted(played.sample.seats, "seat"))
}

/// If it is `whole`, it has every move and the game's log.
fn play_through(played: &Played, tick: &str, is_whole: bool) -> String {
    let line = |it: &Move| match &it.actions {
        Some(actions) => format!(
            "  {tick} {}: seat {} sees {}\n    and plays {actions}",
            it.tick, it.seat, it.view
        ),
        None => format!("  {tick} {}: seat {} crashes", it.tick, it.seat),
    };
    let mut lines: Vec<String> = played.moves.iter().map(line).collect();
    if !is_whole && lines.len() > 2 * MOVES_AT_EACH_END + 1 {
        let middle = MOVES_AT_EACH_END..lines.len() - MOVES_AT_EACH_END;
        let gap = format!("  … {} more, which --only {} shows", middle.len(), played.sample.number);
        lines.splice(middle, [gap]);
    }
    if let Ok(record) = &played.record {
        let names = Vec::from_iter((0..record.seats.len()).map(|seat| format!("seat {seat}")));
        let placings = record.seats.iter().map(|it| it.placing);
        let (ranks, scores): (Vec<_>, Vec<_>) =
            placings.map(|it| (it.rank.to_string(), it.score.to_string())).unzip();
        let reason = record.reason_for(&names).map_or(String::new(), |it| format!(": {it}"));
        lines.push(format!(
            "  It ends with the ranks {} and the scores {}{reason}",
            ranks.join(", "),
            scores.join(", ")
        ));
    }
    lines.extend(
        played
            .log
            .iter()
            .filter(|_| is_whole)
            .map(|(at, line)| format!("  log at {tick} {at} | {line}")),
    );
    if lines.is_empty() { "  none".to_owned() } else { lines.join("\n") }
}

fn figures(figures: &Figures, tick: &str) -> String {
    let fuel = |used, limit| format!("{} of {}", rounded(used), rounded(limit));
    let mut rows = vec![
        [
            "Length".to_owned(),
            format!(
                "{} to {}",
                figures.fewest_ticks.unwrap_or(0),
                counted(figures.most_ticks as usize, tick)
            ),
        ],
        ["Most fuel to start".to_owned(), fuel(figures.most_fuel_at_start, GAME_FUEL_AT_START)],
        ["Most fuel for a step".to_owned(), fuel(figures.most_fuel_in_a_step, GAME_FUEL_PER_STEP)],
        ["Largest replay".to_owned(), format!("{} bytes", rounded(figures.most_replay_bytes))],
    ];
    rows.extend(figures.wins.iter().map(|it| {
        let shares =
            it.by_seat.iter().map(|wins| format!("{:.0}%", 100.0 * wins / f64::from(it.games)));
        let shares = format!(
            "{} of {} between random bots",
            Vec::from_iter(shares).join(", "),
            counted(it.games as usize, "game")
        );
        [format!("Wins with {} seats", it.by_seat.len()), shares]
    }));
    terminal::table(["Measure", "Value"], rows)
}

fn command(args: &Args, played: &Played) -> String {
    let mut command =
        format!("arena game check {} --only {}", quoted(&args.game), played.sample.number);
    command.extend(
        args.config.iter().map(|it| format!(" --config {}", quoted(&it.to_string_lossy()))),
    );
    command.extend(args.settings.iter().map(|it| format!(" --set {}", quoted(it))));
    if args.seed != "0" {
        command += &format!(" --seed {}", quoted(&args.seed));
    }
    command
}
