//! Replays, and `arena verify`.

use std::fs;
use std::io::{Cursor, Read, Write};

use arena_orts::Orts;
use arena_referee::replay::{Playback, Reader};
use flate2::Compression;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::folder::{Folder, list, replays_of};
use crate::wat::{module, polite, repeat};

fn unpack(packed: &[u8]) -> String {
    let mut text = String::new();
    flate2::read::GzDecoder::new(packed).read_to_string(&mut text).unwrap();
    text
}

fn pack(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

/// Logs every message that it reads, is often late, and answers with bad actions of every sort.
fn awkward_bot() -> String {
    let answer =
        r#"{"actions":[{"do":"stop","id":99},7,{"do":"move","id":1,"x":9,"y":9}],"sleep":1}"#;
    let data = format!("(data (i32.const 4096) \"{}\\n\")", answer.replace('"', "\\\""));
    let echo = "(local.set 0 (i32.load (i32.const 8))) (call $write (i32.const 2) (i32.const 2048) (local.get 0)) (i32.store (i32.const 8) (local.get 0))";
    module(
        &data,
        &format!(
            "{} (call $write (i32.const 1) (i32.const 4096) (i32.const {}))",
            repeat(150_000, ""),
            answer.len() + 1
        ),
    )
    .replace("(func $read_line (result i32)", "(func $read_line (result i32) (local i32)")
    .replace("(br_if $more", &format!("{echo} (br_if $more"))
}

fn recorded(bots: &str, flags: &str) -> (Folder, Value) {
    let folder = Folder::new();
    folder
        .write("awkward.wat", awkward_bot())
        .write("traps.wat", module("", "unreachable"))
        .write("loops.wat", module("", "(call $answer) (loop (br 0))"));
    let game = folder.arena(&format!("play {bots} --replay game.replay --json {flags}")).json();
    (folder, game)
}

#[test]
fn verify_reaches_the_same_result_with_no_bot() {
    for bots in [
        "builtin:rush builtin:random",
        "awkward.wat builtin:idle",
        "traps.wat traps.wat",
        "builtin:idle loops.wat",
    ] {
        let (folder, game) = recorded(
            bots,
            "--set rules.max_ticks=700 --set limits.fuel_per_tick=5e5 --set limits.max_missed_ticks=40",
        );
        // A replay keeps the first line of a fault, and none of the bot's private detail.
        let mut game = game;
        for seat in game["seats"].as_array_mut().unwrap() {
            if let Some(message) = seat.pointer_mut("/fault/message") {
                *message = message.as_str().unwrap().lines().next().into();
            }
        }
        assert_eq!(folder.arena("replay verify game.replay --json").json()["game"], game);
        folder.write(
            "plain.replay",
            format!(
                "\u{feff}{}",
                unpack(&fs::read(folder.path("game.replay")).unwrap()).replace('\n', "\r\n")
            ),
        );
        assert!(folder.arena("replay verify plain.replay").ok().starts_with("Verified."));
    }
}

#[test]
fn show_prints_exactly_what_the_seat_was_sent() {
    let folder = Folder::new();
    folder.write("awkward.wat", awkward_bot());
    let played = folder.arena("play builtin:idle awkward.wat --replay game.replay --log=1 --set rules.max_ticks=60 --set limits.fuel_per_tick=6e5");
    let heard: Vec<&str> =
        played.stderr.lines().filter_map(|line| Some(line.split_once("  | ")?.1)).collect();
    assert!(played.stderr.contains("missed") && heard.iter().any(|line| line.contains("rejected")));
    assert_eq!(
        folder.arena("replay show game.replay --seat 1").ok().lines().collect::<Vec<_>>(),
        heard
    );

    let tick = serde_json::from_str::<Value>(heard[5]).unwrap()["tick"].as_u64().unwrap();
    assert_eq!(
        folder.arena(&format!("replay show game.replay --seat 1 --tick {tick}")).ok().trim_end(),
        heard[5]
    );
    folder
        .arena(&format!("replay show game.replay --seat 1 --tick {}", tick + 1))
        .fails(2, &[&format!("nearest with a message is {tick}")]);
    folder.arena("replay show game.replay --tick 99").fails(2, &["the game ended at tick 60"]);
    folder
        .arena("play awkward.wat builtin:idle --replay awkward.wat")
        .fails(2, &["it exists and is not a replay"]);
    folder.arena("replay show game.replay --seat 2").fails(2, &["the game has 2 seats"]);
}

#[test]
fn rerun_finds_the_first_answer_that_differs() {
    let (folder, _) = recorded("builtin:tanks builtin:rush", "--set rules.max_ticks=900");
    assert_eq!(
        folder.arena("replay rerun game.replay builtin:rush").ok(),
        "rush gave the same 451 answers as seat 1.\n"
    );
    let other = folder.arena("replay rerun game.replay builtin:tanks --seat 1 --json");
    let finding: Value = serde_json::from_str(&other.stdout).unwrap();
    assert!(
        other.status == Some(1)
            && finding["tick"].as_u64() > Some(100)
            && finding["recorded"] != finding["now"],
        "{finding}"
    );
    assert!(
        folder
            .arena("replay rerun game.replay traps.wat")
            .stdout
            .contains("first differs from seat 0 at tick 0")
    );

    for (bot, ending) in
        [("awkward.wat", "seat 0.\n"), ("traps.wat", "at main\n"), ("loops.wat", "endless loop\n")]
    {
        let (folder, _) = recorded(
            &format!("{bot} builtin:idle"),
            "--set rules.max_ticks=200 --set limits.fuel_per_tick=6e5",
        );
        assert!(folder.arena(&format!("replay rerun game.replay {bot}")).ok().ends_with(ending));
    }
}

#[test]
#[cfg(unix)]
fn rerun_takes_a_native_bot() {
    let folder = Folder::new();
    folder
        .write("polite.wat", polite())
        .write("bot.sh", "#!/bin/sh\nwhile read -r line; do echo '{ \"actions\": [] }'; done");
    folder.arena("play polite.wat builtin:idle --replay game.replay --set rules.max_ticks=9").ok();
    let ran =
        folder.command("replay rerun game.replay --json").arg("exec:sh bot.sh").output().unwrap();
    assert_eq!(
        crate::folder::Ran::from(ran).json(),
        json!({"same": true, "seat": 0, "answers": 10, "fault": null})
    );
}

#[test]
fn a_bad_replay_is_refused_with_its_cause() {
    let (folder, _) = recorded("builtin:rush builtin:idle", "--set rules.max_ticks=300");
    let packed = fs::read(folder.path("game.replay")).unwrap();
    let text = unpack(&packed);
    let edited = |from: &str, to: &str| {
        assert!(text.contains(from), "{from}");
        pack(text.replacen(from, to, 1).as_bytes())
    };
    let endless = pack(&vec![b' '; 1 << 20]).repeat(5000);
    let cases = [
        (Vec::new(), "not an arena replay"),
        (b"PK\x03\x04".to_vec(), "not an arena replay"),
        (packed[..packed.len() / 2].to_vec(), "damaged"),
        ([&packed[..packed.len() - 8], &[0; 8]].concat(), "damaged"),
        (pack(format!("{text}{{}}\n").as_bytes()), "more after the result"),
        (endless.clone(), "too large: line 1 is over 8 MiB"),
        (
            [pack(text.split_inclusive('\n').next().unwrap().as_bytes()), endless].concat(),
            "too large: line 2",
        ),
        (
            edited("\"arena_replay\":1", "\"arena_replay\":3"),
            "newer version of arena (replay format 3)",
        ),
        (edited("\"arena_replay\":1", "\"arena_replay\":2"), "version does not fit its game"),
        (edited("\"rules_version\":1", "\"rules_version\":9"), "newer version"),
        (edited("\"max_ticks\":300", "\"max_ticks\":4000000000"), "`max_ticks` is 4000000000"),
        (edited("\"seats\":[", "\"seats\":[{\"blake3\":null},"), "that many seats"),
        (edited("\"kind\":\"barracks\"", "\"kind\":\"factory\""), "reject other actions"),
        (edited("\"do\":\"mine\"", "\"do\":\"stop\""), "does not follow from the rules"),
        (edited("\"score\":1200.0", "\"score\":9200.0"), "recorded result"),
    ];
    for (bytes, words) in cases {
        folder
            .write("bad.replay", &bytes)
            .arena("replay verify bad.replay")
            .fails(1, &["bad.replay: ", words]);
        assert_eq!(fs::read(folder.path("bad.replay")).unwrap(), bytes);
    }
    fs::File::create(folder.path("huge.replay")).unwrap().set_len(2 << 30).unwrap();
    folder.arena("replay verify huge.replay").fails(1, &["at most 1024 MiB"]);
    folder.arena("replay verify absent.replay").fails(2, &["cannot read it"]);
}

#[test]
fn no_damage_to_a_replay_panics_the_reader() {
    let (folder, _) = recorded(
        "builtin:random awkward.wat",
        "--set rules.max_ticks=120 --set limits.fuel_per_tick=6e5",
    );
    let text = unpack(&fs::read(folder.path("game.replay")).unwrap()).into_bytes();
    let scraps = [
        "",
        "0",
        "9",
        "-1",
        "4294967295",
        "18446744073709551615",
        "\n",
        "\"",
        "null",
        "[]",
        "true",
        ",\"busy\":true",
        ",\"fault\":{\"kind\":\"exit\",\"tick\":0,\"message\":\"\"}",
    ];
    let edits = prop::collection::vec(
        (0..text.len(), 0..4_usize, prop::sample::select(scraps.to_vec())),
        1..4,
    );
    let config = ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Default::default()
    };
    let read = |bytes: Vec<u8>| {
        let (header, reader) = Reader::open(Cursor::new(bytes)).ok()?;
        let rules: Orts = serde_json::from_value(header.terms.rules.clone()).ok()?;
        arena_game::Rules::validate(&rules).ok()?;
        Playback::open(&rules, &header, reader, None).ok()?.0.play_out().ok()
    };
    let original = read(text.clone()).unwrap();
    let outcome = TestRunner::new(config).run(&edits, |edits| {
        let mut bytes = text.clone();
        for (at, length, scrap) in edits {
            bytes.splice(at.min(bytes.len())..(at + length).min(bytes.len()), scrap.bytes());
        }
        // Some damage changes nothing that matters, such as the wording of a reason.
        prop_assert!(read(bytes).is_none_or(|record| record == original));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn verify_names_the_file_that_was_tampered_with() {
    let folder = Folder::new();
    let run = folder
        .tournament("positions = 2\nrules.max_ticks = 200", "builtin:rush builtin:random")
        .arena("run --json")
        .json();
    assert_eq!(
        folder.arena("verify results").ok(),
        "Verified. The standings follow from the replays of 4 distinct games.\n"
    );
    let names: Vec<String> = list(&run["bouts"]).iter().flat_map(replays_of).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let pristine = folder.files("results");
    let write = |name: &str, bytes: &[u8]| {
        folder.write(&format!("results/{name}"), bytes);
    };
    let edit = |name: &str, from: &str, to: &str| {
        write(name, &pack(unpack(&pristine[name]).replacen(from, to, 1).as_bytes()))
    };
    let sql = |statement: &str| {
        assert!(
            rusqlite::Connection::open(folder.path("results/results.db"))
                .unwrap()
                .execute(statement, [])
                .unwrap()
                > 0
        )
    };
    let cases: [(&dyn Fn(), &str, &str); 12] = [
        (
            &|| edit(names[0], "\"do\":\"mine\"", "\"do\":\"stop\""),
            names[0],
            "does not follow from the rules",
        ),
        (
            &|| edit(names[0], "\"do\":\"mine\"", "\"note\":1,\"do\":\"mine\""),
            names[0],
            "its hash is not the one",
        ),
        (&|| write(names[1], &pristine[names[1]][..900]), names[1], "damaged"),
        (
            &|| fs::remove_file(folder.path("results").join(names[2])).unwrap(),
            names[2],
            "cannot read it",
        ),
        (&|| write(names[0], &pristine[names[1]]), names[0], "the replay of another game"),
        (&|| write(names[0], &pristine[names[2]]), names[0], "the replay of another game"),
        (
            &|| {
                sql(
                    "UPDATE bouts SET result = json_set(result, '$.games[0].seats[0].score', 99999)",
                )
            },
            ".replay",
            "its result is not the one in results.db",
        ),
        (
            &|| sql("UPDATE bouts SET result = json_set(result, '$.verdict.ranks', json('[1,1]'))"),
            "results.db",
            "the verdict of bout",
        ),
        (
            &|| {
                sql(
                    "UPDATE tournament SET manifest = json_set(manifest, '$.standings[1].points', 9)",
                )
            },
            "results.db",
            "the standings do not follow",
        ),
        (
            &|| sql("UPDATE tournament SET manifest = json_set(manifest, '$.schedule.seats', 0)"),
            "results.db",
            "damaged",
        ),
        (&|| sql("DELETE FROM bouts WHERE rowid = 1"), "results.db", "it lacks the bout"),
        (&|| write("standings.csv", b"rank,name\n1,me\n"), "standings.csv", "does not follow"),
    ];
    for (tamper, file, words) in cases {
        tamper();
        let ran = folder.arena("verify results");
        assert!(
            ran.status == Some(1)
                && ran
                    .stdout
                    .lines()
                    .any(|line| line.contains(&format!("{file}: ")) && line.contains(words)),
            "{words}: {}",
            ran.stdout
        );
        pristine.iter().for_each(|(name, bytes)| write(name, bytes));
    }
    folder.arena("verify nowhere").fails(2, &["nowhere: it has no results.db"]);
}

#[test]
fn only_the_bots_can_expose_a_forgery_that_is_consistent() {
    let folder = Folder::new();
    folder.write("in/mine.wat", polite()).write("other/mine.wat", module("", "nop"));
    let run = folder
        .tournament("positions = 1\nrules.max_ticks = 5", "mine=in/mine.wat builtin:idle")
        .arena("run --json")
        .json();
    assert!(
        folder.arena("verify results --bots in").ok().contains("the bots play them the same way")
    );
    folder.arena("verify results --bots other").fails(1, &["no file there is the bot \"mine\""]);

    // The bot is given another fuel count for `start`, in every place that holds it.
    let fuel = &run["bouts"][0]["games"][0]["seats"][1]["fuel"];
    let (start, total) = (fuel["start"].as_u64().unwrap(), fuel["total"].as_u64().unwrap());
    let forge = |text: &str| {
        text.replace(&format!(":{start}}}"), &format!(":{}}}", start + 1))
            .replace(&format!(":{total},"), &format!(":{},", total + 1))
    };
    let name = format!("results/{}", replays_of(&run["bouts"][0])[0]);
    let old_hash = arena_store::hash_file(&folder.path(&name)).unwrap();
    folder.write(&name, pack(forge(&unpack(&fs::read(folder.path(&name)).unwrap())).as_bytes()));
    let database = rusqlite::Connection::open(folder.path("results/results.db")).unwrap();
    let mut row: Value = serde_json::from_str(
        &database.query_one("SELECT result FROM bouts", [], |row| row.get::<_, String>(0)).unwrap(),
    )
    .unwrap();
    let game = list(&row["replays"]).iter().position(|hash| *hash == old_hash).unwrap();
    row["replays"][game] = arena_store::hash_file(&folder.path(&name)).unwrap().into();
    let forged = &mut row["games"][game]["seats"][1]["fuel"];
    (forged["start"], forged["total"]) = ((start + 1).into(), (total + 1).into());
    database.execute("UPDATE bouts SET result = ?", [row.to_string()]).unwrap();
    folder.arena("run").ok();

    folder.arena("verify results").ok();
    let ran = folder.arena("verify results --bots in");
    assert!(
        ran.status == Some(1)
            && ran.stdout.contains(&format!("{name}: the bots play this game differently")),
        "{}",
        ran.stdout
    );
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_replay_of_bots_that_send_the_most_bad_actions_can_be_read() {
    let folder = Folder::new();
    folder.write(
        "flood.wat",
        crate::wat::saying(&format!(r#"{{"actions":[{}]}}"#, ["{}"; 4096].join(","))),
    );
    let game = folder
        .arena("play flood.wat flood.wat --set rules.max_ticks=2900 --replay big.replay --json")
        .json();
    assert_eq!([&game["ticks"], &game["seats"][1]["rejected_actions"]], [2900, 2900 * 4096]);
    folder.arena("replay verify big.replay").ok();
}
