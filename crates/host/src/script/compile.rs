//! Has the interpreter compile a script's modules, in the sandbox and with none of them running.
//!
//! That finds syntax errors, and saves every game the fuel and the time.

use arena_player::{HostError, Output, Player, RunState};
use arena_text::{excerpt, rounded};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;

use super::bundle::Sources;

/// Enough for about 50,000 lines.
const FUEL: u64 = 10_000_000_000;
const MAX_OUTPUT_BYTES: usize = 64 << 20;
const MAX_MISTAKE_BYTES: usize = 600;

/// A line of the interpreter's output.
#[derive(Deserialize)]
#[serde(untagged)]
enum Line {
    Compiled { path: String, contents: String },
    Wrong { path: String, mistake: Mistake },
}

#[derive(Deserialize)]
struct Mistake {
    line: u32,
    text: String,
}

pub(super) enum CompileError {
    Syntax { path: String, line: u32, text: String },
    Refused(String),
    Host(HostError),
}

/// Gives the compiled files. The interpreter has said all once it waits for input.
pub(super) fn compile(mut interpreter: impl Player) -> Result<Sources, CompileError> {
    let mut output = Output::default();
    interpreter.grant(0, FUEL);
    let failure = loop {
        let state = interpreter.run(&mut output).map_err(CompileError::Host)?;
        break Some(match state {
            _ if output.stdout.len() + output.stderr.len() > MAX_OUTPUT_BYTES => {
                format!("the script's code takes over {} MiB", MAX_OUTPUT_BYTES >> 20)
            }
            RunState::Busy | RunState::Listening => continue,
            RunState::Blocked => break None,
            RunState::Paused => {
                format!(
                    "the script takes over {} fuel; move large tables into data files",
                    rounded(FUEL)
                )
            }
            RunState::Stopped(_, cause) => cause.lines().next().unwrap_or_default().to_owned(),
        });
    };
    if let Some(cause) = failure {
        // It logs the name of each file that it begins.
        let log = String::from_utf8_lossy(&output.stderr);
        let file = excerpt(log.lines().rfind(|it| it.ends_with(".py")).unwrap_or("it"), 200);
        return Err(CompileError::Refused(format!("Python cannot compile {file}: {cause}")));
    }
    let garbled = || {
        CompileError::Host(HostError::System("its interpreter is not one of arena's".to_owned()))
    };
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    lines
        .map(|line| match line.map_err(|_| garbled())? {
            Line::Compiled { path, contents } => {
                Ok((path, BASE64_STANDARD.decode(contents).map_err(|_| garbled())?.into()))
            }
            Line::Wrong { path, mistake: Mistake { line, text } } => {
                Err(CompileError::Syntax { path, line, text: excerpt(text, MAX_MISTAKE_BYTES) })
            }
        })
        .collect()
}
