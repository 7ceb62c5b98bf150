use arena_game::{Game, Rules, Score, Seed, TextFile, conformance};
use arena_protocol::restocker::Action::{self, Corpse, Fill, Leave, Move, Reset};
use arena_protocol::restocker::Direction::{self, E, N, W};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::level::cell;
use crate::{Restocker, RestockerGame};

/// The designer's heat is 4 5 6 5 4 3 2 1 2 3 4 5 6 5 4, and their spacing 10.
const HALL: &str = "ETC.........C..\nemitter 2 0 6\nemitter 12 0 6";

fn rules(text: &str) -> Restocker {
    Restocker { level: Some(TextFile { text: text.to_owned() }), ..Restocker::default() }
}

/// Gives the reasons for which actions were refused.
fn act(game: &mut RestockerGame, actions: &[Action]) -> Vec<String> {
    let mut reasons = Vec::new();
    for &action in actions {
        reasons.extend(game.advance(&[vec![action]]).into_iter().map(|it| it.reason));
        while !game.is_due(0) && game.outcome().is_none() {
            game.advance(&[vec![]]);
        }
    }
    reasons
}

fn go(direction: Direction, steps: usize) -> Vec<Action> {
    vec![Move { direction }; steps]
}

#[test]
fn it_conforms() {
    conformance::check(&Restocker::default(), |_, rng| {
        let (direction, gold) = (Direction::ALL[rng.below(4)], rng.below(8) as u8);
        vec![
            [Reset, Fill { gold }, Corpse { gold }]
                .get(rng.below(12))
                .copied()
                .unwrap_or(Move { direction });
            rng.below(3)
        ]
    });
}

#[test]
fn a_grade_worked_out_by_hand() {
    let mut game = rules(HALL).start(Seed::from_text(""), 1);
    let actions = [
        go(E, 1),
        vec![Reset],
        go(E, 1),
        vec![Fill { gold: 1 }],
        go(E, 5),
        vec![Corpse { gold: 1 }],
        go(W, 7),
        vec![Leave],
    ];
    assert_eq!(act(&mut game, &actions.concat()), [""; 0]);
    // The heat is 8 9 10 9 8 7 6 6 5 4 3 2 1 0 0: 12 cells are warm, and it shares 41 of 96.
    let (outcome, breakdown) = (game.outcome().unwrap(), game.breakdown(0).unwrap());
    let points: Vec<f64> = breakdown.parts.iter().map(|it| it.points.into()).collect();
    assert_eq!((outcome.ticks, &points[..5]), (24, &[150.0, 160.0, 0.0, 170.833, 75.0][..]));
    assert_eq!(outcome.seats[0].score, Score::ratio(555_833 * 36 / 60, 1000));
    assert_eq!(
        (breakdown.parts.iter().map(|it| it.points).sum::<Score>(), &*breakdown.verdict),
        (outcome.seats[0].score, "clumped")
    );
}

#[test]
fn the_verdict_follows_the_spacing() {
    for (steps, verdict) in [(7, "clumped"), (8, "even"), (12, "even"), (13, "too spread")] {
        let mut game = rules(&HALL.replace("ETC", "E..").replace("C..", "......."))
            .start(Seed::from_text(""), 1);
        act(
            &mut game,
            &[go(E, 1), vec![Corpse { gold: 1 }], go(E, steps), vec![Corpse { gold: 1 }]].concat(),
        );
        assert_eq!(game.explain().verdict, verdict);
    }
}

#[test]
fn an_illegal_action_costs_a_tick_and_says_why() {
    let mut game = Restocker { gold: 5, ..rules(HALL) }.start(Seed::from_text(""), 1);
    let actions = [
        go(N, 1),
        vec![Reset, Corpse { gold: 1 }],
        go(E, 2),
        vec![Fill { gold: 7 }, Fill { gold: 6 }, Leave, Fill { gold: 5 }, Fill { gold: 1 }],
    ];
    let reasons = act(&mut game, &actions.concat());
    let expected = [
        "wall",
        "no sprung trap",
        "no entrance",
        "1 to 6",
        "only 5 gold",
        "not at the entrance",
        "no empty chest",
    ];
    assert!(
        reasons.len() == 7 && reasons.iter().zip(expected).all(|(it, cause)| it.contains(cause)),
        "{reasons:?}"
    );
    assert_eq!(game.tick(), 11);
}

#[test]
fn what_the_time_limit_cuts_short_has_no_effect() {
    let mut game = rules(HALL).start(Seed::from_text(""), 1);
    act(&mut game, &[go(N, 27), go(E, 1), vec![Reset]].concat());
    assert_eq!(
        game.outcome().map(|it| (it.ticks, it.seats[0].score)),
        Some((30, Score::default()))
    );
}

#[test]
fn a_bad_level_is_refused_with_its_line() {
    let emitters = "\nemitter 0 0 9\nemitter 1 0 9";
    assert_eq!(
        rules(&format!("; a comment\n\n e. \n#c\n{}", emitters.to_uppercase())).validate(),
        Ok(())
    );
    for (rows, expected) in [
        ("\n..\n..", "line 2: the level that starts here has no entrance"),
        ("E.\n.E", "line 2: it has a second entrance"),
        ("E.#\n###\n#..", "line 3: the floor in column 2 cannot be reached"),
        ("E.\n.é", "line 2: column 2 has 'é'"),
        ("E.\n...", "line 2: it has 3 cells"),
        ("E#", "line 3: (1, 0) is not floor"),
        ("E.\nemitter 1 0 256", "line 2: write `emitter X Y VALUE`"),
        (&format!("E.{}", "\n..".repeat(100)), "line 101: a level is at most"),
        (&format!("E{}", "C".repeat(51)), "line 1: a level has at most 50 chests"),
    ] {
        let error = rules(&format!("{rows}{emitters}")).validate().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(rules("E.").validate().unwrap_err().problem.contains("at least two"));
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_generated_level_is_whole_and_piling_by_its_entrance_is_clumped(seed: u64) {
        let mut game = Restocker::default().start(Seed::from_text("").derive("level", seed), 1);
        let (level, distances) = (game.level.clone(), game.level.distances([game.level.entrance]));
        assert_eq!((game.setup.width, game.setup.height, level.chests.len(), level.traps.len(), level.emitters.len()), (33, 19, 8, 6, 8));
        assert!(level.floor().all(|it| distances.get(cell(it)).is_some()) && level.emitters.iter().all(|it| (12..=16).contains(&it.value)));
        assert_eq!(game.grade().score, 0);

        let mut nearest: Vec<_> = level.floor().filter(|&it| level.is_bare(it)).collect();
        nearest.sort_by_key(|&it| distances.get(cell(it)));
        for &at in &nearest[..3] {
            game.view.position = at;
            assert_eq!(act(&mut game, &[Corpse { gold: 4 }]), [""; 0]);
        }
        assert_eq!(game.explain().verdict, "clumped");
    }
}
