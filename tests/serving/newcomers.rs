//! The start page, the editor's routes, and what a contestant's page advises.

use std::fs;

use serde_json::{Value, json};

use super::server::{MULTIPART, Reply, SERVE, SHORT, Server, multipart, talker, wait_for};
use crate::folder::{Folder, list};
use crate::wat;

const CORE: &str = "game = 'corewar'\npositions = 1\nrules.rounds = 2\n";

fn attempt(server: &Server, token: &str, draft: Value) -> Reply {
    server.api("POST", "me/try", token, &draft.to_string())
}

#[test]
fn the_start_page_has_the_welcome_the_address_the_builds_and_the_starters() {
    let folder = Folder::new();
    folder.write("hello.md", "Pizza on **Friday** <script>").write("builds/arena-linux", "program");
    folder.tournament("server.builds = '.'", "").arena(SERVE).fails(2, &["server.builds"]);
    folder.tournament("server.welcome = 'lost.md'", "").arena(SERVE).fails(2, &["lost.md"]);
    folder.tournament("rules.sheep = 3\nserver.welcome = 'hello.md'\nserver.builds = 'builds'", "");
    let server = Server::in_folder(folder, "");
    let code = server.admin("invite --json").json()["code"].as_str().unwrap().to_owned();

    let page = server.page(&format!("/start?code={code}"), "");
    let command = format!("arena submit mybot --server http://{}", server.address);
    for words in ["<strong>Friday</strong> &lt;script&gt;", &command, &code, "/builds/arena-linux"]
    {
        assert!(page.contains(words), "{words} in {page}");
    }
    assert!(!server.page("/start", "").contains(&code));
    assert_eq!(server.page("/builds/arena-linux", ""), "program");
    server.send("GET", "/builds/..%2Ftournament.toml", "", &[], b"").refused(404, "no such build");
    let starter = server.send("GET", "/starters/go.tar.gz", "", &[], b"").unzipped();
    assert!(starter.contains("mybot/go.mod"));
    let rules = server.page("/rules.html", "");
    assert!(
        rules.contains("control center") && rules.contains("<bdi>sheep</bdi></code> has "),
        "{rules}"
    );
}

#[test]
fn a_try_is_private_unrated_and_counted_for_each_contestant() {
    let folder = Folder::new();
    let settings = format!("{SHORT}server.tries_per_hour = 3");
    folder.stand_in(talker("my plan")).write("house.wat", talker("house secret"));
    folder.tournament(&settings, "house.wat");
    let server = Server::in_folder(folder, "");
    let [ann, bob] = ["ann", "bob"].map(|it| server.add_user(it));
    let bobs = server.submit(&bob, &talker("bob"))["id"].to_string();
    server.standings("", |all| all.len() == 2);
    server.settle();
    let before = server.get("standings", "");

    let tried = attempt(&server, &ann, json!({"source": "pass", "position": 1})).json();
    assert_eq!((&tried["status"], &tried["seat"]), (&json!("played"), &json!(1)));
    assert_eq!(tried["game"]["seats"][0]["name"], "house");
    let log = server.api("GET", "me/try/notes", &ann, "").unzipped();
    assert!(log.contains("my plan") && !log.contains("house secret"), "{log}");
    server.folder.write("try.replay", server.api("GET", "me/try/replay", &ann, "").body);
    server.folder.arena("replay verify try.replay").ok();
    server.api("GET", "me/try/replay", &bob, "").refused(404, "tried none");
    assert!(
        server.get("standings", "") == before
            && list(&server.get("me", &ann)["submissions"]).is_empty()
    );

    let against_bob = json!({"source": "pass", "opponent": bobs});
    attempt(&server, &ann, against_bob.clone()).refused(400, "version of yours");
    let again = || attempt(&server, &ann, json!({"source": "pass", "position": 1}));
    assert_eq!([again().json(), again().json()], [tried.clone(), tried]);
    again().refused(429, "tries an hour");
    assert_eq!(attempt(&server, &bob, against_bob).json()["status"], "played");
}

#[test]
fn a_warrior_is_tried_and_its_error_names_the_line() {
    let server = Server::start(CORE, "builtin:stone");
    let ann = server.add_user("ann");
    let starter = server.page("/starters/mine.red", "");
    assert!(server.page("/editor", &ann).contains("bot.red"));
    assert_eq!(attempt(&server, &ann, json!({"source": starter})).json()["status"], "played");
    let broken =
        attempt(&server, &ann, json!({"source": ";redcode-94\nmov 0, 1\njmp nowhere\n"})).json();
    assert!(broken["status"] == "refused" && broken["reason"].as_str().unwrap().contains("line 3"));
    // The game before stays.
    assert_eq!(server.api("GET", "me/try/replay", &ann, "").status, 200);
}

#[test]
fn a_script_is_its_own_source() {
    let folder = Folder::new();
    folder
        .stand_in(talker("python"))
        .tournament(&format!("{SHORT}server.require_source = true"), "");
    let server = Server::in_folder(folder, "");
    let ann = server.add_user("ann");
    server.upload(&ann, &[("bot", &talker("compiled"))]).refused(400, "source archive");
    let script = multipart(&[("bot", "print('mine')")]).replace("bot.zip", "bot.py");
    let upload = server.send("POST", "/api/v1/submissions", &ann, &[MULTIPART], script.as_bytes());
    assert_eq!(server.verdict(&ann, &upload.json())["status"], "accepted");
    assert!(server.page("/editor", &ann).contains("print('mine')"));
    server.admin("marks").ok();
    let source =
        fs::read_dir(server.folder.path("marks/sources")).unwrap().next().unwrap().unwrap();
    assert_eq!(fs::read_to_string(source.path()).unwrap(), "print('mine')");
}

#[test]
fn a_house_bot_is_labelled_and_a_bot_that_keeps_crashing_is_pointed_out() {
    let server = Server::start("positions = 1\nrules.max_ticks = 1000", "builtin:idle");
    let ann = server.add_user("ann");
    let bot = wat::after(900, "unreachable");
    assert_eq!(server.submit(&ann, &bot)["status"], "accepted");
    let page = wait_for("the notice", || {
        Some(server.page("/users/1", &ann)).filter(|it| it.contains("Version 1 keeps crashing"))
    });
    assert!(page.contains("crashed at tick") && page.contains("Version 1 · "), "{page}");

    server.standings("", |all| all.len() == 2 && all[0]["wins"] != 0);
    let board = server.page("/", "");
    let row = |name: &str| board.split("<tr").find(|it| it.contains(&format!(">{name}<"))).unwrap();
    assert!(row("idle").contains("house bot") && !row("idle").contains("podium"), "{board}");
    assert!(row("ann").contains("data-rank=\"1\""), "{board}");
}

#[test]
fn a_newcomer_to_a_private_paused_hill_is_told_the_truth() {
    let settings =
        "game = 'corewar'\nformat = 'dynahill'\nserver = { private = true, tries_per_hour = 0 }";
    let server = Server::start(settings, "");
    let code = server.admin("invite --json").json()["code"].as_str().unwrap().to_owned();
    let invitation = server.send("GET", &format!("/start?code={code}"), "", &[], b"");
    invitation.refused(401, "<h1>Sign up</h1><form");

    server.admin("pause").ok();
    let ann = server.add_user("ann");
    assert!(!server.page("/start", &ann).contains("Press Try"));
    assert_eq!(server.submit(&ann, &server.page("/starters/mine.red", &ann))["name"], "ann");
    assert!(server.page("/users/1", &ann).contains("waits for its first games"));
    assert!(server.page("/", &ann).contains("No run has been played yet"));
    assert!(server.page("/queue", &ann).contains("until the pause ends"));
}
