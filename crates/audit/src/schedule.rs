//! Checks that a round is the one that its format gives.

use std::collections::HashMap;

use arena_host::Ruleset;
use arena_runner::Results;
use arena_store::{Archive, Entrant};
use arena_tournament::hill::first_break;
use arena_tournament::{Bout, Draw, Lineup, Pairing, PastRound, Round, Stages};

use crate::Problem;

/// `previous` is the round before that of `archive`, if the folder has it.
pub(crate) fn check(
    ruleset: &Ruleset,
    archive: &Archive,
    previous: Option<&PastRound>,
) -> Vec<Problem> {
    let mut problems = Vec::from_iter(check_round(ruleset, archive, previous));
    problems.extend(check_history(archive).into_iter().chain(check_public_value(archive)));
    problems.dedup();
    problems.into_iter().map(|text| Problem::new(archive.index(), text)).collect()
}

fn check_round(
    ruleset: &Ruleset,
    archive: &Archive,
    previous: Option<&PastRound>,
) -> Option<String> {
    let (manifest, round) = (&archive.manifest, &archive.manifest.round);
    let (format, number) = (round.format(), round.number());
    if let Some(stages) = round.stages() {
        let follows = manifest.standings.is_none()
            || stages_from_bouts(archive, stages).as_ref() == Some(round);
        return (!follows)
            .then(|| "its pairings do not follow from its draw and its bouts".to_owned());
    }
    // A site may keep its seed secret, and it has neither a hill's seed nor the run before.
    let seed =
        if format.is_endless() { archive.hill_seed.as_ref()? } else { round.seed.as_ref()? };
    let order = round.order(manifest.entrants.len());
    let names: Vec<&str> = order.into_iter().map(|it| &*manifest.entrants[it].name).collect();
    let lineup = Lineup {
        house_bots: &manifest.house_bots,
        numbers: &round.numbers,
        seats_are_equal: ruleset.game.seats_are_equal,
        ..Lineup::new(&names, seed, round.schedule)
    };
    match format.next_round(&lineup, previous.cloned().as_slice()) {
        Some(expected) if expected == *round => None,
        Some(expected) if Round { seed: round.seed.clone(), ..expected.clone() } == *round => {
            Some(format!("the seed of run {number} does not follow from the {}'s", format.noun()))
        }
        _ if format.is_endless() => Some(broken_run(number as usize)),
        _ => Some(format!("its schedule is not that of a {}", format.noun())),
    }
}

/// Works out every round again from the draw. `None` if that calls for a bout which is not there.
fn stages_from_bouts(archive: &Archive, stages: &Stages) -> Option<Round> {
    let (manifest, results) = (&archive.manifest, Results::of(archive));
    let verdicts =
        HashMap::<_, _>::from_iter(results.bouts.iter().map(|it| (&it.fixture, &it.verdict)));
    let bout = |fixture| {
        Some(Bout { verdict: (*verdicts.get(&fixture)?).clone(), fixture, games: Vec::new() })
    };

    let bots = Vec::from_iter(manifest.entrants.iter().map(Entrant::lot));
    let pairing = Pairing::Stages(Stages::new(stages.structure, &manifest.round, &bots));
    let mut round = Round { pairing, ..manifest.round.clone() };
    loop {
        let bouts = round.fixtures(bots.len()).map(bout).collect::<Option<Vec<_>>>()?;
        let Some(following) = round.following(&results.names, &bouts) else { return Some(round) };
        round = following;
    }
}

/// The brief records, which are all that a site has of earlier runs.
fn check_history(archive: &Archive) -> Option<String> {
    let (manifest, history) = (&archive.manifest, &archive.history);
    if !manifest.round.format().is_endless()
        || archive.is_earlier_run
        || manifest.standings.is_none()
    {
        return None;
    }
    let number = manifest.round.number() as usize;
    let ends_here = history.len() == number && history.last() == Some(&manifest.in_brief());
    first_break(history).or((!ends_here).then_some(number)).map(broken_run)
}

fn check_public_value(archive: &Archive) -> Option<String> {
    let number = Draw::number_of(&archive.manifest.public_value.as_ref()?.value);
    let round = &archive.manifest.round;
    (round.seed.is_some() && !round.numbers.contains(&number))
        .then(|| "its public value is not part of its draw".to_owned())
}

fn broken_run(number: usize) -> String {
    format!("run {number} of the hill does not follow from the one before")
}
