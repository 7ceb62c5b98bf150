//! The live ladder in both formats.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::server::{SHORT, Server, all_played, names, talker, wait_for};
use crate::folder::list;
use crate::wat;

#[test]
fn every_bout_has_a_fresh_position_and_a_replay_that_verifies() {
    let server = Server::start(
        &format!("{SHORT}server = {{ ladder_bouts = 4, interval_seconds = 9999 }}"),
        "builtin:idle",
    );
    let token = server.add_user("ann");
    server.submit(&token, &talker("hello"));
    let standings = server.standings("", |all| all.len() == 2 && all[0]["ties"] == 4);
    let ann = standings.iter().find(|it| it["name"] == "ann").unwrap();
    assert_eq!(
        (&ann["rank"], &ann["points"], &ann["rating"]["elo"], &ann["owner"]),
        (&json!(1), &json!(2.0), &json!(1500), &json!("ann"))
    );

    let (bouts, mut checksums) = (server.get("bouts", ""), BTreeSet::new());
    for bout in list(&bouts["bouts"]) {
        let replay = server.api(
            "GET",
            &format!("games/{}/replay", bout["game_ids"][0].as_str().unwrap()),
            "",
            "",
        );
        let verified = server
            .folder
            .write("game.replay", replay.body)
            .arena("replay verify game.replay --json")
            .json();
        assert_eq!(verified["game"]["checksum"], bout["games"][0]["checksum"]);
        checksums.insert(verified["game"]["checksum"].to_string());
    }
    assert_eq!(checksums.len(), 4);
}

#[test]
fn unrated_bouts_count_for_nothing_and_are_limited() {
    let server = Server::start(&format!("{SHORT}server.unrated_per_day = 2"), "");
    let token = server.add_user("ann");
    let path = format!("submissions/{}/unrated", server.submit(&token, &talker("hello"))["id"]);
    let ask = |opponent: &str| {
        server.api("POST", &path, &token, &json!({"opponents": [opponent]}).to_string())
    };
    ask("nobody").refused(400, "neither on the ladder");
    ask("builtin:idle").json();
    ask("ANN").json();
    ask("ann").refused(429, "2 unrated bouts a day");
    let me = wait_for("both bouts", || {
        Some(server.get("me", &token)).filter(|it| list(&it["bouts"]).len() == 2)
    });
    for request in list(&me["unrated"]) {
        let bout = request["bout"].as_str().unwrap();
        assert_eq!(server.get(&format!("bouts/{bout}"), "")["rated"], false);
        assert!(server.page(&format!("/bouts/{bout}.html"), "").contains("Unrated"));
    }
    server.settle();
    assert_eq!(server.get("standings", "")["standings"][0]["games"], 0);
}

#[test]
fn a_version_that_trips_the_watchdog_is_suspended_and_both_are_told() {
    let settings = "positions = 1\nrules.max_ticks = 700\nlimits = { fuel_per_tick = 1e12, watchdog_seconds = 2 }";
    let server = Server::start(settings, "builtin:idle");
    let [slow, polite, organiser] = ["ann", "bob", "eve --organiser"].map(|it| server.add_user(it));
    // It behaves for as long as the trial game lasts.
    let submission = server.submit(&slow, &wat::after(650, &wat::forever("")));
    let path = format!("submissions/{}", submission["id"]);
    wait_for("the suspension", || {
        (server.get(&path, &slow)["status"] == "suspended").then_some(())
    });
    for told in [
        server.page("/users/1", &slow),
        server.page("/organiser", &organiser),
        server.admin("status").ok(),
    ] {
        assert!(told.contains("suspended") && told.contains("watchdog_seconds"), "{told}");
    }
    assert!(list(&server.get("me", &slow)["bouts"]).is_empty());

    server.submit(&polite, &wat::polite());
    server.standings("", |all| names(all) == ["bob", "idle"] && all_played(2)(all));
    server.settle();
    server.admin(&format!("reinstate {}", submission["id"])).ok();
    server.standings("", |all| all.len() == 3);
    server.admin("resume").ok();
    server.standings("", |all| all.len() == 2);
    server.admin("deadline now").ok();
    server.admin("final").fails(2, &["ann (submission", "--skip-suspended"]);
    assert_eq!(server.admin("final --skip-suspended --json").json()["refused"][0]["name"], "ann");
}

#[test]
fn disk_use_stays_within_its_bound_and_the_standings_keep_their_bouts() {
    let settings = "server = { ladder_bouts = 5, interval_seconds = 0, replay_mb = 1 }";
    let server = Server::start(&format!("{SHORT}{settings}"), "a=builtin:idle b=builtin:idle");
    wait_for("many games", || {
        server.get("queue", "")["games_played"].as_u64().filter(|&it| it > 400)
    });
    server.settle();
    // Each bout takes three blocks of 4 KiB.
    assert_eq!(
        wait_for("pruning", || Some(
            server.folder.path("data/replays").read_dir().unwrap().count()
        )
        .filter(|&it| it <= 170)),
        170
    );
    assert_eq!(server.get("standings", "")["standings"][0]["ties"], 5);
}

#[test]
fn on_a_hill_each_upload_is_a_new_entry_at_the_bottom() {
    let settings = "game = 'corewar'\nformat = 'dynahill'\nrules.rounds = 4\nserver = { interval_seconds = 1, entries_per_contestant = 2 }";
    let mut server = Server::start(settings, "builtin:stone builtin:paper");
    let [token, _] = ["ann", "goose"].map(|it| server.add_user(it));
    server.standings("", all_played(2));
    server.settle();
    server.folder.write("duck.red", ";redcode-94\n;name Stone\n;author Someone else\ndat 0, 0\n");
    let first = server.arena(&token, "submit duck.red --json").json();
    assert!(
        server.arena(&token, "submit duck.red --name Goose").ok().contains("public once it plays")
    );
    server.upload(&token, &[("bot", "jmp 0")]).refused(409, "retire one first");

    server.admin("resume").ok();
    let standings = server.standings("", all_played(4));
    let owned: Vec<Value> = standings.iter().filter(|it| it["owner"] == "ann").cloned().collect();
    assert_eq!(names(&owned), ["Goose 2", "Stone 2"]);
    assert!(
        owned
            .iter()
            .all(|it| it["previous_rank"].as_u64() > Some(2) && it["rank"].as_u64() > Some(2))
    );
    assert!(server.page("/", "").contains("Kings of the Hill"));

    server.api("POST", &format!("submissions/{}/retire", first["id"]), &token, "").json();
    server
        .api("POST", &format!("submissions/{}/activate", first["id"]), &token, "")
        .refused(409, "cannot return");
    server.standings("", |all| names(all) == ["Goose 2", "paper", "stone"]);
    server.settle();
    let before = server.get("standings", "");
    server.restart("");
    assert_eq!(server.get("standings", ""), before);
    server.admin("resume").ok();
    wait_for("another run", || {
        (server.get("standings", "")["run"].as_u64() > Some(before["run"].as_u64().unwrap()))
            .then_some(())
    });
    server.admin("deadline now").ok();
    assert_eq!(
        names(list(&server.admin("final --json").json()["standings"])),
        ["Goose 2", "paper", "stone"]
    );
    assert!(list(&server.get("final", "")["standings"]).iter().any(|it| it["owner"] == "ann"));
}

#[test]
fn a_file_that_a_server_cannot_run_is_refused() {
    let mut server = Server::start(SHORT, "");
    server.add_user("Ann");
    server.kill();
    for (settings, bots, cause) in [
        ("", "native=exec:true", "outside the sandbox"),
        ("", "ann=builtin:idle", "repeats the contestant's name"),
        ("server.deadline = 2030-01-01T10:00:00", "", "offset from UTC"),
        ("server.privat = true", "", "did you mean `private`?"),
        ("game = 'corewar'", "", "another game"),
    ] {
        server
            .folder
            .tournament(settings, bots)
            .arena("serve --listen 127.0.0.1:0")
            .fails(2, &[cause]);
    }
}
