//! Crashes, backups and stopping.

use std::io::Write;
use std::sync::Mutex;

use serde_json::Value;

use super::server::{
    MULTIPART, Reply, SHORT, Server, all_played, begin, multipart, talker, wait_for,
};
use crate::folder::list;

const BUSY: &str =
    "server = { interval_seconds = 0, ladder_bouts = 10000, uploads_per_hour = 9999 }";

#[test]
fn a_kill_loses_no_acknowledged_upload_and_counts_no_bout_twice() {
    let mut server = Server::start(&format!("{SHORT}{BUSY}"), "a=builtin:idle b=builtin:idle");
    let (token, acknowledged) = (server.add_user("ann"), Mutex::new(Vec::new()));
    for round in 1..=4 {
        let (address, games) =
            (server.address.clone(), server.get("queue", "")["games_played"].as_u64());
        let upload = |number: usize| {
            let bot = talker(&format!("round {round}, upload {number}"));
            let body = multipart(&[("bot", &bot)]);
            let mut stream =
                begin(&address, "POST /api/v1/submissions", &token, &[MULTIPART], body.len())?;
            stream.write_all(body.as_bytes()).ok()?;
            let id = serde_json::from_slice::<Value>(&Reply::read(stream)?.body).ok()?["id"]
                .as_u64()
                .unwrap();
            acknowledged.lock().unwrap().push((id, bot));
            std::thread::sleep(std::time::Duration::from_millis(20));
            Some(())
        };
        std::thread::scope(|scope| {
            scope.spawn(|| (0..).map_while(upload).count());
            wait_for("uploads and games", || {
                let has_played = server.get("queue", "")["games_played"].as_u64() > games;
                (has_played && acknowledged.lock().unwrap().len() > 3 * round).then_some(())
            });
            server.kill();
        });
        server.restart("");
    }
    for (id, bot) in acknowledged.into_inner().unwrap() {
        assert_eq!(server.verdict(&token, &serde_json::json!({"id": id}))["status"], "accepted");
        assert_eq!(server.api("GET", &format!("submissions/{id}/bot"), &token, "").text(), bot);
    }
    server.api("POST", "me/withdraw", &token, "").json();
    server.standings("", all_played(2));
    server.settle();

    let database = rusqlite::Connection::open(server.folder.path("data/server.db")).unwrap();
    let count = |query| database.query_one(query, [], |row| row.get::<_, u32>(0)).unwrap();
    let between_house_bots =
        count("SELECT count(DISTINCT id) FROM bouts WHERE record NOT LIKE '%\"ann\"%'");
    assert_eq!(server.get("standings", "")["standings"][0]["ties"], between_house_bots);
    let games = 2 * count("SELECT count(DISTINCT id) FROM bouts");
    let replays =
        server.folder.files("data/replays").into_keys().filter(|it| it.ends_with(".replay"));
    assert_eq!(
        (server.get("queue", "")["games_played"].clone(), replays.count()),
        (games.into(), games as usize)
    );
}

#[test]
fn a_restored_backup_serves_the_same_standings() {
    let mut server = Server::start(&format!("{SHORT}{BUSY}"), "builtin:idle builtin:random");
    let token = server.add_user("ann");
    let submission = server.submit(&token, &talker("hello"));
    server.standings("", all_played(3));
    server.admin("backup busy").ok();
    server.settle();
    server.admin("backup still").ok();
    server.admin("backup still").fails(2, &["exists already"]);
    server.admin("backup data/inside").fails(2, &["outside the data folder"]);
    let before = ["standings", "bouts", "contest"].map(|it| server.get(it, ""));

    std::fs::rename(server.folder.path("data"), server.folder.path("lost")).unwrap();
    server.restart("--data still");
    assert_eq!(["standings", "bouts", "contest"].map(|it| server.get(it, "")), before);
    server.admin("--data busy pause").ok();
    server.restart("--data busy");
    assert_eq!(
        server.api("GET", &format!("submissions/{}/bot", submission["id"]), &token, "").text(),
        talker("hello")
    );
    for game in list(&server.get("bouts", "")["bouts"]).iter().flat_map(|it| list(&it["game_ids"]))
    {
        let replay = server.api("GET", &format!("games/{}/replay", game.as_str().unwrap()), "", "");
        server.folder.write("game.replay", replay.body).arena("replay verify game.replay").ok();
    }
}

#[cfg(unix)]
#[test]
fn on_sigterm_it_finishes_an_upload_and_its_log_is_json() {
    let mut server = Server::start(SHORT, "builtin:idle");
    let (token, body) = (server.add_user("ann"), multipart(&[("bot", &talker("hello"))]));
    let mut stream =
        server.begin("POST", "/api/v1/submissions", &token, &[MULTIPART], body.len()).unwrap();
    stream.write_all(&body.as_bytes()[..500]).unwrap();
    wait_for("the draft", || server.folder.files("data/drafts").pop_first());
    std::process::Command::new("sh")
        .args(["-c", &format!("kill {}", server.child.id())])
        .status()
        .unwrap();
    let log = || std::fs::read_to_string(server.folder.path("log")).unwrap();
    wait_for("the signal", || log().find("stopping"));
    stream.write_all(&body.as_bytes()[500..]).unwrap();
    assert_eq!(Reply::read(stream).unwrap().status, 202);
    assert!(server.child.wait().unwrap().success());

    let lines: Vec<Value> = log().lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert!(
        lines.iter().any(|it| it["path"] == "/api/v1/submissions" && it["status"] == 202)
            && !log().contains(&token)
    );
    server.restart("");
    server.standings("", all_played(2));
}
