//! The log of a command that runs for long.

use std::io::{self, IsTerminal};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(clap::Args)]
pub(crate) struct LogArgs {
    /// The least that is logged: error, warn, info, or debug for every request and bout
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log_level: Level,
}

impl LogArgs {
    /// Logs to stderr: as text on a terminal, and otherwise as JSON lines.
    pub(crate) fn apply(&self) {
        let format = tracing_subscriber::fmt::layer()
            .with_writer(io::stderr)
            .with_target(false)
            .log_internal_errors(false);
        let format = if io::stderr().is_terminal() {
            format.boxed()
        } else {
            format.json().flatten_event(true).boxed()
        };
        // Libraries are left out: they may log what they were given to connect with.
        tracing_subscriber::registry()
            .with(format.with_filter(Targets::new().with_target("arena", self.log_level)))
            .init();
    }
}
