package orts

import (
	"encoding/json"
	"errors"

	"bot/arena"
)

// An Event is something that happened since the bot's last tick.
type Event struct {
	Type   EventType
	ID     ID     // Of all types but Rejected.
	Action string // The rejected action, as JSON.
	Reason string // Why it was rejected.
}

// EventType is what happened.
type EventType uint8

const (
	unknownEvent EventType = iota
	Blocked                // An own unit touched something and stopped.
	Died                   // A unit or building was destroyed in sight.
	Exhausted              // A patch ran out in sight.
	Rejected               // An action was illegal, and changed nothing.
)

var eventNames = []string{"", "blocked", "died", "exhausted", "rejected"}

func (t EventType) String() string { return eventNames[t] }

// An update is a "tick" with a delta view, or another message, which needs no answer.
type update struct {
	isTick   bool
	tick     int
	minerals int
	tiles    []discovery
	objects  []Object
	gone     []ID
	changes  []change
	events   []Event
}

type discovery struct {
	Tile
	isBlocked bool
}

// A change is a new value for one field of an object.
type change struct {
	field field
	id    ID
	value int
	place Point
}

type field uint8

const (
	unknownField field = iota
	movedField
	hpField
	amountField
	activityField
	carryingField
)

var fieldNames = []string{"", "moved", "hp", "amount", "activity", "carrying"}

func (c *change) applyTo(object *Object) {
	switch c.field {
	case movedField:
		object.Centre = c.place
	case hpField:
		object.HP = c.value
	case amountField:
		object.Amount = c.value
	case activityField:
		object.Activity = Activity(c.value)
	case carryingField:
		object.Carrying = c.value
	}
}

// read replaces u with message, and keeps the room in its slices.
func (u *update) read(message []byte) error {
	*u = update{
		tiles: u.tiles[:0], objects: u.objects[:0], gone: u.gone[:0],
		changes: u.changes[:0], events: u.events[:0],
	}
	var err error
	s := arena.NewScanner(message)
	for s.BeginObject(); s.More(); {
		switch string(s.Word()) {
		case "type":
			u.isTick = string(s.Word()) == "tick"
		case "tick":
			u.tick = s.Int()
		case "view":
			u.readView(s)
		case "events":
			for s.BeginArray(); s.More(); {
				err = errors.Join(err, u.readEvent(s))
			}
		default:
			s.Raw()
		}
	}
	return errors.Join(s.Err(), err)
}

func (u *update) readView(s *arena.Scanner) {
	for s.BeginObject(); s.More(); {
		switch key := s.Word(); string(key) {
		case "minerals":
			u.minerals = s.Int()
		case "tiles":
			for s.BeginArray(); s.More(); s.End() {
				s.BeginArray()
				u.tiles = append(u.tiles, discovery{Tile{s.Int(), s.Int()}, s.Int() == 1})
			}
		case "objects":
			for s.BeginArray(); s.More(); {
				u.objects = append(u.objects, readObject(s))
			}
		case "gone":
			for s.BeginArray(); s.More(); {
				u.gone = append(u.gone, ID(s.Int()))
			}
		default:
			u.readChanges(s, named[field](fieldNames, key))
		}
	}
}

func (u *update) readChanges(s *arena.Scanner, field field) {
	if field == unknownField {
		s.Raw()
		return
	}
	for s.BeginArray(); s.More(); s.End() {
		s.BeginArray()
		entry := change{field: field, id: ID(s.Int())}
		switch field {
		case movedField:
			entry.place = Point{s.Int(), s.Int()}
		case activityField:
			entry.value = int(named[Activity](activityNames, s.Word()))
		default:
			entry.value = s.Int()
		}
		u.changes = append(u.changes, entry)
	}
}

func readObject(s *arena.Scanner) (object Object) {
	for s.BeginObject(); s.More(); {
		switch string(s.Word()) {
		case "id":
			object.ID = ID(s.Int())
		case "kind":
			object.Kind = named[Kind](kindNames, s.Word())
		case "owner":
			object.Owner = named[Owner](ownerNames, s.Word())
		case "x":
			object.Centre.X = s.Int()
		case "y":
			object.Centre.Y = s.Int()
		case "hp":
			object.HP = s.Int()
		case "amount":
			object.Amount = s.Int()
		case "activity":
			object.Activity = named[Activity](activityNames, s.Word())
		case "carrying":
			object.Carrying = s.Int()
		default:
			s.Raw()
		}
	}
	return object
}

func (u *update) readEvent(s *arena.Scanner) (err error) {
	var event Event
	// These stay raw until the type is known, as an unknown event may use them in its own way.
	var id, action, reason []byte
	for s.BeginObject(); s.More(); {
		switch string(s.Word()) {
		case "type":
			event.Type = named[EventType](eventNames, s.Word())
		case "id":
			id = s.Raw()
		case "action":
			action = s.Raw()
		case "reason":
			reason = s.Raw()
		default:
			s.Raw()
		}
	}
	switch event.Type {
	case unknownEvent:
		return nil
	case Rejected:
		var text string
		err = json.Unmarshal(reason, &text)
		event.Action, event.Reason = string(action), text
	default:
		number := arena.NewScanner(id)
		event.ID = ID(number.Int())
		err = number.Err()
	}
	u.events = append(u.events, event)
	return err
}
