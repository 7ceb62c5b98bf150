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
        let games_played =
            |server: &Server| server.get("queue", "")["games_played"].as_u64().unwrap();
        let (address, games) = (server.address.clone(), games_played(&server));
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
                let has_played = games_played(&server) > games;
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
    crate::folder::signal("TERM", server.child.id());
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

/// A server that has been backed up to `backup`, has played on and has then been killed. Also gives
/// its users and its games at the backup.
fn killed_after_a_backup() -> (Server, [Value; 2]) {
    let mut server = Server::start(&format!("{SHORT}{BUSY}"), "builtin:idle builtin:random");
    server.add_user("ann");
    server.standings("", all_played(2));
    server.settle();
    server.admin("backup backup").ok();
    let then = users_and_games(&server);
    server.add_user("bob");
    server.admin("resume").ok();
    wait_for("more games", || (users_and_games(&server)[1] != then[1]).then_some(()));
    server.kill();
    assert!(server.folder.path("data/server.db-wal").metadata().unwrap().len() > 0);
    (server, then)
}

fn users_and_games(server: &Server) -> [Value; 2] {
    let status = server.admin("status --json").json();
    [status["users"].clone(), status["games_played"].clone()]
}

#[test]
fn a_backup_that_is_copied_over_a_killed_servers_folder_is_not_undone_by_its_log() {
    let (server, then) = killed_after_a_backup();
    for (name, contents) in server.folder.files("backup") {
        server.folder.write(&format!("data/{name}"), contents);
    }
    assert_eq!(users_and_games(&server), then);
}

#[test]
fn restore_puts_a_backup_in_place_and_keeps_what_was_there() {
    let (mut server, then) = killed_after_a_backup();
    let backup = server.folder.files("backup");
    assert_eq!(
        backup["tournament.toml"],
        std::fs::read(server.folder.path("tournament.toml")).unwrap()
    );
    server.admin("restore nowhere").fails(2, &["not a backup"]);
    server.admin("restore data").fails(2, &["the data folder itself"]);
    server.folder.write("torn/server.db", &backup["server.db"][..5000]);
    server.admin("restore torn").fails(2, &["damaged"]);

    server.admin("restore backup").ok();
    assert_eq!(users_and_games(&server), then);
    assert_eq!(list(&server.admin("--data data/replaced-1 users --json").json()["users"]).len(), 2);
    server.folder.write("data/server.db", "ruined");
    server.admin("restore backup").ok();
    server.restart("");
    server.standings("", all_played(2));
    server.admin("restore backup").fails(2, &["stop that first"]);
    assert!(users_and_games(&server) == then && server.folder.files("backup") == backup);
}

#[test]
#[cfg(target_os = "linux")]
fn an_upload_is_checked_after_the_servers_file_has_been_replaced() {
    let folder = crate::folder::Folder::new();
    folder.tournament(SHORT, "");
    let setup = format!("cp {} ./arena; exec ./arena \"$@\"", crate::folder::ARENA);
    let mut command = folder.command_after(&setup, super::server::SERVE);
    command.env("ARENA_CACHE_DIR", folder.path("cache"));
    let server = Server::by(command, folder);
    std::fs::remove_file(server.folder.path("arena")).unwrap();
    server.folder.write("arena", "another version");
    assert_eq!(server.submit(&server.add_user("ann"), &talker("hello"))["status"], "accepted");
}
