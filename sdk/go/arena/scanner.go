package arena

import "fmt"

// A Scanner reads the host's JSON in place, for a fraction of the fuel of encoding/json and with
// no garbage. It trusts the host to put commas and colons where they belong.
//
//	for s.BeginObject(); s.More(); {
//		switch string(s.Word()) {
//		case "tick":
//			tick = s.Int()
//		default:
//			s.Raw()
//		}
//	}
//
// After an error all loops end and all values are zero, so one check of Err at the end is enough.
type Scanner struct {
	text []byte
	at   int
	err  error
}

// NewScanner returns a scanner at the start of text.
func NewScanner(text []byte) *Scanner {
	return &Scanner{text: text}
}

// Err returns the first error met.
func (s *Scanner) Err() error { return s.err }

// BeginObject steps into an object. Read each key with Word, and then its value.
func (s *Scanner) BeginObject() { s.expect('{', "an object") }

// BeginArray steps into an array.
func (s *Scanner) BeginArray() { s.expect('[', "an array") }

// More reports whether the current object or array has another entry, and steps out of it if not.
func (s *Scanner) More() bool {
	switch s.peek() {
	case ']', '}':
		s.at++
		return false
	case 0:
		s.fail("a closing bracket")
		return false
	}
	return true
}

// End skips what is left of the current object or array, and steps out of it.
func (s *Scanner) End() {
	for s.More() {
		s.Raw()
	}
}

// Int reads a whole number.
func (s *Scanner) Int() int {
	sign := 1
	if s.peek() == '-' {
		sign = -1
		s.at++
	}
	text, at, value := s.text, s.at, 0
	for ; at < len(text) && text[at]-'0' <= 9; at++ {
		value = value*10 + int(text[at]-'0')
	}
	if at == s.at || at < len(text) && !endsLiteral(text[at]) {
		s.fail("a whole number")
		return 0
	}
	s.at = at
	return sign * value
}

// Word reads a string and leaves its escapes as they are, which suits keys and names.
// It reads null as an empty word.
func (s *Scanner) Word() []byte {
	if s.peek() == 'n' {
		s.Raw()
		return nil
	}
	s.expect('"', "a string")
	text, start := s.text, s.at
	for at := start; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			s.at = at + 1
			return text[start:at]
		}
	}
	s.fail("a closing quote")
	return nil
}

// Raw skips a value of any type and returns its text, which encoding/json can read.
func (s *Scanner) Raw() []byte {
	first := s.peek()
	start := s.at
	switch first {
	case '"':
		s.Word()
	case '{', '[':
		s.at++
		s.End()
	case 0, '}', ']':
		s.fail("a value")
	default:
		for s.at++; s.at < len(s.text) && !endsLiteral(s.text[s.at]); {
			s.at++
		}
	}
	return s.text[start:s.at]
}

// peek moves to the next token and returns its first byte, or 0 at the end.
func (s *Scanner) peek() byte {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c > ' ' && c != ',' && c != ':' {
			return c
		}
	}
	return 0
}

func (s *Scanner) expect(first byte, what string) {
	if s.peek() == first {
		s.at++
	} else {
		s.fail(what)
	}
}

func (s *Scanner) fail(expected string) {
	if s.err == nil {
		s.err = fmt.Errorf("expected %s at byte %d", expected, s.at)
	}
	s.at = len(s.text)
}

func endsLiteral(c byte) bool {
	return c == ',' || c == ']' || c == '}' || c <= ' '
}
