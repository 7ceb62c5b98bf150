//! Round robins for one to many seats, on a game that exists only here.

use std::collections::{BTreeMap, BTreeSet};

use arena_game::{
    Checksum, Checksummer, Description, Game, IllegalAction, Outcome, Placing, Rules, Score, Seed,
    SettingError, conformance, rank_by,
};
use arena_player::{HostError, Output, Player, RunState};
use arena_referee::GameRecord;
use arena_tournament::{Bout, Draw, Fixture, Schedule, Standing, standings};
use serde::{Deserialize, Serialize};

/// Each seat names a number once and scores it, plus the position's luck. Seat 0 gets 15 more.
#[derive(Default, Serialize, Deserialize)]
struct Highest;

struct Naming {
    scores: Vec<Option<i64>>,
    is_over: bool,
}

impl Rules for Highest {
    type Game = Naming;

    fn describe(&self) -> Description {
        Description::new("highest", "", 1..=6)
    }

    fn validate(&self) -> Result<(), SettingError> {
        Ok(())
    }

    fn start(&self, position: Seed, seats: usize) -> Naming {
        let luck = position.rng().below(1_000_000) as i64;
        Naming {
            scores: (0..seats).map(|seat| Some(luck + if seat == 0 { 15 } else { 0 })).collect(),
            is_over: false,
        }
    }

    fn for_trial(&self) -> Self {
        Self
    }
}

impl Game for Naming {
    type Setup = ();
    type View = ();
    type Event = ();
    type Action = u8;
    type Sent = ();

    fn setup(&self, _seat: usize) {}

    fn tick(&self) -> u32 {
        self.is_over.into()
    }

    fn is_due(&self, _seat: usize) -> bool {
        true
    }

    fn view(&self, _seat: usize, _sent: &mut (), _delta: bool) {}

    fn take_events(&mut self, _seat: usize) -> impl Iterator<Item = ()> {
        std::iter::empty()
    }

    fn advance(&mut self, actions: &[Vec<u8>]) -> Vec<IllegalAction> {
        for (score, actions) in self.scores.iter_mut().zip(actions) {
            *score = score.map(|score| score + i64::from(actions.last().copied().unwrap_or(0)));
        }
        self.is_over = true;
        Vec::new()
    }

    fn forfeit(&mut self, seats: &[usize]) {
        seats.iter().for_each(|&seat| self.scores[seat] = None);
    }

    fn outcome(&self) -> Option<Outcome> {
        let placing = |(rank, score): (u32, &Option<i64>)| Placing {
            rank,
            score: Score::ratio(score.unwrap_or(0), 1),
            outright: false,
        };
        self.is_over.then(|| Outcome {
            ticks: 1,
            seats: rank_by(&self.scores).into_iter().zip(&self.scores).map(placing).collect(),
        })
    }

    fn checksum(&self) -> Checksum {
        let mut checksum = Checksummer::default();
        checksum.add(self.scores.iter().map(|score| score.unwrap_or(-1)));
        checksum.finish()
    }
}

struct Names(u8);

impl Player for Names {
    fn send(&mut self, _bytes: &[u8]) {}

    fn run(&mut self, output: &mut Output) -> Result<RunState, HostError> {
        output.stdout.extend(format!("{{\"actions\":[{}]}}\n", self.0).bytes());
        Ok(RunState::Blocked)
    }
}

/// Each entrant's number.
struct Club<'a>(&'a [u8]);

fn draw() -> Draw {
    Draw::new("schedules", [])
}

impl Club<'_> {
    fn play(&self, fixture: Fixture) -> Bout {
        let game = |rotation| {
            let seating = fixture.seating(rotation);
            let players = seating.iter().map(|&it| Box::new(Names(self.0[it])) as _).collect();
            let (position, limits) = (draw().position(fixture.position), Default::default());
            arena_referee::play(&Highest, position, &limits, players, &(), &mut Default::default())
                .unwrap()
        };
        let games: Vec<GameRecord> = (0..fixture.entrants.len()).map(game).collect();
        let verdict = Highest.judge(&games.iter().map(GameRecord::outcome).collect::<Vec<_>>());
        Bout { fixture, games, verdict }
    }
}

fn tournament(numbers: &[u8], schedule: Schedule) -> (Vec<Bout>, Vec<Standing>) {
    let fixtures = Vec::from_iter(schedule.fixtures(numbers.len(), &draw()));
    assert_eq!(fixtures.len() as u64, schedule.bouts(numbers.len()));
    let bouts: Vec<Bout> = fixtures.into_iter().map(|it| Club(numbers).play(it)).collect();
    let table = standings(&numbers.iter().map(u8::to_string).collect::<Vec<_>>(), &bouts);
    (bouts, table)
}

fn order(table: &[Standing]) -> Vec<(u32, &str)> {
    table.iter().map(|standing| (standing.rank, &*standing.name)).collect()
}

#[test]
fn the_toy_conforms() {
    conformance::check(&Highest, |(), rng| vec![rng.below(256) as u8]);
}

#[test]
fn with_one_seat_everyone_plays_the_same_positions_and_is_ranked_by_mean_score() {
    let (bouts, table) =
        tournament(&[10, 30, 20, 30], Schedule { seats: 1, positions: 3, max_groups: 1 });
    assert_eq!(
        (bouts.len(), order(&table)),
        (12, vec![(1, "30"), (1, "30"), (3, "20"), (4, "10")])
    );
    assert_eq!((f64::from(table[0].points) - f64::from(table[3].points)).round(), 20.0);
    assert_eq!(table[0].rating, None);
}

#[test]
fn every_group_plays_every_rotation_so_a_lucky_seat_helps_nobody() {
    for (seats, groups) in [(2, 10), (3, 10), (4, 5), (5, 1)] {
        let (bouts, table) =
            tournament(&[10, 50, 30, 40, 20], Schedule { seats, positions: 2, max_groups: 10 });
        assert_eq!(
            (bouts.len(), order(&table)),
            (2 * groups, vec![(1, "50"), (2, "40"), (3, "30"), (4, "20"), (5, "10")]),
            "{seats} seats"
        );
        for bout in &bouts {
            assert_eq!(
                bout.seats()
                    .map(|(_, seat, entrant, _)| (seat, entrant))
                    .collect::<BTreeSet<_>>()
                    .len(),
                seats * seats
            );
        }
    }
}

#[test]
fn winning_a_bout_is_one_point_and_copies_tie_for_any_number_of_seats() {
    for seats in 2..=6 {
        let schedule = Schedule { seats, positions: 3, max_groups: 10 };
        assert_eq!(
            f64::from(tournament(&[200, 7, 7, 7, 7, 7][..seats], schedule).1[0].points),
            3.0
        );
        assert!(
            tournament(&[7; 6][..seats], schedule)
                .1
                .iter()
                .all(|it| it.rank == 1 && f64::from(it.points) == 1.5)
        );
    }
}

#[test]
fn a_sample_is_seeded_and_balanced() {
    for (entrants, seats, max_groups, expected) in
        [(12, 4, 100, 99), (30, 3, 200, 200), (7, 3, 20, 14), (50, 6, 3, 25), (100, 20, 200, 200)]
    {
        let schedule = Schedule { seats, positions: 1, max_groups };
        let fixtures = Vec::from_iter(schedule.fixtures(entrants, &draw()));
        assert!(
            fixtures == Vec::from_iter(schedule.fixtures(entrants, &draw()))
                && fixtures != Vec::from_iter(schedule.fixtures(entrants, &Draw::new("other", [])))
        );

        let mut met = BTreeMap::new();
        for Fixture { entrants: group, .. } in &fixtures {
            assert!(group.len() == seats && group.is_sorted_by(|a, b| a < b));
            group
                .iter()
                .flat_map(|&a| group.iter().map(move |&b| (a, b)))
                .for_each(|pair| *met.entry(pair).or_insert(0_usize) += 1);
        }
        assert_eq!(fixtures.len(), expected);
        assert!(
            (0..entrants).all(|entrant| met[&(entrant, entrant)] == expected * seats / entrants)
        );
        let mean = (expected * seats * (seats - 1)).div_ceil(entrants * (entrants - 1));
        let most = met.iter().filter(|((a, b), _)| a != b).map(|(_, &count)| count).max().unwrap();
        assert!(
            most <= mean + 2 + mean / 4,
            "{entrants} entrants: a pair met {most} times, against a mean of {mean}"
        );
    }
}
