//! `arena env`, through its JSON lines. The Python kit's own tests cover `arena.env`.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use arena_test_bots::games::{self, BOTH_DUE};
use arena_test_bots::mangling::{config, mangled};
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::folder::{Folder, list};
use crate::programs::short_game;

struct Env {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    greeting: Value,
}

impl Env {
    fn new(folder: &Folder, flags: &str) -> Self {
        let mut command = folder.command(&format!("env {flags}"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (requests, replies) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let mut env =
            Self { child, requests, replies: BufReader::new(replies), greeting: Value::Null };
        env.greeting = env.reply();
        env
    }

    fn reply<T: DeserializeOwned>(&mut self) -> T {
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    fn say(&mut self, line: &[u8]) -> Value {
        self.requests.write_all(&[line, b"\n"].concat()).unwrap();
        self.reply()
    }

    fn ask(&mut self, request: Value) -> Value {
        self.say(request.to_string().as_bytes())
    }

    fn step(&mut self, id: u32, answers: Value) -> Value {
        self.ask(json!({"type": "step", "id": id, "answers": answers}))
    }

    /// The last reply.
    fn play_out(&mut self, id: u32) -> Value {
        let is_last = |reply: &Value| reply.get("result").or(reply.get("error")).is_some();
        std::iter::repeat_with(|| self.step(id, json!([]))).find(is_last).unwrap()
    }
}

#[track_caller]
fn assert_refused(reply: &Value, words: &str) {
    assert!(reply["error"].as_str().is_some_and(|it| it.contains(words)), "{reply}");
}

#[test]
fn a_learner_gets_the_very_messages_of_a_bot_and_plays_the_game_that_play_does() {
    let (folder, rules) = (Folder::new(), "--set rules.max_ticks=30");
    let played = folder
        .arena(&format!("play builtin:idle builtin:rush {rules} --seed 7 --position 2 --json"))
        .json();
    let mut env = Env::new(&folder, rules);
    assert_eq!([&env.greeting["arena_env"], &env.greeting["settings"]["max_ticks"]], [1, 30]);

    let start = json!({"type": "start", "seats": [null, "builtin:rush"], "seed": 7, "position": 2, "replay": "a.replay"});
    assert_eq!(env.ask(start)["messages"][0]["type"], "start");
    env.step(0, json!([]));
    let reply = env.step(0, json!([]));
    assert_eq!([&reply["messages"][1], &reply["scores"]], [&Value::Null, &json!([1200.0, null])]);
    assert!(!folder.path("a.replay").exists());

    let last = env.play_out(0);
    assert_eq!(last["result"]["checksum"], played["checksum"]);
    assert_eq!(
        [&last["messages"][0]["type"], &last["result"]["seats"][0]["name"]],
        ["end", "learner"]
    );
    assert_eq!(
        folder.arena("replay show a.replay --seat 0 --tick 1 --json").json(),
        reply["messages"][0]
    );
    folder.arena("replay verify a.replay").ok();
    assert_refused(&env.step(0, json!([])), "not being played");
}

#[test]
fn episodes_that_are_stepped_in_turn_do_not_disturb_each_other() {
    let mut env = Env::new(&Folder::new(), "--game transit --set rules.max_rounds=5");
    let start = |id, position| json!({"type": "start", "id": id, "position": position, "seats": [null, "builtin:tycoon", null]});
    env.ask(start(0, 0));
    let alone = env.play_out(0);
    for (id, position) in [(1, 0), (2, 1)] {
        env.ask(start(id, position));
    }
    for id in [1, 2, 2, 1, 1, 2] {
        assert!(list(&env.step(id, json!([]))["messages"]).iter().any(|it| !it.is_null()));
    }
    assert_ne!(env.play_out(2), alone);
    assert_eq!(env.play_out(1), alone);
}

#[test]
fn every_built_in_games_scores_so_far_lead_to_its_final_ones() {
    for (game, seats) in [("orts", 2), ("delivery", 2), ("transit", 2), ("restocker", 1)] {
        let mut env = Env::new(&Folder::new(), &format!("--game {game}"));
        env.ask(json!({"type": "start", "seats": vec![Value::Null; seats]}));
        let before = env.step(0, json!([]));
        let last = env.play_out(0);
        assert_eq!(last["scores"][0], last["result"]["seats"][0]["score"], "{game}");
        // In the other games, a player starts with something of value.
        assert_eq!(before["scores"][0] == 0.0, matches!(game, "delivery" | "restocker"), "{game}");
    }
}

#[test]
fn an_illegal_action_is_rejected_in_the_same_step_and_a_bad_request_changes_nothing() {
    let mut env = Env::new(&Folder::new(), "--game transit");
    env.ask(json!({"type": "start", "seats": [null, "builtin:default"]}));
    let before = env.step(0, json!([]));
    for (request, words) in [
        (json!({"type": "step", "answers": [{}, {}]}), "seat 1 is not yours"),
        (json!({"type": "step", "answers": [null, null, {}]}), "seat 2 is not yours"),
        (json!({"type": "step", "id": 5}), "episode 5"),
        (json!({"type": "start"}), "needs seats"),
        (json!({"type": "start", "seats": []}), "you gave 0 bots"),
        (json!({"type": "start", "seats": [null, "lost.wasm"]}), "lost.wasm"),
        (json!({"type": "start", "seats": [null, null], "seed": 0.5}), "seed"),
        (json!({"type": "start", "seats": [null, null], "replay": "no/a.replay"}), "folder"),
        (json!({"type": "jump"}), "jump"),
    ] {
        assert_refused(&env.ask(request), words);
    }
    assert_refused(&env.say(&vec![b' '; 65 << 20]), "limit of 64 MiB");
    let reply = env.step(0, json!([{"actions": ["fly"]}]));
    assert_eq!(reply["rejected"][0][0]["action"], "fly");
    assert!(reply["messages"][0]["tick"].as_u64() > before["messages"][0]["tick"].as_u64());
    assert_eq!(env.ask(json!({"type": "close"})), json!({}));
    assert_refused(&env.step(0, json!([])), "not being played");
}

#[test]
fn a_game_that_cannot_be_played_is_an_error_and_never_a_result() {
    let folder = Folder::new();
    for (flags, words) in [("--game corewar", "no moves"), ("--set rules.ticks=1", "ticks")] {
        let mut env = Env::new(&folder, flags);
        assert_refused(&env.greeting, words);
        assert_eq!(env.child.wait().unwrap().code(), Some(2));
    }
    folder.write("game.wat", games::saying(&[BOTH_DUE, "[]"]));
    let mut env = Env::new(&folder, "--game game.wat");
    env.ask(json!({"type": "start", "seats": [null, null], "replay": "a.replay"}));
    assert_refused(&env.play_out(0), "not a JSON object");
    assert_refused(&env.step(0, json!([])), "not being played");
    assert_eq!(Vec::from_iter(folder.files("").into_keys()), ["game.wat"]);
}

#[test]
#[cfg(unix)]
fn it_ends_with_its_bots_when_its_caller_has_gone_in_the_middle_of_a_step() {
    let folder = Folder::new();
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success()
    );
    let mut env = Env::new(&folder, "");
    env.ask(json!({"type": "start", "seats": [null, "exec:sh -c 'exec sleep 9999 3>pipe'"]}));
    writeln!(env.requests, r#"{{"type":"step"}}"#).unwrap();
    let mut held_by_the_bot = std::fs::File::open(folder.path("pipe")).unwrap();
    drop(env.replies);
    assert!(env.child.wait().unwrap().success());
    assert_eq!(std::io::copy(&mut held_by_the_bot, &mut std::io::sink()).unwrap(), 0);
}

#[test]
fn any_line_gets_one_reply() {
    let folder = Folder::new();
    let env = std::cell::RefCell::new(Env::new(
        folder.write("game.wat", short_game()),
        "--game game.wat",
    ));
    let requests = [
        r#"{"type":"start","seats":[null,"builtin:idle"],"seed":"a","position":1}"#,
        r#"{"type":"step","id":0,"answers":[{"actions":[7],"sleep":1},null]}"#,
    ];
    proptest!(config(300), |(mut line in mangled(&requests))| {
        line.retain(|&it| it != b'\n');
        let mut env = env.borrow_mut();
        prop_assert!(env.say(requests[0].as_bytes())["messages"].is_array());
        // A rejected action comes back as it was sent, and a `Value` cannot hold such as 1e997.
        env.requests.write_all(&[&line[..], b"\n"].concat()).unwrap();
        let reply: BTreeMap<String, Box<RawValue>> = env.reply();
        let has = |key: &str, start| reply.get(key).is_some_and(|it| it.get().starts_with(start));
        prop_assert!(has("error", '"') || has("messages", '['), "{reply:?}");
    });
}
