package orts

import "bot/arena"

const (
	// The longest leg that is checked for obstacles, in points.
	horizon = 10 * TilePoints
	// A goal that moves less than this keeps the unit on its current leg.
	goalDrift = 12
	// After this many collisions in a row, a unit gives up on being clever and steps anywhere.
	patience = 3
	// When a whole army sets out, some of it waits a tick, so that the bot misses none.
	legsPerTick = 64
)

// The cosines of multiples of 22.5°, times 256.
var cosines = [16]int{256, 237, 181, 98, 0, -98, -181, -237, -256, -237, -181, -98, 0, 98, 181, 237}

// A navigator turns "go there" into the straight legs that the game understands.
type navigator struct {
	world  *World
	rng    *arena.Rng
	routes routes
	solids []Shape // Those that matter to the leg being planned.

	round     int // Counts the ticks that the bot saw.
	requested int // Legs wanted in this round.
	granted   int // Legs planned in this round.
	pause     int // Rounds that a unit waits between legs, so that all get their turn.
}

// A trip is one unit's progress towards a goal.
type trip struct {
	goal, waypoint Point
	sidesteps      int // Legs in a row that went round other units.
	collisions     int // Legs in a row that ended in a collision.
	plannedIn      int // The round of the last leg.
	hasCollided    bool
	turnsLeft      bool // Keeping to one side is what gets a unit round a crowd.
}

func (n *navigator) beginTick() {
	n.round++
	n.pause, n.requested, n.granted = n.requested/legsPerTick, 0, 0
	n.routes.fillsLeft = fillsPerTick
}

// mayPlan reports whether this tick has room for the work of one more leg of t.
func (n *navigator) mayPlan(t *trip) bool {
	n.requested++
	hadItsTurn := t.plannedIn > 0 && t.plannedIn < n.round && n.round-t.plannedIn <= n.pause
	if hadItsTurn || n.granted == legsPerTick {
		return false
	}
	n.granted++
	t.plannedIn = n.round
	return true
}

// steer reports whether unit needs a new leg to get to target, and if so sets t.waypoint.
func (n *navigator) steer(t *trip, unit *Object, target Shape) bool {
	body, goal := unit.Shape, target.Centre
	isSameTrip := t.goal.DistanceSquared(goal) <= goalDrift*goalDrift
	// The next leg starts just before this one ends, so the unit seldom stands still.
	isLegEnding := t.waypoint != goal && t.waypoint.DistanceSquared(body.Centre) <= 16
	isUnderWay := unit.Activity == Moving && (isSameTrip || t.sidesteps > 0) && !isLegEnding
	if isUnderWay || body.Centre == goal || !n.mayPlan(t) {
		return false
	}
	wanted, ok := n.nextWaypoint(body, target)
	if !ok {
		return false
	}
	if t.hasCollided && isSameTrip {
		t.collisions++
	} else {
		t.collisions = 0
	}
	t.goal, t.waypoint, t.hasCollided = goal, wanted, false
	if t.collisions > 0 || t.sidesteps > 0 {
		if t.waypoint = n.sidestep(t, body, wanted, target); t.waypoint != wanted {
			t.sidesteps++
		} else {
			t.sidesteps = 0
		}
	}
	return true
}

// nextWaypoint returns the farthest place on the way that body can walk straight to, other units
// aside. It is false if the path must wait for a later tick.
func (n *navigator) nextWaypoint(body, target Shape) (Point, bool) {
	aim := target.nearestTo(body.Centre)
	contact := aim
	if target != (Shape{Centre: target.Centre}) {
		// A point inside the target makes the unit walk until it touches.
		aim = aim.Towards(target.Centre, 1)
		contact = aim.Towards(body.Centre, target.Radius+body.Radius)
	}
	if body.Centre.Distance(aim) <= horizon {
		n.gatherSolids(body, contact, contact)
		if n.isClear(&body, contact, &target) {
			return aim, true
		}
	}
	path, ok := n.routes.ahead(n.world, TileAt(body.Centre), target)
	if len(path) == 0 {
		return aim, ok
	}
	low, high := body.Centre, body.Centre
	for _, tile := range path {
		low, high = enclose(low, high, tile.Centre())
	}
	n.gatherSolids(body, low, high)
	farthest := len(path) - 1
	for farthest > 0 && !n.isClear(&body, path[farthest].Centre(), &target) {
		farthest--
	}
	return path[farthest].Centre(), true
}

// sidestep returns a short step round whatever is close, or wanted if the way there is free.
func (n *navigator) sidestep(t *trip, body Shape, wanted Point, target Shape) Point {
	stride := 2*body.Radius + 6
	forward := body.Centre.Towards(wanted, 256).Sub(body.Centre)
	step := func(turn, length int) Point {
		cos, sin := cosines[turn&15], cosines[(turn-4)&15]
		x, y := forward.X*cos-forward.Y*sin, forward.X*sin+forward.Y*cos
		return body.Centre.Add(Point{x * length / (256 * 256), y * length / (256 * 256)})
	}
	if t.collisions >= patience {
		return step(n.rng.Below(16), stride)
	}

	n.gatherCrowd(body, stride)
	isFree := func(to Point) bool {
		there := Shape{Centre: to, Radius: body.Radius}
		return there.isOnMap() && n.isClear(&body, to, &target)
	}
	toContact := body.Centre.Distance(wanted) - target.Radius - body.Radius
	if t.collisions < 2 && isFree(step(0, clamp(toContact, 2, stride))) {
		return wanted
	}
	if t.sidesteps > 0 && t.sidesteps%12 == 0 {
		t.turnsLeft = n.rng.Below(2) == 0
	}
	// The first sidestep takes the nearer side, and later ones keep to it.
	for turn := 1; turn < 16; turn++ {
		if to := step(turn, stride); (t.sidesteps == 0 || !t.turnsLeft) && isFree(to) {
			t.turnsLeft = false
			return to
		}
		if to := step(-turn, stride); (t.sidesteps == 0 || t.turnsLeft) && isFree(to) {
			t.turnsLeft = true
			return to
		}
	}
	return step(n.rng.Below(16), stride)
}

// gatherSolids finds the fixed things that body could meet on its way into a box.
func (n *navigator) gatherSolids(body Shape, low, high Point) {
	low, high = enclose(low, high, body.Centre)
	half := Point{(high.X - low.X) / 2, (high.Y - low.Y) / 2}
	n.solids = n.world.appendSolids(n.solids[:0], Shape{low.Add(half), half, body.Radius + 2})
}

// gatherCrowd finds everything that body could meet within stride, units and sheep included.
func (n *navigator) gatherCrowd(body Shape, stride int) {
	n.solids = n.world.appendSolids(n.solids[:0], Shape{Centre: body.Centre, Radius: body.Radius + stride})
	closeSquared := (stride + TilePoints) * (stride + TilePoints)
	for _, other := range n.world.Objects {
		apart := other.Centre.DistanceSquared(body.Centre)
		if apart < closeSquared && apart > 0 && !other.Kind.isFixture() {
			n.solids = append(n.solids, other.Shape)
		}
	}
}

// isClear reports whether body can walk to a place and meet none of the gathered solids but target.
func (n *navigator) isClear(body *Shape, to Point, target *Shape) bool {
	for index := range n.solids {
		if solid := &n.solids[index]; isInTheWay(solid, body, to) && *solid != *target {
			return false
		}
	}
	return true
}

func isInTheWay(solid, body *Shape, to Point) bool {
	if solid.IsWithin(1, *body) {
		// Rounded places may seem to overlap here, so go by direction alone.
		return to.Sub(body.Centre).dot(body.Centre.Sub(solid.nearestTo(body.Centre))) < solid.Radius
	}
	return solid.Obstructs(body.Radius, body.Centre, to)
}

// enclose widens the box from low to high to take in p.
func enclose(low, high, p Point) (Point, Point) {
	return Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
}
