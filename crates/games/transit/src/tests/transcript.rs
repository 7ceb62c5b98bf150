use std::fmt::Write;

use arena_game::{Game, Rules, Seed};
use arena_protocol::transit::{Action, Constants, Question};

use crate::Transit;

/// Seats 0 and 1 buy what they can, seat 2 never answers, and seat 0 begins with a mistake.
fn transcript(seed: u64) -> String {
    let constants = Constants {
        initial_cash: 6,
        rival_fare: 9,
        sold_out_fare: 14,
        winning_cash: 30,
        wealthy_cash: 25,
        max_rounds: 6,
        ..Constants::default()
    };
    let rules = Transit {
        constants,
        columns: 2,
        rows: 2,
        max_route_segments: 2,
        termini: 3,
        ..Transit::default()
    };
    let (mut game, mut text) =
        (rules.start(Seed::from_text("transcript").derive("game", seed), 3), String::new());
    for (index, it) in game.board.segments.iter().enumerate() {
        writeln!(text, "segment {index}: {it:?}").unwrap();
    }
    loop {
        // Those who are only told come before the one who is asked.
        for seat in (1..=3).map(|it| (game.turn.seat + it) % 3).collect::<Vec<_>>() {
            game.take_events(seat)
                .for_each(|event| writeln!(text, "  {seat} hears {event:?}").unwrap());
        }
        if let Some(outcome) = game.outcome() {
            return text
                + &format!(
                    "ranks {:?}",
                    outcome.seats.iter().map(|it| it.rank).collect::<Vec<_>>()
                );
        }
        let (seat, mut actions) = (game.turn.seat, vec![Vec::new(); 3]);
        actions[seat].extend(match &game.question {
            _ if game.tick == 0 => Some(Action::Destination { junction: 9 }),
            Question::Purchase { routes, .. } if seat < 2 => {
                routes.first().map(|&route| Action::BuyRoute { route })
            }
            _ => None,
        });
        writeln!(text, "{seat}, with {}, is asked {:?}", game.couriers[seat].cash, game.question)
            .unwrap();
        let default = game.default_decision();
        let refusals = game.advance(&actions);
        refusals.iter().for_each(|it| writeln!(text, "  it is refused: {}", it.reason).unwrap());
        match actions[seat].first().filter(|_| refusals.is_empty()) {
            Some(action) => writeln!(text, "  it answers {action:?}").unwrap(),
            None => writeln!(text, "  the conductor answers {default:?}").unwrap(),
        }
    }
}

#[test]
fn a_short_game_reads_as_the_rules_say() {
    let has_it_all = |text: &String| {
        ["BuyRoute", "Sell", "FareReceived", "WentBankrupt"].iter().all(|it| text.contains(it))
    };
    insta::assert_snapshot!(
        (0..100).map(transcript).filter(has_it_all).min_by_key(String::len).unwrap()
    );
}
