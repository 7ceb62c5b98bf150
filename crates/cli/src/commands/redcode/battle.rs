//! `arena redcode battle`.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::Result;
use arena_corewar::{Assembly, Battle, Parameters, Placement, Results};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::listing::{self, name_and_author};
use super::{Flags, is_on, sources};
use crate::{json, terminal};

/// Each thread comes back for more rounds about this often, so that all finish together.
const BATCHES_PER_THREAD: u32 = 64;

pub(super) fn execute(files: &[PathBuf], flags: &Flags) -> Result<()> {
    let files = sources::one_each(files)?;
    let parameters = flags.parameters(files.len(), 1)?;
    let warriors = sources::load(&files, &parameters)?;
    if is_on(flags.assemble_only) && flags.json {
        let warriors = Vec::from_iter(warriors.iter().map(|it| &it.warrior));
        return Ok(json::print(&json!({ "warriors": warriors }))?);
    } else if !is_on(flags.brief) && !flags.json {
        for warrior in &warriors {
            terminal::print(listing::of(warrior, &parameters, is_on(flags.assemble_only)))?;
        }
    }
    if is_on(flags.assemble_only) {
        return Ok(());
    }
    flags.limit_threads()?;
    let position = flags.position(&parameters, &Vec::from_iter(&warriors))?;
    let results = play(parameters, &warriors, flags.placement(position));
    let scores = flags.scores(&results)?;
    if flags.json {
        json::print(&document(&warriors, &results, &scores, position))?;
    } else if parameters.rounds > 0 && is_on(flags.koth) {
        terminal::print(as_numbers(&results, &scores))?;
    } else if parameters.rounds > 0 {
        terminal::print(in_words(&warriors, &results, &scores, is_on(flags.sort)))?;
    }
    Ok(())
}

/// Uses all threads, if that gives the same results.
pub(super) fn play<'a>(
    parameters: Parameters,
    warriors: impl IntoIterator<Item = &'a Assembly>,
    placement: Placement,
) -> Results {
    let with_pin = |it: &'a Assembly| (&it.warrior, it.pin.map(|(_, pin)| pin));
    let warriors = Vec::from_iter(warriors.into_iter().map(with_pin));
    let (battle, rounds) = (Battle::new(parameters, &warriors, placement), parameters.rounds);
    let is_shared = battle.has_independent_rounds() && rounds > 1;
    let threads = if is_shared { rayon::current_num_threads() as u32 } else { 1 };
    let (batch, taken) = (rounds.div_ceil(threads * BATCHES_PER_THREAD), AtomicU32::new(0));
    let none = || Results::new(warriors.len());
    let take_batches = |_| {
        let (mut battle, mut results, mut next) = (battle.clone(), none(), 0);
        while let first = taken.fetch_add(batch, Ordering::Relaxed)
            && first < rounds
        {
            (next..first).for_each(|_| battle.skip_round());
            next = rounds.min(first + batch);
            (first..next).for_each(|_| results.add(battle.play_round()));
        }
        results
    };
    match threads {
        1 => take_batches(0),
        _ => (0..threads).into_par_iter().map(take_batches).reduce(none, Results::merged),
    }
}

fn as_numbers(results: &Results, scores: &[i64]) -> String {
    let line = |(seat, score)| match results.survived(seat) {
        [wins, ties] => format!("{wins} {ties}"),
        _ => format!("{score} {}", counts(results, seat)),
    };
    Vec::from_iter(scores.iter().enumerate().map(line)).join("\n")
}

fn in_words(warriors: &[Assembly], results: &Results, scores: &[i64], is_sorted: bool) -> String {
    let mut seats = Vec::from_iter(0..warriors.len());
    if is_sorted {
        seats.sort_by_key(|&seat| Reverse(scores[seat]));
    }
    let mut lines = Vec::new();
    for &seat in &seats {
        let [name, author] = name_and_author(&warriors[seat]);
        lines.push(format!("{name} by {author} scores {}", scores[seat]));
        lines.extend((seats.len() > 2).then(|| format!("  Results: {}", counts(results, seat))));
    }
    if let [wins, ties] = results.survived(seats[0]) {
        lines.push(format!("Results: {wins} {} {ties}", results.deaths(seats[0])));
    }
    lines.join("\n")
}

fn counts(results: &Results, seat: usize) -> String {
    let counts = results.survived(seat).iter().copied().chain([results.deaths(seat)]);
    Vec::from_iter(counts.map(|it| it.to_string())).join(" ")
}

fn document(warriors: &[Assembly], results: &Results, scores: &[i64], position: u32) -> Value {
    let wins = Vec::from_iter((0..warriors.len()).map(|seat| results.survived(seat)[0]));
    let rounds = results.survived(0).iter().sum::<u32>() + results.deaths(0);
    let describe = |(seat, warrior)| {
        let [name, author] = name_and_author(warrior);
        let (survived, deaths) = (results.survived(seat), results.deaths(seat));
        json!({"name": name, "author": author, "score": scores[seat], "survived": survived, "deaths": deaths})
    };
    json!({
        "wins": wins,
        "ties": rounds - wins.iter().sum::<u32>(),
        "position": position,
        "warriors": Vec::from_iter(warriors.iter().enumerate().map(describe)),
    })
}
