//! A final with a knock-out, which becomes public one meeting at a time.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::server::{Server, wait_for};
use crate::folder::list;
use crate::stages::{QUICK, bomber};

/// Six contestants whose final has been played. Gives the first one's token and the organiser's.
fn played(finale: &str) -> (Server, [String; 2], Value) {
    let server = Server::start(
        &format!("{QUICK}positions = 1\nserver.ladder_bouts = 1\nserver.final = {{ {finale} }}"),
        "",
    );
    let tokens = server.import("Name,Section\nann,A\nbob,A\ncy,B\ndi,B\ned,B\nfay,B\n");
    tokens.iter().enumerate().for_each(|(index, token)| _ = server.submit(token, &bomber(index)));
    let tokens = [tokens[0].clone(), server.add_user("eve --organiser")];
    server.admin("reveal").fails(2, &["has not been played"]);
    server.admin("deadline now").ok();
    let run = server.admin("final --json").json();
    wait_for("the pages", || {
        server.page("/index.html", "").contains("/final/index.html").then_some(())
    });
    (server, tokens, run)
}

/// Everything that can be reached from the front page and the API, by its path.
fn crawl(server: &Server, token: &str) -> BTreeMap<String, String> {
    let starts = [
        "/",
        "/show",
        "/show?meeting=1",
        "/show?meeting=2",
        "/rules.html",
        "/users/1",
        "/api/v1/contest",
        "/api/v1/final",
        "/api/v1/me",
    ];
    let (mut waiting, mut pages) = (Vec::from_iter(starts.map(str::to_owned)), BTreeMap::new());
    while let Some(path) = waiting.pop() {
        if let Entry::Vacant(entry) = pages.entry(path) {
            let path = entry.key();
            let page = String::from_utf8_lossy(&server.send("GET", path, token, &[], b"").body)
                .into_owned();
            let links = page.split(['"', '&', '#']).map(|it| it.trim_start_matches("quot;"));
            let links = links.filter(|it| {
                it.starts_with("/show/final/") || it.starts_with("/final/") && it.ends_with(".html")
            });
            waiting.extend(links.map(str::to_owned));
            entry.insert(page);
        }
    }
    pages
}

#[test]
fn no_public_page_or_route_gives_a_meeting_away() {
    let (server, [ann, organiser], run) = played("format = 'swiss', rounds = 2, playoff = 4");
    let published = server.folder.files("data/final-site");
    let secret =
        serde_json::from_slice::<Value>(&published["audit.json"]).unwrap()["manifest"]["seed"]
            .as_str()
            .unwrap()
            .to_owned();
    let meetings =
        Vec::from_iter(list(&run["meetings"]).iter().filter(|it| it["stage"] == "knockout"));
    let games_of = |meeting: &Value| {
        let own = list(&run["bouts"])
            .iter()
            .filter(|it| ["stage", "round", "bots"].iter().all(|key| it[key] == meeting[key]));
        Vec::from_iter(own.flat_map(|it| list(&it["game_ids"])).map(|it| it.as_str().unwrap()))
    };
    server.api("POST", "final/reveal", &ann, r#"{"meetings": 1}"#).refused(403, "the organiser");

    for revealed in 0..4 {
        assert_eq!(server.get("contest", "")["revealed"], revealed);
        let pages = crawl(&server, &ann);
        let all = String::from_iter(pages.values().cloned());
        assert!(!all.contains(&secret) && !all.contains("podium") && !all.contains("Final rank"));
        assert_eq!(pages["/final/bracket.html"].matches("side through").count(), revealed);
        for (index, meeting) in meetings.iter().enumerate() {
            for game in games_of(meeting) {
                let replay =
                    server.send("GET", &format!("/final/replays/{game}.replay"), &ann, &[], b"");
                assert_eq!(
                    (all.contains(game), replay.status == 200),
                    (index < revealed, index < revealed)
                );
            }
        }
        // What the whole site has, but no public page leads to, is not there either.
        for name in published.keys().filter(|it| {
            !it.starts_with("replays/") && !pages.contains_key(&format!("/final/{it}"))
        }) {
            assert_eq!(
                server.send("GET", &format!("/final/{name}"), &ann, &[], b"").status,
                404,
                "{name}"
            );
        }
        let last_game = format!("/show/final/{}-0", list(&run["bouts"]).len() - 1);
        assert_eq!(
            [&ann, &organiser].map(|it| server.send("GET", &last_game, it, &[], b"").status),
            [404, 200]
        );

        let body = json!({"meetings": revealed + 1}).to_string();
        let answers =
            [(); 2].map(|()| server.api("POST", "final/reveal", &organiser, &body).json());
        assert_eq!(answers, [(); 2].map(|()| json!({"revealed": revealed + 1, "meetings": 4})));
    }
    let finale = server.get("final", "");
    assert_eq!((&finale["secret"], &finale["standings"]), (&json!(secret), &run["standings"]));
    assert_eq!(list(&server.get("final?section=A", "")["standings"]).len(), 2);
    assert!(
        server.page("/show", "").contains("The champion")
            && server.page("/users/1", &ann).contains("Final rank")
    );
    server.page("/final/results.json", "");
    server.folder.arena("verify data/final-site").ok();
    let marks = server.marks("");
    let ranks =
        BTreeSet::from_iter(marks.rows.iter().map(|it| (it["name"].clone(), it["rank"].clone())));
    assert_eq!(
        ranks,
        list(&run["standings"])
            .iter()
            .map(|it| (it["name"].as_str().unwrap().to_owned(), it["rank"].to_string()))
            .collect()
    );
}

#[test]
fn a_final_with_other_entrants_is_revealed_from_its_start_unless_all_was_public() {
    let (mut server, ..) = played("format = 'knockout'");
    assert_eq!(server.admin("reveal --round --json").json(), json!({"revealed": 2, "meetings": 6}));
    assert!(server.folder.arena("publish data/final").stderr.contains("gives away the knock-out"));
    server.admin("rename ann Anne").ok();
    let imported = server.folder.write("late.csv", "Name\nFay\n").arena("admin import late.csv");
    assert!(imported.stderr.contains("Run `arena admin final` again"), "{}", imported.stderr);
    assert_eq!(server.page("/final/index.html?section=A", "").matches("class=\"name\"").count(), 2);
    server.admin("final").ok();
    server.restart("");
    assert_eq!(server.admin("reveal --json").json()["revealed"], 3);

    server.admin("disqualify bob").ok();
    server.admin("reveal").fails(2, &["out of date"]);
    server.api("GET", "final", "", "").refused(404, "being revealed");
    assert!(server.admin("final").stderr.contains("The public has 0 meetings"));
    assert_eq!(server.get("contest", "")["revealed"], 0);
    for task in ["reveal --all", "reveal", "rename cy Cyril", "final"] {
        server.admin(task).ok();
    }
    assert!(list(&server.get("final", "")["standings"]).iter().any(|it| it["name"] == "Cyril"));
}

#[test]
fn renaming_one_of_two_copies_of_a_bot_changes_no_meeting() {
    let server = Server::start(
        &format!("{QUICK}positions = 1\nserver.ladder_bouts = 1\nserver.final.format = 'knockout'"),
        "",
    );
    let tokens = server.import("Name\nann\nbob\ncy\ndi\n");
    tokens.iter().zip([0, 0, 0, 1]).for_each(|(token, bot)| _ = server.submit(token, &bomber(bot)));
    server.admin("deadline now").ok();
    let ranks = || {
        let run = server.admin("final --json").json();
        let rank =
            |it: &Value| (it["name"].as_str().unwrap().replace("zoe", "ann"), it["rank"].clone());
        BTreeMap::from_iter(list(&run["standings"]).iter().map(rank))
    };
    let before = ranks();
    server.admin("reveal").ok();
    server.admin("rename ann zoe").ok();
    assert_eq!(ranks(), before);
    assert_eq!(server.admin("reveal --json").json()["revealed"], 2);
}

#[test]
fn a_final_with_no_knockout_is_public_at_once() {
    let (server, _, run) = played("format = 'swiss', rounds = 2");
    assert_eq!(server.get("final", "")["standings"], run["standings"]);
    assert!(
        server.page("/final/rounds/2.html", "").contains("Round 2")
            && server.page("/show", "").contains("/show/final/")
    );
}

#[test]
fn a_final_that_is_too_large_can_change_its_format_after_the_deadline() {
    let house = String::from_iter((0..66).map(|it| format!("{it}=builtin:imp ")));
    let mut server = Server::start(&format!("{QUICK}positions = 1000"), &house);
    for task in ["pause", "deadline now"] {
        server.admin(task).ok();
    }
    server.admin("final").fails(2, &["too large to play", "swiss"]);
    let format_after = |server: &mut Server, format: &str| {
        server.folder.tournament(
            &format!("{QUICK}positions = 1000\nserver.final.format = '{format}'"),
            &house,
        );
        server.restart("");
        server.get("contest", "")["server"]["final"]["format"].clone()
    };
    assert_eq!(["swiss", "knockout"].map(|it| format_after(&mut server, it)), ["swiss"; 2]);
}

#[test]
fn the_bracket_marks_a_house_bot() {
    let settings = format!("{QUICK}positions = 1\nserver.final.format = 'knockout'");
    let server = Server::start(&settings, "builtin:imp");
    server.submit(&server.add_user("ann"), &bomber(0));
    for task in ["deadline now", "final", "reveal --all"] {
        server.admin(task).ok();
    }
    let page = wait_for("the bracket", || {
        Some(server.page("/show", "")).filter(|it| it.contains("side through"))
    });
    assert!(page.contains("imp</bdi><small class=\"house\">house bot"), "{page}");
    assert_eq!(page.matches("house bot").count(), 1);
}
