//! Users, rosters and sign-up.

use serde_json::json;

use super::server::{SHORT, Server, all_played, talker};
use crate::folder::{Folder, list};

#[test]
fn users_can_be_added_before_a_server_runs_and_tokens_are_not_stored() {
    let folder = Folder::new();
    folder.arena("admin pause").fails(2, &["not a server's data folder"]);
    let ann = folder.tournament(SHORT, "").arena("admin --data kept add-user ann --json").json();
    let (server, token) =
        (Server::in_folder(folder, "--data kept"), ann["token"].as_str().unwrap());
    assert_eq!(ann, json!({"name": "ann", "token": token}));
    assert_eq!(
        (server.page("/healthz", ""), server.get("standings", "")),
        ("ok\n".to_owned(), json!({"standings": []}))
    );
    assert_eq!(server.get("me", token)["name"], "ann");
    let secret = &token.as_bytes()[6..];
    assert!(
        !server
            .folder
            .files(".")
            .values()
            .any(|file| file.windows(secret.len()).any(|it| it == secret))
    );

    let renewed = server.admin("--data kept new-token ANN --json").json();
    server.api("GET", "me", token, "").refused(401, "revoked");
    assert_eq!(server.get("me", renewed["token"].as_str().unwrap())["name"], "ann");
    server.admin("--data kept revoke anne").fails(2, &["did you mean `ann`?"]);
    server.folder.arena("serve --data kept --listen 127.0.0.1:0").fails(2, &["another server"]);
}

#[test]
fn a_roster_adds_everyone_or_nobody() {
    let server = Server::start(SHORT, "builtin:idle");
    server.folder.write("twins.csv", "name\nann\nbob\nANN\nb\u{200b}ob\nIdle\n");
    server
        .admin("import twins.csv")
        .fails(2, &["twins.csv:4", "repeats \"ann\"", "twins.csv:5", "twins.csv:6", "Nobody"]);
    server.folder.write(
        "class.csv",
        "\u{feff}Class 4b;;\r\n;;\r\nNo;Name;E-mail\r\n1;Zoë Bär;z@x\r\n;;\r\n2;=Bob;b@x\r\n",
    );
    server.admin("import class.csv --out tokens.csv").ok();
    server.admin("import class.csv --out tokens.csv").fails(2, &["give a new file"]);
    let tokens = std::fs::read_to_string(server.folder.path("tokens.csv")).unwrap();
    let token = tokens.lines().nth(1).unwrap().split(',').nth(2).unwrap();
    let rows =
        Vec::from_iter(tokens.lines().map(|it| {
            Vec::from_iter(it.split(',').filter(|it| !it.starts_with("arena_"))).join(",")
        }));
    assert_eq!(
        rows,
        ["\u{feff}name,reference,token,email,team,section", "Zoë Bär,z@x,z@x,,", "'=Bob,b@x,b@x,,"]
    );
    assert_eq!(server.admin("import class.csv").ok(), "name,reference,token,email,team,section\n");
    assert_eq!(server.get("me", token)["name"], "Zoë Bär");

    server.folder.write("class.csv", "name\nZoë Bär\ncarl\n");
    let again = server.admin("import class.csv --json").json();
    assert_eq!((&again["existing"], list(&again["added"]).len()), (&json!(["Zoë Bär"]), 1));
    server.admin("remove-user carl").ok();
    server.admin("revoke carl").fails(2, &["no such user"]);
    assert_eq!(server.admin("users --json").json()["users"][0]["reference"], "z@x");
}

#[test]
fn sign_up_takes_the_current_code_and_a_name_stays_text() {
    let server = Server::start(SHORT, "builtin:idle");
    let sign_up = |name: &str, code: &str| {
        server.api("POST", "sign-up", "", &json!({"name": name, "code": code}).to_string())
    };
    sign_up("ann", "").refused(403, "closed");
    let code = server.admin("invite --json").json()["code"].as_str().unwrap().to_owned();
    sign_up("ann", "guess").refused(403, "not the invitation code");
    let hostile = sign_up("<b>'); DROP TABLE users", &code.to_lowercase().replace('-', " ")).json();
    sign_up("<B>'); drop table users\u{2060}", &code).refused(409, "repeats");
    sign_up("\u{200b}", &code).refused(400, "empty");
    server.api("POST", "sign-up", "", "{\"name\": ").refused(400, "not the JSON");
    server.api("POST", "sign-up", "", &" ".repeat(1 << 20)).refused(413, "16 KiB");

    let token = hostile["token"].as_str().unwrap();
    server.submit(token, &talker("hello"));
    server.standings("", all_played(2));
    for page in ["/", "/queue", "/cross-table.html", "/users/1"].map(|it| server.page(it, token)) {
        assert!(page.contains("&lt;b&gt;'); DROP") && !page.contains("<b>')"));
    }
    server.admin("invite --close").ok();
    sign_up("late", &code).refused(403, "closed");
}

#[test]
fn whoever_adds_people_is_told_when_they_could_not_enter_a_bot() {
    let server = Server::start(SHORT, "builtin:idle builtin:random");
    let expect = |name: &str, warning: Option<&str>| {
        server.folder.write("roster.csv", format!("Name\n{name} Two\n"));
        for task in [&*format!("add-user {name}"), "import roster.csv"] {
            let ran = server.admin(task);
            let found = ran.stderr.lines().find(|it| it.contains("newcomer"));
            assert_eq!((ran.status, found.is_some()), (Some(0), warning.is_some()), "{task}");
            assert!(ran.stderr.contains(warning.unwrap_or_default()), "{}", ran.stderr);
        }
        for task in [&*format!("add-user {name}-too --organiser"), "import roster.csv"] {
            assert!(!server.admin(task).stderr.contains("newcomer"), "{task}");
        }
    };
    expect("ann", None);
    server.admin("deadline now").ok();
    expect("bob", Some("needs an extension"));
    server.admin("final").ok();
    expect("cy", Some("cannot enter a bot"));
}
