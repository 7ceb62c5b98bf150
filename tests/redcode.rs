//! Core War on the command line.

use serde_json::json;

use crate::folder::{Folder, list};

const DWARF: &str = ";redcode-94\n;name Dwarf\n;author A. K.\nbomb dat #0\ngo add #4, bomb\nmov bomb, @bomb\njmp go\nend go\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("dwarf.red", DWARF).write("imp.red", "mov 0, 1");
    folder
}

#[test]
fn assemble_and_battle_print_what_pmars_prints() {
    let folder = folder();
    assert_eq!(
        folder.arena("redcode assemble imp.red --json").json(),
        json!({"start": 0, "code": ["MOV.I $0, $1"]})
    );
    assert_eq!(
        folder.arena("redcode battle -bk -r20 -F 4000 dwarf.red imp.red").ok(),
        "4 16\n0 16\n"
    );
    assert_eq!(
        folder.arena("redcode battle dwarf.red imp.red -r 5 -r 20 -F 4000").ok(),
        "Program \"Dwarf\" (length 4) by \"A. K.\"\n\
\n\
\x20      ORG      START\n\
\x20      DAT.F  #     0, #     0     \n\
START  ADD.AB #     4, $    -1     \n\
\x20      MOV.I  $    -2, @    -2     \n\
\x20      JMP.B  $    -2, $     0     \n\
\n\
Program \"Unknown\" (length 1) by \"Anonymous\"\n\
\n\
\x20      ORG      START\n\
START  MOV.I  $     0, $     1     \n\
\n\
Dwarf by A. K. scores 28\n\
Unknown by Anonymous scores 16\n\
Results: 4 0 16\n"
    );
}

#[test]
fn a_battle_without_a_position_says_which_it_drew() {
    let folder = folder();
    let ran = folder.arena("redcode battle -k -r 50 dwarf.red dwarf.red");
    let position = ran.stderr.split_once("-F ").unwrap().1.to_owned();
    assert_eq!(
        ran.ok(),
        folder.arena(&format!("redcode battle -k -r 50 -F {position} dwarf.red dwarf.red")).ok()
    );
}

#[test]
fn bad_source_and_flags_are_named() {
    let folder = folder();
    folder
        .write("bad.red", "\njmp nowhere\x1b")
        .arena("redcode assemble bad.red")
        .fails(2, &["bad.red:2: `nowhere`"]);
    folder.arena("redcode assemble dwarf.red -l 3").fails(2, &["dwarf.red:7", "more than 3"]);
    folder.arena("redcode assemble missing.red").fails(2, &["missing.red", "cannot read"]);
    folder.arena("redcode battle -F 5 imp.red imp.red").fails(2, &["-F 5", "100"]);
    folder.arena("redcode battle -s 70000 imp.red imp.red").fails(2, &["core_size", "65534"]);
    folder.arena("redcode battle -d 50 imp.red imp.red").fails(2, &["distance"]);
}

#[test]
fn check_admits_a_warrior_or_says_why_not() {
    let folder = folder();
    assert!(
        folder.arena("check dwarf.red").ok().contains("Dwarf by A. K., a 94 warrior of length 4")
    );
    let refused = folder.arena("check imp.red");
    assert!(
        refused.status == Some(1) && refused.stdout.contains("add as its first line `;redcode-94`")
    );
    folder.arena("check imp.red --set rules.class=94").ok();
    folder.arena("check dwarf.red --game orts").fails(2, &["source for corewar"]);
    assert!(
        folder
            .write("x.wasm", "\0asm\x01")
            .arena("check x.wasm --game corewar")
            .stdout
            .contains("binary file")
    );
}

#[test]
fn a_round_robin_plays_both_orders_and_its_replays_hold_the_warriors() {
    let folder = folder();
    let imp =
        |name, class| format!("[[bots]]\nname = '{name}'\nsource = 'imp.red'\nclass = {class}\n");
    let settings = format!(
        "game = 'corewar'\npositions = 1\nrules.rounds = 6\n{}{}",
        imp("imp", "94"),
        imp("slow", "'LP'")
    );
    let run =
        folder.tournament(&settings, "dwarf=dwarf.red copy=dwarf.red").arena("run --json").json();
    assert_eq!(
        (&run["bouts"][0]["bots"], &run["bouts"][0]["reason"]),
        (&json!(["copy", "dwarf"]), &json!("tie"))
    );
    assert!(list(&run["bouts"]).iter().all(|bout| list(&bout["games"]).len() == 2));
    // The two imps are one file, but in different classes, so they share no bout.
    assert_eq!(folder.arena("verify --bots . --json").json()["games"], 2 * 4);

    let game = folder
        .arena("play dwarf.red builtin:imp --set rules.rounds=6 --replay g.replay --json")
        .json();
    assert_eq!((&game["ticks"], &game["seats"][0]["name"]), (&json!(6), &json!("Dwarf")));
    std::fs::remove_file(folder.path("dwarf.red")).unwrap();
    assert_eq!(folder.arena("replay verify g.replay --json").json()["game"], game);
}

#[test]
fn every_built_in_warrior_keeps_the_strict_rules_and_the_kinds_beat_each_other() {
    let folder = Folder::new();
    for name in ["imp", "stone", "paper", "scanner", "clear", "switch"] {
        let check = folder
            .arena(&format!("check builtin:{name} --game corewar --set rules.strict=true --json"))
            .json();
        assert_eq!(check["notes"], json!([]), "{name}");
    }
    for (winner, loser) in [
        ("paper", "stone"),
        ("scanner", "imp"),
        ("stone", "imp"),
        ("switch", "stone"),
        ("clear", "imp"),
    ] {
        let game = folder
            .arena(&format!(
                "play builtin:{winner} builtin:{loser} --game corewar --set rules.rounds=50 --json"
            ))
            .json();
        assert_eq!(game["seats"][1]["rank"], 2, "{winner} against {loser}");
    }
}
