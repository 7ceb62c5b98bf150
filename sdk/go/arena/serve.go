// Package arena holds what a bot needs for any game: the run loop, a log, random numbers and a
// cheap way to read JSON.
package arena

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math"
	"os"
)

// Start is the host's first message. Setup holds the game's own constants.
type Start[Setup any] struct {
	Protocol int    `json:"protocol"`
	Game     string `json:"game"`
	Seat     int    `json:"seat"`
	Seats    int    `json:"seats"`
	Seed     uint64 `json:"seed"`
	Limits   Limits `json:"limits"`
	Setup    Setup  `json:"setup"`
}

// Limits says what the sandbox allows.
type Limits struct {
	FuelPerTick    int64 `json:"fuel_per_tick"`
	FuelAtStart    int64 `json:"fuel_at_start"`
	MaxMissedTicks int   `json:"max_missed_ticks"`
	MemoryMB       int   `json:"memory_mb"`
	AnswerBytes    int   `json:"answer_bytes"`
	LogBytes       int   `json:"log_bytes"`
}

// A Session is a bot's side of one game, as a function from lines to lines.
type Session interface {
	// Respond appends the answer to message to the empty slice answer, with no line ending.
	// It appends nothing for "end". Both slices are reused for the next message.
	Respond(message, answer []byte) ([]byte, error)
}

// Serve answers the host until stdin ends. It panics if a message cannot be read.
func Serve(session Session) {
	if err := serve(session, io.MultiReader(bytes.NewReader(firstLine()), stdin), os.Stdout); err != nil {
		panic(err)
	}
}

func serve(session Session, in io.Reader, out io.Writer) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, 1<<16), math.MaxInt)
	var answer []byte
	for lines.Scan() {
		noteMessage()
		var err error
		if answer, err = session.Respond(lines.Bytes(), answer[:0]); err != nil {
			return fmt.Errorf("cannot read the host's message: %w", err)
		}
		if len(answer) > 0 {
			answer = append(answer, '\n')
			if _, err := out.Write(answer); err != nil {
				return err
			}
		}
	}
	return lines.Err()
}

// Logf writes a line to the bot's log, which is stderr. Stdout belongs to the protocol.
func Logf(format string, arguments ...any) {
	fmt.Fprintln(os.Stderr, fmt.Sprintf(format, arguments...))
}
