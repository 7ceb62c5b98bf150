//! `arena tune`, and Ctrl-C in it and in `compare`.

use serde_json::Value;

use crate::folder::{Folder, Ran};
use crate::wat::{after, module, polite};

/// The closer its `a` is to 72 and its `b` to 31, the later it crashes. Each has two digits.
fn planted() -> String {
    let digit = |back: u32| {
        format!(
            "(i32.sub (i32.load8_u offset={} (i32.load (i32.const 8))) (i32.const 48))",
            2048 - back
        )
    };
    let error = |back: u32, best: u32| {
        let value =
            format!("(i32.add (i32.mul {} (i32.const 10)) {})", digit(back), digit(back - 1));
        format!(
            "(i32.trunc_f32_s (f32.abs (f32.convert_i32_s (i32.sub {value} (i32.const {best})))))"
        )
    };
    // The first message ends with `"a":NN,"b":NN}}`.
    let read = format!(
        "(drop (call $read_line)) (global.set $age (i32.add {} {}))",
        error(12, 72),
        error(5, 31)
    );
    let live = "(global.set $age (i32.add (global.get $age) (i32.const 1))) (if (i32.gt_u (global.get $age) (i32.const 100)) (then unreachable))";
    module("(global $age (mut i32) (i32.const 0))", live).replacen(
        "(drop (call $read_line))",
        &read,
        1,
    )
}

/// With a cache of its own, so that nothing is resumed from an earlier run of the tests.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("planted.wat", planted()).write("polite.wat", polite());
    folder
}

fn command(folder: &Folder, arguments: &str) -> std::process::Command {
    let mut command =
        folder.command(&format!("{arguments} --set rules.extra_clusters=0 --set rules.sheep=0"));
    command.env("ARENA_CACHE_DIR", folder.path("cache"));
    command
}

fn tune(folder: &Folder, flags: &str) -> Ran {
    command(
        folder,
        &format!("tune planted.wat,a=30,b=70 --param a=10..99 --param b=10..99 {flags}"),
    )
    .output()
    .unwrap()
    .into()
}

fn found(tuning: &Value) -> [i64; 2] {
    ["a", "b"].map(|key| tuning["params"][key].as_i64().unwrap())
}

#[test]
fn it_finds_a_planted_optimum_within_300_bouts_and_shows_it_to_be_stronger() {
    let tuning = tune(&folder(), "--seed 1 --json").json();
    let [a, b] = found(&tuning);
    assert!((a - 72).abs() <= 2 && (b - 31).abs() <= 2, "{tuning}");
    assert_eq!((&tuning["search"]["bouts"], &tuning["verdict"]), (&300.into(), &"stronger".into()));
}

#[test]
fn a_longer_run_goes_on_from_a_shorter_one_and_ends_as_a_fresh_one_does_on_any_number_of_jobs() {
    let resumed = folder();
    tune(&resumed, "--bouts 18 --max-bouts 1 --jobs 3").ok();
    let mut runs = [(resumed, 3), (folder(), 1)]
        .map(|(folder, jobs)| tune(&folder, &format!("--bouts 40 --jobs {jobs} --json")).json());
    assert_eq!(runs.each_mut().map(|it| it["resumed_bouts"].take()), [18, 0]);
    assert_eq!(runs[0], runs[1]);
    assert_ne!(
        tune(&folder(), "--bouts 40 --seed 2 --max-bouts 1 --json").json()["params"],
        runs[0]["params"]
    );
}

#[test]
fn against_a_field_it_finds_values_that_beat_the_field() {
    let folder = folder();
    folder.write("early.wat", after(25, "unreachable")).write("late.wat", after(40, "unreachable"));
    let tuning = tune(&folder, "--against early.wat late.wat --bouts 100 --json").json();
    assert!(tuning["search"]["trials"] == 50 && tuning["verdict"] == "stronger", "{tuning}");
}

#[test]
fn a_parameter_that_the_bot_ignores_is_pointed_out() {
    let arguments = "tune polite.wat --param x=0.0..1.0 --bouts 8 --set rules.max_ticks=2";
    let text = Ran::from(command(&folder(), arguments).output().unwrap()).ok();
    assert!(
        text.contains("x=0.5") && text.contains("Check that the bot reads these parameters"),
        "{text}"
    );
}

#[test]
fn it_gives_up_on_a_bot_that_always_crashes_and_names_the_fault_each_time() {
    let folder = folder();
    folder.write("broken.wat", after(1, "unreachable"));
    let run = |flags: &str| {
        let arguments = format!("tune broken.wat --param x=1..9 {flags}");
        Ran::from(command(&folder, &arguments).output().unwrap())
    };
    for _ in 0..2 {
        run("").fails(2, &["a fault in each of 20 bouts", "unreachable"]);
        run("--against polite.wat").fails(2, &["a fault in each of 40 bouts", "unreachable"]);
        let text = run("--bouts 4 --max-bouts 2").ok();
        assert!(text.contains("These values mean nothing"), "{text}");
    }
}

#[test]
fn a_bad_range_is_refused_before_any_game() {
    for (ranges, words) in [
        ("a=5..5", "the range is empty"),
        ("a=9..1", "the range is empty"),
        ("a=x..3", "\"x\" is not a number"),
        ("a=1..nan", "\"nan\" is not a number"),
        ("a", "KEY=LOW..HIGH"),
        ("a=1..2 --param a=1..3", "\"a\" has two ranges"),
    ] {
        Folder::new().arena(&format!("tune missing.wasm --param {ranges}")).fails(2, &[words]);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_is_known_so_far() {
    use std::process::Stdio;

    let stopped = |folder: &Folder, arguments: &str, has_begun: &dyn Fn() -> bool| {
        let running = command(folder, arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        while !has_begun() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        crate::folder::signal("INT", running.id());
        let ran = Ran::from(running.wait_with_output().unwrap());
        assert_eq!(ran.status, Some(130), "{}", ran.stderr);
        ran.stdout
    };
    let folder = folder();
    let count = |dir: &str| std::fs::read_dir(folder.path(dir)).into_iter().flatten().flatten();

    let has_results = || count("cache/tuning").any(|it| it.metadata().unwrap().len() > 100);
    let text = stopped(
        &folder,
        "tune planted.wat,a=30,b=70 --param a=10..99 --bouts 1000000",
        &has_results,
    );
    assert!(
        text.contains("The best values after")
            && !text.contains("after 0")
            && text.contains("again to go on"),
        "{text}"
    );

    // Wins are so likely under both hypotheses that the test needs thousands of them.
    let compare = "compare polite.wat planted.wat,a=10,b=60 --elo0 900 --elo1 901 --max-bouts 1000000 --jobs 1 --out kept --json";
    let report: Value =
        serde_json::from_str(&stopped(&folder, compare, &|| count("kept").count() > 20)).unwrap();
    assert!(
        report["interrupted"] == true && report["verdict"] == "undecided" && report["wins"] != 0,
        "{report}"
    );
}
