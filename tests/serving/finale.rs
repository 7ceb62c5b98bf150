//! The deadline, the final and the marks.

use std::fs;
use std::io::Write;

use serde_json::{Value, json};

use super::server::{MULTIPART, Reply, SHORT, Server, multipart, names, talker};
use crate::folder::list;

#[test]
fn the_final_follows_from_the_promised_secret_and_the_numbers() {
    let server = Server::start(SHORT, "builtin:idle");
    let promise = server.get("contest", "")["commitment"].as_str().unwrap().to_owned();
    let [ann, bob, cheat, _absent] =
        ["=ann", "bob", "cheat", "absent"].map(|it| server.add_user(it));
    for (token, number) in [(&ann, 17), (&bob, -4), (&cheat, 99)] {
        let upload = server
            .upload(token, &[("bot", &talker(&format!("{number}"))), ("source", "my source")]);
        server.verdict(token, &upload.json());
        server.api("PUT", "me/number", token, &json!({"number": number}).to_string()).json();
    }
    server.admin("disqualify cheat").ok();
    server.upload(&cheat, &[("bot", "x")]).refused(403, "disqualified");
    server.standings("", |all| names(all) == ["=ann", "bob", "idle"]);
    server.admin("final").fails(2, &["no deadline"]);
    server.admin("deadline 2001-01-01T00:00Z").fails(2, &["has passed"]);
    server.admin("deadline now").ok();
    for (method, path, body) in [
        ("PUT", "me/number", "{\"number\": 1}"),
        ("POST", "me/withdraw", ""),
        ("POST", "submissions", ""),
    ] {
        server.api(method, path, &ann, body).refused(409, "the deadline passed");
    }
    server.api("GET", "final", "", "").refused(404, "not been played");
    let before = ["/", "/rules.html", "/api/v1/contest", "/api/v1/me"]
        .map(|it| server.page(it, &ann))
        .concat();

    let run = server.admin("final --json").json();
    let revealed = server.get("final", "");
    let secret = revealed["secret"].as_str().unwrap();
    assert!(blake3::hash(secret.as_bytes()).to_string() == promise && !before.contains(secret));
    assert_eq!(
        (&revealed["numbers"], &revealed["standings"]),
        (&json!([-4, 17, 99]), &run["standings"])
    );
    assert!(server.page("/final/rules.html", "").contains(secret));
    server.send("GET", "/final/..%2Fserver.db", "", &[], b"").refused(404, "no such page");
    server.admin("deadline none").fails(2, &["the final has begun"]);

    let folder = &server.folder;
    folder.arena(&format!("verify data/final --bots data/modules --commitment {promise}")).ok();
    assert_eq!(folder.arena("verify data/final --commitment 00").status, Some(1));
    folder.arena("publish data/final").ok();
    folder.arena("verify site").ok();
    // Anyone who has the bots can play the same final from a file.
    folder.write("ann.wat", talker("17")).write("bob.wat", talker("-4")).write("again.toml", format!(
        "{SHORT}seed = '{secret}'\nbots = [{{ name = '=ann', source = 'ann.wat', number = 17 }}, {{ name = 'bob', source = 'bob.wat', number = -4 }}, \
         {{ name = 'idle', source = 'builtin:idle' }}, {{ name = 'cheat', number = 99, withdrawn = true }}]"
    ));
    assert_eq!(folder.arena("run again.toml --json").json(), run);

    assert_eq!(server.admin("marks --json").json(), json!({"from": "final"}));
    let marks = server.marks("");
    let column = |name| marks.column(name);
    assert_eq!(column("name"), ["'=ann", "bob", "cheat", "absent"]);
    assert_eq!(column("status"), ["playing", "playing", "disqualified", "no_upload"]);
    assert_eq!(
        [column("rank"), column("elo"), column("ties v idle")],
        [["1", "1", "", ""], ["1500", "1500", "", ""], ["1", "1", "", ""]]
    );
    let submission = &server.get("me", &ann)["submissions"][0];
    assert_eq!(submission["blake3"], marks.rows[0]["blake3"]);
    assert_eq!(submission["received"].as_str().unwrap()[..19], marks.rows[0]["received"][..19]);
    assert_eq!(
        fs::read_to_string(folder.path("marks").join(&marks.rows[0]["source_file"])).unwrap(),
        "my source"
    );
    server.admin("disqualify bob").ok();
    server.admin("marks later").fails(2, &["changed since the final"]);
}

#[test]
fn the_moment_of_receipt_counts_and_not_that_of_admission() {
    let mut server = Server::start(&format!("{SHORT}server.admissions = 1"), "");
    server
        .folder
        .write("class.csv", (0..51).map(|it| format!("student {it}\n")).collect::<String>());
    let roster = server.admin("import class.csv --json").json();
    let tokens: Vec<&str> =
        list(&roster["added"]).iter().map(|it| it["token"].as_str().unwrap()).collect();
    let (late, on_time) = tokens.split_first().unwrap();
    let body = multipart(&[("bot", &talker("late"))]);
    let mut straggler =
        server.begin("POST", "/api/v1/submissions", late, &[MULTIPART], body.len()).unwrap();
    // Nothing is admitted until this has been dealt with.
    server.upload(late, &[("bot", &crate::wat::compiler_bomb())]).json();
    std::thread::scope(|scope| {
        for token in on_time {
            scope.spawn(|| {
                assert_eq!(server.upload(token, &[("bot", &talker("on time"))]).status, 202)
            });
        }
    });
    server.admin("deadline now").ok();
    straggler.write_all(body.as_bytes()).unwrap();
    Reply::read(straggler).unwrap().refused(409, "the deadline passed");
    assert_eq!(server.admin("status --json").json()["pending"], 51);

    // Only an open contest takes a tighter limit. The bomb is checked again by the final.
    server.kill();
    server.admin("deadline none").ok();
    server.folder.tournament(&format!("{SHORT}limits.compile_seconds = 3"), "");
    server.restart("");
    server.admin("deadline now").ok();
    server.kill();
    assert_eq!(list(&server.admin("final --json").json()["standings"]).len(), 50);
}

#[test]
fn a_deadline_that_was_moved_stands_until_the_files_is_edited() {
    let mut server = Server::start("server.deadline = 2020-01-01T10:00:00+01:00", "");
    let state =
        |server: &Server| ["phase", "deadline"].map(|key| server.get("contest", "")[key].clone());
    assert_eq!(state(&server), ["closed", "2020-01-01T09:00:00Z"]);
    server.admin("deadline 2999-01-01T00:00:00Z").ok();
    server.restart("");
    assert_eq!(state(&server), ["open", "2999-01-01T00:00:00Z"]);
    server.folder.tournament("", "");
    server.restart("");
    assert_eq!(state(&server), ["open".into(), Value::Null]);
}

#[test]
fn one_contestant_can_be_given_more_time_and_the_marks_say_so() {
    let server = Server::start(SHORT, "builtin:expand");
    let [ann, bob, cy] = ["ann", "bob", "cy"].map(|name| server.add_user(name));
    server.submit(&ann, &talker("copied"));
    server.submit(&cy, "an essay");
    let deadline = server.admin("deadline now --json").json();
    server.admin("deadline 2999-01-01T00:00:00Z --for BOB").ok();
    server.upload(&ann, &[("bot", &talker("better"))]).refused(409, "the deadline passed");
    assert!(server.page("/users/2", &bob).contains("Upload a bot"));
    assert_eq!(server.submit(&bob, &talker("copied"))["status"], "accepted");

    assert_eq!(server.admin("deadline now --json").json(), deadline);
    server.admin("final").fails(2, &["bob may enter until 2999"]);
    for task in ["deadline now --for bob", "final"] {
        server.admin(task).ok();
    }

    let marks = server.marks("");
    let column = |name| marks.column(name);
    assert_eq!(
        [column("late"), column("used_extension")],
        [["false"; 3], ["false", "true", "false"]]
    );
    assert_eq!(
        column("extension").iter().map(|it| it.is_empty()).collect::<Vec<_>>(),
        [true, false, true]
    );
    assert_eq!(column("same_file_as"), ["bob", "ann", ""]);
    assert_eq!(column("rank_among_contestants"), ["1", "1", ""]);
    assert!(column("reason")[2].contains("WebAssembly"), "{:?}", marks.rows);
}
