use std::collections::BTreeSet;
use std::sync::Arc;

use arena_game::{Game, Rng, Rules, Seed, Viewable, conformance};
use arena_protocol::delivery::{Action, Command, Direction, Event, Point, View};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{Delivery, DeliveryGame};

fn crowded() -> Delivery {
    Delivery { width: 8, height: 8, bases: 20, max_ticks: 120, money: 300, ..Delivery::default() }
}

fn fidget(view: &View, rng: &mut Rng) -> Vec<Action> {
    let command = match rng.below(4) {
        0 => Command::Pick {
            packages: view.here.iter().map(|it| it.id).chain([rng.below(90) as u32]).collect(),
        },
        1 => Command::Drop { packages: view.cargo.iter().map(|it| it.id).take(2).collect() },
        _ => Command::Move { direction: Direction::ALL[rng.below(4)] },
    };
    vec![Action { command, bid: [-2, -1, 1, 2, 3][rng.below(5)] }; [0, 1, 1, 1, 2][rng.below(5)]]
}

/// Shows `check` the game before and after each turn, and the actions.
fn play(
    seed: u64,
    seats: usize,
    mut check: impl FnMut(&DeliveryGame, &[Vec<Action>], &DeliveryGame),
) {
    let position = Seed::from_text("properties").derive("game", seed);
    let (mut game, mut rng) = (crowded().start(position, seats), position.rng());
    while game.outcome().is_none() {
        let mut act = |seat| fidget(&game.view(seat, &mut BTreeSet::new(), false), &mut rng);
        let actions: Vec<_> =
            (0..seats).map(|seat| if game.is_due(seat) { act(seat) } else { Vec::new() }).collect();
        (0..seats).for_each(|seat| game.take_events(seat).for_each(drop));
        let before = game.clone();
        game.advance(&actions);
        check(&before, &actions, &game);
    }
}

fn present(game: &DeliveryGame) -> Vec<u32> {
    let piled = game.piles.values().flat_map(|pile| pile.iter());
    piled.chain(game.robots.iter().flat_map(|it| &it.cargo)).copied().collect()
}

/// All that `seat` is given, by the host or in the viewer.
fn knowledge(game: &DeliveryGame, seat: usize) -> String {
    let (view, news) = (game.view(seat, &mut BTreeSet::new(), false), &game.robots[seat].news);
    serde_json::to_string(&(view, news, game.scene(Some(seat)))).unwrap()
}

#[test]
fn it_conforms() {
    conformance::check(&crowded(), fidget);
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(2002), failure_persistence: None, ..Config::default() })]

    #[test]
    fn packages_are_conserved_and_no_two_robots_share_a_tile(seed: u64, seats in 1..=20_usize) {
        play(seed, seats, |before, _, after| {
            let living = || after.robots.iter().filter(|it| it.is_alive());
            assert_eq!(living().map(|it| it.at).collect::<BTreeSet<_>>().len(), living().count());
            let weight = |ids: &[u32]| ids.iter().map(|id| after.packages[id].weight).sum::<u32>();
            assert!(living().all(|it| after.board.tile(it.at).is_land() && it.load == weight(&it.cargo) && it.load <= 50));

            // Follow each package by the events, which every robot that was alive has heard.
            let mut cargoes: Vec<BTreeSet<u32>> = before.robots.iter().map(|it| it.cargo.iter().copied().collect()).collect();
            let (mut expected, mut scores) = (present(before), Vec::from_iter(before.robots.iter().map(|it| it.score)));
            for event in &after.robots[before.robots.iter().position(|it| it.is_alive()).unwrap()].news {
                match *event {
                    Event::Picked { seat, package, .. } => assert!(cargoes[seat].insert(package)),
                    Event::Dropped { seat, package, at } => {
                        assert!(cargoes[seat].remove(&package));
                        if at == after.packages[&package].destination {
                            scores[seat] += u64::from(weight(&[package]));
                            expected.retain(|&id| id != package);
                        }
                    }
                    Event::Died { seat } => expected.retain(|id| !cargoes[seat].contains(id)),
                    _ => {}
                }
            }
            let mut found = present(after);
            found.sort_unstable();
            expected.sort_unstable();
            assert_eq!((found, scores), (expected, after.robots.iter().map(|it| it.score).collect()));
        });
    }

    #[test]
    fn no_view_leaks_a_bid_or_a_far_package(seed: u64, seats in 2..=6_usize) {
        play(seed, seats, |before, actions, after| {
            let mut other = after.clone();
            let own = &after.robots[0];
            for package in Arc::make_mut(&mut other.packages).values_mut() {
                if !own.cargo.contains(&package.id) && !after.pile(own.at).contains(&package.id) {
                    (package.weight, package.destination) = (999, Point::new(1, 1));
                }
            }
            other.robots[1..].iter_mut().for_each(|it| (it.money, it.score, it.bid, it.load) = (1, 2, Some(3), 4));
            assert_eq!(knowledge(&other, 0), knowledge(after, 0));

            // Robots this far apart cannot affect each other, so their order must not show.
            let apart = |a: usize, b: usize| a == b || before.robots[a].at.distance(before.robots[b].at) > 2;
            if (0..seats).all(|a| before.robots[a].money > 3 && (0..seats).all(|b| apart(a, b))) {
                let (mut reversed, mut actions) = (before.clone(), actions.to_vec());
                actions[1..].iter_mut().flatten().for_each(|it| it.bid = -it.bid);
                reversed.advance(&actions);
                assert_eq!(knowledge(&reversed, 0), knowledge(after, 0));
            }
        });
    }

    #[test]
    fn on_a_generated_board_everything_can_be_reached(seed: u64, width in 8..60, height in 8..60) {
        let game = Delivery { width, height, ..Delivery::default() }.start(Seed::from_text("").derive("board", seed), 20);
        let (reached, cut_off) = game.board.split_land([game.robots[0].at]);
        assert!(cut_off.is_empty() && game.robots.iter().all(|it| it.is_alive()));
        assert!(game.packages.values().all(|it| reached.contains(&it.destination)));
    }
}
