package timemod

import (
	"errors"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/strptime"
)

const dayWithoutYear = `Parsing dates involving a day of month without a year specified is ambiguious
and fails to parse leap day. The default behavior will change in Python 3.15
to either always raise an exception or to use a different default year (TBD).
To avoid trouble, add a specific year to the input & format.
See https://github.com/python/cpython/issues/70647.`

// Parse reads a time from text by a format.
func Parse(t *object.Thread, text, format string) (strptime.Result, error) {
	r, err := strptime.Parse(text, format, func() (string, string) {
		standard, summer := settings(t, t.Interp.Host.Now().UTC().Year())
		return standard.name, summer.name
	})
	if r.DayWithoutYear {
		if err := t.Warn(object.DeprecationWarning, 1, dayWithoutYear); err != nil {
			return r, err
		}
	}
	if err == nil {
		return r, nil
	}
	class := object.ValueError.Value()
	if _, repeated := errors.AsType[strptime.RepeatError](err); repeated {
		var failure error
		if class, failure = t.ImportFrom("re", "error"); failure != nil {
			return r, failure
		}
	}
	e, failure := t.Instantiate(class, t.NewStr(err.Error()).Value())
	if failure != nil {
		return r, failure
	}
	e.SuppressContext = true
	return r, t.Throw(e)
}

// StructTime returns a struct_time of nine numbers, a zone's name and an offset.
func StructTime(t *object.Thread, fields [9]int, zone, offset object.Value) object.Value {
	values := [11]object.Value{9: zone, 10: offset}
	for i, n := range fields {
		values[i] = object.Int(n)
	}
	return structTime.New(t, values[:]...)
}

// parseToTuple reads a time from text, by a format as for strftime.
//
//py:def strptime(string, format='%c', /)
func parseToTuple(t *object.Thread, text, format string) (object.Value, error) {
	if format == "%c" {
		format = "%a %b %d %H:%M:%S %Y"
	}
	r, err := Parse(t, text, format)
	zone, offset := object.None, object.None
	if r.Zone != "" {
		zone = t.NewStr(r.Zone).Value()
	}
	if r.HasOffset {
		offset = object.Int(r.Offset / 1e6)
	}
	return StructTime(t, [9]int{r.Year, r.Month, r.Day, r.Hour, r.Minute, r.Second, r.Weekday, r.YearDay, r.DST}, zone, offset), err
}
