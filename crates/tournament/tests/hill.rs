use std::collections::BTreeSet;

use arena_game::{Rng, Seed, Verdict};
use arena_tournament::hill::{PastPlace, PastRun, Run, climb, first_break, pairing, title};
use arena_tournament::{Bout, Fixture, Pairing, Record, Round, Schedule, Standing};

#[test]
fn everyone_has_fifteen_near_opponents() {
    for entries in (2..=200).chain([1000, 1001, 100_000]) {
        let meetings = pairing(entries);
        let (mut counted, mut spare) = (vec![0; entries], Vec::new());
        for it in &meetings {
            assert!(it.upper < it.lower && it.lower - it.upper <= 20, "{entries}: {it:?}");
            counted[it.upper] += 1;
            counted[it.lower] += usize::from(it.counts_for_lower);
            spare.extend((!it.counts_for_lower).then_some(it.lower));
        }
        let distinct: BTreeSet<_> = meetings.iter().map(|it| (it.upper, it.lower)).collect();
        assert_eq!(distinct.len(), meetings.len(), "{entries}");
        assert_eq!(counted, vec![(entries - 1).min(15); entries], "{entries}");
        assert_eq!(
            spare,
            Vec::from_iter((entries > 16 && entries % 2 == 1).then_some(entries - 1))
        );
        assert!(meetings.len() as u64 <= round(&[], 1, "").most_bouts(entries));
    }
}

#[test]
fn seventeen_entries_skip_only_those_eight_apart() {
    let met: BTreeSet<_> = pairing(17).iter().map(|it| (it.upper, it.lower)).collect();
    let all = (0..17).flat_map(|a| (a + 1..17).map(move |b| (a, b)));
    assert!(all.filter(|pair| !met.contains(pair)).eq((0..8).map(|p| (p, p + 8))));
}

#[test]
fn the_target_decides_then_victories_then_the_old_place() {
    let records = [(1, 2), (1, 1), (0, 3), (3, 1), (1, 0), (2, 0)];
    // The targets are 1, 1, 5, 1, 3 and 3.
    assert_eq!(
        climb(&records.map(|(wins, losses)| Record { wins, ties: 0, losses })),
        [3, 0, 1, 5, 4, 2]
    );
}

#[test]
fn lines_have_their_titles() {
    let expected = "Kings of the Hill, Ultra Champions, Super Champions 1, Super Champions 3, Champions 1, Champions 5, Warriors 1, Warriors 2";
    assert_eq!([0, 1, 2, 4, 5, 9, 10, 11].map(title).join(", "), expected);
}

fn round(order: &[usize], positions: u32, seed: &str) -> Round {
    let run = Run { number: 1, order: order.to_vec(), is_one_sided: false };
    let schedule = Schedule { seats: 2, positions, max_groups: 1 };
    Round { seed: Some(seed.to_owned()), ..Round::undrawn(schedule, Pairing::Hill(run)) }
}

/// `merits` gives each bout's result. Entrants are named by their numbers.
fn play(
    order: &[usize],
    positions: u32,
    seed: &str,
    mut merits: impl FnMut(&Fixture) -> [u32; 2],
) -> (Vec<Standing>, Vec<String>) {
    let round = round(order, positions, seed);
    let bout = |fixture| Bout {
        verdict: Verdict::new(&merits(&fixture), "test"),
        fixture,
        games: Vec::new(),
    };
    let bouts: Vec<Bout> = round.fixtures(order.len()).map(bout).collect();

    let names: Vec<String> = (0..order.len()).map(|entrant| entrant.to_string()).collect();
    let table = round.table(&names, &bouts);
    (table.standings, table.meetings.into_iter().map(|it| it.reason(&bouts).to_owned()).collect())
}

fn advance(order: &[usize], merits: impl FnMut(&Fixture) -> [u32; 2]) -> Vec<usize> {
    play(order, 1, "", merits).0.iter().map(|it| it.name.parse().unwrap()).collect()
}

#[test]
fn more_bouts_take_a_meeting_and_a_seeded_fair_coin_takes_a_level_one() {
    let (standings, reasons) = play(&[0, 1], 3, "", |it| [1, it.position.min(1) * 2]);
    assert_eq!(
        (&*standings[0].name, standings[0].previous_rank, &*reasons[0]),
        ("1", Some(2), "bouts")
    );

    let level = |seed: &str| play(&[0, 1], 2, seed, |it| [it.position, 1 - it.position]);
    assert_eq!((level("a"), &*level("a").1[0]), (level("a"), "coin"));
    let uppers = (0..1000).filter(|seed| level(&seed.to_string()).0[0].name == "0").count();
    assert!((450..550).contains(&uppers), "{uppers}");
}

/// Entrant 0 is the strongest, and each is 10 Elo above the next.
fn by_strength(rng: &mut Rng) -> impl FnMut(&Fixture) -> [u32; 2] {
    |fixture| {
        let lead = 10.0 * (fixture.entrants[1] as f64 - fixture.entrants[0] as f64);
        let wins = (rng.below(1_000_000) as f64) < 1e6 / (1.0 + 10_f64.powf(-lead / 400.0));
        [wins.into(), (!wins).into()]
    }
}

#[test]
fn a_shuffled_hill_of_100_sorts_itself_in_30_runs() {
    for trial in 0..10 {
        let mut rng = Seed::from_text("hill").derive("trial", trial).rng();
        let mut order: Vec<usize> = (0..100).collect();
        rng.shuffle(&mut order);
        (0..30).for_each(|_| order = advance(&order, by_strength(&mut rng)));
        let squares: usize =
            order.iter().enumerate().map(|(place, &it)| place.abs_diff(it).pow(2)).sum();
        let spearman = 1.0 - 6.0 * squares as f64 / (100.0 * (100.0 * 100.0 - 1.0));
        println!("rank correlation {spearman:.3}");
        assert!(spearman > 0.97, "{spearman}");
    }
}

#[test]
fn an_unbeaten_newcomer_tops_a_hill_of_100_within_eight_runs() {
    let mut order: Vec<usize> = (1..100).chain([0]).collect();
    let mut rng = Seed::from_text("newcomer").rng();
    for _ in 0..8 {
        let mut others = by_strength(&mut rng);
        order = advance(&order, |it| match it.entrants[..] {
            [0, _] => [1, 0],
            [_, 0] => [0, 1],
            _ => others(it),
        });
    }
    assert_eq!(order[0], 0);
}

#[test]
fn a_history_must_hang_together() {
    let run = |places: &[(&str, u32, u32)]| {
        let place = |&(name, previous_rank, wins): &(&str, _, _)| PastPlace {
            name: name.to_owned(),
            previous_rank,
            wins,
            losses: places.len() as u32 - 1 - wins,
        };
        PastRun { seed: String::new(), places: places.iter().map(place).collect() }
    };
    let first = run(&[("b", 2, 1), ("a", 1, 0)]);
    let after = |second| first_break(&[first.clone(), second]);
    assert_eq!(after(run(&[("c", 3, 2), ("b", 1, 1), ("a", 2, 0)])), None);
    assert_eq!(after(run(&[("a", 1, 1), ("c", 2, 0)])), None, "b has retired");
    assert_eq!(after(run(&[("a", 1, 1), ("b", 2, 0)])), Some(2), "they start the wrong way up");
    assert_eq!(after(run(&[("c", 1, 1), ("b", 2, 0)])), Some(2), "a newcomer starts on top");
    assert_eq!(after(run(&[("b", 1, 0), ("a", 2, 1)])), Some(2), "the winner did not climb");
}
