//! The Swiss, the knock-out and playoffs, with bouts that are made up.

use std::collections::BTreeSet;

use arena_game::{Rng, Seed, Verdict};
use arena_tournament::ratings::expected_score;
use arena_tournament::{
    Bout, Decider, Fixture, Format, Lineup, MeetingResult, Round, Schedule, Structure, Table,
};

/// Entrants are numbered in order of name, and `bots` has each one's bot.
struct Played {
    bots: Vec<usize>,
    round: Round,
    bouts: Vec<Bout>,
    table: Table,
}

fn swiss(rounds: Option<u32>, playoff: Option<u32>) -> Structure {
    Structure { format: Format::Swiss, rounds, playoff }
}

/// `bots` is by entrant. `merits` takes the two bots of a bout and its position.
fn play(
    structure: Structure,
    bots: Vec<usize>,
    positions: u32,
    seed: &str,
    merits: impl Fn([usize; 2], u32) -> [u32; 2],
) -> Played {
    let names = Vec::from_iter((0..bots.len()).map(|it| format!("{it:04}")));
    // They enter in another order than that of their names.
    let (entered, hashes) = (
        Vec::from_iter(names.iter().rev().map(String::as_str)),
        Vec::from_iter(bots.iter().rev().map(usize::to_string)),
    );
    let lineup = Lineup {
        bots: &hashes,
        rounds: structure.rounds,
        playoff: structure.playoff,
        ..Lineup::new(&entered, seed, Schedule { seats: 2, positions, max_groups: 1 })
    };
    let bout = |fixture: Fixture| Bout {
        verdict: Verdict::new(
            &merits([0, 1].map(|side| bots[fixture.entrants[side]]), fixture.position),
            "test",
        ),
        fixture,
        games: Vec::new(),
    };
    let mut round = structure.format.next_round(&lineup, &[]).unwrap();
    loop {
        let bouts = Vec::from_iter(round.fixtures(names.len()).map(bout));
        assert!(round.is_sound(names.len()) && bouts.len() as u64 <= round.most_bouts(names.len()));
        match round.following(&names, &bouts) {
            Some(following) => round = following,
            None => return Played { table: round.table(&names, &bouts), bots, round, bouts },
        }
    }
}

fn luck_of([a, b]: [usize; 2], position: u32, seed: &str) -> Rng {
    Seed::from_text(&format!("{seed} {} {} {position}", a.min(b), a.max(b))).rng()
}

/// Wins, ties and losses at random, whichever way round the two are seated.
fn at_random(bots: [usize; 2], position: u32) -> [u32; 2] {
    let of_lower = luck_of(bots, position, "").below(3) as u32;
    if bots[0] < bots[1] { [of_lower, 1] } else { [1, of_lower] }
}

fn lower_wins(bots: [usize; 2], _position: u32) -> [u32; 2] {
    [u32::from(bots[0] < bots[1]), u32::from(bots[1] < bots[0])]
}

fn halves(meeting: &MeetingResult, entrant: usize) -> u32 {
    meeting.winner.map_or(1, |it| 2 * u32::from(it == entrant))
}

impl Played {
    fn bot_at(&self, place: usize) -> usize {
        self.bots[self.table.standings[place].name.parse::<usize>().unwrap()]
    }

    /// By bot.
    fn ranks(&self) -> Vec<u32> {
        let mut ranks = vec![0; self.bots.len()];
        self.table
            .standings
            .iter()
            .enumerate()
            .for_each(|(place, it)| ranks[self.bot_at(place)] = it.rank);
        ranks
    }

    /// All that may not depend on names.
    fn by_bot(&self) -> impl PartialEq + std::fmt::Debug + use<> {
        let meetings = self.table.meetings.iter().map(|it| {
            (it.round, it.entrants.map(|it| self.bots[it]), it.winner.map(|it| self.bots[it]))
        });
        let lines = self.table.standings.iter().enumerate().map(|(place, it)| {
            (self.bot_at(place), it.rank, it.bye, it.rating.map(|it| [it.low, it.high]))
        });
        (Vec::from_iter(meetings), BTreeSet::from_iter(lines))
    }

    /// By entrant, in halves.
    fn points_before(&self, round: u32) -> Vec<u32> {
        let mut points = vec![0; self.bots.len()];
        for meeting in self.table.meetings.iter().filter(|it| it.round < round) {
            meeting.entrants.iter().for_each(|&it| points[it] += halves(meeting, it));
        }
        self.round.stages().unwrap().swiss[..round as usize - 1]
            .iter()
            .flat_map(|it| it.bye)
            .for_each(|it| points[it] += 2);
        points
    }
}

#[test]
fn a_swiss_repeats_no_meeting_gives_one_bye_at_most_and_ignores_names() {
    for entrants in (2..=200).chain([1001]) {
        let mut bots = Vec::from_iter(0..entrants);
        let played = play(swiss(None, None), bots.clone(), 1, "cup", at_random);
        let rounds = &played.round.stages().unwrap().swiss;
        let expected = ((entrants as f64).log2().ceil() as usize + 2).min(entrants - 1);
        assert!(rounds.len() == expected || entrants <= 2 * rounds.len() + 1, "{entrants}");

        let (mut pairs, mut byes) = (BTreeSet::new(), BTreeSet::new());
        for (round, number) in rounds.iter().zip(1..) {
            let seated = round.pairs.as_flattened().iter().chain(&round.bye);
            assert!(
                seated.clone().count() == entrants && BTreeSet::from_iter(seated).len() == entrants
            );
            assert!(
                round.pairs.iter().all(|&[a, b]| pairs.insert((a.min(b), a.max(b)))),
                "{entrants}"
            );
            let points = played.points_before(number);
            let lowest = (0..entrants).filter(|it| !byes.contains(it)).map(|it| points[it]).min();
            assert!(
                round.bye.is_none_or(
                    |it| byes.insert(it) && (entrants < 16 || Some(points[it]) == lowest)
                ),
                "{entrants}"
            );
        }

        Seed::from_text("names").rng().shuffle(&mut bots);
        assert_eq!(play(swiss(None, None), bots, 1, "cup", at_random).by_bot(), played.by_bot());
    }
}

/// The least sum of squared differences in `points` of any pairing of `waiting`, by trying all.
fn nearest(waiting: &[usize], points: &[u32], met: &BTreeSet<[usize; 2]>) -> Option<u32> {
    let Some((&first, rest)) = waiting.split_first() else { return Some(0) };
    let with = |&other: &usize| {
        let left = Vec::from_iter(rest.iter().copied().filter(|&it| it != other));
        Some(points[first].abs_diff(points[other]).pow(2) + nearest(&left, points, met)?)
    };
    rest.iter().filter(|&&it| !met.contains(&[first, it])).filter_map(with).min()
}

#[test]
fn each_round_is_as_near_as_can_be_and_it_ends_early_only_when_it_must() {
    let mut early_ends = 0;
    for (entrants, seed) in (4..=11).flat_map(|entrants| (0..12).map(move |seed| (entrants, seed)))
    {
        let played = play(
            swiss(Some(200), None),
            Vec::from_iter(0..entrants),
            1,
            &seed.to_string(),
            at_random,
        );
        let (stages, mut met) = (played.round.stages().unwrap(), BTreeSet::new());
        let without = |bye| Vec::from_iter((0..entrants).filter(|&it| Some(it) != bye));
        for (round, number) in stages.swiss.iter().zip(1..) {
            let points = played.points_before(number);
            let cost = round.pairs.iter().map(|&[a, b]| points[a].abs_diff(points[b]).pow(2)).sum();
            assert_eq!(Some(cost), nearest(&without(round.bye), &points, &met));
            met.extend(round.pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]));
        }
        if stages.lacks_rounds() {
            let byes = (0..entrants).map(|it| (entrants % 2 == 1).then_some(it));
            let mut byes =
                byes.filter(|bye| bye.is_none() || stages.swiss.iter().all(|it| it.bye != *bye));
            assert!(byes.all(|bye| nearest(&without(bye), &vec![0; entrants], &met).is_none()));
            early_ends += 1;
        }
    }
    assert!(early_ends > 0);
}

#[test]
fn a_large_field_is_paired_almost_as_if_anyone_could_meet_again() {
    let played = play(swiss(None, None), Vec::from_iter(0..600), 1, "cup", at_random);
    for (round, number) in played.round.stages().unwrap().swiss.iter().zip(1..) {
        let mut points = played.points_before(number);
        let cost: u32 = round.pairs.iter().map(|&[a, b]| points[a].abs_diff(points[b])).sum();
        points.sort_unstable();
        let bound: u32 = points.chunks(2).map(|it| it[1] - it[0]).sum();
        // The few at the very top and bottom may all have met.
        assert!(cost <= bound + 6, "round {number}: {cost} against {bound}");
    }
}

#[test]
fn a_swiss_ranks_by_points_then_buchholz_then_sonneborn_berger() {
    let played = play(swiss(Some(4), None), Vec::from_iter(0..21), 3, "cup", at_random);
    let (points, meetings) = (played.points_before(5), &played.table.meetings);
    let merit = |entrant: usize| {
        let own = meetings.iter().filter(|it| it.entrants.contains(&entrant));
        let of = |it: &MeetingResult| points[it.opponent_of(entrant)];
        [
            points[entrant],
            own.clone().map(of).sum(),
            own.map(|it| halves(it, entrant) * of(it)).sum(),
        ]
    };
    for it in &played.table.standings {
        let own = merit(it.name.parse().unwrap());
        assert_eq!(it.rank as usize, 1 + (0..21).filter(|&other| merit(other) > own).count());
        let shown = [it.points, it.buchholz.unwrap(), it.sonneborn_berger.unwrap()].map(f64::from);
        assert_eq!([shown[0] * 2.0, shown[1] * 2.0, shown[2] * 4.0], own.map(f64::from));
    }
    let positions = |round| {
        BTreeSet::from_iter(
            meetings
                .iter()
                .filter(|it| it.round == round)
                .flat_map(|it| &played.bouts[it.bouts.clone()])
                .map(|it| it.fixture.position),
        )
    };
    assert_eq!([positions(1), positions(4)], [[0, 1, 2].into(), [9, 10, 11].into()]);
}

#[test]
fn a_playoff_is_seeded_so_that_the_best_meet_last_and_get_the_byes() {
    for size in 2..=20 {
        let structure = Structure { playoff: Some(size), ..Structure::default() };
        let played = play(structure, Vec::from_iter(0..20), 1, "cup", lower_wins);
        assert_eq!(played.ranks(), Vec::from_iter(1..=20));
        let meetings = &played.table.meetings;
        assert_eq!(meetings.len() as u32, size - u32::from(size < 4));
        let [.., last] = &meetings[..] else { unreachable!() };
        assert_eq!((last.entrants, last.round), ([0, 1], size.next_power_of_two().ilog2()));
        if let (4.., [.., third, _]) = (size, &meetings[..]) {
            let name = played.round.stages().unwrap().name_of(third);
            assert_eq!((third.entrants, third.round, &*name), ([3, 2], last.round, "Third place"));
        }
        let first = meetings.iter().filter(|it| it.round == 1).flat_map(|it| it.entrants).min();
        assert_eq!(first, Some((size.next_power_of_two() - size) as usize));
    }
}

#[test]
fn the_playoff_decides_the_first_four_and_other_losers_keep_their_seeding() {
    // After the round robin's one position, the higher bot wins every bout.
    let upset = |bots, position| {
        if position == 0 { lower_wins(bots, 0) } else { lower_wins([bots[1], bots[0]], 0) }
    };
    let played = play(
        Structure { playoff: Some(8), ..Structure::default() },
        Vec::from_iter(0..10),
        1,
        "cup",
        upset,
    );
    assert_eq!(played.ranks(), [5, 6, 7, 8, 4, 3, 2, 1, 9, 10]);
    let champion = &played.table.standings[0];
    assert_eq!((champion.seeded, f64::from(champion.points)), (Some(8), 2.0));
}

#[test]
fn a_knockout_is_drawn_by_lot_and_the_losers_of_a_round_share_a_rank() {
    let knockout = |bots, seed| play(Format::Knockout.into(), bots, 2, seed, lower_wins);
    let played = knockout(Vec::from_iter(0..11), "cup");
    assert_eq!(
        Vec::from_iter(played.table.standings.iter().map(|it| it.rank)),
        [1, 2, 3, 4, 5, 5, 5, 5, 9, 9, 9]
    );
    assert_eq!(played.by_bot(), knockout(Vec::from_iter((0..11).rev()), "cup").by_bot());
    assert_ne!(played.by_bot(), knockout(Vec::from_iter(0..11), "other").by_bot());
    assert_eq!(knockout(vec![0, 1, 2], "cup").table.standings[2].rank, 3);
}

#[test]
fn a_level_meeting_goes_to_its_first_extra_bout_and_then_to_the_seeding_or_the_coin() {
    let outcome = |structure, seed: &str, first_won: u32| {
        let played = play(structure, vec![0, 1], 3, seed, |bots, position| {
            bots.map(|it| it as u32 * u32::from(position >= first_won))
        });
        let (last, stages) =
            (played.table.meetings.last().unwrap(), played.round.stages().unwrap());
        (
            last.bouts.len(),
            last.decider,
            last.winner == Some(stages.bracket.as_ref().unwrap().seeding[0]),
            last.winner.unwrap(),
        )
    };
    let knockout = Structure::from(Format::Knockout);
    assert!(matches!(outcome(knockout, "cup", 2), (3, Decider::Bouts, _, 1)));
    assert!(matches!(outcome(knockout, "cup", 4), (5, Decider::ExtraBout, _, 1)));
    let seeds = || (0..40).map(|it| it.to_string());
    assert!(seeds().all(|it| matches!(
        outcome(swiss(None, Some(2)), &it, 99),
        (6, Decider::Seeding, true, _)
    )));
    let heads = seeds()
        .filter(|it| matches!(outcome(knockout, it, 99), (6, Decider::Coin, true, _)))
        .count();
    assert!((10..=30).contains(&heads), "{heads}");
}

/// An audit works the pairings out again, so they must be the same in every release.
#[test]
fn the_pairings_of_a_seed_never_change() {
    let played = play(swiss(None, Some(8)), Vec::from_iter(0..151), 2, "cup", at_random);
    let pairings = serde_json::to_string(&played.round).unwrap();
    assert_eq!(Seed::from_text(&pairings).to_number(), 6_042_637_414_445_672);
}

#[test]
fn a_swiss_ranks_nearly_as_a_round_robin_does_with_a_tenth_of_its_bouts() {
    const TRIALS: u32 = 10;
    let simulate = |structure: Structure| {
        let (mut correlation, mut bouts) = (0.0, 0);
        for seed in (0..TRIALS).map(|it| it.to_string()) {
            // Bot 0 is the best, and each is 10 Elo above the next.
            let played = play(structure, Vec::from_iter(0..100), 4, &seed, |bots, position| {
                let chance = expected_score(10.0 * (bots[1] as f64 - bots[0] as f64));
                let has_won =
                    (luck_of(bots, position, &seed).below(1_000_000) as f64) < chance * 1e6;
                [u32::from(has_won), u32::from(!has_won)]
            });
            let squares: usize =
                (0..100).map(|place| usize::abs_diff(place, played.bot_at(place)).pow(2)).sum();
            correlation += (1.0 - 6.0 * squares as f64 / (100.0 * 9999.0)) / f64::from(TRIALS);
            bouts = played.bouts.len();
        }
        println!(
            "{}: Spearman's correlation {correlation:.3}, {bouts} bouts",
            structure.for_entrants(100).describe()
        );
        (correlation, bouts)
    };
    let [round_robin, swiss] = [Structure::default(), swiss(None, None)].map(simulate);
    assert!(round_robin.0 > 0.99 && swiss.0 > 0.92 && (round_robin.1, swiss.1) == (19_800, 1800));
}
