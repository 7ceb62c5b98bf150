package arena

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestRngGivesTheTop31BitsOfSplitMix64(t *testing.T) {
	rng := NewRng(0)
	for _, want := range []uint32{0xe220a839, 0x6e789e6a, 0x06c45d18} {
		if got := rng.Uint32(); got>>1 != want>>1 {
			t.Errorf("got %#x, want %#x", got, want)
		}
	}
}

func TestWithinCoversItsRangeAndNoMore(t *testing.T) {
	rng := NewRng(7)
	var drawn []int
	for i := 0; i < 200; i++ {
		drawn = append(drawn, rng.Within(-1, 2))
	}
	slices.Sort(drawn)
	if got := slices.Compact(drawn); !slices.Equal(got, []int{-1, 0, 1, 2}) {
		t.Errorf("drew %v", got)
	}
}

func TestScannerSkipsAnyValue(t *testing.T) {
	for _, value := range []string{`null`, `-1.5e3`, `"a\"]\\"`, `[]`, `{"a": [true, {"b": "}"}]}`} {
		s := NewScanner([]byte(`[ ` + value + `, -42 ]`))
		s.BeginArray()
		raw, number := string(s.Raw()), s.Int()
		if raw != value || number != -42 || s.More() || s.Err() != nil {
			t.Errorf("%s: got %s, %d, %v", value, raw, number, s.Err())
		}
	}
}

func TestScannerReportsBrokenText(t *testing.T) {
	for _, text := range []string{``, `[`, `{"a`, `{"a\`, `{"a":1`, `{"a":1.5}`, `{"a":-}`, `{"a":"b"}`} {
		s := NewScanner([]byte(text))
		for s.BeginObject(); s.More(); s.Int() {
			s.Word()
		}
		if s.Err() == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestSketchWritesOnlyValidJSON(t *testing.T) {
	var sketch Sketch
	sketch.Line(1, 2, 3, math.NaN(), "")
	sketch.Circle(1, 2, math.Inf(1), "")
	sketch.Text(math.Inf(-1), 2, "lost", "")
	sketch.Text(-0.5, 1e30, "\"\\\n\x00\x1fé😀\xff", `"`)
	const want = `,"draw":[{"shape":"text","x":-0.5,"y":1e+30,` +
		`"text":"\"\\\u000a\u0000\u001fé😀` + "\ufffd" + `","color":"\""}]`
	if got := string(sketch.AppendField(nil)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

var errBadMessage = errors.New("bad message")

type echo struct{}

func (echo) Respond(message, answer []byte) ([]byte, error) {
	switch string(message) {
	case "end":
		return answer, nil
	case "bad":
		return answer, errBadMessage
	}
	return append(answer, message...), nil
}

func TestServeAnswersLinesOfAnyLengthUntilTheEnd(t *testing.T) {
	lines := strings.Repeat("x", 200_000) + "\nshort\n"
	var out strings.Builder
	if err := serve(echo{}, strings.NewReader(lines+"end\n"), &out); err != nil || out.String() != lines {
		t.Errorf("wrote %d bytes of %d, with error %v", out.Len(), len(lines), err)
	}
}

func TestServeStopsAtAnError(t *testing.T) {
	var out strings.Builder
	err := serve(echo{}, strings.NewReader("a\nbad\nb\n"), &out)
	if !errors.Is(err, errBadMessage) || out.String() != "a\n" {
		t.Errorf("wrote %q, with error %v", out.String(), err)
	}
}
