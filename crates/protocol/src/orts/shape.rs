//! Exact integer geometry. Bots use it on whole points and the game on fractions of a point.

use std::ops::{Add, Sub};

/// A place, or the step between two. `x` grows to the right and `y` downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    pub fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.y) - i64::from(self.y) * i64::from(other.x)
    }

    #[inline]
    pub fn distance_squared(self, other: Self) -> i64 {
        (self - other).dot(self - other)
    }

    /// Rounded down.
    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        // Below 2⁵² a double's square root rounds down to the same, and is several times quicker.
        match self.distance_squared(other) {
            square @ 0..0x10_0000_0000_0000 => (square as f64).sqrt() as i32,
            square => exact_root(square),
        }
    }

    /// Multiplies by `numerator / denominator`, rounding towards zero.
    #[inline]
    pub fn scaled(self, numerator: i32, denominator: i32) -> Self {
        let scale = |n: i32| (i64::from(n) * i64::from(numerator) / i64::from(denominator)) as i32;
        Self::new(scale(self.x), scale(self.y))
    }

    /// The place `length` from here in the direction of `goal`, which it may pass.
    #[inline]
    pub fn towards(self, goal: Self, length: i32) -> Self {
        self + (goal - self).scaled(length, self.distance(goal).max(1))
    }
}

#[cold]
#[inline(never)]
fn exact_root(square: i64) -> i32 {
    square.unsigned_abs().isqrt() as i32
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// An outline: everything within `radius` of a rectangle.
///
/// Circles and rectangles are both special cases, so one formula measures every pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hull {
    /// Half the rectangle's width and height.
    pub half: Point,
    pub radius: i32,
}

impl Hull {
    pub const fn circle(radius: i32) -> Self {
        Self { half: Point::new(0, 0), radius }
    }

    pub const fn rectangle(width: i32, height: i32) -> Self {
        Self { half: Point::new(width / 2, height / 2), radius: 0 }
    }

    /// Half the width and height of the bounding box.
    pub fn extent(self) -> Point {
        self.half + Point::new(self.radius, self.radius)
    }

    /// This outline around `centre`.
    pub const fn at(self, centre: Point) -> Shape {
        Shape { centre, hull: self }
    }
}

/// An outline in its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    pub centre: Point,
    pub hull: Hull,
}

impl Shape {
    /// The top left and bottom right corners of the bounding box.
    #[inline]
    pub fn bounds(self) -> (Point, Point) {
        (self.centre - self.hull.extent(), self.centre + self.hull.extent())
    }

    /// The place in the inner rectangle, or the centre of a circle, that is nearest to `point`.
    pub fn nearest_to(self, point: Point) -> Point {
        let (low, high) = (self.centre - self.hull.half, self.centre + self.hull.half);
        Point::new(point.x.clamp(low.x, high.x), point.y.clamp(low.y, high.y))
    }

    /// Whether the distance from hull to hull is at most `reach`.
    #[inline]
    pub fn is_within(self, reach: i32, other: Self) -> bool {
        let limit = i64::from((self.hull.radius + other.hull.radius + reach).max(0));
        self.inner_distance_squared(other) <= limit * limit
    }

    /// Whether the two share any area. Touching is not overlapping.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        let radii = i64::from(self.hull.radius + other.hull.radius);
        let gap = self.inner_gap(other);
        (gap.x < 0 && gap.y < 0) || self.inner_distance_squared(other) < radii * radii
    }

    /// Whether a circle of `radius` overlaps this shape anywhere on its way from `from` to `to`.
    #[inline]
    pub fn obstructs(self, radius: i32, from: Point, to: Point) -> bool {
        let (half, reach) = (self.hull.half, self.hull.radius + radius);
        let (from, to) = (from - self.centre, to - self.centre);
        if half == Point::default() {
            crosses_disc(from, to, reach.max(0))
        } else {
            crosses_rounded_box(from, to, half, reach)
        }
    }

    /// The space between the inner rectangles along each axis; negative where they overlap.
    #[inline]
    fn inner_gap(self, other: Self) -> Point {
        let apart = self.centre - other.centre;
        Point::new(apart.x.abs(), apart.y.abs()) - self.hull.half - other.hull.half
    }

    #[inline]
    fn inner_distance_squared(self, other: Self) -> i64 {
        let gap = self.inner_gap(other);
        Point::new(gap.x.max(0), gap.y.max(0)).distance_squared(Point::default())
    }
}

/// Whether a segment comes within `reach` of a box. That area is two boxes and four corner discs.
fn crosses_rounded_box(from: Point, to: Point, half: Point, reach: i32) -> bool {
    let corners =
        [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|(x, y)| Point::new(half.x * x, half.y * y));
    crosses_box(from, to, half + Point::new(reach, reach))
        && (crosses_box(from, to, half + Point::new(reach, 0))
            || crosses_box(from, to, half + Point::new(0, reach))
            || corners.iter().any(|&corner| crosses_disc(from - corner, to - corner, reach)))
}

/// Whether a segment enters the open box of half size `half` around the origin.
fn crosses_box(from: Point, to: Point, half: Point) -> bool {
    let step = to - from;
    let spans = |a: i32, b: i32, half: i32| a.min(b) < half && a.max(b) > -half;
    let width_across = half.dot(Point::new(step.y.abs(), step.x.abs()));
    spans(from.x, to.x, half.x)
        && spans(from.y, to.y, half.y)
        && (from == to || from.cross(step).abs() < width_across)
}

/// Whether a segment enters the open disc of `radius` around the origin.
#[inline]
fn crosses_disc(from: Point, to: Point, radius: i32) -> bool {
    let (step, radius) = (to - from, i64::from(radius));
    if from.dot(step) >= 0 {
        from.dot(from) < radius * radius
    } else if to.dot(step) <= 0 {
        to.dot(to) < radius * radius
    } else {
        let (offset, length_squared) = (from.cross(step).abs(), step.dot(step));
        // In WebAssembly a wide product takes a call.
        if offset | length_squared | (radius * radius) < 1 << 31 {
            return offset * offset < radius * radius * length_squared;
        }
        i128::from(offset).pow(2) < i128::from(radius * radius) * i128::from(length_squared)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WALL: Shape = Hull::rectangle(20, 10).at(Point::new(0, 0));

    #[test]
    fn a_distance_is_rounded_down_exactly() {
        for x in (0..31)
            .flat_map(|bits| [(1 << bits) - 1, 1 << bits, 3 << bits >> 2])
            .filter(|&x: &i32| x > 0)
        {
            let just_short = (2 * i64::from(x)).isqrt() as i32;
            assert_eq!(
                [0, just_short].map(|y| Point::new(x, y).distance(Point::default())),
                [x, x]
            );
        }
    }

    #[test]
    fn touching_is_not_overlapping() {
        assert!(!WALL.overlaps(Hull::circle(3).at(Point::new(13, 0))));
        assert!(WALL.overlaps(Hull::circle(3).at(Point::new(12, 0))));
        assert!(!WALL.overlaps(WALL.hull.at(Point::new(20, 9))));
        assert!(WALL.overlaps(WALL.hull.at(Point::new(19, 9))));
    }

    #[test]
    fn reach_is_measured_hull_to_hull() {
        let off_the_corner = Hull::circle(3).at(Point::new(13, 9));
        assert!(WALL.is_within(2, off_the_corner));
        assert!(!WALL.is_within(1, off_the_corner));
    }

    #[test]
    fn a_path_may_graze_but_not_cut() {
        let path = |shape: Shape, (x0, y0), (x1, y1)| {
            shape.obstructs(3, Point::new(x0, y0), Point::new(x1, y1))
        };
        assert!(!path(WALL, (-50, 8), (50, 8)));
        assert!(path(WALL, (-50, 7), (50, 7)));
        assert!(!path(WALL, (20, 0), (0, 20)), "the corner is rounded");
        assert!(path(WALL, (19, 0), (0, 19)));
        let post = Hull::circle(4).at(Point::new(0, 0));
        assert!(!path(post, (-9, 7), (9, 7)));
        assert!(path(post, (-9, 6), (9, 6)));
        assert!(!path(post, (7, 0), (30, 0)), "moving away is free");
    }
}
