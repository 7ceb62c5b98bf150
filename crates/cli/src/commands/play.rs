use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use arena_host::{Bot, Replay};
use arena_referee::replay::{self, Header, Participant, Recorder};
use arena_referee::{GameRecord, Observer, SeatRecord};
use tempfile::NamedTempFile;

use super::games::seats;
use crate::failure::bad_input;
use crate::json::{self, GameJson};
use crate::log::LogPrinter;
use crate::setup::{self, ContestArgs};
use crate::terminal::{self, counted, hanging, rounded};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// One bot a seat: a .wasm or .wat file, builtin:NAME, or exec:COMMAND (no sandbox, no fuel)
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
    #[command(flatten)]
    contest: ContestArgs,
    /// Which of the seed's positions to play
    #[arg(long, value_name = "N", default_value_t = 0)]
    position: u32,
    /// Show the log, rejected actions and missed ticks of every seat, or of one, on stderr
    #[arg(long, value_name = "SEAT", num_args = 0..=1, require_equals = true)]
    log: Option<Option<usize>>,
    /// Write the game's replay here
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let (config, contest) = args.contest.load()?;
    if !contest.game.seats.contains(&args.bots.len()) {
        let problem = format!(
            "it has {}, and you gave {}; `arena games` lists built-in opponents",
            seats(contest.game),
            counted(args.bots.len(), "bot")
        );
        return Err(bad_input(contest.game.name, problem));
    }
    if let Some(seat) = args.log.flatten().filter(|&seat| seat >= args.bots.len()) {
        return Err(bad_input(
            format!("--log={seat}"),
            format!("the seats are 0 to {}", args.bots.len() - 1),
        ));
    }
    let host = setup::host("")?;
    let admitted = args.bots.iter().map(|argument| setup::admit(&host, &contest, argument));
    let (names, bots): (Vec<_>, Vec<_>) = admitted.collect::<Result<_>>()?;

    let printer = LogPrinter { names: &names, only: args.log.flatten() };
    let observer: &dyn Observer = if args.log.is_some() { &printer } else { &() };
    let position = config.draw().position(args.position);
    let draft = args.replay.as_deref().map(draft_of).transpose()?;
    let mut recorder = Recorder::default();
    if let Some(draft) = &draft {
        let seat = |(name, bot): (&String, &Bot)| Participant {
            name: Some(name.clone()),
            blake3: bot.hash(),
        };
        let seats = names.iter().zip(&bots).map(seat).collect();
        let header =
            Header { arena_replay: replay::VERSION, terms: contest.terms(), position, seats };
        recorder = Recorder::new(Box::new(draft.reopen()?), &header);
    }
    let record = contest
        .play(&bots.iter().collect::<Vec<_>>(), position, observer, &mut recorder)
        .map_err(|error| anyhow!("{}: {}", names[error.seat], error.cause))?;
    if let Some((draft, path)) = draft.zip(args.replay) {
        let saved = recorder.finish().and_then(|()| Ok(draft.persist(&path)?));
        saved.with_context(|| format!("cannot write {}", path.display()))?;
    }

    if args.json {
        json::print(&GameJson::new(&record, &names))?;
    } else {
        terminal::print(describe(&record, &names))?;
        if args.log.is_none()
            && record.seats.iter().any(|seat| seat.missed_ticks > 0 || seat.rejected_actions > 0)
        {
            terminal::print("\nAdd --log to see the missed ticks and rejected actions.")?;
        }
    }
    Ok(())
}

/// A file beside `path`, so that a game which fails leaves whatever was there.
fn draft_of(path: &Path) -> Result<NamedTempFile> {
    if path.exists()
        && !matches!(Replay::open(path), Ok(Ok(_)))
        && !path.metadata().is_ok_and(|it| it.is_file() && it.len() == 0)
    {
        return Err(bad_input(
            path.display(),
            "it exists and is not a replay, so it is not overwritten",
        ));
    }
    let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
    if !folder.is_dir() {
        return Err(bad_input(path.display(), "its folder does not exist"));
    }
    let draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name));
    draft
        .map_err(|error| bad_input(path.display(), format!("cannot write there: {}", error.kind())))
}

pub(super) fn describe(record: &GameRecord, names: &[String]) -> String {
    let seats = || record.seats.iter().zip(names).enumerate();
    let firsts: Vec<_> = seats().filter(|(_, (seat, _))| seat.placing.rank == 1).collect();
    let result = match firsts[..] {
        [(index, (seat, name))] => {
            format!(
                "{name} (seat {index}) wins {}",
                if seat.placing.outright { "outright" } else { "on score" }
            )
        }
        _ => "a tie".to_owned(),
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
    let mut text = format!(
        "{}: {result} after {}\n\n{table}",
        record.game,
        counted(record.ticks as usize, "tick")
    );
    for (index, (seat, name)) in seats() {
        if let Some(fault) = &seat.fault {
            text += &format!("\n\n{name} (seat {index}) had a {}", hanging(&fault.to_string()));
        }
    }
    text
}
