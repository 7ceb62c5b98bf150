//! Small bots in the WebAssembly text format.

/// A preview 1 bot that answers `{}` to `start`, and then runs `on_tick` before each `{}`.
///
/// `items` go first in the module, so they may be imports. Memory below 4096 is the scaffold's.
pub(crate) fn module(items: &str, on_tick: &str) -> String {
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
pub(crate) fn polite() -> String {
    module("", "")
}

/// Imports a preview 1 function under its own name.
pub(crate) fn wasi(name: &str, parameters: &str) -> String {
    let result = if name == "proc_exit" { "" } else { "(result i32)" };
    format!(
        r#"(import "wasi_snapshot_preview1" "{name}" (func ${name} (param {parameters}) {result}))"#
    )
}

/// Runs `body` `times` times.
pub(crate) fn repeat(times: u32, body: &str) -> String {
    format!(
        "(local.set $i (i32.const {times})) (loop $again {body} (br_if $again (local.tee $i (i32.sub (local.get $i) (i32.const 1)))))"
    )
}
