package arena

import (
	"encoding/json"
	"fmt"
)

// Play plays one game through encoding/json, which suits short messages. It calls begin once, and
// the function that begin returns on each tick. An empty game stands for any.
func Play[Setup, View, Event, Action any](
	game string, begin func(Start[Setup]) func(View, []Event) []Action,
) {
	Serve(&typedSession[Setup, View, Event, Action]{game: game, begin: begin})
}

// Run plays one game of any kind. It gives choose each view and a seeded generator, and choose
// returns an action, or nil for none.
func Run[View any](choose func(View, *Rng) any) {
	Play("", func(start Start[json.RawMessage]) func(View, []json.RawMessage) []any {
		rng := NewRng(start.Seed)
		return func(view View, _ []json.RawMessage) []any {
			if action := choose(view, rng); action != nil {
				return []any{action}
			}
			return nil
		}
	})
}

type typedSession[Setup, View, Event, Action any] struct {
	game   string
	begin  func(Start[Setup]) func(View, []Event) []Action
	decide func(View, []Event) []Action
}

func (s *typedSession[Setup, View, Event, Action]) Respond(message, answer []byte) ([]byte, error) {
	if s.decide == nil {
		var start Start[Setup]
		err := json.Unmarshal(message, &start)
		if s.game != "" && start.Game != "" && start.Game != s.game {
			return nil, fmt.Errorf("this bot plays %s, not %s", s.game, start.Game)
		}
		if err != nil {
			return nil, err
		}
		s.decide = s.begin(start)
		return append(answer, "{}"...), nil
	}
	var tick struct {
		Type   string
		View   View
		Events []Event
	}
	if err := json.Unmarshal(message, &tick); err != nil || tick.Type != "tick" {
		return answer, err
	}
	text, err := json.Marshal(struct {
		Actions []Action `json:"actions,omitempty"`
	}{s.decide(tick.View, tick.Events)})
	return append(answer, text...), err
}
