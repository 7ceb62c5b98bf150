package orts

import "math"

const (
	// How many tiles away a building site may be.
	siteSearchTiles = 14
	// Tiles between the places that explorers visit. No building fits between them.
	landmarkSpacing = 3
	// To an explorer, a place never seen is as good as one last seen this long before the game.
	unexploredTicks = 2000
)

// SiteNear returns an explored site close to near that leaves a tile free all round a building of
// kind, and keeps clear of patches and of soldiers that stand idle. It is false if there is none.
func (w *World) SiteNear(kind Kind, near Point) (Point, bool) {
	stats, middle := w.Stats(kind), TileAt(near)
	// Centred in whole tiles, so that the paths round it stay a tile wide.
	offset := func(size int) int { return (size/TilePoints + 1) % 2 * TilePoints / 2 }
	var best Point
	isFound := false
	for ring := 0; ring <= siteSearchTiles && !isFound; ring++ {
		for dy := -ring; dy <= ring; dy++ {
			stride := 2 * ring
			if abs(dy) == ring {
				stride = 1
			}
			for dx := -ring; dx <= ring; dx += stride {
				site := Point{
					(middle.X+dx)*TilePoints + offset(stats.Width),
					(middle.Y+dy)*TilePoints + offset(stats.Height),
				}
				isNearer := !isFound || site.DistanceSquared(near) < best.DistanceSquared(near)
				if isNearer && w.isGoodSite(kind, site) {
					best, isFound = site, true
				}
			}
		}
	}
	return best, isFound
}

func (w *World) isGoodSite(kind Kind, site Point) bool {
	footprint := w.Stats(kind).ShapeAt(site)
	surround := Shape{site, footprint.Half, TilePoints}
	if !surround.isOnMap() || w.Walls.containsAny(tilesUnder(surround)) ||
		!w.Explored.containsAll(tilesUnder(footprint)) {
		return false
	}
	elbowRoom := 4 * TilePoints
	if kind == ControlCenter {
		elbowRoom = TilePoints
	}
	for _, patch := range w.KnownPatches {
		if footprint.IsWithin(elbowRoom, Shape{Centre: patch.Centre}) {
			return false
		}
	}
	for _, soldiers := range w.own[Marine : Tank+1] {
		for _, soldier := range soldiers {
			if soldier.Activity == Idle && soldier.IsWithin(0, surround) {
				return false
			}
		}
	}
	return true
}

// placeToExplore returns a place that is close to from and has long been out of sight.
func (w *World) placeToExplore(from Point) (Point, bool) {
	var best Point
	least := math.MaxInt
	for y := 0; y < MapTiles; y += landmarkSpacing {
		for x := 0; x < MapTiles; x += landmarkSpacing {
			tile, cost := Tile{x, y}, -unexploredTicks
			if w.Explored.Contains(tile) {
				cost = w.lostAt[y][x]
			}
			if cost >= least || w.Visible.Contains(tile) {
				continue
			}
			if cost += tile.Centre().Distance(from); cost < least {
				best, least = tile.Centre(), cost
			}
		}
	}
	return best, least < math.MaxInt
}
