//! Decides whose failure it was when a guest stops, and puts it in words.

use std::fmt::Write;

use arena_player::{FaultKind, HostError, RunState};
use arena_text::excerpt;
use wasmtime::{FrameInfo, Trap, WasmBacktrace};
use wasmtime_wasi::I32Exit;

const SHOWN_FRAMES: usize = 24;
const MAX_NAME_BYTES: usize = 160;
const MAX_CAUSE_BYTES: usize = 400;

/// `refused` is what the limiter last turned down.
pub(crate) fn explain(
    result: wasmtime::Result<()>,
    refused: Option<&str>,
) -> Result<RunState, HostError> {
    let exited = |status: i32| {
        let advice =
            if status == 0 { "; a bot must keep reading until its stdin ends" } else { "" };
        (FaultKind::Exit, format!("exited with status {status} before the game ended{advice}"))
    };
    let (kind, message) = match result {
        Ok(()) => exited(0),
        Err(ref error) if let Some(error) = error.downcast_ref::<HostError>() => {
            return Err(error.clone());
        }
        Err(error) if is_system_failure(&error) => {
            return Err(HostError::System(format!("{error:#}")));
        }
        Err(error) => match error.downcast_ref::<I32Exit>() {
            Some(exit) => exited(exit.0),
            None => (FaultKind::Trap, describe_trap(&error)),
        },
    };
    Ok(match refused {
        Some(refused) => {
            RunState::Stopped(FaultKind::Memory, format!("died after {refused}\n{message}"))
        }
        None => RunState::Stopped(kind, message),
    })
}

/// A guest has no real files or sockets, so an error from the operating system is the host's own.
pub(crate) fn is_system_failure(error: &wasmtime::Error) -> bool {
    error.is::<wasmtime::OutOfMemory>()
        || error
            .chain()
            .any(|cause| cause.is::<std::io::Error>() || cause.is::<rustix::io::Errno>())
}

fn describe_trap(error: &wasmtime::Error) -> String {
    let mut message = match error.downcast_ref::<Trap>() {
        Some(trap) => trap.to_string(),
        None => excerpt(error.root_cause().to_string(), MAX_CAUSE_BYTES),
    };
    let frames = error.downcast_ref::<WasmBacktrace>().map_or(&[][..], WasmBacktrace::frames);
    for frame in frames.iter().take(SHOWN_FRAMES) {
        let _ = write!(message, "\n  at {}", function_name(frame));
    }
    message
}

pub(crate) fn function_name(frame: &FrameInfo) -> String {
    match frame.func_name() {
        Some(name) => excerpt(format!("{:#}", rustc_demangle::demangle(name)), MAX_NAME_BYTES),
        None => format!("function {}", frame.func_index()),
    }
}
