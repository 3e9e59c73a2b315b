// Package strftime formats a broken-down time as the GNU C library does in the
// C locale, with its flags and widths. Fields need not agree with each other,
// since Python programs can supply any.
package strftime

import (
	"strconv"
	"strings"
	"time"
)

// Fields is C's struct tm, but with the year, the month and the day of the year as people count them.
type Fields struct {
	Year, Month, Day     int
	Hour, Minute, Second int
	Weekday              time.Weekday
	YearDay              int
	Zone                 string
	Offset               int // seconds east of UTC
}

// FieldsOf breaks a time down.
func FieldsOf(t time.Time) Fields {
	f := Fields{Weekday: t.Weekday(), YearDay: t.YearDay()}
	year, month, day := t.Date()
	f.Year, f.Month, f.Day = year, int(month), day
	f.Hour, f.Minute, f.Second = t.Clock()
	f.Zone, f.Offset = t.Zone()
	return f
}

// maxWidth keeps a short format from asking for a huge result.
const maxWidth = 1024

// directive is what stands between a percent sign and its letter.
type directive struct {
	pad         byte // 0, '-', '_' or '0'
	upper, swap bool
	width       int
}

// Append adds the formatted time to out. A directive that it does not know is copied.
func Append(out []byte, format string, f *Fields) []byte {
	for {
		for ; format != "" && format[0] != '%'; format = format[1:] {
			out = append(out, format[0])
		}
		if format == "" {
			return out
		}
		rest := format[1:]
		d, n := parseDirective(rest)
		known := false
		if n < len(rest) && d.width <= maxWidth {
			out, known = d.expand(out, rest[n], f)
			n++
		}
		if !known {
			out = append(append(out, '%'), rest[:n]...)
		}
		format = rest[n:]
	}
}

func parseDirective(s string) (d directive, n int) {
	for ; n < len(s) && s[n]|0x20-'a' >= 26 && strings.IndexByte("-_0^#", s[n]) >= 0; n++ {
		switch s[n] {
		case '^':
			d.upper = true
		case '#':
			d.swap = true
		default:
			d.pad = s[n]
		}
	}
	for ; n < len(s) && '0' <= s[n] && s[n] <= '9'; n++ {
		d.width = min(d.width*10+int(s[n]-'0'), maxWidth+1)
	}
	if n < len(s) && (s[n] == 'E' || s[n] == 'O') {
		n++
	}
	return d, n
}

func (d directive) expand(out []byte, letter byte, f *Fields) ([]byte, bool) {
	if value, digits, pad := numeric(letter, f); digits == 2 && d == (directive{}) && pad == '0' && uint(value) < 100 {
		return append(out, '0'+byte(value/10), '0'+byte(value%10)), true
	} else if digits > 0 {
		return d.appendNumber(out, value, digits, pad), true
	}
	var text string
	swap := strings.ToUpper
	switch letter {
	case 'a':
		text = f.Weekday.String()[:3]
	case 'A':
		text = f.Weekday.String()
	case 'b', 'h':
		text = time.Month(f.Month).String()[:3]
	case 'B':
		text = time.Month(f.Month).String()
	case 'p':
		text, swap = [...]string{"AM", "PM"}[f.Hour/12%2], strings.ToLower
	case 'P':
		text, d.upper, d.swap = [...]string{"am", "pm"}[f.Hour/12%2], false, false
	case 'Z':
		text, swap = f.Zone, strings.ToLower
	case 'z':
		sign, minutes := byte('+'), f.Offset/60
		if f.Offset < 0 {
			sign, minutes = '-', -minutes
		}
		return d.appendNumber(append(out, sign), minutes/60*100+minutes%60, 4, '0'), true
	default:
		if text = compound(letter); text == "" {
			return out, false
		}
		if d.swap = false; len(text) > 1 {
			text = string(Append(nil, text, f))
		}
	}
	if d.swap {
		text = swap(text)
	} else if d.upper {
		text = strings.ToUpper(text)
	}
	return append(appendFill(out, d.pad, d.width-len(text)), text...), true
}

// compound returns the format, or the one character, that a letter stands for.
func compound(letter byte) string {
	switch letter {
	case 'c':
		return "%a %b %e %H:%M:%S %Y"
	case 'D', 'x':
		return "%m/%d/%y"
	case 'F':
		return "%Y-%m-%d"
	case 'r':
		return "%I:%M:%S %p"
	case 'R':
		return "%H:%M"
	case 'T', 'X':
		return "%H:%M:%S"
	case 'n':
		return "\n"
	case 't':
		return "\t"
	case '%':
		return "%"
	}
	return ""
}

// numeric returns the number that a letter stands for, with its usual width and padding.
func numeric(letter byte, f *Fields) (value, digits int, pad byte) {
	sinceMonday := (int(f.Weekday) + 6) % 7
	switch letter {
	case 'C':
		return (f.Year - yearOfCentury(f.Year)) / 100, 1, '0'
	case 'd':
		return f.Day, 2, '0'
	case 'e':
		return f.Day, 2, '_'
	case 'G':
		year, _ := isoWeek(f)
		return year, 1, '0'
	case 'g':
		year, _ := isoWeek(f)
		return yearOfCentury(year), 2, '0'
	case 'H':
		return f.Hour, 2, '0'
	case 'I':
		return (f.Hour+11)%12 + 1, 2, '0'
	case 'j':
		return f.YearDay, 3, '0'
	case 'k':
		return f.Hour, 2, '_'
	case 'l':
		return (f.Hour+11)%12 + 1, 2, '_'
	case 'm':
		return f.Month, 2, '0'
	case 'M':
		return f.Minute, 2, '0'
	case 's':
		return int(f.In(time.UTC).Unix()) - f.Offset, 1, '_'
	case 'S':
		return f.Second, 2, '0'
	case 'u':
		return sinceMonday + 1, 1, '0'
	case 'U':
		return (f.YearDay + 6 - int(f.Weekday)) / 7, 2, '0'
	case 'V':
		_, week := isoWeek(f)
		return week, 2, '0'
	case 'w':
		return int(f.Weekday), 1, '0'
	case 'W':
		return (f.YearDay + 6 - sinceMonday) / 7, 2, '0'
	case 'y':
		return yearOfCentury(f.Year), 2, '0'
	case 'Y':
		return f.Year, 1, '0'
	}
	return 0, 0, 0
}

// In returns the moment at which the clocks of zone show the date and time of f.
func (f *Fields) In(zone *time.Location) time.Time {
	return time.Date(f.Year, time.Month(f.Month), f.Day, f.Hour, f.Minute, f.Second, 0, zone)
}

func yearOfCentury(year int) int { return (year%100 + 100) % 100 }

// isoWeek goes by the Thursday of the week, which decides the year that it belongs to.
func isoWeek(f *Fields) (year, week int) {
	thursday := time.Date(f.Year, 1, f.YearDay+3-(int(f.Weekday)+6)%7, 0, 0, 0, 0, time.UTC)
	return thursday.Year(), (thursday.YearDay() + 6) / 7
}

func (d directive) appendNumber(out []byte, value, digits int, pad byte) []byte {
	if d.pad != 0 {
		pad = d.pad
	}
	if pad == '-' {
		digits = 0
	}
	text := strconv.Itoa(value)
	missing := max(digits, d.width) - len(text)
	if value < 0 && pad == '0' {
		out, text = append(out, '-'), text[1:]
	}
	return append(appendFill(out, pad, missing), text...)
}

func appendFill(out []byte, pad byte, n int) []byte {
	if pad != '0' {
		pad = ' '
	}
	for range n {
		out = append(out, pad)
	}
	return out
}
