package pitu

// Python counts microseconds where Go counts nanoseconds. A Go value with more digits
// becomes an instance of a subclass that keeps them, so that it comes back whole.

import (
	"math"
	"reflect"
	"time"

	"github.com/pitu/pitu/internal/object"
)

var (
	timeType     = reflect.TypeFor[time.Time]()
	durationType = reflect.TypeFor[time.Duration]()

	nameNanosecond = object.Name("nanosecond")
)

// preciseClasses holds an interpreter's subclasses, by the names of their bases.
type preciseClasses map[string]object.Value

// isDatetime reports whether v is an instance of that class of the module datetime.
func isDatetime(v object.Value, class string) bool {
	for _, base := range v.Type().MRO() {
		if !base.IsHeap() && base.Name == "datetime."+class {
			return true
		}
	}
	return false
}

// construct calls a class of the module datetime.
func construct(t *object.Thread, name string, nanosecond int, args ...object.Value) (object.Value, error) {
	class, err := t.ImportFrom("_datetime", name)
	if err != nil {
		return class, err
	}
	base, ok := object.AsType(class)
	if nanosecond == 0 || !ok {
		return t.Call(class, args...)
	}
	classes := object.State[preciseClasses](t)
	if *classes == nil {
		*classes = preciseClasses{}
	}
	if (*classes)[name].IsNil() {
		precise, err := t.NewClass("pitu."+name, nil, base)
		if err != nil {
			return class, err
		}
		(*classes)[name] = precise.Value()
	}
	v, err := t.Call((*classes)[name], args...)
	if err == nil {
		err = t.SetAttr(v, nameNanosecond, object.Int(nanosecond))
	}
	return v, err
}

func fromDuration(t *object.Thread, d time.Duration) (object.Value, error) {
	micros, nanos := d/time.Microsecond, d%time.Microsecond
	if nanos < 0 {
		micros, nanos = micros-1, nanos+time.Microsecond
	}
	return construct(t, "timedelta", int(nanos), object.Int(0), object.Int(0), object.Int(micros))
}

// fromTime keeps the instant and the offset. The rules of the zone stay behind.
func fromTime(t *object.Thread, when time.Time) (object.Value, error) {
	name, offset := when.Zone()
	zone, err := t.ImportFrom("_datetime", "UTC")
	if err == nil && when.Location() != time.UTC {
		if zone, err = fromDuration(t, time.Duration(offset)*time.Second); err == nil {
			args := []object.Value{zone, newStr(t, name).Value()}
			zone, err = construct(t, "timezone", 0, args[:1+min(len(name), 1)]...)
		}
	}
	if err != nil {
		return zone, err
	}
	num := object.Int[int]
	return construct(t, "datetime", when.Nanosecond()%1000, num(when.Year()), num(int(when.Month())), num(when.Day()),
		num(when.Hour()), num(when.Minute()), num(when.Second()), num(when.Nanosecond()/1000), zone)
}

// parts reads attributes that are ints, and then the nanoseconds that construct kept.
func (d *decoder) parts(v object.Value, names ...string) (parts []int, err error) {
	parts = make([]int, len(names)+1)
	for i := 0; i < len(names) && err == nil; i++ {
		var attr object.Value
		if attr, err = d.t.GetAttr(v, d.t.Intern(names[i])); err == nil {
			parts[i], err = d.t.ToInt(attr)
		}
	}
	if v.HasDict() && v.OwnAttr(nameNanosecond).IsInt() {
		parts[len(names)] = int(v.OwnAttr(nameNanosecond).Int() % 1000)
	}
	return parts, err
}

func (d *decoder) duration(v object.Value, out reflect.Value) error {
	if !isDatetime(v, "timedelta") {
		return d.mismatch(v, out)
	}
	p, err := d.parts(v, "days", "seconds", "microseconds")
	if err != nil {
		return err
	}
	// The sum wraps around exactly when it differs widely from the same sum in floats.
	length := time.Duration(p[0])*24*time.Hour + time.Duration(p[1])*time.Second + time.Duration(p[2])*time.Microsecond + time.Duration(p[3])
	if math.Abs(length.Seconds()-float64(p[0])*86400-float64(p[1])) > 2 {
		return d.lossy(object.OverflowError, v, out)
	}
	out.SetInt(int64(length))
	return nil
}

// time takes a date as its midnight, and a time with no zone as UTC, which is an interpreter's own.
func (d *decoder) time(v object.Value, out reflect.Value) error {
	if !isDatetime(v, "date") {
		return d.mismatch(v, out)
	}
	date, err := d.parts(v, "year", "month", "day")
	clock, zone := make([]int, 5), time.UTC
	if err == nil && isDatetime(v, "datetime") {
		if clock, err = d.parts(v, "hour", "minute", "second", "microsecond"); err == nil {
			zone, err = d.zone(v, out)
		}
	}
	if err == nil {
		out.Set(reflect.ValueOf(time.Date(date[0], time.Month(date[1]), date[2], clock[0], clock[1], clock[2], 1000*clock[3]+clock[4], zone)))
	}
	return err
}

func (d *decoder) zone(v object.Value, out reflect.Value) (*time.Location, error) {
	offset, err := d.t.CallMethod(v, d.t.Intern("utcoffset"))
	if err != nil || offset.IsNone() {
		return time.UTC, err
	}
	var east time.Duration
	if err := d.duration(offset, reflect.ValueOf(&east).Elem()); err != nil {
		return nil, err
	}
	if east%time.Second != 0 {
		return nil, d.lossy(object.ValueError, v, out)
	}
	label, err := d.t.CallMethod(v, d.t.Intern("tzname"))
	name, _ := exactString(label.OrNone())
	if object.Matches(err, object.NotImplementedError) {
		err = nil
	}
	if east == 0 && name == "UTC" {
		return time.UTC, err
	}
	return time.FixedZone(name, int(east/time.Second)), err
}
