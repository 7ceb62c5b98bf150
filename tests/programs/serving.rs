//! A contest whose game is a program.

use std::fs;

use arena_test_bots::games::{self, DESCRIPTION};
use serde_json::json;

use super::{folder_with, fragile_game, hash_of, short_game, spoiler};
use crate::folder::{Ran, list};
use crate::serving::server::{Server, all_played, wait_for};
use crate::wat;

fn serve(game: &str, settings: &str, house_bots: &str) -> Server {
    let folder = folder_with(game);
    let settings = format!("game = 'game.wat'\npositions = 1\n{settings}");
    folder.write("spoiler.wat", spoiler()).tournament(&settings, house_bots);
    Server::in_folder(folder, "")
}

#[test]
fn contestants_need_only_the_address_and_the_final_keeps_the_game() {
    let (mut server, hash) = (serve(&short_game(), "", "builtin:random"), hash_of(&short_game()));
    let ann = server.add_user("ann");
    assert_eq!(server.get("contest", "")["program"]["blake3"], hash);
    assert_eq!(server.api("GET", "game", "", "").text(), short_game());
    assert!(server.page("/rules.html", "").contains("It knows its lines"));

    fs::remove_file(server.folder.path("game.wat")).unwrap();
    server.folder.write("bot.wat", wat::polite());
    for command in
        ["new mine --lang c", "play bot.wat builtin:random", "check bot.wat", "submit bot.wat"]
    {
        let mut command =
            server.folder.command(&format!("{command} --server http://{}", server.address));
        command.env("ARENA_TOKEN", &ann).env("ARENA_CACHE_DIR", server.folder.path(".cache"));
        Ran::from(command.output().unwrap()).ok();
    }
    server.standings("", all_played(2));
    server.kill();
    for task in ["deadline now", "final", "marks marks", "backup copy"] {
        server.admin(task).ok();
    }
    assert!(server.folder.arena("verify data/final --bots data/modules").ok().contains(&hash));
    assert!(server.folder.path(&format!("copy/game/{hash}.wat")).is_file());

    // The deadline has frozen the game.
    server.folder.write("game.wat", fragile_game());
    server.restart("");
    assert_eq!(server.api("GET", "game", "", "").text(), short_game());
    assert_eq!(server.page(&format!("/final/game/{hash}.wat"), ""), short_game());
}

#[test]
fn the_game_of_a_private_contest_is_private_and_a_built_in_one_has_no_file() {
    let server = serve(&short_game(), "server.private = true", "");
    assert_eq!(server.api("GET", "game", "", "").status, 401);
    assert_eq!(server.api("GET", "game", &server.add_user("ann"), "").text(), short_game());
    Server::start("", "").api("GET", "game", "", "").refused(404, "built into arena");
}

#[test]
fn the_organiser_sees_who_was_playing_when_the_game_broke_down() {
    for format in ["round-robin", "dynahill"] {
        let settings = format!("format = '{format}'\nserver.interval_seconds = 0");
        let mut server =
            serve(&fragile_game(), &settings, "builtin:idle builtin:random spoiler.wat");
        let errors = |server: &Server| server.admin("status --json").json()["game_errors"].clone();
        let seen = wait_for("two errors", || {
            Some(errors(&server)).filter(|it| it["latest"][1].is_object())
        });
        assert_eq!(seen["by_entrant"]["spoiler"], seen["bouts"]);
        assert!(seen["latest"][0]["error"].as_str().unwrap().contains("To see it again"));
        let page = server.page("/organiser", &server.add_user("teacher --organiser"));
        assert!(page.contains("The game broke down") && page.contains("unreachable"));
        assert!(server.admin("status").ok().contains("spoiler was in"));
        let standings =
            server.standings("", |all| all.iter().filter(|it| it["games"] != 0).count() == 2);
        assert!(standings.iter().all(|it| it["faults"] == 0));

        server.folder.write("game.wat", short_game());
        server.restart("");
        server.standings("", all_played(3));
        assert!(errors(&server).is_null());
    }
}

#[test]
fn an_upload_that_meets_an_error_of_the_game_is_checked_again_once_that_is_mended() {
    let mut server = serve(&fragile_game(), "", "builtin:idle");
    let ann = server.add_user("ann");
    let upload = server.submit(&ann, &spoiler());
    assert_eq!(upload["status"], "suspended");
    assert_eq!(
        server.admin("status --json").json()["game_errors"]["by_entrant"],
        json!({"ann": 1})
    );

    server.admin("deadline now").ok();
    let for_three = DESCRIPTION.replace("[2,4]", "[3,3]");
    server.folder.write("game.wat", games::module(&for_three, &["{}"], ""));
    server.restart("");
    assert!(server.admin("status").ok().contains("The edit is ignored"), "it takes other seats");
    server.folder.write("game.wat", short_game());
    server.restart("");
    assert_eq!(server.verdict(&ann, &upload)["status"], "accepted");
}

#[test]
fn a_game_that_breaks_the_final_can_be_mended_in_the_open() {
    let mut server = serve(&fragile_game(), "", "builtin:idle builtin:random spoiler.wat");
    server.admin("deadline now").ok();
    server.admin("final").fails(1, &["unreachable", "spoiler", "Mend the game's file"]);
    server.api("GET", "final", "", "").refused(404, "");

    server.folder.write("game.wat", short_game());
    server.restart("");
    assert_eq!(list(&server.admin("final --json").json()["bouts"]).len(), 3);
    let broken = hash_of(&fragile_game());
    assert_eq!(server.get("contest", "")["replaced_games"], json!([broken]));
    assert!(server.page("/rules.html", "").contains(&broken));
    assert!(server.page("/final/rules.html", "").contains(&broken));
    let audit = server.folder.arena("verify data/final").ok();
    assert!(audit.contains(&hash_of(&short_game())) && audit.contains(&broken));
}
