package datetime

import (
	"github.com/pitu/pitu/internal/civil"
	"github.com/pitu/pitu/internal/object"
)

// TZInfo is the base of the classes that describe time zones.
//
//py:type TZInfoType datetime.tzinfo subclass new
type TZInfo struct{ object.Header }

// TimeZone is a fixed offset from UTC.
//
//py:type TimeZoneType datetime.timezone base=TZInfoType
type TimeZone struct {
	TZInfo
	offset *Delta
	name   *object.Str // nil if it was given none
}

var (
	nameUTCOffset = object.Name("utcoffset")
	nameDST       = object.Name("dst")
	nameTZName    = object.Name("tzname")
	nameFromUTC   = object.Name("fromutc")
)

type state struct{ utc *TimeZone }

// utc returns timezone.utc, the only zone with neither an offset nor a name.
//
//py:const timezone.utc
func utc(t *object.Thread) *TimeZone {
	s := object.State[state](t)
	if s.utc == nil {
		s.utc = object.New[TimeZone](t, TimeZoneType)
		s.utc.offset = NewDelta(t, 0)
	}
	return s.utc
}

func (z *TimeZone) isUTC() bool { return z.name == nil && !z.offset.isNonzero() }

func asZone(t *object.Thread, v object.Value) (*TZInfo, error) {
	zone, ok := object.As[TZInfo](v, TZInfoType)
	if !ok && !v.IsNone() {
		return nil, t.Raise(object.TypeError, "tzinfo argument must be None or of a tzinfo subclass, not type '%s'", v.TypeName())
	}
	return zone, nil
}

const offsetRange = "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24)"

func (d *Delta) isUnderADay() bool { return d.days == 0 || d.days == -1 && d.inDay() > 0 }

// ask calls utcoffset or dst of a zone, which may be nil. None gives nil.
func (z *TZInfo) ask(t *object.Thread, method *object.Str, about object.Value) (*Delta, error) {
	if z == nil {
		return nil, nil
	} else if z.Type() == TimeZoneType && method == nameUTCOffset {
		return object.Cast[TimeZone](z.Value()).offset, nil
	}
	v, err := t.CallMethod(z.Value(), method, about)
	if err != nil || v.IsNone() {
		return nil, err
	}
	d, ok := object.As[Delta](v, DeltaType)
	if !ok {
		return nil, t.Raise(object.TypeError, "tzinfo.%s() must return None or timedelta, not '%s'", method, v.TypeName())
	} else if !d.isUnderADay() {
		return nil, t.Raise(object.ValueError, offsetRange+".")
	}
	return d, nil
}

func notImplemented(t *object.Thread, method string) error {
	return t.Raise(object.NotImplementedError, "a tzinfo subclass must implement %s()", method)
}

// utcOffset returns how far local time is ahead of UTC at dt.
//
//py:def tzinfo.utcoffset(dt, /)
func (*TZInfo) utcOffset(t *object.Thread, _ object.Value) error {
	return notImplemented(t, "utcoffset")
}

// dst returns how much of the offset at dt is daylight saving.
//
//py:def tzinfo.dst(dt, /)
func (*TZInfo) dst(t *object.Thread, _ object.Value) error { return notImplemented(t, "dst") }

// tzName returns the name of the zone at dt.
//
//py:def tzinfo.tzname(dt, /)
func (*TZInfo) tzName(t *object.Thread, _ object.Value) error { return notImplemented(t, "tzname") }

// Own checks the argument of fromutc, which must be a datetime in this zone.
func (z *TZInfo) Own(t *object.Thread, v object.Value) (*DateTime, error) {
	dt, ok := object.As[DateTime](v, DateTimeType)
	if !ok {
		return nil, t.Raise(object.TypeError, "fromutc: argument must be a datetime")
	} else if dt.zone != z {
		return nil, t.Raise(object.ValueError, "fromutc: dt.tzinfo is not self")
	}
	return dt, nil
}

// fromUTC returns the local time for a datetime in this zone whose fields are those of UTC.
//
//py:def tzinfo.fromutc(dt, /)
func (z *TZInfo) fromUTC(t *object.Thread, v object.Value) (object.Value, error) {
	need := func(method *object.Str, complaint string) (int64, error) {
		d, err := z.ask(t, method, v)
		if err != nil {
			return 0, err
		} else if d == nil {
			return 0, t.Raise(object.ValueError, "fromutc: %s", complaint)
		}
		return d.short(), nil
	}
	dt, err := z.Own(t, v)
	if err != nil {
		return v, err
	}
	offset, err := need(nameUTCOffset, "non-None utcoffset() result required")
	if err != nil {
		return v, err
	}
	saving, err := need(nameDST, "non-None dst() result required")
	if err != nil {
		return v, err
	}
	if v, err = dt.Moved(t, 0, offset-saving, false); err != nil {
		return v, err
	}
	if saving, err = need(nameDST, "tz.dst() gave inconsistent results; cannot convert"); err != nil || saving == 0 {
		return v, err
	}
	return t.Binary(object.Add, v, NewDelta(t, saving).Value())
}

//py:def tzinfo.__reduce__()
func (z *TZInfo) reduce(t *object.Thread) (*object.Tuple, error) {
	args := object.EmptyTuple.Value()
	method, err := t.FindAttr(z.Value(), t.Intern("__getinitargs__"))
	if err == nil && !method.IsNil() {
		args, err = t.Call(method)
	}
	if err != nil {
		return nil, err
	}
	state, err := t.GetState(z.Value())
	return t.NewTuple(z.Type().Value(), args, state), err
}

func fixedZone(t *object.Thread, micros int64, name *object.Str) (*TZInfo, error) {
	if micros == 0 && name == nil {
		return &utc(t).TZInfo, nil
	}
	return timeZoneNew(t, TimeZoneType, NewDelta(t, micros), name)
}

//py:def timezone.__new__(offset, name=?)
func timeZoneNew(t *object.Thread, cls *object.Type, offset *Delta, name *object.Str) (*TZInfo, error) {
	if name == nil && !offset.isNonzero() {
		return &utc(t).TZInfo, nil
	} else if !offset.isUnderADay() {
		return nil, t.RaiseAbout(object.ValueError, offsetRange+", not %s.", offset.Value())
	}
	z := object.New[TimeZone](t, cls)
	z.offset, z.name = offset, name
	return &z.TZInfo, nil
}

//py:const timezone.min
func timeZoneMin(t *object.Thread) (*TZInfo, error) { return fixedZone(t, 60e6-dayMicros, nil) }

//py:const timezone.max
func timeZoneMax(t *object.Thread) (*TZInfo, error) { return fixedZone(t, dayMicros-60e6, nil) }

func checkSubject(t *object.Thread, method string, v object.Value) error {
	if v.IsNone() || v.IsInstance(DateTimeType) {
		return nil
	}
	return t.Raise(object.TypeError, "%s(dt) argument must be a datetime instance or None, not %s", method, v.TypeName())
}

// utcOffset returns the fixed offset.
//
//py:def timezone.utcoffset(dt, /)
func (z *TimeZone) utcOffset(t *object.Thread, dt object.Value) (*Delta, error) {
	return z.offset, checkSubject(t, "utcoffset", dt)
}

// dst returns None.
//
//py:def timezone.dst(dt, /)
func (z *TimeZone) dst(t *object.Thread, dt object.Value) error { return checkSubject(t, "dst", dt) }

// tzName returns the zone's name, or one made from its offset.
//
//py:def timezone.tzname(dt, /)
func (z *TimeZone) tzName(t *object.Thread, dt object.Value) (*object.Str, error) {
	return z.str(t), checkSubject(t, "tzname", dt)
}

// fromUTC adds the offset.
//
//py:def timezone.fromutc(dt, /)
func (z *TimeZone) fromUTC(t *object.Thread, v object.Value) (object.Value, error) {
	dt, err := z.Own(t, v)
	if err != nil {
		return v, err
	}
	return dt.Moved(t, 0, z.offset.short(), false)
}

//py:def timezone.__str__()
func (z *TimeZone) str(t *object.Thread) *object.Str {
	switch {
	case z.name != nil:
		return z.name
	case z.isUTC():
		return t.Intern("UTC")
	}
	return t.CopyStr(civil.AppendOffset([]byte("UTC"), z.offset.short(), ":"))
}

//py:def timezone.__getinitargs__()
func (z *TimeZone) initArgs(t *object.Thread) *object.Tuple {
	if z.name == nil {
		return t.NewTuple(z.offset.Value())
	}
	return t.NewTuple(z.offset.Value(), z.name.Value())
}

//py:def timezone.__repr__()
func (z *TimeZone) repr(t *object.Thread) (*object.Str, error) {
	if z.isUTC() {
		return t.NewStr("datetime.timezone.utc"), nil
	}
	return t.ReprCall(z.Type().Name, z.initArgs(t).Items, nil)
}

//py:def timezone.__eq__(other, /)
func (z *TimeZone) equal(other object.Value) object.Value {
	if o, ok := object.As[TimeZone](other, TimeZoneType); ok {
		return z.offset.compare(object.Eq, o.offset.Value())
	}
	return object.NotImplemented
}

//py:def timezone.__hash__()
func (z *TimeZone) hash() int64 { return z.offset.hash() }
