package orts

// Setup holds the game's constants, which a tournament may change. Distances are in points, from
// hull to hull.
type Setup struct {
	MaxTicks          int `json:"max_ticks"`
	StartingMinerals  int `json:"starting_minerals"`
	StartingWorkers   int `json:"starting_workers"`
	MaxUnits          int `json:"max_units"`    // Counting those in training.
	MiningTicks       int `json:"mining_ticks"` // For one mineral.
	MaxLoad           int `json:"max_load"`
	MinersPerPatch    int `json:"miners_per_patch"`
	MineReach         int `json:"mine_reach"`
	ReturnReach       int `json:"return_reach"`
	BuildReach        int `json:"build_reach"`
	ExtraClusters     int `json:"extra_clusters"`
	PatchesPerCluster int `json:"patches_per_cluster"`
	Sheep             int `json:"sheep"`
	// Stats is keyed by the kinds' names. [World.Stats] is the cheap way to read it.
	Stats map[string]Stats `json:"stats"`
}

// Stats says what one kind of object is like. Fields that do not apply to the kind are 0.
type Stats struct {
	Cost       int `json:"cost"`
	Radius     int `json:"radius"`
	Width      int `json:"width"`
	Height     int `json:"height"`
	HP         int `json:"hp"`
	Armor      int `json:"armor"`
	Speed      int `json:"speed"` // In points a tick.
	Sight      int `json:"sight"` // In tiles.
	Range      int `json:"range"`
	MinDamage  int `json:"min_damage"`
	MaxDamage  int `json:"max_damage"`
	Cooldown   int `json:"cooldown"`
	BuildTicks int `json:"build_ticks"`
	Amount     int `json:"amount"` // Minerals in a fresh patch.
}

// ShapeAt returns the outline of such an object with its centre at centre.
func (s *Stats) ShapeAt(centre Point) Shape {
	return Shape{centre, Point{s.Width / 2, s.Height / 2}, s.Radius}
}
