//! Game programs in the WebAssembly text format, which give canned answers.

use crate::wat;

/// What most of them say of themselves.
pub const DESCRIPTION: &str =
    r#"{"name":"canned","summary":"It knows its lines","seats":[2,4],"settings":{"size":3}}"#;
/// An answer after which both of two seats are due.
pub const BOTH_DUE: &str = r#"{"views":[{"legal":[7]},{"legal":[7]}]}"#;
/// An answer with which seat 0 of two wins.
pub const FIRST_WINS: &str = r#"{"result":{"ranks":[1,2],"reason":"{0} came first"}}"#;
/// For `on_message`: logs the message.
pub const ECHO: &str = "(call $write (i32.const 2) (i32.const 2048) (i32.load (i32.const 8)))";

/// A game that gives its `answers` in turn, from `start` on, and then repeats the last.
pub fn saying(answers: &[&str]) -> String {
    module(DESCRIPTION, answers, "")
}

/// As [`saying`], and it runs `on_message` before each of the `answers`.
///
/// `$count` is how many it has given. The message is at 2048, and its length at 8. It can call
/// `$proc_exit`.
pub fn module(description: &str, answers: &[&str], on_message: &str) -> String {
    let (mut data, mut end) = (String::new(), 4096);
    let mut write = |line: &str| {
        let escaped: String = line.bytes().map(|byte| format!("\\{byte:02x}")).collect();
        let (start, length) = (end, line.len() + 1);
        data += &format!("(data (i32.const {start}) \"{escaped}\\n\")\n");
        end += length;
        format!("(call $write (i32.const 1) (i32.const {start}) (i32.const {length}))")
    };
    let describe = write(description);
    let answers = answers.iter().enumerate().rev().map(|(index, answer)| {
        format!(
            "(if (i32.ge_u (global.get $count) (i32.const {index})) (then {} return))",
            write(answer)
        )
    });
    let items = format!(
        r#"{}
  (global $count (mut i32) (i32.const 0))
  (func $canned {})
  (func (export "_start")
    (loop $messages
      (if (i32.eqz (call $read_line)) (then return))
      ;; The first letter of the message's type.
      (if (i32.eq (i32.load8_u (i32.const 2057)) (i32.const 100))
        (then {describe})
        (else (call $on_tick) (call $canned) (global.set $count (i32.add (global.get $count) (i32.const 1)))))
      (br $messages)))"#,
        wat::wasi("proc_exit", "i32"),
        answers.collect::<String>(),
    );
    wat::module(&(items + &data), on_message)
        .replace(r#"$main (export "_start")"#, "$main")
        .replace(r#""memory") 2"#, &format!(r#""memory") {}"#, end / 65536 + 2))
}

/// For `on_message`: runs `body` on the step of this tick.
pub fn on_tick(tick: u32, body: &str) -> String {
    format!("(if (i32.eq (global.get $count) (i32.const {})) (then {body}))", tick + 1)
}

/// For `on_message`: crashes on a step whose actions take more than a few bytes.
pub fn crash_on_a_long_action() -> String {
    let is_long = "(i32.gt_u (i32.load (i32.const 8)) (i32.const 60))";
    format!(
        "(if (i32.and (i32.ne (global.get $count) (i32.const 0)) {is_long}) (then unreachable))"
    )
}
