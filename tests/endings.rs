//! What `play` and the pages say of why a game ended, and of who beat whom.

use crate::folder::{Folder, list};
use crate::wat;

fn pages(folder: &Folder, dir: &str) -> Vec<String> {
    folder.files(dir).into_values().map(|it| String::from_utf8(it).unwrap()).collect()
}

#[test]
fn every_game_says_why_it_ended() {
    let folder = Folder::new();
    folder.write("crash.wat", wat::module("", "unreachable"));
    let games = [
        "builtin:idle builtin:idle --set rules.max_ticks=5",
        "builtin:rush builtin:idle",
        "builtin:idle crash.wat",
        "builtin:stone builtin:paper --game corewar --set rules.rounds=3",
        "builtin:default builtin:default --game transit",
        "builtin:default crash.wat --game transit",
        "builtin:quicksilver builtin:quicksilver --game delivery",
        "builtin:quicksilver crash.wat --game delivery",
        "builtin:planner --game restocker",
        "crash.wat --game restocker",
    ];
    let reasons = games.map(|game| {
        let record = folder.arena(&format!("play {game} --json")).json();
        let reason = record["reason"].as_str().unwrap();
        assert!(folder.arena(&format!("play {game}")).ok().contains(reason), "{game}");
        for seat in list(&record["seats"]).iter().filter(|it| it["breakdown"].is_object()) {
            let parts =
                list(&seat["breakdown"]["parts"]).iter().map(|it| it["points"].as_f64().unwrap());
            assert_eq!(Some(parts.sum()), seat["score"].as_f64(), "{game}");
        }
        format!("{game}\n    {reason}")
    });
    insta::assert_snapshot!(reasons.join("\n"));
}

#[test]
fn a_bout_that_a_crash_decided_says_so_and_the_fault_names_its_game() {
    let folder = Folder::new();
    folder.write("frail.wat", wat::after(900, "unreachable"));
    folder.tournament("positions = 1\nrules.max_ticks = 1000", "builtin:idle frail.wat");
    folder.arena("run").ok();
    folder.arena("publish").ok();
    let bout = &pages(&folder, "site/bouts")[0];
    assert!(bout.contains("crashed at tick") && !bout.contains("wipe-out"), "{bout}");
    assert!(pages(&folder, "site/bots").concat().contains("Position 0, game 2"));
}

#[test]
fn the_pages_of_three_seats_say_who_beat_whom() {
    let folder = Folder::new();
    let bots = "ann=builtin:tycoon bob=builtin:default cy=builtin:default";
    folder.tournament("game = 'transit'\nseats = 3\npositions = 1", bots);
    let run = folder.arena("run --json").json();
    folder.arena("publish").ok();
    let points = list(&run["standings"]).iter().map(|it| it["points"].as_f64().unwrap());
    assert_eq!(points.sum::<f64>(), 1.5);
    let board = std::fs::read_to_string(folder.path("site/index.html")).unwrap();
    assert!(
        board.contains("Beating all 2 others in a bout is 1 point")
            && !board.contains("A won bout")
    );
    let pairings = pages(&folder, "site/pairings");
    assert!(pairings.iter().all(|it| it.contains(" beat ") || it.contains("They tied.")));
    assert_eq!(pairings.iter().filter(|it| it.contains("<bdi>ann</bdi> beat")).count(), 2);
}
