//! A game's hash is part of its results, which keep its file and are checked through it.

use std::fs;
use std::io::Read;

use arena_test_bots::games::{self, BOTH_DUE, FIRST_WINS};
use serde_json::{Value, json};

use super::{PLAY, folder_with, hash_of, short_game};
use crate::folder::{Folder, Ran, list, replays_of};

const BOTS: &str = "builtin:idle builtin:random";

fn edited() -> String {
    short_game() + ";; edited"
}

fn lines_of(folder: &Folder, replay: &str) -> Vec<Value> {
    let (file, mut text) = (fs::File::open(folder.path(replay)).unwrap(), String::new());
    flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// On a machine that has never seen the game.
fn elsewhere(folder: &Folder, arguments: &str) -> Ran {
    folder.command(arguments).env("ARENA_CACHE_DIR", folder.path(".cache")).output().unwrap().into()
}

#[track_caller]
fn assert_unverified(ran: Ran, cause: &str) {
    let output = ran.stdout + &ran.stderr;
    assert!(ran.status == Some(1) && output.contains(cause), "{output}");
}

#[test]
fn another_file_is_another_game_and_another_path_is_not() {
    let folder = folder_with(&short_game());
    let first = folder.tournament("game = 'game.wat'", BOTS).arena("run --json").json();
    let stored = || folder.arena("run --dry-run --json").json()["stored"].clone();
    folder.write("moved.wat", short_game()).tournament("game = 'moved.wat'", BOTS);
    assert_eq!(stored(), 4);
    folder.write("moved.wat", edited());
    assert_eq!(stored(), 0);
    assert!(folder.arena("run --dry-run").ok().contains("the game"));
    let second = folder.arena("run --json").json();
    assert_ne!(first["bouts"][0]["game_ids"], second["bouts"][0]["game_ids"]);

    for (run, game) in [(first, short_game()), (second, edited())] {
        let verify = format!("replay verify results/{} --json", replays_of(&run["bouts"][0])[0]);
        assert_eq!(elsewhere(&folder, &verify).json()["game_hash"], hash_of(&game));
    }
}

#[test]
fn results_and_sites_are_audited_through_the_file_that_they_keep() {
    let (folder, hash) = (folder_with(&short_game()), hash_of(&short_game()));
    folder.tournament("game = 'game.wat'", BOTS).arena("run").ok();
    fs::rename(folder.path("game.wat"), folder.path("mine.wat")).unwrap();
    folder.write("other.wat", edited());
    elsewhere(&folder, "publish --with-seed").ok();
    for dir in ["results", "site"] {
        assert!(elsewhere(&folder, &format!("verify {dir} --bots .")).ok().contains(&hash));
        let audit = elsewhere(&folder, &format!("verify {dir} --game mine.wat --json")).json();
        assert_eq!(audit["game_hashes"], json!([hash]));
        assert_unverified(
            folder.arena(&format!("verify {dir} --game other.wat")),
            "is not its game",
        );

        let kept = format!("{dir}/game/{hash}.wat");
        assert_unverified(
            folder.write(&kept, edited()).arena(&format!("verify {dir}")),
            "is not its game",
        );
        fs::remove_file(folder.path(&kept)).unwrap();
        assert_unverified(folder.arena(&format!("verify {dir}")), "lacks the file of its game");
    }
    folder.tournament("game = 'mine.wat'", BOTS).arena("run").ok();
    folder.arena("verify results").ok();

    folder.tournament("positions = 1\nrules.max_ticks = 5", BOTS).arena("run --out orts").ok();
    assert_unverified(folder.arena("verify orts --game mine.wat"), "built");
}

#[test]
fn a_hill_goes_on_with_a_mended_game_and_is_audited_through_both() {
    let folder = folder_with(&short_game());
    folder.tournament("game = 'game.wat'\nformat = 'dynahill'", BOTS).arena("run --runs 2").ok();
    folder.write("game.wat", edited()).arena("run").ok();
    let audit = elsewhere(&folder, "verify --json").json();
    assert_eq!(list(&audit["game_hashes"]).len(), 2);
    folder.arena("publish").ok();
    elsewhere(&folder, "verify site").ok();
}

#[test]
fn a_lone_replay_is_viewed_with_no_game_and_checked_with_its_own() {
    let folder = folder_with(&short_game());
    folder.arena(&format!("{PLAY} --replay game.replay")).ok();
    folder.write("mine.wat", short_game()).write("game.wat", edited());
    assert!(folder.arena("replay verify game.replay").ok().contains(&hash_of(&short_game())));
    assert_unverified(elsewhere(&folder, "replay verify game.replay"), "--game FILE");
    assert_unverified(
        folder.arena("replay verify game.replay --game game.wat"),
        &hash_of(&edited()),
    );
    for command in [
        "verify game.replay",
        "show game.replay --seat 0",
        "rerun game.replay builtin:random --seat 1",
    ] {
        elsewhere(&folder, &format!("replay {command} --game mine.wat")).ok();
    }
    elsewhere(&folder, "replay view game.replay --export game.html").ok();
}

#[test]
fn a_replay_has_the_pictures_as_changes_and_a_forged_one_is_found_out() {
    let dot = |x: u32| json!({"shape": "circle", "x": x, "y": 0, "radius": 1});
    let answer = |dots: &[u32]| json!({"views": [{}, {}], "picture": Value::from_iter(dots.iter().copied().map(dot))});
    let answers =
        [answer(&[1, 2, 3]), answer(&[1, 2, 3]), answer(&[1, 2, 77, 3])].map(|it| it.to_string());
    let folder = folder_with(&games::saying(&[&answers[0], &answers[1], &answers[2], FIRST_WINS]));
    folder.arena(&format!("{PLAY} --replay game.replay")).ok();
    let lines = lines_of(&folder, "game.replay");
    // The first release refuses any version but 1, before it reads another field.
    assert_eq!(lines[0]["arena_replay"], 2);
    let pictures = lines.iter().filter_map(|it| it.get("moment")).map(|it| it["picture"].clone());
    let expected = json!([[dot(1), dot(2), dot(3)], null, [[0, 2], dot(77), [2, 1]], null]);
    assert_eq!(Value::from_iter(pictures), expected);

    let mut file =
        flate2::read::GzDecoder::new(fs::File::open(folder.path("game.replay")).unwrap());
    let text = std::io::read_to_string(&mut file).unwrap();
    folder.write("unpacked.replay", &text).arena("replay verify unpacked.replay").ok();
    folder.write("forged.replay", text.replace("\"x\":77", "\"x\":78"));
    assert_unverified(folder.arena("replay verify forged.replay"), "picture");
}

#[test]
fn a_games_words_stay_text_on_every_page() {
    let markup = "<script>alert(1)</script><img src=x onerror=alert(2)>";
    let rules = format!(
        "# Aim\n\n**Win.** {markup} [here](javascript:alert(3)) ![a](https://example.org/a.png)"
    );
    let description = json!({"name": markup, "tick": markup, "summary": markup, "seats": [2, 2], "rules": rules, "settings": {markup: markup}});
    let result =
        json!({"result": {"ranks": [1, 2], "reason": format!("{{0}} {markup} \u{1b}[2J {{9}}")}});
    let folder =
        folder_with(&games::module(&description.to_string(), &[BOTH_DUE, &result.to_string()], ""));
    assert!(!folder.arena(PLAY).ok().contains('\u{1b}'));
    folder.tournament("game = 'game.wat'", BOTS).arena("run").ok();
    folder.arena("publish").ok();
    let pages = folder.files("site").into_iter().filter(|(name, _)| name.ends_with(".html"));
    for (name, page) in pages.map(|(name, page)| (name, String::from_utf8(page).unwrap())) {
        for live in ["<script>alert", "<img src=x", "href=\"javascript:", "src=\"https:"] {
            assert!(!page.contains(live), "{name} has {live}");
        }
        assert!(name != "rules.html" || page.contains("<strong>Win.</strong> &lt;script&gt;"));
        assert!(!name.starts_with("bouts/") || page.contains("&lt;img src=x"), "{name}");
    }
}
