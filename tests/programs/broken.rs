//! A game that breaks down is an error that says where and why. It is never a result.

use std::process::Command;

use arena_test_bots::games::{self, BOTH_DUE, DESCRIPTION};
use serde_json::Value;

use super::{PLAY, folder_with, fragile_game, spoiler};
use crate::folder::{ARENA, Ran, list};
use crate::wat;

#[track_caller]
fn assert_breaks_on_tick_1(game: &str, cause: &str) {
    let folder = folder_with(game);
    let ran = folder.arena(&format!("{PLAY} --replay game.replay --json"));
    ran.fails(1, &["canned", "tick 1", cause, "To see it again: arena play"]);
    assert!(ran.stdout.is_empty() && ran.stderr.len() < 8000, "{}", ran.stderr);
}

#[test]
fn a_game_that_stops_spins_or_floods_is_an_error() {
    let flood = |stream| {
        wat::forever(&format!(
            "(call $write (i32.const {stream}) (i32.const 70000) (i32.const 60000))"
        ))
    };
    for (body, cause) in [
        ("unreachable".to_owned(), "unreachable"),
        ("(call $proc_exit (i32.const 0))".to_owned(), "exited"),
        ("(call $on_tick)".to_owned(), "stack"),
        ("(drop (call $read_line))".to_owned(), "flush stdout"),
        (wat::forever("(drop (i32.div_u (i32.const 1) (i32.const 1)))"), "endless loop"),
        ("(drop (memory.grow (i32.const 9000))) unreachable".to_owned(), "512 MiB"),
        (flood(1), "over the limit of 16 MiB"),
        (flood(2), "endless loop"),
    ] {
        let game = games::module(DESCRIPTION, &[BOTH_DUE], &games::on_tick(1, &body));
        assert_breaks_on_tick_1(&game, cause);
    }
}

#[test]
fn an_answer_that_breaks_the_protocol_is_an_error_that_names_the_field() {
    let dot = r#"{"shape":"circle","x":1,"y":1,"radius":1}"#;
    let crowd = format!(r#"{{"picture":[{}]}}"#, [dot; 10_001].join(","));
    for (answer, cause) in [
        ("debugging", "not a JSON object"),
        ("[]", "not a JSON object"),
        ("{}\n{}", "several lines"),
        (r#"{"views":[{}"#, "its answer is wrong"),
        (r#"{"views":[{}]}"#, "`views` has 1 element"),
        (r#"{"views":{"0":{}}}"#, "at `views`"),
        (r#"{"events":[[],[],[]]}"#, "`events` has 3 elements"),
        (r#"{"events":["a","b"]}"#, "at `events[0]`"),
        (r#"{"scores":[1]}"#, "`scores` has 1 element"),
        (r#"{"scores":[1,NaN]}"#, "at `scores[1]`"),
        (r#"{"scores":[1,1e999]}"#, "at `scores[1]`"),
        (r#"{"scores":[1,-1e13]}"#, "the limit either way"),
        (r#"{"rejected":[{"seat":2,"index":0}]}"#, "names seat 2"),
        (r#"{"rejected":[{"seat":-1,"index":0}]}"#, "at `rejected[0].seat`"),
        (r#"{"rejected":[{"seat":1,"index":1}]}"#, "seat 1 gave 1 action"),
        (r#"{"result":{}}"#, "ranks"),
        (r#"{"result":{"ranks":[1]}}"#, "`result.ranks` has 1 element"),
        (r#"{"result":{"ranks":[0,1]}}"#, "from 1 to 2"),
        (r#"{"result":{"ranks":[1,3]}}"#, "from 1 to 2"),
        (r#"{"result":{"ranks":[2,2]}}"#, "the best must be 1"),
        (r#"{"result":{"ranks":[1,1.5]}}"#, "1.5 is not a rank"),
        (r#"{"error":"I am lost"}"#, "I am lost"),
        (r#"{"picture":[{"shape":"blob"}]}"#, "blob"),
        (r#"{"picture":[{"shape":"circle","x":1,"y":1}]}"#, "radius"),
        (r#"{"picture":[{"shape":"circle","x":1e99,"y":1,"radius":1}]}"#, "too large"),
        (
            r#"{"picture":[{"shape":"circle","x":1,"y":1,"radius":1,"seat":2}]}"#,
            "a seat that is not there",
        ),
        (
            r#"{"picture":[{"shape":"image","x":0,"y":0,"width":1,"height":1,"image":"a"}]}"#,
            "not among its `images`",
        ),
        (&crowd, "10,001 shapes"),
    ] {
        assert_breaks_on_tick_1(&games::saying(&[BOTH_DUE, BOTH_DUE, answer]), cause);
    }
}

#[test]
fn events_and_pictures_have_a_limit_for_the_whole_game() {
    let text = "x".repeat(60_000);
    let events = format!(r#"{{"events":[["{text}"],[]]}}"#);
    folder_with(&games::saying(&[&events]))
        .arena(PLAY)
        .fails(1, &["its events have taken over 128 MiB"]);

    // Each picture differs from the last in its first letter.
    let picture = format!(r#"{{"picture":[{{"text":"{text}","shape":"text","x":0,"y":0}}]}}"#);
    let letter = 4096 + DESCRIPTION.len() + 1 + picture.find('x').unwrap() + 5;
    let change = format!(
        "(i32.store8 (i32.const {letter}) (i32.add (i32.const 65) (i32.and (global.get $count) (i32.const 1))))"
    );
    let folder = folder_with(&games::module(DESCRIPTION, &[&picture], &change));
    folder
        .arena(&format!("{PLAY} --replay game.replay"))
        .fails(1, &["shapes that changed have taken over 128 MiB"]);
}

#[test]
fn a_description_that_breaks_the_protocol_says_which_field_does() {
    let with =
        |field: &str| format!(r#"{{"name":"canned","summary":"Fine","seats":[2,2],{field}}}"#);
    for (description, cause) in [
        (r#"{"name":"canned","seats":[2,2]}"#.to_owned(), "summary"),
        (r#"{"name":"a\nb","summary":"","seats":[2,2]}"#.to_owned(), "one line"),
        (r#"{"name":"canned","summary":"","seats":[0,2]}"#.to_owned(), "seats[0]"),
        (r#"{"name":"canned","summary":"","seats":[3,2]}"#.to_owned(), "seats[1]"),
        (r#"{"name":"canned","summary":"","seats":2}"#.to_owned(), "at `seats`"),
        (with(r#""max_ticks":0"#), "max_ticks"),
        (with(r#""ticks_per_second":0"#), "ticks_per_second"),
        (with(r#""limits":{"memory_mb":0}"#), "limits.memory_mb"),
        (with(r#""images":{"a":"https://example.org/a.png"}"#), "data:image/"),
    ] {
        let folder = folder_with(&games::module(&description, &["{}"], ""));
        folder.arena(PLAY).fails(1, &["game.wat", "failed to describe itself", cause]);
    }
}

#[test]
fn a_run_goes_on_without_the_bouts_that_broke_and_names_who_played_them() {
    let folder = folder_with(&fragile_game());
    let settings = "game = 'game.wat'\npositions = 2\nrules.size = 4\nlimits.memory_mb = 64";
    folder.write("my bot.wat", spoiler()).write("spoiler.wat", spoiler());
    folder.tournament(settings, "builtin:idle builtin:random spoiler.wat");
    let file = std::fs::read_to_string(folder.path("tournament.toml")).unwrap();
    folder.write("tournament.toml", file.replace("spoiler.wat", "my bot.wat"));
    let ran = folder.arena("run --json");
    ran.fails(1, &["canned", "tick 0", "unreachable", "spoiler", "on position 1"]);
    let run: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(list(&run["bouts"]).len(), 2);
    assert!(list(&run["standings"]).iter().all(|it| it["faults"] == 0));
    assert_eq!(folder.replays("results"), 4);

    let (_, command) = ran.stderr.split_once("To see it again: arena ").unwrap();
    let command = command.lines().next().unwrap().replace("--view", "--replay again.replay");
    assert!(
        command.contains("rules.size=4") && command.contains("limits.memory_mb=64"),
        "{command}"
    );
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("\"$0\" {command}"), ARENA]).current_dir(folder.path(""));
    let again = Ran::from(shell.env("ARENA_CACHE_DIR", folder.path("cache")).output().unwrap());
    again.fails(1, &["canned", "tick 0", "unreachable"]);

    for command in [
        "compare spoiler.wat builtin:idle",
        "gauntlet spoiler.wat --against builtin:idle",
        "check spoiler.wat",
    ] {
        folder
            .arena(&format!("{command} --game game.wat"))
            .fails(1, &["canned", "tick 0", "To see it again"]);
    }
}
