// Nim, on the bare game protocol: each line of stdin gets one line of JSON on stdout.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
)

const rules = "Two players take turns to take one to three stones. A view has `stones` and " +
	"`legal`, and an action is one of `legal`. A player who makes no legal move takes one stone."

type object = map[string]any

// message has the fields of describe, start and step that this game reads.
type message struct {
	Type     string
	Seed     uint64
	Pictures bool
	Actions  [][]any
}

type nim struct {
	stones, turn int
	pictures     bool
}

func main() {
	var game nim
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var m message
		if in.Decode(&m) != nil {
			return
		}
		var answer object
		switch m.Type {
		case "describe":
			summary := "Whoever takes the last stone wins"
			answer = object{"name": "nim", "summary": summary, "seats": []int{2, 2}, "rules": rules}
		case "start":
			game = nim{stones: 15 + int(m.Seed%16), pictures: m.Pictures}
			answer = game.show(object{"size": []int{6, 5}})
		case "step":
			answer = game.show(object{"rejected": game.step(m.Actions[game.turn])})
		}
		if err := out.Encode(answer); err != nil {
			panic(err)
		}
	}
}

func (g *nim) legal() []float64 {
	return []float64{1, 2, 3}[:min(3, g.stones)]
}

// step plays the actions of the seat to move, and gives those that it rejects.
func (g *nim) step(actions []any) (rejected []object) {
	taken := 0
	for index, action := range actions {
		// An action may be any JSON value.
		if count, _ := action.(float64); taken == 0 && slices.Contains(g.legal(), count) {
			taken = int(count)
		} else {
			rejected = append(rejected, object{"seat": g.turn, "index": index, "reason": "a move is one of `legal`"})
		}
	}
	g.stones, g.turn = g.stones-max(taken, 1), 1-g.turn
	return rejected
}

// show adds the views or the result to answer, and the picture.
func (g *nim) show(answer object) object {
	if g.stones == 0 {
		reason := fmt.Sprintf("{%d} took the last stone", 1-g.turn)
		answer["result"] = object{"ranks": []int{2 - g.turn, 1 + g.turn}, "reason": reason}
	} else {
		views := make([]any, 2)
		views[g.turn] = object{"stones": g.stones, "legal": g.legal()}
		answer["views"] = views
	}
	if g.pictures {
		picture := make([]object, g.stones)
		for i := range picture {
			x, y := float64(i%6)+0.5, float64(i/6)+0.5
			picture[i] = object{"shape": "circle", "x": x, "y": y, "radius": 0.4, "seat": g.turn}
		}
		answer["picture"] = picture
	}
	return answer
}
