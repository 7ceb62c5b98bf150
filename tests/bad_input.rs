//! Bad input stops a run before any game, with status 2, the place and the likely fix.

use crate::folder::Folder;
use crate::wat::{module, polite};

const TWO: &str = "builtin:idle builtin:rush";

#[test]
fn a_bad_setting_names_its_line_and_a_fix() {
    let cases = [
        (
            "name = 'x'\npostions = 3",
            "tournament.toml:2: `postions` is not a setting here; did you mean `positions`?",
        ),
        (
            "[limits]\n\nfuel = 3",
            "tournament.toml:3: `limits.fuel` is not a setting here; did you mean `fuel_per_tick`?",
        ),
        (
            "[rules.stats.marine]\nwings = 2",
            "tournament.toml:2: `rules.stats.marine.wings` is not a setting here; use one of: armor,",
        ),
        ("positions = 0", "tournament.toml:1: `positions` is 0, but must be from 1 to 100000"),
        (
            "positions = 'four'",
            "tournament.toml:1: `positions` is wrong: found string \"four\", expected a whole number",
        ),
        (
            "[limits]\nmemory_mb = -1",
            "tournament.toml:2: `limits.memory_mb` is wrong: found integer `-1`",
        ),
        (
            "[limits]\nmemory_mb = 5000",
            "tournament.toml:2: `limits.memory_mb` is 5000, but must be from 1 to 4096",
        ),
        (
            "[rules]\nsheep = 1\nmax_ticks = 0",
            "tournament.toml:3: `rules.max_ticks` is 0, but must be from 1 to 100000",
        ),
        (
            "rules.stats.tank.max_damage = 1",
            "`rules.stats.tank.max_damage` is 1, but must be from 26 to",
        ),
        ("rules.stats.factory.width = 61", "`rules.stats.factory.width` is 61, but must be even"),
        ("rules = 3", "tournament.toml:1: `rules` must be a table"),
        (
            "game = 'ortz'",
            "tournament.toml:1: `game` is \"ortz\", which is not a game; did you mean `orts`?",
        ),
        (
            "format = 'league'",
            "tournament.toml:1: `format` is wrong: found `league`, expected one of `round-robin`",
        ),
        ("seed = [1]", "tournament.toml:1: `seed` must be a number or text"),
        ("\nname = “Cup”", "tournament.toml:2: "),
        ("[[bots]]\nname = 'x'", "tournament.toml:1: `source` is missing"),
        (
            "[[bots]]\nname = \"a\\u001b\"\nsource = 'builtin:idle'",
            "tournament.toml:2: `name` \"a\\u{1b}\" holds a control character",
        ),
        (
            "[[bots]]\nname = 'Idle'\nsource = 'builtin:idle'",
            "tournament.toml:5: `name` repeats the name \"Idle\"; give each bot its own",
        ),
    ];
    for (settings, message) in cases {
        let ran = Folder::new().tournament(settings, TWO).arena("run");
        ran.fails(2, &[message]);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn every_bad_entry_is_named_in_one_run() {
    let folder = Folder::new();
    folder
        .write("good.wat", polite())
        .write("notes.wasm", "hello")
        .write("cut.wasm", b"\0asm\x01\0\0\0\x01\x7f");
    folder
        .write("alien.wat", module(r#"(import "env" "sin" (func))"#, ""))
        .write("typo.wat", "(module\n(funk))");
    folder.tournament(
        "",
        "a=god.wat b=notes.wasm c=cut.wasm alien.wat typo.wat builtin:rusk d=rush e=.",
    );
    folder.arena("run").fails(
        2,
        &[
            "tournament.toml:4: god.wat: there is no such file; did you mean `good.wat`?",
            "tournament.toml:7: notes.wasm: it is text or source code, not WebAssembly",
            "tournament.toml:10: cut.wasm: it is not valid WebAssembly",
            "tournament.toml:13: alien.wat: it imports `sin` from `env`",
            "tournament.toml:16: typo.wat: it is not valid WebAssembly",
            ":2:2",
            "tournament.toml:19: builtin:rusk: orts has no such built-in bot; did you mean `rush`?",
            "did you mean `builtin:rush`?",
            "it is not a file",
        ],
    );
}

#[test]
fn a_tournament_needs_a_file_and_two_entrants() {
    let folder = Folder::new();
    folder
        .arena("run")
        .fails(2, &["tournament.toml: there is no such file; `arena init` writes one"]);
    folder
        .tournament("", "builtin:idle")
        .arena("run")
        .fails(2, &["at least 2 entrants, and this has 1"]);
    folder
        .write("tournament.toml", vec![b'#'; 5 << 20])
        .arena("run")
        .fails(2, &["over the limit of 4 MiB"]);
    folder
        .write("tournament.toml", b"\n\nname = '\xe9'")
        .arena("run")
        .fails(2, &["tournament.toml:3:", "UTF-8"]);
}

#[test]
fn the_command_line_is_checked_too() {
    let folder = Folder::new();
    folder.arena("play builtin:idle").fails(2, &["orts: it has 2 seats, and you gave 1 bot"]);
    folder
        .arena(&format!("play {TWO} --set rules.max_tick=5"))
        .fails(2, &["--set rules.max_tick=5: ", "did you mean `max_ticks`?"]);
    folder.arena(&format!("play {TWO} --set fast")).fails(2, &["write KEY=VALUE"]);
    folder.arena(&format!("play {TWO} --game chess")).fails(2, &["--game: ", "orts"]);
    folder.arena("run --jobs 0").fails(2, &["--jobs"]);
}
