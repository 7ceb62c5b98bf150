//! The results folder: what a rerun plays, and what survives a crash.

use std::collections::BTreeMap;
use std::fs;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::folder::{Folder, Ran, list, replays_of, signal};
use crate::wat::{module, polite};

const SHORT: &str = "positions = 2\nrules.max_ticks = 30";

/// The reasons that `--dry-run` gives, each with its number of bouts.
fn missing(folder: &Folder) -> Value {
    let mut reasons = BTreeMap::new();
    for bout in list(&folder.arena("run --dry-run --json").json()["missing"]) {
        *reasons.entry(bout["reason"].as_str().unwrap().to_owned()).or_insert(0) += 1;
    }
    json!(reasons)
}

/// Every file of a results folder. SQLite's own layout varies, so its rows stand in for it.
fn contents(folder: &Folder, dir: &str) -> BTreeMap<String, Vec<u8>> {
    let mut files = folder.files(dir);
    let database = rusqlite::Connection::open(folder.path(dir).join("results.db")).unwrap();
    let query = "SELECT (SELECT manifest FROM tournament) || group_concat(id || result, '' ORDER BY id) FROM bouts";
    files.insert(
        "results.db".to_owned(),
        database.query_one(query, [], |row| row.get::<_, String>(0)).unwrap().into(),
    );
    files
}

/// Starts a run, and waits until it has stored more replays than there are now, or else `most`.
fn start_run(folder: &Folder, most: usize) -> Child {
    let (wanted, began) = (most.min(folder.replays("results") + 1), Instant::now());
    let mut child = folder
        .command("run --jobs 2")
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    while folder.replays("results") < wanted {
        assert!(child.try_wait().unwrap().is_none() && began.elapsed() < Duration::from_secs(150));
        std::thread::sleep(Duration::from_millis(1));
    }
    child
}

#[test]
fn a_rerun_plays_only_what_is_missing_and_says_why() {
    let folder = Folder::new();
    folder
        .write("a.wat", polite())
        .write("b.wat", module("", "nop"))
        .write("c.wat", module("", "nop nop"));
    folder.tournament(SHORT, "a.wat b.wat builtin:random");
    assert_eq!(missing(&folder), json!({"there are no results yet": 6}));
    assert!(!folder.path("results").exists());
    let first = folder.arena("run --json").ok();
    let stamps = || {
        Vec::from_iter(
            fs::read_dir(folder.path("results/replays"))
                .unwrap()
                .map(|it| it.unwrap().metadata().unwrap().modified().unwrap()),
        )
    };
    let before = stamps();
    assert_eq!(
        (missing(&folder), folder.arena("run --json").ok(), stamps()),
        (json!({}), first.clone(), before)
    );

    folder.tournament(SHORT, "z=a.wat b.wat builtin:random");
    assert_eq!(
        missing(&folder),
        json!({}),
        "a name decides nothing, though it changes who is listed first"
    );
    assert_eq!(folder.arena("run --json").ok(), folder.arena("run --json --out fresh").ok());
    for (settings, bots, expected) in [
        (SHORT, "z=a.wat b.wat builtin:random c.wat", json!({"c is new": 6})),
        (SHORT, "z=a.wat b=c.wat builtin:random", json!({"b has changed": 4})),
        (
            "positions = 3\nrules.max_ticks = 30",
            "z=a.wat b.wat builtin:random",
            json!({"the schedule has grown": 3}),
        ),
        ("positions = 1\nrules.max_ticks = 31", "z=a.wat b.wat", json!({"the rules changed": 1})),
        (
            "positions = 1\nrules.max_ticks = 30\nlimits.memory_mb = 99",
            "z=a.wat b.wat",
            json!({"the limits changed": 1}),
        ),
        (
            "positions = 1\nrules.max_ticks = 30\nseed = 1",
            "z=a.wat b.wat",
            json!({"the seed changed": 1}),
        ),
        (
            "positions = 1\nrules = { max_ticks = 30, sheep = 20 }\nlimits.watchdog_seconds = 9",
            "z=a.wat b.wat",
            json!({}),
        ),
    ] {
        assert_eq!(missing(folder.tournament(settings, bots)), expected);
    }

    folder.tournament(SHORT, "a.wat b.wat builtin:random");
    let run: Value = serde_json::from_str(&first).unwrap();
    fs::remove_file(folder.path("results").join(&replays_of(&run["bouts"][0])[1])).unwrap();
    assert_eq!(
        folder.arena("run --dry-run").ok(),
        "Would play 1 of 6 bouts; 5 stored.\n  1 bout: a replay file is missing\n"
    );
    assert_eq!(folder.arena("run --json").ok(), first);
    folder.arena("verify results").ok();
}

#[test]
fn a_new_number_needs_confirming_and_a_withdrawal_does_not() {
    let folder = Folder::new();
    let with = |late: &str| {
        folder.tournament(
            &format!("{SHORT}\n[[bots]]\nname = 'late'\nsource = 'builtin:rush'\n{late}"),
            "builtin:idle builtin:random",
        )
    };
    with("number = 1").arena("run").ok();
    assert_eq!(missing(with("number = 1\nwithdrawn = true")), json!({}));
    assert_eq!(list(&folder.arena("run --json").json()["standings"]).len(), 2);

    let before = contents(&folder, "results");
    with("number = 2").arena("run").fails(2, &["redraws every position", "--redraw"]);
    assert_eq!(
        (contents(&folder, "results"), missing(&folder)),
        (before, json!({"the contestants' numbers changed": 6}))
    );
    assert!(folder.arena("run --redraw").stderr.contains("every position is redrawn"));
    folder.arena("run").ok();
}

#[test]
#[cfg(unix)]
fn after_20_kills_the_finished_run_equals_an_undisturbed_one() {
    let folder = Folder::new();
    folder.tournament(
        "positions = 100\nrules.max_ticks = 40",
        "builtin:idle builtin:random builtin:rush",
    );
    let calm = folder.arena("run --json --out calm").json();
    let pipe = folder.hold_up("results", list(&calm["bouts"]).last().unwrap());
    let mut rng = arena_game::Seed::from_text("kills").rng();
    for kill in 0..20 {
        // A few die while the folder is being created, and the rest while bouts are being stored.
        let mut child = if kill < 5 {
            folder.command("run").stdout(Stdio::null()).spawn().unwrap()
        } else {
            start_run(&folder, folder.replays("calm") - 2)
        };
        std::thread::sleep(Duration::from_micros(
            rng.below(if kill < 5 { 40_000 } else { 10_000 }) as u64,
        ));
        child.kill().unwrap();
        assert!(!child.wait().unwrap().success(), "the run had finished before kill {kill}");
    }
    fs::remove_file(pipe).unwrap();
    assert!(
        (1..300).contains(&missing(&folder)["the last run did not get to it"].as_u64().unwrap())
    );
    assert_eq!(folder.arena("run --json").json(), calm);
    assert!(contents(&folder, "results") == contents(&folder, "calm"));
    folder.arena("verify results").ok();
}

#[test]
#[cfg(unix)]
fn a_busy_folder_is_refused_and_ctrl_c_says_how_to_go_on() {
    let folder = Folder::new();
    folder.tournament(SHORT, "builtin:idle builtin:rush");
    folder.hold_up("results", &folder.arena("run --json --out calm").json()["bouts"][1]);
    let child = start_run(&folder, 1);
    let second = folder.arena("run");
    signal("INT", child.id());
    Ran::from(child.wait_with_output().unwrap()).fails(130, &["run the same command to go on"]);
    second.fails(2, &["results: another `arena run` is using this folder"]);
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_is_an_error_and_corrupts_nothing() {
    let folder = Folder::new();
    folder.tournament("positions = 30\nrules.max_ticks = 20", "builtin:idle builtin:random");
    let expected = folder.arena("run --json --out calm").ok();
    // A limit on file size fails writes as a full disk does: at once, or some bouts in.
    for blocks in [1, 20, 200] {
        let mut shell = folder.command_after(&format!("trap '' XFSZ; ulimit -f {blocks}"), "run");
        Ran::from(shell.output().unwrap()).fails(1, &["results"]);
    }
    assert_eq!(folder.arena("run --json").ok(), expected);
    assert!(contents(&folder, "results") == contents(&folder, "calm"));
}

#[test]
fn a_newer_or_foreign_folder_is_refused_and_left_untouched() {
    let folder = Folder::new();
    folder.tournament(SHORT, "builtin:idle builtin:random").arena("run").ok();
    rusqlite::Connection::open(folder.path("results/results.db"))
        .unwrap()
        .pragma_update(None, "user_version", 99)
        .unwrap();
    folder
        .write(
            "junk/results.db",
            "not a database, though long enough to be taken for one".repeat(9),
        )
        .write("other/x", "");
    rusqlite::Connection::open(folder.path("other/results.db"))
        .unwrap()
        .execute("CREATE TABLE marks (mark)", [])
        .unwrap();
    for (dir, words) in [
        ("results", "newer version of arena (format 99)"),
        ("junk", "damaged"),
        ("other", "another program's"),
    ] {
        let before = folder.files(dir);
        folder.arena(&format!("run --out {dir}")).fails(2, &["results.db", words]);
        let verify = folder.arena(&format!("verify {dir}"));
        assert!(
            verify.status == Some(1)
                && verify.stdout.contains(words)
                && folder.files(dir) == before
        );
    }
}
