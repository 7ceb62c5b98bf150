//! What the referee asks of a running bot, wherever it runs.
//!
//! A [`Player`] moves bytes and counts fuel. It knows nothing of lines, JSON or games. Each
//! [run](Player::run) appends to an [`Output`], and ends in a [`RunState`]. A bot's own failure has
//! a [`FaultKind`] and is part of the result, while a [`HostError`] never is.
//!
//! ```
//! use arena_player::{HostError, Output, Player, RunState};
//!
//! struct Echo(Vec<u8>);
//!
//! impl Player for Echo {
//!     fn send(&mut self, bytes: &[u8]) {
//!         self.0.extend_from_slice(bytes);
//!     }
//!
//!     fn run(&mut self, output: &mut Output) -> Result<RunState, HostError> {
//!         output.stdout.append(&mut self.0);
//!         Ok(RunState::Blocked)
//!     }
//! }
//!
//! let (mut echo, mut output) = (Echo(Vec::new()), Output::default());
//! echo.send(b"{}\n");
//! assert_eq!(echo.run(&mut output), Ok(RunState::Blocked));
//! assert_eq!(output.stdout, b"{}\n");
//! ```

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// One bot in one seat of one game. It makes progress only inside [`Player::run`].
///
/// The provided methods are those of a bot that uses no fuel.
pub trait Player {
    /// Begins `tick` with an allowance of `fuel`. Unused fuel lapses, and an overshoot is owed.
    fn grant(&mut self, _tick: u32, _fuel: u64) {}

    /// Bills the bot for work that the host did on its behalf.
    fn charge(&mut self, _fuel: u64) {}

    /// Fuel used since the bot started, fees included.
    fn fuel_used(&self) -> u64 {
        0
    }

    /// Appends to the bot's stdin.
    fn send(&mut self, bytes: &[u8]);

    /// Ends the bot's stdin after what was sent.
    fn close(&mut self) {}

    /// Runs the bot until there is something to decide, appending what it writes to `output`.
    ///
    /// # Errors
    ///
    /// Only when the host fails. The bot's own failure is [`RunState::Stopped`].
    fn run(&mut self, output: &mut Output) -> Result<RunState, HostError>;
}

/// What a bot wrote and the referee has yet to read.
#[derive(Debug, Default)]
pub struct Output {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// Why [`Player::run`] returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunState {
    /// It has written a lot. Read the output and run it again.
    Busy,
    /// It would read a message now, but can also go on without one.
    Listening,
    /// It waits on an empty stdin.
    Blocked,
    /// It has used its allowance.
    Paused,
    /// It will never run again.
    Stopped(FaultKind, String),
}

/// How a bot failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    /// It used its starting fuel, or missed too many ticks in a row.
    Timeout,
    /// It died after memory was refused.
    Memory,
    /// It wrote too much, or waited for input while it owed an answer.
    Protocol,
    /// It crashed.
    Trap,
    /// It exited before the game ended.
    Exit,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// The host's own failure. It never becomes a result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HostError {
    #[error(
        "it took more than {} s of CPU time in one game; withdraw it, or raise limits.watchdog_seconds",
        .0.as_secs()
    )]
    Watchdog(Duration),
    /// A client outside the sandbox did not connect or did not answer.
    #[error("no client came or answered in {} s; start it, or raise limits.watchdog_seconds", .0.as_secs())]
    Silent(Duration),
    /// Real time ran far past a limit while the CPU time stayed within it. Nobody is to blame.
    #[error("the machine gave it almost no CPU time in {} s", .0.as_secs())]
    Stalled(Duration),
    #[error("the host could not run it: {0}")]
    System(String),
}
