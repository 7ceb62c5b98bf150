//! Core War on the command line.

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::folder::{Folder, Ran, list, test_data};

const DWARF: &str = ";redcode-94\n;name Dwarf\n;author A. K.\nbomb dat #0\ngo add #4, bomb\nmov bomb, @bomb\njmp go\nend go\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("dwarf.red", DWARF).write("imp.red", "mov 0, 1");
    folder.write("bomber.red", ";name Dwarf\n;author A\nadd #4,3\nmov 2,@2\njmp -2\ndat #0,#0\n");
    folder.write("clear.red", ";name Clear\n;author B\nmov 2,<-1\njmp -1\ndat #0,#0\n");
    folder.write("small.opt", "; A very small core\n-s 80   ; cells\n-p 80\n-c 800\n-l 5\n");
    folder
}

fn piped(folder: &Folder, arguments: &str, stdin: &str) -> Ran {
    let stdin = File::open(folder.write("stdin", stdin).path("stdin")).unwrap();
    folder.command(arguments).stdin(stdin).output().unwrap().into()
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
    let ran = folder.arena("redcode battle -bk -r 50 dwarf.red dwarf.red");
    let position = ran.stderr.split_once("-F ").unwrap().1.to_owned();
    assert_eq!(
        ran.ok(),
        folder.arena(&format!("redcode battle -bk -r 50 -F {position} dwarf.red dwarf.red")).ok()
    );
}

#[test]
fn each_flag_gives_what_pmars_gave() {
    let (folder, three) = (folder(), "-r 20 -F 4000 imp.red bomber.red clear.red");
    let listing = "Program \"Unknown\" (length 1) by \"Anonymous\"\n\n";
    let imp = "MOV.I  $     0, $     1     \n";
    folder.write("register.red", "jmn 0, #w");
    folder.write("limit.red", "mov 0, WRITELIMIT + READLIMIT + 1");
    for (arguments, expected) in [
        (
            "-k -F 4000 imp.red imp.red",
            &*(format!("{listing}       ORG      START\nSTART  {imp}\n").repeat(2) + "0 1\n0 1\n"),
        ),
        (
            "-A -R 8000 -W 8000 limit.red",
            &format!("       ORG          0\n       {imp}       END\n"),
        ),
        (
            "-8 -r 0 imp.red",
            &format!("{listing}START  MOV    $     0, $     1     \n       END      START\n\n"),
        ),
        ("-bkP -@ small.opt bomber.red clear.red", "88 10\n44 10\n"),
        ("-r 200 -bkP@ small.opt -F 7 bomber.red clear.red $ ignored", "124 14\n62 14\n"),
        (&format!("-bk {three}"), "24 0 3 6 11\n76 5 6 6 3\n48 3 3 6 8\n"),
        (&format!("-bko -= S==1 {three}"), "0 0 3 6 11\n5 5 6 6 3\n3 3 3 6 8\n"),
        (
            &format!("-bo {three}"),
            "Dwarf by A scores 76\n  Results: 5 6 6 3\nClear by B scores 48\n  Results: 3 3 6 8\nUnknown by Anonymous scores 24\n  Results: 0 3 6 11\n",
        ),
        (
            "-bo -r 20 -F 4000 imp.red bomber.red",
            "Dwarf by A scores 26\nUnknown by Anonymous scores 17\nResults: 3 0 17\n",
        ),
        ("-bk -F 4000 register.red register.red", "1 0\n0 0\n"),
        (
            "-kbk -PP -F 99999999999 imp.red imp.red",
            "Unknown by Anonymous scores 1\nUnknown by Anonymous scores 1\nResults: 0 0 1\n",
        ),
        ("-bk -F abc imp.red imp.red", "0 1\n0 1\n"),
        ("-bk -s 150 imp.red", "0 1 0\n"),
        ("-bk -r 0 imp.red imp.red", ""),
    ] {
        assert_eq!(
            folder.arena(&format!("redcode battle {arguments}")).ok(),
            expected,
            "{arguments}"
        );
    }
}

#[test]
fn seeds_repeat_on_any_number_of_threads() {
    let folder = folder();
    // It dies at once unless it lost the round before.
    folder.write("moody.red", "ldp #0, #0\njmz 0, -1");
    for warriors in ["bomber.red clear.red", "moody.red clear.red", "clear.red imp.red bomber.red"]
    {
        let play = |flags: &str| {
            folder
                .arena(&format!("redcode battle -@ small.opt -r 999 --json {flags} {warriors}"))
                .json()
        };
        let (fixed, text) = (play("-f -j 1"), play("-F -text -j 1"));
        assert!(fixed == play("-f -j 3") && text == play("-F -text -j 2") && fixed != text);
        assert_eq!(fixed, play(&format!("-F {}", fixed["position"])));
    }
}

#[test]
fn stdin_holds_options_and_several_warriors() {
    let (folder, two) = (folder(), ";redcode\nmov 0, 1\nend\nA signature\n;redcode\ndat 0\n");
    for files in ["- -", "2-"] {
        assert_eq!(piped(&folder, &format!("redcode battle -bk {files}"), two).ok(), "1 0\n0 0\n");
    }
    let all = format!("; Options\n-r 10 -bF 1000 -= \"S == 1\" 2- $ ignored\n{two}");
    assert!(
        piped(&folder, "redcode battle -@ -", &all)
            .ok()
            .starts_with("Unknown by Anonymous scores 10\n")
    );
    piped(&folder, "redcode battle 3-", two).fails(2, &["fewer than 3 warriors"]);
    piped(&folder, "redcode battle 2-", &format!("{two}jmp nowhere")).fails(2, &["-:7: `nowhere`"]);
}

#[test]
fn an_option_file_reads_as_people_save_it() {
    let (folder, text) =
        (folder(), "; Gr\u{f6}\u{df}e\r\n-@ small.opt -bkP;brief\r\n\"bomber.red\"\tclear.red");
    let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in
        [text.into(), format!("\u{feff}{text}").into(), text.replace('\n', "").into(), wide]
    {
        assert_eq!(
            folder.write("a.opt", bytes).arena("redcode battle -@ a.opt").ok(),
            "88 10\n44 10\n"
        );
    }
    for (text, words) in [
        ("-@ a.opt", "does one name itself"),
        ("\n-= \"S", "a.opt:2: a quotation mark"),
        ("-@ b.opt", "b.opt: cannot read"),
        (&" ".repeat(70_000), "64 KiB"),
    ] {
        folder.write("a.opt", text).arena("redcode battle -@ a.opt imp.red").fails(2, &[words]);
    }
}

#[test]
fn score_plays_each_warrior_of_a_folder_as_battle_would() {
    let folder = folder();
    folder
        .write("others/b.RC", "mov 0, 1")
        .write("others/a.red", "dat 0")
        .write("others/notes.txt", "?");
    let score =
        folder.arena("redcode score bomber.red others clear.red -r 20 -F 4000 --json").json();
    assert_eq!(list(&score["opponents"]).len(), 3);
    let mut points = 0.0;
    for opponent in list(&score["opponents"]) {
        let file = opponent["file"].as_str().unwrap();
        let battle =
            folder.arena(&format!("redcode battle bomber.red {file} -r 20 -F 4000 --json")).json();
        assert_eq!(
            (&battle["wins"], &battle["ties"]),
            (&json!([opponent["wins"], opponent["losses"]]), &opponent["ties"])
        );
        points += battle["warriors"][0]["score"].as_f64().unwrap();
    }
    assert_eq!(score["score"], 5.0 * points / 3.0);
    let fixed = |command: &str| folder.arena(&format!("redcode {command} -f -r 1 --json")).json();
    assert_eq!(
        fixed("score imp.red others clear.red")["opponents"][2]["position"],
        fixed("battle imp.red clear.red")["position"]
    );
    assert_eq!(folder.arena("redcode score imp.red others -k -r 3").ok(), "200.00\n");
    assert!(
        folder
            .arena("redcode score imp.red others -r 3")
            .ok()
            .ends_with("against 2 opponents is 200.00.\n")
    );

    folder
        .write("others/c.red", "jmp nowhere")
        .arena("redcode score imp.red others")
        .fails(2, &["c.red:1"]);
    folder
        .write("none/a.txt", "")
        .arena("redcode score imp.red none")
        .fails(2, &["no .red or .rc"]);
}

#[test]
fn a_nano_hill_runs_and_verifies() {
    let folder = folder();
    let rules = "game = 'corewar'\nformat = 'dynahill'\nrules = { core_size = 80, cycles = 800, length = 5, distance = 5, processes = 80 }";
    folder.tournament(rules, "imp.red bomber.red clear.red");
    assert!(
        folder
            .arena("check imp.red --config tournament.toml")
            .ok()
            .contains("a warrior of length 1")
    );
    assert_eq!(list(&folder.arena("run --json").json()["bouts"]).len(), 3);
    folder.arena("verify --bots .").ok();
}

#[test]
#[ignore = "needs the public warriors in ARENA_TEST_DATA"]
fn public_data_every_command_line_agrees_with_pmars() {
    let (folder, data) = (Folder::new(), test_data().join("redcode"));
    let lines = fs::read_to_string(data.join("commands.jsonl")).unwrap();
    assert_eq!(lines.lines().count(), 60);
    for case in lines.lines().map(|it| it.parse::<Value>().unwrap()) {
        let mut command = folder.command("redcode battle");
        command.args(list(&case["args"]).iter().map(|it| it.as_str().unwrap()));
        let ran = Ran::from(command.current_dir(data.join("warriors")).output().unwrap());
        assert_eq!(ran.ok(), case["stdout"], "{case}");
    }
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
    for (arguments, words) in [
        ("-f -F 4000 imp.red", "cannot be used with"),
        ("-P imp.red", "exactly two"),
        ("-e imp.red", "no debugger"),
        ("-Q 1 imp.red", "exit status"),
        ("-s 100 imp.red imp.red", "-l: "),
        ("-R 500 imp.red", "-R: arena has no read or write limits"),
        ("-W 500 imp.red", "-W: arena has no read or write limits"),
        ("-= 1/(S-1) imp.red imp.red", "division by zero"),
        ("-s 299 imp.red imp.red imp.red", "length"),
        ("-@small.opt imp.red", "put a space"),
        ("imp.red 36-", "at most 36"),
        ("99999999999999-", "at most 36"),
    ] {
        folder.arena(&format!("redcode battle {arguments}")).fails(2, &[words]);
    }
    for (text, words) in [
        ("mov.i 0, 1", "no modifiers"),
        ("mul 1, 2", "no MUL"),
        ("dat 0", "B operand of DAT"),
        ("jmp #0", "A operand of JMP"),
        ("mov >0, 1", "A operand of MOV"),
        ("org 0", "no ORG"),
    ] {
        folder
            .write("new.red", format!("jmp 0\n{text}"))
            .arena("redcode battle -8 new.red")
            .fails(2, &["new.red:2", words]);
    }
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
    fs::remove_file(folder.path("dwarf.red")).unwrap();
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
