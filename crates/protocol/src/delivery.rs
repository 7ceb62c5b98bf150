//! The messages of `delivery`.

use serde::{Deserialize, Serialize};

use crate::Rejection;

/// A tile. (1, 1) is the south-west corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Point {
    /// Rises to the east.
    pub x: i32,
    /// Rises to the north.
    pub y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Direction {
    N,
    E,
    S,
    W,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Open,
    /// Packages start on these.
    Base,
    /// So is all that is off the board.
    Wall,
    /// It kills.
    Water,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Package {
    pub id: u32,
    pub weight: u32,
    pub destination: Point,
}

/// The constants of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Setup {
    pub width: i32,
    pub height: i32,
    /// North first: `.` is open, `@` a base, `#` a wall and `~` water.
    pub rows: Vec<String>,
    /// The most weight that a robot carries.
    pub capacity: u32,
    /// What each robot starts with.
    pub money: u32,
    pub max_ticks: u32,
}

/// What a robot knows on its turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct View {
    /// Those that are alive, by seat. Its own is among them.
    pub robots: Vec<Robot>,
    pub money: u32,
    /// The weight that it has delivered.
    pub score: u64,
    /// What it carries. In a delta view, only packages that no view has listed yet.
    pub cargo: Vec<Package>,
    /// What lies on its tile. In a delta view, only packages that no view has listed yet.
    pub here: Vec<Package>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Robot {
    pub seat: usize,
    pub at: Point,
    /// How many packages it carries.
    pub packages: usize,
}

/// A robot's one command of a turn. It costs the absolute value of its bid, and the highest goes first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Action {
    #[serde(flatten)]
    pub command: Command,
    /// A bid of 0, or of more than it has, kills the robot.
    #[serde(default = "least_bid")]
    pub bid: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    Move {
        direction: Direction,
    },
    /// In this order. Those that are absent or too heavy are skipped.
    Pick {
        packages: Vec<u32>,
    },
    Drop {
        packages: Vec<u32>,
    },
}

/// What every robot is told. A turn's events come seat by seat, so their order betrays no bid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// By its own command, or by a push.
    Moved {
        seat: usize,
        direction: Direction,
    },
    Picked {
        seat: usize,
        package: u32,
        at: Point,
    },
    /// If that is its destination, the package is delivered.
    Dropped {
        seat: usize,
        package: u32,
        at: Point,
    },
    Died {
        seat: usize,
    },
    Rejected(Rejection),
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn step(self, direction: Direction) -> Self {
        match direction {
            Direction::N => Self::new(self.x, self.y + 1),
            Direction::E => Self::new(self.x + 1, self.y),
            Direction::S => Self::new(self.x, self.y - 1),
            Direction::W => Self::new(self.x - 1, self.y),
        }
    }

    /// In steps, if nothing were in the way.
    pub const fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];

    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

impl Tile {
    pub const fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '.' => Some(Self::Open),
            '@' => Some(Self::Base),
            '#' => Some(Self::Wall),
            '~' => Some(Self::Water),
            _ => None,
        }
    }

    pub const fn symbol(self) -> char {
        ['.', '@', '#', '~'][self as usize]
    }

    /// Whether a robot can stand on it.
    pub const fn is_land(self) -> bool {
        matches!(self, Self::Open | Self::Base)
    }
}

/// What a robot does if it gives no command: it drops nothing, for the least bid.
impl Default for Action {
    fn default() -> Self {
        Self { command: Command::Drop { packages: Vec::new() }, bid: least_bid() }
    }
}

fn least_bid() -> i64 {
    1
}
