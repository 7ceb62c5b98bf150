//! The bot's clock and fuel gauge, and what else sets runtime 2 apart from runtime 1.

use serde_json::Value;

use crate::folder::Folder;
use crate::wat::{component, module, repeat, wasi};

const FUEL_LEFT: &str = r#"(import "arena" "fuel_left" (func $left (result i64)))"#;

fn play(source: &str, flags: &str) -> Value {
    let folder = Folder::new();
    let game = folder
        .write("bot.wat", source)
        .arena(&format!("play bot.wat builtin:idle --json --set rules.max_ticks=20 {flags}"));
    game.json()["seats"][0].clone()
}

#[track_caller]
fn assert_uses(seat: &Value, fuel: std::ops::Range<u64>) {
    let is_sound = seat["fault"].is_null() && seat["missed_ticks"] == 0;
    assert!(is_sound && fuel.contains(&seat["fuel"]["p50"].as_u64().unwrap()), "{seat}");
}

#[test]
fn a_bot_that_thinks_for_a_millisecond_uses_a_million_fuel() {
    let think = |now: &str| {
        format!(
            "(i64.store (i32.const 96) {now}) (loop $think (br_if $think (i64.lt_u (i64.sub {now} (i64.load (i32.const 96))) (i64.const 1000000))))"
        )
    };
    let by_clock = |clock: u32| {
        let now = format!(
            "(block (result i64) (drop (call $clock_time_get (i32.const {clock}) (i64.const 0) (i32.const 64))) (i64.load (i32.const 64)))"
        );
        module(&wasi("clock_time_get", "i32 i64 i32"), &think(&now))
    };
    for source in [by_clock(0), by_clock(1), component(&think("(call $now)"))] {
        assert_uses(&play(&source, ""), 1_000_000..1_050_000);
        // There the clock moves only when the next tick begins, so every answer is a tick late.
        assert_eq!(play(&source, "--set runtime=1")["missed_ticks"], 10);
    }
}

#[test]
fn fuel_left_is_true_and_counts_what_is_owed() {
    let search = "(loop $search (br_if $search (i64.gt_u (call $left) (i64.const 100000))))";
    assert_uses(&play(&module(FUEL_LEFT, search), ""), 19_900_000..19_910_000);

    // The fees for these actions come after the answer, and are more than is left by then.
    let answer = format!(r#"{{\"actions\":[{}]}}\n"#, ["0"; 500].join(","));
    let items = format!(
        r#"{FUEL_LEFT} (global $ticks (mut i32) (i32.const 0)) (data (i32.const 5000) "{answer}")"#
    );
    let on_tick = format!(
        "(global.set $ticks (i32.add (global.get $ticks) (i32.const 1)))
        (if (i32.eq (global.get $ticks) (i32.const 2)) (then (if (i64.gt_u (call $left) (i64.const 19200000)) (then unreachable))))
        {search} (if (i32.eq (global.get $ticks) (i32.const 1)) (then (call $write (i32.const 1) (i32.const 5000) (i32.const {}))))",
        answer.len() - 3
    );
    let seat = play(&module(&items, &on_tick), "");
    assert!(
        seat["rejected_actions"] == 500 && seat["fault"].is_null() && seat["missed_ticks"] == 0,
        "{seat}"
    );
}

#[test]
fn a_large_buffer_changes_no_error() {
    for (function, parameters, arguments, errno) in [
        (
            "fd_pread",
            "i32 i32 i32 i64 i32",
            "(i32.const 0) (i32.const 5000) (i32.const 1) (i64.const 0) (i32.const 64)",
            70,
        ),
        (
            "fd_pread",
            "i32 i32 i32 i64 i32",
            "(i32.const 5) (i32.const 5000) (i32.const 1) (i64.const 0) (i32.const 64)",
            8,
        ),
        (
            "fd_pwrite",
            "i32 i32 i32 i64 i32",
            "(i32.const 1) (i32.const 5000) (i32.const 1) (i64.const 0) (i32.const 64)",
            70,
        ),
        (
            "path_open",
            "i32 i32 i32 i32 i32 i64 i64 i32 i32",
            "(i32.const 3) (i32.const 0) (i32.const 8192) (i32.const 65536) (i32.const 0) (i64.const 0) (i64.const 0) (i32.const 0) (i32.const 64)",
            8,
        ),
    ] {
        let items = wasi(function, parameters)
            + &wasi("proc_exit", "i32")
            + r#"(data (i32.const 5000) "\00\20\00\00\00\00\01\00")"#;
        let source = module(&items, &format!("(call $proc_exit (call ${function} {arguments}))"));
        for (flags, errno) in [("", errno), ("--set runtime=1", 48)] {
            let message = play(&source, flags)["fault"]["message"].to_string();
            assert!(message.contains(&format!("status {errno} ")), "{function} {flags}: {message}");
        }
    }
}

#[test]
fn data_costs_no_fuel_whether_it_is_mapped_or_copied() {
    // Wasmtime can map only data whose place is a plain constant, and copies the rest.
    let with_data = |place: &str, start: &str| {
        let items = format!(
            r#"(data {place} "{}") (func $begin (local $i i32) {}) {start}"#,
            "x".repeat(60_000),
            repeat(1000, "")
        );
        module(&items, &repeat(9_000_000, ""))
    };
    for start in ["", "(start $begin)"] {
        let places = ["(i32.const 65536)", "(i32.add (i32.const 65535) (i32.const 1))"];
        let play_both = |flags| places.map(|place| play(&with_data(place, start), flags));
        let ([mapped, copied], [mapped_before, copied_before]) =
            (play_both(""), play_both("--set runtime=1"));
        assert!(mapped == copied && mapped_before != copied_before, "{mapped}\n{copied}");
    }
}

#[test]
fn a_start_function_gains_a_bot_only_a_bounded_amount_of_fuel() {
    let source = module(
        &format!("(func $begin (local $i i32) {}) (start $begin)", repeat(10_000_000, "")),
        "",
    );
    let fuel = play(&source, "--set limits.memory_mb=1")["fuel"]["start"].as_u64().unwrap();
    assert!((47_000_000..49_000_000).contains(&fuel), "{fuel}");
}

#[test]
fn a_runtime_that_does_not_exist_is_refused() {
    Folder::new()
        .arena("play builtin:idle builtin:idle --set runtime=3")
        .fails(2, &["runtime", "from 1 to 2"]);
}
