//! A match that its caller steps and answers.

use arena_envelope::Limits;
use arena_game::Seed;
use arena_referee::replay::Recorder;
use arena_referee::{Match, Occupant, PlayError, Step};
use arena_test_bots::tally::{BREAK, Tally};
use serde_json::{Value, json};

fn message(game: &impl Step, seat: usize) -> Value {
    serde_json::from_slice(game.message(seat).unwrap()).unwrap()
}

fn begin(recorder: &mut Recorder) -> impl Step {
    let callers = vec![Occupant::Caller, Occupant::Caller];
    Match::new(
        &Tally::default(),
        Seed::from_text("steps"),
        &Limits::default(),
        callers,
        &(),
        recorder,
    )
    .unwrap()
}

#[test]
fn a_caller_hears_each_message_and_its_answers_are_played() {
    let mut recorder = Recorder::default();
    let mut game = begin(&mut recorder);
    assert_eq!(message(&game, 1)["type"], "start");
    game.step().unwrap();
    for tick in 0..3 {
        assert!(game.record().is_none());
        assert_eq!([&message(&game, 0)["tick"], &message(&game, 0)["view"]], [tick, 10 * tick]);
        game.answer(0, br#"{"actions": [5]}"#);
        game.step().unwrap();
    }
    assert_eq!(message(&game, 0)["type"], "end");
    let record = game.record().unwrap().clone();
    assert_eq!(
        json!([record.seats[0].placing.score, record.seats[1].placing.score]),
        json!([30.0, 0.0])
    );
    assert_eq!(game.play_out(), Ok(record), "a step after the end changes nothing");
}

#[test]
fn a_callers_bad_answer_is_its_fault_as_a_bots_would_be() {
    let mut recorder = Recorder::default();
    let mut game = begin(&mut recorder);
    game.answer(1, b"no JSON");
    let record = game.play_out().unwrap();
    assert_eq!(Vec::from_iter(record.seats.iter().map(|it| it.fault.is_some())), [false, true]);
}

#[test]
fn a_game_that_breaks_down_is_an_error_that_names_no_seat() {
    let mut recorder = Recorder::default();
    let mut game = begin(&mut recorder);
    game.step().unwrap();
    game.answer(0, json!({"actions": [BREAK]}).to_string().as_bytes());
    let error = game.step().unwrap_err();
    assert!(matches!(error, PlayError::Game(_)) && error.to_string().contains("asked to break"));
    assert!(game.record().is_none());
}
