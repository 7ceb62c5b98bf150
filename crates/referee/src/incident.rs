use arena_envelope::Shape;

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
    Drew(&'a [Shape]),
    /// The part of a fault's message that a replay leaves out, such as a backtrace.
    FaultDetail(&'a str),
}

/// Something that only the author of a game program should see.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameIncident<'a> {
    /// A line of the game's log, which is safe to print.
    Log(&'a str),
    /// The fuel that it took to answer `start`.
    Started { fuel: u64 },
    /// The fuel that it took to answer a `step`.
    Stepped { fuel: u64 },
    /// The host ended it, at a limit on ticks that the game did not ask for.
    CutOff,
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

    fn observe_game(&self, _tick: u32, _incident: GameIncident<'_>) {}
}

impl Observer for () {
    fn observe(&self, _seat: usize, _tick: u32, _incident: Incident<'_>) {}
}

impl<O: Observer> Observer for Option<O> {
    fn observe(&self, seat: usize, tick: u32, incident: Incident<'_>) {
        self.iter().for_each(|observer| observer.observe(seat, tick, incident));
    }

    fn observe_game(&self, tick: u32, incident: GameIncident<'_>) {
        self.iter().for_each(|observer| observer.observe_game(tick, incident));
    }
}

impl<A: Observer, B: Observer> Observer for (A, B) {
    fn observe(&self, seat: usize, tick: u32, incident: Incident<'_>) {
        self.0.observe(seat, tick, incident);
        self.1.observe(seat, tick, incident);
    }

    fn observe_game(&self, tick: u32, incident: GameIncident<'_>) {
        self.0.observe_game(tick, incident);
        self.1.observe_game(tick, incident);
    }
}

/// An observer, and the seat and tick that incidents now belong to.
#[derive(Clone, Copy)]
pub(crate) struct Reporter<'a> {
    pub observer: &'a dyn Observer,
    /// `None` for the game itself.
    pub seat: Option<usize>,
    pub tick: u32,
}

impl Reporter<'_> {
    pub(crate) fn report(&self, incident: Incident<'_>) {
        match (self.seat, incident) {
            (Some(seat), _) => self.observer.observe(seat, self.tick, incident),
            (None, Incident::Log(line) | Incident::Warning(line)) => {
                self.observer.observe_game(self.tick, GameIncident::Log(line));
            }
            (None, _) => {}
        }
    }
}
