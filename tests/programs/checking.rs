//! `arena game check`.

use arena_test_bots::games::{self, BOTH_DUE, DESCRIPTION, FIRST_WINS};
use serde_json::Value;

use super::{folder_with, short_game};
use crate::folder::list;
use crate::wat;

const FOR_TWO: &str =
    r#"{"name":"canned","summary":"It knows its lines","seats":[2,2],"rules":"Go first"}"#;
const CHECK: &str = "game check game.wat --games 100";

#[test]
fn a_sound_game_passes_with_warnings_of_a_fixed_start_and_of_a_favoured_seat() {
    let folder = folder_with(&games::module(FOR_TWO, &[BOTH_DUE, BOTH_DUE, FIRST_WINS], ""));
    insta::assert_snapshot!(folder.arena(CHECK).ok());
    let report = folder.arena(&format!("{CHECK} --json")).json();
    assert!(report["passed"] == true && list(&report["warnings"]).len() == 2, "{report}");
}

#[test]
#[ignore = "needs componentize-py"]
fn a_starter_that_cannot_play_gets_a_warning() {
    for (starter, is_sound) in
        [("def choose(view): pass", false), ("import arena; arena.run(str)", true)]
    {
        let description =
            FOR_TWO.replace('}', &format!(r#","starters":{{"python":"{starter}"}}}}"#));
        let folder = folder_with(&games::module(&description, &[BOTH_DUE, FIRST_WINS], ""));
        let report = folder.arena(CHECK).ok();
        assert_eq!(report.contains("starter"), !is_sound, "{report}");
        assert_eq!(report.contains("starter would be refused"), !is_sound, "{report}");
    }
}

#[test]
fn a_crash_comes_with_the_actions_that_caused_it_and_a_command_that_repeats_it() {
    let folder = folder_with(&games::module(
        FOR_TWO,
        &[BOTH_DUE, BOTH_DUE, FIRST_WINS],
        &games::crash_on_a_long_action(),
    ));
    let ran = folder.arena(&format!("{CHECK} --json"));
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    let [failure] = list(&report["failures"]) else { panic!("{report}") };
    assert!(ran.status == Some(1) && failure["bots"] == "nonsense", "{report}");
    assert!(list(&failure["moves"]).iter().any(|it| it["actions"].as_str().unwrap().len() > 10));

    let again = folder.arena(failure["command"].as_str().unwrap().strip_prefix("arena ").unwrap());
    let first_line = failure["error"].as_str().unwrap().lines().next().unwrap();
    assert!(again.status == Some(1) && again.stdout.contains(first_line), "{}", again.stdout);
}

#[test]
fn each_kind_of_failure_is_explained() {
    let crash_on_a_fault = "(if (i32.ne (i32.load8_u offset=2044 (i32.load (i32.const 8))) (i32.const 91)) (then unreachable))";
    for (game, cause) in [
        (games::module(FOR_TWO, &[BOTH_DUE], ""), "had not ended after 10"),
        (
            games::module(FOR_TWO, &[BOTH_DUE, FIRST_WINS], &games::on_tick(0, crash_on_a_fault)),
            "bots that crash",
        ),
        (games::module(FOR_TWO, &[r#"{"backdrop":[{}]}"#], ""), "`backdrop`"),
        // It says that it takes four seats, and answers for two.
        (short_game(), "in 4 seats"),
        (wat::polite(), "a bot, and not a game"),
    ] {
        let ran = folder_with(&game).arena(CHECK);
        assert!(
            ran.status == Some(1) && ran.stdout.contains(cause),
            "{}{}",
            ran.stdout,
            ran.stderr
        );
    }
    folder_with(DESCRIPTION).arena("game check lost.py").fails(2, &["no such file"]);
}

#[test]
fn game_new_writes_each_language_and_overwrites_nothing() {
    let folder = crate::folder::Folder::new();
    for (language, file) in [
        ("python", "game.py"),
        ("rust", "src/main.rs"),
        ("go", "game.go"),
        ("c", "game.c"),
        ("ts", "game.ts"),
    ] {
        let command = format!("game new {language} --lang {language}");
        assert!(folder.arena(&command).ok().contains("arena game check"));
        assert!(folder.path(language).join(file).is_file());
        folder.arena(&command).fails(2, &["not empty"]);
    }
}
