//! Versions, and uploads that go wrong.

use std::io::Write;

use serde_json::{Value, json};

use super::server::{MULTIPART, Reply, SHORT, Server, all_played, multipart, names, talker};
use crate::folder::list;
use crate::wat;

fn active_versions(server: &Server, token: &str) -> Vec<Value> {
    let me = server.get("me", token);
    list(&me["submissions"])
        .iter()
        .filter(|it| it["active"] == true)
        .map(|it| it["version"].clone())
        .collect()
}

#[test]
fn an_accepted_upload_becomes_active_and_a_refused_one_changes_nothing() {
    let server = Server::start(SHORT, "builtin:idle");
    let token = server.add_user("ann");
    server
        .folder
        .write("one.wat", talker("one"))
        .write("crash.wat", wat::module("", "unreachable"));
    assert!(
        server
            .arena(&token, "submit one.wat")
            .ok()
            .contains("accepted as version 1, and plays as ann")
    );
    let refusal = server.arena(&token, "submit crash.wat --json");
    let (verdict, check) = (&refusal.stdout, server.arena("", "check crash.wat --json").stdout);
    let reason = |json: &str| {
        serde_json::from_str::<Value>(json).unwrap()["reason"].as_str().unwrap().to_owned()
    };
    assert_eq!((refusal.status, reason(verdict)), (Some(1), reason(&check)));
    assert_eq!(active_versions(&server, &token), [1]);

    let third = server.arena(&token, "submit builtin:random --json").json();
    server.standings("", |all| {
        all.iter().any(|it| it["submission"] == third["id"] && it["games"] != 0)
    });
    assert_eq!(active_versions(&server, &token), [3]);
    let id = |version: usize| server.get("me", &token)["submissions"][version - 1]["id"].clone();
    server
        .api("POST", &format!("submissions/{}/activate", id(2)), &token, "")
        .refused(409, "is refused");
    server.api("POST", &format!("submissions/{}/activate", id(1)), &token, "").json();
    assert_eq!(active_versions(&server, &token), [1]);
    assert_eq!(
        server.api("GET", &format!("submissions/{}/bot", id(1)), &token, "").text(),
        talker("one")
    );

    server.api("POST", "me/withdraw", &token, "").json();
    server.standings("", |all| names(all) == ["idle"]);
    server.arena("", "submit one.wat").fails(2, &["ARENA_TOKEN"]);
    server.arena(&token, "submit exec:true").fails(2, &["outside the sandbox"]);
    server.arena(&token, "submit none.wat").fails(2, &["none.wat"]);
}

#[test]
fn local_commands_take_the_servers_rules_and_limits() {
    let server =
        Server::start(&format!("{SHORT}limits.fuel_per_tick = 50000\nserver.private = true"), "");
    let token = server.add_user("ann");
    for command in [
        "play builtin:rush builtin:idle",
        "gauntlet builtin:rush --against builtin:idle",
        "compare builtin:idle builtin:idle",
        "check builtin:rush",
    ] {
        let by_file = server.folder.arena(&format!("{command} --json --config tournament.toml"));
        let by_server = server.arena(&token, &format!("{command} --json"));
        assert!(
            by_server.stdout == by_file.stdout && by_server.stdout.starts_with('{'),
            "{command}: {}",
            by_server.stderr
        );
    }
    server.arena("", "check builtin:rush").fails(2, &["ARENA_TOKEN"]);
}

#[test]
fn uploads_past_a_limit_are_refused_and_leave_nothing() {
    let settings = "limits.module_mb = 1\nserver = { source_mb = 1, storage_mb = 2, uploads_per_hour = 2, require_source = true }";
    let server = Server::start(&format!("{SHORT}{settings}"), "");
    let (token, bot) = (server.add_user("ann"), talker("hello"));
    let padded = |bytes: usize| format!("{bot}{}", " ".repeat(bytes - bot.len()));
    let (full, over) = (padded(1 << 20), padded((1 << 20) + 1));
    for (parts, status, cause) in [
        (&[("bot", &*over), ("source", "zip")][..], 413, "the bot is over the limit of 1 MiB"),
        (&[("bot", &bot), ("source", &over)], 413, "the source archive is over"),
        (&[("bot", &padded(30 << 20))], 413, "the upload is 30 MiB"),
        (&[("bot", &bot)], 400, "requires a source archive"),
        (&[("bot", ""), ("source", "zip")], 400, "is empty"),
        (&[("bot", &bot), ("bot", &bot)], 400, "twice"),
        (&[("file", &bot)], 400, "the parts are bot"),
    ] {
        server.upload(&token, parts).refused(status, cause);
    }
    server.api("POST", "submissions", &token, &bot).refused(400, "multipart/form-data");
    server.folder.write("huge.wat", padded(30 << 20));
    let ran = server.arena(&token, "submit huge.wat");
    assert!(
        ran.status == Some(1) && ran.stdout.contains("1 MiB for the bot"),
        "{}{}",
        ran.stdout,
        ran.stderr
    );

    let body = multipart(&[("bot", &bot), ("source", "zip")]);
    let mut stream =
        server.begin("POST", "/api/v1/submissions", &token, &[MULTIPART], body.len()).unwrap();
    stream.write_all(&body.as_bytes()[..500]).unwrap();
    Reply::read(stream).unwrap().refused(400, "cut short");
    assert!(
        ["drafts", "modules", "sources"]
            .iter()
            .all(|it| server.folder.files(&format!("data/{it}")).is_empty())
    );

    let largest =
        server.upload(&token, &[("bot", &full), ("source", &padded((1 << 20) - 9))]).json();
    assert_eq!(server.verdict(&token, &largest)["status"], "accepted");
    server.upload(&token, &[("bot", &bot), ("source", "zip")]).refused(413, "storage_mb");
    server.upload(&token, &[("bot", &full), ("source", "zip")]).json();
    let too_often = server.upload(&token, &[("bot", &full), ("source", "zip")]);
    too_often.refused(429, "2 uploads an hour");
    assert!(too_often.header("retry-after").is_some());
}

#[test]
fn a_stalled_upload_and_a_module_that_never_compiles_delay_nobody_else() {
    let server = Server::start(&format!("{SHORT}limits.compile_seconds = 12"), "builtin:idle");
    let [stalling, bombing, polite] = ["ann", "bob", "cy"].map(|it| server.add_user(it));
    let mut stalled =
        server.begin("POST", "/api/v1/submissions", &stalling, &[MULTIPART], 9000).unwrap();
    stalled.write_all(&multipart(&[("bot", &talker("hello"))]).as_bytes()[..500]).unwrap();
    let bomb = server.upload(&bombing, &[("bot", &wat::compiler_bomb())]).json();
    let behind_it = server.upload(&bombing, &[("bot", &talker("next"))]).json();

    server.submit(&polite, &talker("hello"));
    assert_eq!(
        server.get(&format!("submissions/{}", behind_it["id"]), &bombing)["status"],
        "pending"
    );
    server.standings("", |all| all.len() > 1 && all_played(all.len())(all));
    // A later choice stands, however long an earlier upload takes.
    server.api("POST", "me/withdraw", &bombing, "").json();
    assert!(
        server.verdict(&bombing, &bomb)["reason"]
            .as_str()
            .unwrap()
            .contains("split its largest functions")
    );
    let verdict = server.verdict(&bombing, &behind_it);
    assert_eq!((&verdict["status"], &verdict["active"]), (&json!("accepted"), &json!(false)));
    Reply::await_on(stalled).unwrap().refused(408, "too slow");
}
