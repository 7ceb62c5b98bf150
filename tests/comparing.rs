//! `arena compare` and `arena gauntlet`.

use serde_json::json;

use crate::folder::Folder;
use crate::wat::{module, polite};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("polite.wat", polite()).write("traps.wat", module("", "unreachable"));
    folder
}

fn compare(arguments: &str) -> crate::folder::Ran {
    folder().arena(&format!("compare {arguments} --set rules.max_ticks=3"))
}

#[test]
fn all_wins_all_losses_and_all_ties_end_promptly_with_a_true_statement() {
    let runs = [
        "polite.wat traps.wat",
        "traps.wat polite.wat",
        "polite.wat polite.wat --elo0 -5 --elo1 5",
        "polite.wat traps.wat --max-bouts 3",
    ];
    insta::assert_snapshot!(runs.map(|arguments| compare(arguments).ok()).join("----\n"));
}

#[test]
fn the_number_of_jobs_cannot_change_the_verdict() {
    let run = |jobs: u32| {
        folder().arena(&format!("compare builtin:rush builtin:tanks --set rules.max_ticks=3000 --elo0 -150 --elo1 150 --alpha 0.01 --beta 0.01 --seed 3 --json --jobs {jobs}")).json()
    };
    let verdict = run(1);
    assert!(
        verdict["wins"] != 0 && verdict["losses"] != 0 && verdict["verdict"] != "undecided",
        "{verdict}"
    );
    assert_eq!(run(5), verdict);
}

#[test]
fn the_hypotheses_are_checked() {
    compare("polite.wat traps.wat --elo0 10 --elo1 10")
        .fails(2, &["--elo1: `elo1` is 10, but must be from 11"]);
    compare("polite.wat traps.wat --alpha NaN").fails(2, &["--alpha"]);
}

#[test]
fn gauntlet_scores_a_bot_against_each_of_a_field() {
    let gauntlet = |flag: &str| {
        folder().arena(&format!("gauntlet polite.wat --against traps.wat builtin:idle builtin:rush --positions 2 --set rules.max_ticks=100 {flag}"))
    };
    insta::assert_snapshot!(gauntlet("").ok());
    assert_eq!(
        gauntlet("--json").json()["total"],
        json!({"name": "polite", "points": 3.0, "wins": 2, "ties": 2, "losses": 2})
    );
}

#[test]
fn a_lost_bout_can_be_played_again_with_the_flags_that_are_printed() {
    let short = "--game restocker";
    let text = folder()
        .arena(&format!("compare builtin:naive builtin:planner {short} --max-bouts 3"))
        .ok();
    let flags = text.split_once("and: ").unwrap().1.split_once(" --view").unwrap().0;
    let score = |bot| {
        let game = folder().arena(&format!("play builtin:{bot} {short} {flags} --json")).json();
        game["seats"][0]["score"].as_f64().unwrap()
    };
    assert!(score("naive") < score("planner"));
}
