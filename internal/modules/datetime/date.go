package datetime

import (
	"cmp"
	"fmt"

	"github.com/pitu/pitu/internal/civil"
	"github.com/pitu/pitu/internal/object"
)

// day is a place in the calendar.
type day struct {
	year       uint16
	month, day uint8
}

// Date is a day of the Gregorian calendar: date(year, month, day).
//
//py:type DateType datetime.date subclass
type Date struct {
	object.Header
	day
}

func checkYear(t *object.Thread, year int) error {
	if year < civil.MinYear || year > civil.MaxYear {
		return t.Raise(object.ValueError, "year %d is out of range", year)
	}
	return nil
}

func checkedDay(t *object.Thread, y, m, d int) (day, error) {
	if err := checkYear(t, y); err != nil {
		return day{}, err
	} else if m < 1 || m > 12 {
		return day{}, t.Raise(object.ValueError, "month must be in 1..12")
	} else if d < 1 || d > civil.MonthDays(y, m) {
		return day{}, t.Raise(object.ValueError, "day is out of range for month")
	}
	return day{uint16(y), uint8(m), uint8(d)}, nil
}

// with returns the day with those fields changed that are not nil.
func (d day) with(t *object.Thread, year, month, dayOfMonth object.Value) (day, error) {
	n := [...]int{int(d.year), int(d.month), int(d.day)}
	if err := readInts(t, n[:], year, month, dayOfMonth); err != nil {
		return d, err
	}
	return checkedDay(t, n[0], n[1], n[2])
}

// requiredDay is [day.with] for a constructor, which needs every field.
func requiredDay(t *object.Thread, year, month, dayOfMonth object.Value) (day, error) {
	for i, v := range [...]object.Value{year, month, dayOfMonth} {
		if v.IsNil() {
			return day{}, t.Raise(object.TypeError, "function missing required argument '%s' (pos %d)", [...]string{"year", "month", "day"}[i], i+1)
		} else if !v.IsInt() && !t.HasIndex(v) {
			break
		}
	}
	return day{}.with(t, year, month, dayOfMonth)
}

func dayAt(ordinal int) day {
	y, m, d := civil.FromOrdinal(ordinal)
	return day{uint16(y), uint8(m), uint8(d)}
}

func shiftedDay(t *object.Thread, d day, days int64) (day, error) {
	if n := int64(d.day) + days; n >= 1 && n <= 28 {
		return day{d.year, d.month, uint8(n)}, nil
	}
	n := int64(d.ordinal()) + days
	if n < 1 || n > civil.MaxOrdinal {
		return d, t.Raise(object.OverflowError, "date value out of range")
	}
	return dayAt(int(n)), nil
}

func (d day) ordinal() int { return civil.Ordinal(int(d.year), int(d.month), int(d.day)) }

func (d day) yearDay() int { return d.ordinal() - civil.Ordinal(int(d.year), 1, 0) }

// rank orders days.
func (d day) rank() int64 { return int64(d.year)<<9 | int64(d.month)<<5 | int64(d.day) }

func (d day) appendISO(out []byte) []byte {
	out = civil.AppendPair(civil.AppendPair(out, int(d.year/100)), int(d.year%100))
	return civil.AppendPair(append(civil.AppendPair(append(out, '-'), int(d.month)), '-'), int(d.day))
}

func (d day) state() []byte { return []byte{byte(d.year >> 8), byte(d.year), d.month, d.day} }

func dayOfState(s []byte) day { return day{uint16(s[0])<<8 | uint16(s[1]), s[2] & 0x7F, s[3]} }

func newDate(t *object.Thread, cls *object.Type, d day) *Date {
	date := alloc[Date](t, cls, cls == DateType)
	date.day = d
	return date
}

// buildDate makes a date through its class, which may have a constructor of its own.
func buildDate(t *object.Thread, cls *object.Type, d day, err error) (object.Value, error) {
	switch {
	case err != nil:
		return object.Value{}, err
	case cls == DateType || cls == DateTimeType:
		return newDate(t, cls, d).Value(), nil
	}
	return construct(t, cls, 0, object.Int(d.year), object.Int(d.month), object.Int(d.day))
}

//py:def date.__new__(year=?, month=?, day=?)
func dateNew(t *object.Thread, cls *object.Type, year, month, dayOfMonth object.Value) (*Date, error) {
	if month.IsNil() && dayOfMonth.IsNil() {
		state, err := pickled(t, year, "date", 4, func(_, month int) bool { return month >= 1 && month <= 12 })
		if err != nil {
			return nil, err
		} else if state != nil {
			return newDate(t, cls, dayOfState(state)), nil
		}
	}
	d, err := requiredDay(t, year, month, dayOfMonth)
	if err != nil {
		return nil, err
	}
	return newDate(t, cls, d), nil
}

//py:const date.min
func dateMin(t *object.Thread) *Date { return newDate(t, DateType, dayAt(1)) }

//py:const date.max
func dateMax(t *object.Thread) *Date { return newDate(t, DateType, dayAt(civil.MaxOrdinal)) }

//py:const date.resolution
func oneDay(t *object.Thread) *Delta { return NewDelta(t, dayMicros) }

// today returns the local date, or date and time, now.
//
//py:classdef date.today()
func today(t *object.Thread, cls *object.Type) (object.Value, error) {
	// Programs' tests replace time.time, and expect today to follow.
	clock, err := t.ImportFrom("time", "time")
	if err != nil {
		return clock, err
	}
	now, err := t.Call(clock)
	if err != nil {
		return now, err
	}
	return t.CallMethod(cls.Value(), t.Intern("fromtimestamp"), now)
}

// dateFromTimestamp returns the local date at so many seconds since 1970.
//
//py:classdef date.fromtimestamp(timestamp, /)
func dateFromTimestamp(t *object.Thread, cls *object.Type, timestamp object.Value) (object.Value, error) {
	seconds, _, err := splitTimestamp(t, timestamp, false)
	if err != nil {
		return object.Value{}, err
	}
	d, _, err := breakDown(t, seconds+localOffset(t, seconds), 0)
	return buildDate(t, cls, d, err)
}

// fromOrdinal is the inverse of toordinal.
//
//py:classdef date.fromordinal(ordinal, /)
func fromOrdinal(t *object.Thread, cls *object.Type, ordinal object.Value) (object.Value, error) {
	var n [1]int
	if err := readInts(t, n[:], ordinal); err != nil {
		return object.Value{}, err
	} else if n[0] < 1 {
		return object.Value{}, t.Raise(object.ValueError, "ordinal must be >= 1")
	}
	y, m, dayOfMonth := civil.FromOrdinal(n[0])
	d, err := checkedDay(t, y, m, dayOfMonth)
	return buildDate(t, cls, d, err)
}

// dateFromISO reads a date in a form of ISO 8601.
//
//py:classdef date.fromisoformat(string, /)
func dateFromISO(t *object.Thread, cls *object.Type, v object.Value) (object.Value, error) {
	text, err := isoText(t, v)
	if err != nil {
		return object.Value{}, err
	}
	y, m, dayOfMonth, ok := civil.ParseDate(text)
	if !ok {
		return notISO(t, v)
	}
	d, err := checkedDay(t, y, m, dayOfMonth)
	return buildDate(t, cls, d, err)
}

// fromISOCalendar is the inverse of isocalendar.
//
//py:classdef date.fromisocalendar(year, week, day)
func fromISOCalendar(t *object.Thread, cls *object.Type, year, week, weekday object.Value) (object.Value, error) {
	var n [3]int
	switch err := readInts(t, n[:], year, week, weekday); {
	case object.Matches(err, object.OverflowError):
		return object.Value{}, t.Raise(object.ValueError, "ISO calendar component out of range")
	case err != nil:
		return object.Value{}, err
	case n[0] < civil.MinYear || n[0] > civil.MaxYear:
		return object.Value{}, t.Raise(object.ValueError, "Year is out of range: %d", n[0])
	case n[1] < 1 || n[1] > civil.ISOWeeks(n[0]):
		return object.Value{}, t.Raise(object.ValueError, "Invalid week: %d", n[1])
	case n[2] < 1 || n[2] > 7:
		return object.Value{}, t.Raise(object.ValueError, "Invalid day: %d (range is [1, 7])", n[2])
	}
	return fromOrdinal(t, cls, object.Int(civil.FirstISOMonday(n[0])+7*(n[1]-1)+n[2]-1))
}

//py:get date.year
func (d *Date) getYear() int { return int(d.year) }

//py:get date.month
func (d *Date) getMonth() int { return int(d.month) }

//py:get date.day
func (d *Date) getDay() int { return int(d.day.day) }

// toOrdinal returns the number of the day, where 1 January of year 1 is 1.
//
//py:def date.toordinal()
func (d *Date) toOrdinal() int { return d.ordinal() }

// weekday returns 0 for a Monday and 6 for a Sunday.
//
//py:def date.weekday()
func (d *Date) weekday() int { return civil.Weekday(d.ordinal()) }

// isoWeekday returns 1 for a Monday and 7 for a Sunday.
//
//py:def date.isoweekday()
func (d *Date) isoWeekday() int { return d.weekday() + 1 }

// isoCalendar returns the ISO year, week and weekday.
//
//py:def date.isocalendar()
func (d *Date) isoCalendar(t *object.Thread) *object.Tuple {
	year, week := civil.ISOWeek(d.ordinal())
	return newWeekDate(t, WeekDateType, year, week, d.isoWeekday())
}

// A day as ISO 8601 counts it, by year, week and weekday.
//
//py:type WeekDateType datetime.IsoCalendarDate base=object.TupleType

//py:def IsoCalendarDate.__new__(year, week, weekday)
func newWeekDate(t *object.Thread, cls *object.Type, year, week, weekday int) *object.Tuple {
	w := object.New[object.Tuple](t, cls)
	w.Items = []object.Value{object.Int(year), object.Int(week), object.Int(weekday)}
	return w
}

//py:get IsoCalendarDate.year
func weekDateYear(w *object.Tuple) object.Value { return w.Items[0] }

//py:get IsoCalendarDate.week
func weekDateWeek(w *object.Tuple) object.Value { return w.Items[1] }

//py:get IsoCalendarDate.weekday
func weekDateDay(w *object.Tuple) object.Value { return w.Items[2] }

//py:def IsoCalendarDate.__repr__()
func weekDateRepr(w *object.Tuple) string {
	return fmt.Sprintf("%s(year=%d, week=%d, weekday=%d)", w.Type().Name, w.Items[0].Int(), w.Items[1].Int(), w.Items[2].Int())
}

//py:def IsoCalendarDate.__reduce__()
func weekDateReduce(t *object.Thread, w *object.Tuple) *object.Tuple {
	return t.Reduction(object.TupleType.Value(), t.NewTuple(w.Items...).Value())
}

// replace returns a date with the given fields changed.
//
//py:def date.replace(year=?, month=?, day=?)
//py:def date.__replace__(year=?, month=?, day=?)
func (d *Date) replace(t *object.Thread, year, month, dayOfMonth object.Value) (object.Value, error) {
	changed, err := d.with(t, year, month, dayOfMonth)
	return buildDate(t, d.Type(), changed, err)
}

// asPlainDate returns v if it is a date and not a datetime.
func asPlainDate(v object.Value) (*Date, bool) {
	return object.Cast[Date](v), v.Type() == DateType || v.IsInstance(DateType) && !v.IsInstance(DateTimeType)
}

func (d *Date) shifted(t *object.Thread, by object.Value, sign int64) (object.Value, error) {
	delta, isDelta := object.As[Delta](by, DeltaType)
	if _, plain := asPlainDate(d.Value()); !plain || !isDelta {
		return object.NotImplemented, nil
	}
	moved, err := shiftedDay(t, d.day, sign*int64(delta.days))
	return buildDate(t, d.Type(), moved, err)
}

//py:def date.__add__(other, /)
//py:def date.__radd__(other, /)
func (d *Date) add(t *object.Thread, other object.Value) (object.Value, error) {
	return d.shifted(t, other, 1)
}

//py:def date.__sub__(other, /)
func (d *Date) sub(t *object.Thread, other object.Value) (object.Value, error) {
	if e, ok := asPlainDate(other); ok {
		return e.rsub(t, d.Value())
	}
	return d.shifted(t, other, -1)
}

//py:def date.__rsub__(other, /)
func (d *Date) rsub(t *object.Thread, other object.Value) (object.Value, error) {
	e, ok := asPlainDate(other)
	if _, plain := asPlainDate(d.Value()); !ok || !plain {
		return object.NotImplemented, nil
	}
	return makeDelta(t, DeltaType, int64(e.ordinal()-d.ordinal()), 0)
}

func (d *Date) compare(op object.CompareOp, other object.Value) object.Value {
	if e, ok := asPlainDate(other); ok {
		return compared(op, cmp.Compare(d.rank(), e.rank()))
	}
	return object.NotImplemented
}

//py:def date.__hash__()
func (d *Date) hash() int64 { return mix(d.rank()) }

//py:def date.__repr__()
func (d *Date) repr() string {
	return fmt.Sprintf("%s(%d, %d, %d)", d.Type().Name, d.year, d.month, d.day.day)
}

// isoFormat returns the date as YYYY-MM-DD.
//
//py:def date.isoformat()
func (d *Date) isoFormat(t *object.Thread) *object.Str {
	return t.CopyStr(d.appendISO(make([]byte, 0, 16)))
}

var nameISOFormat = object.Name("isoformat")

//py:def date,time.__str__()
func isoString(t *object.Thread, self object.Value) (object.Value, error) {
	return t.CallMethod(self, nameISOFormat)
}

//py:def date.__reduce__()
func (d *Date) reduce(t *object.Thread) *object.Tuple {
	return t.Reduction(d.Type().Value(), t.BytesOf(d.state()).Value())
}
