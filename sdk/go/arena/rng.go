package arena

// Rng is a small random generator (SplitMix64) that gives the same numbers natively and in wasm.
type Rng struct {
	state uint64
}

// NewRng returns a generator for seed.
func NewRng(seed uint64) *Rng {
	return &Rng{seed}
}

// Uint32 returns the next 32 bits.
func (r *Rng) Uint32() uint32 {
	r.state += 0x9e3779b97f4a7c15
	word := (r.state ^ r.state>>30) * 0xbf58476d1ce4e5b9
	return uint32((word ^ word>>27) * 0x94d049bb133111eb >> 32)
}

// Below returns a number from 0 to bound-1, or 0 if bound is.
func (r *Rng) Below(bound int) int {
	return int(uint64(r.Uint32()) * uint64(bound) >> 32)
}

// Within returns a number from low to high, both included.
func (r *Rng) Within(low, high int) int {
	return low + r.Below(high-low+1)
}
