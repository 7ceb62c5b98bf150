//! Checks that a round is the one that its format gives.

use arena_host::Ruleset;
use arena_store::Archive;
use arena_tournament::hill::first_break;
use arena_tournament::{Draw, Lineup, PastRound, Round};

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
    // A site may keep its seed secret, and it has neither a hill's seed nor the run before.
    let seed =
        if format.is_endless() { archive.hill_seed.as_ref()? } else { round.seed.as_ref()? };
    let order = round.order(manifest.entrants.len());
    let names: Vec<&str> = order.into_iter().map(|it| &*manifest.entrants[it].name).collect();
    let lineup = Lineup {
        names: &names,
        seed,
        numbers: &round.numbers,
        schedule: round.schedule,
        seats_are_equal: ruleset.game.seats_are_equal,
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
