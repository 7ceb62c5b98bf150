//! The game protocol, as a game and its bots meet it.

use arena_test_bots::games::{self, BOTH_DUE, DESCRIPTION, ECHO, FIRST_WINS};
use serde_json::{Value, json};

use super::{PLAY, folder_with, short_game};
use crate::folder::{Folder, Ran, list};
use crate::wat;

/// What a game that logs its messages was sent.
fn messages(ran: &Ran) -> Vec<Value> {
    let logged = ran.stderr.lines().filter_map(|line| line.split_once("| "));
    logged.map(|(_, message)| serde_json::from_str(message).unwrap()).collect()
}

/// What a seat was sent in `game.replay`.
fn shown(folder: &Folder, seat: usize) -> Vec<Value> {
    let text = folder.arena(&format!("replay show game.replay --seat {seat}")).ok();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn by_seat(game: &Value, field: &str) -> Value {
    list(&game["seats"]).iter().map(|seat| seat[field].clone()).collect()
}

fn described(fields: &str) -> String {
    format!(r#"{{"name":"canned","summary":"It knows its lines",{fields}}}"#)
}

#[test]
fn a_game_hears_its_settings_and_each_seats_actions() {
    let folder = folder_with(&games::module(DESCRIPTION, &[BOTH_DUE, FIRST_WINS], ECHO));
    let ran = folder.arena(&format!("{PLAY} --log --set rules.size=5"));
    let [start, step] = &messages(&ran)[..] else { panic!("{}", ran.stderr) };
    let told = ["type", "protocol", "seats", "settings", "pictures"].map(|key| &start[key]);
    assert_eq!(json!(told), json!(["start", 1, 2, {"size": 5}, false]));
    assert!(start["seed"].as_u64().unwrap() < 1 << 53);
    assert_eq!(*step, json!({"type": "step", "actions": [[], [7]], "faults": []}));
    assert!(ran.ok().contains("idle (seat 0) wins after 1 tick: idle came first"));

    let kept = messages(&folder.arena(&format!("{PLAY} --log --replay game.replay --position 1")));
    assert!(kept[0]["pictures"] == true && kept[0]["seed"] != start["seed"]);
}

#[test]
fn a_bot_is_sent_its_setup_its_views_and_the_events_that_it_is_owed() {
    let folder = folder_with(&games::saying(&[
        r#"{"setup":[{"you":0},{"you":1}],"views":[null,{"legal":[7]}],"events":[["a"],[]]}"#,
        r#"{"views":[{"n":1},{"n":2}],"events":[["b"],[]],"scores":[1.5,-2],"rejected":[{"seat":1,"index":0,"reason":"no"}]}"#,
        r#"{"events":[["c"],null],"setup":[],"result":{"ranks":[2.0,1]}}"#,
    ]));
    let game = folder.arena(&format!("{PLAY} --replay game.replay --json")).json();
    let expected = [
        ("rank", json!([2, 1])),
        ("score", json!([1.5, -2.0])),
        ("rejected_actions", json!([0, 1])),
    ];
    for (field, expected) in expected {
        assert_eq!(by_seat(&game, field), expected);
    }
    let [start, tick, end] = &shown(&folder, 0)[..] else { panic!("seat 0 is due once") };
    assert_eq!(json!([start["game"], start["setup"]]), json!(["canned", {"you": 0}]));
    assert_eq!(*tick, json!({"type": "tick", "tick": 1, "view": {"n": 1}, "events": ["a", "b"]}));
    assert_eq!(end["events"], json!(["c"]));
    let rejection = json!([{"type": "rejected", "action": 7, "reason": "no"}]);
    assert_eq!(shown(&folder, 1)[2]["events"], rejection);
}

#[test]
fn line_breaks_in_a_view_or_an_action_end_no_line() {
    let views = "{\"views\":[{\"a\":\r\"x\\n\u{2028}\u{85}\"},{}]}";
    let folder = folder_with(&games::module(DESCRIPTION, &[views, FIRST_WINS], ECHO));
    folder.write("bot.wat", wat::saying("{\"actions\":[[1,_\"\u{2029}\"]]}").replace(",_", ",\\r"));
    let ran = folder.arena("play bot.wat builtin:idle --game game.wat --replay game.replay --log");
    assert_eq!(messages(&ran)[1]["actions"], json!([[[1, "\u{2029}"]], []]));
    assert!(ran.stderr.contains(r#"[1, "\u2029"]"#), "{}", ran.stderr);
    let text = folder.arena("replay show game.replay --seat 0 --tick 0").ok();
    assert!(!text.trim_end().contains(['\n', '\r', '\u{2028}', '\u{85}']), "{text}");
    assert_eq!(shown(&folder, 0)[1]["view"], json!({"a": "x\n\u{2028}\u{85}"}));
}

#[test]
fn an_action_that_some_readers_choke_on_never_reaches_the_game() {
    let folder = folder_with(&games::module(DESCRIPTION, &[BOTH_DUE, FIRST_WINS], ECHO));
    let deep = "[".repeat(40) + &"]".repeat(40);
    let bot = wat::saying(&format!(r#"{{"actions":[1e999,{{"a":{deep},"a":1}},"_ud800",5]}}"#));
    folder.write("bot.wat", bot.replace("_ud800", "\\5cud800"));
    let ran = folder.arena("play bot.wat builtin:idle --game game.wat --log --json");
    let step = messages(&ran).pop().unwrap();
    assert_eq!(step["actions"], json!([[5], []]));
    assert_eq!(by_seat(&ran.json(), "rejected_actions"), json!([3, 0]));
}

#[test]
fn the_host_ranks_faults_last_whatever_the_game_says() {
    let all_due = r#"{"views":[{},{},{}]}"#;
    let answers = [all_due, all_due, all_due, r#"{"result":{"ranks":[1,3,2]}}"#];
    let folder = folder_with(&games::module(DESCRIPTION, &answers, ECHO));
    folder.write("early.wat", wat::after(0, "unreachable"));
    folder.write("late.wat", wat::after(1, "unreachable"));
    let play = |bots: &str| folder.arena(&format!("play {bots} --game game.wat --json --log"));

    let ran = play("early.wat builtin:idle builtin:idle");
    let faults = Vec::from_iter(messages(&ran).iter().skip(1).map(|it| it["faults"].clone()));
    assert_eq!(json!(faults), json!([[0], [], []]));
    assert_eq!(by_seat(&ran.json(), "rank"), json!([3, 2, 1]));

    let game = play("late.wat builtin:idle early.wat").json();
    assert_eq!(json!([game["ticks"], by_seat(&game, "rank")]), json!([2, [2, 1, 3]]));
    assert_eq!(game["reason"], "late crashed at tick 1; early crashed at tick 0");
}

#[test]
fn the_host_ends_a_game_at_its_last_tick_and_ranks_by_the_scores() {
    let answers = [r#"{"views":[{},{}],"scores":[1,4]}"#, "{}"];
    for (limit, ticks) in [(r#""max_ticks":5"#, 5), (r#""max_ticks":null"#, 10_000)] {
        let description = described(&format!(r#""seats":[2,2],{limit}"#));
        let folder = folder_with(&games::module(&description, &answers, ""));
        let game = folder.arena(&format!("{PLAY} --json")).json();
        assert_eq!(json!([game["ticks"], by_seat(&game, "rank")]), json!([ticks, [2, 1]]));
    }
}

#[test]
fn a_game_for_one_is_scored_and_ends_with_its_bot() {
    let answers =
        [r#"{"views":[{}]}"#, r#"{"views":[{}],"scores":[8]}"#, r#"{"result":{"ranks":[1]}}"#];
    let folder = folder_with(&games::module(&described(r#""seats":[1,1]"#), &answers, ""));
    folder.write("crash.wat", wat::after(0, "unreachable"));
    assert_eq!(folder.arena("play crash.wat --game game.wat --json").json()["ticks"], 1);
    let run = folder.tournament("game = 'game.wat'", "builtin:idle").arena("run --json").json();
    assert_eq!(run["standings"][0]["points"], 8.0);
}

#[test]
fn crashing_never_pays_in_a_game_for_one() {
    let answers = [
        r#"{"views":[{}]}"#,
        r#"{"views":[{}],"scores":[-1]}"#,
        r#"{"scores":[-5],"result":{"ranks":[1]}}"#,
    ];
    let folder = folder_with(&games::module(&described(r#""seats":[1,1]"#), &answers, ""));
    folder.write("crash.wat", wat::after(0, "unreachable"));
    let run =
        folder.tournament("game = 'game.wat'", "builtin:idle crash.wat").arena("run --json").json();
    let last = &run["standings"][1];
    assert_eq!(json!([last["name"], last["rank"], last["points"]]), json!(["crash", 2, -1.0]));
    assert_eq!(
        folder.arena("compare crash.wat builtin:idle --game game.wat --json").json()["wins"],
        0
    );
}

#[test]
fn init_writes_enough_entrants_for_one_game() {
    let folder = folder_with(&games::module(
        &described(r#""seats":[3,3]"#),
        &[r#"{"result":{"ranks":[1,1,3]}}"#],
        "",
    ));
    folder.arena("init --game game.wat").ok();
    assert_eq!(list(&folder.arena("run --json").json()["standings"]).len(), 3);
}

#[test]
fn settings_must_have_the_keys_and_the_types_of_their_defaults() {
    let settings = r#""seats":[2,2],"settings":{"size":3,"pace":0.5,"map":{"wrap":true}}"#;
    let folder = folder_with(&games::module(&described(settings), &[FIRST_WINS], ECHO));
    for (setting, words) in [
        ("rules.sise=4", &["sise", "size"][..]),
        ("rules.size=big", &["rules.size", "must be a whole number"]),
        ("rules.size=2.5", &["rules.size", "must be a whole number"]),
        ("rules.map.wrap=1", &["rules.map.wrap", "true or false"]),
    ] {
        folder.arena(&format!("{PLAY} --set {setting}")).fails(2, words);
    }
    let ran = folder.arena(&format!("{PLAY} --log --set rules.pace=2 --set rules.map.wrap=false"));
    assert_eq!(
        messages(&ran)[0]["settings"],
        json!({"size": 3, "pace": 2.0, "map": {"wrap": false}})
    );
    folder.tournament("game = 'game.wat'\n[rules]\nsise = 4", "builtin:idle builtin:random");
    folder.arena("run").fails(2, &["tournament.toml", "3", "sise"]);

    let schema = folder.arena("schema tournament --game game.wat").json();
    let is_valid = |rules| jsonschema::is_valid(&schema, &json!({"rules": rules}));
    assert!(is_valid(json!({"size": 4})) && !is_valid(json!({"size": "4"})));
}

#[test]
fn a_games_objection_is_the_users_error_before_anything_is_stored() {
    let folder = folder_with(&games::saying(&[r#"{"error":"the board is too small"}"#]));
    folder.tournament("game = 'game.wat'", "builtin:idle builtin:random");
    for command in [PLAY, "run", "check builtin:idle --game game.wat", "serve --listen 127.0.0.1:0"]
    {
        folder.arena(command).fails(2, &["the board is too small"]);
    }
    assert!(!folder.path("results").exists() && !folder.path("data").exists());
    folder.write("game.wat", short_game());
    folder.arena("play builtin:idle --game game.wat").fails(2, &["2 to 4"]);
}

#[test]
fn a_game_suggests_the_bots_limits_and_the_organiser_decides() {
    let limits = r#""seats":[2,2],"limits":{"fuel_per_tick":123456,"watchdog_seconds":1}"#;
    let folder = folder_with(&games::module(&described(limits), &[FIRST_WINS], ""));
    for (flags, fuel) in [("", 123_456), ("--set limits.fuel_per_tick=99000", 99_000)] {
        folder.arena(&format!("{PLAY} --replay game.replay {flags}")).ok();
        assert_eq!(shown(&folder, 0)[0]["limits"]["fuel_per_tick"], fuel);
    }
}

#[test]
fn init_new_check_compare_and_gauntlet_take_a_game_program() {
    let starters = r##""seats":[2,2],"settings":{"size":3},"starters":{"python":"# its own\n"}"##;
    let folder = folder_with(&games::module(&described(starters), &[BOTH_DUE, FIRST_WINS], ""));
    folder.arena("init cup --game game.wat").ok();
    let file = std::fs::read_to_string(folder.path("cup/tournament.toml")).unwrap();
    assert!(file.contains("game = \"../game.wat\"") && file.contains("# size = 3"), "{file}");
    assert_eq!(list(&folder.arena("run cup/tournament.toml --json").json()["standings"]).len(), 2);

    for (language, file, text) in
        [("python", "bot.py", "# its own"), ("go", "main.go", "arena.Run")]
    {
        folder.arena(&format!("new {language} --lang {language} --game game.wat")).ok();
        assert!(std::fs::read_to_string(folder.path(language).join(file)).unwrap().contains(text));
    }
    let with_game =
        |command: &str| folder.arena(&format!("{command} --game game.wat --json")).json();
    assert_eq!(with_game("check builtin:random")["status"], "accepted");
    assert_eq!(with_game("compare builtin:random builtin:idle")["verdict"], "not_stronger");
    assert_eq!(
        with_game("gauntlet builtin:random --against builtin:idle --positions 3")["total"]["ties"],
        3
    );
}

#[test]
fn a_bot_given_as_a_game_or_a_game_as_a_bot_is_told_so() {
    let folder = folder_with(&short_game());
    folder.write("polite.wat", wat::polite()).write("mine/bot.py", "pass");
    let rush = crate::folder::repository().join("crates/host/builtin/orts/rush.wasm");
    for bot in ["polite.wat", "mine", rush.to_str().unwrap()] {
        let ran = folder.arena(&format!("play builtin:idle builtin:idle --game {bot}"));
        assert!(
            ran.status != Some(0) && ran.stderr.contains("a bot, and not a game"),
            "{}",
            ran.stderr
        );
    }
    // As the kits do, it refuses a bot's `start`.
    folder.write("strict.wat", games::module(DESCRIPTION, &["{}"], "unreachable"));
    folder.arena("play strict.wat builtin:idle").fails(2, &["a game, and not a bot"]);
    for game in ["strict.wat", "game.wat"] {
        assert!(folder.arena(&format!("check {game}")).stdout.contains("a game, and not a bot"));
    }
    folder
        .write("nim/game.py", "pass")
        .arena("play nim builtin:idle")
        .fails(2, &["a game, and not a bot"]);
}

#[test]
fn a_name_that_leads_to_no_game_says_why() {
    let twin = r#"{"name":"orts","summary":"A twin","seats":[2,2]}"#;
    let folder = folder_with(&games::module(twin, &["{}"], ""));
    folder.write("notes.txt", "Dear all").write("empty/README.md", "");
    for (game, cause) in [
        ("game.wat", "the name of a built-in game"),
        ("lost.py", "no such file"),
        ("notes.txt", "a game is a .py file"),
        ("empty", "a folder with no game.py"),
        ("chess", "given by its path"),
    ] {
        folder.arena(&format!("play builtin:idle builtin:idle --game {game}")).fails(2, &[cause]);
    }
}

#[test]
#[cfg(unix)]
fn a_game_runs_outside_the_sandbox_only_where_a_bot_may() {
    let script = format!(
        "read -r line\ncase $line in *describe*) echo '{DESCRIPTION}'; exit;; esac\n\
         echo '{BOTH_DUE}'; read -r line; echo '{FIRST_WINS}'"
    );
    let folder = Folder::new();
    folder
        .write("game.sh", script)
        .tournament("game = 'exec:sh game.sh'", "builtin:idle builtin:random");
    let mut play = folder.command("play builtin:idle builtin:idle --replay game.replay --game");
    assert!(Ran::from(play.arg("exec:sh game.sh").output().unwrap()).ok().contains("came first"));
    folder.arena("replay verify game.replay").fails(1, &["outside the sandbox"]);

    for command in [
        "run",
        "serve --listen 127.0.0.1:0",
        "play builtin:idle builtin:idle --config tournament.toml",
    ] {
        folder.arena(command).fails(2, &["outside the sandbox"]);
    }
    folder.arena("run --allow-exec").ok();
    assert_eq!(folder.arena("run --allow-exec --dry-run --json").json()["stored"], 0);
}
