//! What the viewer would show of a replay, as data: its charts and its moments.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;
use arena_engine::{Opening, Progress, Show};
use arena_referee::replay::Reader;
use arena_tournament::export;
use serde_json::json;

use crate::failure::bad_input;
use crate::{json, terminal, viewing};

/// A replay that has been loaded to its end.
struct Loaded {
    opening: Opening,
    names: Vec<String>,
    charts: Progress,
    show: Box<dyn Show>,
}

/// Prints one CSV table for all of `paths`, where a folder stands for the replays in it.
pub(crate) fn export(paths: &[PathBuf]) -> Result<()> {
    let files = paths.iter().map(|it| replays_at(it)).collect::<Result<Vec<_>>>()?.concat();
    let mut first = None;
    for file in &files {
        let Loaded { opening, names, charts, .. } = load(file)?;
        // A game program has no chart of scores if nobody scored.
        let gauges = if opening.is_program { &["Score"] } else { opening.gauges };
        let (game, first_file) = first.get_or_insert((opening.game.clone(), file));
        if *game != opening.game {
            let problem = format!(
                "its game is {:.40}, and that of {} is {game:.40}; export them separately",
                opening.game,
                first_file.display()
            );
            return Err(bad_input(file.display(), problem));
        }
        let columns = ["game", "tick", "seat", "bot"].iter().chain(gauges).chain(&["fuel"]);
        let header = columns.map(|it| it.to_lowercase().replace(' ', "_")).collect();
        let points = charts
            .ticks
            .iter()
            .enumerate()
            .flat_map(|point| names.iter().enumerate().map(move |seat| (point, seat)));
        let rows = points.map(|((point, tick), (seat, name))| {
            let figures = charts.gauges.iter().map(|gauge| gauge[seat][point].to_string());
            let place = [
                export::text(&file.to_string_lossy()),
                tick.to_string(),
                seat.to_string(),
                export::text(name),
            ];
            place.into_iter().chain(figures).chain([charts.fuel[seat][point].to_string()]).collect()
        });
        let table = String::from_utf8_lossy(&export::write(header, rows)).into_owned();
        let rows = table
            .split_once('\n')
            .filter(|_| !std::ptr::eq(file, *first_file))
            .map_or(&*table, |it| it.1);
        terminal::print(rows.trim_end())?;
    }
    Ok(())
}

/// Prints everything that is in the game at `tick`, or else on each tick.
pub(crate) fn show_state(file: &Path, tick: Option<u32>) -> Result<()> {
    let Loaded { opening, charts, mut show, .. } = load(file)?;
    for tick in tick.map_or(0..=charts.loaded, |it| it..=it) {
        let too_late = |_| {
            bad_input(format!("--tick {tick}"), format!("the game ended at tick {}", charts.loaded))
        };
        let frame = show.frame(tick, None).map_err(too_late)?;
        json::print(&json!({"tick": tick, "stage": opening.stage, "state": frame.scene}))?;
    }
    Ok(())
}

fn replays_at(path: &Path) -> Result<Vec<PathBuf>> {
    // A results folder keeps them one level down.
    let entries = fs::read_dir(path.join("replays")).or_else(|_| fs::read_dir(path));
    let Ok(entries) = entries else { return Ok(vec![path.to_owned()]) };
    let files = entries.flatten().map(|it| it.path());
    let mut files =
        Vec::from_iter(files.filter(|it| it.extension().is_some_and(|it| it == "replay")));
    files.sort();
    if files.is_empty() {
        Err(bad_input(path.display(), "the folder has no .replay file"))
    } else {
        Ok(files)
    }
}

fn load(file: &Path) -> Result<Loaded> {
    let refuse = |problem: String| bad_input(file.display(), problem);
    // That checks the file's kind and size.
    let names = viewing::names(
        file,
        &crate::commands::replay::open(file)?.map_err(|it| refuse(it.to_string()))?.header,
    );
    let source = File::open(file).map_err(|error| refuse(format!("cannot read it: {error}")))?;
    let opened =
        Reader::open(source).and_then(|(header, reader)| arena_engine::open_game(header, reader));
    let (opening, mut show) = opened.map_err(|it| refuse(it.to_string()))?;
    let charts = show.load(u32::MAX);
    match charts.error {
        Some(error) => Err(refuse(error)),
        None => Ok(Loaded { opening, names, charts, show }),
    }
}
