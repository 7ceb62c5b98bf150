package orts

// The map is square, and no tournament can change its size.
const (
	TilePoints = 16
	MapTiles   = 64
	MapPoints  = MapTiles * TilePoints
)

// A Tile is a square of the map, by column and row.
type Tile struct {
	X, Y int
}

// TileAt returns the tile that holds p, or the nearest if p is off the map.
func TileAt(p Point) Tile {
	return Tile{clamp(p.X, 0, MapPoints-1) / TilePoints, clamp(p.Y, 0, MapPoints-1) / TilePoints}
}

// Centre returns the middle of the tile.
func (t Tile) Centre() Point {
	return Point{t.X*TilePoints + TilePoints/2, t.Y*TilePoints + TilePoints/2}
}

func (t Tile) square() Shape {
	return Shape{Centre: t.Centre(), Half: Point{TilePoints / 2, TilePoints / 2}}
}

func (t Tile) isOnMap() bool { return uint(t.X) < MapTiles && uint(t.Y) < MapTiles }

// A tileRect is a block of tiles, with all four edges included.
type tileRect struct {
	low, high Tile
}

// tilesUnder returns the tiles that the bounding box of shape touches.
func tilesUnder(shape Shape) tileRect {
	low, high := shape.bounds()
	return tileRect{TileAt(low), TileAt(high)}
}

// columns returns the columns, widened by margin on both sides, as the bits of a row.
func (r tileRect) columns(margin int) uint64 {
	const all = ^uint64(0)
	left, right := max(r.low.X-margin, 0), min(r.high.X+margin, MapTiles-1)
	return (all << uint(left)) & (all >> uint(MapTiles-1-right))
}

// A TileSet is a set of the map's tiles: one word to a row, with bit X for column X.
type TileSet [MapTiles]uint64

// Contains is false for a tile off the map.
func (s *TileSet) Contains(t Tile) bool {
	return t.isOnMap() && s[t.Y]>>uint(t.X)&1 == 1
}

// Insert ignores a tile off the map.
func (s *TileSet) Insert(t Tile) {
	if t.isOnMap() {
		s[t.Y] |= 1 << uint(t.X)
	}
}

// insertSight adds each tile whose offset from the nearest in from has dx² + dy² ≤ sight × (sight+1).
func (s *TileSet) insertSight(from tileRect, sight int) {
	for y, columns := from.low.Y, from.columns(sight); y <= from.high.Y; y++ {
		s[y] |= columns
	}
	for dx, dy := sight, 1; dy <= sight; dy++ {
		for dx*dx+dy*dy > sight*(sight+1) {
			dx--
		}
		columns := from.columns(dx)
		if y := from.low.Y - dy; y >= 0 {
			s[y] |= columns
		}
		if y := from.high.Y + dy; y < MapTiles {
			s[y] |= columns
		}
	}
}

func (s *TileSet) insertRect(r tileRect) { s.insertSight(r, 0) }

func (s *TileSet) containsAny(r tileRect) bool {
	var inAnyRow uint64
	for _, row := range s[r.low.Y : r.high.Y+1] {
		inAnyRow |= row
	}
	return inAnyRow&r.columns(0) != 0
}

func (s *TileSet) containsAll(r tileRect) bool {
	var missing uint64
	for _, row := range s[r.low.Y : r.high.Y+1] {
		missing |= ^row
	}
	return missing&r.columns(0) == 0
}
