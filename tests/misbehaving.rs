//! A bot that misbehaves loses its own game, and is told why.

use crate::folder::{Folder, list};
use crate::wat::{module, polite, repeat, wasi};

#[test]
fn each_fault_costs_its_bot_the_game_and_the_tournament_goes_on() {
    let bots = [
        ("loops", module("", "(loop (br 0))"), "timeout", "endless loop"),
        (
            "traps",
            module("", "unreachable"),
            "trap",
            "`unreachable` instruction executed\n  at on_tick\n  at main",
        ),
        (
            "hogs",
            module(
                "",
                "(loop (br_if 0 (i32.ne (memory.grow (i32.const 100)) (i32.const -1)))) unreachable",
            ),
            "memory",
            "the limit, memory_mb, is 256 MiB",
        ),
        (
            "floods",
            module("", "(loop (call $write (i32.const 1) (i32.const 0) (i32.const 65536)) (br 0))"),
            "protocol",
            "answer_bytes",
        ),
        (
            "exits",
            module(&wasi("proc_exit", "i32"), "(call $proc_exit (i32.const 200))"),
            "exit",
            "status 200",
        ),
        ("forgets", module("", "(drop (call $read_line))"), "protocol", "forgotten to flush"),
    ];
    let folder = Folder::new();
    let mut entries = "polite.wat".to_owned();
    for (name, source, ..) in &bots {
        folder.write(&format!("{name}.wat"), source);
        entries += &format!(" {name}.wat");
    }
    folder
        .write("polite.wat", polite())
        .tournament("positions = 1\nlimits.fuel_per_tick = 2e6\nrules.max_ticks = 100", &entries);

    let run = folder.arena("run --json").json();
    assert_eq!(
        (&run["standings"][0]["name"], &run["standings"][0]["wins"]),
        (&"polite".into(), &6.into())
    );
    for (name, _, kind, words) in bots {
        let bout = list(&run["bouts"])
            .iter()
            .find(|bout| list(&bout["bots"]).iter().all(|bot| bot == name || bot == "polite"))
            .unwrap();
        assert_eq!(bout["reason"], "wipeout");
        for seat in list(&bout["games"])
            .iter()
            .flat_map(|game| list(&game["seats"]))
            .filter(|seat| seat["name"] == name)
        {
            let fault = &seat["fault"];
            assert!(
                seat["rank"] == 2
                    && fault["kind"] == kind
                    && fault["message"].as_str().unwrap().contains(words),
                "{seat}"
            );
        }
    }
    assert!(folder.arena("run").ok().contains("forgets had 12 faults"));
}

#[test]
fn an_overshoot_is_owed_and_unused_fuel_is_not_saved() {
    // One instruction burns 4.5 allowances. The first answer is 4 ticks late, as is every other.
    let fill = "(drop (memory.grow (i32.sub (i32.const 80) (memory.size)))) (memory.fill (i32.const 4096) (i32.const 0) (i32.const 4500000))";
    let folder = Folder::new();
    folder.write("greedy.wat", module("", fill));
    let game = folder.arena("play greedy.wat builtin:idle --set limits.fuel_per_tick=1e6 --set rules.max_ticks=100 --json").json();
    assert_eq!(
        (&game["seats"][0]["missed_ticks"], &game["seats"][0]["fault"]),
        (&80.into(), &().into())
    );
}

#[test]
fn the_watchdog_is_a_host_error_and_other_bouts_go_on() {
    let folder = Folder::new();
    folder.write("slow.wat", module("", &repeat(u32::MAX, ""))).write("polite.wat", polite());
    let settings = "positions = 2\nlimits = { fuel_per_tick = 1e12, watchdog_seconds = 1 }\nrules.max_ticks = 100";
    let ran = folder.tournament(settings, "slow.wat polite.wat builtin:idle").arena("run --json");
    ran.fails(
        1,
        &["slow: it took more than 1 s", "lack 4 bouts", "polite against slow on position 1"],
    );
    let run: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert!(
        list(&run["bouts"]).len() == 2
            && list(&run["bouts"]).iter().all(|bout| bout["bots"][1] == "polite")
    );
}
