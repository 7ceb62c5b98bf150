use serde::{Deserialize, Serialize};

/// A cell with less heat than this is too far from treasure.
pub const WARM: u8 = 2;

/// All that a grade follows from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Measures {
    pub armed_traps: u32,
    pub traps: u32,
    /// Those with a heat of at least 2.
    pub warm_cells: u32,
    pub floor_cells: u32,
    /// The lower of the player's and the designer's heat, summed over the floor.
    pub shared_heat: u32,
    /// The same for the higher.
    pub joint_heat: u32,
    /// In thousandths of a step.
    pub spacing: u32,
    pub designer_spacing: u32,
    pub ticks: u32,
    pub time_limit: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Distribution {
    Clumped,
    Even,
    TooSpread,
}

/// Each part is in thousandths of a point, and they add up to `score`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Grade {
    pub score: i64,
    pub verdict: Distribution,
    pub traps: i64,
    pub coverage: i64,
    pub threshold: i64,
    pub likeness: i64,
    pub evenness: i64,
    /// What the ticks took off the other parts.
    pub time: i64,
    pub measures: Measures,
}

impl Measures {
    /// Counts in the player's and the designer's heat on each cell of the floor.
    pub fn with_heat(mut self, cells: impl IntoIterator<Item = (u8, u8)>) -> Self {
        for (own, designers) in cells {
            self.floor_cells += 1;
            self.warm_cells += u32::from(own >= WARM);
            self.shared_heat += u32::from(own.min(designers));
            self.joint_heat += u32::from(own.max(designers));
        }
        self
    }

    pub fn grade(self) -> Grade {
        // Where there is nothing to do, all of it is done.
        let share = |points: i64, done: u32, of: u32| {
            (points * 1000 * i64::from(done)).checked_div(of.into()).unwrap_or(points * 1000)
        };
        let (own, designers) = (self.spacing, self.designer_spacing);
        let traps = share(150, self.armed_traps, self.traps);
        let coverage = share(200, self.warm_cells, self.floor_cells);
        let threshold = share(100, (self.warm_cells == self.floor_cells).into(), 1);
        let likeness = share(400, self.shared_heat, self.joint_heat);
        let evenness = share(150, own.min(designers), own.max(designers));
        let (sum, allowance) = (
            traps + coverage + threshold + likeness + evenness,
            2 * i64::from(self.time_limit.max(1)),
        );
        let score = sum * (allowance - i64::from(self.ticks)) / allowance;
        let verdict = match 4 * u64::from(own) {
            quarters if quarters < 3 * u64::from(designers) => Distribution::Clumped,
            quarters if quarters > 5 * u64::from(designers) => Distribution::TooSpread,
            _ => Distribution::Even,
        };
        Grade {
            score,
            verdict,
            traps,
            coverage,
            threshold,
            likeness,
            evenness,
            time: score - sum,
            measures: self,
        }
    }
}

/// The mean `distance` from each of `count` emitters to its nearest neighbour, in thousandths.
pub fn spacing(count: usize, distance: impl Fn(usize, usize) -> u32) -> u32 {
    let nearest = |from| (0..count).filter(|&to| to != from).map(|to| distance(from, to)).min();
    ((0..count).filter_map(nearest).map(u64::from).sum::<u64>() * 1000 / count.max(1) as u64) as u32
}
