//! `run`, `init`, `play` and `games`, used as intended.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use crate::folder::{Folder, list, repository};

const SHORT: &str = "positions = 2\nseed = 7\nrules.max_ticks = 500";

fn run_json(settings: &str, bots: &str, flags: &str) -> String {
    Folder::new().tournament(settings, bots).arena(&format!("run --json {flags}")).ok()
}

#[test]
fn json_is_the_same_bytes_for_any_jobs_order_of_entries_and_load() {
    let expected = run_json(SHORT, "builtin:rush builtin:random builtin:tanks", "--jobs 1");
    assert_eq!(run_json(SHORT, "builtin:rush builtin:random builtin:tanks", "--jobs 2"), expected);
    let is_done = AtomicBool::new(false);
    let loaded = std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let ran = Folder::new()
            .tournament(SHORT, "builtin:tanks builtin:rush builtin:random")
            .arena("run --json --jobs 5");
        is_done.store(true, Ordering::Relaxed);
        ran
    });
    assert_eq!(loaded.ok(), expected);
}

#[test]
fn a_bot_ties_its_own_copy_in_every_bout() {
    for bot in ["random", "rush"] {
        let run = Folder::new()
            .tournament(
                "positions = 3\nrules.max_ticks = 2500",
                &format!("a=builtin:{bot} b=builtin:{bot}"),
            )
            .arena("run --json")
            .json();
        for bout in list(&run["bouts"]) {
            assert_eq!((&bout["winner"], &bout["reason"]), (&json!(null), &json!("tie")));
            assert_eq!(bout["games"][0]["checksum"], bout["games"][1]["checksum"]);
        }
        assert!(
            list(&run["standings"])
                .iter()
                .all(|line| line["rank"] == 1 && line["points"] == 1.5 && line["ties"] == 3)
        );
    }
}

#[test]
fn positions_follow_the_seed_and_the_numbers_but_not_their_count_or_names() {
    let first_game = |text: &str| {
        let folder = Folder::new();
        folder.write("tournament.toml", format!("rules.max_ticks = 1\n{text}"));
        folder.arena("run --json").json()["bouts"][0]["games"][0]["checksum"].clone()
    };
    let bots = |a: &str, b: &str| {
        format!("bots = [{{ source = 'builtin:idle', {a} }}, {{ source = 'builtin:idle', {b} }}]")
    };
    let numbered = bots("name = 'a', number = 1", "name = 'b', number = 2");
    let reference = first_game(&format!("seed = 5\n{numbered}"));
    assert_eq!(
        first_game(&format!(
            "seed = '5'\npositions = 1\n{}",
            bots("name = 'x', number = 2", "name = 'y', number = 1")
        )),
        reference
    );
    assert_ne!(first_game(&format!("seed = 6\n{numbered}")), reference);
    assert_ne!(
        first_game(&format!("seed = 5\n{}", bots("name = 'a', number = 1", "name = 'b'"))),
        reference
    );
}

#[test]
fn play_reproduces_a_game_of_a_tournament() {
    let folder = Folder::new();
    let run = folder.tournament(SHORT, "builtin:random builtin:rush").arena("run --json").json();
    let game = folder
        .arena("play builtin:rush builtin:random --config tournament.toml --position 1 --json")
        .json();
    assert_eq!(game, run["bouts"][1]["games"][1]);
}

#[test]
fn init_writes_a_tournament_that_runs_and_never_overwrites_one() {
    let folder = Folder::new();
    folder.arena("init a").ok();
    folder.arena("init b --game orts").ok();
    let [a, b] = ["a", "b"]
        .map(|dir| std::fs::read_to_string(folder.path(dir).join("tournament.toml")).unwrap());
    assert_ne!(a, b, "the seed is random");
    folder.arena("init a").fails(2, &["exists already"]);
    folder.write(
        "a/tournament.toml",
        a.replace("# max_ticks = 2400", "max_ticks = 20").replace("# fuel_per", "fuel_per"),
    );
    assert_eq!(list(&folder.arena("run a/tournament.toml --json").json()["standings"]).len(), 5);
}

#[test]
fn the_repositorys_tournament_runs() {
    let folder = Folder::new();
    folder.write("tournament.toml", std::fs::read(repository().join("tournament.toml")).unwrap());
    let ran = folder.arena("run");
    assert_eq!(ran.stderr, "", "progress is only for terminals");
    insta::assert_snapshot!(ran.ok());
}

#[test]
fn play_prints_a_table_or_json() {
    let folder = Folder::new();
    folder
        .write("polite.wat", crate::wat::polite())
        .write("traps.wat", crate::wat::module("", "unreachable"));
    insta::assert_snapshot!(folder.arena("play polite.wat traps.wat --seed 1").ok());
    insta::assert_snapshot!(folder.arena("play polite.wat traps.wat --seed 1 --json").ok());
}

#[test]
fn games_lists_the_built_in_bots() {
    insta::assert_snapshot!(Folder::new().arena("games").ok());
    assert_eq!(Folder::new().arena("games --json").json()["games"][0]["bots"][2]["name"], "rush");
}

#[test]
fn a_file_as_windows_saves_it_reads_as_a_clean_one() {
    let folder = Folder::new();
    folder.write("bots/é b.wat", format!("\u{feff}{}", crate::wat::polite().replace('\n', "\r\n")));
    let clean = "name = 'Cup'\nrules.max_ticks = 5\n[[bots]]\nname = 'é'\nsource = 'bots/é b.wat'\n[[bots]]\nname = 'i'\nsource = 'builtin:idle'\n";
    let expected = folder.write("tournament.toml", clean).arena("run --json").ok();
    let windows = format!(
        "\u{feff}{}",
        clean.replace('\n', " \r\n").replace('/', "\\").replace("builtin:idle", " Builtin: Idle")
    );
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.into_bytes(), utf16] {
        assert_eq!(folder.write("tournament.toml", bytes).arena("run --json").ok(), expected);
    }
}

#[test]
fn run_names_an_entrant_that_costs_many_times_the_median() {
    let folder = Folder::new();
    folder.write("slow.wat", crate::wat::module("", &crate::wat::repeat(2_000_000, "")));
    let ran = folder
        .tournament("positions = 1\nrules.max_ticks = 20", "builtin:idle builtin:random slow.wat")
        .arena("run");
    assert!(
        ran.stderr.starts_with("warning: slow burns") && ran.stderr.lines().count() == 1,
        "{}",
        ran.stderr
    );
    assert_eq!(
        folder
            .tournament(
                "positions = 1\nrules.max_ticks = 20",
                "builtin:idle builtin:random builtin:rush"
            )
            .arena("run")
            .stderr,
        ""
    );
}
