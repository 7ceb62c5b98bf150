//! The games in `examples/games`.

use std::fs;

use serde_json::Value;

use crate::folder::{Folder, Ran, list, repository};

/// Builds a package of the workspace for the sandbox, and gives its program `name`.
pub(super) fn build(package: &str, name: &str) -> Vec<u8> {
    let (target, dir) = ("wasm32-unknown-unknown", repository().join("target/wasm"));
    let mut cargo = arena_kits::cargo();
    cargo.args(["build", "--locked", "--profile", "bot", "--package", package, "--target", target]);
    Ran::from(cargo.arg("--target-dir").arg(&dir).current_dir(repository()).output().unwrap()).ok();
    fs::read(dir.join(format!("{target}/bot/{name}.wasm"))).unwrap()
}

fn with_example(name: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, fs::read(repository().join("examples/games").join(name)).unwrap());
    folder
}

/// Checks `game`, and holds and audits a tournament of it. It gives the check's warnings.
fn try_out(folder: &Folder, game: &str, seats: usize) -> Vec<Value> {
    let report = folder.arena(&format!("game check {game} --games 40 --json")).json();
    let settings = format!("game = '{game}'\nseats = {seats}\npositions = 2");
    folder.tournament(&settings, "builtin:idle builtin:random twin=builtin:random");
    let run = folder.arena("run --json").json();
    let standings = list(&run["standings"]);
    assert!(standings[2]["name"] == "idle" && standings[2]["rank"] == 3, "{standings:?}");
    assert!(standings.iter().all(|it| it["faults"] == 0 && it["rejected_actions"] == 0));
    folder.arena("publish").ok();
    folder.arena("verify site --bots .").ok();
    list(&report["warnings"]).to_vec()
}

#[test]
#[ignore = "needs componentize-py"]
fn connect_four_knows_every_line_and_plays_the_same_natively() {
    let folder = with_example("connect4.py");
    let warnings = try_out(&folder, "connect4.py", 2);
    assert!(warnings.len() == 1 && warnings[0].to_string().contains("All positions are alike"));

    let bot = "import arena\nmoves = None\ndef choose(view):\n    global moves\n    \
        moves = moves or iter(arena.param('moves', []))\n    return next(moves)\narena.run(choose)";
    folder.write("bot.py", bot);
    for (first, second, ranks, reason) in [
        ("[0,0,0,0]", "[1,1,1]", [1, 2], "has four in a line"),
        ("[0,0,1,1]", "[3,4,5,6]", [2, 1], "has four in a line"),
        ("[0,1,3,2,5,3]", "[1,2,2,3,3]", [1, 2], "has four in a line"),
        ("[6,5,3,4,1,3]", "[5,4,4,3,3]", [1, 2], "has four in a line"),
        ("[0,0,0,0]", "[0,0,0]", [2, 1], "made no legal move"),
        ("[true]", "[0]", [2, 1], "made no legal move"),
    ] {
        let play =
            format!("play bot.py,moves={first} bot.py,moves={second} --game connect4.py --json");
        let game = folder.arena(&play).json();
        assert!(game["reason"].as_str().unwrap().ends_with(reason), "{game}");
        assert_eq!([0, 1].map(|seat| game["seats"][seat]["rank"].clone()), ranks);
    }

    let play = |game: &str| {
        let mut command = folder.command("play builtin:random builtin:random --json --game");
        command.arg(game).env("PYTHONPATH", repository().join("sdk/python"));
        Ran::from(command.env("PYTHONDONTWRITEBYTECODE", "1").output().unwrap()).json()
    };
    assert_eq!(play("connect4.py"), play("exec:python3 connect4.py"));
}

#[test]
#[ignore = "needs componentize-py"]
fn lanterns_passes_with_no_warning() {
    let folder = with_example("lanterns.py");
    assert_eq!(try_out(&folder, "lanterns.py", 3), [] as [Value; 0]);
    let play = "play builtin:idle builtin:idle --game lanterns.py --set rules.side=2";
    folder.arena(play).fails(2, &["`side` must be from 5 to 41"]);
}

#[test]
#[ignore = "needs Rust's wasm target; .ci/run installs it"]
fn pennies_passes_with_no_warning() {
    let folder = Folder::new();
    folder.write("pennies.wasm", build("pennies", "pennies"));
    assert_eq!(try_out(&folder, "pennies.wasm", 3), [] as [Value; 0]);
}

#[test]
#[ignore = "needs componentize-py and Rust's wasm target"]
fn connect_four_in_rust_plays_as_the_python_one_does() {
    let folder = with_example("connect4.py");
    folder.write("connect4.wasm", build("connect4", "connect4"));
    let [python, rust] = ["py", "wasm"].map(|extension| {
        let flags = format!("--against builtin:random builtin:idle --game connect4.{extension} --positions 40 --json");
        let report = folder.arena(&format!("gauntlet builtin:random {flags}")).json();
        let games = list(&report["bouts"]).iter().flat_map(|bout| list(&bout["games"]));
        Vec::from_iter(games.map(|it| [it["ticks"].clone(), it["reason"].clone(), it["seats"][0]["rank"].clone()]))
    });
    assert_eq!(python, rust);
}

#[test]
#[ignore = "needs componentize-py"]
fn a_python_games_mistakes_lead_to_their_lines() {
    let folder = with_example("connect4.py");
    let source = fs::read_to_string(folder.path("connect4.py")).unwrap();
    let play = "play builtin:random builtin:random --game connect4.py";
    for (sound, broken, status, words) in [
        (
            "y = len(self.board[x])",
            "y = self.board[99]",
            1,
            &["tick 0", "connect4.py\", line", "IndexError"][..],
        ),
        ("y = len(self.board[x])", "y = = 1", 2, &["connect4.py", "line"]),
        ("\"you\": seat", "\"you\": object()", 1, &["JSON has no form"]),
        ("Connect4.run()", "pass", 1, &["exited", "run()"]),
    ] {
        assert!(source.contains(sound));
        folder.write("connect4.py", source.replace(sound, broken)).arena(play).fails(status, words);
    }
    folder.write("connect4.py", source.replace("y = len(", "print('thinking'); y = len("));
    assert!(folder.arena(&format!("{play} --log")).stderr.contains("| thinking"));
    folder.arena("play connect4.py builtin:idle").fails(2, &["a game, and not a bot"]);
    folder.arena("new mine --lang python --game connect4.py").ok();
    let ran = folder.arena("play builtin:idle builtin:idle --game mine/bot.py");
    assert!(ran.stderr.contains("a bot, and not a game"), "{}", ran.stderr);
}

#[test]
#[ignore = "needs componentize-py"]
fn a_games_folder_may_hold_neither_the_contest_nor_an_entry() {
    let folder = Folder::new();
    folder.arena("game new nim --lang python").ok();
    folder.write("nim/mine.wat", crate::wat::polite());
    folder
        .tournament("game = 'nim'", "builtin:idle nim/mine.wat")
        .write("nim/cup.toml", "game = '.'");
    for command in [
        "run",
        "run --skip-refused",
        "run nim/cup.toml",
        "serve nim/cup.toml --listen 127.0.0.1:0",
        "init nim --game nim",
    ] {
        folder.arena(command).fails(2, &["contestants can download"]);
    }
}

#[test]
#[ignore = "needs componentize-py"]
fn a_flood_of_illegal_actions_does_not_starve_a_game_with_many_legal_ones() {
    let folder = with_example("connect4.py");
    let source = fs::read_to_string(folder.path("connect4.py")).unwrap();
    folder.write(
        "wide.py",
        source.replace("return [x for x,", "return [(x, y) for y in range(50) for x,"),
    );
    folder.write(
        "flood.wat",
        crate::wat::saying(&format!("{{\"actions\":[{}]}}", ["[99,99]"; 4096].join(","))),
    );
    let game = folder.arena("play flood.wat builtin:idle --game wide.py --json").json();
    assert_eq!(game["seats"][0]["rejected_actions"], 4096);
    let notes =
        folder.arena("check builtin:idle --game connect4.py --json").json()["notes"].clone();
    assert_eq!(notes[0], "It lost the trial game after 1 move: it made no legal move.");
}
