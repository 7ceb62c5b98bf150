//! Shows bots' logs as a game is played.

use std::io::{self, Write};

use arena_player::printable;
use arena_referee::{Incident, Observer};

pub(crate) struct LogPrinter<'a> {
    /// By seat.
    pub names: &'a [String],
    /// The one seat to show, if not all.
    pub only: Option<usize>,
}

impl Observer for LogPrinter<'_> {
    fn observe(&self, seat: usize, tick: u32, incident: Incident<'_>) {
        if self.only.is_some_and(|only| only != seat) {
            return;
        }
        let line = format!("tick {tick:>4}  {seat}:{}  {incident}\n", printable(&self.names[seat]));
        let _ = io::stderr().write_all(line.as_bytes());
    }
}
