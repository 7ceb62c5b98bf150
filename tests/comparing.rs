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
    let run = |seed: u32, jobs: u32| {
        folder().arena(&format!("compare builtin:rush builtin:tanks --set rules.max_ticks=3000 --elo0 -150 --elo1 150 --alpha 0.01 --beta 0.01 --seed {seed} --json --jobs {jobs}")).json()
    };
    // The positions follow from the bots' bytes too, so which seed gives a mixed record can change.
    let (seed, verdict) = (4..24)
        .map(|seed| (seed, run(seed, 1)))
        .find(|(_, it)| it["wins"] != 0 && it["losses"] != 0 && it["verdict"] != "undecided")
        .unwrap();
    assert_eq!(run(seed, 5), verdict);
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

#[test]
fn bots_whose_files_have_one_name_are_called_after_their_folders() {
    let folder = Folder::new();
    ["new/bot.wat", "v1/bot.wat", "v1/x.wat", "v2/x.wat"]
        .iter()
        .for_each(|name| _ = folder.write(name, polite()));
    let report = folder.arena("gauntlet new/bot.wat --against v1/bot.wat v1/x.wat v2/x.wat --positions 1 --set rules.max_ticks=1 --json").json();
    let names = crate::folder::list(&report["opponents"]).iter().chain([&report["total"]]);
    assert_eq!(Vec::from_iter(names.map(|it| &it["name"])), ["v1", "v1/x", "v2/x", "new"]);
}

#[test]
fn the_replays_of_just_the_bouts_that_count_are_kept_and_never_overwritten() {
    let folder = folder();
    let compare = "compare polite.wat traps.wat --out kept --jobs 4 --json";
    assert_eq!(folder.arena(compare).json()["bouts"], 23);
    assert_eq!(folder.files("kept").keys().filter(|it| it.ends_with(".replay")).count(), 46);
    assert!(
        folder
            .arena("replay verify kept/1-traps-0022-2.replay")
            .ok()
            .contains("polite (seat 1) wins")
    );
    folder.arena(compare).fails(2, &["kept: it is not empty"]);

    folder.arena("gauntlet builtin:naive --against builtin:naive builtin:planner --game restocker --positions 1 --out solo").ok();
    assert_eq!(folder.files("solo").keys().filter(|it| it.ends_with(".replay")).count(), 3);
    folder.arena("replay export solo kept").fails(2, &["export them separately"]);
}

#[test]
fn the_charts_of_many_games_are_exported_as_one_table() {
    let folder = folder();
    folder.write("=x.wat", polite());
    folder.arena("gauntlet builtin:rush --against =x.wat --positions 1 --set rules.max_ticks=2 --out kept").ok();
    let table = folder.arena("replay export kept").ok();
    let rows = Vec::from_iter(table.lines().map(|it| it.rsplit_once(',').unwrap().0));
    assert_eq!(rows.len(), 1 + 2 * 3 * 2);
    assert_eq!(
        [rows[0], rows[1], rows[2], rows[11]],
        [
            "game,tick,seat,bot,minerals,army,score",
            "kept/1-_x-0000-1.replay,0,0,rush,600,0,1200",
            "kept/1-_x-0000-1.replay,0,1,'=x,600,0,1200",
            "kept/1-_x-0000-2.replay,2,0,'=x,600,0,1200"
        ]
    );
    folder.arena("replay export polite.wat").fails(2, &["polite.wat"]);
}

#[test]
fn a_replay_shows_full_views_and_the_whole_state() {
    let folder = Folder::new();
    folder
        .arena("play builtin:champion builtin:rush --set rules.max_ticks=9 --replay g.replay")
        .ok();
    let show = |flags: &str| folder.arena(&format!("replay show g.replay --tick 8 {flags}"));
    let own = |objects: &serde_json::Value| {
        crate::folder::list(objects).iter().filter(|it| it["kind"] == "worker").count()
    };
    assert_eq!(own(&show("").json()["view"]["objects"]), 0);
    let full = show("--full").json();
    assert!(
        own(&full["view"]["objects"]) == 6
            && crate::folder::list(&full["view"]["tiles"]).len() > 100
    );
    assert_eq!(own(&show("--state").json()["state"]["things"]), 12);
    folder.arena("replay show g.replay --state --tick 10").fails(2, &["ended at tick 9"]);
}

#[test]
fn advice_names_a_settings_table_and_a_files_folder() {
    let folder = Folder::new();
    folder.write("bots/mine.wat", polite());
    for (arguments, words) in [
        ("bots/mine.wat --set max_ticks=3", "`rules.max_ticks`"),
        ("bots/mine.wat --set fuel_per_tick=3", "`limits.fuel_per_tick`"),
        ("bots/mien.wat", "did you mean `bots/mine.wat`?"),
    ] {
        folder.arena(&format!("play builtin:idle {arguments}")).fails(2, &[words]);
    }
}
