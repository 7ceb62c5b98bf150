//! The engine's answers. `viewer/src/types.ts` describes each field.

use arena_game::{Checksum, Score};
use arena_referee::GameRecord;
use arena_referee::replay::Participant;
use serde::Serialize;
use serde_json::value::RawValue;

#[derive(Serialize)]
pub(crate) struct Opening {
    pub game: String,
    pub seats: Vec<Participant>,
    pub fuel_per_tick: Option<u64>,
    pub gauges: &'static [&'static str],
    pub stage: Box<RawValue>,
}

#[derive(Serialize)]
pub(crate) struct Progress {
    pub loaded: u32,
    ticks: Vec<u32>,
    gauges: Vec<Vec<Vec<Score>>>,
    fuel: Vec<Vec<u64>>,
    pub chapters: Vec<u32>,
    pub remarks: Vec<Remark>,
    pub result: Option<GameRecord>,
    pub error: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Remark {
    pub seat: usize,
    pub tick: u32,
    pub kind: &'static str,
    pub text: String,
}

#[derive(Serialize)]
pub(crate) struct Frame {
    pub tick: u32,
    pub checksum: Checksum,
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
