//! A tournament's results, for people.

use std::path::Path;

use arena_runner::{Results, Unplayed};
use arena_store::Manifest;
use arena_text::excerpt;
use arena_tournament::{Decider, Format, MeetingResult, Pairing, Stages, Standing};

use crate::terminal::{self, counted, hanging, rounded};

/// Those of a knock-out from its round of 16 on.
const MAX_MEETINGS_LISTED: usize = 16;
/// A wider cross table would wrap, and is left to the CSV file.
const MAX_CROSS_TABLE: usize = 12;
const MAX_AUTHOR_BYTES: usize = 20;
const MAX_UNPLAYED_LISTED: usize = 100;
/// Each has a traceback, and most repeat the first.
const MAX_GAME_ERRORS_IN_FULL: usize = 2;

pub(crate) fn describe(manifest: &Manifest, results: &Results, dir: &Path) -> String {
    let games = results.bouts.iter().map(|bout| bout.games.len()).sum();
    let (round, mut paragraphs) = (&manifest.round, Vec::new());
    let fits =
        round.schedule.seats > 1 && (1..=MAX_CROSS_TABLE).contains(&results.cross_table.len());
    let extent = match &round.pairing {
        Pairing::RoundRobin | Pairing::Gauntlet(_) => {
            paragraphs.push(standings(&results.standings));

            paragraphs.extend(fits.then(|| cross_table(results)));
            counted(round.schedule.positions as usize, "position")
        }
        Pairing::Stages(stages) => {
            paragraphs.push(standings(&results.standings));
            paragraphs.extend(fits.then(|| cross_table(results)));
            paragraphs.extend(manifest.has_ended_early().then(|| format!("The Swiss ended after round {}, since every further pairing would repeat a meeting.", stages.swiss.len())));
            paragraphs.extend(knockout(stages, results));
            stages.structure.describe()
        }
        Pairing::Hill(run) => {
            paragraphs.push(hill(manifest, &results.standings));
            paragraphs
                .extend(round.seed.iter().map(|seed| format!("The seed of this run was {seed}.")));
            format!("run {}", run.number)
        }
    };
    let (bots, games) = (counted(results.names.len(), "bot"), counted(games, "game"));
    paragraphs.insert(
        0,
        format!("{}: {}, {bots}, {extent}, {games}", manifest.name, manifest.terms.game),
    );
    paragraphs.extend(faults(results, dir));
    paragraphs.extend(entry_notes(manifest));
    paragraphs.push(format!("Replays and CSV files are in {}.", dir.display()));
    paragraphs.join("\n\n")
}

/// The entries that were left out, and those that are the same file.
pub(crate) fn entry_notes(manifest: &Manifest) -> impl Iterator<Item = String> {
    let refused = manifest.refused.iter().map(|entry| {
        format!("{} was refused, and did not play: {}", entry.name, hanging(&entry.reason))
    });
    refused.chain(
        manifest
            .identical_entrants()
            .into_iter()
            .map(|names| format!("These entries are identical files: {}.", names.join(", "))),
    )
}

pub(crate) fn describe_unplayed(unplayed: &[Unplayed], names: &[String]) -> String {
    let bots = |it: &Unplayed| {
        Vec::from_iter(it.fixture.entrants.iter().map(|&it| &*names[it])).join(" against ")
    };
    let (game_errors, others): (Vec<_>, Vec<_>) = unplayed.iter().partition(|it| it.is_game_error);
    let mut causes: Vec<String> = others.iter().filter_map(|it| it.explain(names)).collect();
    causes.sort();
    causes.dedup();
    let in_full = game_errors.iter().take(MAX_GAME_ERRORS_IN_FULL);
    causes.extend(in_full.filter_map(|it| Some(format!("{}: {}", bots(it), it.cause.as_ref()?))));
    let mut text =
        format!("{}\nThe results lack {}:", causes.join("\n"), counted(unplayed.len(), "bout"));
    for it in unplayed.iter().take(MAX_UNPLAYED_LISTED) {
        text += &format!("\n  {} on position {}", bots(it), it.fixture.position);
        let cause = it.cause.iter().filter(|_| it.is_game_error).flat_map(|it| it.lines().take(1));
        text.extend(cause.map(|it| format!(": {}", excerpt(it, 120))));
    }
    if unplayed.len() > MAX_UNPLAYED_LISTED {
        text += "\n  and more; `arena run --dry-run --json` lists them all";
    }
    text
}

fn standings(standings: &[Standing]) -> String {
    let row = |standing: &Standing| {
        let Standing { record, rating, .. } = standing;
        [
            standing.rank.to_string(),
            standing.name.clone(),
            format!("{:.1}", f64::from(standing.points)),
            record.wins.to_string(),
            record.ties.to_string(),
            record.losses.to_string(),
            rating.map_or(String::new(), |rating| rating.elo.to_string()),
            rating.map_or(String::new(), |rating| format!("{} to {}", rating.low, rating.high)),
            standing.faults.to_string(),
            standing.missed_ticks.to_string(),
            rounded(standing.fuel.per_tick),
        ]
        .into_iter()
        .chain(standing.buchholz.map(|it| format!("{:.1}", f64::from(it))))
    };
    let headings = [
        ">Rank",
        "Bot",
        ">Points",
        ">Won",
        ">Tied",
        ">Lost",
        ">Elo",
        ">95% interval",
        ">Faults",
        ">Missed",
        ">Fuel/tick",
    ];
    let buchholz = standings.first().and_then(|it| it.buchholz).map(|_| ">Buchholz");
    terminal::table(headings.into_iter().chain(buchholz), standings.iter().map(row))
}

fn knockout(stages: &Stages, results: &Results) -> Option<String> {
    let meetings =
        Vec::from_iter(results.meetings.iter().filter(|it| it.stage == Format::Knockout));
    let row = |meeting: &&MeetingResult| {
        let [winner, loser] = [meeting.winner?, meeting.loser()?];
        let how = match meeting.decider {
            Decider::Bouts => "",
            Decider::ExtraBout => ", by an extra bout",
            Decider::Seeding => ", as the better seed",
            Decider::Coin => ", by the coin",
        };
        let score = format!("{}-{}{how}", meeting.wins_of(winner), meeting.wins_of(loser));
        Some([
            stages.name_of(meeting),
            results.names[winner].clone(),
            results.names[loser].clone(),
            score,
        ])
    };
    let rows =
        meetings[meetings.len().saturating_sub(MAX_MEETINGS_LISTED)..].iter().filter_map(row);
    (!meetings.is_empty())
        .then(|| terminal::table(["Knock-out", "Winner", "Loser", "Bouts won"], rows))
}

/// Two entries to a line, the left above the right.
fn hill(manifest: &Manifest, standings: &[Standing]) -> String {
    let describe = |standing: &Standing| {
        let name = match manifest.entrant(&standing.name).and_then(|(_, it)| it.author.as_ref()) {
            Some(author) => format!("{} ({})", standing.name, excerpt(author, MAX_AUTHOR_BYTES)),
            None => standing.name.clone(),
        };
        (format!("{}-{}", standing.record.wins, standing.record.losses), name)
    };
    let row = |line: &[Standing]| {
        let (left, right) = (describe(&line[0]), line.get(1).map(describe).unwrap_or_default());
        [left.0, left.1, line[0].title.clone().unwrap_or_default(), right.1, right.0]
    };
    terminal::table([">Result", "1st", "Rank", "2nd", ">Result"], standings.chunks(2).map(row))
}

fn cross_table(results: &Results) -> String {
    let headings = ["Points against".to_owned()]
        .into_iter()
        .chain((1..=results.names.len()).map(|place| format!(">#{place}")));
    let rows = results.standings.iter().zip(&results.cross_table).zip(1..).map(
        |((standing, row), place)| {
            let cells = row.iter().map(|record| {
                if record.bouts() == 0 { "-".to_owned() } else { record.points().to_string() }
            });
            [format!("#{place} {}", standing.name)].into_iter().chain(cells)
        },
    );
    terminal::table(headings, rows)
}

/// For each entrant that had faults: how many, and the first in full.
fn faults(results: &Results, dir: &Path) -> Vec<String> {
    let mut firsts = vec![(0, None); results.names.len()];
    for (index, bout) in results.bouts.iter().enumerate() {
        for (rotation, seat, entrant, record) in bout.seats() {
            if let Some(fault) = &record.fault {
                let (count, first) = &mut firsts[entrant];
                *count += 1;
                first.get_or_insert((index, rotation, seat, fault));
            }
        }
    }
    let notes = results.names.iter().zip(firsts).filter_map(|(name, (count, first))| {
        let (index, rotation, seat, fault) = first?;
        let replay = dir.join(results.replay_name(index, rotation));
        Some(format!(
            "{name} had {}. The first was in seat {seat} of {}:\n  {}",
            counted(count, "fault"),
            replay.display(),
            hanging(&fault.to_string())
        ))
    });
    notes.collect()
}
