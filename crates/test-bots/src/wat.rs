//! Small bots in the WebAssembly text format.

/// A preview 1 bot that answers `{}` to `start`, and then runs `on_tick` before each `{}`.
///
/// `items` go first in the module, so they may be imports. Memory below 4096 is the scaffold's.
pub fn module(items: &str, on_tick: &str) -> String {
    format!(
        r#"(module
  (import "wasi_snapshot_preview1" "fd_read" (func $fd_read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $fd_write (param i32 i32 i32 i32) (result i32)))
  {items}
  (memory (export "memory") 2)
  (data (i32.const 16) "{{}}\n")
  (func $write (param $fd i32) (param $at i32) (param $length i32)
    (i32.store (i32.const 0) (local.get $at))
    (i32.store (i32.const 4) (local.get $length))
    (drop (call $fd_write (local.get $fd) (i32.const 0) (i32.const 1) (i32.const 8))))
  (func $answer (call $write (i32.const 1) (i32.const 16) (i32.const 3)))
  ;; Reads to the end of a line, and gives 0 at the end of stdin.
  (func $read_line (result i32)
    (loop $more
      (i64.store (i32.const 0) (i64.const 0x0000_0800_0000_0800))
      (drop (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))
      (if (i32.eqz (i32.load (i32.const 8))) (then (return (i32.const 0))))
      (br_if $more (i32.ne (i32.load8_u offset=2047 (i32.load (i32.const 8))) (i32.const 10))))
    (i32.const 1))
  (func $on_tick (local $i i32) (local $x f64) {on_tick})
  (func $main (export "_start")
    (drop (call $read_line))
    (call $answer)
    (loop $ticks
      (if (call $read_line) (then (call $on_tick) (call $answer) (br $ticks))))))"#
    )
}

/// Answers `{}` to everything.
pub fn polite() -> String {
    module("", "")
}

/// Answers every tick with `answer`, which is one line of JSON.
pub fn saying(answer: &str) -> String {
    let data = format!("(data (i32.const 5000) \"{}\\n\")", answer.replace('"', "\\\""));
    let write =
        format!("(call $write (i32.const 1) (i32.const 5000) (i32.const {}))", answer.len() + 1);
    module(&data, &write).replace("(call $on_tick) (call $answer)", "(call $on_tick)")
}

/// Is [`polite`] for so many ticks, and runs `on_tick` on each one after those.
pub fn after(ticks: u32, on_tick: &str) -> String {
    let count = "(global.set $ticks (i32.add (global.get $ticks) (i32.const 1)))";
    let on_tick =
        format!("{count} (if (i32.gt_u (global.get $ticks) (i32.const {ticks})) (then {on_tick}))");
    module("(global $ticks (mut i32) (i32.const 0))", &on_tick)
}

/// As [`polite`], but it asks for delta views, as the kits do.
pub fn asking_for_delta() -> String {
    polite()
        .replace(r#""{}\n""#, r#""{\"delta\":true}\n""#)
        .replace("(i32.const 16) (i32.const 3)", "(i32.const 16) (i32.const 15)")
}

/// Takes the compiler minutes and gigabytes.
pub fn compiler_bomb() -> String {
    let locals: String = (0..20_000)
        .map(|index| format!("(local.set {index} (i32.add (local.get {index}) (i32.const 1)))"))
        .collect();
    format!(
        r#"(module (func (export "_start") (local {}) {} {locals} {}))"#,
        "i32 ".repeat(20_000),
        "loop ".repeat(20_000),
        "(br_if 0 (local.get 0)) end ".repeat(20_000)
    )
}

/// Imports a preview 1 function under its own name.
pub fn wasi(name: &str, parameters: &str) -> String {
    let result = if name == "proc_exit" { "" } else { "(result i32)" };
    format!(
        r#"(import "wasi_snapshot_preview1" "{name}" (func ${name} (param {parameters}) {result}))"#
    )
}

/// Runs `body` `times` times.
pub fn repeat(times: u32, body: &str) -> String {
    format!(
        "(local.set $i (i32.const {times})) (loop $again {body} (br_if $again (local.tee $i (i32.sub (local.get $i) (i32.const 1)))))"
    )
}

/// Runs `body` for ever.
pub fn forever(body: &str) -> String {
    format!("(loop $forever {body} (br $forever))")
}

/// What a component's `on_tick` can call: its name there, the instance, the export and the type.
const COMPONENT_IMPORTS: [(&str, &str, &str, &str); 21] = [
    ("get_stdin", "stdin", "get-stdin", "(result i32)"),
    ("get_stdout", "stdout", "get-stdout", "(result i32)"),
    ("get_stderr", "stderr", "get-stderr", "(result i32)"),
    ("read", "streams", "[method]input-stream.read", "(param i32 i64 i32)"),
    ("blocking_read", "streams", "[method]input-stream.blocking-read", "(param i32 i64 i32)"),
    ("put", "streams", "[method]output-stream.write", "(param i32 i32 i32 i32)"),
    ("block", "poll", "[method]pollable.block", "(param i32)"),
    ("poll", "poll", "poll", "(param i32 i32 i32)"),
    ("exit", "exit", "exit", "(param i32)"),
    ("environment", "environment", "get-environment", "(param i32)"),
    ("now", "clock", "now", "(result i64)"),
    ("timer", "clock", "subscribe-duration", "(param i64) (result i32)"),
    ("random_bytes", "random", "get-random-bytes", "(param i64 i32)"),
    ("random", "random", "get-random-u64", "(result i64)"),
    ("insecure", "insecure", "get-insecure-random-u64", "(result i64)"),
    ("insecure_seed", "seed", "insecure-seed", "(param i32)"),
    ("directories", "preopens", "get-directories", "(param i32)"),
    ("network", "own-network", "instance-network", "(result i32)"),
    ("resolve", "lookup", "resolve-addresses", "(param i32 i32 i32 i32)"),
    ("tcp", "new-tcp", "create-tcp-socket", "(param i32 i32)"),
    ("udp", "new-udp", "create-udp-socket", "(param i32 i32)"),
];

/// As [`module`], as a preview 2 component. The handles of its three streams are at 32, 36 and 40.
pub fn component(on_tick: &str) -> String {
    let each = |write: fn(&str, &str, &str, &str) -> String| {
        COMPONENT_IMPORTS
            .map(|(name, instance, export, signature)| write(name, instance, export, signature))
            .join("\n")
    };
    let lowered = each(|name, instance, export, _| {
        format!(
            r#"(core func ${name} (canon lower (func ${instance} "{export}") (memory $memory) (realloc $realloc)))"#
        )
    });
    include_str!("component.wat")
        .replace("LOWERED", &lowered)
        .replace(
            "IMPORTED",
            &each(|name, _, _, signature| {
                format!(r#"(import "wasi" "{name}" (func ${name} {signature}))"#)
            }),
        )
        .replace("PASSED", &each(|name, _, _, _| format!(r#"(export "{name}" (func ${name}))"#)))
        .replace("ON_TICK", on_tick)
}
