//! Entries as organisers get them, and what is exported of them.

use serde_json::json;

use crate::folder::{Folder, list};
use crate::wat::{module, polite};

fn names(folder: &Folder, flags: &str) -> Vec<String> {
    let run = folder.arena(&format!("run --json {flags}")).json();
    let mut names: Vec<String> = list(&run["standings"])
        .iter()
        .map(|line| line["name"].as_str().unwrap().to_owned())
        .collect();
    names.sort();
    names
}

fn with_entries(pattern: &str, rest: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "tournament.toml",
        format!("positions = 1\nrules.max_ticks = 3\nentries = '{pattern}'\n{rest}"),
    );
    folder
}

#[test]
fn a_pattern_enters_each_match_under_what_the_star_matched() {
    let tables = "[[bots]]\nname = 'GONE'\nwithdrawn = true\n[[bots]]\nname = 'Renamed'\nsource = './in/bot-x.wasm'\n[[bots]]\nname = 'ann'\nnumber = 4";
    let folder = with_entries("in/bot-*.wasm", tables);
    for file in [
        "bot-ann.wasm",
        "Bot-Zoë B.WASM",
        "bot-gone.wasm",
        "bot-x.wasm",
        "bot-notes.txt",
        "._bot-ann.wasm",
    ] {
        folder.write(&format!("in/{file}"), polite());
    }
    assert_eq!(names(&folder, ""), ["Renamed", "Zoë B", "ann"]);
    assert_eq!(
        folder.arena("run --json").json()["identical"],
        json!([["Renamed", "Zoë B", "ann"]])
    );
    assert!(
        folder
            .arena("run")
            .ok()
            .contains("These entries are identical files: Renamed, Zoë B, ann.")
    );
    assert_eq!(folder.files("results/replays").len(), 2, "the three bouts are one");
    folder.arena("verify").ok();

    let nested = with_entries("in\\*\\bot.wasm", "");
    nested.write("in/a/bot.wasm", polite()).write("in/b/bot.wasm", polite()).write("in/README", "");
    assert_eq!(names(&nested, ""), ["a", "b"]);
}

#[test]
fn a_bad_pattern_or_a_clash_names_its_line() {
    with_entries("nowhere/*.wasm", "")
        .arena("run")
        .fails(2, &["tournament.toml:3: `entries` cannot read the folder nowhere"]);
    with_entries("bots.wasm", "")
        .arena("run")
        .fails(2, &["tournament.toml:3: `entries` must have exactly one *"]);
    with_entries("*.wasm", "[[bots]]\nname = 'ann'")
        .arena("run")
        .fails(2, &["tournament.toml:4: \"ann\" has no `source`"]);
    let clash = with_entries("*.wasm", "[[bots]]\nname = 'Ann'\nsource = 'builtin:idle'");
    clash
        .write("ann.wasm", polite())
        .arena("run")
        .fails(2, &["ann.wasm: it repeats the name of a [[bots]] table"]);
    assert_eq!(names(clash.write("bob.wasm", polite()), "--skip-refused"), ["Ann", "bob"]);
    let misspelt = with_entries("*.wasm", "[[bots]]\nname = 'bbo'\nwithdrawn = true");
    misspelt
        .write("ann.wasm", polite())
        .write("bob.wasm", polite())
        .arena("run")
        .fails(0, &["warning: tournament.toml:4: \"bbo\" is withdrawn"]);
    with_entries("*.wsm", "")
        .arena("run")
        .fails(2, &["warning: tournament.toml:3: `entries` matches no file"]);
    Folder::new()
        .tournament("seats = 3", "builtin:idle builtin:rush")
        .arena("run")
        .fails(2, &["tournament.toml:1: `seats` is 3, but must be from 2 to 2"]);
}

#[test]
fn refused_entries_stop_the_run_unless_the_organiser_goes_on_without_them() {
    let folder = with_entries("*.wasm", "");
    folder
        .write("a.wasm", polite())
        .write("b.wasm", module("", "nop"))
        .write("essay.wasm", "Dear teacher");
    folder.arena("run").fails(2, &["essay.wasm: it is text or source code", "--skip-refused"]);
    assert_eq!(names(&folder, "--skip-refused"), ["a", "b"]);
    assert_eq!(folder.arena("run --skip-refused --json").json()["refused"][0]["name"], "essay");
    assert!(
        folder
            .arena("run --skip-refused")
            .ok()
            .contains("essay was refused, and did not play: it is text")
    );
}

#[test]
#[cfg(unix)]
fn names_stay_text_in_spreadsheets_and_terminals() {
    let folder = with_entries("*.wasm", "");
    folder
        .write("=1+1.wasm", polite())
        .write("a,\"b\";@c.wasm", module("", "unreachable"))
        .write("\u{1b}[2J.wasm", polite());
    let refused = folder.arena("run");
    refused.fails(2, &["holds a control character"]);
    assert!(!(refused.stderr + &folder.arena("run --skip-refused").ok()).contains('\u{1b}'));
    let files = folder.files("results");
    let csv = ["standings.csv", "cross-table.csv", "games.csv"]
        .map(|name| String::from_utf8(files[name].clone()).unwrap());
    insta::assert_snapshot!(csv.join("\n"));
}

#[test]
fn files_that_the_pattern_misses_and_backslashes_that_toml_ate_are_pointed_out() {
    let folder = Folder::new();
    folder.write("in/ann.wat", polite()).write("in/bob.zip", "").write("in/.DS_Store", "");
    let ran = folder.tournament("entries = 'in/*.wat'", "builtin:idle").arena("run --dry-run");
    ran.fails(0, &["does not match these in its folder: bob.zip\n"]);
    folder
        .tournament("", "builtin:idle new=in\\new.wat")
        .arena("run")
        .fails(2, &["with / in place of \\"]);
}
