//! The geometry of one step: what it hits, and how far it gets.

use std::hint::select_unpredictable;

use arena_protocol::orts::{Point, Shape};

use crate::entity::Key;
use crate::world::{World, is_inside_map};

/// A shortened step ends less than this far from the true line, by rounding.
const ROUNDING: i32 = 2;

/// A circle's straight move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub walker: Key,
    pub body: Shape,
    pub to: Point,
}

impl Step {
    /// The share `length / whole` of it. No length is over 16 points, so 32 bits are enough.
    pub(crate) fn shortened(self, length: i32, whole: i32) -> Self {
        let (from, path) = (self.body.centre, self.to - self.body.centre);
        Self { to: from + Point::new(path.x * length / whole, path.y * length / whole), ..self }
    }

    pub(crate) fn bounds(self) -> (Point, Point) {
        let (from, to, extent) = (self.body.centre, self.to, self.body.hull.extent());
        (
            Point::new(from.x.min(to.x), from.y.min(to.y)) - extent,
            Point::new(from.x.max(to.x), from.y.max(to.y)) + extent,
        )
    }

    pub(crate) fn is_on_map(self) -> bool {
        is_inside_map(self.body.hull.at(self.to))
    }

    fn is_clear_of(self, solids: &[Shape]) -> bool {
        self.is_on_map() && !solids.iter().fold(false, |any, &solid| any | self.hits(solid))
    }

    /// The `solid` must be close to the step, or the products could overflow.
    #[inline(always)]
    pub(crate) fn hits(self, solid: Shape) -> bool {
        // On the way the body is 1/256 point thinner, or rounding would snag it on what it grazes.
        let thinner = self.body.hull.radius - 1;
        if solid.hull.half != Point::default() {
            return solid.overlaps(self.body.hull.at(self.to))
                || solid.obstructs(thinner, self.body.centre, self.to);
        }
        // Two discs are the usual case. Their outcome cannot be predicted, so this has no branch.
        let (offset, path) = (solid.centre - self.body.centre, self.to - self.body.centre);
        let (ahead, length_squared) = (offset.dot(path), path.dot(path));
        let [touching, grazing] =
            [self.body.hull.radius, thinner].map(|it| i64::from(it + solid.hull.radius).pow(2));
        let cuts = (0 < ahead)
            & (ahead < length_squared)
            & (offset.cross(path).pow(2) < grazing * length_squared);
        let starts_inside = (ahead <= 0) & (offset.dot(offset) < grazing);
        (solid.centre.distance_squared(self.to) < touching) | cuts | starts_inside
    }
}

/// What is in a step's way. It keeps its list from step to step.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contact {
    solids: Vec<Shape>,
    /// The step is sure to be clear up to the first length, and obstructed beyond the second.
    /// These only spare exact tests, so no result depends on floating point.
    doubtful: (f32, f32),
}

impl Contact {
    /// Finds all that `step` or a part of it could hit.
    pub(crate) fn survey(&mut self, step: Step, world: &World) {
        let (from, radius, path) =
            (step.body.centre, step.body.hull.radius, step.to - step.body.centre);
        let length = (path.dot(path) as f32).sqrt().max(1.0);
        self.solids.clear();
        self.doubtful = (if step.is_on_map() { f32::MAX } else { 0.0 }, f32::MAX);
        world.any_solid(step.bounds(), Some(step.walker), |solid| {
            if !solid.obstructs(radius + ROUNDING, from, step.to) {
                return false;
            }
            self.solids.push(solid);
            let entry = |margin| entry(solid, radius + margin, from, path, length);
            self.doubtful.0 = self.doubtful.0.min(entry(ROUNDING + 1).0 - 1.0);
            self.doubtful.1 = self.doubtful.1.min(entry(-ROUNDING - 1).1);
            false
        });
    }

    pub(crate) fn allows(&self, step: Step) -> bool {
        step.is_clear_of(&self.solids)
    }

    /// Where an obstructed step ends. Rounding can make a longer step clear where a shorter one is
    /// not, so the order of the bisection is a part of the rules.
    pub(crate) fn farthest(&self, step: Step) -> Point {
        let whole = step.body.centre.distance(step.to);
        let shortened = |length| step.shortened(length, whole.max(1));
        let (surely_clear, surely_not) = (self.doubtful.0 as i32, self.doubtful.1.max(0.0) as i32);
        let (mut clear, mut obstructed) = (0, whole);
        while obstructed - clear > 1 {
            let middle = clear.midpoint(obstructed);
            let mut is_clear = middle <= surely_not;
            if is_clear & (middle > surely_clear) {
                is_clear = self.allows(shortened(middle));
            }
            (clear, obstructed) =
                select_unpredictable(is_clear, (middle, obstructed), (clear, middle));
        }
        shortened(clear).to
    }
}

/// Bounds on how far a circle goes along `path`, which has `length`, until it overlaps `solid`.
/// The second is infinite or NaN if that may never happen, and `min` passes over both.
fn entry(solid: Shape, radius: i32, from: Point, path: Point, length: f32) -> (f32, f32) {
    let (offset, half, reach) = (solid.centre - from, solid.hull.half, solid.hull.radius + radius);
    if half == Point::default() {
        let (ahead, aside) = (offset.dot(path) as f32 / length, offset.cross(path) as f32 / length);
        let entry = ahead - ((reach as f32).powi(2) - aside * aside).sqrt();
        return (entry, if ahead > 0.0 { entry } else { f32::INFINITY });
    }
    // The area that the centre must keep out of lies within one box, and holds two others.
    let into_box = |wider: i32, higher: i32| {
        let span = |offset: i32, half: i32, path: i32| {
            let [a, b] = [offset - half, offset + half].map(|it| it as f32 * length / path as f32);
            (a.min(b), a.max(b))
        };
        let (x, y) =
            (span(offset.x, half.x + wider, path.x), span(offset.y, half.y + higher, path.y));
        (x.0.max(y.0), x.1.min(y.1))
    };
    let inner = [into_box(reach, -ROUNDING - 1), into_box(-ROUNDING - 1, reach)];
    let crossed =
        inner.map(|(enter, leave)| if enter.max(0.0) < leave { enter } else { f32::INFINITY });
    (into_box(reach, reach).0, crossed[0].min(crossed[1]))
}
