package orts

import "math"

// A worker already at a patch counts as this many points of extra distance.
const crowdingPenalty = 24

// Harvest has worker mine the best known patch and carry each load to the nearest control center.
// With no patch left, it explores.
func (o *Orders) Harvest(worker *Object) {
	if worker.Activity == Mining || !worker.takesOrders() {
		return
	}
	world, plan := o.world, o.planOf(worker.ID)
	if worker.Carrying < world.Setup.MaxLoad {
		if patch := o.patchFor(worker, plan); patch != nil {
			o.walkUpAnd(Mine, worker, world.Setup.MineReach, patch)
			return
		}
	}
	depot := world.nearestDepot(worker.Centre)
	switch {
	case depot == nil:
	case worker.Carrying == 0:
		o.Explore(worker)
	case o.walkUpAnd(Return, worker, world.Setup.ReturnReach, depot):
		o.releasePatch(plan)
	}
}

// walkUpAnd acts on target if it is within reach, and reports whether it was.
func (o *Orders) walkUpAnd(do Verb, worker *Object, reach int, target *Object) bool {
	if !o.world.Reaches(worker, reach, target) {
		o.Approach(worker, target.Shape)
		return false
	}
	o.Act(Action{Do: do, ID: worker.ID, Target: target.ID})
	return true
}

// patchFor returns the patch that worker is bound for, or nil if none has room.
func (o *Orders) patchFor(worker *Object, plan *plan) *Object {
	for _, patch := range o.world.KnownPatches {
		if patch.ID == plan.patch {
			return patch
		}
	}
	o.releasePatch(plan)
	var best *Object
	least := math.MaxInt
	for _, patch := range o.world.KnownPatches {
		crowd := o.miners[patch.ID]
		if crowd >= o.world.Setup.MinersPerPatch {
			continue
		}
		depot := o.world.nearestDepot(patch.Centre)
		if depot == nil {
			return nil
		}
		haul, walk := depot.Centre.Distance(patch.Centre), worker.Centre.Distance(patch.Centre)
		if cost := haul + crowdingPenalty*crowd + walk/12; cost < least {
			best, least = patch, cost
		}
	}
	if best != nil {
		plan.patch = best.ID
		o.miners[best.ID]++
	}
	return best
}

// releasePatch lets a worker choose afresh on its next trip.
func (o *Orders) releasePatch(plan *plan) {
	if plan.patch != 0 {
		o.miners[plan.patch]--
		plan.patch = 0
	}
}

// nearestDepot returns the nearest finished control center, or nil.
func (w *World) nearestDepot(place Point) *Object {
	var nearest *Object
	least := math.MaxInt
	for _, depot := range w.own[ControlCenter] {
		if distance := depot.Centre.DistanceSquared(place); distance < least && depot.takesOrders() {
			nearest, least = depot, distance
		}
	}
	return nearest
}
