package arena

import (
	"math"
	"strconv"
	"unicode/utf8"
)

// A Sketch collects the shapes of one answer, which the replay viewer shows to the bot's author
// until the next. The zero value is empty.
//
// A color is a CSS colour, such as "red" or "#f80", or "" for the seat's. A shape with a NaN or
// infinite number is left out.
type Sketch struct {
	shapes []byte // JSON objects with commas between them.
}

// Line adds a line from (x, y) to (x2, y2).
func (s *Sketch) Line(x, y, x2, y2 float64, color string) {
	if areFinite(x, y, x2, y2) {
		s.begin("line", x, y)
		s.number(`,"x2":`, x2)
		s.number(`,"y2":`, y2)
		s.end(color)
	}
}

// Circle adds a circle centred on (x, y).
func (s *Sketch) Circle(x, y, radius float64, color string) {
	if areFinite(x, y, radius) {
		s.begin("circle", x, y)
		s.number(`,"radius":`, radius)
		s.end(color)
	}
}

// Text adds text centred on (x, y).
func (s *Sketch) Text(x, y float64, text, color string) {
	if areFinite(x, y) {
		s.begin("text", x, y)
		s.quote(`,"text":`, text)
		s.end(color)
	}
}

// Reset removes the shapes, and keeps their memory for the next answer.
func (s *Sketch) Reset() { s.shapes = s.shapes[:0] }

// AppendField appends `,"draw":[...]` to an unfinished answer, or nothing if there are no shapes.
func (s *Sketch) AppendField(answer []byte) []byte {
	if len(s.shapes) == 0 {
		return answer
	}
	return append(append(append(answer, `,"draw":[`...), s.shapes...), ']')
}

func (s *Sketch) begin(shape string, x, y float64) {
	if len(s.shapes) > 0 {
		s.shapes = append(s.shapes, ',')
	}
	s.quote(`{"shape":`, shape)
	s.number(`,"x":`, x)
	s.number(`,"y":`, y)
}

func (s *Sketch) end(color string) {
	if color != "" {
		s.quote(`,"color":`, color)
	}
	s.shapes = append(s.shapes, '}')
}

func (s *Sketch) number(prefix string, number float64) {
	s.shapes = strconv.AppendFloat(append(s.shapes, prefix...), number, 'g', -1, 64)
}

// quote is written out because strconv's escapes are not JSON, and encoding/json costs much fuel.
func (s *Sketch) quote(prefix, text string) {
	const hex = "0123456789abcdef"
	out := append(append(s.shapes, prefix...), '"')
	for _, char := range text { // A byte that is not UTF-8 comes as U+FFFD.
		switch {
		case char < ' ':
			out = append(out, '\\', 'u', '0', '0', hex[char>>4], hex[char&15])
		case char == '"' || char == '\\':
			out = append(out, '\\', byte(char))
		default:
			out = utf8.AppendRune(out, char)
		}
	}
	s.shapes = append(out, '"')
}

func areFinite(numbers ...float64) bool {
	for _, number := range numbers {
		if math.IsNaN(number) || math.IsInf(number, 0) {
			return false
		}
	}
	return true
}
