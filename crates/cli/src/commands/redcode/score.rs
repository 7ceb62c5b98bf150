//! `arena redcode score`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::listing::name_and_author;
use super::{Flags, battle, is_on, sources};
use crate::failure::bad_input;
use crate::{json, terminal};

/// As on the hill.
const USUAL_ROUNDS: u32 = 250;

/// One battle, from the side of the warrior that is scored.
#[derive(Serialize)]
struct Opponent {
    file: String,
    name: String,
    /// For `-F`.
    position: u32,
    wins: u32,
    losses: u32,
    ties: u32,
    /// The points for 100 rounds.
    score: f64,
}

pub(super) fn execute(file: &Path, opponents: &[PathBuf], flags: &Flags) -> Result<()> {
    let parameters = flags.parameters(2, USUAL_ROUNDS)?;
    if parameters.rounds == 0 || is_on(flags.assemble_only) {
        return Err(bad_input("the flags", "a score needs rounds, so -r 0 and -A do not apply"));
    }
    let opponents = sources::within_folders(opponents)?;
    let files = Vec::from_iter([file].into_iter().chain(opponents.iter().map(PathBuf::as_path)));
    let warriors = sources::load(&files, &parameters)?;
    flags.limit_threads()?;
    // With -f each pair has its own seed, so that one result does not depend on the other opponents.
    let shared = (!flags.is_fixed())
        .then(|| flags.position(&parameters, &Vec::from_iter(&warriors)))
        .transpose()?;

    let progress = terminal::progress(opponents.len(), "battles");
    let play = |(file, opponent): (&PathBuf, _)| {
        let pair = [&warriors[0], opponent];
        let position = shared.map_or_else(|| flags.position(&parameters, &pair), Ok)?;
        let results = battle::play(parameters, pair, flags.placement(position));
        progress.inc(1);
        let [name, _] = name_and_author(opponent);
        Ok(Opponent {
            file: file.display().to_string(),
            name,
            position,
            wins: results.survived(0)[0],
            losses: results.deaths(0),
            ties: results.survived(0)[1],
            score: 100.0 * flags.scores(&results)?[0] as f64 / f64::from(parameters.rounds),
        })
    };
    let played = opponents.par_iter().zip(&warriors[1..]).map(play).collect::<Result<Vec<_>>>();
    progress.finish_and_clear();
    report(played?, flags)
}

fn report(mut opponents: Vec<Opponent>, flags: &Flags) -> Result<()> {
    let score = opponents.iter().map(|it| it.score).sum::<f64>() / opponents.len() as f64;
    if is_on(flags.sort) {
        opponents.sort_by(|a, b| b.score.total_cmp(&a.score));
    }
    if flags.json {
        return Ok(json::print(&json!({"score": score, "opponents": opponents}))?);
    } else if is_on(flags.koth) {
        return Ok(terminal::print(format!("{score:.2}"))?);
    } else if !is_on(flags.brief) {
        let row = |it: &Opponent| {
            let [wins, losses, ties] = [it.wins, it.losses, it.ties].map(|it| it.to_string());
            [it.file.clone(), it.name.clone(), wins, losses, ties, format!("{:.2}", it.score)]
        };
        let headings = ["Opponent", "Name", ">Won", ">Lost", ">Tied", ">Score"];
        terminal::print(terminal::table(headings, opponents.iter().map(row)) + "\n")?;
    }
    let count = terminal::counted(opponents.len(), "opponent");
    Ok(terminal::print(format!("The mean score against {count} is {score:.2}."))?)
}
