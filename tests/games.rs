//! What holds for every game, and how strong the built-in bots of `transit` and `restocker` are.

use std::fs;

use serde_json::Value;

use crate::folder::{Folder, list, repository};
use crate::serving::server::{Server, all_played};

fn games() -> Vec<Value> {
    list(&Folder::new().arena("games --json").json()["games"]).to_vec()
}

#[test]
fn every_game_goes_through_init_run_publish_and_verify() {
    for game in games() {
        let folder = Folder::new();
        for command in [
            &format!("init --game {}", game["name"].as_str().unwrap()),
            "run",
            "publish",
            "verify site",
            "verify --bots .",
        ] {
            folder.arena(command).ok();
        }
    }
}

#[test]
fn every_game_is_served() {
    // The other two take long with their own settings, and `serving` is about them.
    for game in games().iter().filter(|it| it["name"] != "orts" && it["name"] != "corewar") {
        let folder = Folder::new();
        folder.arena(&format!("init --game {}", game["name"].as_str().unwrap())).ok();
        let server = Server::in_folder(folder, "--jobs 1");
        let token = server.add_user("ann");
        server
            .arena(&token, &format!("submit builtin:{}", game["bots"][0]["name"].as_str().unwrap()))
            .ok();
        server.standings("", all_played(3));
        let bout = server.get("me", &token)["bouts"][0]["id"].as_str().unwrap().to_owned();
        for page in
            ["/", "/users/1", &format!("/bouts/{bout}.html"), &format!("/games/{bout}-0.html")]
        {
            assert!(server.page(page, &token).contains("ann"), "{page}");
        }
    }
}

#[test]
fn the_shared_crates_name_no_game() {
    let names: Vec<String> =
        games().iter().map(|it| it["name"].as_str().unwrap().to_owned()).collect();
    let mut folders = ["sandbox", "referee", "tournament", "store", "site", "server", "cluster"]
        .map(|it| repository().join("crates").join(it).join("src"))
        .to_vec();
    let mut mentions = Vec::new();
    while let Some(path) = folders.pop() {
        if path.is_dir() {
            folders.extend(fs::read_dir(path).unwrap().map(|it| it.unwrap().path()));
            continue;
        }
        let names_a_game = |line: &&str| {
            names
                .iter()
                .any(|it| line.contains(&format!("\"{it}\"")) || line.contains(&format!("_{it}::")))
        };
        mentions.extend(
            fs::read_to_string(path)
                .unwrap()
                .lines()
                .filter(names_a_game)
                .map(|it| it.trim().to_owned()),
        );
    }
    assert_eq!(mentions, ["game: \"orts\".to_owned(),"], "only the default may");
}

#[test]
fn the_result_of_restocker_explains_each_part_of_the_grade() {
    let folder = Folder::new();
    folder
        .write("hall.txt", "\u{feff}ETC.........C..\r\n\r\nemitter 2 0 12\r\nemitter 12 0 12\r\n");
    let play = |flags: &str| {
        folder.arena(&format!(
            "play builtin:planner --game restocker --set rules.level=hall.txt {flags}"
        ))
    };
    insta::assert_snapshot!(play("").ok());
    assert_eq!(list(&play("--json").json()["seats"][0]["breakdown"]["parts"]).len(), 6);
    folder.write("hall.txt", "E.#.\n");
    play("").fails(2, &["hall.txt: line 1", "cannot be reached"]);

    folder.write("crash.wat", crate::wat::module("", "unreachable"));
    let duels = folder
        .arena("gauntlet builtin:naive --against builtin:naive crash.wat --game restocker --json")
        .json();
    assert_eq!([&duels["opponents"][0]["ties"], &duels["opponents"][1]["wins"]], [4, 4]);
}

fn seats_of(run: &Value) -> impl Iterator<Item = (usize, &Value)> {
    list(&run["bouts"])
        .iter()
        .flat_map(|it| list(&it["games"]))
        .flat_map(|it| list(&it["seats"]).iter().enumerate())
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn tycoon_wins_seven_games_in_ten_against_three_defaults_in_any_seat() {
    let bots = "builtin:tycoon a=builtin:default b=builtin:default c=builtin:default";
    let run = Folder::new()
        .tournament("game = 'transit'\nseats = 4\npositions = 200\nseed = 1", bots)
        .arena("run --json")
        .json();
    let mut wins = [0; 4];
    for (seat, record) in seats_of(&run).filter(|(_, it)| it["name"] == "tycoon") {
        assert!(record["missed_ticks"] == 0 && record["rejected_actions"] == 0, "{record}");
        wins[seat] += u32::from(record["outright"] == true);
    }
    println!("tycoon's wins of 200, by seat: {wins:?}");
    assert!(wins.iter().all(|&it| it >= 140));
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn planner_has_a_median_of_700() {
    let run = Folder::new()
        .tournament(
            "game = 'restocker'\npositions = 100\nseed = 1",
            "builtin:planner builtin:naive",
        )
        .arena("run --json")
        .json();
    let median = |name: &str| {
        let own = seats_of(&run).filter(|(_, it)| it["name"] == name && it["missed_ticks"] == 0);
        let mut scores: Vec<f64> = own.map(|(_, it)| it["score"].as_f64().unwrap()).collect();
        scores.sort_by(f64::total_cmp);
        assert_eq!(scores.len(), 100);
        (scores[49] + scores[50]) / 2.0
    };
    println!("medians: planner {:.0}, naive {:.0}", median("planner"), median("naive"));
    assert!(median("planner") >= 700.0);
}
