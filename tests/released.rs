//! What earlier releases stored still opens, and what they printed is still printed.
//!
//! Each folder in `released` was made by one release, and is never changed or made again. Its
//! `samples.jsonl` has commands and requests, in order, with what that release answered. A
//! sample that is `stored` only reads what is in the folder, so its values must never change.

use std::fs;

use arena_host::{Runtime, built_in_game};
use serde_json::Value;

use crate::folder::{Folder, Ran, list, repository};
use crate::serving::server::Server;

/// A scratch copy of one release's folder, and its samples.
fn release(version: &str) -> (Folder, Vec<Value>) {
    let (release, folder) = (repository().join("tests/released").join(version), Folder::new());
    for (name, contents) in Folder::new().files(release.to_str().unwrap()) {
        folder.write(&name, contents);
    }
    let samples = fs::read_to_string(release.join("samples.jsonl")).unwrap();
    (folder, samples.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn releases() -> Vec<(Folder, Vec<Value>)> {
    let entries = fs::read_dir(repository().join("tests/released")).unwrap();
    let releases: Vec<_> =
        entries.map(|it| release(it.unwrap().file_name().to_str().unwrap())).collect();
    assert!(releases.len() > 1);
    releases
}

/// Fields may be added. Where `is_stored` values must be equal, and otherwise of the same type.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, is_stored: bool, place: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                let now = now.get(key).unwrap_or_else(|| panic!("{place}: {key} is gone"));
                assert_holds(now, then, is_stored, &format!("{place}/{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) => {
            let is_as_long = if is_stored {
                now.len() == then.len()
            } else {
                then.is_empty() || !now.is_empty()
            };
            assert!(is_as_long, "{place}: {} elements, not {}", now.len(), then.len());
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_holds(now, then, is_stored, &format!("{place}/{index}"));
            }
        }
        _ if is_stored => assert_eq!(now, then, "{place}"),
        (_, Value::Null) => {}
        _ => {
            assert_eq!(std::mem::discriminant(now), std::mem::discriminant(then), "{place}: {now}")
        }
    }
}

#[test]
fn every_sample_of_a_command_or_a_route_still_holds() {
    for (folder, samples) in releases() {
        let mut server = Server::in_folder(folder, "--jobs 1");
        for sample in samples {
            if let Some(data) = sample["serve"].as_str() {
                server.restart(&format!("--jobs 1 --data {data}"));
                continue;
            }
            let [command, route, file, token] =
                ["command", "route", "file", "token"].map(|key| sample[key].as_str());
            let token = token.unwrap_or_default();
            let now = match (command, route, file) {
                (Some(command), ..) if let Some(lines) = sample["stdin"].as_str() => {
                    let stdin =
                        fs::File::open(server.folder.write("stdin", lines).path("stdin")).unwrap();
                    let replies =
                        Ran::from(server.folder.command(command).stdin(stdin).output().unwrap())
                            .ok();
                    replies.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()).collect()
                }
                (Some(command), ..) if token.is_empty() => server.folder.arena(command).json(),
                (Some(command), ..) => server.arena(token, command).json(),
                (_, Some(route), _) => server.get(route, token),
                (.., file) => {
                    serde_json::from_slice(&fs::read(server.folder.path(file.unwrap())).unwrap())
                        .unwrap()
                }
            };
            assert_holds(
                &now,
                &sample["json"],
                sample["stored"] == true,
                command.or(route).or(file).unwrap(),
            );
        }
    }
}

#[test]
fn stored_bouts_are_not_played_again_unless_the_rules_or_the_runtime_have_changed() {
    let (folder, _) = release("0.1.0");
    let plan = folder.arena("run round-robin.toml --skip-refused --dry-run --json").json();
    let then: Value =
        serde_json::from_slice(&fs::read(folder.path("site/audit.json")).unwrap()).unwrap();
    let then = &then["manifest"]["terms"];
    let version_now = built_in_game(then["game"].as_str().unwrap()).unwrap().rules_version;
    let is_excused = |bout: &Value| match bout["reason"].as_str().unwrap() {
        "the runtime version changed" => then["runtime"] != Runtime::LATEST.to_string(),
        "the rules changed" => then["rules_version"].as_u64().unwrap() < version_now.into(),
        _ => false,
    };
    assert!(plan["total"] != 0 && list(&plan["missing"]).iter().all(is_excused), "{plan}");
}

#[test]
fn csv_files_keep_their_columns_and_their_rows() {
    let (folder, _) = release("0.1.0");
    folder.arena("admin --data finished marks again").ok();
    folder.arena("publish results --to again").ok();
    for then in
        ["results/standings.csv", "results/games.csv", "results/cross-table.csv", "marks/marks.csv"]
    {
        let now = format!("again/{}", then.split_once('/').unwrap().1);
        let [now, then] = [&*now, then].map(|path| fs::read_to_string(folder.path(path)).unwrap());
        // The first release did not notice that this upload is the house bot's own file.
        let then = then.replace("f9a163,,", "f9a163,the house bot house,");
        assert_eq!(now.lines().count(), then.lines().count());
        now.lines()
            .zip(then.lines())
            .for_each(|(now, then)| assert!(now.starts_with(then), "{now}\n{then}"));
    }
}

#[test]
fn a_released_bot_still_plays_and_its_notes_still_show() {
    let (folder, _) = release("0.1.0");
    let game = folder.arena("play bots/starter.wasm builtin:idle --json").json();
    let seat = &game["seats"][0];
    assert!(
        seat["outright"] == true && seat["fault"].is_null() && seat["missed_ticks"] == 0,
        "{seat}"
    );

    let page = |flags: &str| {
        folder.arena(&format!("replay view replays/logged.replay --export page.html {flags}")).ok();
        fs::read(folder.path("page.html")).unwrap().len()
    };
    assert!(page("--with-logs") > page(""));
}

#[test]
fn a_released_site_verifies_and_a_forged_one_does_not() {
    let (folder, _) = release("0.1.0");
    assert!(folder.arena("verify site").ok().contains("text was not checked"));
    folder.arena("verify finished/final-site").ok();
    let files = folder.files("site");
    let game = files.keys().find(|it| it.starts_with("games/")).unwrap();
    for (name, old, new, words) in [
        ("audit.json", "\"edition\":\"", "\"edition\":\"1", "no release of arena"),
        ("assets/viewer.js", "function", "alert(1);function", "not the file that arena released"),
        ("assets/site.css", "{", "{display:none;", "not the file that arena released"),
        ("index.html", "<bdi>starter", "<bdi>crash", "does not show the standings"),
        ("index.html", "<b>1805", "<b>1806", "does not show the standings"),
        ("index.html", "<tbody><tr>", "<tbody><tr hidden>", "did not write this part"),
        ("index.html", "<tbody>", "<tbody style=\"display:none\">", "did not write this part"),
        ("index.html", "</main>", "</main><script>alert(1)</script>", "did not write this part"),
        (
            "index.html",
            "</main>",
            "<svg><script src=\"assets/viewer.js\">alert(1)</script></svg>",
            "did not write this part",
        ),
        ("index.html", "<th>Bot", "<th>mallory", "does not show the standings"),
        ("rules.html", "<h1>", "<h1 onclick=\"alert(1)\">", "did not write this part"),
        (game, "../assets/viewer.js", "../other.js", "did not write this part"),
        (game, "../assets/engine.wasm", "../other.wasm", "did not write this part"),
        ("standings.json", "\"faults\":0", "\"faults\":1", "does not follow"),
        ("standings.json", "\"standings\"", "\"other\"", "does not follow"),
    ] {
        let text = String::from_utf8(files[name].clone()).unwrap();
        assert!(text.contains(old), "{name} lacks {old}");
        let ran =
            folder.write(&format!("site/{name}"), text.replacen(old, new, 1)).arena("verify site");
        let is_named = ran.stdout.contains(name) && ran.stdout.contains(words);
        assert!(ran.status == Some(1) && is_named, "{name}, {new}: {}", ran.stdout);
        folder.write(&format!("site/{name}"), text);
    }
    // An earlier edition lacks the fields that were added since.
    let standings = String::from_utf8_lossy(&files["standings.json"]).replace("\"faults\":0,", "");
    folder.write("site/standings.json", standings).arena("verify site").ok();
}

#[test]
fn released_results_are_played_again_on_their_own_runtime() {
    let (folder, _) = release("0.1.0");
    for dir in ["results", "site", "hill"] {
        folder.arena(&format!("verify {dir} --bots bots")).ok();
    }
    folder.arena("verify finished/final --bots finished/modules").ok();

    let server = Server::in_folder(folder, "");
    let index: Value = serde_json::from_slice(&server.folder.files("site")["audit.json"]).unwrap();
    let runtime = &index["manifest"]["terms"]["runtime"];
    server.arena("", "play bots/quiet.wat bots/quiet.wat --replay game.replay").ok();
    let replay = arena_host::Replay::open(&server.folder.path("game.replay")).unwrap().unwrap();
    assert!(
        server.get("contest", "")["runtime"] == *runtime && replay.header.terms.runtime == *runtime
    );
}

#[test]
fn released_accounts_become_people_who_keep_their_tokens_and_can_form_teams() {
    let (folder, samples) = release("0.1.0");
    let token = samples.iter().find(|it| it["route"] == "me").unwrap()["token"].as_str().unwrap();
    // That release's server would break if its tables changed under it.
    let serving = fs::File::create(folder.path("data/serving.lock")).unwrap();
    serving.lock().unwrap();
    folder.arena("admin users").fails(2, &["an earlier release of arena is serving it"]);
    drop(serving);

    let server = Server::in_folder(folder, "");
    let before = server.get("me", token);
    assert!(!list(&before["submissions"]).is_empty() && before["team"].is_null());
    assert!(server.import("Name,ID,Team\nAnn Quill,1,Red\ncy,3,Red\n").is_empty());
    let after = server.get("me", token);
    assert_eq!([&after["name"], &after["team"]], ["Ann Quill", "Red"]);
    assert_eq!(after["submissions"][0]["blake3"], before["submissions"][0]["blake3"]);
    server.admin("checkpoint first").ok();
    assert_eq!(server.marks("--checkpoint first").column("status"), ["playing"; 3]);
}

#[test]
fn released_stages_with_a_game_program_and_scripts_are_played_again_and_need_no_new_bout() {
    let (folder, _) = release("0.2.0");
    for (file, dir) in [("swiss.toml", "results"), ("knockout.toml", "knockout")] {
        folder.arena(&format!("verify {dir} --bots bots")).ok();
        let plan = folder.arena(&format!("run {file} --out {dir} --dry-run --json")).json();
        assert!(plan["total"] != 0 && list(&plan["missing"]).is_empty(), "{plan}");
    }
    let marks = |dir| fs::read_to_string(folder.path(dir).join("marks.csv")).unwrap();
    folder.arena("admin marks again --checkpoint week1").ok();
    let (now, then) = (marks("again"), marks("marks"));
    assert_eq!(now.lines().count(), then.lines().count());
    assert!(now.lines().zip(then.lines()).all(|(now, then)| now.starts_with(then)), "{now}");
}

#[test]
#[ignore = "needs componentize-py"]
fn released_python_sources_still_play() {
    let (folder, _) = release("0.2.0");
    fs::remove_file(folder.path(".interpreter.wat")).unwrap();
    let game = folder.arena("play bots/one.py bots/folder.tar --game connect4.py --json").json();
    assert_eq!(game["reason"], "one has four in a line");
}
