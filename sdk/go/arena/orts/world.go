package orts

import (
	"math/bits"
	"slices"
)

// World is everything that the bot has been told so far. Treat it as read-only. Its slices, and
// those that its methods return, are reused on the next tick.
type World struct {
	Setup    Setup
	Tick     int
	Minerals int     // The stock at the start of this tick.
	Events   []Event // Since the last tick that the bot saw.

	Objects      []*Object // Everything in sight, in order of id.
	Enemies      []*Object // Those in sight.
	KnownEnemies []*Object // Those in sight, and buildings that were standing when last seen.
	KnownPatches []*Object // In sight or remembered.

	Visible  TileSet // In sight now.
	Explored TileSet // Ever seen.
	Blocked  TileSet // Known obstacles.
	Walls    TileSet // Under known obstacles, buildings and patches.

	stats [kindCount]Stats
	own   [kindCount][]*Object
	// Indexed by id, since ids are small and dense. It is nil for what is out of sight.
	byID       []*Object
	remembered []*Object               // Buildings and patches out of sight.
	fixtures   []*Object               // All known buildings and patches.
	lostAt     [MapTiles][MapTiles]int // The tick when a tile last left sight, by row and column.
}

func newWorld(setup Setup) *World {
	world := &World{Setup: setup}
	for kind, name := range kindNames {
		world.stats[kind] = setup.Stats[name]
	}
	return world
}

// Stats returns what objects of kind are like.
func (w *World) Stats(kind Kind) *Stats { return &w.stats[kind] }

// Own returns the bot's objects of kind, oldest first, unfinished buildings included.
func (w *World) Own(kind Kind) []*Object { return slices.Clip(w.own[kind]) }

// Object returns the object with id, or nil if it is not in sight.
func (w *World) Object(id ID) *Object {
	if id < 0 || int(id) >= len(w.byID) {
		return nil
	}
	return w.byID[id]
}

// Reaches reports whether target is within reach of unit for certain, though places are rounded.
func (w *World) Reaches(unit *Object, reach int, target *Object) bool {
	rounding := 2
	if target.Kind.isFixture() {
		rounding = 1
	}
	return unit.IsWithin(reach-rounding, target.Shape)
}

// InRange reports whether unit can shoot target from where it stands.
func (w *World) InRange(unit, target *Object) bool {
	return unit.Kind.IsUnit() && w.Reaches(unit, w.stats[unit.Kind].Range, target)
}

func (w *World) apply(u *update) {
	w.Tick, w.Minerals, w.Events = u.tick, u.minerals, u.events
	for _, tile := range u.tiles {
		w.Explored.Insert(tile.Tile)
		if tile.isBlocked {
			w.Blocked.Insert(tile.Tile)
		}
	}
	w.remove(u.gone)
	for index := range u.changes {
		if object := w.Object(u.changes[index].id); object != nil {
			u.changes[index].applyTo(object)
		}
	}
	for _, object := range u.objects {
		w.add(object)
	}
	w.look()
	w.remembered = slices.DeleteFunc(w.remembered, w.isBackOrGone)
	w.classify()
}

func (w *World) remove(gone []ID) {
	for _, id := range gone {
		if object := w.Object(id); object != nil {
			w.byID[id] = nil
			if object.Kind.isFixture() && object.Owner != Me {
				w.remembered = append(w.remembered, object)
			}
		}
	}
	if len(gone) > 0 {
		w.Objects = slices.DeleteFunc(w.Objects, func(o *Object) bool { return w.byID[o.ID] == nil })
	}
}

func (w *World) add(object Object) {
	object.Shape = w.stats[object.Kind].ShapeAt(object.Centre)
	for int(object.ID) >= len(w.byID) {
		w.byID = append(w.byID, nil)
	}
	w.byID[object.ID] = &object
	index, _ := slices.BinarySearchFunc(w.Objects, object.ID, func(o *Object, id ID) int {
		return int(o.ID - id)
	})
	w.Objects = slices.Insert(w.Objects, index, &object)
}

func (w *World) look() {
	var visible TileSet
	for _, object := range w.Objects {
		if object.Owner == Me && object.Activity != Building {
			visible.insertSight(tilesUnder(object.Shape), w.stats[object.Kind].Sight)
		}
	}
	for y := range visible {
		for lost := w.Visible[y] &^ visible[y]; lost != 0; lost &= lost - 1 {
			w.lostAt[y][bits.TrailingZeros64(lost)] = w.Tick
		}
	}
	w.Visible = visible
}

func (w *World) isBackOrGone(fixture *Object) bool {
	if w.Object(fixture.ID) != nil || w.Visible.containsAny(tilesUnder(fixture.Shape)) {
		return true
	}
	for index := range w.Events {
		if e := &w.Events[index]; e.ID == fixture.ID && (e.Type == Died || e.Type == Exhausted) {
			return true
		}
	}
	return false
}

// classify fills the lists afresh, so that a bot may sort them.
func (w *World) classify() {
	for kind := range w.own {
		w.own[kind] = w.own[kind][:0]
	}
	w.Enemies, w.KnownEnemies = w.Enemies[:0], w.KnownEnemies[:0]
	w.KnownPatches, w.fixtures, w.Walls = w.KnownPatches[:0], w.fixtures[:0], w.Blocked
	for _, known := range [...][]*Object{w.Objects, w.remembered} {
		for _, object := range known {
			switch {
			case object.Owner == Me:
				w.own[object.Kind] = append(w.own[object.Kind], object)
			case object.Owner == Enemy:
				w.KnownEnemies = append(w.KnownEnemies, object)
				if w.Object(object.ID) != nil {
					w.Enemies = append(w.Enemies, object)
				}
			case object.Kind == Minerals:
				w.KnownPatches = append(w.KnownPatches, object)
			}
			if object.Kind.isFixture() {
				w.fixtures = append(w.fixtures, object)
				w.Walls.insertRect(tilesUnder(object.Shape))
			}
		}
	}
}

// appendSolids appends the known obstacles, buildings and patches that may touch area.
func (w *World) appendSolids(solids []Shape, area Shape) []Shape {
	tiles := tilesUnder(area)
	for y, columns := tiles.low.Y, tiles.columns(0); y <= tiles.high.Y; y++ {
		for row := w.Blocked[y] & columns; row != 0; row &= row - 1 {
			solids = append(solids, Tile{bits.TrailingZeros64(row), y}.square())
		}
	}
	for _, fixture := range w.fixtures {
		if fixture.IsWithin(0, area) {
			solids = append(solids, fixture.Shape)
		}
	}
	return solids
}
