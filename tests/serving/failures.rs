//! Bouts that the host cannot finish, and bots that take more than their share of it.

use std::net::TcpListener;
use std::sync::Arc;

use arena_host::{Attempt, BoutSpec, Executor, Host, Interruption, LocalExecutor};
use arena_referee::GameRecord;
use arena_runner::TournamentFile;
use arena_server::{Organiser, Overview};
use arena_tournament::config::{Config, Document};
use serde_json::Value;

use super::server::{SERVE, Server, all_played, names, wait_for};
use crate::folder::{Folder, list, signal};
use crate::wat;

const FORMATS: [&str; 2] = ["format = 'round-robin'", "format = 'dynahill'"];

/// Lets its function decide the fate of each bout that has the bot called `Stone`.
struct AgainstStone(fn() -> Interruption);

impl Executor for AgainstStone {
    fn width(&self) -> usize {
        2
    }

    fn tries(&self) -> u32 {
        2
    }

    fn play(&self, bout: &BoutSpec) -> Result<Vec<GameRecord>, Interruption> {
        let has_stone = bout.bots.iter().any(|it| it.credits()[0].as_deref() == Some("Stone"));
        if has_stone { Err(self.0()) } else { LocalExecutor.play(bout) }
    }

    fn spread(&self, count: usize, attempt: &Attempt) {
        LocalExecutor.spread(count, attempt);
    }
}

/// Serves Core War in this process until `is_enough`.
fn serve_until(
    format: &str,
    executor: AgainstStone,
    is_enough: impl Fn(&Overview) -> bool,
) -> Overview {
    let folder = Folder::new();
    let settings =
        format!("{format}\ngame = 'corewar'\nrules.rounds = 1\nserver.interval_seconds = 0");
    folder.tournament(&settings, "builtin:imp builtin:paper builtin:stone");
    let document =
        Document::parse("test", &std::fs::read(folder.path("tournament.toml")).unwrap()).unwrap();
    let file = TournamentFile {
        config: &Config::read(&document).unwrap(),
        document: &document,
        base: "".as_ref(),
    };
    let (host, listener) =
        (Host::new(arena_sandbox::Compiler::InProcess), TcpListener::bind("127.0.0.1:0"));
    let server =
        arena_server::Server::open(&file, &folder.path("data"), host.unwrap(), listener.unwrap())
            .unwrap();
    let stop = server.stopper();
    let serving = std::thread::spawn(move || server.run(Arc::new(executor)));
    let organiser = Organiser::open(&folder.path("data")).unwrap();
    let overview =
        wait_for("the server", || Some(organiser.overview().unwrap()).filter(&is_enough));
    stop();
    serving.join().unwrap().unwrap();
    overview
}

#[test]
fn a_bout_that_panics_suspends_its_cause_and_the_rest_go_on() {
    for format in FORMATS {
        let executor = AgainstStone(|| panic!("a bug"));
        let overview =
            serve_until(format, executor, |it| !it.suspended.is_empty() && it.games_played > 20);
        let [stone] = &overview.suspended[..] else { panic!("more than one is suspended") };
        assert!(stone.name == "stone" && stone.reason.contains("a bug"));
    }
}

#[test]
fn a_bout_that_is_lost_blames_nobody_and_holds_up_nobody() {
    for format in FORMATS {
        let executor = AgainstStone(|| Interruption::Lost("no report".to_owned()));
        assert!(serve_until(format, executor, |it| it.games_played > 60).suspended.is_empty());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_bot_that_the_server_lacks_the_memory_for_is_suspended_and_named() {
    for format in FORMATS {
        let folder = Folder::new();
        let settings = "positions = 1\nrules.max_ticks = 700\nlimits.memory_mb = 4096\nserver.interval_seconds = 0";
        folder.tournament(&format!("{format}\n{settings}"), "a=builtin:idle b=builtin:idle");
        let server = Server::by(
            folder.command_after("ulimit -d 2000000", &format!("{SERVE} --jobs 2")),
            folder,
        );
        // It asks for 3 GiB once the trial game would be over.
        let greedy = wat::after(650, "(drop (memory.grow (i32.const 49152)))");
        assert_eq!(server.submit(&server.add_user("ann"), &greedy)["status"], "accepted");

        let status = wait_for("the suspension", || {
            Some(server.admin("status").ok()).filter(|it| it.contains("is suspended"))
        });
        assert!(
            status.contains("version 1 of ann") && status.matches("is suspended").count() == 1,
            "{status}"
        );
        wait_for("its line in the log", || {
            server
                .log()
                .lines()
                .find(|it| it.contains("suspended a version") && it.contains("\"ann\""))
                .map(drop)
        });
        assert_eq!(server.submit(&server.add_user("bob"), &wat::polite())["status"], "accepted");
        server.standings("", |all| names(all) == ["a", "b", "bob"] && all_played(3)(all));
        assert!(!server.log().contains("will try again"));
    }
}

#[test]
#[cfg(unix)]
fn a_server_that_is_stopped_for_longer_than_the_watchdog_suspends_nobody() {
    let folder = Folder::new();
    folder.write("busy.wat", wat::module("", &wat::repeat(3_000_000, "")));
    let settings = "rules.max_ticks = 20\nlimits.watchdog_seconds = 2\nserver = { interval_seconds = 0, ladder_bouts = 10000 }";
    folder.tournament(settings, "a=busy.wat b=busy.wat");
    let server = Server::in_folder(folder, "--jobs 4");
    let games = || server.admin("status --json").json()["games_played"].as_u64().unwrap();
    server.standings("", all_played(2));
    signal("STOP", server.child.id());
    std::thread::sleep(std::time::Duration::from_secs(3));
    signal("CONT", server.child.id());
    let before = games();
    wait_for("more games", || (games() > before + 16).then_some(()));
    assert_eq!(server.admin("status --json").json()["suspended"], Value::Array(Vec::new()));
}

#[test]
fn a_slow_entry_gets_its_share_of_a_hill_and_no_more() {
    let folder = Folder::new();
    folder.write("slow.wat", wat::module("", &wat::repeat(3_000_000, "")));
    let settings =
        "format = 'dynahill'\npositions = 1\nrules.max_ticks = 100\nserver.interval_seconds = 0";
    folder.tournament(settings, "a=builtin:idle b=builtin:idle c=builtin:idle slow.wat");
    let server = Server::in_folder(folder, "");
    let meetings = |all: &[Value], name: &str| {
        let entry = all.iter().find(|it| it["name"] == name)?;
        Some(entry["wins"].as_u64()? + entry["losses"].as_u64()?)
    };
    server.standings("", |all| meetings(all, "slow") == Some(0) && meetings(all, "a") == Some(2));
    assert!(
        server.page("/", "").contains("slow")
            && list(&server.admin("status --json").json()["suspended"]).is_empty()
    );
}

#[test]
fn a_run_that_waits_for_a_contestant_starts_again_when_they_are_disqualified() {
    let folder = Folder::new();
    folder.tournament("format = 'dynahill'\npositions = 1\nrules.max_ticks = 100000", "");
    let server = Server::in_folder(folder, "--jobs 2");
    server.settle();
    for (name, bot) in
        [("ann", wat::after(650, &wat::repeat(3_000_000, ""))), ("bob", wat::polite())]
    {
        server.submit(&server.add_user(name), &bot);
    }
    server.admin("resume").ok();
    wait_for("their meeting", || list(&server.get("queue", "")["playing"]).first().map(drop));
    server.admin("disqualify ann").ok();
    server.standings("", |all| names(all) == ["bob"]);
}
