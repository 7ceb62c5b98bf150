//! What the replay of a game program holds for the viewer, which never runs the game.

use std::collections::BTreeMap;

use arena_game::Score;
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use super::{Reader, ReplayError};
use crate::{GameRecord, Turn};

/// The line that follows the header, and the turns of each tick.
#[derive(Serialize, Deserialize)]
pub struct MomentLine {
    pub moment: Moment,
}

/// What has changed since the last moment. The shapes are as the game wrote them.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Moment {
    /// Only the first has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<Stage>,
    /// By name, those that no earlier moment used.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub images: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<Vec<Change>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scores: Option<Vec<Score>>,
    /// By seat, in a game that has drawn nothing so far.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub views: Vec<Option<Box<RawValue>>>,
}

/// What never changes during a game.
#[derive(Serialize, Deserialize)]
pub struct Stage {
    /// What people call a tick.
    pub tick: String,
    pub ticks_per_second: Option<f64>,
    pub size: Option<[f64; 2]>,
    pub backdrop: Vec<Box<RawValue>>,
}

/// A stretch of a picture.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Change {
    /// Shapes of the last picture: the place of the first, and how many.
    Kept(usize, usize),
    New(Box<RawValue>),
}

/// A line after the header, as it is read without the game.
pub enum Line {
    Moment(Moment),
    Turn(Turn),
    Result(GameRecord),
}

impl Moment {
    /// In one picture, and in the backdrop.
    pub const MAX_SHAPES: usize = 10_000;
    /// Of all the moments of a game together.
    pub const MAX_BYTES: usize = 128 << 20;
    /// A game has one more moment than it has ticks.
    pub const MAX_TICKS: u32 = 100_000;
}

// Serde cannot keep raw text while it tries the variants of an untagged enum.
impl<'de> Deserialize<'de> for Change {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = Box::<RawValue>::deserialize(deserializer)?;
        if !text.get().starts_with('[') {
            return Ok(Self::New(text));
        }
        let (first, count) = serde_json::from_str(text.get()).map_err(D::Error::custom)?;
        Ok(Self::Kept(first, count))
    }
}

impl Reader<'_> {
    /// The next line of a game program's replay, and its length. It passes over the checksums.
    pub fn next_line(&mut self) -> Result<(Line, usize), ReplayError> {
        #[derive(Deserialize)]
        struct Fields {
            moment: Option<Moment>,
            seat: Option<IgnoredAny>,
            seats: Option<IgnoredAny>,
        }

        loop {
            let line = match self.next()? {
                Fields { moment: Some(moment), .. } => Line::Moment(moment),
                Fields { seat: Some(_), .. } => Line::Turn(self.parse()?),
                Fields { seats: Some(_), .. } => Line::Result(self.parse()?),
                _ => continue,
            };
            let length = self.line_length();
            if let Line::Result(_) = line {
                self.expect_end()?;
            }
            return Ok((line, length));
        }
    }
}
