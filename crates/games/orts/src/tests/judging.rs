use arena_game::{Game, Outcome, Placing, Score};
use arena_protocol::orts::Kind;

use super::scene::Scene;
use crate::judge::{explain_bout, judge_bout};

fn summary(scene: &Scene) -> Option<(u32, [(u32, bool); 2])> {
    let outcome = scene.game.outcome()?;
    Some((
        outcome.ticks,
        [0, 1].map(|seat| (outcome.seats[seat].rank, outcome.seats[seat].outright)),
    ))
}

/// Both control centers are one shot from falling, and `seats` shoot.
fn last_shots(seats: [bool; 2]) -> Scene {
    let mut scene = Scene::new();
    let tanks = [scene.add(0, Kind::Tank, 800, 900), scene.add(1, Kind::Tank, 200, 100)];
    scene.bases.into_iter().for_each(|base| scene.game.world[base].hp = 1);
    let [first, second] = [0, 1].map(|seat| {
        Vec::from_iter(seats[seat].then(|| scene.attack(tanks[seat], scene.bases[1 - seat])))
    });
    assert_eq!(summary(&scene), None);
    scene.send_both(&first, &second);
    scene
}

#[test]
fn given_destroying_all_buildings_ends_the_game_at_once() {
    assert_eq!(summary(&last_shots([false, true])), Some((1, [(2, false), (1, true)])));
}

#[test]
fn losing_the_last_buildings_together_is_a_wipeout_for_both() {
    assert_eq!(summary(&last_shots([true, true])), Some((1, [(1, true), (1, true)])));
}

#[test]
fn a_site_counts_as_a_standing_building() {
    let mut scene = Scene::new();
    let worker = scene.add(0, Kind::Worker, 300, 300);
    scene.accept(scene.build(worker, Kind::Barracks, 300, 300));
    scene.game.world.remove(scene.bases[0]);
    assert_eq!(summary(&scene), None);
}

#[test]
fn given_a_game_lasts_twenty_minutes() {
    let mut scene = Scene::new();
    scene.add(1, Kind::Worker, 500, 500);
    scene.wait(20 * 60 * 8 - 1);
    assert_eq!(summary(&scene), None);
    scene.wait(1);
    assert_eq!(summary(&scene), Some((9600, [(2, false), (1, false)])));
}

#[test]
fn a_fault_is_a_wipeout_by_the_opponent_unless_both_fault() {
    for (faults, expected) in
        [(&[0][..], [(2, false), (1, true)]), (&[0, 1], [(1, false), (1, false)])]
    {
        let mut scene = Scene::new();
        scene.wait(5);
        scene.game.forfeit(faults);
        assert_eq!(summary(&scene), Some((5, expected)));
    }
}

#[test]
fn given_score_is_half_the_stock_plus_all_standing_plus_all_destroyed() {
    let mut scene = last_shots([true, false]);
    scene.game.players[0].minerals = 101;
    assert_eq!(f64::from(scene.game.points(0)), 50.5 + (600.0 + 200.0) + 600.0);
}

/// Each game is its length and, for entrants A and B, whether they wiped out and their score.
fn judged(games: [(u32, [(bool, f64); 2]); 2]) -> (Option<usize>, String) {
    let placing =
        |(outright, score): (bool, f64)| Placing { rank: 1, score: Score::from(score), outright };
    let [(first_ticks, first), (second_ticks, [a, b])] = games;
    let verdict = judge_bout(&[
        Outcome { ticks: first_ticks, seats: first.map(placing).into() },
        Outcome { ticks: second_ticks, seats: [b, a].map(placing).into() },
    ]);
    (verdict.winner(), verdict.reason)
}

#[test]
fn given_step_1_the_only_player_with_a_wipeout_wins() {
    let bout = [(9600, [(false, 9000.0), (false, 0.0)]), (9000, [(false, 500.0), (true, 1.0)])];
    assert_eq!(judged(bout), (Some(1), "wipeout".into()));
    let twice = [(900, [(true, 1.0), (false, 9.0)]), (800, [(true, 1.0), (false, 9.0)])];
    assert_eq!(judged(twice), (Some(0), "wipeout".into()));
}

#[test]
fn given_step_2_the_faster_wipeout_wins() {
    let bout = [(3001, [(true, 9000.0), (false, 0.0)]), (3000, [(false, 500.0), (true, 1.0)])];
    assert_eq!(judged(bout), (Some(1), "faster_wipeout".into()));
}

#[test]
fn equally_fast_wipeouts_go_to_score() {
    let bout = [(3000, [(true, 9000.0), (false, 0.0)]), (3000, [(false, 500.0), (true, 1.0)])];
    assert_eq!(judged(bout), (Some(0), "score".into()));
}

#[test]
fn given_step_3_the_higher_summed_score_wins_without_rounding() {
    let bout = [(9600, [(false, 100.0), (false, 10.5)]), (9600, [(false, 0.0), (false, 90.0)])];
    assert_eq!(judged(bout), (Some(1), "score".into()));
}

#[test]
fn given_step_3_equal_scores_tie() {
    let bout = [(9600, [(false, 100.0), (false, 10.0)]), (9600, [(false, 0.0), (false, 90.0)])];
    assert_eq!(judged(bout), (None, "tie".into()));
}

#[test]
fn a_bout_is_explained_by_the_step_that_decided_it() {
    // Each game is its length, the seat that achieved a wipe-out, and seat 0's score.
    let explain = |games: [(u32, Option<usize>, i64); 2]| {
        let outcomes = games.map(|(ticks, wiper, score)| {
            let placing = |(seat, score)| Placing {
                rank: 1,
                score: Score::ratio(score, 1),
                outright: wiper == Some(seat),
            };
            Outcome { ticks, seats: [(0, score), (1, 5)].map(placing).into() }
        });
        explain_bout(&outcomes, &["Ann", "Bob"])
    };
    assert_eq!(
        [
            [(90, Some(1), 9), (70, Some(0), 0)],
            [(90, Some(0), 9), (70, Some(0), 0)],
            [(70, Some(0), 9), (70, Some(0), 1)],
            [(99, None, 1), (99, None, 2)],
            [(99, None, 2), (99, None, 2)],
        ]
        .map(explain),
        [
            "Only Bob achieved a wipe-out. Its fastest took 70 ticks.",
            "Each achieved a wipe-out, and Bob was faster: 70 ticks, where Ann took 90.",
            "Each achieved a wipe-out in 70 ticks, and Ann scored more over the two games: 14 to 6.",
            "Neither achieved a wipe-out, and Bob scored more over the two games: 7 to 6.",
            "Neither achieved a wipe-out, and each scored 7 over the two games.",
        ]
    );
}
