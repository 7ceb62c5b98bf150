//! Who may use which route, and what a cookie alone cannot do.

use serde_json::Value;

use super::server::{FORM, MULTIPART, SHORT, Server, all_played, multipart, talker, wait_for};
use crate::folder::{Folder, list};

/// Every route, and who is let in: a stranger, another contestant, the owner, the organiser.
/// An `s` marks a stranger who is kept out of a private contest.
const RULES: &str = "
    SCOG GET /healthz
    sCOG GET /metrics
    SCOG GET /api/v1/openapi.json
    sCOG GET /api/v1/contest
    sCOG GET /api/v1/game
    sCOG GET /api/v1/interpreter
    sCOG GET /api/v1/standings
    sCOG GET /api/v1/queue
    sCOG GET /api/v1/bouts
    sCOG GET /api/v1/bouts/{id}
    sCOG GET /api/v1/final
    ---G POST /api/v1/final/reveal
    --OG GET /api/v1/final/games/{id}/notes
    sCOG GET /api/v1/games/{id}/replay
    --OG GET /api/v1/games/{id}/notes
    SCOG POST /api/v1/sign-up
    -COG GET /api/v1/me
    -CO- PUT /api/v1/me/number
    -CO- POST /api/v1/me/withdraw
    -COG POST /api/v1/me/try
    -COG GET /api/v1/me/try/replay
    -COG GET /api/v1/me/try/notes
    -CO- POST /api/v1/submissions
    --OG GET /api/v1/submissions/{id}
    --OG GET /api/v1/submissions/{id}/bot
    --OG GET /api/v1/submissions/{id}/source
    --OG POST /api/v1/submissions/{id}/activate
    --OG POST /api/v1/submissions/{id}/retire
    --OG POST /api/v1/submissions/{id}/unrated
    --OG GET /api/v1/users/{id}
    ---G GET /api/v1/overview
    SCOG GET /assets/{file}
    sCOG GET /
    sCOG GET /index.html
    sCOG GET /cross-table.html
    sCOG GET /rules.html
    sCOG GET /bots/{file}
    sCOG GET /pairings/{file}
    sCOG GET /bouts/{file}
    sCOG GET /games/{file}
    sCOG GET /replays/{file}
    sCOG GET /standings.csv
    sCOG GET /queue
    sCOG GET /final
    sCOG GET /final/
    sCOG GET /final/{*file}
    sCOG GET /show
    sCOG GET /show/ladder/{id}
    sCOG GET /show/final/{id}
    sCOG GET /start
    sCOG GET /watch/{id}
    sCOG GET /starters/{file}
    sCOG GET /builds/{file}
    -COG GET /editor
    -COG GET /editor/game
    SCOG GET /me
    --OG GET /users/{id}
    --OG GET /assessments/{id}
    --OG GET /assessments/{id}/{*file}
    ---G GET /organiser
    ---G GET /organiser/people/{id}
    ---G GET /organiser/checkpoints/{name}
    ---G GET /organiser/marks
    ---G GET /organiser/marks.csv
    SCOG POST /sign-in
    SCOG POST /sign-up
    -COG POST /sign-out
    -COG POST /me/token
    -CO- POST /me/upload
    -CO- POST /me/number
    -CO- POST /me/withdraw
    --OG POST /submissions/{id}/activate
    --OG POST /submissions/{id}/retire
    --OG POST /submissions/{id}/unrated
    ---G POST /organiser/pause
    ---G POST /organiser/resume
    ---G POST /organiser/checkpoints
    ---G POST /organiser/checkpoints/{name}/resume
    ---G POST /organiser/people/{id}/token
    ---G POST /organiser/people/{id}/extension
    ---G POST /organiser/people/{id}/disqualify
    ---G POST /organiser/people/{id}/requalify
    ---G POST /organiser/people/{id}/details";

fn walk(is_private: bool) {
    let folder = Folder::new();
    folder
        .stand_in(talker("python"))
        .write("game.wat", crate::programs::short_game())
        .write("builds/arena", "")
        .tournament(
            &format!("game = 'game.wat'\nserver = {{ private = {is_private}, builds = 'builds' }}"),
            "builtin:idle",
        );
    let server = Server::in_folder(folder, "");
    let [owner, other, organiser] = ["ann", "bob", "eve --organiser"].map(|it| server.add_user(it));
    let upload = server.upload(&owner, &[("bot", &talker("hush")), ("source", "zip")]).json();
    server.standings(&owner, all_played(2));
    let bout = server.get("me", &owner)["bouts"][0]["id"].as_str().unwrap().to_owned();
    server.add_user("someone");
    let assessed = server.admin("checkpoint week --json").json();
    server.admin("deadline now").ok();
    let finale = server.admin("final --json").json();
    for token in [&owner, &other, &organiser] {
        server.api("POST", "me/try", token, r#"{"source": "pass"}"#).json();
    }
    let link = |page: &str, folder: &str| {
        let page = server.page(page, &owner);
        page.split_once(&format!("href=\"/{folder}/"))
            .unwrap()
            .1
            .split_once('"')
            .unwrap()
            .0
            .to_owned()
    };
    let parameter = |path: &str| match path.trim_start_matches("/api/v1").split('/').nth(1).unwrap()
    {
        "submissions" => upload["id"].to_string(),
        "users" => server.get("me", &owner)["id"].to_string(),
        "bouts" => bout.clone(),
        "show" if path.contains("final") => "0-1".to_owned(),
        "games" | "replays" | "watch" | "show" => format!("{bout}-1"),
        "assessments" if path.ends_with("file}") => {
            format!("1/replays/{}.replay", assessed["bouts"][0]["game_ids"][0].as_str().unwrap())
        }
        "assessments" => "1".to_owned(),
        "organiser" if path.contains("people") => "4".to_owned(),
        "organiser" => "week".to_owned(),
        "assets" => "site.css".to_owned(),
        "starters" => "python.tar.gz".to_owned(),
        "builds" => "arena".to_owned(),
        "final" if path.ends_with("notes") => {
            finale["bouts"][0]["game_ids"][0].as_str().unwrap().to_owned()
        }
        "final" => "index.html".to_owned(),
        folder => link("/cross-table.html", folder),
    };

    let rules: Vec<(&str, &str)> =
        RULES.trim().lines().map(|it| it.trim().split_once(' ').unwrap()).collect();
    let routes = arena_server::route_names();
    assert_eq!(
        rules.iter().map(|it| it.1).collect::<Vec<_>>(),
        routes,
        "each route needs a rule here"
    );
    // A new token ends the one that the other routes are tried with.
    let (last, others): (Vec<_>, Vec<_>) =
        rules.into_iter().partition(|it| it.1 == "POST /me/token");
    for (rule, route) in [others, last].concat() {
        let (method, path) = route.split_once(' ').unwrap();
        let path = path.split_once('{').map_or(path.to_owned(), |(before, rest)| {
            format!("{before}{}{}", parameter(path), rest.rsplit_once('}').unwrap().1)
        });
        for (mark, token) in rule.chars().zip(["", &other, &owner, &organiser]) {
            let status = server.send(method, &path, token, &[FORM], b"").status;
            let expected = match (mark == '-' || mark == 's' && is_private, method) {
                (true, _) if token.is_empty() => &[401][..],
                (true, _) => &[403],
                (false, "GET") => &[200, 303],
                (false, _) if path.ends_with("/token") => &[200],
                // The body is empty and entries are frozen.
                (false, _) => &[303, 400, 409, 422],
            };
            assert!(expected.contains(&status), "{route} gave {status} to {mark} in {rule}");
        }
    }
}

#[test]
fn every_route_lets_in_just_those_that_its_rule_names() {
    walk(false);
}

#[test]
fn a_private_contest_shows_strangers_nothing() {
    walk(true);
}

#[test]
fn each_contestant_reads_only_their_own_seats_log() {
    let server = Server::start(SHORT, "");
    let [ann, bob, organiser] = ["ann", "bob", "eve --organiser"].map(|it| server.add_user(it));
    server.submit(&ann, &talker("ann's plan"));
    server.submit(&bob, &talker("bob's plan"));
    let bout = wait_for("a bout", || list(&server.get("bouts", "")["bouts"]).first().cloned());
    for game in list(&bout["game_ids"]) {
        let plans_in = |file: &str, token: &str| {
            let path = format!("games/{}/{file}", game.as_str().unwrap());
            let text = server.api("GET", &path, token, "").unzipped();
            ["ann's plan", "bob's plan"].map(|plan| text.contains(plan))
        };
        assert_eq!(
            [&ann, &bob, &organiser].map(|it| plans_in("notes", it)),
            [[true, false], [false, true], [true, true]]
        );
        assert_eq!(plans_in("replay", ""), [false, false]);
        let by_its_file_name =
            server.send("GET", &format!("/replays/{}.notes", game.as_str().unwrap()), "", &[], b"");
        assert_eq!(
            by_its_file_name.body,
            server.api("GET", &format!("games/{}/replay", game.as_str().unwrap()), "", "").body
        );
    }
}

#[test]
fn a_cookie_changes_nothing_without_the_pages_token() {
    let server = Server::start(SHORT, "");
    let token = server.add_user("ann");
    let sign_in = |headers: &[_]| {
        server.send(
            "POST",
            "/sign-in",
            "",
            &[&[FORM], headers].concat(),
            format!("token=+{token}+").as_bytes(),
        )
    };
    sign_in(&[("origin", "http://elsewhere.test")]).refused(403, "another site");
    sign_in(&[("sec-fetch-site", "same-site")]).refused(403, "another site");
    let reply = sign_in(&[
        ("origin", &format!("http://{}", server.address)),
        ("x-forwarded-proto", "https"),
    ]);
    let (cookie, attributes) = reply.header("set-cookie").unwrap().split_once(';').unwrap();
    assert!(
        ["HttpOnly", "SameSite=Lax", "Secure"].iter().all(|it| attributes.contains(it))
            && !cookie.contains(&token)
    );

    let send = |method, path, kind, body: &str| {
        server.send(method, path, "", &[kind, ("cookie", cookie)], body.as_bytes())
    };
    let page = send("GET", "/users/1", FORM, "").text();
    let csrf = &page.split_once("name=\"csrf\" value=\"").unwrap().1[..64];
    send("POST", "/me/number", FORM, "number=7").refused(403, "reload the page");
    send("POST", "/me/number", FORM, "number=7&csrf=0").refused(403, "reload the page");
    send("PUT", "/api/v1/me/number", FORM, r#"{"number": 7}"#).refused(403, "reload the page");
    send("POST", "/me/upload", MULTIPART, &multipart(&[("bot", "x")]))
        .refused(403, "reload the page");
    let me = server.get("me", &token);
    assert!(me["number"] == Value::Null && list(&me["submissions"]).is_empty());

    assert_eq!(send("POST", "/me/number", FORM, &format!("number=7&csrf={csrf}")).status, 303);
    assert_eq!(server.get("me", &token)["number"], 7);
    server.admin("revoke ann").ok();
    send("GET", "/users/1", FORM, "").refused(401, "Sign in");
    server.api("GET", "me", &token, "").refused(401, "revoked");
}

#[test]
fn the_openapi_document_has_every_route_of_the_api_and_fits_its_answers() {
    let server = Server::start(SHORT, "builtin:idle");
    let [token, organiser] = ["ann", "eve --organiser"].map(|it| server.add_user(it));
    server.submit(&token, &talker("hello"));
    server.standings("", all_played(2));
    let document = server.get("openapi.json", "");
    for route in arena_server::route_names().iter().filter(|it| it.contains(" /api/")) {
        let (method, path) = route.split_once(' ').unwrap();
        assert!(document["paths"][path][method.to_lowercase()]["summary"].is_string(), "{route}");
    }
    for (path, token) in [
        ("contest", ""),
        ("standings", ""),
        ("queue", ""),
        ("bouts", ""),
        ("me", &token),
        ("overview", &organiser),
    ] {
        let answers = &document["paths"][format!("/api/v1/{path}")]["get"]["responses"];
        let mut schema = answers["200"]["content"]["application/json"]["schema"].clone();
        schema["components"] = document["components"].clone();
        let validator = jsonschema::validator_for(&schema).unwrap();
        assert!(
            validator.is_valid(&server.get(path, token))
                && !validator.is_valid(&serde_json::json!({})),
            "{path}"
        );
    }
    let metrics = server.page("/metrics", "");
    assert!(
        metrics.contains("arena_admissions_total{verdict=\"accepted\"} 1")
            && metrics.contains("arena_entrants 2"),
        "{metrics}"
    );
}

#[test]
fn another_sites_cookie_does_not_sign_anyone_out() {
    let server = Server::start(SHORT, "");
    let form = format!("token={}", server.add_user("ann"));
    let signed_in = server.send("POST", "/sign-in", "", &[FORM], form.as_bytes());
    let ours = signed_in.header("set-cookie").unwrap().split(';').next().unwrap();
    let cookies = format!("name=Zoë; {ours}; other=\"½");
    assert_eq!(
        server.send("GET", "/api/v1/me", "", &[("cookie", &cookies)], b"").json()["name"],
        "ann"
    );
}

#[test]
fn public_text_is_compressed_and_a_page_with_a_token_is_not() {
    let server = Server::start(SHORT, "");
    let token = server.add_user("ann");
    let encoding = |path| {
        let reply = server.send("GET", path, &token, &[("accept-encoding", "gzip")], b"");
        reply.header("content-encoding").map(str::to_owned)
    };
    assert_eq!(
        ["/", "/assets/engine.wasm", "/users/1"].map(encoding),
        [Some("gzip".into()), Some("gzip".into()), None]
    );
}
