use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// A part of a game's picture or of a bot's drawing. `y` grows downwards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Shape {
    #[serde(flatten)]
    pub geometry: Geometry,
    /// A CSS colour, such as `red` or `#f80`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<String>,
    /// The seat whose colour it has, unless it has one of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
    /// Text or a number. A shape that has one glides between moments, and can be selected.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// What the viewer shows when it is selected.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facts: Option<Map<String, Value>>,
    /// The seats in whose view it appears; by default all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seen_by: Option<Vec<usize>>,
    /// Of a line, in the picture's units. By default a line is thin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub thickness: Option<f32>,
}

/// What a [`Shape`] is, and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "shape", rename_all = "snake_case")]
pub enum Geometry {
    /// Placed by its top left corner.
    Rect {
        x: f32,
        y: f32,
        width: f32,
        height: f32,
    },
    Circle {
        x: f32,
        y: f32,
        radius: f32,
    },
    Line {
        x: f32,
        y: f32,
        x2: f32,
        y2: f32,
    },
    Polygon {
        points: Vec<[f32; 2]>,
    },
    /// Placed by its centre. With no `size` it is equally large on the screen at any zoom.
    Text {
        x: f32,
        y: f32,
        text: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        size: Option<f32>,
    },
    /// One of the game's images, placed by its top left corner.
    Image {
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        image: String,
    },
}

impl From<Geometry> for Shape {
    fn from(geometry: Geometry) -> Self {
        Self {
            geometry,
            color: None,
            seat: None,
            id: None,
            facts: None,
            seen_by: None,
            thickness: None,
        }
    }
}

impl Shape {
    pub fn color(&mut self, color: impl Into<String>) -> &mut Self {
        self.color = Some(color.into());
        self
    }

    pub fn thickness(&mut self, thickness: f32) -> &mut Self {
        self.thickness = Some(thickness);
        self
    }

    pub fn seat(&mut self, seat: usize) -> &mut Self {
        self.seat = Some(seat);
        self
    }

    pub fn id(&mut self, id: impl Into<Value>) -> &mut Self {
        self.id = Some(id.into());
        self
    }

    pub fn fact(&mut self, label: &str, value: impl Into<Value>) -> &mut Self {
        self.facts.get_or_insert_default().insert(label.to_owned(), value.into());
        self
    }

    pub fn seen_by(&mut self, seats: impl IntoIterator<Item = usize>) -> &mut Self {
        self.seen_by = Some(seats.into_iter().collect());
        self
    }
}

impl Geometry {
    /// Points whose bounding box is that of the shape.
    pub fn extremes(&self) -> Vec<[f32; 2]> {
        match *self {
            Self::Rect { x, y, width, height } | Self::Image { x, y, width, height, .. } => {
                vec![[x, y], [x + width, y + height]]
            }
            Self::Circle { x, y, radius } => {
                vec![[x - radius, y - radius], [x + radius, y + radius]]
            }
            Self::Line { x, y, x2, y2 } => vec![[x, y], [x2, y2]],
            Self::Polygon { ref points } => points.clone(),
            Self::Text { x, y, size, .. } => {
                let reach = size.unwrap_or(0.0) / 2.0;
                vec![[x - reach, y - reach], [x + reach, y + reach]]
            }
        }
    }
}
