package arena

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"sync"
)

var stdin = bufio.NewReaderSize(os.Stdin, 1<<16)

// firstLine is kept so that a bot can ask about the start message at any time.
var firstLine = sync.OnceValue(func() []byte {
	line, _ := stdin.ReadBytes('\n')
	noteMessage()
	return line
})

type startFields struct {
	Limits Limits
	Params map[string]json.RawMessage
}

var startMessage = sync.OnceValue(func() (fields startFields) {
	// Serve reports a message that cannot be read.
	_ = json.Unmarshal(firstLine(), &fields)
	return fields
})

// Param gives the parameter key that the bot was given, as in "bot.wasm,depth=3", or else fallback.
// It panics if the parameter is not a T.
func Param[T any](key string, fallback T) T {
	text, isGiven := startMessage().Params[key]
	if !isGiven {
		return fallback
	}
	var value T
	if err := json.Unmarshal(text, &value); err != nil {
		panic(fmt.Errorf("the parameter %s is %s: %w", key, text, err))
	}
	return value
}
