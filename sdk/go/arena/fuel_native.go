//go:build !wasip1

package arena

import "time"

var (
	lastMessageAt time.Time
	messagesRead  int
)

// FuelLeft gives the fuel that the bot may still use before it is paused and misses this tick.
// Natively it is an estimate, which counts one unit for each nanosecond since the last message.
func FuelLeft() int64 {
	limits := startMessage().Limits
	allowance := limits.FuelAtStart
	// The first message is counted twice: when it is read, and when it is served.
	if messagesRead > 2 {
		allowance = limits.FuelPerTick
	}
	return max(0, allowance-time.Since(lastMessageAt).Nanoseconds())
}

func noteMessage() {
	lastMessageAt = time.Now()
	messagesRead++
}
