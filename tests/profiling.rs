//! `--profile`.

use std::collections::BTreeMap;
use std::fs;

use crate::folder::{Folder, list};
use crate::wat::{component, module, polite, repeat, wasi};

/// By the innermost frame.
pub(crate) fn own_fuel(folder: &Folder, file: &str) -> BTreeMap<String, u64> {
    let mut fuel = BTreeMap::new();
    for line in fs::read_to_string(folder.path(file)).unwrap().lines() {
        let (stack, count) = line.rsplit_once(' ').unwrap();
        *fuel.entry(stack.rsplit(';').next().unwrap().to_owned()).or_default() +=
            count.parse::<u64>().unwrap();
    }
    fuel
}

/// In percent of what all of `names` used together.
fn shares<const N: usize>(fuel: &BTreeMap<String, u64>, names: [&str; N]) -> [f64; N] {
    let own =
        names.map(|it| *fuel.get(it).unwrap_or_else(|| panic!("{it} is not in {fuel:?}")) as f64);
    own.map(|it| 100.0 * it / own.iter().sum::<f64>())
}

fn assert_near(shares: [f64; 3], expected: [f64; 3]) {
    assert!(shares.iter().zip(expected).all(|(a, b)| (a - b).abs() < 3.0), "{shares:?}");
}

/// A turn of the loop costs 5, so `unit` sets the fuel of a tick.
fn split(unit: u32) -> String {
    let function =
        |(name, share)| format!("(func ${name} (local $i i32) {})", repeat(share * unit, ""));
    module(
        &[("most", 6), ("some", 3), ("least", 1)].map(function).concat(),
        "(call $most) (call $some) (call $least)",
    )
}

#[test]
fn each_function_has_its_share_and_the_total_is_the_games() {
    // The second keeps step with the usual yields, and the third is far below them.
    for unit in [30_011, 1998, 170] {
        let folder = Folder::new();
        folder.write("split.wat", split(unit));
        let game = folder.arena("play builtin:idle split.wat --seat 1 --profile p.folded --set rules.max_ticks=200 --json").json();
        let fuel = own_fuel(&folder, "p.folded");
        assert_near(shares(&fuel, ["most", "some", "least"]), [60.0, 30.0, 10.0]);
        assert_eq!(game["seats"][1]["fuel"]["total"], fuel.values().sum::<u64>());
        assert_eq!(fuel["[fee for reading answers]"], 201 * 500);
        assert!(
            fs::read_to_string(folder.path("p.folded"))
                .unwrap()
                .contains("main;answer;write;[fee for the call's data] 29748\n")
        );
    }
}

#[test]
fn a_profile_changes_no_byte_of_the_replay() {
    let grow = "(drop (memory.grow (i32.const 0)))";
    let clock = "(drop (call $clock_time_get (i32.const 1) (i64.const 0) (i32.const 32)))";
    let with_pauses = |body: &str| format!("(func $pause (local $i i32) {})", repeat(170, body));
    let bots = [
        split(47_000),
        module(&with_pauses(""), &repeat(1300, &format!("(call $pause) {grow}"))),
        module(
            &(wasi("clock_time_get", "i32 i64 i32") + &with_pauses("")),
            &repeat(1300, &format!("(call $pause) {clock}")),
        ),
        module(
            &with_pauses(""),
            &repeat(
                140,
                "(call $pause) (call $write (i32.const 2) (i32.const 4096) (i32.const 1000))",
            ),
        ),
        component(&repeat(470_000, "")),
    ];
    for (index, bot) in bots.iter().enumerate() {
        let folder = Folder::new();
        folder.write("slow.wat", bot);
        let play = |flags: &str| {
            let limits = "--set rules.max_ticks=120 --set limits.fuel_per_tick=2000000";
            folder.arena(&format!("play slow.wat builtin:idle {limits} --json {flags}")).json()
        };
        let (plain, profiled) =
            (play("--replay a.replay"), play("--replay b.replay --profile p.folded"));
        assert!(
            plain["seats"][0]["missed_ticks"] != 0 && plain == profiled,
            "{index}: {plain}\n{profiled}"
        );
        assert!(
            fs::read(folder.path("a.replay")).unwrap()
                == fs::read(folder.path("b.replay")).unwrap(),
            "{index}"
        );
        assert_eq!(
            plain["seats"][0]["fuel"]["total"],
            own_fuel(&folder, "p.folded").values().sum::<u64>()
        );
    }
}

#[test]
fn a_rerun_draws_a_flame_graph_with_a_rust_bots_own_names() {
    let folder = Folder::new();
    let game = folder
        .arena("play builtin:idle builtin:rush --set rules.max_ticks=300 --replay g.replay --json")
        .json();
    let text = folder.arena("replay rerun g.replay builtin:rush --profile p.SVG").ok();
    assert!(text.contains("Own fuel") && text.contains("p.SVG"), "{text}");
    let picture = fs::read_to_string(folder.path("p.SVG")).unwrap();
    assert!(picture.starts_with("<svg") && picture.contains("arena_sdk::orts::"));

    folder.arena("replay rerun g.replay builtin:rush --profile p.folded --json").json();
    assert_eq!(
        list(&game["seats"])[1]["fuel"]["total"],
        own_fuel(&folder, "p.folded").values().sum::<u64>()
    );
}

#[test]
fn a_bot_that_crashes_has_a_profile_up_to_then() {
    let folder = Folder::new();
    folder.write("traps.wat", module("", &(repeat(100_000, "") + "unreachable")));
    let game = folder.arena("play traps.wat builtin:idle --profile p.folded --json").json();
    assert_eq!(
        game["seats"][0]["fuel"]["total"],
        own_fuel(&folder, "p.folded").values().sum::<u64>()
    );
}

#[test]
fn what_cannot_be_profiled_is_refused_before_the_game() {
    let folder = Folder::new();
    folder.write("a.wat", polite());
    for (arguments, words) in [
        ("a.wat a.wat --profile p.txt", "must end in .svg or .folded"),
        ("a.wat a.wat --profile no/p.svg", "its folder does not exist"),
        ("a.wat a.wat --profile p.svg --seat 2", "the seats are 0 to 1"),
        ("a.wat a.wat --seat 1", "--profile"),
        ("builtin:imp builtin:imp --game corewar --profile p.svg", "uses no fuel"),
    ] {
        folder.arena(&format!("play {arguments}")).fails(2, &[words]);
    }
}

#[test]
#[ignore = "needs componentize-py; .ci/run installs it"]
fn a_script_shows_its_python_functions() {
    let function = |(name, turns): (&str, u32)| {
        format!("def {name}():\n    for _ in range({turns}):\n        pass\n")
    };
    let functions = [("most", 6000), ("größer", 3000), ("最小", 1000)].map(function).concat();
    let folder = Folder::new();
    folder.write("bot.py", format!("import arena\n{functions}def choose(view):\n    most(), größer(), 最小()\narena.run(choose)\n"));
    let play = |flags: &str| {
        folder
            .arena(&format!("play bot.py builtin:idle --set rules.max_ticks=100 --json {flags}"))
            .json()
    };
    let game = play("--profile p.folded");
    assert_eq!(game, play(""));

    let fuel = own_fuel(&folder, "p.folded");
    assert_near(
        shares(&fuel, ["most (bot.py)", "größer (bot.py)", "最小 (bot.py)"]),
        [60.0, 30.0, 10.0],
    );
    assert_eq!(game["seats"][0]["fuel"]["total"], fuel.values().sum::<u64>());
    assert!(
        fs::read_to_string(folder.path("p.folded"))
            .unwrap()
            .contains(";choose (bot.py);most (bot.py) ")
    );
}
