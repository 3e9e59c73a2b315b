package datetime

import (
	"cmp"
	"fmt"

	"github.com/pitu/pitu/internal/civil"
	"github.com/pitu/pitu/internal/modules/timemod"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// DateTime is a date and a time of day, perhaps in a time zone.
//
//py:type DateTimeType datetime.datetime base=DateType subclass
type DateTime struct {
	Date
	clock
}

func newDateTime(t *object.Thread, cls *object.Type, d day, c clock) *DateTime {
	dt := alloc[DateTime](t, cls, cls == DateTimeType && c.zone == nil)
	dt.day, dt.clock = d, c
	return dt
}

func buildDateTime(t *object.Thread, cls *object.Type, d day, c clock, err error) (object.Value, error) {
	switch {
	case err != nil:
		return object.Value{}, err
	case cls == DateTimeType:
		return newDateTime(t, cls, d, c).Value(), nil
	}
	return construct(t, cls, c.fold, object.Int(d.year), object.Int(d.month), object.Int(d.day),
		object.Int(c.hour), object.Int(c.minute), object.Int(c.second), object.Int(c.micro), object.OrNone(c.zone))
}

//py:def datetime.__new__(year=?, month=?, day=?, hour=?, minute=?, second=?, microsecond=?, tzinfo=?, *, fold=?)
func dateTimeNew(t *object.Thread, cls *object.Type, year, month, dayOfMonth, hour, minute, second, micro, zone, fold object.Value) (*DateTime, error) {
	var d day
	var c clock
	state, err := pickled(t, year, "datetime", 10, func(_, month int) bool { return month&0x7F >= 1 && month&0x7F <= 12 })
	if state != nil && dayOfMonth.IsNil() {
		d = dayOfState(state)
		c, err = clockOfState(t, state[4:], state[2], month)
	} else if err == nil {
		if d, err = requiredDay(t, year, month, dayOfMonth); err == nil {
			c, err = c.with(t, hour, minute, second, micro, zone, fold)
		}
	}
	if err != nil {
		return nil, err
	}
	return newDateTime(t, cls, d, c), nil
}

//py:const datetime.min
func dateTimeMin(t *object.Thread) *DateTime { return newDateTime(t, DateTimeType, dayAt(1), clock{}) }

//py:const datetime.max
func dateTimeMax(t *object.Thread) *DateTime {
	return newDateTime(t, DateTimeType, dayAt(civil.MaxOrdinal), clockAt(dayMicros-1, nil))
}

// combine joins a date and a time.
//
//py:classdef datetime.combine(date, time, tzinfo=?)
func combine(t *object.Thread, cls *object.Type, date *Date, tm *Time, zone object.Value) (_ object.Value, err error) {
	c := tm.clock
	if !zone.IsNil() {
		c.zone, err = asZone(t, zone)
	}
	return buildDateTime(t, cls, date.day, c, err)
}

// dateTimeFromISO reads a date and a time in a form of ISO 8601.
//
//py:classdef datetime.fromisoformat(string, /)
func dateTimeFromISO(t *object.Thread, cls *object.Type, v object.Value) (object.Value, error) {
	text, err := isoText(t, v)
	if err != nil {
		return object.Value{}, err
	}
	if n, ok := civil.ParseUsual(text); ok && cls == DateTimeType && n[3] < 24 && max(n[4], n[5]) < 60 {
		d, err := checkedDay(t, n[0], n[1], n[2])
		return buildDateTime(t, cls, d, clock{hour: uint8(n[3]), minute: uint8(n[4]), second: uint8(n[5])}, err)
	}
	date, time, hasTime := civil.CutDate(text)
	y, m, dayOfMonth, ok := civil.ParseDate(date)
	var iso civil.ISOTime
	if ok && hasTime {
		iso, ok = civil.ParseTime(time)
	}
	if !ok {
		return notISO(t, v)
	}
	var c clock
	d, err := checkedDay(t, y, m, dayOfMonth)
	if err == nil {
		c, err = clockOfISO(t, iso)
	}
	return buildDateTime(t, cls, d, c, err)
}

// parse reads a date and a time from text, by a format as for strftime.
//
//py:classdef datetime.strptime(string, format, /)
func parse(t *object.Thread, cls *object.Type, text, format string) (object.Value, error) {
	r, err := timemod.Parse(t, text, format)
	if err != nil {
		return object.Value{}, err
	}
	var c clock
	d, err := checkedDay(t, r.Year, r.Month, r.Day)
	if err == nil {
		c, err = checkedClock(t, r.Hour, r.Minute, r.Second, r.Micro)
	}
	if err == nil && r.HasOffset {
		var name *object.Str
		if r.Zone != "" {
			name = t.NewStr(r.Zone)
		}
		c.zone, err = fixedZone(t, r.Offset, name)
	}
	return buildDateTime(t, cls, d, c, err)
}

// date returns the date alone.
//
//py:def datetime.date()
func (dt *DateTime) date(t *object.Thread) *Date { return newDate(t, DateType, dt.day) }

// time returns the time of day, without the zone.
//
//py:def datetime.time()
func (dt *DateTime) time(t *object.Thread) *Time {
	tm := dt.timeTZ(t)
	tm.zone = nil
	return tm
}

// timeTZ returns the time of day, with the zone.
//
//py:def datetime.timetz()
func (dt *DateTime) timeTZ(t *object.Thread) *Time { return newTime(t, TimeType, dt.clock) }

// replace returns a datetime with the given fields changed.
//
//py:def datetime.replace(year=?, month=?, day=?, hour=?, minute=?, second=?, microsecond=?, tzinfo=?, *, fold=?)
//py:def datetime.__replace__(year=?, month=?, day=?, hour=?, minute=?, second=?, microsecond=?, tzinfo=?, *, fold=?)
func (dt *DateTime) replace(t *object.Thread, year, month, dayOfMonth, hour, minute, second, micro, zone, fold object.Value) (object.Value, error) {
	var c clock
	d, err := dt.day.with(t, year, month, dayOfMonth)
	if err == nil {
		c, err = dt.clock.with(t, hour, minute, second, micro, zone, fold)
	}
	return buildDateTime(t, dt.Type(), d, c, err)
}

// wall returns the microseconds that the calendar and the clock show since 1970.
func (dt *DateTime) wall() int64 { return int64(dt.ordinal()-civil.UnixEpoch)*dayMicros + dt.micros() }

// Wall returns the whole seconds that the calendar and the clock show since 1970, and the fold.
func (dt *DateTime) Wall() (seconds int64, fold bool) {
	return (dt.wall() - int64(dt.micro)) / 1e6, dt.fold != 0
}

// Moved returns the datetime so much later on its own clock, with that fold.
func (dt *DateTime) Moved(t *object.Thread, days, micros int64, fold bool) (object.Value, error) {
	more, micros := civil.Split(dt.micros()+micros, dayMicros)
	d, err := shiftedDay(t, dt.day, days+more)
	c := clockAt(micros, dt.zone)
	c.fold = uint8(object.Bool(fold).Int())
	return buildDateTime(t, dt.Type(), d, c, err)
}

//py:def datetime.__add__(other, /)
//py:def datetime.__radd__(other, /)
func (dt *DateTime) add(t *object.Thread, other object.Value) (object.Value, error) {
	if d, ok := object.As[Delta](other, DeltaType); ok {
		return dt.Moved(t, int64(d.days), d.inDay(), false)
	}
	return object.NotImplemented, nil
}

//py:def datetime.__sub__(other, /)
func (dt *DateTime) sub(t *object.Thread, other object.Value) (object.Value, error) {
	if o, ok := object.As[DateTime](other, DateTimeType); ok {
		return o.rsub(t, dt.Value())
	} else if d, ok := object.As[Delta](other, DeltaType); ok {
		return dt.Moved(t, -int64(d.days), -d.inDay(), false)
	}
	return object.NotImplemented, nil
}

//py:def datetime.__rsub__(other, /)
func (dt *DateTime) rsub(t *object.Thread, other object.Value) (object.Value, error) {
	o, ok := object.As[DateTime](other, DateTimeType)
	if !ok {
		return object.NotImplemented, nil
	}
	apart := o.wall() - dt.wall()
	if o.zone != dt.zone {
		gap, mixed, err := offsetGap(t, other, dt.Value())
		if err != nil {
			return object.Value{}, err
		} else if mixed {
			return object.Value{}, t.Raise(object.TypeError, "can't subtract offset-naive and offset-aware datetimes")
		}
		apart -= gap
	}
	return makeDelta(t, DeltaType, 0, apart)
}

// withFold returns a copy for the zone to be asked about.
func (dt *DateTime) withFold(t *object.Thread, fold uint8) object.Value {
	if fold == dt.fold || dt.zone == nil || dt.zone.Type() == TimeZoneType {
		return dt.Value()
	}
	c := newDateTime(t, dt.Type(), dt.day, dt.clock)
	c.fold = fold
	return c.Value()
}

func (dt *DateTime) compare(t *object.Thread, op object.CompareOp, other object.Value) (object.Value, error) {
	o, ok := object.As[DateTime](other, DateTimeType)
	switch {
	case !ok:
		return object.NotImplemented, nil
	case dt.zone == o.zone && dt.day != o.day:
		return compared(op, cmp.Compare(dt.rank(), o.rank())), nil
	case dt.zone == o.zone:
		return compared(op, cmp.Compare(dt.micros(), o.micros())), nil
	}
	result, err := compareAcross(t, op, dt.Value(), other, dt.wall()-o.wall(), "datetimes")
	if err != nil || op != object.Eq && op != object.Ne || result != compared(op, 0) {
		return result, err
	}
	// A time whose offset depends on its fold equals none in another zone, or hashing could not agree (PEP 495).
	for _, side := range [...]*DateTime{dt, o} {
		if gap, mixed, err := offsetGap(t, side.Value(), side.withFold(t, 1-side.fold)); gap != 0 || mixed || err != nil {
			return compared(op, 1), err
		}
	}
	return result, nil
}

//py:def datetime.__hash__()
func (dt *DateTime) hash(t *object.Thread) (int64, error) {
	offset, err := dt.zone.ask(t, nameUTCOffset, dt.withFold(t, 0))
	if offset == nil {
		return mix(dt.wall()), err
	}
	return mix(dt.wall() - offset.short()), err
}

//py:def datetime.__repr__()
func (dt *DateTime) repr(t *object.Thread) (*object.Str, error) {
	return dt.appendArguments(t, fmt.Appendf(nil, "%s(%d, %d, %d, ", dt.Type().Name, dt.year, dt.month, dt.day.day), false)
}

// isoFormat returns YYYY-MM-DDTHH:MM:SS.ffffff+HH:MM, less what it lacks or timespec leaves out.
//
//py:def datetime.isoformat(sep=?, timespec='auto')
func (dt *DateTime) isoFormat(t *object.Thread, sep object.Value, timespec string) (*object.Str, error) {
	between := 'T'
	if !sep.IsNil() {
		s, ok := object.AsStr(sep)
		if !ok || s.Len() != 1 {
			return nil, t.Raise(object.TypeError, "isoformat() argument 1 must be a unicode character, not %s", sep.TypeName())
		}
		between = s.Rune(0)
	}
	out, err := dt.clock.appendISO(t, wtf8.AppendRune(dt.day.appendISO(make([]byte, 0, 48)), between), timespec, dt.Value())
	return t.CopyStr(out), err
}

//py:def datetime.__str__()
func (dt *DateTime) str(t *object.Thread) (object.Value, error) {
	return t.CallMethod(dt.Value(), nameISOFormat, object.ASCIIChar(' ').Value())
}

//py:def datetime.__reduce_ex__(protocol, /)
//py:def datetime.__reduce__(protocol=2, /)
func (dt *DateTime) reduce(t *object.Thread, protocol int) *object.Tuple {
	return dt.reduction(t, dt.Type(), dt.state(), 2, protocol)
}
