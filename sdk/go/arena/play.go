package arena

import (
	"encoding/json"
	"fmt"
)

// Play plays one game through encoding/json, which suits short messages. It calls begin once, and
// the function that begin returns on each tick.
func Play[Setup, View, Event, Action any](
	game string, begin func(Start[Setup]) func(View, []Event) []Action,
) {
	Serve(&typedSession[Setup, View, Event, Action]{game: game, begin: begin})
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
		if start.Game != "" && start.Game != s.game {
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
