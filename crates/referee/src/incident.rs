use std::fmt;

/// Something that only a bot's author should see. All text in it is safe to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incident<'a> {
    /// A line of the bot's stderr.
    Log(&'a str),
    /// The referee's remark in the bot's log.
    Warning(&'a str),
    /// An action, shortened if it is long, and why it was rejected.
    Rejected { action: &'a str, reason: &'a str },
    /// The seat was due and gave no answer.
    Missed,
}

impl fmt::Display for Incident<'_> {
    /// The bot's own lines start with `|`, and the referee's with `!`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Log(line) => write!(f, "| {line}"),
            Self::Warning(warning) => write!(f, "! {warning}"),
            Self::Rejected { action, reason } => write!(f, "! rejected {action}: {reason}"),
            Self::Missed => f.write_str("! missed this tick: out of fuel"),
        }
    }
}

/// Hears of incidents as they happen. `()` ignores them.
pub trait Observer {
    /// What a bot does while it answers `start` counts as tick 0.
    fn observe(&self, seat: usize, tick: u32, incident: Incident<'_>);
}

impl Observer for () {
    fn observe(&self, _seat: usize, _tick: u32, _incident: Incident<'_>) {}
}

/// An observer, and the seat and tick that incidents now belong to.
#[derive(Clone, Copy)]
pub(crate) struct Reporter<'a> {
    pub observer: &'a dyn Observer,
    pub seat: usize,
    pub tick: u32,
}

impl Reporter<'_> {
    pub(crate) fn report(&self, incident: Incident<'_>) {
        self.observer.observe(self.seat, self.tick, incident);
    }
}
