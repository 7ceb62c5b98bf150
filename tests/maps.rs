//! Drawn maps for `orts`.

use crate::folder::{Folder, list};

#[test]
fn a_replay_holds_its_map_however_the_file_was_saved() {
    let (folder, map) = (Folder::new(), "; Two against one\nm..M\nm...\n");
    let utf_16 = format!("\u{feff}{}", map.replace('\n', " \r\n"));
    folder
        .write("a.txt", map)
        .write("b.txt", Vec::from_iter(utf_16.encode_utf16().flat_map(u16::to_le_bytes)));
    let play = |name: &str| {
        folder
            .arena(&format!(
                "play builtin:rush builtin:rush --set rules.map={name}.txt --replay {name}.replay"
            ))
            .ok()
    };
    assert!(play("a").contains("has no unit left") && play("a") == play("b"));
    let files = folder.files("");
    assert!(files["a.replay"] == files["b.replay"]);
    std::fs::remove_file(folder.path("a.txt")).unwrap();
    folder.arena("replay verify a.replay").ok();
}

#[test]
fn a_tournament_draws_from_several_and_can_be_published_and_verified() {
    let folder = Folder::new();
    folder.write("own.txt", "t...T").tournament(
        "positions = 12\nrules.map = ['builtin:skirmish', 'own.txt']",
        "builtin:rush builtin:idle",
    );
    let run = folder.arena("run --json").json();
    let score = |bout: &serde_json::Value| {
        list(&bout["games"][0]["seats"]).iter().map(|it| it["score"].as_f64().unwrap() as u32).max()
    };
    let scores = std::collections::BTreeSet::from_iter(list(&run["bouts"]).iter().flat_map(score));
    assert_eq!(Vec::from_iter(scores), [700, 1100]);
    folder.arena("publish results --out site").ok();
    folder.arena("verify site").ok();
}

#[test]
fn the_champion_wins_on_every_map_that_ships() {
    let folder = Folder::new();
    let games = folder.arena("games --json").json();
    assert_eq!(list(&games["games"][0]["maps"]).len(), 5);
    for map in list(&games["games"][0]["maps"]).iter().map(|it| it["name"].as_str().unwrap()) {
        let game = folder
            .arena(&format!(
                "play builtin:champion builtin:rush --set rules.map=builtin:{map} --json"
            ))
            .json();
        assert_eq!(game["seats"][0]["outright"], true, "{map}: {game}");
    }
}

#[test]
fn a_wrong_map_is_refused_with_its_file_and_line() {
    let folder = Folder::new();
    folder.write("good.txt", "mM").write("maps/bad.txt", "; title\nmM\nmX\n");
    for (setting, words) in [
        ("map=maps/bad.txt", "maps/bad.txt: line 3: 'X' in column 2"),
        ("map=['good.txt','maps/bad.txt']", "maps/bad.txt: line 3"),
        ("map=none.txt", "none.txt: cannot read it"),
        ("map=builtin:skirmsh", "did you mean `skirmish`?"),
        ("map=3", "`rules.map` is wrong"),
        ("stats.tank.hp=-1", "`rules.stats.tank.hp` is wrong"),
    ] {
        folder
            .arena(&format!("play builtin:idle builtin:idle --set rules.{setting}"))
            .fails(2, &[words]);
    }
}
