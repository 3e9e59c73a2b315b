package civil

import (
	"strings"

	"github.com/pitu/pitu/internal/wtf8"
)

// ISOTime is a time of day as it was written. Nothing has checked its ranges.
type ISOTime struct {
	Hour, Minute, Second, Micro int
	HasOffset                   bool
	Offset                      int64 // in microseconds east of UTC
}

// digits reads exactly n digits from the start of s.
func digits(s string, n int) (value int, rest string, ok bool) {
	if len(s) < n {
		return 0, s, false
	}
	for _, c := range []byte(s[:n]) {
		if c-'0' > 9 {
			return 0, s, false
		}
		value = value*10 + int(c-'0')
	}
	return value, s[n:], true
}

// ParseDate reads a calendar date or a week date, with or without hyphens. Only a
// week date's ranges are checked.
func ParseDate(s string) (year, month, day int, ok bool) {
	if year, s, ok = digits(s, 4); !ok {
		return
	}
	s, hyphens := strings.CutPrefix(s, "-")
	s, byWeek := strings.CutPrefix(s, "W")
	if month, s, ok = digits(s, 2); !ok {
		return
	}
	width := 2
	if byWeek {
		width = 1
	}
	if day = 1; s != "" || !byWeek {
		if hyphens {
			if s, ok = strings.CutPrefix(s, "-"); !ok {
				return
			}
		}
		if day, s, ok = digits(s, width); !ok || s != "" {
			return 0, 0, 0, false
		}
	}
	if byWeek {
		if year < MinYear || month < 1 || month > ISOWeeks(year) || day < 1 || day > 7 {
			return 0, 0, 0, false
		}
		year, month, day = FromOrdinal(FirstISOMonday(year) + 7*(month-1) + day - 1)
	}
	return year, month, day, true
}

// parseClock reads HH[:MM[:SS]][.ffffff], with or without the colons.
func parseClock(s string) (c ISOTime, ok bool) {
	colons := len(s) > 2 && s[2] == ':'
	var parts [3]int
	for i := range parts {
		if i > 0 && colons {
			if s, ok = strings.CutPrefix(s, ":"); !ok {
				return c, false
			}
		}
		if parts[i], s, ok = digits(s, 2); !ok {
			return c, false
		}
		if s == "" || s[0] == '.' || s[0] == ',' {
			break
		}
	}
	c = ISOTime{Hour: parts[0], Minute: parts[1], Second: parts[2]}
	if s == "" {
		return c, true
	}
	if len(s) < 2 || s[0] != '.' && s[0] != ',' {
		return c, false
	}
	scale := 100000
	for _, d := range []byte(s[1:]) {
		if d-'0' > 9 {
			return c, false
		}
		c.Micro, scale = c.Micro+scale*int(d-'0'), scale/10
	}
	return c, true
}

// ParseTime reads a time of day, and an offset from UTC if one follows.
func ParseTime(s string) (c ISOTime, ok bool) {
	end := 0
	for end < len(s) && s[end] != 'Z' && s[end] != '+' && s[end] != '-' {
		end++
	}
	if c, ok = parseClock(s[:end]); !ok || end == len(s) {
		return c, ok
	}
	if c.HasOffset = true; s[end] == 'Z' {
		return c, end+1 == len(s)
	}
	z, ok := parseClock(s[end+1:])
	if c.Offset = int64(z.Hour*3600+z.Minute*60+z.Second)*1e6 + int64(z.Micro); s[end] == '-' {
		c.Offset = -c.Offset
	}
	return c, ok
}

// CutDate parts a date from the time that follows it. Any one character may stand
// between them, even a digit, so after a week its place is told from what is left.
func CutDate(s string) (date, time string, hasTime bool) {
	isDigit := func(i int) bool { return i < len(s) && s[i]-'0' <= 9 }
	n := 8
	switch {
	case len(s) <= 8:
		return s, "", false
	case s[4] == '-' && s[5] == 'W':
		if s[8] == '-' && !isDigit(10) {
			n = 10
		}
	case s[4] == '-':
		n = 10
	case s[4] == 'W':
		for n = 7; isDigit(n); {
			n++
		}
		if n > 8 {
			n = 7 + n%2
		}
	}
	if n >= len(s) {
		return s, "", false
	}
	_, size := wtf8.DecodeRune(s[n:])
	return s[:n], s[n+size:], true
}

// AppendPair adds a number below 100 as two digits.
func AppendPair(out []byte, n int) []byte { return append(out, byte('0'+n/10), byte('0'+n%10)) }

// AppendMicros adds a point and six digits.
func AppendMicros(out []byte, n int) []byte {
	return AppendPair(AppendPair(AppendPair(append(out, '.'), n/10000), n/100%100), n%100)
}

// AppendOffset adds an offset in microseconds, of under a day, as +HH:MM[:SS[.ffffff]].
func AppendOffset(out []byte, offset int64, colon string) []byte {
	sign := byte('+')
	if offset < 0 {
		sign, offset = '-', -offset
	}
	seconds, micros := int(offset/1e6), int(offset%1e6)
	out = AppendPair(append(AppendPair(append(out, sign), seconds/3600), colon...), seconds/60%60)
	if seconds%60 != 0 || micros != 0 {
		out = AppendPair(append(out, colon...), seconds%60)
	}
	if micros != 0 {
		out = AppendMicros(out, micros)
	}
	return out
}

// ParseUsual reads the six numbers of the form 2024-03-05T09:30:00, where a space may stand for the T.
func ParseUsual(s string) (numbers [6]int, ok bool) {
	if len(s) != 19 || s[4] != '-' || s[7] != '-' || s[10] != 'T' && s[10] != ' ' || s[13] != ':' || s[16] != ':' {
		return numbers, false
	}
	var highest byte
	pair := func(at int) int {
		tens, units := s[at]-'0', s[at+1]-'0'
		highest = max(highest, tens, units)
		return 10*int(tens) + int(units)
	}
	numbers = [6]int{100*pair(0) + pair(2), pair(5), pair(8), pair(11), pair(14), pair(17)}
	return numbers, highest <= 9
}
