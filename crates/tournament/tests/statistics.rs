//! Ratings and the sequential test, against simulations from known strengths.

use arena_game::{Rng, Seed, rank_by};
use arena_tournament::ratings::{MEAN_ELO, Rating, expected_score, rate, rate_quickly};
use arena_tournament::sprt::{Decision, Sprt, TIES_TO_STOP};
use arena_tournament::{Draw, Record, Schedule};

type Results = Vec<(Vec<usize>, Vec<u32>)>;

fn rated(entrants: usize, results: &Results) -> Vec<Rating> {
    rate(entrants, results.iter().map(|(entrants, ranks)| (&entrants[..], &ranks[..])))
}

fn uniform(rng: &mut Rng) -> f64 {
    ((rng.next_u64() >> 11) as f64 + 0.5) / (1_u64 << 53) as f64
}

/// The ranks of a bout of two in which the first has the expected score `mean`.
fn duel(mean: f64, tie_rate: f64, rng: &mut Rng) -> Vec<u32> {
    assert!(tie_rate / 2.0 <= mean.min(1.0 - mean));
    match uniform(rng) {
        luck if luck < tie_rate => vec![1, 1],
        luck if luck < mean + tie_rate / 2.0 => vec![1, 2],
        _ => vec![2, 1],
    }
}

/// The percentage of intervals that hold the true strength. `elos` sum to zero.
fn coverage(elos: &[f64], seats: usize, positions: u32, tie_rate: f64) -> f64 {
    const TRIALS: usize = 600;
    let mut rng = Seed::from_text("coverage").rng();
    let fixtures = Schedule { seats, positions, max_groups: 1000 }
        .fixtures(elos.len(), &Draw::new("", []))
        .collect::<Vec<_>>();
    let mut covered = 0;
    for _ in 0..TRIALS {
        let mut play = |entrants: &[usize]| match *entrants {
            [a, b] => duel(expected_score(elos[a] - elos[b]), tie_rate, &mut rng),
            // Gumbel noise gives every pair within the group its Bradley-Terry odds.
            _ => {
                let form = |&entrant: &usize| {
                    (1e6 * (elos[entrant] * 10_f64.ln() / 400.0 - (-uniform(&mut rng).ln()).ln()))
                        as i64
                };
                rank_by(&entrants.iter().map(form).collect::<Vec<_>>())
            }
        };
        let results = fixtures
            .iter()
            .map(|fixture| (fixture.entrants.clone(), play(&fixture.entrants)))
            .collect();
        let holds = |(rating, elo): &(Rating, &f64)| {
            (f64::from(rating.low)..=f64::from(rating.high)).contains(&(MEAN_ELO + *elo))
        };
        covered += rated(elos.len(), &results).into_iter().zip(elos).filter(holds).count();
    }
    let percent = 100.0 * covered as f64 / (TRIALS * elos.len()) as f64;
    println!("{percent:.1}% for {elos:?}, {seats} seats, {positions} positions, {tie_rate} tied");
    percent
}

#[test]
fn intervals_cover_93_to_97_percent_with_30_bouts_a_pairing() {
    let (close, wide) =
        ([-90.0, -50.0, -10.0, 20.0, 40.0, 90.0], [-300.0, -150.0, -40.0, 40.0, 150.0, 300.0]);
    // With four seats of six, each pair shares six groups.
    let cases = [
        coverage(&close, 2, 30, 0.0),
        coverage(&wide, 2, 30, 0.0),
        coverage(&close, 2, 30, 0.5),
        coverage(&wide, 4, 5, 0.0),
        coverage(&[-60.0, 60.0], 2, 30, 0.1),
    ];
    assert!(cases.iter().all(|percent| (93.0..=97.0).contains(percent)), "{cases:?}");
}

#[test]
fn intervals_cover_90_percent_with_4_bouts_and_lopsided_records() {
    let cases = [
        coverage(&[-200.0, 200.0], 2, 4, 0.0),
        coverage(&[-400.0, 0.0, 400.0], 2, 4, 0.0),
        coverage(&[-600.0, -300.0, 0.0, 300.0, 600.0], 2, 4, 0.0),
        coverage(&[-150.0, -150.0, -150.0, -150.0, 600.0], 2, 4, 0.0),
        coverage(&[-800.0, -500.0, -300.0, -100.0, 100.0, 300.0, 500.0, 800.0], 2, 4, 0.0),
        coverage(&[-50.0, 0.0, 50.0], 2, 4, 0.0),
    ];
    assert!(cases.iter().all(|&percent| percent >= 90.0), "{cases:?}");
}

/// `WINS[a][b]` is how often a beat b.
const WINS: [[usize; 5]; 5] =
    [[0, 7, 9, 10, 10], [3, 0, 6, 8, 10], [1, 4, 0, 5, 10], [0, 2, 5, 0, 10], [0; 5]];

fn fixed_table() -> Results {
    (0..5)
        .flat_map(|a| (0..5).flat_map(move |b| vec![(vec![a, b], vec![1, 2]); WINS[a][b]]))
        .collect()
}

/// From `choix.opt_pairwise(5, data, alpha=0.05)`, whose penalty is this prior, scaled to Elo.
#[test]
fn the_fit_agrees_with_choix() {
    assert_eq!(
        rated(5, &fixed_table()).iter().map(|rating| rating.elo).collect::<Vec<_>>(),
        [1920, 1707, 1563, 1498, 812]
    );
}

#[test]
fn the_order_of_bouts_changes_nothing() {
    let mut shuffled = fixed_table();
    Seed::from_text("order").rng().shuffle(&mut shuffled);
    assert_eq!(rated(5, &shuffled), rated(5, &fixed_table()));
}

#[test]
fn unbeaten_and_all_tied_records_have_finite_intervals_that_are_not_empty() {
    for (ranks, count) in [([1, 2], 1), ([1, 2], 100_000), ([1, 1], 4)] {
        let [first, second] = rated(2, &vec![(vec![0, 1], ranks.to_vec()); count])[..] else {
            unreachable!()
        };
        assert!(
            first.low < first.elo && first.high < 4000 && first.elo + second.elo == 3000,
            "{first:?}"
        );
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_thousand_bots_are_rated_in_the_right_order() {
    let mut rng = Seed::from_text("many").rng();
    let fixtures =
        Schedule { seats: 2, positions: 1, max_groups: 1 }.fixtures(1000, &Draw::new("", []));
    let play = |entrants: Vec<usize>| {
        (
            entrants.clone(),
            duel(expected_score(entrants[0] as f64 - entrants[1] as f64), 0.0, &mut rng),
        )
    };
    let ratings = rated(1000, &fixtures.map(|fixture| fixture.entrants).map(play).collect());
    let covered = ratings
        .iter()
        .zip(1000..)
        .filter(|&(rating, truth)| (rating.low..=rating.high).contains(&truth))
        .count();
    assert!(covered >= 920, "{covered}");
}

/// Each of the bots meets so many `opponents` at random. Their strengths span 800 Elo.
fn sparse_results(bots: usize, opponents: usize, tie_rate: f64) -> (Vec<f64>, Results) {
    let elos = Vec::from_iter((0..bots).map(|it| 800.0 * it as f64 / (bots - 1) as f64 - 400.0));
    let (mut rng, mut order, mut results) =
        (Seed::from_text("sparse").rng(), Vec::from_iter(0..bots), Vec::new());
    for _ in 0..opponents {
        rng.shuffle(&mut order);
        for pair in order.chunks(2) {
            let mean = expected_score(elos[pair[0]] - elos[pair[1]]);
            results
                .push((pair.to_vec(), duel(mean, 2.0 * tie_rate * mean.min(1.0 - mean), &mut rng)));
        }
    }
    (elos, results)
}

fn rated_quickly(entrants: usize, results: &Results) -> Vec<Rating> {
    rate_quickly(entrants, results.iter().map(|(entrants, ranks)| (&entrants[..], &ranks[..])))
}

#[test]
fn the_quick_fit_agrees_with_the_exact_one() {
    for (opponents, most_error) in [(50, 0.03), (10, 0.07), (0, 0.01)] {
        let (_, mut results) = sparse_results(300, opponents, 0.2);
        let (exact, quick) = (rated(300, &results), rated_quickly(300, &results));
        assert!(exact.iter().zip(&quick).all(|(a, b)| a.elo.abs_diff(b.elo) <= 1));
        let errors = exact
            .iter()
            .zip(&quick)
            .map(|(a, b)| (f64::from(b.high - b.low) / f64::from(a.high - a.low) - 1.0).abs());
        let mean = errors.sum::<f64>() / 300.0;
        println!(
            "with {opponents} opponents, the intervals' widths are off by {:.1}% on average",
            100.0 * mean
        );
        assert!(mean < most_error);
        results.reverse();
        assert_eq!(rated_quickly(300, &results), quick);
    }
}

#[test]
fn intervals_cover_93_to_97_percent_on_a_ladder_of_1900() {
    for tie_rate in [0.0, 0.5] {
        let (elos, results) = sparse_results(1900, 50, tie_rate);
        let holds = |(rating, elo): &(Rating, f64)| {
            (f64::from(rating.low)..=f64::from(rating.high)).contains(&(MEAN_ELO + elo))
        };
        let percent =
            rated_quickly(1900, &results).into_iter().zip(elos).filter(holds).count() as f64 / 19.0;
        println!("{percent:.1}% on a ladder of 1,900, with up to {tie_rate} tied");
        assert!((93.0..=97.0).contains(&percent));
    }
}

fn run_test(test: Sprt, mut next: impl FnMut() -> Vec<u32>) -> (Decision, u32) {
    let mut record = Record::default();
    loop {
        match next()[..] {
            [1, 1] => record.ties += 1,
            [1, _] => record.wins += 1,
            _ => record.losses += 1,
        }
        if let Some(decision) = test.decide(record) {
            return (decision, record.bouts());
        }
    }
}

#[test]
fn error_rates_stay_within_three_standard_errors_of_alpha_and_beta() {
    const TRIALS: f64 = 2000.0;
    let mut rng = Seed::from_text("sprt").rng();
    let tests = [
        Sprt { elo0: 0.0, elo1: 50.0, alpha: 0.05, beta: 0.05 },
        Sprt { elo0: -40.0, elo1: 40.0, alpha: 0.01, beta: 0.2 },
    ];
    for (test, tie_rate) in
        tests.into_iter().flat_map(|test| [0.0, 0.5, 0.8].map(|rate| (test, rate)))
    {
        for (truth, wrong, allowed) in [
            (test.elo0, Decision::Stronger, test.alpha),
            (test.elo1, Decision::NotStronger, test.beta),
        ] {
            let errors = (0..TRIALS as u32).filter(|_| {
                run_test(test, || duel(expected_score(truth), tie_rate, &mut rng)).0 == wrong
            });
            let rate = errors.count() as f64 / TRIALS;
            println!("{rate:.4} of {allowed} wrongly {wrong:?} at {truth} Elo, {tie_rate} tied");
            assert!(rate <= allowed + 3.0 * (allowed * (1.0 - allowed) / TRIALS).sqrt());
        }
    }
}

#[test]
fn all_wins_all_losses_and_all_ties_end_promptly() {
    let (gain, either) = (
        Sprt { elo0: 0.0, elo1: 50.0, alpha: 0.05, beta: 0.05 },
        Sprt { elo0: -5.0, elo1: 5.0, alpha: 0.05, beta: 0.05 },
    );
    assert_eq!(run_test(gain, || vec![1, 2]), (Decision::Stronger, 23));
    assert_eq!(run_test(gain, || vec![2, 1]), (Decision::NotStronger, 20));
    assert_eq!(run_test(gain, || vec![1, 1]), (Decision::NotStronger, 20));
    assert_eq!(run_test(either, || vec![1, 1]), (Decision::Level, TIES_TO_STOP));
}
