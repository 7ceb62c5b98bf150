package orts

import (
	"strconv"

	"bot/arena"
)

// An Action is one of the game's own orders. Fields that its verb does not take are left out.
type Action struct {
	Do     Verb
	ID     ID    // The object that acts.
	Target ID    // For Attack, Mine and Return.
	Kind   Kind  // For Build and Train.
	Place  Point // For Move and Build.
	Speed  int   // For Move; 0 is full speed.
}

// Verb is what an action does.
type Verb string

const (
	Move   Verb = "move" // In a straight line, until the unit touches something.
	Attack Verb = "attack"
	Mine   Verb = "mine"
	Return Verb = "return"
	Build  Verb = "build"
	Train  Verb = "train"
	Stop   Verb = "stop"
)

func appendAnswer(out []byte, actions []Action, sketch *arena.Sketch, sleep int) []byte {
	out = append(out, `{"actions":[`...)
	for index := range actions {
		if index > 0 {
			out = append(out, ',')
		}
		out = actions[index].appendJSON(out)
	}
	out = sketch.AppendField(append(out, ']'))
	if sleep > 0 {
		out = appendNumber(out, `,"sleep":`, sleep)
	}
	return append(out, '}')
}

func (a *Action) appendJSON(out []byte) []byte {
	out = appendName(out, `{"do":"`, string(a.Do))
	out = appendNumber(out, `,"id":`, int(a.ID))
	if a.Do == Attack || a.Do == Mine || a.Do == Return {
		out = appendNumber(out, `,"target":`, int(a.Target))
	}
	if a.Do == Build || a.Do == Train {
		out = appendName(out, `,"kind":"`, a.Kind.String())
	}
	if a.Do == Move || a.Do == Build {
		out = appendNumber(appendNumber(out, `,"x":`, a.Place.X), `,"y":`, a.Place.Y)
	}
	if a.Do == Move && a.Speed != 0 {
		out = appendNumber(out, `,"speed":`, a.Speed)
	}
	return append(out, '}')
}

func appendName(out []byte, prefix, name string) []byte {
	return append(append(append(out, prefix...), name...), '"')
}

func appendNumber(out []byte, prefix string, number int) []byte {
	return strconv.AppendInt(append(out, prefix...), int64(number), 10)
}
