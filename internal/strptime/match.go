package strptime

import (
	"strings"

	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// A matcher finds the text that each directive of a format stands for. A number
// takes as many digits as it can, and gives some back if the rest then fails.
type matcher struct {
	zones []string
	found ['z' - 'A' + 1]capture
	order []byte // the directives that matched, last first
	rest  string
}

type capture struct {
	text string
	n    int // the number, or the index of the name
}

// numbers gives each numeric directive's count of digits and its range.
func numbers(letter byte) (fewest, most, low, high int) {
	switch letter {
	case 'd':
		return 1, 2, 1, 31
	case 'f':
		return 1, 6, 0, 999999
	case 'H':
		return 1, 2, 0, 23
	case 'I', 'm':
		return 1, 2, 1, 12
	case 'G', 'Y':
		return 4, 4, 0, 9999
	case 'j':
		return 1, 3, 1, 366
	case 'M':
		return 1, 2, 0, 59
	case 'S':
		return 1, 2, 0, 61
	case 'U', 'W', 'V':
		return 1, 2, 0, 53
	case 'w':
		return 1, 1, 0, 6
	case 'u':
		return 1, 1, 1, 7
	case 'y':
		return 2, 2, 0, 99
	}
	return 0, 0, 0, 0
}

var (
	weekdays = []string{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}
	months   = []string{"january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december"}
	halves   = []string{"am", "pm"}
)

// match reports whether a start of text fits the format, which has been checked.
// It recurs once for each directive, and none may come twice.
func (m *matcher) match(format, text string) bool {
	for format != "" {
		if format[0] == '%' {
			if format = format[1:]; format[0] != '%' {
				return m.directive(format[0], format[1:], text)
			}
		}
		if after := skipSpace(format); len(after) < len(format) {
			rest := skipSpace(text)
			if len(rest) == len(text) {
				return false
			}
			format, text = after, rest
			continue
		}
		if text == "" {
			return false
		}
		want, n := wtf8.DecodeRune(format)
		got, size := wtf8.DecodeRune(text)
		if got != want && ucd.ToLower(got) != ucd.ToLower(want) {
			return false
		}
		format, text = format[n:], text[size:]
	}
	m.rest = text
	return true
}

func skipSpace(s string) string {
	for s != "" {
		r, size := wtf8.DecodeRune(s)
		if !ucd.IsSpace(r) {
			break
		}
		s = s[size:]
	}
	return s
}

// take tries size bytes of text as the directive's.
func (m *matcher) take(letter byte, n, size int, format, text string) bool {
	if !m.match(format, text[size:]) {
		return false
	}
	m.found[letter-'A'], m.order = capture{text[:size], n}, append(m.order, letter)
	return true
}

func (m *matcher) directive(letter byte, format, text string) bool {
	switch letter {
	case 'a', 'A':
		return m.name(letter, weekdays, format, text)
	case 'b', 'B':
		return m.name(letter, months, format, text)
	case 'p':
		return m.name(letter, halves, format, text)
	case 'Z':
		return m.name(letter, m.zones, format, text)
	case 'z':
		return m.offset(format, text)
	}
	fewest, most, low, high := numbers(letter)
	var values, ends [7]int
	count := 0
	for count < most && ends[count] < len(text) {
		r, size := wtf8.DecodeRune(text[ends[count]:])
		digit := int(r - '0')
		if r >= 0x80 && letter != 'f' {
			digit = ucd.Decimal(r)
		}
		if digit < 0 || digit > 9 {
			break
		}
		values[count+1], ends[count+1] = values[count]*10+digit, ends[count]+size
		count++
	}
	for ; count >= fewest; count-- {
		n := values[count]
		if n >= low && n <= high && (letter != 'V' || n > 0 || count == 1) && m.take(letter, n, ends[count], format, text) {
			return true
		}
	}
	return letter == 'd' && len(text) > 1 && text[0] == ' ' && text[1]-'1' < 9 && m.take(letter, int(text[1]-'0'), 2, format, text)
}

func (m *matcher) name(letter byte, names []string, format, text string) bool {
	for i, name := range names {
		if letter == 'a' || letter == 'b' {
			name = name[:3]
		}
		if len(text) >= len(name) && strings.EqualFold(text[:len(name)], name) && m.take(letter, i, len(name), format, text) {
			return true
		}
	}
	return false
}

// offset matches Z, or +HH[:]MM with perhaps seconds and a fraction.
func (m *matcher) offset(format, text string) bool {
	isDigit := func(i int) bool { return i < len(text) && text[i]-'0' <= 9 }
	sixtieths := func(i int) int {
		if i < len(text) && text[i] == ':' {
			i++
		}
		if isDigit(i) && text[i] < '6' && isDigit(i+1) {
			return i + 2
		}
		return 0
	}
	if strings.HasPrefix(text, "Z") {
		return m.take('z', 0, 1, format, text)
	}
	if !isDigit(1) || !isDigit(2) || text[0] != '+' && text[0] != '-' {
		return false
	}
	minutes := sixtieths(3)
	if minutes == 0 {
		return false
	}
	if seconds := sixtieths(minutes); seconds > 0 {
		end := seconds + 1
		for end < seconds+7 && isDigit(end) && text[seconds] == '.' {
			end++
		}
		for ; end > seconds+1; end-- {
			if m.take('z', 0, end, format, text) {
				return true
			}
		}
		if m.take('z', 0, seconds, format, text) {
			return true
		}
	}
	return m.take('z', 0, minutes, format, text)
}
