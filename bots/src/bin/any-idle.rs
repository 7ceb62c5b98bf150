//! Answers `{}` to everything.

use arena_sdk::{Session, serde_json};

struct Idle;

impl Session for Idle {
    fn respond(&mut self, message: &str, answer: &mut Vec<u8>) -> serde_json::Result<()> {
        if !message.starts_with(r#"{"type":"end""#) {
            answer.extend(b"{}");
        }
        Ok(())
    }
}

fn main() {
    arena_sdk::serve(Idle);
}
