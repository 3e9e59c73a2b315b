// Package civil is arithmetic on the proleptic Gregorian calendar, and the ISO
// 8601 forms of dates and times. Days are counted as Python does: 0001-01-01 is 1.
package civil

// The range of Python's dates.
const (
	MinYear, MaxYear = 1, 9999
	MaxOrdinal       = 3652059
	UnixEpoch        = 719163 // the ordinal of 1970-01-01
	DaySeconds       = 86400
)

// IsLeap reports whether February of the year has 29 days.
func IsLeap(year int) bool { return year%4 == 0 && (year%100 != 0 || year%400 == 0) }

// MonthDays returns the length of a month.
func MonthDays(year, month int) int {
	if month == 2 && IsLeap(year) {
		return 29
	}
	return int("\x1f\x1c\x1f\x1e\x1f\x1e\x1f\x1f\x1e\x1f\x1e\x1f"[month-1])
}

// Both conversions count from a March one cycle before year 0, so that the leap
// day ends the year and nothing is negative.
const (
	cycleDays = 146097
	marchBase = cycleDays + 305
)

// Ordinal returns the number of a day, for any year after -400.
func Ordinal(year, month, day int) int {
	y, m := uint(year+400), uint(month)
	if m < 3 {
		y, m = y-1, m+12
	}
	return int(365*y+y/4-y/100+y/400+(153*(m-3)+2)/5) + day - 1 - marchBase
}

// FromOrdinal is the inverse of [Ordinal].
func FromOrdinal(ordinal int) (year, month, day int) {
	n := 4*uint(ordinal+marchBase) + 3
	century := n / cycleDays
	n = n%cycleDays | 3
	inYear := n % 1461 / 4
	m := (5*inYear + 2) / 153
	year, month, day = int(100*century+n/1461)-400, int(m)+3, int(inYear-(153*m+2)/5)+1
	if month > 12 {
		return year + 1, month - 12, day
	}
	return year, month, day
}

// Weekday returns 0 for a Monday and 6 for a Sunday.
func Weekday(ordinal int) int { return (ordinal + cycleDays + 6) % 7 }

// FirstISOMonday returns the day on which week 1 of the year starts.
func FirstISOMonday(year int) int {
	fourth := Ordinal(year, 1, 4)
	return fourth - Weekday(fourth)
}

// ISOWeeks returns how many weeks the ISO year has.
func ISOWeeks(year int) int { return (FirstISOMonday(year+1) - FirstISOMonday(year)) / 7 }

// ISOWeek returns the ISO year and week of a day.
func ISOWeek(ordinal int) (year, week int) {
	thursday := ordinal - Weekday(ordinal) + 3
	year, _, _ = FromOrdinal(thursday)
	return year, (thursday-Ordinal(year, 1, 1))/7 + 1
}

// Split divides n by a positive unit, rounding down.
func Split(n, unit int64) (whole, rest int64) {
	whole, rest = n/unit, n%unit
	if rest < 0 {
		return whole - 1, rest + unit
	}
	return whole, rest
}
