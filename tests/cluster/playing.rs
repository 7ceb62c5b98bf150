//! A cluster gives what one machine gives.

use super::rig::{Broker, assert_as_local, short};
use crate::folder::{Folder, list};
use crate::programs::{fragile_game, short_game, spoiler};
use crate::serving::server::{SHORT, Server, all_played, talker, wait_for};
use crate::wat;

#[test]
#[ignore = "needs nats-server"]
fn tournaments_of_every_game_and_format_share_a_broker_and_equal_local_runs() {
    let tournaments = [
        (
            "positions = 2\nrules.max_ticks = 300",
            "builtin:rush builtin:tanks talker.wat crash.wat",
            "",
        ),
        (
            "format = 'dynahill'\npositions = 1\nrules.max_ticks = 50",
            "builtin:rush builtin:idle builtin:random",
            "--runs 2",
        ),
        (
            "game = 'corewar'\npositions = 1\nrules.rounds = 5",
            "builtin:stone builtin:paper builtin:clear",
            "",
        ),
        (
            "game = 'corewar'\nformat = 'dynahill'\nrules.rounds = 5",
            "builtin:stone builtin:imp builtin:switch",
            "--runs 3",
        ),
        (
            "game = 'delivery'\nseats = 3\npositions = 2",
            "builtin:courier builtin:quicksilver twin=builtin:courier",
            "",
        ),
        (
            "game = 'corewar'\nformat = 'swiss'\nplayoff = 4\npositions = 1\nrules.rounds = 2",
            "builtin:stone builtin:paper builtin:clear builtin:imp builtin:switch",
            "",
        ),
        (SHORT, "builtin:idle file=file.py folder", ""),
        ("game = 'game.wat'\npositions = 2", "builtin:idle builtin:random crash.wat", ""),
        ("game = 'transit'\npositions = 2", "builtin:default builtin:tycoon", ""),
        ("game = 'restocker'\npositions = 3", "builtin:naive builtin:planner", ""),
    ];
    let broker = Broker::start();
    let _workers = [broker.worker(&Folder::new(), ""), broker.worker(&Folder::new(), "")];
    let runs = tournaments.map(|(settings, bots, flags)| {
        let folder = Folder::new();
        folder
            .stand_in(talker("python"))
            .write("file.py", "pass")
            .write("folder/bot.py", "import more")
            .write("folder/more.py", "pass")
            .write("game.wat", short_game())
            .write("talker.wat", talker("hello"))
            .write("crash.wat", wat::module("", "unreachable"));
        (broker.run(folder.tournament(settings, bots), flags), folder, flags)
    });
    for (mut run, folder, flags) in runs {
        let ran = run.wait();
        assert_as_local(&folder, &ran, flags);
        ran.ok();
        folder.arena("verify remote").ok();
    }
    broker.assert_clean();
}

#[test]
#[ignore = "needs nats-server"]
fn a_game_that_breaks_down_on_a_worker_is_reported_as_it_is_here() {
    let (broker, folder) = (Broker::start(), Folder::new());
    folder.write("game.wat", fragile_game()).write("spoiler.wat", spoiler());
    folder
        .tournament("game = 'game.wat'\npositions = 8", "builtin:idle builtin:random spoiler.wat");
    let _worker = broker.worker(&Folder::new(), "");
    let ran = broker.run(&folder, "--recheck 100").wait();
    ran.fails(1, &["canned", "unreachable", "To see it again", "spoiler"]);
    assert_eq!(ran.stdout, folder.arena("run --json").stdout);
    broker.assert_clean();
}

#[test]
#[ignore = "needs nats-server"]
fn a_bot_of_18_mb_and_a_result_over_the_payload_limit_get_through() {
    const PAYLOAD_LIMIT: usize = 1 << 20;
    // It logs random bytes, which do not compress.
    let noisy = wat::module(
        &wat::wasi("random_get", "i32 i32"),
        "(drop (call $random_get (i32.const 8192) (i32.const 60000))) \
         (call $write (i32.const 2) (i32.const 8192) (i32.const 60000))",
    );
    let (broker, folder) = (Broker::start(), Folder::new());
    folder.write("large.wat", format!("{noisy} ;; {}", "x".repeat(18_000_000)));
    folder.tournament(
        "positions = 1\nrules.max_ticks = 60\nlimits.log_bytes = 8000000",
        "large.wat builtin:idle",
    );
    let mut worker = folder.command(&format!("worker {}", broker.address));
    let _worker = super::rig::Process::spawn(worker.env("ARENA_CACHE_DIR", folder.path("cache")));

    assert_as_local(&folder, &broker.run(&folder, "").wait(), "");
    assert!(folder.files("remote/replays").values().any(|file| file.len() > PAYLOAD_LIMIT));
    assert!(
        folder
            .files("cache")
            .iter()
            .any(|(name, file)| name.ends_with(".source") && file.len() > 18_000_000)
    );
    broker.assert_clean();
}

#[test]
#[ignore = "needs nats-server"]
fn a_run_says_that_it_has_no_workers_and_goes_on_when_one_joins() {
    let (broker, folder) = (Broker::start(), short(3));
    let mut run = broker.run(&folder, "--recheck 100");
    run.await_log("no workers; start one with `arena worker URL`");
    folder
        .arena(&format!("run --out remote --cluster {}", broker.address))
        .fails(2, &["another `arena run`"]);
    let _worker = broker.worker(&folder, "");
    let ran = run.wait();
    assert_as_local(&folder, &ran, "");
    ran.ok();
}

#[test]
#[ignore = "needs nats-server"]
fn a_server_has_its_ladder_and_its_final_played_by_workers() {
    let (broker, folder) = (Broker::start(), Folder::new());
    let (worker, cluster) = (broker.worker(&folder, ""), format!("--cluster {}", broker.address));
    folder.tournament(SHORT, "builtin:idle builtin:random");
    let mut server = Server::in_folder(folder, &cluster);
    let token = server.add_user("ann");
    server.submit(&token, &talker("my secret"));
    server.standings("", all_played(3));
    let log = || std::fs::read_to_string(server.folder.path("log")).unwrap();
    wait_for("the count of workers", || log().contains("1 worker with 1 thread").then_some(()));
    server.settle();
    let played = || worker.log().matches("playing a bout").count();
    let on_the_ladder = played();
    assert!(on_the_ladder >= 2);

    server.admin("deadline now").ok();
    let last = server.admin(&format!("final --json {cluster}")).json();
    assert_eq!(played() - on_the_ladder, list(&last["bouts"]).len());
    server.folder.arena("verify data/final --bots data").ok();

    let stop = format!("kill {}", server.child.id());
    std::process::Command::new("sh").args(["-c", &stop]).status().unwrap();
    assert!(server.child.wait().unwrap().success());
    broker.assert_clean();
}
