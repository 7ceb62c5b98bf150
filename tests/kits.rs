//! `arena new` and `arena build`. The ignored tests need each language's toolchain.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::folder::{Folder, Ran};

#[test]
fn new_writes_each_kit_and_build_says_how_to_install_its_toolchain() {
    let kits = [
        ("rust", "src/main.rs", "sh.rustup.rs"),
        ("c", "bot.c", "pip install ziglang"),
        ("C++", "bot.cpp", "pip install ziglang"),
        ("go", "main.go", "go-nocgo"),
        ("python", "bot.py", "pip install componentize-py"),
        ("ts", "bot.ts", "nodejs"),
        ("javascript", "bot.js", "nodejs"),
    ];
    for (language, entry_point, install) in kits {
        let folder = Folder::new();
        let next = if language == "python" { "arena play mine " } else { "arena build mine" };
        assert!(folder.arena(&format!("new mine --lang {language}")).ok().contains(next));
        assert!(
            [entry_point, "README.md", ".gitignore"]
                .iter()
                .all(|file| folder.path("mine").join(file).is_file())
        );
        let mut build = folder.command("build mine");
        Ran::from(build.env("PATH", "").env_remove("ARENA_CARGO").output().unwrap())
            .fails(1, &["is not installed", install]);
    }
}

#[test]
fn new_overwrites_nothing_and_build_needs_a_bot() {
    let folder = Folder::new();
    folder
        .write("mine/notes.txt", "keep")
        .arena("new mine --lang go")
        .fails(2, &["mine: it is not empty"]);
    folder
        .arena("new other --lang cobol")
        .fails(2, &["possible values: rust, c, cpp, go, python, typescript, javascript"]);
    folder.arena("build mine").fails(2, &["it holds none of", "arena new"]);
    folder.arena("build nowhere").fails(2, &["no such folder"]);
}

struct Kit {
    language: &'static str,
    /// Shell commands, run in the bot's folder.
    build_natively: &'static str,
    run_natively: &'static str,
    /// The entry point, text in it, what to put before that to crash, and what the fault then says.
    crash: (&'static str, &'static str, &'static str, &'static [&'static str]),
}

impl Kit {
    fn build_natively(&self, folder: &Folder) {
        let mut shell = Command::new("sh");
        Ran::from(
            shell.args(["-c", self.build_natively]).current_dir(folder.path("")).output().unwrap(),
        )
        .ok();
    }
}

/// Creates, builds and plays a starter as a newcomer would.
fn try_out(kit: Kit) {
    let folder = Folder::new();
    folder.arena(&format!("new . --lang {}", kit.language)).ok();
    folder.arena("build").ok();
    let play = |bot: &str, seed: u32| {
        let mut command = folder.command(&format!("play --json --seed {seed}"));
        Ran::from(
            command
                .args([bot, "builtin:idle"])
                .env("ARENA_CACHE_DIR", folder.path("cache"))
                .output()
                .unwrap(),
        )
        .json()
    };

    let games: Vec<Value> = (1..=10).map(|seed| play("bot.wasm", seed)).collect();
    let sum = |value: fn(&Value) -> &Value| {
        games.iter().map(|game| value(game).as_u64().unwrap()).sum::<u64>()
    };
    let wipeouts = games.iter().filter(|game| game["seats"][0]["outright"] == true).count();
    let (ticks, missed) =
        (sum(|game| &game["ticks"]), sum(|game| &game["seats"][0]["missed_ticks"]));
    println!(
        "{}: {wipeouts} wipe-outs of 10, {missed} of {ticks} ticks missed, fuel {}",
        kit.language, games[0]["seats"][0]["fuel"]
    );
    assert!(
        games.iter().all(|game| game["seats"][0]["fault"].is_null())
            && wipeouts >= 8
            && missed * 100 < ticks
    );
    assert_eq!(
        play("bot.wasm", 1),
        games[0],
        "a cold and a warm cache give the same game and fuel"
    );
    assert_eq!(folder.arena("check bot.wasm --json").json()["status"], "accepted");
    assert_eq!(folder.arena("play bot.wasm builtin:random --json").json()["seats"][0]["rank"], 1);

    try_against_a_worker_rush(kit.language, &folder);

    kit.build_natively(&folder);
    let (seed, punctual) =
        (1..).zip(&games).find(|(_, game)| game["seats"][0]["missed_ticks"] == 0).unwrap();
    assert_eq!(play(&format!("exec:{}", kit.run_natively), seed)["checksum"], punctual["checksum"]);

    let (file, anchor, crash, expected) = kit.crash;
    let source = fs::read_to_string(folder.path(file)).unwrap();
    assert!(source.contains(anchor));
    folder.write(file, source.replacen(anchor, &format!("{crash}{anchor}"), 1)).arena("build").ok();
    let fault = play("bot.wasm", 1)["seats"][0]["fault"]["message"].as_str().unwrap().to_owned();
    assert!(expected.iter().all(|words| fault.contains(words)), "{fault}");

    // These two share their starters with C and TypeScript, and .ci/run checks that those parse as both.
    if !["cpp", "javascript"].contains(&kit.language) {
        try_other_games(kit.language, &folder);
        try_searching(&kit, &folder);
        try_game_programs(kit.language, &folder);
    }
    if kit.language == "rust" {
        try_the_forward_model(&folder);
    }
}

/// The starter must survive it, and its profile must have its own functions' names.
fn try_against_a_worker_rush(language: &str, folder: &Folder) {
    let play = |flags: &str| {
        let opponent = "builtin:sparring,style=worker_rush --set rules.max_ticks=1200";
        folder.arena(&format!("play bot.wasm {opponent} {flags} --json")).json()
    };
    let games = [play("--profile fuel.folded"), play("--seed 1"), play("--seed 2")];
    assert!(games.iter().all(|it| it["seats"][0]["rank"] == 1), "{language}: {games:?}");
    let name = match language {
        "rust" => "arena_sdk::orts::",
        "c" | "cpp" => "orts_harvest",
        "go" => "main.decide",
        "python" => "run_economy (bot.py)",
        _ => "[fee for calling the host]",
    };
    assert!(fs::read_to_string(folder.path("fuel.folded")).unwrap().contains(name), "{language}");
}

/// Builds a bot with the forward model, in the folder of the first, and prints what that costs.
fn try_the_forward_model(folder: &Folder) {
    let manifest = fs::read_to_string(folder.path("Cargo.toml")).unwrap();
    folder.write("Cargo.toml", manifest.replace("# arena-orts", "arena-orts"));
    folder.write("src/main.rs", include_str!("../bots/examples/look_ahead.rs")).arena("build").ok();
    let log = folder.arena("play bot.wasm builtin:idle --set rules.map=builtin:brawl --set rules.max_ticks=2 --log").stderr;
    println!("{log}");
    let step: u64 = log
        .split_once("20 objects")
        .unwrap()
        .1
        .split_once("step ")
        .unwrap()
        .1
        .trim()
        .parse()
        .unwrap();
    assert!(step < 200_000);
}

/// Builds a bot that reads a parameter and its fuel, in the folder of the first.
fn try_searching(kit: &Kit, folder: &Folder) {
    folder.write(kit.crash.0, arena_test_bots::searchers::source(kit.language)).arena("build").ok();
    let play = |bot: &str| {
        let mut command = folder.command("play --json --set rules.max_ticks=100");
        Ran::from(command.args([bot, "builtin:idle"]).output().unwrap()).json()["seats"][0].clone()
    };
    let seat = play("bot.wasm,spare=1000000");
    let used = seat["fuel"]["p50"].as_u64().unwrap();
    assert!(
        seat["fault"].is_null()
            && seat["missed_ticks"] == 0
            && (19_000_000..19_900_000).contains(&used),
        "{seat}"
    );
    assert!(
        play("bot.wasm,spare=much")["fault"]["message"]
            .as_str()
            .unwrap()
            .contains("the parameter spare")
    );

    kit.build_natively(folder);
    let began = std::time::Instant::now();
    assert!(play(&format!("exec:{},spare=1000000", kit.run_natively))["fault"].is_null());
    assert!(began.elapsed().as_millis() >= 100 * 17, "natively it searches for 19 ms a tick");
}

/// Builds and plays the other games' starters, in the folder of the first, whose dependencies are built.
fn try_other_games(language: &str, folder: &Folder) {
    let (original, fresh) = (Folder::new(), Folder::new());
    original.arena(&format!("new orts --lang {language}")).ok();
    for (game, opponent, least_score) in
        [("delivery", "", 500.0), ("transit", "builtin:default", 100.0), ("restocker", "", 450.0)]
    {
        fresh.arena(&format!("new {game} --lang {language} --game {game}")).ok();
        let common = original.files("orts");
        for (name, contents) in
            fresh.files(game).into_iter().filter(|(name, it)| common.get(name) != Some(it))
        {
            folder.write(&name, contents);
        }
        folder.arena("build").ok();
        let played = folder.arena(&format!("play bot.wasm {opponent} --game {game} --json")).json();
        let seat = &played["seats"][0];
        assert!(
            seat["fault"].is_null()
                && seat["rejected_actions"] == 0
                && seat["missed_ticks"].as_u64().unwrap() < 10,
            "{played}"
        );
        assert!(seat["score"].as_f64() > Some(least_score), "{played}");
    }
}

/// Builds Nim as `arena game new` writes it, and plays it with the starter for any game.
fn try_game_programs(language: &str, folder: &Folder) {
    let fresh = Folder::new();
    fresh.arena(&format!("game new nim --lang {language}")).ok();
    let game = fresh.path(if language == "python" { "nim" } else { "nim/game.wasm" });
    let game = game.display();
    if language != "python" {
        // The first bot's dependencies are built and installed, which would take minutes.
        for shared in
            ["target", "node_modules"].map(|it| folder.path(it)).iter().filter(|it| it.is_dir())
        {
            Ran::from(
                Command::new("cp").arg("-a").args([shared, &fresh.path("nim")]).output().unwrap(),
            )
            .ok();
        }
        fresh.arena("build nim").ok();
    }
    let report = fresh.arena(&format!("game check {game} --games 40 --json")).json();
    assert_eq!(report["warnings"], Value::Array(Vec::new()));
    fresh.arena(&format!("play {game} builtin:idle")).fails(2, &["a game, and not a bot"]);

    fresh.arena(&format!("new bot --lang {language} --game {game}")).ok();
    fresh.files("bot").into_iter().for_each(|(name, contents)| _ = folder.write(&name, contents));
    folder.arena("build").ok();
    let play = format!("play bot.wasm builtin:random --game {game}");
    let played = folder.arena(&format!("{play} --json")).json();
    assert!(played["reason"].to_string().contains("took the last stone"), "{played}");
    folder.arena(&format!("{play} --set rules.most=0")).fails(2, &["most"]);
}

#[test]
#[ignore = "needs Rust's wasm target; .ci/run installs it"]
fn rust() {
    try_out(Kit {
        language: "rust",
        build_natively: "cargo build --quiet --target-dir target",
        run_natively: "target/debug/bot",
        crash: (
            "src/main.rs",
            "let Some(home)",
            "assert!(world.tick() < 5, \"boom\");",
            &["panicked at src/main.rs", "boom", "at bot::"],
        ),
    });
}

#[test]
#[ignore = "needs Zig; .ci/run installs it"]
fn c() {
    try_out(Kit {
        language: "c",
        build_natively: "cc -O1 *.c arena/*.c -lm -o bot",
        run_natively: "./bot",
        crash: (
            "bot.c",
            "int main",
            "#include <assert.h>\n#define orts_run(f) assert(!f && \"boom\")\n",
            &["Assertion failed", "boom", "at __assert_fail"],
        ),
    });
}

#[test]
#[ignore = "needs Zig; .ci/run installs it"]
fn cpp() {
    try_out(Kit {
        language: "cpp",
        build_natively: "c++ -O1 *.cpp -x c++ arena/*.c -o bot",
        run_natively: "./bot",
        crash: (
            "bot.cpp",
            "int main",
            "#include <vector>\n#define orts_run(f) std::vector<int>().at(!f)\n",
            &["out_of_range", "at std::"],
        ),
    });
}

#[test]
#[ignore = "needs Go; .ci/run installs it"]
fn go() {
    try_out(Kit {
        language: "go",
        build_natively: "go build -buildvcs=false -o bot .",
        run_natively: "./bot",
        crash: (
            "main.go",
            "fight(world, orders)\n",
            "panic(\"boom\")\n",
            &["panic: boom", "main.decide", "main.go:"],
        ),
    });
}

#[test]
#[ignore = "needs componentize-py; .ci/run installs it"]
fn python() {
    try_out(Kit {
        language: "python",
        build_natively: "true",
        run_natively: "python3 bot.py",
        crash: (
            "bot.py",
            "orders.sleep(1)",
            "raise ValueError('boom'); ",
            &["Traceback", "bot.py\", line", "ValueError: boom"],
        ),
    });
}

#[test]
#[ignore = "needs componentize-py; .ci/run installs it"]
fn the_tutorials_bot_beats_random() {
    let tutorial =
        fs::read_to_string(crate::folder::repository().join("docs/tutorial.md")).unwrap();
    let blocks: Vec<&str> = tutorial
        .split("```python\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    let folder = Folder::new();
    folder.arena("new mybot --lang python").ok();
    // The first block is the whole file, and the others go on the end of its `tick`.
    let (head, tail) = blocks[0].split_once("\n\nif __name__").unwrap();
    folder
        .write("mybot/bot.py", format!("{head}{}\n\nif __name__{tail}", blocks[1..].concat()))
        .arena("build mybot")
        .ok();
    let run =
        folder.tournament("", "mybot=mybot/bot.wasm builtin:random").arena("run --json").json();
    assert!(
        run["standings"][0]["name"] == "mybot" && run["standings"][0]["wins"] == 4,
        "{}",
        run["standings"]
    );
}

fn try_out_node(language: &'static str, file: &'static str) {
    try_out(Kit {
        language,
        build_natively: "true",
        run_natively: "node arena/tools/native.js",
        crash: (
            file,
            "const home",
            "if (world.tick > 4) throw new Error('boom');",
            &["Error: boom", "bot."],
        ),
    });
}

#[test]
#[ignore = "needs Node.js; .ci/run installs it"]
fn typescript() {
    try_out_node("typescript", "bot.ts");
}

#[test]
#[ignore = "needs Node.js; .ci/run installs it"]
fn javascript() {
    try_out_node("javascript", "bot.js");
}

#[test]
#[ignore = "needs componentize-py; .ci/run installs it"]
fn a_python_modules_generator_and_cpu_clock_are_not_frozen_by_the_build() {
    let folder = Folder::new();
    folder.arena("new . --lang python").ok();
    folder.write("helper.py", "import random\nfrom time import process_time\nFREE, FIXED = random.Random(), random.Random(7)\n");
    let bot = "import sys\nfrom helper import *\nprint('', FREE.random(), FIXED.random(), process_time(), file=sys.stderr)\n\
        for line in sys.stdin: print('{}', flush=True)\n";
    folder.write("bot.py", bot).arena("build").ok();
    let [first, second] = [1, 2].map(|seed| {
        let log = folder
            .arena(&format!(
                "play bot.wasm builtin:idle --log=0 --seed {seed} --set rules.max_ticks=1"
            ))
            .stderr;
        let (_, numbers) = log.lines().next().unwrap().split_once('|').unwrap();
        Vec::from_iter(numbers.split_whitespace().map(|it| it.parse::<f64>().unwrap()))
    });
    assert!(
        first[0] != second[0] && first[1] == second[1] && (0.0..1.0).contains(&first[2]),
        "{first:?} {second:?}"
    );
}

#[test]
#[ignore = "needs Zig; .ci/run installs it"]
fn zigs_default_reader_is_admitted() {
    let folder = Folder::new();
    folder.write("bot.zig", include_str!("default-reader.zig"));
    let arguments = "-m ziglang build-exe -target wasm32-wasi -O ReleaseSmall bot.zig";
    Ran::from(
        Command::new("python3")
            .args(arguments.split(' '))
            .current_dir(folder.path(""))
            .output()
            .unwrap(),
    )
    .ok();
    folder.arena("check bot.wasm").ok();
}
