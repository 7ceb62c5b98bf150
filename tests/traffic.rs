//! The built-in bots' source, run natively and in-process, and the lines that it exchanges.

use std::cell::RefCell;
use std::rc::Rc;

use arena_bots::orts::{Commander, RUSH, TANKS};
use arena_orts::Orts;
use arena_player::{HostError, Output, Player, RunState};
use arena_protocol::Limits;
use arena_referee::GameRecord;
use arena_sdk::Session;
use arena_sdk::orts::{Action, Bot, Orders, World};
use arena_tournament::Draw;
use serde_json::{Value, json};

use crate::folder::{Folder, repository};

/// Every message, and every answer.
type Traffic = Rc<RefCell<[Vec<String>; 2]>>;

struct InProcess<S> {
    session: S,
    answer: Vec<u8>,
    traffic: Traffic,
}

impl<S: Session> Player for InProcess<S> {
    fn send(&mut self, line: &[u8]) {
        let (message, [messages, answers]) =
            (str::from_utf8(line).unwrap(), &mut *self.traffic.borrow_mut());
        self.session.respond(message, &mut self.answer).unwrap();
        messages.push(message.to_owned());
        answers.extend(
            String::from_utf8(self.answer.clone()).ok().filter(|answer| !answer.is_empty()),
        );
    }

    fn run(&mut self, output: &mut Output) -> Result<RunState, HostError> {
        output.stdout.append(&mut self.answer);
        output.stdout.push(b'\n');
        Ok(RunState::Blocked)
    }
}

/// Asks for full views, and sends one bad action a tick.
struct Clumsy;

impl Session for Clumsy {
    fn respond(&mut self, _message: &str, answer: &mut Vec<u8>) -> serde_json::Result<()> {
        serde_json::to_writer(answer, &json!({"actions": [Action::Stop { id: 0 }], "sleep": 50}))
    }
}

fn play(
    first: impl Session + 'static,
    second: impl Session + 'static,
) -> (GameRecord, [Vec<String>; 2]) {
    let traffic = Traffic::default();
    let players: Vec<Box<dyn Player>> = vec![
        Box::new(InProcess { session: first, answer: Vec::new(), traffic: traffic.clone() }),
        Box::new(InProcess { session: second, answer: Vec::new(), traffic: traffic.clone() }),
    ];
    let record = arena_referee::play(
        &Orts::default(),
        Draw::new("0", []).position(0),
        &Limits::default(),
        players,
        &(),
        &mut Default::default(),
    );
    (record.unwrap(), traffic.take())
}

fn session(bot: impl Bot + 'static) -> impl Session {
    arena_sdk::TypedSession::new(|start| arena_sdk::orts::Driver::new(bot, start))
}

fn validator(subject: &str) -> jsonschema::Validator {
    jsonschema::validator_for(&Folder::new().arena(&format!("schema {subject}")).json()).unwrap()
}

#[test]
fn the_same_source_plays_the_same_game_natively_and_in_the_sandbox() {
    let (native, _) = play(session(Commander::new(&RUSH)), session(Commander::new(&TANKS)));
    let sandboxed = Folder::new().arena("play builtin:rush builtin:tanks --json").json();
    assert_eq!(
        (json!(native.checksum), json!(native.ticks)),
        (sandboxed["checksum"].clone(), sandboxed["ticks"].clone())
    );
}

#[test]
fn the_sdks_world_remembers_patches_and_buildings_and_forgets_what_is_gone() {
    let (mut commander, saw) = (Commander::new(&RUSH), Rc::new(RefCell::new([false; 2])));
    let notes = saw.clone();
    let watcher = move |world: &World, orders: &mut Orders| {
        for object in world
            .known_enemies()
            .chain(world.known_patches())
            .filter(|it| world.object(it.id).is_none())
        {
            assert!(
                !world
                    .visible()
                    .contains_any(arena_sdk::orts::TileRect::under(world.shape(object)))
            );
            notes.borrow_mut()[usize::from(object.kind.is_building())] = true;
        }
        commander.tick(world, orders);
    };
    play(session(watcher), Clumsy);
    assert_eq!(*saw.borrow(), [true; 2]);
}

#[test]
fn real_traffic_fits_the_schemas() {
    let (_, traffic) = play(session(Commander::new(&RUSH)), Clumsy);
    for word in
        ["start", "end", "rejected", "blocked", "died", "moved", "gone", "under_construction"]
    {
        assert!(
            traffic[0].iter().any(|line| line.contains(&format!("\"{word}\""))),
            "no message has {word}"
        );
    }
    for (subject, lines) in ["message", "answer"].into_iter().zip(traffic) {
        let validator = validator(subject);
        for line in lines {
            assert!(validator.is_valid(&serde_json::from_str(&line).unwrap()), "{line}");
        }
    }
    assert!(
        !validator("message")
            .is_valid(&json!({"type": "tick", "tick": 0, "view": {}, "events": []}))
    );
    let answers = validator("answer");
    assert!(
        answers.is_valid(&json!({}))
            && answers.is_valid(&json!({"actions": [{"do": "move", "id": 1, "x": 0.5, "y": 2}]}))
    );
    assert!(!answers.is_valid(&json!({"actions": [{"do": "move", "id": 1}]})));
}

#[test]
fn tournament_files_fit_their_schema() {
    let (folder, validator) = (Folder::new(), validator("tournament"));
    let is_valid = |text: &str| validator.is_valid(&toml::from_str::<Value>(text).unwrap());
    folder.arena("init").ok();
    for path in [folder.path("tournament.toml"), repository().join("tournament.toml")] {
        assert!(is_valid(&std::fs::read_to_string(path).unwrap()));
    }
    assert!(is_valid(
        "rules.stats.marine.hp = 50\nlimits = { fuel_per_tick = 5, watchdog_seconds = 9 }"
    ));
    for wrong in [
        "postions = 3",
        "rules.stats.marine.wings = 2",
        "limits.memory_mb = 'lots'",
        "[[bots]]\nsource = 'a'",
    ] {
        assert!(!is_valid(wrong), "{wrong}");
    }
}
