//! Bots with parameters.

use serde_json::{Value, json};

use crate::folder::{Folder, list, replays_of};
use crate::serving::server::{SHORT, Server, all_played};
use crate::wat;

const TWINS: &str = "bots = [{ name = 'deep', source = 'builtin:idle', params = { depth = 9, w = { b = 1, a = 2 } } }, \
    { name = 'plain', source = 'builtin:idle' }]";

/// By seat, the `params` of the first message.
fn params_in(folder: &Folder, replay: &str) -> [Value; 2] {
    [0, 1].map(|seat| {
        let messages = folder.arena(&format!("replay show {replay} --seat {seat}")).ok();
        serde_json::from_str::<Value>(messages.lines().next().unwrap()).unwrap()["params"].clone()
    })
}

#[test]
fn a_bot_finds_its_own_parameters_in_its_first_message() {
    let folder = Folder::new();
    folder.write("a,b=1.wat", wat::polite());
    let game = folder.arena("play a,b=1.wat,depth=3,w=[1,2],style=bold a,b=1.wat --set rules.max_ticks=2 --replay game.replay --json").json();
    assert_eq!(game["seats"][0]["name"], "a,b=1,depth=3,style=bold,w=[1,2]");
    assert_eq!(
        params_in(&folder, "game.replay"),
        [json!({"depth": 3, "w": [1, 2], "style": "bold"}), Value::Null]
    );
    folder.arena("replay rerun game.replay a,b=1.wat").ok();
    folder.arena("check builtin:idle,depth=3").ok();
}

#[test]
#[cfg(unix)]
fn a_command_takes_parameters_and_keeps_its_own_commas() {
    let folder = Folder::new();
    folder.write("bot.sh", "read -r line; echo \"$1 $line\" > heard; echo '{}'; while read -r line; do echo '{}'; done");
    for (bot, argument, params) in [
        ("exec:sh bot.sh x,depth=3", "x", json!({"depth": 3})),
        ("exec:sh bot.sh a=1,b=2", "a=1,b=2", Value::Null),
    ] {
        assert!(
            folder
                .command("play --set rules.max_ticks=1")
                .args([bot, "builtin:idle"])
                .output()
                .unwrap()
                .status
                .success()
        );
        let heard = std::fs::read_to_string(folder.path("heard")).unwrap();
        let (first, start) = heard.split_once(' ').unwrap();
        assert_eq!(
            (first, &serde_json::from_str::<Value>(start).unwrap()["params"]),
            (argument, &params)
        );
    }
}

#[test]
fn parameters_are_part_of_a_bots_identity() {
    let folder = Folder::new();
    let run = folder.tournament(&format!("{SHORT}{TWINS}"), "").arena("run --json").json();
    assert!(list(&run["identical"]).is_empty());
    let replay = format!("results/{}", replays_of(&run["bouts"][0])[0]);
    assert_eq!(
        params_in(&folder, &replay),
        [json!({"depth": 9, "w": {"a": 2, "b": 1}}), Value::Null]
    );
    folder.arena("publish").ok();
    folder.arena("verify site --bots site").ok();

    folder.tournament(&format!("{SHORT}{}", TWINS.replace("9", "8")), "");
    assert_eq!(
        folder.arena("run --dry-run --json").json()["missing"][0]["reason"],
        "deep has changed"
    );
    for (depth, status) in [("9", 0), ("8", 2)] {
        folder
            .tournament(&format!("format = 'dynahill'\n{SHORT}{}", TWINS.replace("9", depth)), "");
        assert_eq!(folder.arena("run --out hill").status, Some(status));
    }
}

#[test]
fn a_house_bot_has_its_parameters_on_the_ladder_and_in_the_final() {
    let server = Server::start(&format!("{SHORT}{TWINS}"), "");
    server.standings("", all_played(2));
    let game = server.get("bouts", "")["bouts"][0]["game_ids"][0].as_str().unwrap().to_owned();
    server
        .folder
        .write("game.replay", server.api("GET", &format!("games/{game}/replay"), "", "").body);
    assert!(params_in(&server.folder, "game.replay").iter().any(|it| it["depth"] == 9));
    server
        .arena(&server.add_user("ann"), "submit builtin:idle,depth=3")
        .fails(2, &["an upload has no parameters"]);
    server.admin("deadline now").ok();
    server.admin("final").ok();
    server.folder.arena("verify data/final --bots data/modules").ok();
}

#[test]
fn parameters_that_cannot_be_used_are_refused() {
    let folder = Folder::new();
    folder.arena("play builtin:idle,depth builtin:idle").fails(2, &["builtin:idle", "KEY=VALUE"]);
    folder
        .arena("play builtin:imp,a=1 builtin:imp --game corewar")
        .fails(2, &["takes no parameters"]);
    folder
        .tournament(&TWINS.replace("{ depth = 9, w = { b = 1, a = 2 } }", "3"), "")
        .arena("run")
        .fails(2, &["params", "must be a table"]);
}
