package orts

import "math"

// A Point is a place, or the step between two. X grows to the right and Y downwards.
type Point struct {
	X, Y int
}

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// DistanceSquared is cheaper than Distance, and exact.
func (p Point) DistanceSquared(q Point) int { return p.Sub(q).dot(p.Sub(q)) }

// Distance is rounded down.
func (p Point) Distance(q Point) int {
	// Unlike trigonometry, a square root is the same on every platform.
	return int(math.Sqrt(float64(p.DistanceSquared(q))))
}

// Towards returns the place length from p in the direction of goal, which it may pass.
func (p Point) Towards(goal Point, length int) Point {
	step, distance := goal.Sub(p), max(p.Distance(goal), 1)
	return Point{p.X + step.X*length/distance, p.Y + step.Y*length/distance}
}

func (p Point) dot(q Point) int   { return p.X*q.X + p.Y*q.Y }
func (p Point) cross(q Point) int { return p.X*q.Y - p.Y*q.X }

// A Shape is everything within Radius of a rectangle. Circles, rectangles and points are all
// special cases, so one formula measures every pair.
type Shape struct {
	Centre Point
	Half   Point // Half the rectangle's width and height.
	Radius int
}

// IsWithin reports whether the distance from hull to hull is at most reach.
func (s *Shape) IsWithin(reach int, other Shape) bool {
	limit := max(s.Radius+other.Radius+reach, 0)
	x := max(abs(s.Centre.X-other.Centre.X)-s.Half.X-other.Half.X, 0)
	y := max(abs(s.Centre.Y-other.Centre.Y)-s.Half.Y-other.Half.Y, 0)
	return x*x+y*y <= limit*limit
}

// Obstructs reports whether a circle of radius overlaps s anywhere on a straight walk.
func (s *Shape) Obstructs(radius int, from, to Point) bool {
	half, reach := s.Half, s.Radius+radius
	from, to = from.Sub(s.Centre), to.Sub(s.Centre)
	if !crossesBox(from, to, half.Add(Point{reach, reach})) {
		return false
	}
	if half == (Point{}) {
		return crossesDisc(from, to, reach)
	}
	// The circle's centre must stay out of a rounded rectangle: four corner discs and two boxes.
	for _, corner := range [...]Point{half, {half.X, -half.Y}, {-half.X, half.Y}, {-half.X, -half.Y}} {
		if crossesDisc(from.Sub(corner), to.Sub(corner), reach) {
			return true
		}
	}
	return crossesBox(from, to, half.Add(Point{reach, 0})) ||
		crossesBox(from, to, half.Add(Point{0, reach}))
}

// bounds returns the top left and bottom right corners of the bounding box.
func (s *Shape) bounds() (low, high Point) {
	extent := s.Half.Add(Point{s.Radius, s.Radius})
	return s.Centre.Sub(extent), s.Centre.Add(extent)
}

// nearestTo returns the place in the inner rectangle that is nearest to p.
func (s *Shape) nearestTo(p Point) Point {
	low, high := s.Centre.Sub(s.Half), s.Centre.Add(s.Half)
	return Point{clamp(p.X, low.X, high.X), clamp(p.Y, low.Y, high.Y)}
}

func (s *Shape) isOnMap() bool {
	low, high := s.bounds()
	return min(low.X, low.Y) >= 0 && max(high.X, high.Y) <= MapPoints
}

// crossesBox reports whether a segment enters the open box of half size half round the origin.
func crossesBox(from, to, half Point) bool {
	if min(from.X, to.X) >= half.X || max(from.X, to.X) <= -half.X ||
		min(from.Y, to.Y) >= half.Y || max(from.Y, to.Y) <= -half.Y {
		return false
	}
	step := to.Sub(from)
	return from == to || abs(from.cross(step)) < half.X*abs(step.Y)+half.Y*abs(step.X)
}

// crossesDisc reports whether a segment enters the open disc of radius round the origin.
func crossesDisc(from, to Point, radius int) bool {
	step := to.Sub(from)
	switch {
	case from.dot(step) >= 0:
		return from.dot(from) < radius*radius
	case to.dot(step) <= 0:
		return to.dot(to) < radius*radius
	}
	area := int64(from.cross(step))
	return area*area < int64(radius*radius)*int64(step.dot(step))
}

func abs(n int) int              { return max(n, -n) }
func clamp(n, low, high int) int { return min(max(n, low), high) }
