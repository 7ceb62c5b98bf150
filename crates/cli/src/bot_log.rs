//! Shows the logs of the bots and of the game as it is played.

use std::io::{self, Write};

use arena_referee::{GameIncident, Incident, Observer};
use arena_text::printable;

pub(crate) struct LogPrinter {
    /// By seat.
    pub names: Vec<String>,
    /// The one seat to show, if not all.
    pub only: Option<usize>,
}

impl Observer for LogPrinter {
    fn observe(&self, seat: usize, tick: u32, incident: Incident<'_>) {
        if self.only.is_none_or(|only| only == seat)
            && let Some(text) = incident.line()
        {
            let line = format!("tick {tick:>4}  {seat}:{}  {text}\n", printable(&self.names[seat]));
            let _ = io::stderr().write_all(line.as_bytes());
        }
    }

    fn observe_game(&self, tick: u32, incident: GameIncident<'_>) {
        if let (None, GameIncident::Log(line)) = (self.only, incident) {
            let _ = io::stderr().write_all(format!("tick {tick:>4}  game  | {line}\n").as_bytes());
        }
    }
}
