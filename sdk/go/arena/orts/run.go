// Package orts plays the real-time strategy game orts. On each tick, a bot reads the [World] and
// gives [Orders].
package orts

import (
	"encoding/json"
	"fmt"

	"bot/arena"
)

// Run plays one game on stdin and stdout, and calls decide on each tick that the bot is awake.
func Run(decide func(world *World, orders *Orders)) {
	arena.Serve(&session{decide: decide})
}

type session struct {
	decide func(*World, *Orders)
	world  *World
	orders *Orders
	// Reused from tick to tick, to spare the garbage collector.
	update update
}

func (s *session) Respond(message, answer []byte) ([]byte, error) {
	if s.world == nil {
		return append(answer, `{"delta":true}`...), s.start(message)
	}
	if err := s.update.read(message); err != nil || !s.update.isTick {
		return answer, err
	}
	s.world.apply(&s.update)
	s.orders.beginTick()
	s.decide(s.world, s.orders)
	return appendAnswer(answer, s.orders.actions, &s.orders.sketch, s.orders.sleep), nil
}

// start can afford encoding/json, because the first message has a far larger allowance than a tick.
func (s *session) start(message []byte) error {
	var start arena.Start[Setup]
	err := json.Unmarshal(message, &start)
	if start.Game != "" && start.Game != "orts" {
		return fmt.Errorf("this bot plays orts, not %s", start.Game)
	}
	if err != nil {
		return err
	}
	s.world = newWorld(start.Setup)
	s.orders = newOrders(s.world, start.Seed)
	return nil
}
