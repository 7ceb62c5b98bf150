//! The engine's answers. `viewer/src/types.ts` describes each field.

use arena_game::{Checksum, Score};
use arena_referee::replay::Participant;
use arena_referee::{GameRecord, Turn};
use arena_text::excerpt;
use serde::Serialize;
use serde_json::value::RawValue;

/// A bot can have thousands of actions rejected on every tick.
const MAX_REJECTIONS: usize = 10_000;

/// What never changes during a replay.
#[derive(Serialize)]
pub struct Opening {
    pub game: String,
    pub is_program: bool,
    pub seats: Vec<Participant>,
    pub fuel_per_tick: Option<u64>,
    pub gauges: &'static [&'static str],
    pub stage: Box<RawValue>,
}

/// What has been loaded since the last report.
#[derive(Serialize)]
pub struct Progress {
    pub loaded: u32,
    /// Of the charts' points.
    pub ticks: Vec<u32>,
    /// By gauge, seat and point.
    pub gauges: Vec<Vec<Vec<Score>>>,
    /// By seat and point.
    pub fuel: Vec<Vec<u64>>,
    pub chapters: Vec<u32>,
    remarks: Vec<Remark>,
    pub result: Option<GameRecord>,
    pub error: Option<String>,
    /// How many more of each seat's rejections are reported.
    #[serde(skip)]
    rejections_left: Vec<usize>,
}

#[derive(Serialize)]
struct Remark {
    seat: usize,
    tick: u32,
    kind: &'static str,
    text: String,
}

/// One moment.
#[derive(Serialize)]
pub struct Frame {
    pub tick: u32,
    pub checksum: Option<Checksum>,
    pub scene: Box<RawValue>,
}

impl Progress {
    pub(crate) fn new(gauges: usize, seats: usize) -> Self {
        Self {
            loaded: 0,
            ticks: Vec::new(),
            gauges: vec![vec![Vec::new(); seats]; gauges],
            fuel: vec![Vec::new(); seats],
            chapters: Vec::new(),
            remarks: Vec::new(),
            result: None,
            error: None,
            rejections_left: vec![MAX_REJECTIONS; seats],
        }
    }

    /// Gives what is new, and begins the next answer.
    pub(crate) fn take(&mut self, loaded: u32) -> Self {
        let rejections_left = std::mem::take(&mut self.rejections_left);
        let next = Self { rejections_left, ..Self::new(self.gauges.len(), self.seats()) };
        Self { loaded, ..std::mem::replace(self, next) }
    }

    pub(crate) fn seats(&self) -> usize {
        self.fuel.len()
    }

    /// Notes what went wrong in each of `turns`.
    pub(crate) fn remark_on(&mut self, turns: &[Turn]) {
        for turn @ &Turn { seat, tick, .. } in turns {
            let mut remark = |kind, text| self.remarks.push(Remark { seat, tick, kind, text });
            let left = &mut self.rejections_left[seat];
            for rejection in turn.rejected.iter().take(*left) {
                let (action, reason) = (rejection.action.get(), &rejection.reason);
                remark("rejected", format!("{}: {}", excerpt(action, 200), excerpt(reason, 200)));
            }
            *left = left.saturating_sub(turn.rejected.len());
            if turn.missed {
                remark("missed", String::new());
            }
            if let Some(fault) = &turn.fault {
                remark("fault", format!("{}: {}", fault.kind, excerpt(&fault.message, 1000)));
            }
        }
    }

    /// Adds a point to every chart. `of_seat` gives a seat's gauges and its fuel.
    pub(crate) fn sample(&mut self, tick: u32, of_seat: impl Fn(usize) -> (Vec<Score>, u64)) {
        self.ticks.push(tick);
        for (seat, series) in self.fuel.iter_mut().enumerate() {
            let (values, fuel) = of_seat(seat);
            series.push(fuel);
            self.gauges.iter_mut().zip(values).for_each(|(gauge, value)| gauge[seat].push(value));
        }
    }
}
