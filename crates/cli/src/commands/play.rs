use std::path::PathBuf;

use anyhow::{Result, anyhow};
use arena_game::{Breakdown, Part, Seed};
use arena_host::{Bot, NOT_A_BOT, Ruleset};
use arena_referee::replay::{Header, Participant};
use arena_referee::{GameRecord, PlayError, SeatRecord};
use arena_runner::report::GameJson;

use super::games::seats;
use crate::bot_log::LogPrinter;
use crate::failure::bad_input;
use crate::json;
use crate::profile::ProfileArg;
use crate::replay_file::ReplayFiles;
use crate::setup::{self, RulesetArgs};
use crate::terminal::{self, counted, hanging, rounded};
use crate::viewing;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// One bot a seat: a .wasm, .wat, .py or .red file, a folder that holds bot.py, builtin:NAME, or with no sandbox exec:COMMAND or icfp:PORT
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
    #[command(flatten)]
    ruleset: RulesetArgs,
    /// Which of the seed's positions to play, or a position's 64 hexadecimal digits
    #[arg(long, value_name = "N", default_value = "0", value_parser = position)]
    position: Position,
    /// Show the log, rejected actions and missed ticks of every seat and the log of the game, or those of one seat, on stderr
    #[arg(long, value_name = "SEAT", num_args = 0..=1, require_equals = true)]
    log: Option<Option<usize>>,
    /// Write the game's replay here, and the bots' logs and drawings beside it
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Watch the game in a browser
    #[arg(long)]
    view: bool,
    #[command(flatten)]
    profile: ProfileArg,
    /// The seat to profile [default: 0]
    #[arg(long, value_name = "N", requires = "profile")]
    seat: Option<usize>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy)]
enum Position {
    Numbered(u32),
    Exact(Seed),
}

fn position(text: &str) -> Result<Position, &'static str> {
    let exact = serde_json::from_value(text.into()).map(Position::Exact).ok();
    exact
        .or(text.parse().map(Position::Numbered).ok())
        .ok_or("it must be a number from 0, or 64 hexadecimal digits")
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let host = setup::host("")?;
    let (config, ruleset) = args.ruleset.load(
        &host,
        args.bots.iter().find(|it| !it.starts_with("builtin:")).unwrap_or(&args.bots[0]),
    )?;
    check_seat_count(&ruleset, args.bots.len())?;
    for (flag, seat) in [("--log=", args.log.flatten()), ("--seat ", args.seat)] {
        if let Some(seat) = seat.filter(|&seat| seat >= args.bots.len()) {
            return Err(bad_input(
                format!("{flag}{seat}"),
                format!("the seats are 0 to {}", args.bots.len() - 1),
            ));
        }
    }

    let admitted = args.bots.iter().map(|argument| setup::admit(&host, &ruleset, argument));
    let (names, mut bots): (Vec<_>, Vec<_>) = admitted.collect::<Result<_>>()?;
    let profiled = args.seat.unwrap_or(0);
    let profiler = args.profile.attach(&names[profiled], &mut bots[profiled])?;

    let printer = LogPrinter { names: names.clone(), only: args.log.flatten() };
    let seat =
        |(name, bot): (&String, &Bot)| Participant { name: Some(name.clone()), ..bot.identity() };
    let position = match args.position {
        Position::Numbered(number) => config.draw().position(number),
        Position::Exact(position) => position,
    };
    let header = Header::new(ruleset.terms(), position, names.iter().zip(&bots).map(seat));
    let scratch = (args.view && args.replay.is_none()).then(tempfile::tempdir).transpose()?;
    let path = args.replay.or(scratch.as_ref().map(|dir| dir.path().join("game.replay")));
    let draft = path.as_deref().map(ReplayFiles::new).transpose()?;
    let (recorder, notes) = draft.as_ref().map(|it| it.begin(&header)).transpose()?.unzip();
    let (mut recorder, observers) =
        (recorder.unwrap_or_default(), (args.log.map(|_| printer), notes));
    let seating: Vec<&Bot> = bots.iter().collect();
    let record =
        ruleset.play(&seating, position, &observers, &mut recorder).map_err(
            |error| match error {
                PlayError::Game(error) => anyhow!(ruleset.with_reproduction(
                    &error.to_string(),
                    &seating,
                    position,
                    path.is_some()
                )),
                error => anyhow!(error.explain(|seat| names[seat].clone())),
            },
        )?;
    let mut failed = (0..bots.len())
        .filter(|&seat| record.seats[seat].fault.as_ref().is_some_and(|it| it.tick == 0));
    if let Some(seat) = failed.find(|&seat| bots[seat].is_a_game(&ruleset)) {
        return Err(bad_input(&args.bots[seat], NOT_A_BOT));
    }
    if let Some((draft, notes)) = draft.zip(observers.1) {
        draft.save(recorder, notes)?;
        // So that the replay can still be checked when the game's file has been edited.
        ruleset.game.file().iter().for_each(|file| host.cache_module(&file.contents));
    }
    if let Some(path) = path.filter(|_| args.view) {
        viewing::open(&viewing::page(&path, &header, true)?)?;
    }

    let summary = profiler.map(|it| it.save()).transpose()?;
    if args.json {
        json::print(&GameJson::new(&record, &names))?;
    } else {
        terminal::print(describe(&record, &names, &ruleset.game.tick))?;
        if args.log.is_none()
            && record.seats.iter().any(|seat| seat.missed_ticks > 0 || seat.rejected_actions > 0)
        {
            terminal::print("\nAdd --log to see the missed ticks and rejected actions.")?;
        }
        summary.iter().try_for_each(|it| terminal::print(format!("\n{it}")))?;
    }
    Ok(())
}

/// Refuses a game of `count` seats, unless these rules allow one.
pub(super) fn check_seat_count(ruleset: &Ruleset, count: usize) -> Result<()> {
    if !ruleset.possible_seats().contains(&count) {
        let problem = format!(
            "it has {}, and you gave {}; `arena games` lists built-in opponents",
            seats(ruleset.possible_seats()),
            counted(count, "bot")
        );
        return Err(bad_input(&ruleset.game.name, problem));
    }
    ruleset.check_seats(count).map_err(|it| bad_input(ruleset.game.argument(), it))
}

/// `tick` is what the game calls one.
pub(super) fn describe(record: &GameRecord, names: &[String], tick: &str) -> String {
    let seats = || record.seats.iter().zip(names).enumerate();
    let firsts: Vec<_> = seats().filter(|(_, (seat, _))| seat.placing.rank == 1).collect();
    let result = match firsts[..] {
        [(_, (seat, name))] if names.len() == 1 => format!("{name} scores {}", seat.placing.score),
        [(index, (seat, name))] => {
            let leads = seats()
                .all(|(other, (it, _))| other == index || it.placing.score < seat.placing.score);
            let how = match seat.placing.outright && !record.has_fault() {
                true => " outright",
                false if leads && record.reason.is_none() => " on score",
                false => "",
            };
            format!("{name} (seat {index}) wins{how}")
        }
        _ if firsts.len() == names.len() => "a tie".to_owned(),
        _ => format!(
            "a tie between {}",
            Vec::from_iter(firsts.iter().map(|(_, (_, name))| &***name)).join(" and ")
        ),
    };
    let row = |(index, (seat, name)): (usize, (&SeatRecord, &String))| {
        [
            index.to_string(),
            name.clone(),
            seat.placing.rank.to_string(),
            seat.placing.score.to_string(),
            seat.missed_ticks.to_string(),
            seat.rejected_actions.to_string(),
            rounded(seat.fuel.p50),
            rounded(seat.fuel.p99),
            rounded(seat.fuel.max),
        ]
    };
    let headings =
        [">Seat", "Bot", ">Rank", ">Score", ">Missed", ">Rejected", ">Fuel p50", ">p99", ">max"];
    let table = terminal::table(headings, seats().map(row));
    let reason = record.reason_for(names).map_or(String::new(), |it| format!(": {it}"));
    let mut text = format!(
        "{}: {result} after {}{reason}\n\n{table}",
        record.game,
        counted(record.ticks as usize, tick)
    );
    for (index, (seat, name)) in seats() {
        if let Some(Breakdown { verdict, parts }) = seat.breakdown.as_deref() {
            let row = |it: &Part| {
                let out_of = it.out_of.map_or(String::new(), |most| most.to_string());
                [it.name.clone(), format!("{:.1}", f64::from(it.points)), out_of, it.reason.clone()]
            };
            let table = terminal::table(["Part", ">Points", ">Of", "Why"], parts.iter().map(row));
            text += &format!("\n\nThe verdict on {name} is: {verdict}\n\n{table}");
        }
        if let Some(fault) = &seat.fault {
            text += &format!("\n\n{name} (seat {index}) had a {}", hanging(&fault.to_string()));
        }
    }
    text
}
