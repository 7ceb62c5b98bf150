use std::fmt;

use arena_game::{Breakdown, Checksum, Outcome, Placing};
use arena_player::FaultKind;
use serde::{Deserialize, Serialize};

/// The result of one game. It holds no name, time or machine fact.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    pub game: String,
    pub ticks: u32,
    /// Of the final state.
    pub checksum: Checksum,
    pub seats: Vec<SeatRecord>,
    /// Each fault, and why the game says that it ended. [`GameRecord::reason_for`] fills in the
    /// names. The first release recorded none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// How one seat did, and how its bot behaved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatRecord {
    #[serde(flatten)]
    pub placing: Placing,
    /// Ticks on which it was due, awake and gave no answer.
    pub missed_ticks: u32,
    pub rejected_actions: u64,
    pub fuel: Fuel,
    pub fault: Option<Fault>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breakdown: Option<Box<Breakdown>>,
}

/// Fuel used. The percentiles are over the ticks on which the bot ran.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fuel {
    /// Over the whole game, `start` included.
    pub total: u64,
    pub p50: u64,
    pub p99: u64,
    pub max: u64,
    /// For instantiation and the answer to `start`.
    pub start: u64,
}

/// A bot's own failure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    pub tick: u32,
    /// What happened and what to try. The first line stands alone, and all of it is safe to print.
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "fault at tick {} ({}): {}", self.tick, self.kind, self.message)
    }
}

impl Fault {
    /// Completes a sentence that begins with the bot's name.
    pub fn in_words(&self) -> String {
        let verb = match self.kind {
            FaultKind::Timeout => "ran out of time",
            FaultKind::Memory => "ran out of memory",
            FaultKind::Protocol => "broke the protocol",
            FaultKind::Trap | FaultKind::Exit => "crashed",
        };
        format!("{verb} at tick {}", self.tick)
    }

    /// Just its first line. The rest may quote the bot's log or name its functions.
    pub fn public(&self) -> Self {
        Self { message: self.message.lines().next().unwrap_or_default().to_owned(), ..*self }
    }
}

impl GameRecord {
    /// As a replay and a site have it: with only the [public](Fault::public) part of each fault.
    pub fn public(&self) -> Self {
        let mut record = self.clone();
        record.seats.iter_mut().for_each(|it| it.fault = it.fault.as_ref().map(Fault::public));
        record
    }

    /// Whether it is what was `stored`, which may be from before games gave reasons.
    pub fn confirms(&self, stored: &Self) -> bool {
        let reason = stored.reason.as_ref().and(self.reason.clone());
        Self { reason, ..self.public() } == stored.public()
    }

    pub fn has_fault(&self) -> bool {
        self.seats.iter().any(|it| it.fault.is_some())
    }

    /// The reason, with each `{SEAT}` replaced by that one of `names`.
    pub fn reason_for(&self, names: &[impl AsRef<str>]) -> Option<String> {
        let mut pieces = self.reason.as_ref()?.split('{');
        let mut text = pieces.next()?.to_owned();
        for piece in pieces {
            let named = piece.split_once('}').and_then(|(seat, rest)| {
                Some([names.get(seat.parse::<usize>().ok()?)?.as_ref(), rest])
            });
            text.extend(named.unwrap_or(["{", piece]));
        }
        Some(text)
    }

    /// The part that a game's judge needs.
    pub fn outcome(&self) -> Outcome {
        Outcome { ticks: self.ticks, seats: self.seats.iter().map(|seat| seat.placing).collect() }
    }
}

impl Fuel {
    /// The first turn is the answer to `start`.
    pub(crate) fn summarise(mut by_turn: Vec<u64>) -> Self {
        let total = by_turn.iter().copied().fold(0, u64::saturating_add);
        let Some((&mut start, by_tick)) = by_turn.split_first_mut() else { return Self::default() };
        by_tick.sort_unstable();
        let percentile = |percent: usize| {
            let rank = (by_tick.len() * percent).div_ceil(100);
            rank.checked_sub(1).map_or(0, |index| by_tick[index])
        };
        Self { total, p50: percentile(50), p99: percentile(99), max: percentile(100), start }
    }
}
