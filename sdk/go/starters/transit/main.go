// A bot for transit that takes the delivery that pays most for its length, and buys a right-of-way.
package main

import (
	"math"

	"bot/arena"
)

// The cash that a right-of-way must leave. With less, fares are a risk; with more, it is too late.
const minReserve, maxReserve = 10, 39

type Setup struct {
	Constants struct {
		RightOfWayPrice int `json:"right_of_way_price"`
	}
	Junctions []struct{ Segments []int }
	Segments  []Segment
}

type Segment struct {
	Ends   [2]int
	Length int
}

type Offer struct{ Junction, Payoff int }

// A Question's Type is destination, segment, purchase or sale, and says which fields are set.
type Question struct {
	Type             string
	Offers           [2]Offer
	Segments, Routes []int
	RightOfWay       bool `json:"right_of_way"`
}

type View struct {
	Question Question
	Cash     int
	Players  []struct{ Junction int }
}

type Event struct {
	Type             string
	Junction, Payoff int
}

type Action map[string]any

type courier struct {
	seat  int
	setup Setup
}

func main() {
	arena.Play("transit", func(start arena.Start[Setup]) func(View, []Event) []Action {
		return courier{start.Seat, start.Setup}.decide
	})
}

func (c courier) decide(view View, events []Event) []Action {
	for _, event := range events {
		if event.Type == "arrived" {
			arena.Logf("earned %d at junction %d", event.Payoff, event.Junction)
		}
	}
	switch question := view.Question; question.Type {
	case "destination":
		distances := c.distancesFrom(view.Players[c.seat].Junction)
		best, other := question.Offers[0], question.Offers[1]
		if other.Payoff*distances[best.Junction] > best.Payoff*distances[other.Junction] {
			best = other
		}
		return []Action{{"type": "destination", "junction": best.Junction}}
	case "purchase":
		reserve := view.Cash - c.setup.Constants.RightOfWayPrice
		if question.RightOfWay && minReserve <= reserve && reserve <= maxReserve {
			return []Action{{"type": "buy_right_of_way"}}
		}
	}
	// With no action, the conductor decides.
	return nil
}

// distancesFrom gives each junction's shortest distance. One is queued again when a shorter way is found.
func (c courier) distancesFrom(start int) []int {
	distances := make([]int, len(c.setup.Junctions))
	for junction := range distances {
		distances[junction] = math.MaxInt
	}
	distances[start] = 0
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, index := range c.setup.Junctions[queue[0]].Segments {
			segment := c.setup.Segments[index]
			distance := distances[queue[0]] + segment.Length
			for _, end := range segment.Ends {
				if distance < distances[end] {
					distances[end], queue = distance, append(queue, end)
				}
			}
		}
	}
	return distances
}
