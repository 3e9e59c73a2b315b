// Package strptime reads a date and a time from text by a format, as Python's
// strptime does in the C locale. Its errors carry Python's messages.
package strptime

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/civil"
	"github.com/pitu/pitu/internal/quote"
	"github.com/pitu/pitu/internal/wtf8"
)

// Result is what the text said, with defaults and what follows from the rest filled in.
type Result struct {
	Year, Month, Day            int
	Hour, Minute, Second, Micro int
	Weekday, YearDay            int // from Monday as 0; from 1
	DST                         int // 1 or 0 as the zone's name tells, or else -1
	Zone                        string
	HasOffset                   bool
	Offset                      int64 // in microseconds east of UTC
	DayWithoutYear              bool  // which cannot be right for 29 February
}

// RepeatError says that a format has a directive twice.
type RepeatError byte

func (e RepeatError) Error() string { return fmt.Sprintf("redefinition of group name '%c'", byte(e)) }

// letters is a set of directives.
type letters uint64

func (s letters) has(oneOf string) bool {
	for _, c := range []byte(oneOf) {
		if s>>(c-'A')&1 != 0 {
			return true
		}
	}
	return false
}

// prepare checks a format, and spells out the directives that stand for several.
func prepare(format string) (_ string, used letters, err error) {
	original := format
	for i := 0; i < len(format); i++ {
		if format[i] != '%' {
			continue
		}
		if i++; i == len(format) {
			return "", 0, fmt.Errorf("stray %% in format '%s'", original)
		}
		switch c := format[i]; c {
		case '%':
		case 'c':
			format, i = format[:i]+"a %b %d %H:%M:%S %Y"+format[i+1:], i-2
		case 'x':
			format, i = format[:i]+"m/%d/%y"+format[i+1:], i-2
		case 'X':
			format, i = format[:i]+"H:%M:%S"+format[i+1:], i-2
		default:
			if _, most, _, _ := numbers(c); most == 0 && !strings.Contains("aAbBpzZ", format[i:i+1]) {
				r, _ := wtf8.DecodeRune(format[i:])
				if r == ' ' {
					r = '%'
				}
				return "", 0, fmt.Errorf("'%s' is a bad directive in format '%s'", wtf8.FromRune(r), original)
			}
			if used.has(format[i : i+1]) {
				return "", 0, RepeatError(c)
			}
			used |= 1 << (c - 'A')
		}
	}
	return format, used, nil
}

// Parse reads text by a format. localNames gives the names of the local zone in
// winter and in summer, which %Z accepts beside UTC and GMT.
func Parse(text, format string, localNames func() (standard, summer string)) (Result, error) {
	r := Result{Year: 1900, Month: 1, Day: 1, Weekday: -1, DST: -1}
	plain, used, err := prepare(format)
	if err != nil {
		return r, err
	}
	r.DayWithoutYear = used.has("d") && !used.has("yYG")
	var m matcher
	var standard, summer string
	if m.order = make([]byte, 0, 16); used.has("Z") {
		standard, summer = localNames()
		m.zones = []string{"utc", "gmt", standard, summer}
		slices.SortStableFunc(m.zones, func(a, b string) int { return len(b) - len(a) })
	}
	if !m.match(plain, text) {
		return r, fmt.Errorf("time data %s does not match format %s", quote.Str(text), quote.Str(format))
	}
	if m.rest != "" {
		return r, errors.New("unconverted data remains: " + m.rest)
	}
	for _, letter := range slices.Backward(m.order) {
		if err := r.set(letter, &m); err != nil {
			return r, err
		}
	}
	if used.has("Z") {
		if r.DST = 0; summer != standard && strings.EqualFold(r.Zone, summer) {
			r.DST = 1
		}
	}
	return r, r.complete(used, &m)
}

func (r *Result) set(letter byte, m *matcher) error {
	found := m.found[letter-'A']
	switch n := found.n; letter {
	case 'Y':
		r.Year = n
	case 'y':
		r.Year = 1969 + (n+31)%100
	case 'm':
		r.Month = n
	case 'b', 'B':
		r.Month = n + 1
	case 'd':
		r.Day = n
	case 'H':
		r.Hour = n
	case 'I':
		r.Hour = n%12 + 12*m.found['p'-'A'].n
	case 'M':
		r.Minute = n
	case 'S':
		r.Second = n
	case 'f':
		r.Micro = n
		for range 6 - len(found.text) {
			r.Micro *= 10
		}
	case 'a', 'A':
		r.Weekday = n
	case 'w', 'u':
		r.Weekday = (n + 6) % 7
	case 'j':
		r.YearDay = n
	case 'Z':
		r.Zone = found.text
	case 'z':
		return r.setOffset(found.text)
	}
	return nil
}

func (r *Result) setOffset(text string) error {
	c, ok := civil.ParseTime("00" + text)
	switch r.HasOffset, r.Offset = true, c.Offset; {
	case ok:
		return nil
	case text[3] == ':':
		return message("Inconsistent use of : in " + text)
	}
	return errors.New("invalid literal for int() with base 10: " + quote.Str(text[5:7]))
}

// message is an error whose text is a sentence of Python's.
type message string

func (m message) Error() string { return string(m) }

// complete works the date out from a week or a day of the year, or those from the date.
func (r *Result) complete(used letters, m *matcher) error {
	number := func(letter byte) int { return m.found[letter-'A'].n }
	const weekdayHint = "a weekday directive ('%A', '%a', '%w', or '%u')."
	switch isoYear, isoWeek := used.has("G"), used.has("V"); {
	case isoYear && used.has("j"):
		return message("Day of the year directive '%j' is not compatible with ISO year directive '%G'. Use '%Y' instead.")
	case isoYear && (!isoWeek || r.Weekday < 0):
		return message("ISO year directive '%G' must be used with the ISO week directive '%V' and " + weekdayHint)
	case isoWeek && !isoYear && (!used.has("yY") || r.Weekday < 0):
		return message("ISO week directive '%V' must be used with the ISO year directive '%G' and " + weekdayHint)
	case isoWeek && !isoYear:
		return message("ISO week directive '%V' is incompatible with the year directive '%Y'. Use the ISO year '%G' instead.")
	}
	year := r.Year
	leapDayAlone := !used.has("yY") && r.Month == 2 && r.Day == 29
	if leapDayAlone {
		year = 1904
	}
	newYear, day := civil.Ordinal(year, 1, 1), 0
	switch {
	case used.has("j"):
		day = newYear + r.YearDay - 1
	case r.Weekday >= 0 && used.has("UW"):
		week, shift := number('W'), 0
		if used.has("U") {
			week, shift = number('U'), 1
		}
		// Week 0 is the one that holds 1 January.
		intoWeek := (civil.Weekday(newYear) + shift) % 7
		day = newYear - intoWeek + (r.Weekday+shift)%7 + 7*week
		if intoWeek == 0 && week > 0 {
			day -= 7
		}
	case used.has("G"):
		year = number('G')
		if week := number('V'); week < 1 || week > civil.ISOWeeks(year) {
			return message("Invalid week: " + strconv.Itoa(week))
		}
		day = civil.FirstISOMonday(year) + 7*(number('V')-1) + r.Weekday
	case r.Day > civil.MonthDays(year, r.Month):
		return message("day is out of range for month")
	default:
		day = civil.Ordinal(year, r.Month, r.Day)
	}
	if year >= civil.MinYear {
		year, r.Month, r.Day = civil.FromOrdinal(day)
	}
	if year < civil.MinYear || year > civil.MaxYear {
		return fmt.Errorf("year %d is out of range", year)
	}
	if !used.has("j") {
		r.YearDay = day - civil.Ordinal(year, 1, 1) + 1
	}
	if r.Weekday < 0 {
		r.Weekday = civil.Weekday(day)
	}
	if !leapDayAlone {
		r.Year = year
	}
	return nil
}
