// A bot for delivery that takes what fits and walks to the nearest destination.
package main

import (
	"slices"

	"bot/arena"
)

const cachedTiles = 4_000_000

type Point struct{ X, Y int }

type Package struct {
	ID, Weight  int
	Destination Point
}

type Robot struct {
	Seat, Packages int
	At             Point
}

type Setup struct {
	Width, Height, Capacity, Money int
	Rows                           []string
}

type View struct {
	Robots       []Robot
	Money, Score int
	Cargo, Here  []Package
}

type Event struct {
	Type, Direction string
	Seat, Package   int
	At              Point
}

type Action struct {
	Type      string `json:"type"`
	Direction string `json:"direction,omitempty"`
	Packages  []int  `json:"packages,omitempty"`
	Bid       int    `json:"bid,omitempty"` // 1 if it is left out.
}

// A courier's tiles are indices into symbols, the map with a wall round it. Tile 0 means none.
type courier struct {
	seat, capacity, stride, goal int
	symbols                      []byte
	isStop                       []bool // Whether a tile may hold packages.
	maps                         map[int][]int32
}

func main() {
	arena.Play("delivery", func(start arena.Start[Setup]) func(View, []Event) []Action {
		return newCourier(start.Seat, start.Setup).turn
	})
}

func newCourier(seat int, setup Setup) *courier {
	c := &courier{seat: seat, capacity: setup.Capacity, stride: setup.Width + 2}
	size := c.stride * (setup.Height + 2)
	c.symbols, c.isStop, c.maps = make([]byte, size), make([]bool, size), map[int][]int32{}
	for index, row := range setup.Rows {
		copy(c.symbols[c.tile(Point{1, setup.Height - index}):], row)
	}
	for tile, symbol := range c.symbols {
		c.isStop[tile] = symbol == '@'
	}
	return c
}

func (c *courier) turn(view View, events []Event) []Action {
	for _, event := range events {
		// A push can knock a package off the robot.
		if event.Type == "dropped" && event.Seat == c.seat {
			c.isStop[c.tile(event.At)], c.goal = true, 0
		}
	}
	own := slices.IndexFunc(view.Robots, func(robot Robot) bool { return robot.Seat == c.seat })
	tile, room := c.tile(view.Robots[own].At), c.capacity

	var arrived, fitting []int
	for _, it := range view.Cargo {
		room -= it.Weight
		if c.tile(it.Destination) == tile {
			arrived = append(arrived, it.ID)
		}
	}
	if len(arrived) > 0 {
		return []Action{{Type: "drop", Packages: arrived}}
	}

	c.isStop[tile] = false
	for _, it := range view.Here {
		if it.Weight <= c.capacity && c.distancesTo(tile)[c.tile(it.Destination)] >= 0 {
			c.isStop[tile] = true
			if it.Weight <= room {
				fitting, room = append(fitting, it.ID), room-it.Weight
			}
		}
	}
	if len(fitting) > 0 {
		c.goal = 0
		return []Action{{Type: "pick", Packages: fitting}}
	}

	if c.goal == 0 || c.goal == tile {
		c.goal = c.nearestGoal(tile, view.Cargo)
	}
	if c.goal == 0 {
		return nil
	}
	distances, steps := c.distancesTo(c.goal), c.steps()
	isCloser := func(step int) bool { return distances[tile+step] == distances[tile]-1 }
	return []Action{{Type: "move", Direction: string("NESW"[slices.IndexFunc(steps[:], isCloser)])}}
}

// nearestGoal gives the nearest destination, or with no cargo the nearest stop.
func (c *courier) nearestGoal(tile int, cargo []Package) (best int) {
	distances := c.distancesTo(tile)
	consider := func(goal int) {
		if distances[goal] > 0 && (best == 0 || distances[goal] < distances[best]) {
			best = goal
		}
	}
	for _, it := range cargo {
		consider(c.tile(it.Destination))
	}
	for stop := 0; len(cargo) == 0 && stop < len(c.isStop); stop++ {
		if c.isStop[stop] {
			consider(stop)
		}
	}
	return best
}

// distancesTo gives each tile's steps to goal over land, or -1. It searches breadth first.
func (c *courier) distancesTo(goal int) []int32 {
	if cached, ok := c.maps[goal]; ok {
		return cached
	}
	if len(c.maps)*len(c.symbols) > cachedTiles {
		clear(c.maps)
	}
	distances := make([]int32, len(c.symbols))
	for tile := range distances {
		distances[tile] = -1
	}
	distances[goal], c.maps[goal] = 0, distances
	for queue, head := []int{goal}, 0; head < len(queue); head++ {
		for _, step := range c.steps() {
			next := queue[head] + step
			if distances[next] < 0 && (c.symbols[next] == '.' || c.symbols[next] == '@') {
				distances[next], queue = distances[queue[head]]+1, append(queue, next)
			}
		}
	}
	return distances
}

func (c *courier) tile(point Point) int { return point.Y*c.stride + point.X }

// steps gives the offsets to the north, east, south and west.
func (c *courier) steps() [4]int { return [4]int{c.stride, 1, -c.stride, -1} }
