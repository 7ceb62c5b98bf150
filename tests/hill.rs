//! The DynaHill, through the real binary.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::folder::{Folder, list};
use crate::serving::server::wait_for;

const HILL: &str =
    "game = 'corewar'\nformat = 'dynahill'\nseed = 'hill secret'\nrules.rounds = 4\n";
const FOUR: &str = "builtin:imp builtin:stone builtin:paper builtin:scanner";

fn stone(step: usize) -> String {
    format!(";redcode-94\n;author Ann\nadd #{}, 3\nmov 2, @2\njmp -2\n", 4 * step)
}

/// The names in the order of `key`.
fn order(run: &Value, key: &str) -> Vec<String> {
    let mut standings = list(&run["standings"]).to_vec();
    standings.sort_by_key(|it| it[key].as_u64());
    standings.iter().map(|it| it["name"].as_str().unwrap().to_owned()).collect()
}

fn crowd(entries: usize, settings: &str) -> Folder {
    let folder = Folder::new();
    (1..=entries).for_each(|n| _ = folder.write(&format!("in/s{n:02}.red"), stone(37 * n)));
    folder.tournament(&format!("{HILL}entries = 'in/*.red'\n{settings}"), "");
    folder
}

#[test]
fn the_table_has_two_columns_with_titles() {
    insta::assert_snapshot!(crowd(7, "").arena("run --runs 2").ok());
}

#[test]
fn each_entry_has_fifteen_meetings_and_each_has_a_winner() {
    let run = crowd(21, "rules.cycles = 300").arena("run --json").json();
    let meetings = list(&run["bouts"]);
    assert_eq!((meetings.len(), &run["run"]), ((21 * 15_usize).div_ceil(2), &json!(1)));
    for standing in list(&run["standings"]) {
        let name = &standing["name"];
        let won = meetings
            .iter()
            .filter(|it| it["winner"] == *name && it["uncounted_for"] != *name)
            .count();
        assert_eq!((&standing["wins"], &standing["losses"]), (&json!(won), &json!(15 - won)));
    }
    for meeting in meetings {
        let [game] = list(&meeting["games"]) else { panic!("a meeting is one battle") };
        let is_level = game["seats"][0]["score"] == game["seats"][1]["score"];
        assert_eq!(meeting["reason"], if is_level { "coin" } else { "rounds" });
    }
    assert!(meetings.iter().any(|it| it["reason"] == "coin"));
}

#[test]
fn newcomers_enter_at_the_bottom_and_the_retired_leave() {
    let folder = Folder::new();
    let first = folder.tournament(HILL, FOUR).arena("run --json").json();
    assert_eq!(order(&first, "previous_rank"), ["imp", "stone", "paper", "scanner"]);

    folder.write("z.red", stone(9)).write("a.red", stone(11));
    let retired = "[[bots]]\nname = 'imp'\nwithdrawn = true";
    let ran = folder
        .tournament(&format!("{HILL}{retired}"), &format!("z=z.red a=a.red {}", &FOUR[12..]))
        .arena("run --json");
    assert!(ran.stderr.contains("imp has retired"));
    let mut expected = order(&first, "rank");
    expected.retain(|name| name != "imp");
    expected.extend(["z", "a"].map(String::from));
    assert_eq!(order(&ran.json(), "previous_rank"), expected);
    assert_eq!(folder.arena("verify --json").json()["games"], 6 + 10);
}

#[test]
fn an_entry_cannot_be_replaced_nor_the_seed_changed() {
    let (folder, twin) = (crowd(3, ""), crowd(3, ""));
    folder.arena("run").ok();
    let before = folder.files("results");
    folder
        .write("in/s02.red", stone(5))
        .arena("run")
        .fails(2, &["s02 is on the hill", "retire it", "new name"]);
    folder
        .write("in/s02.red", "mov")
        .arena("run --skip-refused")
        .fails(2, &["s02", "is now refused"]);
    folder.write("in/s02.red", stone(74));
    folder
        .tournament("game = 'corewar'\nentries = 'in/*.red'", "")
        .arena("run")
        .fails(2, &["holds a hill"]);
    folder.arena("run --out other --runs 2").fails(2, &["--runs", "dynahill"]);
    assert!(folder.files("results").keys().eq(before.keys()));

    folder.tournament(&format!("{}entries = 'in/*.red'", HILL.replace("hill secret", "other")), "");
    assert!(
        folder.arena("run --dry-run").ok().contains("3 bouts: it belongs to the hill's next run")
    );
    let second = folder.arena("run --json");
    assert!(second.stderr.contains("keeps the seed"));
    assert_eq!(second.ok(), twin.arena("run --runs 2 --jobs 1 --json").ok());
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_goes_on_before_anyone_new_enters() {
    let (folder, twin) = (crowd(12, ""), crowd(12, ""));
    for it in [&folder, &twin] {
        it.tournament(&format!("{}entries = 'in/*.red'", HILL.replace("= 4", "= 30")), "");
    }
    let calm = twin.arena("run --json").json();
    let pipe = folder.hold_up("results", list(&calm["bouts"]).last().unwrap());
    let mut child = folder.command("run --jobs 1").stdout(Stdio::null()).spawn().unwrap();
    wait_for("some bouts", || (folder.replays("results") >= 4).then_some(()));
    child.kill().and_then(|()| child.wait()).unwrap();
    std::fs::remove_file(pipe).unwrap();
    folder.arena("publish").fails(2, &["did not finish"]);

    folder.write("in/late.red", stone(3));
    let resumed = folder.arena("run --json");
    assert!(resumed.stderr.contains("interrupted"));
    assert_eq!(resumed.json(), calm);
    assert_eq!(order(&folder.arena("run --json").json(), "previous_rank")[12], "late");
}

#[test]
fn orts_plays_on_a_hill_with_several_bouts_to_a_meeting() {
    let folder = Folder::new();
    folder.tournament(
        "format = 'dynahill'\npositions = 2\nrules.max_ticks = 400",
        "builtin:idle twin=builtin:idle builtin:rush",
    );
    let run = folder.arena("run --json").json();
    assert_eq!(
        (&run["standings"][0]["name"], &run["standings"][0]["title"]),
        (&json!("rush"), &json!("Kings of the Hill"))
    );
    let summary =
        |it: &Value| (it["reason"].as_str().unwrap().to_owned(), list(&it["games"]).len());
    let expected = ["coin", "bouts", "bouts"].map(|reason| (reason.to_owned(), 4));
    assert_eq!(list(&run["bouts"]).iter().map(summary).collect::<Vec<_>>(), expected);
    folder.arena("publish").ok();
    folder.arena("verify site --bots .").ok();
}

#[test]
fn a_hill_is_published_with_its_history_and_without_its_secret() {
    let folder = crowd(5, "");
    let run = folder.arena("run --runs 3 --json").json();
    folder.arena("publish --with-seed").ok();
    let site = folder.files("site");
    let text = |name: &str| String::from_utf8_lossy(&site[name]).into_owned();
    assert!(site.keys().all(|name| !text(name).contains("hill secret")));
    assert!(text("rules.html").contains(run["seed"].as_str().unwrap()));
    assert!(
        text("index.html").contains("Ultra Champions")
            && text("index.html").matches("<polyline").count() == 5
    );
    folder.arena("verify site --bots in").ok();

    let mut audit: Value = serde_json::from_str(&text("audit.json")).unwrap();
    audit["history"][0]["places"].as_array_mut().unwrap().reverse();
    let ran = folder.write("site/audit.json", audit.to_string()).arena("verify site");
    assert!(ran.status == Some(1) && ran.stdout.contains("run 1 of the hill"), "{}", ran.stdout);
}

#[test]
fn publishing_a_later_run_warns_that_links_to_games_die() {
    let folder = crowd(3, "");
    let warns = [(); 2].map(|()| {
        folder.arena("run").ok();
        folder.arena("publish").stderr.contains("links to earlier games")
    });
    assert_eq!(warns, [false, true]);
}

#[test]
fn a_lost_replay_is_restored_without_a_run_and_a_changed_secret_is_found() {
    let folder = crowd(3, "");
    folder.arena("run --runs 2").ok();
    let replays = folder.files("results/replays");
    for name in replays.keys().take(4) {
        std::fs::remove_file(folder.path(&format!("results/replays/{name}"))).unwrap();
    }
    assert!(folder.arena("verify").stdout.contains("--runs 0"));
    assert_eq!(folder.arena("run --runs 0 --json").json(), json!({"restored": 4}));
    assert!(folder.files("results/replays") == replays);
    folder.arena("verify").ok();

    let database = rusqlite::Connection::open(folder.path("results/results.db")).unwrap();
    database.execute("UPDATE hill SET seed = '\"other\"'", []).unwrap();
    assert!(folder.arena("verify").stdout.contains("the seed of run 1 does not follow"));
}

#[test]
fn a_renamed_file_stops_the_run_before_it_loses_its_place() {
    let folder = Folder::new();
    let settings = "game = 'corewar'\nformat = 'dynahill'\nentries = '*.red'\nrules.rounds = 1";
    folder
        .write("old.red", ";redcode-94\nmov 0, 1")
        .tournament(settings, "builtin:stone")
        .arena("run")
        .ok();
    std::fs::rename(folder.path("old.red"), folder.path("new.red")).unwrap();
    folder.arena("run").fails(2, &["new is the same file as old"]);
    assert_eq!(
        folder.tournament(settings, "builtin:stone old=new.red").arena("run --json").json()["run"],
        2
    );
}
