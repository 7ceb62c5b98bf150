// A bot for restocker that goes to the nearest chest or trap until all are done, and then leaves.
package main

import (
	"slices"

	"bot/arena"
)

const maxChestGold = 6

// The steps to the north, east, south and west.
var steps = [4]Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

type Point struct{ X, Y int }

type Setup struct {
	Width, Height, Gold int
	Rows                []string
	Entrance            Point
	Chests, Traps       []Point
}

type View struct {
	Position    Point
	EmptyChests []Point `json:"empty_chests"`
	SprungTraps []Point `json:"sprung_traps"`
}

type Event struct{ Type string }

type Action struct {
	Type      string `json:"type"`
	Direction string `json:"direction,omitempty"`
	Gold      int    `json:"gold,omitempty"`
}

type leg struct {
	goal       Point
	directions map[Point]string // The way on from each cell before the goal.
}

type restocker struct {
	share int
	tour  []leg
}

func main() {
	arena.Play("restocker", func(start arena.Start[Setup]) func(View, []Event) []Action {
		return plan(start.Setup).decide
	})
}

// plan works out the whole tour, since the start has far more fuel than a tick.
func plan(setup Setup) *restocker {
	// A chest takes at least 1 gold.
	chests := setup.Chests[:min(len(setup.Chests), setup.Gold)]
	r := &restocker{share: min(setup.Gold/max(len(chests), 1), maxChestGold)}
	jobs := map[Point]bool{}
	for _, job := range append(slices.Clone(chests), setup.Traps...) {
		jobs[job] = true
	}
	here := setup.Entrance
	for len(jobs) > 0 {
		next := setup.legToNearest(here, jobs)
		r.tour, here = append(r.tour, next), next.goal
		delete(jobs, here)
	}
	r.tour = append(r.tour, setup.legToNearest(here, map[Point]bool{setup.Entrance: true}))
	return r
}

func (r *restocker) decide(view View, _ []Event) []Action {
	if view.Position == r.tour[0].goal {
		switch {
		case slices.Contains(view.SprungTraps, view.Position):
			return []Action{{Type: "reset"}}
		case slices.Contains(view.EmptyChests, view.Position):
			return []Action{{Type: "fill", Gold: r.share}}
		case len(r.tour) == 1:
			return []Action{{Type: "leave"}}
		}
		r.tour = r.tour[1:]
	}
	return []Action{{Type: "move", Direction: r.tour[0].directions[view.Position]}}
}

// legToNearest searches breadth first. The game's floor is always connected.
func (s Setup) legToNearest(start Point, goals map[Point]bool) leg {
	enteredBy, queue := map[Point]int{start: 0}, []Point{start}
	for ; !goals[queue[0]]; queue = queue[1:] {
		for side, step := range steps {
			next := Point{queue[0].X + step.X, queue[0].Y + step.Y}
			if _, isSeen := enteredBy[next]; !isSeen && s.isFloor(next) {
				enteredBy[next], queue = side, append(queue, next)
			}
		}
	}
	found := leg{queue[0], map[Point]string{}}
	for here := found.goal; here != start; {
		side := enteredBy[here]
		here = Point{here.X - steps[side].X, here.Y - steps[side].Y}
		found.directions[here] = string("NESW"[side])
	}
	return found
}

func (s Setup) isFloor(at Point) bool {
	return 0 <= at.X && at.X < s.Width && 0 <= at.Y && at.Y < s.Height && s.Rows[at.Y][at.X] != '#'
}
