//! The three strategies, as numbers.

use arena_sdk::orts::Kind::{self, Barracks, ControlCenter, Factory};

/// What to build and when to attack.
pub struct Plan {
    /// Buildings after the first control center. One that is lost is built again.
    pub(crate) build_order: &'static [Kind],
    /// How many of those are saved up for. The rest are built from minerals to spare.
    pub(crate) opening: usize,
    /// The workers and the marines that come before any saving, since they are the defence.
    pub(crate) first_workers: usize,
    pub(crate) first_marines: usize,
    pub(crate) workers_per_base: usize,
    pub(crate) max_workers: usize,
    pub(crate) max_marines: usize,
    /// The cost of the army at home that makes it move out.
    pub(crate) wave_cost: u32,
}

/// Barracks first, ten workers, marines without pause, attacks in groups of ten.
pub const RUSH: Plan = Plan {
    build_order: &[Barracks, Barracks, Barracks],
    opening: 1,
    first_workers: 10,
    first_marines: 0,
    workers_per_base: 10,
    max_workers: 10,
    max_marines: usize::MAX,
    wave_cost: 500,
};

/// A guard of marines at home, then factories.
pub const TANKS: Plan = Plan {
    build_order: &[Barracks, Factory, Factory],
    opening: 2,
    first_workers: 14,
    first_marines: 6,
    workers_per_base: 14,
    max_workers: 14,
    max_marines: 8,
    wave_cost: 1800,
};

/// A small guard, then a second base before any army, and a third later.
pub const EXPAND: Plan = Plan {
    build_order: &[
        Barracks,
        ControlCenter,
        Factory,
        Barracks,
        Factory,
        Barracks,
        ControlCenter,
        Factory,
        Barracks,
        Factory,
    ],
    opening: 2,
    first_workers: 14,
    first_marines: 4,
    workers_per_base: 14,
    max_workers: 34,
    max_marines: usize::MAX,
    wave_cost: 4000,
};

impl Plan {
    pub(crate) fn bases(&self) -> usize {
        1 + self.build_order.iter().filter(|&&kind| kind == ControlCenter).count()
    }
}
