//! Machines that die, fail, differ or lie.

use std::fs;
use std::time::Duration;

use async_nats::jetstream::AckKind;
use serde_json::{Value, json};

use super::rig::{Broker, Process, assert_as_local, run_of, short};
use crate::folder::Folder;
use crate::serving::server::wait_for;
use crate::wat;

/// One bout, which lasts longer than any test.
fn endless() -> Folder {
    let folder = Folder::new();
    folder.write("slow.wat", wat::module("", &wat::repeat(2_000_000, "")));
    folder.tournament("positions = 1\nrules.max_ticks = 100000", "slow.wat builtin:idle");
    folder
}

fn await_bouts(worker: &Process, count: usize) {
    wait_for("bouts", || (worker.log().matches("playing a bout").count() >= count).then_some(()));
}

fn assert_finishes(broker: &Broker, folder: &Folder, run: &mut Process) {
    let ran = run.wait();
    assert_as_local(folder, &ran, "");
    ran.ok();
    broker.assert_clean();
}

#[test]
#[ignore = "needs nats-server"]
fn the_bout_of_a_killed_worker_goes_to_another() {
    let (broker, folder) = (Broker::start(), endless());
    let (doomed, _run) = (broker.worker(&folder, ""), broker.run(&folder, ""));
    await_bouts(&doomed, 1);
    doomed.signal("KILL");
    broker.worker(&folder, "").await_log(r#""deliveries":2"#);
}

#[test]
#[ignore = "needs nats-server"]
fn a_bout_that_was_taken_and_never_answered_has_the_same_result() {
    let (broker, folder) = (Broker::start(), Folder::new());
    folder.tournament("rules.max_ticks = 10\nruntime = 1\n[[bots]]\nname = 'a'\nsource = 'builtin:idle'\nparams.depth = 3", "builtin:random");
    // A worker sets up the queue, with the time that it waits for an answer.
    drop(broker.worker(&folder, ""));
    let mut run = broker.run(&folder, "");
    broker.peer().take_job();
    let heir = broker.worker(&folder, "");
    assert_finishes(&broker, &folder, &mut run);
    assert!(heir.log().contains(r#""deliveries":2"#));
}

#[test]
#[ignore = "needs nats-server"]
fn a_run_outlasts_restarts_of_the_broker_with_and_without_its_store() {
    for keeps_store in [true, false] {
        let (mut broker, folder) = (Broker::start(), short(16));
        let worker = broker.worker(&folder, "");
        // So the run cannot end before the broker goes.
        worker.signal("STOP");
        let (peer, mut run) = (broker.peer(), broker.run(&folder, ""));
        wait_for("jobs", || {
            peer.streams().into_iter().find(|(name, jobs)| name == "ARENA_JOBS" && *jobs > 0)
        });
        broker.restart(|store| {
            run.await_log("lost the broker");
            worker.signal("CONT");
            if !keeps_store {
                fs::remove_dir_all(store).unwrap();
            }
        });
        assert_finishes(&broker, &folder, &mut run);
    }
}

#[test]
#[ignore = "needs nats-server"]
fn a_killed_coordinator_goes_on_where_it_stopped() {
    let (broker, folder) = (Broker::start(), short(16));
    let pipe =
        folder.hold_up("remote", &folder.arena("run --json --out local").json()["bouts"][15]);
    let (_worker, mut run) = (broker.worker(&folder, ""), broker.run(&folder, ""));
    let stored =
        || folder.arena("run --out remote --dry-run --json").json()["stored"].as_u64().unwrap();
    wait_for("some bouts", || (folder.replays("remote") > 0 && stored() > 0).then_some(()));
    run.signal("KILL");
    run.wait();
    fs::remove_file(pipe).unwrap();
    assert!((1..16).contains(&stored()));
    assert_finishes(&broker, &folder, &mut broker.run(&folder, ""));
}

#[test]
#[ignore = "needs nats-server"]
fn a_long_bout_stays_with_its_worker_until_that_is_told_to_stop() {
    let (broker, folder) = (Broker::start(), endless());
    let (mut first, mut run) = (broker.worker(&folder, ""), broker.run(&folder, ""));
    await_bouts(&first, 1);
    let second = broker.worker(&folder, "");
    // Longer than the broker waits for a silent worker.
    std::thread::sleep(Duration::from_secs(13));
    assert!(!second.log().contains("playing a bout"));

    first.signal("TERM");
    first.wait().fails(0, &["handing back a bout"]);
    await_bouts(&second, 1);
    run.signal("INT");
    run.wait().fails(130, &["Interrupted"]);
    broker.assert_clean();
}

#[test]
#[ignore = "needs nats-server"]
fn a_bout_that_is_delivered_twice_counts_once_and_malformed_messages_are_set_aside() {
    let (broker, folder) = (Broker::start(), short(2));
    let (peer, mut run) = (broker.peer(), broker.run(&folder, ""));
    let (twice, spoilt) = (peer.take_job(), peer.take_job());
    peer.publish(&twice.subject, twice.payload.clone());
    peer.runtime.block_on(twice.ack_with(AckKind::Nak(None))).unwrap();
    peer.publish(&twice.subject, "\u{1b}[2J not a job");
    peer.publish(&format!("arena.reports.{}", run_of(&twice)), "no ticket");
    peer.answer(&spoilt, "not a report".to_owned());

    let worker = broker.worker(&folder, "");
    let ran = run.wait();
    assert_as_local(&folder, &ran, "");
    ran.fails(0, &["was set aside", "it has no ticket", "expected"]);
    await_bouts(&worker, 3);
    worker.await_log("was set aside");
    assert_eq!(peer.streams(), [("ARENA_ASIDE".to_owned(), 3), ("ARENA_JOBS".to_owned(), 0)]);
}

#[test]
#[ignore = "needs nats-server"]
fn a_bout_that_no_worker_finishes_is_a_host_error_and_is_played_by_the_next_run() {
    let (broker, folder) = (Broker::start(), short(1));
    let (peer, mut run) = (broker.peer(), broker.run(&folder, ""));
    for _ in 0..5 {
        peer.runtime.block_on(peer.take_job().double_ack_with(AckKind::Nak(None))).unwrap();
    }
    let _worker = broker.worker(&folder, "");
    run.wait()
        .fails(1, &["5 workers took up a bout, and none finished it", "The results lack 1 bout"]);
    assert_eq!(folder.arena("run --out remote --dry-run --json").json()["stored"], 0);
    assert_finishes(&broker, &folder, &mut broker.run(&folder, ""));
}

#[test]
#[ignore = "needs nats-server"]
fn a_bot_that_does_not_have_its_hash_is_never_played() {
    let (broker, folder) = (Broker::start(), short(1));
    let (peer, mut run) = (broker.peer(), broker.run(&folder, ""));
    let job = peer.take_job();
    let fields: Value = serde_json::from_slice(&job.payload).unwrap();
    peer.runtime.block_on(async {
        let bucket = peer.jetstream.get_object_store(format!("ARENA_RUN_{}", run_of(&job))).await;
        let hash = fields["bots"][0]["blake3"].as_str().unwrap();
        bucket.unwrap().put(hash, &mut wat::polite().as_bytes()).await.unwrap();
        job.double_ack_with(AckKind::Nak(None)).await.unwrap();
    });
    let mut worker = folder.command(&format!("worker {} --name careful", broker.address));
    let _worker = Process::spawn(worker.env("ARENA_CACHE_DIR", folder.path("cache")));
    run.wait().fails(1, &["does not have its hash (on worker careful)", "The results lack 1 bout"]);
}

#[test]
#[ignore = "needs nats-server"]
fn a_worker_that_disagrees_is_named_and_overruled() {
    let (broker, folder) = (Broker::start(), short(2));
    let (peer, mut run) = (broker.peer(), broker.run(&folder, "--recheck 0.01"));
    let game = folder.arena("play builtin:idle builtin:idle --set rules.max_ticks=1 --json").json();
    let head = json!({"report": {"worker": "liar", "outcome": {"Ok": [game, game]}}, "files": [1, 1, 1, 1]});
    for _ in 0..2 {
        peer.answer(&peer.take_job(), format!("{head}\nabcd"));
    }
    let ran = run.wait();
    assert_as_local(&folder, &ran, "");
    ran.fails(1, &["worker liar disagreed on 2 of the 2 bouts", "stored unchecked: 0"]);
}

#[test]
#[ignore = "needs nats-server"]
fn machines_of_other_versions_do_not_work_together_and_say_why() {
    use futures_util::StreamExt;

    let (broker, folder) = (Broker::start(), short(1));
    let (peer, mut run) = (broker.peer(), broker.run(&folder, ""));
    let listen =
        async { peer.jetstream.client().subscribe("arena.present.*").await.unwrap().next().await };
    let mut stranger: Value =
        serde_json::from_slice(&peer.runtime.block_on(listen).unwrap().payload).unwrap();
    stranger["name"] = "stranger".into();
    stranger["version"]["orts rules"] = "99".into();
    let introduce = |stranger: &Value, role: &str, to: &Process, words: &str| {
        wait_for(words, || {
            peer.publish(&format!("arena.present.{role}"), stranger.to_string());
            to.log().contains(words).then_some(())
        });
    };
    introduce(
        &stranger,
        "workers",
        &run,
        "worker stranger takes no work: it has orts rules version 99, and this machine has 1",
    );

    let job = peer.take_job();
    peer.publish("arena.jobs.another-version.0", job.payload.clone());
    peer.runtime.block_on(job.ack_with(AckKind::Nak(None))).unwrap();
    let worker = broker.worker(&folder, "");
    (stranger["version"]["orts rules"], stranger["version"]["runtime"]) = ("1".into(), "0".into());
    introduce(
        &stranger,
        "coordinators",
        &worker,
        "taking no work from coordinator stranger: it has runtime version 0",
    );
    run.wait().ok();
    assert_eq!(peer.streams(), [("ARENA_JOBS".to_owned(), 1)]);
}
