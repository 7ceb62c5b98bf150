use serde::{Deserialize, Serialize};

/// A [`Shape`](crate::Shape) of the kinds that the SDK draws. The replay viewer shows it to the
/// bot's author, until the bot's next answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Drawing {
    #[serde(flatten)]
    pub figure: Figure,
    /// In the game's own coordinates: where a line starts, or the centre of anything else.
    pub x: f32,
    pub y: f32,
    /// A CSS colour, such as `red` or `#f80`. The default is the seat's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<String>,
}

/// What a [`Drawing`] shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "shape", rename_all = "snake_case")]
pub enum Figure {
    Line { x2: f32, y2: f32 },
    Circle { radius: f32 },
    Text { text: String },
}

impl Drawing {
    pub fn color(&mut self, color: impl Into<String>) {
        self.color = Some(color.into());
    }
}
