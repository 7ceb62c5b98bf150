//! `transit`, built as a program with the Rust kit, against the built-in game.

use arena_game::{Rng, Seed};
use arena_host::{GameOptions, Host, Ruleset};
use arena_referee::Occupant;
use arena_referee::replay::Recorder;
use arena_tournament::config::{Config, Document};
use serde_json::{Value, json};

use super::examples::build;
use crate::folder::{Folder, list};

/// Mostly one of the question's own choices, or none. Sometimes it is illegal or ill-formed.
fn action(question: &Value, rng: &mut Rng) -> Value {
    let mut one_of =
        |field: &str| question[field].as_array().and_then(|it| rng.choose(it)).cloned();
    let legal = match question["type"].as_str().unwrap() {
        "destination" => {
            json!({"type": "destination", "junction": one_of("offers").unwrap()["junction"]})
        }
        "segment" => json!({"type": "segment", "segment": one_of("segments")}),
        "purchase" => json!({"type": "buy_route", "route": one_of("routes")}),
        _ => json!({"type": "sell", "route": one_of("routes")}),
    };
    match rng.below(24) {
        0 => json!([{"type": "segment", "segment": rng.below(500)}]),
        1 => json!([{"type": "sell", "route": 0}, "nonsense", legal, {"type": "buy_right_of_way"}]),
        2 => json!([{"type": "destination", "junction": -1}, {"type": "fly"}]),
        3 => json!([{"type": "buy_right_of_way"}]),
        4..8 => json!([legal]),
        _ => json!([]),
    }
}

/// A message without what must differ, which is the game's name.
fn read(line: Option<&[u8]>) -> Option<Value> {
    let mut message: Value = serde_json::from_slice(line?).unwrap();
    message["game"] = Value::Null;
    Some(message)
}

#[test]
#[ignore = "needs Rust's wasm target; .ci/run installs it"]
fn the_program_gives_the_same_views_rejections_and_results() {
    let folder = Folder::new();
    folder.write("transit.wasm", build("arena-test-games", "transit"));
    let host = Host::new(arena_sandbox::Compiler::InProcess).unwrap();
    let rulesets =
        ["transit".to_owned(), folder.path("transit.wasm").display().to_string()].map(|game| {
            let document = Document::parse("test", format!("game = '{game}'").as_bytes()).unwrap();
            Ruleset::read(
                &host,
                &Config::read(&document).unwrap(),
                &document,
                GameOptions::default(),
            )
            .unwrap()
        });

    let (mut rejections, mut outright_wins) = (0, 0);
    for number in 0..200 {
        let (position, seats) =
            (Seed::from_text("twins").derive("position", number), 2 + number as usize % 5);
        let (mut rng, mut recorders) =
            (position.derive("bots", 0).rng(), [(); 2].map(|()| Recorder::default()));
        let mut recorders = recorders.iter_mut();
        let [mut built_in, mut program] = rulesets.each_ref().map(|it| {
            let callers = (0..seats).map(|_| Occupant::Caller).collect();
            it.start_with(callers, position, &(), recorders.next().unwrap()).unwrap()
        });
        loop {
            for seat in 0..seats {
                let message = read(built_in.message(seat));
                if program.message(seat) != built_in.message(seat) {
                    assert_eq!(read(program.message(seat)), message, "game {number}");
                }
                let Some(message) = message.filter(|it| it["type"] == "tick") else { continue };
                rejections +=
                    list(&message["events"]).iter().filter(|it| it["type"] == "rejected").count();
                let answer =
                    json!({"actions": action(&message["view"]["question"], &mut rng)}).to_string();
                built_in.answer(seat, answer.as_bytes());
                program.answer(seat, answer.as_bytes());
            }
            if let Some(expected) = built_in.record() {
                let found = program.record().unwrap();
                assert_eq!(
                    (found.ticks, &found.seats),
                    (expected.ticks, &expected.seats),
                    "game {number}"
                );
                outright_wins += expected.seats.iter().filter(|it| it.placing.outright).count();
                break;
            }
            built_in.step().unwrap();
            program.step().unwrap();
        }
    }
    println!("{rejections} rejections and {outright_wins} outright wins were compared");
    assert!(rejections > 10_000 && outright_wins > 20);
}
