use arena_envelope::{Geometry, Shape};
use serde::Serialize;

/// Collects the shapes of a picture. Later shapes cover earlier ones, and `y` grows downwards.
///
/// Each method gives the new [`Shape`], which can then be given a colour, a seat, an id and facts.
#[derive(Default, Serialize)]
pub struct Pen(Vec<Shape>);

impl Pen {
    /// `x` and `y` are its top left corner.
    pub fn rect(&mut self, x: f32, y: f32, width: f32, height: f32) -> &mut Shape {
        self.add(Geometry::Rect { x, y, width, height })
    }

    pub fn circle(&mut self, x: f32, y: f32, radius: f32) -> &mut Shape {
        self.add(Geometry::Circle { x, y, radius })
    }

    pub fn line(&mut self, x: f32, y: f32, x2: f32, y2: f32) -> &mut Shape {
        self.add(Geometry::Line { x, y, x2, y2 })
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = [f32; 2]>) -> &mut Shape {
        self.add(Geometry::Polygon { points: points.into_iter().collect() })
    }

    /// `x` and `y` are its centre, and `size` is the height of a line.
    pub fn text(&mut self, x: f32, y: f32, text: impl ToString, size: f32) -> &mut Shape {
        self.add(Geometry::Text { x, y, text: text.to_string(), size: Some(size) })
    }

    /// `image` is a name among the `images` of the game's description.
    pub fn image(&mut self, x: f32, y: f32, width: f32, height: f32, image: &str) -> &mut Shape {
        self.add(Geometry::Image { x, y, width, height, image: image.to_owned() })
    }

    fn add(&mut self, geometry: Geometry) -> &mut Shape {
        self.0.push(geometry.into());
        self.0.last_mut().expect("it has just been added")
    }
}
