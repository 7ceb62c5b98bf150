package orts

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// A border of walls round the map spares the search its checks for the edge.
	paddedSide = MapTiles + 2
	unreached  = math.MaxUint16 - 1
	wall       = math.MaxUint16
)

// A DistanceMap leads from every tile to the nearest of some goals. Call Fill before use.
type DistanceMap struct {
	steps [paddedSide * paddedSide]uint16
}

func paddedIndex(t Tile) int { return (t.Y+1)*paddedSide + t.X + 1 }

// Fill searches outwards from the goals that are not walls. It costs about a million fuel.
func (m *DistanceMap) Fill(walls *TileSet, goals ...Tile) {
	m.reset(walls)
	var queue [MapTiles * MapTiles]uint16
	length := 0
	visit := func(index int, steps uint16) {
		if m.steps[index] == unreached {
			m.steps[index], queue[length] = steps, uint16(index)
			length++
		}
	}
	for _, goal := range goals {
		if goal.isOnMap() {
			visit(paddedIndex(goal), 0)
		}
	}
	for head := 0; head < length; head++ {
		index := int(queue[head])
		steps := m.steps[index] + 1
		visit(index-1, steps)
		visit(index+1, steps)
		visit(index-paddedSide, steps)
		visit(index+paddedSide, steps)
	}
}

// Reaches reports whether there is a way from tile to a goal.
func (m *DistanceMap) Reaches(tile Tile) bool {
	return tile.isOnMap() && m.steps[paddedIndex(tile)] < unreached
}

// Next returns the neighbour of from that is nearest to a goal. It is false at a goal, or if there
// is no way. It cuts no corner of a wall, unless from is a wall, as it can be beside a building.
func (m *DistanceMap) Next(from Tile) (Tile, bool) {
	if !from.isOnMap() {
		return from, false
	}
	here := paddedIndex(from)
	best, least := from, min(m.steps[here], unreached)
	for _, step := range &neighbours {
		across, down := here+step.X, here+step.Y*paddedSide
		steps := m.steps[down+step.X]
		if steps < least && (m.steps[here] == wall || max(m.steps[across], m.steps[down]) != wall) {
			best, least = Tile{from.X + step.X, from.Y + step.Y}, steps
		}
	}
	return best, best != from
}

var neighbours = [...]Tile{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// openGround is a map with nothing but its border. Copying it is cheaper than a loop.
var openGround = func() (m DistanceMap) {
	for index := range m.steps {
		m.steps[index] = wall
		if (Tile{index%paddedSide - 1, index/paddedSide - 1}).isOnMap() {
			m.steps[index] = unreached
		}
	}
	return m
}()

func (m *DistanceMap) reset(walls *TileSet) {
	*m = openGround
	for y, row := range walls {
		for ; row != 0; row &= row - 1 {
			m.steps[paddedIndex(Tile{bits.TrailingZeros64(row), y})] = wall
		}
	}
}

const (
	// How many tiles of a path are looked at in one go.
	lookahead = 9
	maxRoutes = 24
	// A burst of new goals is spread over several ticks.
	fillsPerTick = 3
	// A map that leads nowhere is tried again after this many ticks, in case a way has opened.
	retryTicks = 100
)

// routes lets units with the same goal share a DistanceMap.
type routes struct {
	recent    []*route // The most recently used is last.
	fillsLeft int
	path      [lookahead]Tile
}

type route struct {
	DistanceMap
	goal   Point
	madeAt int
}

// ahead returns the next tiles on the way to target; none if it is near or cannot be reached.
// It is false if this tick's share of work is used up.
func (r *routes) ahead(world *World, from Tile, target Shape) ([]Tile, bool) {
	goal := TileAt(target.Centre).Centre()
	index := len(r.recent) - 1
	// From afar, a map to somewhere close to the goal is as good.
	for index >= 0 && r.recent[index].goal.DistanceSquared(goal)*12 > from.Centre().DistanceSquared(goal) {
		index--
	}
	if index >= 0 {
		found := r.use(index)
		path := r.follow(found, from)
		isWorthRetrying := len(path) == 0 && !found.Reaches(from) && world.Tick > found.madeAt+retryTicks
		if !isWorthRetrying && !slices.ContainsFunc(path, world.Walls.Contains) {
			return path, true
		}
	}
	if r.fillsLeft == 0 {
		return nil, false
	}
	r.fillsLeft--
	if index < 0 && len(r.recent) < maxRoutes {
		r.recent = append(r.recent, new(route))
	} else if index < 0 {
		r.use(0)
	}
	fresh := r.recent[len(r.recent)-1]
	fresh.goal, fresh.madeAt = goal, world.Tick
	fresh.Fill(&world.Walls, approaches(&world.Walls, target)...)
	return r.follow(fresh, from), true
}

// use makes a route the most recent.
func (r *routes) use(index int) *route {
	used := r.recent[index]
	r.recent = append(slices.Delete(r.recent, index, index+1), used)
	return used
}

func (r *routes) follow(route *route, from Tile) []Tile {
	path := r.path[:0]
	for tile, ok := route.Next(from); ok && len(path) < lookahead; tile, ok = route.Next(tile) {
		path = append(path, tile)
	}
	return path
}

// approaches returns the open tiles under target, or else the nearest ones round it.
func approaches(walls *TileSet, target Shape) (open []Tile) {
	for ; len(open) == 0 && target.Radius < MapPoints; target.Radius += TilePoints {
		under := tilesUnder(target)
		for y := under.low.Y; y <= under.high.Y; y++ {
			for row := under.columns(0) &^ walls[y]; row != 0; row &= row - 1 {
				open = append(open, Tile{bits.TrailingZeros64(row), y})
			}
		}
	}
	return open
}
