package orts

import "testing"

// wallWithGap divides the map at column 10.
func wallWithGap(gapRow int) *TileSet {
	var walls TileSet
	for y := 0; y < MapTiles; y++ {
		if y != gapRow {
			walls.Insert(Tile{10, y})
		}
	}
	return &walls
}

func TestAPathGoesThroughTheGapAndCutsNoCorner(t *testing.T) {
	walls, here, goal := wallWithGap(20), Tile{5, 0}, Tile{15, 0}
	var distances DistanceMap
	distances.Fill(walls, goal)
	steps := 0
	for next, ok := distances.Next(here); ok; next, ok = distances.Next(here) {
		if walls.containsAny(tileRect{
			Tile{min(here.X, next.X), min(here.Y, next.Y)}, Tile{max(here.X, next.X), max(here.Y, next.Y)},
		}) {
			t.Fatalf("the step from %v to %v touches a wall", here, next)
		}
		here = next
		steps++
	}
	expect(t, here, goal)
	expect(t, steps, 42)
}

func TestThereIsNoWayThroughAWall(t *testing.T) {
	var distances DistanceMap
	distances.Fill(wallWithGap(-1), Tile{15, 0})
	_, ok := distances.Next(Tile{9, 0})
	expect(t, ok, false)
	expect(t, distances.Reaches(Tile{9, 0}), false)
	expect(t, distances.Reaches(Tile{63, 63}), true)
}

func TestRoutesAreSharedBoundedAndRedrawn(t *testing.T) {
	world, r := new(World), routes{fillsLeft: 1}
	target := Shape{Centre: Tile{15, 0}.Centre()}
	r.ahead(world, Tile{5, 0}, target)
	path, ok := r.ahead(world, Tile{6, 0}, target)
	expect(t, ok && path[3] == Tile{10, 0}, true)

	world.Walls = *wallWithGap(2)
	_, ok = r.ahead(world, Tile{6, 0}, target)
	expect(t, ok, false)
	r.fillsLeft = 1
	path, _ = r.ahead(world, Tile{6, 0}, target)
	expect(t, path[3], Tile{10, 2})
}

func TestAWalkMayGrazeButNotCut(t *testing.T) {
	block := Shape{Half: Point{10, 5}}
	expect(t, block.Obstructs(3, Point{-50, 8}, Point{50, 8}), false)
	expect(t, block.Obstructs(3, Point{-50, 7}, Point{50, 7}), true)
	expect(t, block.Obstructs(3, Point{20, 0}, Point{0, 20}), false)
	expect(t, block.Obstructs(3, Point{19, 0}, Point{0, 19}), true)
}

func TestSightFollowsThePublishedFormula(t *testing.T) {
	var seen TileSet
	seen.insertSight(tileRect{Tile{60, 2}, Tile{61, 2}}, 6)
	for y := 0; y < MapTiles; y++ {
		for x := 0; x < MapTiles; x++ {
			dx, dy := x-clamp(x, 60, 61), y-2
			expect(t, seen.Contains(Tile{x, y}), dx*dx+dy*dy <= 6*7)
		}
	}
}
