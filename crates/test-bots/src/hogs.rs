//! Bots that try to get the most host time out of their fuel.
//!
//! The tests check that each is metered, and `cargo xtask bench` measures the time.

use crate::wat::{component, forever, module, repeat, wasi};

/// How much longer than arithmetic a hog may take for the same fuel.
#[derive(Clone, Copy)]
pub enum Bound {
    Times(u32),
    /// No price can even it out; the watchdog is the backstop.
    Watchdog,
}

pub struct Hog {
    pub name: &'static str,
    pub source: String,
    pub bound: Bound,
}

/// The first is the yardstick.
pub fn hogs() -> Vec<Hog> {
    let groups = [
        (operators(), Bound::Times(5)),
        (bulk_memory(), Bound::Times(2)),
        (floods(), Bound::Times(5)),
        (uneven(), Bound::Watchdog),
    ];
    let bounded = |(group, bound): (Vec<_>, Bound)| {
        group.into_iter().map(move |(name, source)| Hog { name, source, bound })
    };
    groups.into_iter().flat_map(bounded).collect()
}

/// Loops on eight copies of `body`, after `setup`.
fn spin(items: &str, setup: &str, body: &str) -> String {
    module(items, &format!("{setup} {}", forever(&body.repeat(8))))
}

fn grow(pages: u32) -> String {
    format!("(drop (memory.grow (i32.const {pages})))")
}

fn operators() -> Vec<(&'static str, String)> {
    let on_i = |expression: &str| format!("(local.set $i {expression})");
    // A store that could trap keeps the compiler from dropping the work.
    let kept = |setup: &str, body: &str| {
        module(
            "",
            &format!(
                "{setup} {}",
                forever(&format!(
                    "{} (i32.store (i32.const 64) (local.get $i)) (f64.store (i32.const 72) (local.get $x))",
                    body.repeat(8)
                ))
            ),
        )
    };
    let table = "(table $t 10000 funcref) (elem (table $t) (i32.const 0) func $leaf) (elem $e func $leaf $leaf) (func $leaf)";
    vec![
        (
            "arithmetic",
            kept(
                "",
                &on_i(
                    "(i32.add (i32.mul (local.get $i) (i32.const 1664525)) (i32.const 1013904223))",
                ),
            ),
        ),
        (
            "division",
            kept("", &on_i("(i32.div_u (i32.const -1) (i32.or (local.get $i) (i32.const 3)))")),
        ),
        (
            "chained square roots",
            kept(
                "(local.set $x (f64.const 3))",
                "(local.set $x (f64.sqrt (f64.add (local.get $x) (f64.const 2.5))))",
            ),
        ),
        ("`call_indirect`", spin(table, "", "(call_indirect $t (i32.const 0))")),
        ("`ref.func`", spin(table, "", "(table.set $t (i32.const 1) (ref.func $leaf))")),
        (
            "`table.copy`",
            spin(table, "", "(table.copy $t $t (i32.const 1) (i32.const 0) (i32.const 9000))"),
        ),
        (
            "`table.init`",
            spin(table, "", "(table.init $t $e (i32.const 1) (i32.const 0) (i32.const 2))"),
        ),
        ("`memory.grow`", spin("", "", &grow(0))),
        ("`memory.grow` past the limit", spin("", "", &grow(60_000))),
    ]
}

fn bulk_memory() -> Vec<(&'static str, String)> {
    let touched = format!(
        "{} (memory.fill (i32.const 4096) (i32.const 1) (i32.const 0x4000000))",
        grow(1025)
    );
    vec![
        (
            "`memory.fill`, 64 MiB",
            spin(
                "",
                &touched,
                "(memory.fill (i32.const 4096) (i32.const 7) (i32.const 0x4000000))",
            ),
        ),
        (
            "`memory.copy`, 32 MiB",
            spin(
                "",
                &touched,
                "(memory.copy (i32.const 4097) (i32.const 0x2000000) (i32.const 0x2000000))",
            ),
        ),
        (
            "`memory.copy`, 1 byte",
            spin(
                "",
                "(local.set $i (i32.load8_u (i32.const 18)))",
                "(memory.copy (i32.const 4096) (i32.const 5000) (i32.sub (local.get $i) (i32.const 9)))",
            ),
        ),
    ]
}

fn floods() -> Vec<(&'static str, String)> {
    let call = |name: &str, parameters: &str, arguments: &[u32]| {
        let arguments: String = parameters
            .split(' ')
            .zip(arguments)
            .map(|(kind, value)| format!("({kind}.const {value})"))
            .collect();
        let import = if name == "fd_write" { String::new() } else { wasi(name, parameters) };
        spin(&import, "", &format!("(drop (call ${name} {arguments}))"))
    };
    // Prints `text` and a newline, and then the scaffold's `{}`.
    let prints = |text: String| {
        let data = format!("(data (i32.const 4096) \"{}\\n\")", text.replace('"', "\\\""));
        module(
            &data,
            &format!(
                "(call $write (i32.const 1) (i32.const 4096) (i32.const {}))",
                text.replace("\\n", "\n").len() + 1
            ),
        )
    };
    let actions = |action: &str, count: usize| {
        prints(format!("{{\"actions\":[{}]}}", vec![action; count].join(",")))
    };
    let fill_with_timers = repeat(
        400,
        "(i32.store offset=4092 (i32.mul (local.get $i) (i32.const 4)) (call $timer (i64.const 0)))",
    );
    vec![
        ("clock calls", call("clock_time_get", "i32 i64 i32", &[1, 0, 64])),
        ("`fd_fdstat_get`", call("fd_fdstat_get", "i32 i32", &[1, 64])),
        (
            "`path_open`",
            call(
                "path_open",
                "i32 i32 i32 i32 i32 i64 i64 i32 i32",
                &[3, 0, 4096, 8000, 0, 0, 0, 0, 64],
            ),
        ),
        ("`random_get`, 1 byte", call("random_get", "i32 i32", &[4096, 1])),
        ("`random_get`, 64 KiB", call("random_get", "i32 i32", &[4096, 65536])),
        ("1,024 empty iovecs", call("fd_write", "i32 i32 i32 i32", &[1, 4096, 1024, 64])),
        ("a million empty iovecs", call("fd_write", "i32 i32 i32 i32", &[1, 4096, 1_000_000, 64])),
        (
            "`poll_oneoff`, 1,024 entries",
            call("poll_oneoff", "i32 i32 i32 i32", &[4096, 65536, 1024, 64]),
        ),
        (
            "one-byte writes",
            spin("", "", "(call $write (i32.const 2) (i32.const 18) (i32.const 1))"),
        ),
        (
            "64 KiB log writes",
            spin("", "", "(call $write (i32.const 2) (i32.const 4096) (i32.const 65536))"),
        ),
        ("answers of legal actions", actions(r#"{"do":"stop","id":1}"#, 4096)),
        (
            "answers of illegal actions",
            actions(r#"{"do":"build","id":9,"kind":"factory","x":1,"y":1}"#, 2000),
        ),
        ("answers of ill-formed actions", actions("0", 4096)),
        ("answers of 60,000 actions", actions("0", 60_000)),
        (
            "answers with one huge action",
            actions(&format!(r#"{{"do":"stop","id":1,"x":[{}0]}}"#, "[[]],".repeat(24_000)), 1),
        ),
        ("blank lines", prints("\\n".repeat(100_000))),
        ("stray lines", prints("{x\\n".repeat(30_000))),
        ("component: clock calls", component(&forever("(drop (call $now))"))),
        (
            "component: sleeps",
            component(&format!(
                "(local.set $i (call $timer (i64.const 9))) {}",
                forever("(call $block (local.get $i))")
            )),
        ),
        (
            "component: random bytes",
            component(&forever("(call $random_bytes (i64.const 1000000) (i32.const 0))")),
        ),
        (
            "component: one-byte writes",
            component(&forever("(call $write (i32.const 2) (i32.const 18) (i32.const 1))")),
        ),
        (
            "component: reads of an empty stdin",
            component(&forever(
                "(call $read (i32.load (i32.const 32)) (i64.const 9) (i32.const 0))",
            )),
        ),
        (
            "component: `poll`, 400 entries",
            component(&format!(
                "{fill_with_timers} {}",
                forever("(call $poll (i32.const 4096) (i32.const 400) (i32.const 0))")
            )),
        ),
        (
            "component: 8 kB strings",
            component(&format!(
                "(local.set $i (call $network)) {}",
                forever(
                    "(call $resolve (local.get $i) (i32.const 4096) (i32.const 8000) (i32.const 0))"
                )
            )),
        ),
        (
            "component: opening sockets",
            component(&forever("(call $udp (i32.const 0) (i32.const 0))")),
        ),
    ]
}

fn uneven() -> Vec<(&'static str, String)> {
    // Each address depends on the last load, and they are spread over 128 MiB.
    let chase = "(local.set $i (i32.add (i32.add (i32.mul (local.get $i) (i32.const 1664525)) (i32.const 1013904223))
                   (i32.load8_u offset=4096 (i32.shr_u (local.get $i) (i32.const 5)))))";
    let touched = format!(
        "{} (memory.fill (i32.const 4096) (i32.const 0) (i32.const 0x8000000))",
        grow(2049)
    );
    let denormal =
        "(f64.store (i32.const 64) (f64.mul (f64.load (i32.const 64)) (f64.const 1.0000001)))";
    let touch_all =
        repeat(60_000, "(i32.store (i32.mul (local.get $i) (i32.const 4096)) (i32.const 1))");
    vec![
        ("cache misses", spin("", &touched, chase)),
        ("denormals", spin("", "(f64.store (i32.const 64) (f64.const 1e-320))", denormal)),
        (
            "fresh pages, in the one tick that uses them up",
            module("", &format!("{} {touch_all} {}", grow(4000), forever(""))),
        ),
    ]
}
