//! `arena check`.

use crate::folder::{Folder, list};
use crate::wat::{component, module, polite, repeat, wasi};

fn check(source: &str, flags: &str) -> crate::folder::Ran {
    Folder::new().write("bot.wat", source).arena(&format!("check bot.wat {flags}"))
}

#[test]
fn a_sound_bot_is_admitted_with_its_fuel_against_the_limits() {
    insta::assert_snapshot!(check(&polite(), "").ok());
    let report = check(&component(""), "--json").json();
    assert_eq!(
        (&report["status"], &report["module"]["component"]),
        (&"accepted".into(), &true.into())
    );
    assert!(
        report["trial"]["ticks"] == 600
            && report["trial"]["seats"][0]["fuel"]["start"].as_u64() > Some(0)
    );
}

#[test]
fn a_refusal_exits_1_and_explains_itself() {
    let opens_a_file =
        module(&wasi("path_open", "i32 i32 i32 i32 i32 i64 i64 i32 i32"), "unreachable");
    let cases = [
        ("\x7fELF".to_owned(), "refused: it is a native Linux executable"),
        (module(r#"(import "wbg" "__wbg_log" (func))"#, ""), "built for a browser"),
        (r#"(module (func (export "_initialize")))"#.to_owned(), "it is a library"),
        (
            module("", "(drop (call $read_line))"),
            "in the trial game it had a fault at tick 0 (protocol): waits on stdin",
        ),
        (opens_a_file, "It imports functions for files"),
        (
            module(&wasi("sock_accept", "i32 i32 i32"), "unreachable"),
            "It imports functions for sockets",
        ),
    ];
    for (source, words) in cases {
        let ran = check(&source, "");
        assert!(ran.status == Some(1) && ran.stdout.contains(words), "{}", ran.stdout);
        let report: serde_json::Value =
            serde_json::from_str(&check(&source, "--json").stdout).unwrap();
        assert!(report["status"] == "refused" && report["reason"].is_string());
    }
    Folder::new().arena("check nothing.wasm").fails(2, &["no such file"]);
}

#[test]
fn the_contests_own_limits_apply_and_missed_ticks_are_pointed_out() {
    let slow = module("", &repeat(50_000, ""));
    assert!(!check(&slow, "").ok().contains("missed"));
    assert!(
        check(&slow, "--set limits.fuel_per_tick=100000").ok().contains("ticks for lack of fuel")
    );
    assert_eq!(check(&slow, "--set limits.fuel_per_tick=1000").status, Some(1));
}

#[test]
fn a_build_that_is_older_than_its_source_is_pointed_out() {
    let folder = Folder::new();
    folder.write("mine/bot.py", "").write("mine/bot.wasm", polite());
    assert_eq!(folder.arena("check mine/bot.wasm").stderr, "");
    let build = std::fs::File::options().append(true).open(folder.path("mine/bot.wasm")).unwrap();
    build.set_modified(std::time::UNIX_EPOCH).unwrap();
    for command in ["check", "play builtin:idle --set rules.max_ticks=1"] {
        folder.arena(&format!("{command} mine/bot.wasm")).fails(0, &["older than its bot.py"]);
    }
}

#[test]
fn the_trial_game_has_the_contests_own_seats() {
    let folder = Folder::new();
    folder.write("polite.wat", polite()).write("four.toml", "game = 'delivery'\nseats = 4");
    let check = folder.arena("check polite.wat --config four.toml --json").json();
    let names = Vec::from_iter(list(&check["trial"]["seats"]).iter().map(|it| &it["name"]));
    assert_eq!(names, ["polite", "courier", "courier", "courier"]);
}

#[test]
fn admission_never_fails_because_of_the_opponent() {
    let folder = Folder::new();
    let nano = "game = 'corewar'\n[rules]\ncore_size = 80\ncycles = 800\nlength = 5\ndistance = 5";
    folder
        .write("nano.toml", nano)
        .write("imp.red", ";redcode-94\nmov 0, 1\n")
        .write("long.red", format!(";redcode-94\n{}", "mov 0, 1\n".repeat(6)));
    folder.arena("check imp.red --config nano.toml").ok();
    assert!(folder.arena("check long.red --config nano.toml").stdout.contains("is refused"));

    // The built-in opponent needs more memory than this.
    folder.write("polite.wat", polite());
    assert!(
        folder.arena("check polite.wat --set limits.memory_mb=1").ok().contains("against itself")
    );
}
