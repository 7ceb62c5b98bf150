//! A contest keeps the interpreter that it began with. Bots that log a word stand in for its builds.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::folder::{Folder, Ran, as_interpreter, list, replays_of};
use crate::serving::server::{SERVE, SHORT, Server, all_played, talker};

const FIRST: &str = "the first build";
const LATER: &str = "a later one";

fn file_of(build: &str) -> String {
    as_interpreter(talker(build))
}

fn hash_of(build: &str) -> String {
    blake3::hash(file_of(build).as_bytes()).to_string()
}

fn folder(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.stand_in(talker(FIRST)).write("in/ann.py", "pass").write("bob/bot.py", "import more");
    folder
        .write("bob/more.py", "pass")
        .tournament(&format!("{SHORT}entries = 'in/*.py'\n{settings}"), "bob builtin:idle");
    folder
}

/// With no toolchain, and a cache that has no interpreter.
fn bare(folder: &Folder, arguments: &str) -> Command {
    let mut command = folder.command(arguments);
    command
        .env_remove("ARENA_INTERPRETER")
        .env("PATH", "")
        .env("ARENA_CACHE_DIR", folder.path(".cache"));
    command
}

fn elsewhere(folder: &Folder, arguments: &str) -> Ran {
    bare(folder, arguments).output().unwrap().into()
}

#[test]
fn with_no_toolchain_a_script_gets_the_line_that_installs_it() {
    let folder = folder("");
    for command in ["play bob builtin:idle", "check in/ann.py", "run", "run --skip-refused"] {
        elsewhere(&folder, command)
            .fails(1, &["no Python interpreter", "pip install componentize-py"]);
    }
    assert!(!folder.path("results").exists());
}

#[test]
fn results_and_sites_keep_their_interpreter_and_are_audited_with_it() {
    let folder = folder("");
    let run = folder.arena("run --json").json();
    let kept = format!("python/{}.wasm", hash_of(FIRST));
    folder.stand_in(talker(LATER)).write("in/cleo.py", "pass");
    let plan = folder.arena("run --dry-run --json").json();
    assert_eq!((&plan["stored"], &plan["identical"]), (&json!(5), &json!([["ann", "cleo"]])));
    elsewhere(&folder, "run").ok();
    assert_eq!(
        Vec::from_iter(folder.files("results/python").into_values()),
        [file_of(FIRST).into_bytes()]
    );

    let bout =
        list(&run["bouts"]).iter().find(|it| it["bots"].to_string().contains("bob")).unwrap();
    let rerun =
        elsewhere(&folder, &format!("replay rerun results/{} bob --log", replays_of(bout)[0]));
    assert!(rerun.stderr.contains(FIRST) && rerun.ok().contains("the same"));
    folder.arena("publish --with-bots .").ok();
    for audit in ["verify results --bots .", "verify site --bots site/modules"] {
        assert!(elsewhere(&folder, audit).ok().contains(&hash_of(FIRST)));
    }

    for dir in ["site", "results"] {
        folder.write(&format!("{dir}/{kept}"), file_of(LATER));
        elsewhere(&folder, &format!("verify {dir} --bots .")).fails(1, &["missing or damaged"]);
    }
    assert!(folder.arena("verify site").stdout.contains(&format!("{kept}: it has been changed")));
    folder.arena("run").fails(1, &[&kept, "missing or damaged"]);
    fs::remove_file(folder.path("results").join(&kept)).unwrap();
    folder.arena("run").fails(1, &[&kept, "missing or damaged"]);
    folder.write(&format!("results/python/{}.wasm", hash_of(LATER)), file_of(LATER));
    assert!(folder.arena("run --dry-run").ok().contains("ann has changed"));
}

#[test]
fn a_hill_goes_on_with_its_interpreter() {
    let folder = folder("format = 'dynahill'");
    folder.arena("run").ok();
    folder.stand_in(talker(LATER)).arena("run --runs 2").ok();
    let audit = elsewhere(&folder, "verify --bots .").ok();
    assert!(audit.contains(&hash_of(FIRST)) && !audit.contains(&hash_of(LATER)));
}

#[test]
fn a_server_takes_scripts_and_lends_its_interpreter_until_after_the_final() {
    let folder = folder("");
    folder.tournament(SHORT, "builtin:idle");
    let mut server = Server::in_folder(folder, "");
    let [ann, bob] = ["ann", "bob"].map(|it| server.add_user(it));
    assert_eq!(server.get("contest", "")["interpreter"], Value::Null);
    server.arena(&ann, "submit in/ann.py").ok();
    assert_eq!(server.get("contest", "")["interpreter"], hash_of(FIRST));

    server.folder.stand_in(talker(LATER));
    server.restart("");
    let id = server.arena(&bob, "submit bob --json").json()["id"].clone();
    server.standings("", all_played(3));
    let download = server.api("GET", &format!("submissions/{id}/bot"), &bob, "");
    assert!(download.header("content-disposition").unwrap().ends_with(".tar\""));
    let play = format!("play bob builtin:idle --log --server http://{}", server.address);
    for is_first in [true, false] {
        let ran = elsewhere(&server.folder, &play);
        assert!(
            ran.stderr.contains(FIRST) && ran.stderr.contains("Fetching") == is_first,
            "{}",
            ran.stderr
        );
    }

    for task in ["deadline now", "backup copy"] {
        server.admin(task).ok();
    }
    fs::rename(server.folder.path("data/python"), server.folder.path("lost")).unwrap();
    server.admin("final").fails(1, &[&hash_of(FIRST), "missing or damaged"]);
    fs::rename(server.folder.path("lost"), server.folder.path("data/python")).unwrap();
    server.admin("final").ok();
    assert!(server.folder.path(&format!("copy/python/{}.wasm", hash_of(FIRST))).is_file());
    let audit = elsewhere(&server.folder, "verify data/final --bots data/modules").ok();
    assert!(audit.contains(&hash_of(FIRST)));
    assert_eq!(server.page(&format!("/final/python/{}.wasm", hash_of(FIRST)), ""), file_of(FIRST));
}

#[test]
fn house_scripts_stay_the_versions_that_they_were() {
    let mut server = Server::in_folder(folder(""), "");
    let versions = |server: &Server| {
        let mut ids = Vec::from_iter(
            server.standings("", all_played(3)).iter().map(|it| it["submission"].to_string()),
        );
        ids.sort();
        ids
    };
    let before = versions(&server);
    server.folder.stand_in(talker(LATER));
    server.restart("");
    assert_eq!(versions(&server), before);
    assert_eq!(server.get("contest", "")["interpreter"], hash_of(FIRST));
}

#[test]
fn a_server_with_no_toolchain_says_so_and_loses_no_script() {
    let folder = folder("");
    let mut server = Server::by(bare(folder.tournament(SHORT, "builtin:idle"), SERVE), folder);
    assert!(server.log().contains("pip install componentize-py"));
    let ann = server.add_user("ann");
    let verdict: Value =
        serde_json::from_str(&server.arena(&ann, "submit bob --json").stdout).unwrap();
    assert!(
        verdict["status"] == "suspended"
            && verdict["reason"].to_string().contains("no Python interpreter")
    );
    server.api("GET", "interpreter", "", "").refused(409, "tell the organiser");

    server.restart("");
    server.admin(&format!("reinstate {}", verdict["id"])).ok();
    server.standings("", all_played(2));
}

#[test]
fn a_contest_keeps_no_interpreter_that_is_a_bot_or_does_not_load() {
    let folder = folder("");
    let mut check = folder.write("bot.wat", talker("a bot")).command("check bob");
    Ran::from(check.env("ARENA_INTERPRETER", "bot.wat").output().unwrap())
        .fails(1, &["ARENA_INTERPRETER: bot.wat: it is not an interpreter"]);

    folder.stand_in("(module".to_owned()).tournament(SHORT, "builtin:idle");
    let server = Server::in_folder(folder, "");
    assert!(server.arena(&server.add_user("ann"), "submit bob").stdout.contains("suspended"));
    assert_eq!(server.get("contest", "")["interpreter"], Value::Null);
}
