//! The messages of `restocker`, and the arithmetic of its grade.

mod grade;

use serde::{Deserialize, Serialize};

pub use grade::{Distribution, Grade, Measures, WARM, spacing};

use crate::Rejection;

/// A cell. (0, 0) is the top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Direction {
    N,
    E,
    S,
    W,
}

/// The level, all of which is visible.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Setup {
    pub width: i32,
    pub height: i32,
    /// From the top: `#` is wall and `.` is floor.
    pub rows: Vec<String>,
    pub entrance: Point,
    pub chests: Vec<Point>,
    pub traps: Vec<Point>,
    /// The heat to aim for, by row and then column.
    pub designer_heat: Vec<Vec<u8>>,
    /// The designer's mean distance from a treasure to its nearest neighbour, in thousandths of a step.
    pub designer_spacing: u32,
    /// What the player starts with.
    pub gold: u32,
    pub corpses: u32,
    /// In ticks.
    pub time_limit: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct View {
    pub position: Point,
    /// What the player has left.
    pub gold: u32,
    pub corpses: u32,
    pub empty_chests: Vec<Point>,
    pub sprung_traps: Vec<Point>,
    /// The chests that are filled and the corpses that are placed.
    pub emitters: Vec<Emitter>,
}

/// A treasure. Its heat falls by 1 with each step away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Emitter {
    pub at: Point,
    pub value: u8,
}

/// What the player does next. It is asked again when that is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    Move {
        direction: Direction,
    },
    /// Arms the trap here.
    Reset,
    /// Puts 1 to 6 gold in the chest here.
    Fill {
        gold: u8,
    },
    /// Places a corpse with 1 to 4 gold, on a cell that has nothing else.
    Corpse {
        gold: u8,
    },
    /// At the entrance, ends the game.
    Leave,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// It comes with `end`.
    Graded(Grade),
    Rejected(Rejection),
}

pub const MAX_CHEST_GOLD: u8 = 6;
pub const MAX_CORPSE_GOLD: u8 = 4;

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn step(self, direction: Direction) -> Self {
        let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)][direction as usize];
        Self::new(self.x + dx, self.y + dy)
    }
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];
}

impl Action {
    /// How long it takes.
    pub const fn ticks(self) -> u32 {
        match self {
            Self::Move { .. } | Self::Leave => 1,
            Self::Fill { .. } => 2,
            Self::Reset => 3,
            Self::Corpse { .. } => 4,
        }
    }

    /// The gold that it uses, and the value of the emitter that it makes. Both are 0 if it makes none.
    pub const fn treasure(self) -> (u8, u8) {
        match self {
            Self::Fill { gold } => (gold, gold.saturating_mul(2).saturating_add(8)),
            Self::Corpse { gold } => (gold, gold.saturating_mul(2).saturating_add(4)),
            _ => (0, 0),
        }
    }
}
