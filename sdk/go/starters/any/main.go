package main

import "bot/arena"

func main() {
	arena.Run(choose)
}

// choose gives the action for this view, or nil for none. The game's rules say what both hold.
// In place of any, the view may be a struct of your own with JSON tags.
func choose(view any, rng *arena.Rng) any {
	fields, _ := view.(map[string]any)
	legal, _ := fields["legal"].([]any)
	if len(legal) == 0 {
		return nil
	}
	return legal[rng.Below(len(legal))]
}
