package arena

//go:wasmimport arena fuel_left
func hostFuelLeft() int64

// FuelLeft gives the fuel that the bot may still use before it is paused and misses this tick.
func FuelLeft() int64 {
	return hostFuelLeft()
}

func noteMessage() {}
