package datetime

import (
	"cmp"
	"fmt"

	"github.com/pitu/pitu/internal/civil"
	"github.com/pitu/pitu/internal/object"
)

// clock is a time of day.
type clock struct {
	hour, minute, second uint8
	fold                 uint8 // 1 for the second time that a clock shows this
	micro                int32
	zone                 *TZInfo // nil for a naive time
}

// Time is a time of day, perhaps in a time zone.
//
//py:type TimeType datetime.time subclass
type Time struct {
	object.Header
	clock
}

// with returns the clock with those fields changed that are not nil.
func (c clock) with(t *object.Thread, hour, minute, second, micro, zone, fold object.Value) (clock, error) {
	n := [...]int{int(c.hour), int(c.minute), int(c.second), int(c.micro), int(c.fold)}
	err := readInts(t, n[:], hour, minute, second, micro, fold)
	if err != nil {
		return c, err
	}
	changed, err := checkedClock(t, n[0], n[1], n[2], n[3])
	if err == nil && n[4] != 0 && n[4] != 1 {
		err = t.Raise(object.ValueError, "fold must be either 0 or 1")
	}
	if changed.fold, changed.zone = uint8(n[4]), c.zone; err == nil && !zone.IsNil() {
		changed.zone, err = asZone(t, zone)
	}
	return changed, err
}

func checkedClock(t *object.Thread, hour, minute, second, micro int) (c clock, err error) {
	switch {
	case uint(hour) > 23:
		err = t.Raise(object.ValueError, "hour must be in 0..23")
	case uint(minute) > 59:
		err = t.Raise(object.ValueError, "minute must be in 0..59")
	case uint(second) > 59:
		err = t.Raise(object.ValueError, "second must be in 0..59")
	case uint(micro) > 999999:
		err = t.Raise(object.ValueError, "microsecond must be in 0..999999")
	}
	return clock{hour: uint8(hour), minute: uint8(minute), second: uint8(second), micro: int32(micro)}, err
}

func clockOfISO(t *object.Thread, iso civil.ISOTime) (clock, error) {
	c, err := checkedClock(t, iso.Hour, iso.Minute, iso.Second, iso.Micro)
	if err == nil && iso.HasOffset {
		c.zone, err = fixedZone(t, iso.Offset, nil)
	}
	return c, err
}

// clockAt returns the time so many microseconds after midnight.
func clockAt(micros int64, zone *TZInfo) clock {
	s := uint32(micros / 1e6)
	return clock{hour: uint8(s / 3600), minute: uint8(s / 60 % 60), second: uint8(s % 60), micro: int32(micros % 1e6), zone: zone}
}

func (c *clock) micros() int64 {
	return (int64(c.hour)*3600+int64(c.minute)*60+int64(c.second))*1e6 + int64(c.micro)
}

// appendISO adds the time to the precision that timespec names, and its offset
// from UTC. owner is what the zone is asked about.
func (c *clock) appendISO(t *object.Thread, out []byte, timespec string, owner object.Value) ([]byte, error) {
	start := len(out)
	out = civil.AppendPair(append(civil.AppendPair(out, int(c.hour)), ':'), int(c.minute))
	out = civil.AppendMicros(civil.AppendPair(append(out, ':'), int(c.second)), int(c.micro))
	switch timespec {
	case "hours":
		out = out[:start+2]
	case "minutes":
		out = out[:start+5]
	case "milliseconds":
		out = out[:start+12]
	case "auto", "seconds":
		if c.micro == 0 || timespec == "seconds" {
			out = out[:start+8]
		}
	case "microseconds":
	default:
		return nil, t.Raise(object.ValueError, "Unknown timespec value")
	}
	offset, err := c.zone.ask(t, nameUTCOffset, owner)
	if offset != nil {
		out = civil.AppendOffset(out, offset.short(), ":")
	}
	return out, err
}

// appendArguments ends a repr. A time puts its fold last, and a datetime its zone.
func (c *clock) appendArguments(t *object.Thread, out []byte, foldLast bool) (_ *object.Str, err error) {
	if out = fmt.Appendf(out, "%d, %d", c.hour, c.minute); c.second != 0 || c.micro != 0 {
		out = fmt.Appendf(out, ", %d", c.second)
	}
	if c.micro != 0 {
		out = fmt.Appendf(out, ", %d", c.micro)
	}
	if c.fold != 0 && !foldLast {
		out = append(out, ", fold=1"...)
	}
	if c.zone != nil {
		out, err = t.AppendRepr(append(out, ", tzinfo="...), c.zone.Value())
	}
	if c.fold != 0 && foldLast {
		out = append(out, ", fold=1"...)
	}
	return t.CopyStr(append(out, ')')), err
}

// reduction pickles the clock after the bytes of state. The fold is the top bit of the byte at foldAt.
func (c *clock) reduction(t *object.Thread, cls *object.Type, state []byte, foldAt, protocol int) *object.Tuple {
	state = append(state, c.hour, c.minute, c.second, byte(c.micro>>16), byte(c.micro>>8), byte(c.micro))
	if protocol > 3 {
		state[foldAt] |= c.fold << 7
	}
	if c.zone == nil {
		return t.Reduction(cls.Value(), t.BytesOf(state).Value())
	}
	return t.Reduction(cls.Value(), t.BytesOf(state).Value(), c.zone.Value())
}

func clockOfState(t *object.Thread, s []byte, foldByte byte, zone object.Value) (clock, error) {
	// As in CPython, the ranges go unchecked.
	c := clock{s[0] & 0x7F, s[1], s[2], foldByte >> 7, int32(s[3])<<16 | int32(s[4])<<8 | int32(s[5]), nil}
	if zone.IsNilOrNone() {
		return c, nil
	} else if !zone.IsInstance(TZInfoType) {
		return c, t.Raise(object.TypeError, "bad tzinfo state arg")
	}
	c.zone = object.Cast[TZInfo](zone)
	return c, nil
}

func newTime(t *object.Thread, cls *object.Type, c clock) *Time {
	tm := object.New[Time](t, cls)
	tm.clock = c
	return tm
}

func buildTime(t *object.Thread, cls *object.Type, c clock, err error) (object.Value, error) {
	switch {
	case err != nil:
		return object.Value{}, err
	case cls == TimeType:
		return newTime(t, cls, c).Value(), nil
	}
	return construct(t, cls, c.fold, object.Int(c.hour), object.Int(c.minute), object.Int(c.second), object.Int(c.micro), object.OrNone(c.zone))
}

//py:def time.__new__(hour=?, minute=?, second=?, microsecond=?, tzinfo=?, *, fold=?)
func timeNew(t *object.Thread, cls *object.Type, hour, minute, second, micro, zone, fold object.Value) (*Time, error) {
	var c clock
	state, err := pickled(t, hour, "time", 6, func(hour, _ int) bool { return hour&0x7F < 24 })
	if state != nil && second.IsNil() {
		c, err = clockOfState(t, state, state[0], minute)
	} else if err == nil {
		c, err = c.with(t, hour, minute, second, micro, zone, fold)
	}
	if err != nil {
		return nil, err
	}
	return newTime(t, cls, c), nil
}

//py:const time.min
func timeMin(t *object.Thread) *Time { return newTime(t, TimeType, clock{}) }

//py:const time.max
func timeMax(t *object.Thread) *Time { return newTime(t, TimeType, clockAt(dayMicros-1, nil)) }

// timeFromISO reads a time in a form of ISO 8601.
//
//py:classdef time.fromisoformat(string, /)
func timeFromISO(t *object.Thread, cls *object.Type, v object.Value) (object.Value, error) {
	text, err := isoText(t, v)
	if err != nil {
		return object.Value{}, err
	}
	if text != "" && text[0] == 'T' {
		text = text[1:]
	}
	iso, ok := civil.ParseTime(text)
	if !ok {
		return notISO(t, v)
	}
	c, err := clockOfISO(t, iso)
	return buildTime(t, cls, c, err)
}

// clockOf returns the clock of a time or a datetime, and what its zone is asked about.
func clockOf(v object.Value) (*clock, object.Value) {
	if d, ok := object.As[DateTime](v, DateTimeType); ok {
		return &d.clock, v
	}
	return &object.Cast[Time](v).clock, object.None
}

//py:get time,datetime.hour
func getHour(v object.Value) int { c, _ := clockOf(v); return int(c.hour) }

//py:get time,datetime.minute
func getMinute(v object.Value) int { c, _ := clockOf(v); return int(c.minute) }

//py:get time,datetime.second
func getSecond(v object.Value) int { c, _ := clockOf(v); return int(c.second) }

//py:get time,datetime.microsecond
func getMicro(v object.Value) int { c, _ := clockOf(v); return int(c.micro) }

//py:get time,datetime.fold
func getFold(v object.Value) int { c, _ := clockOf(v); return int(c.fold) }

//py:get time,datetime.tzinfo
func getZone(v object.Value) *TZInfo { c, _ := clockOf(v); return c.zone }

// utcOffset returns how far local time is ahead of UTC, or None.
//
//py:def time,datetime.utcoffset()
func utcOffset(t *object.Thread, v object.Value) (*Delta, error) {
	c, owner := clockOf(v)
	return c.zone.ask(t, nameUTCOffset, owner)
}

// dst returns how much of the offset is daylight saving, or None.
//
//py:def time,datetime.dst()
func dst(t *object.Thread, v object.Value) (*Delta, error) {
	c, owner := clockOf(v)
	return c.zone.ask(t, nameDST, owner)
}

// tzName returns the name of the time zone, or None.
//
//py:def time,datetime.tzname()
func tzName(t *object.Thread, v object.Value) (object.Value, error) {
	c, owner := clockOf(v)
	if c.zone == nil {
		return object.None, nil
	}
	name, err := t.CallMethod(c.zone.Value(), nameTZName, owner)
	if err == nil && !name.IsNone() && !name.IsInstance(object.StrType) {
		err = t.Raise(object.TypeError, "tzinfo.tzname() must return None or a string, not '%s'", name.TypeName())
	}
	return name, err
}

// replace returns a time with the given fields changed.
//
//py:def time.replace(hour=?, minute=?, second=?, microsecond=?, tzinfo=?, *, fold=?)
//py:def time.__replace__(hour=?, minute=?, second=?, microsecond=?, tzinfo=?, *, fold=?)
func (tm *Time) replace(t *object.Thread, hour, minute, second, micro, zone, fold object.Value) (object.Value, error) {
	c, err := tm.with(t, hour, minute, second, micro, zone, fold)
	return buildTime(t, tm.Type(), c, err)
}

// offsetGap returns a's offset from UTC less b's. mixed says that only one has any.
func offsetGap(t *object.Thread, a, b object.Value) (gap int64, mixed bool, err error) {
	x, err := utcOffset(t, a)
	if err != nil {
		return 0, false, err
	}
	y, err := utcOffset(t, b)
	if x == nil || y == nil {
		return 0, x != y, err
	}
	return x.short() - y.short(), false, err
}

// compareAcross compares times in different zones, whose clocks are so far apart.
func compareAcross(t *object.Thread, op object.CompareOp, a, b object.Value, apart int64, kind string) (object.Value, error) {
	switch gap, mixed, err := offsetGap(t, a, b); {
	case err != nil:
		return object.Value{}, err
	case !mixed:
		return compared(op, cmp.Compare(apart, gap)), nil
	case op == object.Eq || op == object.Ne:
		return compared(op, 1), nil
	}
	return object.Value{}, t.Raise(object.TypeError, "can't compare offset-naive and offset-aware %s", kind)
}

func (tm *Time) compare(t *object.Thread, op object.CompareOp, other object.Value) (object.Value, error) {
	o, ok := object.As[Time](other, TimeType)
	switch {
	case !ok:
		return object.NotImplemented, nil
	case tm.zone == o.zone:
		return compared(op, cmp.Compare(tm.micros(), o.micros())), nil
	}
	return compareAcross(t, op, tm.Value(), other, tm.micros()-o.micros(), "times")
}

//py:def time.__hash__()
func (tm *Time) hash(t *object.Thread) (int64, error) {
	offset, err := utcOffset(t, tm.Value())
	if offset == nil {
		return mix(tm.micros()), err
	}
	return mix(tm.micros() - offset.short()), err
}

//py:def time.__repr__()
func (tm *Time) repr(t *object.Thread) (*object.Str, error) {
	return tm.appendArguments(t, []byte(tm.Type().Name+"("), true)
}

// isoFormat returns the time as HH:MM:SS.ffffff+HH:MM, less what it lacks or timespec leaves out.
//
//py:def time.isoformat(timespec='auto')
func (tm *Time) isoFormat(t *object.Thread, timespec string) (*object.Str, error) {
	out, err := tm.appendISO(t, make([]byte, 0, 32), timespec, object.None)
	return t.CopyStr(out), err
}

//py:def time.__reduce_ex__(protocol, /)
//py:def time.__reduce__(protocol=2, /)
func (tm *Time) reduce(t *object.Thread, protocol int) *object.Tuple {
	return tm.reduction(t, tm.Type(), nil, 0, protocol)
}
