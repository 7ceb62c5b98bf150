//! What each page says in each phase of a contest, to each kind of user.

use std::fs;
use std::process::Stdio;

use super::server::{SHORT, Server, all_played, talker, wait_for};
use crate::folder::list;

/// What one phase makes the pages say.
#[derive(Clone, Copy)]
struct Expected {
    /// As the API has it.
    final_state: &'static str,
    /// On every page that shows where the contest stands.
    news: &'static str,
    /// On their own pages, to ann and bob, who have a bot, and to cy, who has none.
    own: [&'static str; 3],
    /// Which of those three may submit.
    may_submit: [bool; 3],
}

struct Contest {
    server: Server,
    /// Of a stranger, ann, bob, cy and the organiser. The index is the user's id.
    tokens: [String; 5],
}

impl Contest {
    fn check(&self, phase: &str, expected: Expected) {
        let Self { server, tokens } = self;
        let Expected { final_state, news, own, may_submit } = expected;
        wait_for(phase, || {
            let is_reached = server.get("contest", "")["final"] == final_state;
            (is_reached && server.page("/index.html", "").contains(news)).then_some(())
        });
        let has_final = ["played", "outdated"].contains(&final_state);
        let ladder = server.page("/index.html", "");
        let bot = ladder.split_once("href=\"/bots/").unwrap().1.split_once('"').unwrap().0;
        let bot = format!("/bots/{bot}");

        for (id, token) in tokens.iter().enumerate() {
            let own_page = if id == 4 { "/organiser".to_owned() } else { format!("/users/{id}") };
            let ladders = ["/index.html", "/queue", &bot];
            let personal = ["/start", "/editor", &own_page];
            let others = ["/", "/rules.html", "/cross-table.html", "/final/index.html"];
            for path in [&ladders[..], &personal, &others].concat() {
                let reply = server.send("GET", path, token, &[], b"");
                let page = String::from_utf8(reply.body).unwrap();
                let says = |words: &str, should: bool| {
                    let place = format!("{phase}, user {id}, {path}");
                    assert_eq!(page.contains(words), should, "{place}: {words:?} in {page}");
                };
                let status = match path {
                    _ if id == 0 && personal[1..].contains(&path) => 401,
                    "/final/index.html" if !has_final => 404,
                    _ => 200,
                };
                assert_eq!(reply.status, status, "{phase}, user {id}, {path}");
                says("href=\"/final/index.html\"", has_final);
                says("href=\"/me\"", true);
                if status != 200 {
                    continue;
                }

                let may = (1..=3).contains(&id) && may_submit[id - 1];
                let has_more_time = may && may_submit.contains(&false) && personal.contains(&path);
                if has_more_time {
                    says("Entries close at", true);
                } else if !others.contains(&path) || path == "/" && !has_final {
                    says(news, true);
                }
                match path {
                    "/" | "/index.html" => {
                        says("live ladder", final_state == "not_begun");
                        says("<h1>The final</h1>", has_final && path == "/");
                        says("out of date", final_state == "outdated");
                        says("disqualified", final_state == "outdated" && path == "/");
                    }
                    "/queue" => says("nothing waits", final_state != "not_begun"),
                    "/editor" => says("id=\"submit\"", may),
                    _ if path == own_page && id < 4 => {
                        let is_ranked = id < 3 && !own[id - 1].contains("disqualified");
                        says(own[id - 1], true);
                        says("Upload a bot", may);
                        says("Final rank", is_ranked && has_final);
                        says("Ladder rank", is_ranked && !has_final);
                    }
                    _ => {}
                }
            }
        }
    }
}

#[test]
fn every_page_tells_the_truth_in_every_phase() {
    let folder = crate::folder::Folder::new();
    folder.stand_in(talker("python")).tournament(SHORT, "builtin:idle");
    let server = Server::in_folder(folder, "");
    let [ann, bob, cy, eve] = ["ann", "bob", "cy", "eve --organiser"].map(|it| server.add_user(it));
    server.submit(&ann, &talker("ann's plan"));
    server.submit(&bob, &talker("bob's plan"));
    server.standings("", all_played(3));
    let contest = Contest { server, tokens: [String::new(), ann, bob, cy, eve] };
    let (server, [_, ann, _, cy, _]) = (&contest.server, &contest.tokens);
    let after = |task: &str, expected| {
        server.admin(task).ok();
        contest.check(task, expected);
    };

    let open = Expected {
        final_state: "not_begun",
        news: "Entries close at",
        own: ["Version 1 is playing", "Version 1 is playing", "You have no bot yet"],
        may_submit: [true; 3],
    };
    after("deadline 2999-01-01T00:00:00Z", open);
    after("pause", Expected { news: "has paused the games", ..open });
    server.admin("resume").ok();
    let closed = Expected {
        news: "The final is next",
        own: ["entered for the final", "entered for the final", "You are out"],
        may_submit: [false; 3],
        ..open
    };
    after("deadline now", closed);
    let extended = Expected {
        news: "Someone has an extension",
        own: [closed.own[0], open.own[1], closed.own[2]],
        may_submit: [false, true, false],
        ..closed
    };
    after("deadline 2999-01-01T00:00:00Z --for bob", extended);
    after("deadline now --for bob", closed);

    // A copy has the same draw, and so tells which bout to hold up.
    server.admin("backup copy").ok();
    let rehearsal = server.admin("final --data copy --json").json();
    let pipe = server.folder.hold_up("data/final", &rehearsal["bouts"][0]);
    let mut command = server.folder.command("admin final");
    let mut finale = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let under_way = Expected { final_state: "under_way", news: "is being played", ..closed };
    contest.check("under way", under_way);
    wait_for("the progress", || server.page("/final", "").contains(" of 3 bouts").then_some(()));
    assert_eq!(server.get("contest", "")["final_progress"]["bouts"], 3);
    assert!(!server.page("/editor", ann).contains("id=\"try\""));
    server.api("POST", "me/try", ann, r#"{"source": ""}"#).refused(409, "is being played");
    finale.kill().and_then(|()| finale.wait()).unwrap();
    fs::remove_file(pipe).unwrap();
    let interrupted = Expected { final_state: "interrupted", news: "was interrupted", ..closed };
    contest.check("interrupted", interrupted);

    let played = Expected {
        final_state: "played",
        news: "The final has been played",
        own: ["Your bouts in the final", "Your bouts in the final", "You had no bot in the final"],
        ..closed
    };
    after("final", played);
    let game = list(&rehearsal["bouts"]).iter().find(|it| it["bots"][0] == "ann").unwrap();
    let notes = format!("final/games/{}/notes", game["game_ids"][0].as_str().unwrap());
    let log = server.api("GET", &notes, ann, "").unzipped();
    assert!(log.contains("ann's plan") && !log.contains("bob's plan"), "{log}");
    server.api("GET", &notes, cy, "").refused(403, "those who played");

    let outdated = Expected {
        final_state: "outdated",
        news: "The final is out of date",
        own: [played.own[0], "has disqualified you", played.own[2]],
        ..closed
    };
    after("disqualify bob", outdated);
    assert!(server.admin("status").ok().contains("out of date"));
    server.folder.arena("publish data/final").fails(2, &["out of date", "arena admin final"]);
    after("final", Expected { own: outdated.own, ..played });
    server.folder.arena("publish data/final").ok();
}

#[test]
fn a_paused_hill_says_who_has_left_it() {
    let settings = "format = 'dynahill'\nrules.max_ticks = 20\nserver.interval_seconds = 1";
    let server = Server::start(settings, "builtin:idle");
    let [ann, bob] = ["ann", "bob"].map(|it| server.add_user(it));
    server.submit(&ann, &talker("ann"));
    server.submit(&bob, &talker("bob"));
    server.standings("", all_played(3));
    server.settle();

    assert!(server.page("/users/1", &ann).contains("cannot be undone"));
    server.api("POST", "me/withdraw", &ann, "").json();
    server.admin("disqualify bob").ok();
    let in_play =
        |all: &[serde_json::Value]| all.iter().filter(|it| it["out_of_play"].is_null()).count();
    server.standings("", |all| in_play(all) == 1);
    let (board, anns, bobs) =
        (server.page("/", ""), server.page("/users/1", &ann), server.page("/users/2", &bob));
    assert!(board.contains(">retired<") && board.contains(">disqualified<"), "{board}");
    assert!(server.admin("status").ok().contains("bob is disqualified"));
    assert!(anns.contains("You are out") && bobs.contains("has disqualified you"));
    assert!([anns, bobs].iter().all(|it| !it.contains(">active<") && !it.contains("Ladder rank")));
}
