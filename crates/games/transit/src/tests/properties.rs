use arena_game::{Game, Rng, Rules, Seed, Viewable, conformance};
use arena_protocol::transit::{Action, Constants, Event, Question, Router, View};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{Transit, TransitGame};

fn harsh() -> Transit {
    let constants = Constants {
        rival_fare: 12,
        right_of_way_price: 10,
        winning_cash: 70,
        wealthy_cash: 50,
        max_rounds: 40,
        ..Constants::default()
    };
    Transit { constants, columns: 4, rows: 3, termini: 8, ..Transit::default() }
}

fn whim(view: &View, rng: &mut Rng) -> Vec<Action> {
    let action = match (&view.question, rng.below(8)) {
        (_, 0) => Some(Action::Sell { route: rng.below(9) }),
        (Question::Destination { offers }, _) => {
            Some(Action::Destination { junction: offers[rng.below(2)].junction })
        }
        (Question::Segment { segments, .. }, 1) => {
            rng.choose(segments).map(|&segment| Action::Segment { segment })
        }
        (Question::Purchase { .. }, 1 | 2) => Some(Action::BuyRightOfWay),
        (Question::Purchase { routes, .. }, _) => {
            rng.choose(routes).map(|&route| Action::BuyRoute { route })
        }
        _ => None,
    };
    action.into_iter().collect()
}

/// Shows `check` the game before and after each decision. The latter's news are those of that tick.
fn play(seed: u64, seats: usize, mut check: impl FnMut(&TransitGame, &TransitGame)) {
    let position = Seed::from_text("properties").derive("game", seed);
    let (mut game, mut rng) = (harsh().start(position, seats), position.rng());
    while game.outcome().is_none() {
        let mut actions = vec![Vec::new(); seats];
        actions[game.turn.seat] = whim(&game.view(game.turn.seat, &mut (), false), &mut rng);
        (0..seats).for_each(|seat| game.take_events(seat).for_each(drop));
        let before = game.clone();
        game.advance(&actions);
        check(&before, &game);
    }
}

#[test]
fn it_conforms() {
    conformance::check(&harsh(), whim);
}

#[test]
fn only_a_player_that_has_just_arrived_wins() {
    let mut game = Transit::default().start(Seed::from_text(""), 2);
    game.couriers[0].cash = 500;
    game.couriers[1].public.is_bankrupt = true;
    while !matches!(game.question, Question::Purchase { .. }) {
        game.advance(&[vec![], vec![]]);
        assert_eq!(game.outcome(), None);
    }
    let mut spendthrift = game.clone();
    spendthrift.couriers[0].cash = 200;
    spendthrift.advance(&[vec![Action::BuyRightOfWay], vec![]]);
    game.advance(&[vec![], vec![]]);
    assert!(game.outcome().unwrap().seats[0].outright && spendthrift.outcome().is_none());
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn money_is_accounted_for(seed: u64, seats in 2..=6_usize) {
        play(seed, seats, |before, after| {
            let (mut cash, actor) = (Vec::from_iter(before.couriers.iter().map(|it| it.cash)), before.turn.seat);
            for (seat, courier) in after.couriers.iter().enumerate() {
                for event in &courier.news {
                    match *event {
                        Event::FareReceived { from, route, amount } => {
                            assert_eq!((from, before.owners[route], amount), (actor, Some(seat), if before.owners.contains(&None) { 12 } else { 10 }));
                            (cash[seat], cash[from]) = (cash[seat] + amount, cash[from] - amount);
                        }
                        Event::Arrived { payoff, .. } => cash[seat] += payoff,
                        Event::RightOfWayBought { .. } if seat == actor => cash[seat] -= 10,
                        Event::RouteChangedOwner { route, owner } if seat == actor => {
                            let price = before.board.routes[route].price;
                            cash[seat] += if owner.is_some() { -price } else { price / 2 };
                        }
                        _ => {}
                    }
                }
            }
            // All that nobody is told of is the bank's fare for an unowned route.
            cash[actor] -= i32::from(matches!(before.question, Question::Segment { .. }) && cash[actor] == after.couriers[actor].cash + 1);
            assert_eq!(cash, Vec::from_iter(after.couriers.iter().map(|it| it.cash)));
        });
    }

    #[test]
    fn each_notification_goes_to_exactly_the_right_players(seed: u64, seats in 2..=6_usize) {
        let mut in_turn = vec![false; seats];
        in_turn[0] = true;
        play(seed, seats, |before, after| {
            let is_public = |it: &&Event| matches!(it, Event::RightOfWayBought { .. } | Event::RouteChangedOwner { .. } | Event::GameEnded { .. });
            let announced: Vec<&Event> = after.couriers[before.turn.seat].news.iter().filter(is_public).collect();
            assert_eq!(before.owners != after.owners, announced.iter().any(|it| matches!(it, Event::RouteChangedOwner { .. })));
            for (seat, courier) in after.couriers.iter().enumerate() {
                let ending = Vec::from_iter(after.is_over.then_some(Event::GameEnded { winner: after.winner }));
                if before.couriers[seat].public.is_bankrupt {
                    assert_eq!(courier.news, ending);
                    continue;
                } else if courier.public.is_bankrupt {
                    assert!(courier.news.ends_with(&[vec![Event::WentBankrupt, Event::TurnEnded], ending].concat()));
                }
                assert_eq!(courier.news.iter().filter(is_public).collect::<Vec<_>>(), announced);
                for event in courier.news.iter().filter(|it| !is_public(it) && !matches!(it, Event::FareReceived { .. })) {
                    assert_eq!(in_turn[seat], !matches!(event, Event::TurnBegan { .. }));
                    in_turn[seat] = *event != Event::TurnEnded;
                }
            }
            assert!((0..seats).all(|seat| in_turn[seat] == after.is_due(seat)));
        });
    }

    #[test]
    fn no_view_reveals_a_rivals_cash(seed: u64, seats in 2..=6_usize) {
        play(seed, seats, |_, game| {
            let (seat, mut other) = (game.turn.seat, game.clone());
            for (_, rival) in other.couriers.iter_mut().enumerate().filter(|it| it.0 != seat) {
                rival.cash += if rival.cash >= 50 { 7 } else { -7 };
            }
            let knowledge = |it: &TransitGame| serde_json::to_string(&(it.setup(seat), it.view(seat, &mut (), false), it.scene(Some(seat)))).unwrap();
            assert_eq!(knowledge(&other), knowledge(game));
        });
    }

    #[test]
    fn a_board_is_sound_and_the_router_finds_its_cheapest_paths(seed: u64) {
        let board = Transit::default().start(Seed::from_text("").derive("board", seed), 2).board;
        assert!((50..=58).contains(&board.segments.len()) && board.termini().count() == 14);
        assert!(board.junctions.iter().all(|it| it.segments.len() > 1) && board.routes.iter().all(|it| it.segments.len() <= 5));
        let router = Router::new(&board, (0..board.routes.len()).map(|it| [0, 1, 5][it % 3]).collect());
        let cost = |from, riding| Some(router.from(from, riding).to(0)).map(|it| 8 * it.fares as u32 + it.distance).unwrap();
        // Bellman's condition, which only the cheapest paths meet.
        for (from, junction) in board.junctions.iter().enumerate().skip(1) {
            let by = |it: &usize| Some(board.segments[*it]).map(|it| 8 * router.fares[it.route] as u32 + it.length + cost(it.other_end(from), Some(it.route)));
            assert_eq!(Some(cost(from, None)), junction.segments.iter().filter_map(by).min());
        }
    }
}
