package orts

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const startMessage = `{"type":"start","game":"orts","seed":1,"later":[1],"setup":{
	"max_units":2,"max_load":10,"miners_per_patch":1,"mine_reach":2,"return_reach":3,"build_reach":4,
	"stats":{"worker":{"cost":50,"radius":3,"sight":6,"range":4},"minerals":{"radius":6},
		"control_center":{"width":62,"height":62,"sight":4},
		"barracks":{"cost":400,"width":62,"height":46}}}}`

// A game drives a session as the host would.
type game struct {
	session
	t *testing.T
}

func newGame(t *testing.T, decide func(*World, *Orders)) *game {
	g := &game{session{decide: decide}, t}
	expect(t, g.send(startMessage), `{"delta":true}`)
	return g
}

func (g *game) send(message string) string {
	g.t.Helper()
	answer, err := g.Respond([]byte(message), nil)
	if err != nil {
		g.t.Fatal(err)
	}
	return string(answer)
}

func (g *game) tick(view string, events ...string) string {
	g.t.Helper()
	const format = `{"type":"tick","tick":%d,"view":{%s},"events":[%s]}`
	return g.send(fmt.Sprintf(format, g.world.Tick+1, view, strings.Join(events, ",")))
}

func idle(id ID, kind Kind, owner Owner, x, y int) string {
	const format = `{"id":%d,"kind":"%v","owner":"%v","x":%d,"y":%d,"activity":"idle"}`
	return fmt.Sprintf(format, id, kind, owner, x, y)
}

func objects(each ...string) string { return `"objects":[` + strings.Join(each, ",") + `]` }

func ids(objects []*Object) string {
	var ids []ID
	for _, object := range objects {
		ids = append(ids, object.ID)
	}
	return fmt.Sprint(ids)
}

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func doNothing(*World, *Orders) {}

func TestDeltasChangeEveryField(t *testing.T) {
	g := newGame(t, doNothing)
	g.tick(objects(idle(1, Worker, Me, 9, 9), idle(3, Minerals, Neutral, 40, 9),
		idle(4, Barracks, Enemy, 90, 40), idle(5, Sheep, Neutral, 9, 40)))
	g.tick(`"minerals":70,"tiles":[[1,2,1],[2,2,0]],"gone":[5],"moved":[[1,12,13]],"hp":[[1,55]],
		"amount":[[3,990]],"activity":[[1,"mining"],[4,null]],"carrying":[[1,7]],` +
		objects(idle(2, Marine, Enemy, 50, 50)))
	w := g.world
	expect(t, ids(w.Objects), "[1 2 3 4]")
	expect(t, *w.Object(1), Object{1, Worker, Me, Shape{Centre: Point{12, 13}, Radius: 3}, 55, 0, Mining, 7})
	expect(t, w.Object(3).Amount, 990)
	expect(t, w.Object(4).Activity, NoActivity)
	expect(t, w.Minerals, 70)
	expect(t, w.Blocked.Contains(Tile{1, 2}), true)
	expect(t, w.Explored.Contains(Tile{2, 2}) && !w.Blocked.Contains(Tile{2, 2}), true)
}

func TestUnknownFieldsAndEventsAreIgnored(t *testing.T) {
	g := newGame(t, doNothing)
	g.tick(`"weather":{"rain":[1.5]},"objects":[{"id":1,"mood":null,"kind":"worker","owner":"me"}]`,
		`{"id":"x","reason":3,"type":"storm"}`, `{"type":"died","id":9,"by":[2]}`,
		`{"type":"rejected","action":{"do":"fly"},"reason":"no \"fly\""}`)
	expect(t, ids(g.world.Own(Worker)), "[1]")
	want := []Event{{Type: Died, ID: 9}, {Type: Rejected, Action: `{"do":"fly"}`, Reason: `no "fly"`}}
	if !slices.Equal(g.world.Events, want) {
		t.Errorf("got %+v", g.world.Events)
	}
	expect(t, g.send(`{"type":"end","ranks":[1,2],"events":[]}`), "")
}

func TestAnotherGameIsRefusedByName(t *testing.T) {
	_, err := new(session).Respond([]byte(`{"game":"chess","setup":[]}`), nil)
	expect(t, fmt.Sprint(err), "this bot plays orts, not chess")
}

func TestBuildingsAreRememberedUntilSeenToBeGone(t *testing.T) {
	g := newGame(t, doNothing)
	g.tick(objects(idle(1, Worker, Me, 400, 500), idle(2, Barracks, Enemy, 500, 500),
		idle(3, Worker, Enemy, 450, 500)))
	g.tick(`"moved":[[1,20,20]],"gone":[2,3]`)
	expect(t, ids(g.world.Enemies), "[]")
	expect(t, ids(g.world.KnownEnemies), "[2]")
	expect(t, g.world.Walls.Contains(TileAt(Point{500, 500})), true)
	g.tick(`"moved":[[1,400,500]]`)
	expect(t, ids(g.world.KnownEnemies), "[]")
	expect(t, g.world.Walls, TileSet{})
}

func TestRawActionsCarryOnlyTheirOwnFields(t *testing.T) {
	g := newGame(t, func(_ *World, orders *Orders) {
		orders.Act(Action{Do: Move, ID: 1, Place: Point{0, -2}, Speed: 2})
		orders.Act(Action{Do: Build, ID: 2, Kind: Factory, Place: Point{3, 4}})
		orders.Act(Action{Do: Stop, ID: 3, Target: 9})
		orders.Sleep(2)
	})
	expect(t, g.tick(""), `{"actions":[{"do":"move","id":1,"x":0,"y":-2,"speed":2},`+
		`{"do":"build","id":2,"kind":"factory","x":3,"y":4},{"do":"stop","id":3}],"sleep":2}`)
}

func TestShapesAreSentOnce(t *testing.T) {
	g := newGame(t, func(_ *World, orders *Orders) {
		orders.DrawLine(Point{1, 2}, Point{30, -40}, "red")
		orders.DrawCircle(Point{1, 2}, 20, "")
		orders.DrawText(Point{1, 2}, "hi", "#f80")
		orders.Sleep(2)
	})
	expect(t, g.tick(""), `{"actions":[],"draw":[`+
		`{"shape":"line","x":1,"y":2,"x2":30,"y2":-40,"color":"red"},`+
		`{"shape":"circle","x":1,"y":2,"radius":20},`+
		`{"shape":"text","x":1,"y":2,"text":"hi","color":"#f80"}],"sleep":2}`)
	g.decide = doNothing
	expect(t, g.tick(""), `{"actions":[]}`)
}

func TestHarvestMinesAndReturns(t *testing.T) {
	g := newGame(t, func(world *World, orders *Orders) { orders.Harvest(world.Object(1)) })
	expect(t, g.tick(objects(idle(1, Worker, Me, 191, 100), idle(2, ControlCenter, Me, 100, 100),
		idle(3, Minerals, Neutral, 200, 100))), `{"actions":[{"do":"mine","id":1,"target":3}]}`)
	expect(t, g.tick(`"activity":[[1,"mining"]]`), `{"actions":[]}`)
	expect(t, g.tick(`"activity":[[1,"idle"]],"carrying":[[1,10]]`),
		`{"actions":[{"do":"move","id":1,"x":130,"y":100}]}`)
	expect(t, g.tick(`"moved":[[1,134,100]]`), `{"actions":[{"do":"return","id":1,"target":2}]}`)
}

func TestTrainKeepsToTheStockAndTheUnitLimit(t *testing.T) {
	g := newGame(t, func(world *World, orders *Orders) {
		for _, home := range world.Own(ControlCenter) {
			orders.Train(home)
		}
	})
	const one = `{"actions":[{"do":"train","id":1,"kind":"worker"}]}`
	homes := objects(idle(1, ControlCenter, Me, 99, 99), idle(2, ControlCenter, Me, 300, 99))
	expect(t, g.tick(`"minerals":99,`+homes), one)
	expect(t, g.tick(`"minerals":500,`+objects(idle(3, Worker, Me, 9, 9))), one)
}

func TestABlockedUnitStepsAside(t *testing.T) {
	g := newGame(t, func(world *World, orders *Orders) { orders.Walk(world.Object(1), Point{200, 100}) })
	g.tick(objects(idle(1, Worker, Me, 100, 100), idle(2, Worker, Me, 106, 100)))
	expect(t, g.orders.actions[0].Place, Point{200, 100})
	g.tick("", `{"type":"blocked","id":1}`)
	if step := g.orders.actions[0].Place; step.X > 100 || step.Y == 100 {
		t.Errorf("the step to %v does not go round", step)
	}
}

func TestEveryUnitOfALargeArmyGetsItsTurn(t *testing.T) {
	g := newGame(t, func(world *World, orders *Orders) {
		for _, worker := range world.Own(Worker) {
			orders.Walk(worker, worker.Centre.Add(Point{0, 50}))
		}
	})
	var army []string
	for id := 1; id <= 3*legsPerTick; id++ {
		army = append(army, idle(ID(id), Worker, Me, 4*id, 100))
	}
	moved := map[ID]bool{}
	for _, view := range []string{objects(army...), "", "", "", ""} {
		g.tick(view)
		expect(t, len(g.orders.actions) <= legsPerTick, true)
		for _, action := range g.orders.actions {
			moved[action.ID] = true
		}
	}
	expect(t, len(moved), len(army))
}
