use arena_game::{Game, Seed};
use arena_protocol::delivery::Direction::{self, E, N};
use arena_protocol::delivery::{Action, Command, Event, Package, Point};

use crate::files::read_map;
use crate::{Delivery, DeliveryGame};

const OPEN: &str = "....\n....\n....\n....";

/// Package i weighs 20 and lies under robot 0. Its destination is the i-th of `destinations`.
fn game(map: &str, starts: &[(i32, i32)], destinations: &[(i32, i32)], seed: u64) -> DeliveryGame {
    let starts: Vec<Point> = starts.iter().map(|&(x, y)| Point::new(x, y)).collect();
    let stock = destinations.iter().zip(0..).map(|(&(x, y), id)| {
        (starts[0], Package { id, weight: 20, destination: Point::new(x, y) })
    });
    let (rules, position) =
        (Delivery { money: 100, ..Delivery::default() }, Seed::from_text("").derive("test", seed));
    DeliveryGame::new(
        &rules,
        read_map(map).unwrap(),
        stock.collect(),
        &starts,
        starts.len(),
        position,
    )
}

fn go(direction: Direction, bid: i64) -> Vec<Action> {
    vec![Action { command: Command::Move { direction }, bid }]
}

fn pick(packages: &[u32]) -> Vec<Action> {
    vec![Action { command: Command::Pick { packages: packages.into() }, bid: 1 }]
}

fn places(game: &DeliveryGame) -> Vec<(i32, i32)> {
    game.robots.iter().map(|it| (it.at.x, it.at.y)).collect()
}

#[test]
fn the_tasks_pushing_cases() {
    type Places = &'static [(i32, i32)];
    let cases: [(&str, Places, Places, Places); 4] = [
        (OPEN, &[(1, 2), (2, 1)], &[(2, 3), (2, 2)], &[(2, 2), (3, 2)]),
        (OPEN, &[(2, 2), (2, 1)], &[(3, 2), (2, 2)], &[(2, 3), (2, 2)]),
        ("....\n.#..\n....\n....", &[(2, 2), (2, 1)], &[(3, 2), (2, 2)], &[(2, 2), (2, 1)]),
        (OPEN, &[(2, 2), (2, 1), (2, 3)], &[(3, 2), (2, 2), (2, 3)], &[(2, 3), (2, 2), (2, 4)]),
    ];
    for (map, starts, one_first, two_first) in cases {
        for (bids, expected) in
            [((3, 2), one_first), ((1, -5), one_first), ((2, 3), two_first), ((-2, -1), two_first)]
        {
            let mut game = game(map, starts, &[], 0);
            game.advance(&[go(E, bids.0), go(N, bids.1), vec![]][..starts.len()]);
            assert_eq!(places(&game), expected, "{starts:?} with {bids:?}");
            assert_eq!(
                [0, 1].map(|it| i64::from(game.robots[it].money)),
                [100 - bids.0.abs(), 100 - bids.1.abs()]
            );
        }
    }
}

#[test]
fn equal_bids_go_in_random_order() {
    let first_wins = |&seed: &u64| {
        let mut game = game(OPEN, &[(1, 2), (2, 1)], &[], seed);
        game.advance(&[go(E, 1), go(N, 1)]);
        places(&game)[0] == (2, 3)
    };
    assert!((80..=120).contains(&(0..200).filter(first_wins).count()));
}

#[test]
fn a_pick_goes_in_order_and_skips_what_is_absent_or_too_heavy() {
    let mut game = game(OPEN, &[(1, 1)], &[(2, 1); 3], 0);
    let refusals = game.advance(&[[pick(&[9, 2, 2, 1, 0]), go(E, 1)].concat()]);
    assert_eq!(
        (&game.robots[0].cargo[..], game.pile(Point::new(1, 1)), refusals[0].index),
        (&[1, 2][..], &[0][..], 1)
    );
}

#[test]
fn a_pushed_robot_drops_one_package_even_against_a_wall_and_it_may_score() {
    for (destination, score, left) in [((1, 4), 20, 0), ((4, 4), 0, 1)] {
        let mut game = game(OPEN, &[(1, 4), (1, 3)], &[destination; 2], 0);
        game.advance(&[pick(&[0, 1]), vec![]]);
        game.advance(&[go(E, 1), go(N, 2)]);
        let robot = &game.robots[0];
        assert_eq!((places(&game), robot.cargo.len()), (vec![(1, 4), (1, 3)], 1));
        assert_eq!((robot.score, game.pile(robot.at).len()), (score, left));
    }
}

#[test]
fn water_kills_and_destroys_the_load() {
    let mut game = game("..~", &[(2, 1), (1, 1)], &[(1, 1); 2], 0);
    game.advance(&[pick(&[0, 1]), vec![]]);
    game.take_events(1).for_each(drop);
    game.advance(&[vec![], go(E, 2)]);
    let events: Vec<Event> = game.take_events(1).collect();
    assert!(matches!(
        events[..],
        [
            Event::Dropped { seat: 0, .. },
            Event::Moved { seat: 0, .. },
            Event::Died { seat: 0 },
            Event::Moved { seat: 1, .. }
        ]
    ));
    assert!(!game.is_due(0) && game.robots[0].cargo.is_empty() && game.outcome().is_none());
    game.advance(&[vec![], go(E, 1)]);
    assert_eq!(game.outcome().unwrap().ticks, 3);
}

#[test]
fn a_bad_bid_kills_before_any_command_runs() {
    for (bid, dies) in [(0, true), (101, true), (-101, true), (i64::MIN, true), (-100, false)] {
        let mut game = game("..#", &[(2, 1), (1, 1)], &[(1, 1)], 0);
        game.advance(&[go(N, bid), go(E, 50)]);
        assert_eq!((!game.is_due(0), places(&game)[1] == (2, 1)), (dies, dies), "{bid}");
        game.advance(&[vec![], vec![]]);
        assert!(!game.is_due(0), "with no money left, the default bid kills too");
    }
}
