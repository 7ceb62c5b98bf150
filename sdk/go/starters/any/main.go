package main

import "bot/arena"

// View has the fields of a view that this bot reads. The game's rules list the others.
type View struct {
	Legal []any `json:"legal"`
}

func main() {
	arena.Run(choose)
}

// choose gives the action for this view, or nil for none.
func choose(view View, rng *arena.Rng) any {
	if len(view.Legal) == 0 {
		return nil
	}
	return view.Legal[rng.Below(len(view.Legal))]
}
