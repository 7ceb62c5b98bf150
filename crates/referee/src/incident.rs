use arena_envelope::Drawing;

/// Something that only a bot's author should see. All its lines are safe to print.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Incident<'a> {
    /// A line of the bot's stderr.
    Log(&'a str),
    /// The referee's remark in the bot's log.
    Warning(&'a str),
    /// An action, shortened if it is long, and why it was rejected.
    Rejected { action: &'a str, reason: &'a str },
    /// The seat was due and gave no answer.
    Missed,
    /// The shapes that replace the seat's earlier ones.
    Drew(&'a [Drawing]),
    /// The part of a fault's message that a replay leaves out, such as a backtrace.
    FaultDetail(&'a str),
}

impl Incident<'_> {
    /// As a line of a log, if it is one. The bot's own start with `|`, and the referee's with `!`.
    pub fn line(&self) -> Option<String> {
        Some(match self {
            Self::Log(line) => format!("| {line}"),
            Self::Warning(warning) => format!("! {warning}"),
            Self::Rejected { action, reason } => format!("! rejected {action}: {reason}"),
            Self::Missed => "! missed this tick: out of fuel".to_owned(),
            Self::Drew(_) | Self::FaultDetail(_) => return None,
        })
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

impl<O: Observer> Observer for Option<O> {
    fn observe(&self, seat: usize, tick: u32, incident: Incident<'_>) {
        self.iter().for_each(|observer| observer.observe(seat, tick, incident));
    }
}

impl<A: Observer, B: Observer> Observer for (A, B) {
    fn observe(&self, seat: usize, tick: u32, incident: Incident<'_>) {
        self.0.observe(seat, tick, incident);
        self.1.observe(seat, tick, incident);
    }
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
