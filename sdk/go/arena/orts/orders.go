package orts

import (
	"slices"

	"bot/arena"
)

// Orders collects one tick's answer.
//
// Apart from Act, each order states an aim: give it on every tick for as long as the aim holds.
// It finds the path, gets round other units, and sends an action only when one is needed and legal.
type Orders struct {
	// Rng draws from the seat's own seed.
	Rng *arena.Rng

	world     *World
	navigator navigator
	plans     map[ID]*plan
	miners    map[ID]int // How many workers are bound for each patch.

	actions  []Action
	sketch   arena.Sketch
	sleep    int
	minerals int
	units    int // Counting those in training.
}

// A plan is what one unit's orders remember from tick to tick.
type plan struct {
	trip
	target      ID // Of its last attack.
	patch       ID // Where it mines, or 0.
	destination Point
	isExploring bool
}

func newOrders(world *World, seed uint64) *Orders {
	rng := arena.NewRng(seed)
	return &Orders{
		Rng: rng, world: world, navigator: navigator{world: world, rng: rng},
		plans: map[ID]*plan{}, miners: map[ID]int{},
	}
}

func (o *Orders) beginTick() {
	o.actions, o.sleep, o.minerals, o.units = o.actions[:0], 0, o.world.Minerals, 0
	o.sketch.Reset()
	for _, object := range o.world.Objects {
		if object.Owner == Me && (object.Kind.IsUnit() || object.Activity == Training) {
			o.units++
		}
	}
	o.navigator.beginTick()
	for _, event := range o.world.Events {
		switch event.Type {
		case Blocked:
			o.planOf(event.ID).hasCollided = true
		case Died:
			o.releasePatch(o.planOf(event.ID))
			delete(o.plans, event.ID)
		}
	}
}

func (o *Orders) planOf(id ID) *plan {
	found := o.plans[id]
	if found == nil {
		found = new(plan)
		o.plans[id] = found
	}
	return found
}

// Minerals returns the stock, less what this tick's orders have spent or reserved.
func (o *Orders) Minerals() int { return o.minerals }

// CanAfford reports whether Minerals covers the price of kind.
func (o *Orders) CanAfford(kind Kind) bool { return o.minerals >= o.world.Stats(kind).Cost }

// Reserve keeps the price of kind, or all there is, from this tick's later orders.
func (o *Orders) Reserve(kind Kind) { o.minerals = max(o.minerals-o.world.Stats(kind).Cost, 0) }

// Sleep skips the next ticks at no cost. Standing orders carry on.
func (o *Orders) Sleep(ticks int) { o.sleep = ticks }

// Act sends an action as it is.
func (o *Orders) Act(action Action) { o.actions = append(o.actions, action) }

// Walk takes unit to goal.
func (o *Orders) Walk(unit *Object, goal Point) { o.Approach(unit, Shape{Centre: goal}) }

// Approach walks unit until it touches target.
func (o *Orders) Approach(unit *Object, target Shape) {
	trip := &o.planOf(unit.ID).trip
	if unit.takesOrders() && o.navigator.steer(trip, unit, target) {
		o.Act(Action{Do: Move, ID: unit.ID, Place: trip.waypoint})
	}
}

// Attack gets unit in range of target, which may be a remembered one, and shoots.
func (o *Orders) Attack(unit, target *Object) {
	plan := o.planOf(unit.ID)
	if !unit.takesOrders() || unit.Activity == Attacking && plan.target == target.ID {
		return
	}
	if o.world.Object(target.ID) != nil && o.world.InRange(unit, target) {
		plan.target = target.ID
		o.Act(Action{Do: Attack, ID: unit.ID, Target: target.ID})
	} else {
		o.Approach(unit, target.Shape)
	}
}

// Build takes worker to site and starts a building there, once it is paid for and nothing is in
// the way. Its price is reserved meanwhile, and own idle units are sent off the site.
func (o *Orders) Build(worker *Object, kind Kind, site Point) {
	if !worker.takesOrders() {
		return
	}
	world, isReady := o.world, o.CanAfford(kind)
	o.Reserve(kind)
	o.releasePatch(o.planOf(worker.ID))
	footprint := world.Stats(kind).ShapeAt(site)
	if !worker.IsWithin(world.Setup.BuildReach-1, footprint) {
		o.Approach(worker, footprint)
		return
	}
	for _, other := range world.Objects {
		if other.ID != worker.ID && other.IsWithin(1, footprint) {
			isReady = false
			if other.Owner == Me && other.Kind.IsUnit() && other.Activity == Idle {
				o.Walk(other, site.Towards(other.Centre.Add(Point{1, 0}), 4*TilePoints))
			}
		}
	}
	for _, needed := range kind.Prerequisites() {
		isReady = isReady && slices.ContainsFunc(world.Own(needed), (*Object).takesOrders)
	}
	if isReady {
		o.Act(Action{Do: Build, ID: worker.ID, Kind: kind, Place: site})
	}
}

// Train trains the building's unit, if the building is free and there are minerals and room.
func (o *Orders) Train(building *Object) {
	kind := building.Kind.Trains()
	hasRoom := o.units < o.world.Setup.MaxUnits
	if kind != NoKind && building.Activity == Idle && hasRoom && o.CanAfford(kind) {
		o.Reserve(kind)
		o.units++
		o.Act(Action{Do: Train, ID: building.ID, Kind: kind})
	}
}

// Explore takes unit to see a place that is near and has long been out of sight, then the next.
func (o *Orders) Explore(unit *Object) {
	plan := o.planOf(unit.ID)
	if !plan.isExploring || o.world.Visible.Contains(TileAt(plan.destination)) {
		// Choosing a place costs about as much as planning a leg.
		if !o.navigator.mayPlan(&plan.trip) {
			return
		}
		plan.destination, plan.isExploring = o.world.placeToExplore(unit.Centre)
	}
	if plan.isExploring {
		o.Walk(unit, plan.destination)
	}
}

// DrawLine shows a line in the replay viewer until the next answer. The color is a CSS colour,
// such as "red" or "#f80", or "" for the seat's.
func (o *Orders) DrawLine(from, to Point, color string) {
	o.sketch.Line(float64(from.X), float64(from.Y), float64(to.X), float64(to.Y), color)
}

// DrawCircle shows a circle, as DrawLine does a line.
func (o *Orders) DrawCircle(centre Point, radius int, color string) {
	o.sketch.Circle(float64(centre.X), float64(centre.Y), float64(radius), color)
}

// DrawText shows text, as DrawLine does a line.
func (o *Orders) DrawText(centre Point, text, color string) {
	o.sketch.Text(float64(centre.X), float64(centre.Y), text, color)
}
