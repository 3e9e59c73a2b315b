package timemod

import (
	"math"
	"strings"
	"sync"
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/strftime"
)

type state struct {
	module *object.Module
	zone   *time.Location
}

// Zone returns the local time zone, as tzset last found it.
func Zone(t *object.Thread) *time.Location {
	s := object.State[state](t)
	if s.zone == nil {
		s.zone = t.Interp.Host.Zone()
	}
	return s.zone
}

// zoneSetting is a zone's name and its offset in seconds east of UTC.
type zoneSetting struct {
	name   string
	offset int
}

// settings returns what the local zone has in the winter and in the summer of a year.
func settings(t *object.Thread, year int) (standard, summer zoneSetting) {
	standard.name, standard.offset = time.Date(year, time.January, 1, 0, 0, 0, 0, Zone(t)).Zone()
	summer.name, summer.offset = time.Date(year, time.July, 1, 0, 0, 0, 0, Zone(t)).Zone()
	if summer.offset < standard.offset { // south of the equator
		return summer, standard
	}
	return standard, summer
}

// tzset reads the time zone anew from the variable TZ.
//
//py:def tzset()
func tzset(t *object.Thread) {
	s := object.State[state](t)
	s.zone = nil
	standard, summer := settings(t, t.Interp.Host.Now().UTC().Year())
	s.module.Set(t, "timezone", object.Int(-standard.offset))
	s.module.Set(t, "altzone", object.Int(-summer.offset))
	s.module.Set(t, "daylight", object.Int(object.Bool(standard.offset != summer.offset).Int()))
	s.module.Set(t, "tzname", t.NewTuple(t.DecodeFS(standard.name).Value(), t.DecodeFS(summer.name).Value()).Value())
}

var structTime = &object.StructSeq{
	Name: "time.struct_time", Doc: "A date and a time of day. Months and days count from 1, and weekdays from Monday as 0.", InSequence: 9,
	Fields: []string{"tm_year", "tm_mon", "tm_mday", "tm_hour", "tm_min", "tm_sec", "tm_wday", "tm_yday", "tm_isdst", "tm_zone", "tm_gmtoff"},
}

// moment converts seconds since 1970, or None for now.
func moment(t *object.Thread, seconds object.Value, zone *time.Location) (time.Time, error) {
	if seconds.IsNilOrNone() {
		return t.Interp.Host.Now().In(zone), nil
	}
	const lastOfC = 67768036191676799 // the year must fit an int
	when, err := oscall.Timestamp(t, seconds)
	if when.Sec > lastOfC || when.Sec < -lastOfC {
		err = oscall.Error(t, host.EOVERFLOW)
	}
	return time.Unix(when.Sec, 0).In(zone), err
}

func brokenDown(t *object.Thread, seconds object.Value, zone *time.Location) (object.Value, error) {
	when, err := moment(t, seconds, zone)
	f := strftime.FieldsOf(when)
	return structTime.New(t, object.Int(f.Year), object.Int(f.Month), object.Int(f.Day),
		object.Int(f.Hour), object.Int(f.Minute), object.Int(f.Second), object.Int((f.Weekday+6)%7), object.Int(f.YearDay),
		object.Int(object.Bool(when.IsDST()).Int()), t.DecodeFS(f.Zone).Value(), object.Int(f.Offset)), err
}

var greenwich = sync.OnceValue(func() *time.Location { return time.FixedZone("GMT", 0) })

// gmtime returns the date and time in UTC of a moment, by default of now.
//
//py:def gmtime(seconds=None, /)
func gmtime(t *object.Thread, seconds object.Value) (object.Value, error) {
	return brokenDown(t, seconds, greenwich())
}

// localtime returns the local date and time of a moment, by default of now.
//
//py:def localtime(seconds=None, /)
func localtime(t *object.Thread, seconds object.Value) (object.Value, error) {
	return brokenDown(t, seconds, Zone(t))
}

// parseTuple reads a struct_time or a tuple like one, and returns its tm_isdst apart.
func parseTuple(t *object.Thread, function string, v object.Value) (f strftime.Fields, dst int, err error) {
	tuple, ok := object.AsTuple(v)
	if !ok {
		return f, 0, t.Raise(object.TypeError, "Tuple or struct_time argument required")
	}
	if len(tuple.Items) != structTime.InSequence {
		return f, 0, t.Raise(object.TypeError, "%s(): illegal time tuple argument", function)
	}
	var sinceMonday int
	for i, field := range [...]*int{&f.Year, &f.Month, &f.Day, &f.Hour, &f.Minute, &f.Second, &sinceMonday, &f.YearDay, &dst} {
		if err := (*oscall.Int)(field).FromPython(t, tuple.Items[i]); err != nil {
			return f, 0, err
		}
	}
	if f.Year < math.MinInt32+1900 {
		return f, 0, t.Raise(object.OverflowError, "year out of range")
	}
	f.Weekday = time.Weekday((sinceMonday + 1) % 7)
	if v.Type() == structTime.Type(t) {
		zone, offset := structTime.Field(v, structTime.InSequence), structTime.Field(v, structTime.InSequence+1)
		if name, ok := object.AsStr(zone); ok {
			f.Zone = name.String()
		}
		if !offset.IsNone() {
			f.Offset, err = t.ToInt(offset)
		}
	}
	return f, dst, err
}

// fieldsToShow reads the optional tuple of strftime and asctime, in which a 0 may stand for the first month or day.
func fieldsToShow(t *object.Thread, function string, v object.Value) (strftime.Fields, error) {
	if v.IsNil() {
		return strftime.FieldsOf(t.Interp.Host.Now().In(Zone(t))), nil
	}
	f, dst, err := parseTuple(t, function, v)
	if err != nil {
		return f, err
	}
	for _, c := range [...]struct {
		name      string
		n, utmost int
	}{
		{"month", f.Month, 12},
		{"day of month", f.Day, 31},
		{"hour", f.Hour, 23},
		{"minute", f.Minute, 59},
		{"seconds", f.Second, 61},
		{"day of week", int(f.Weekday), 6},
		{"day of year", f.YearDay, 366},
	} {
		if c.n < 0 || c.n > c.utmost {
			return f, t.Raise(object.ValueError, "%s out of range", c.name)
		}
	}
	f.Month, f.Day, f.YearDay = max(f.Month, 1), max(f.Day, 1), max(f.YearDay, 1)
	if f.Zone == "" && dst >= 0 {
		standard, summer := settings(t, t.Interp.Host.Now().UTC().Year())
		f.Zone = [...]string{standard.name, summer.name}[min(dst, 1)]
	}
	return f, nil
}

// Format returns a time as text, with the directives of C's strftime.
func Format(t *object.Thread, format string, f *strftime.Fields) (*object.Str, error) {
	const longestPerByte = 256 // "%1024d"
	if strings.IndexByte(format, 0) >= 0 {
		return nil, t.Raise(object.ValueError, "embedded null character")
	}
	if err := t.Reserve(strings.Count(format, "%"), longestPerByte); err != nil {
		return nil, err
	}
	var room [64]byte
	return t.CopyStr(strftime.Append(room[:0], format, f)), nil
}

// formatTuple returns a time, by default the local one now, as text by a format such as '%Y-%m-%d'.
//
//py:def strftime(format, tuple=?, /)
func formatTuple(t *object.Thread, format string, tuple object.Value) (*object.Str, error) {
	f, err := fieldsToShow(t, "strftime", tuple)
	if err != nil {
		return nil, err
	}
	return Format(t, format, &f)
}

// asctime returns a time, by default the local one now, as 'Sat Jan  2 15:04:05 2027'.
//
//py:def asctime(tuple=?, /)
func asctime(t *object.Thread, tuple object.Value) (*object.Str, error) {
	f, err := fieldsToShow(t, "asctime", tuple)
	if err != nil {
		return nil, err
	}
	return Format(t, "%c", &f)
}

// ctime is asctime(localtime(seconds)).
//
//py:def ctime(seconds=None, /)
func ctime(t *object.Thread, seconds object.Value) (*object.Str, error) {
	local, err := localtime(t, seconds)
	if err != nil {
		return nil, err
	}
	return asctime(t, local)
}

// mktime is the inverse of localtime.
//
//py:def mktime(tuple, /)
func mktime(t *object.Thread, tuple object.Value) (float64, error) {
	f, dst, err := parseTuple(t, "mktime", tuple)
	when := f.In(Zone(t))
	if dst < 0 || when.IsDST() == (dst > 0) {
		return float64(when.Unix()), err
	}
	// The tuple insists on the other setting of the clocks.
	standard, summer := settings(t, when.Year())
	if dst == 0 {
		summer = standard
	} else if summer.offset == standard.offset {
		summer.offset += 3600
	}
	return float64(f.In(time.UTC).Unix() - int64(summer.offset)), err
}
