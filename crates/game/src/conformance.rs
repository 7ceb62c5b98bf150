//! One suite of checks that every game runs from its own tests.

use serde::Serialize;

use crate::{Checksum, Game, Outcome, Rng, Rules, Seed};

type ViewOf<R> = <<R as Rules>::Game as Game>::View;
type ActionOf<R> = <<R as Rules>::Game as Game>::Action;

/// Plays `rules` with actions from `policy` and checks what the referee relies on.
///
/// `policy` gets a seat's full view, and should give illegal actions as well as legal ones.
///
/// # Panics
///
/// When a check fails.
pub fn check<R: Rules>(rules: &R, policy: impl Fn(&ViewOf<R>, &mut Rng) -> Vec<ActionOf<R>>) {
    assert_eq!(R::default().validate(), Ok(()), "the default rules are valid");
    assert_eq!(rules.for_trial().validate(), Ok(()), "so are those of a trial");
    let reread: R = serde_json::from_str(&json(rules)).expect("rules read back");
    assert_eq!(json(&reread), json(rules), "rules survive JSON");

    let description = rules.describe();
    for version in 1..description.rules_version {
        assert!(
            R::default().at_earlier_version(version).is_some(),
            "version {version} is playable"
        );
    }

    for seats in [*description.seats.start(), *description.seats.end()] {
        let position = Seed::from_text("conformance").derive(&description.name, seats as u64);
        let (recording, outcome) = play(rules, position, seats, &policy);
        check_replay(rules, position, seats, &recording, &outcome);
        check_forfeit(rules, position, seats);
        let other = rules.start(position.derive("other", 0), seats);
        assert_ne!(other.checksum(), rules.start(position, seats).checksum(), "positions differ");

        assert_eq!((outcome.seats.len(), outcome.ticks as usize), (seats, recording.len()));
        assert!(outcome.seats.iter().any(|seat| seat.rank == 1), "someone comes first");
        let mirror = rules.judge(&vec![outcome; seats]);
        assert_eq!(mirror.ranks, vec![1; seats], "identical games make a tied bout");
    }
}

/// Each tick's accepted actions as JSON, and the checksum after it.
type Recording = Vec<(String, Checksum)>;

fn play<R: Rules>(
    rules: &R,
    position: Seed,
    seats: usize,
    policy: impl Fn(&ViewOf<R>, &mut Rng) -> Vec<ActionOf<R>>,
) -> (Recording, Outcome) {
    let mut rng = position.derive("policy", 0).rng();
    let mut game = rules.start(position, seats);
    let mut sent: Vec<_> = (0..seats).map(|_| Default::default()).collect();
    let mut recording = Recording::new();
    loop {
        if let Some(outcome) = game.outcome() {
            return (recording, outcome);
        }
        let act = |seat| match game.is_due(seat) {
            true => policy(&game.view(seat, &mut sent[seat], false), &mut rng),
            false => Vec::new(),
        };
        let mut actions: Vec<_> = (0..seats).map(act).collect();
        let mut refusals = game.advance(&actions);
        refusals.sort();
        for refusal in refusals.iter().rev() {
            assert!(!refusal.reason.is_empty(), "a refusal has a reason");
            actions[refusal.seat].remove(refusal.index);
        }
        (0..seats).for_each(|seat| game.take_events(seat).for_each(drop));
        recording.push((json(&actions), game.checksum()));
    }
}

/// Neither looking, taking events nor a refused action changes a game.
fn check_replay<R: Rules>(
    rules: &R,
    position: Seed,
    seats: usize,
    recording: &Recording,
    outcome: &Outcome,
) {
    let mut game = rules.start(position, seats);
    for (actions, checksum) in recording {
        let actions: Vec<Vec<_>> = serde_json::from_str(actions).expect("actions read back");
        assert_eq!(game.advance(&actions), [], "accepted actions are accepted again");
        assert_eq!(game.checksum(), *checksum, "the replay differs at tick {}", game.tick());
    }
    assert_eq!(game.outcome().as_ref(), Some(outcome));
}

/// The game ends on defaults alone, and a seat with a fault ranks last.
fn check_forfeit<R: Rules>(rules: &R, position: Seed, seats: usize) {
    let mut game = rules.start(position, seats);
    game.forfeit(&[0]);
    let nothing: Vec<_> = (0..seats).map(|_| Vec::new()).collect();
    let outcome = loop {
        match game.outcome() {
            Some(outcome) => break outcome,
            None => drop(game.advance(&nothing)),
        }
    };
    assert_eq!(outcome.seats[0].rank as usize, seats, "a fault ranks last");
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the value serialises")
}
