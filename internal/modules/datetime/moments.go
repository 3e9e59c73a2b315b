package datetime

// This file converts between what clocks show and seconds since 1970.

import (
	"math"
	"time"

	"github.com/pitu/pitu/internal/civil"
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/modules/timemod"
	"github.com/pitu/pitu/internal/object"
)

func splitTimestamp(t *object.Thread, v object.Value, round bool) (seconds, micros int64, err error) {
	when, err := oscall.Timestamp(t, v)
	if f, ok := object.AsFloat(v); ok && round && err == nil {
		whole, fraction := math.Modf(f)
		seconds, micros = civil.Split(int64(math.RoundToEven(fraction*1e6)), 1e6)
		when.Sec = seconds + int64(whole)
	}
	const lastOfC = 1 << 55 // the year must fit an int
	if when.Sec > lastOfC || when.Sec < -lastOfC {
		err = oscall.Error(t, host.EOVERFLOW)
	}
	return when.Sec, micros, err
}

// localOffset returns the local zone's offset in seconds at a moment.
func localOffset(t *object.Thread, seconds int64) int64 {
	_, offset := time.Unix(seconds, 0).In(timemod.Zone(t)).Zone()
	return int64(offset)
}

// breakDown returns what a clock that counts from 1970 shows.
func breakDown(t *object.Thread, seconds, micros int64) (day, clock, error) {
	days, seconds := civil.Split(seconds, civil.DaySeconds)
	if n := days + civil.UnixEpoch; n < 1 || n > civil.MaxOrdinal {
		return day{}, clock{}, checkYear(t, time.Unix(days*civil.DaySeconds, 0).UTC().Year())
	}
	return dayAt(int(days + civil.UnixEpoch)), clockAt(seconds*1e6+micros, nil), nil
}

// atMoment returns the datetime of a moment in a zone, or in local time for None.
func atMoment(t *object.Thread, cls *object.Type, seconds, micros int64, tz object.Value) (object.Value, error) {
	zone, err := asZone(t, tz)
	if err != nil {
		return object.Value{}, err
	}
	if zone == nil {
		offset := localOffset(t, seconds)
		d, c, err := breakDown(t, seconds+offset, micros)
		// Clocks have shown this before if they were put back by more than has passed since.
		if before := localOffset(t, seconds-civil.DaySeconds); before > offset && localOffset(t, seconds+offset-before) == before {
			c.fold = 1
		}
		return buildDateTime(t, cls, d, c, err)
	}
	d, c, err := breakDown(t, seconds, micros)
	c.zone = zone
	inUTC, err := buildDateTime(t, cls, d, c, err)
	if err != nil || cls == DateTimeType && tz.Type() == TimeZoneType && object.Cast[TimeZone](tz).isUTC() {
		return inUTC, err
	}
	return t.CallMethod(tz, nameFromUTC, inUTC)
}

// now returns the date and time now, in that zone or else the local one.
//
//py:classdef datetime.now(tz=None)
func now(t *object.Thread, cls *object.Type, tz object.Value) (object.Value, error) {
	when := t.Interp.Host.Now()
	return atMoment(t, cls, when.Unix(), int64(when.Nanosecond()/1000), tz)
}

// fromTimestamp returns the date and time at so many seconds since 1970.
//
//py:classdef datetime.fromtimestamp(timestamp, tz=None)
func fromTimestamp(t *object.Thread, cls *object.Type, timestamp, tz object.Value) (object.Value, error) {
	seconds, micros, err := splitTimestamp(t, timestamp, true)
	if err != nil {
		return object.Value{}, err
	}
	return atMoment(t, cls, seconds, micros, tz)
}

func warnOfNaiveUTC(t *object.Thread, old, instead string) error {
	return t.Warn(object.DeprecationWarning, 1, "datetime.datetime.%s() is deprecated and scheduled for removal in a future version. "+
		"Use timezone-aware objects to represent datetimes in UTC: datetime.datetime.%sdatetime.UTC).", old, instead)
}

func naiveUTC(t *object.Thread, cls *object.Type, seconds, micros int64, err error) (object.Value, error) {
	if err != nil {
		return object.Value{}, err
	}
	d, c, err := breakDown(t, seconds, micros)
	return buildDateTime(t, cls, d, c, err)
}

// utcNow returns the date and time now in UTC, without a zone.
//
//py:classdef datetime.utcnow()
func utcNow(t *object.Thread, cls *object.Type) (object.Value, error) {
	when := t.Interp.Host.Now()
	return naiveUTC(t, cls, when.Unix(), int64(when.Nanosecond()/1000), warnOfNaiveUTC(t, "utcnow", "now("))
}

// utcFromTimestamp returns the date and time in UTC at so many seconds since 1970, without a zone.
//
//py:classdef datetime.utcfromtimestamp(timestamp, /)
func utcFromTimestamp(t *object.Thread, cls *object.Type, timestamp object.Value) (object.Value, error) {
	if err := warnOfNaiveUTC(t, "utcfromtimestamp", "fromtimestamp(timestamp, "); err != nil {
		return object.Value{}, err
	}
	seconds, micros, err := splitTimestamp(t, timestamp, true)
	return naiveUTC(t, cls, seconds, micros, err)
}

// localMoment returns the moment at which the local clock shows dt. Where it shows
// it twice or never, fold 0 takes the offset from before the change.
func (dt *DateTime) localMoment(t *object.Thread) int64 {
	wall, fold := dt.Wall()
	first, second := localOffset(t, wall-civil.DaySeconds), localOffset(t, wall+civil.DaySeconds)
	if fold {
		first, second = second, first
	}
	if first == second {
		return wall - first
	}
	if localOffset(t, wall-first) != first && localOffset(t, wall-second) == second {
		return wall - second
	}
	return wall - first
}

// timestamp returns the seconds since 1970 in UTC.
//
//py:def datetime.timestamp()
func (dt *DateTime) timestamp(t *object.Thread) (object.Value, error) {
	if dt.zone == nil {
		return object.Float(float64(dt.localMoment(t)) + float64(dt.micro)/1e6), nil
	}
	offset, err := dt.zone.ask(t, nameUTCOffset, dt.Value())
	if err != nil {
		return object.Value{}, err
	} else if offset == nil {
		return object.Value{}, t.Raise(object.TypeError, "can't subtract offset-naive and offset-aware datetimes")
	}
	return t.Binary(object.TrueDiv, object.Int(dt.wall()-offset.short()), object.Int(1_000_000))
}

// asTimeZone returns the same moment as the clocks of another zone show it, by default the local one's.
//
//py:def datetime.astimezone(tz=None)
func (dt *DateTime) asTimeZone(t *object.Thread, tz object.Value) (object.Value, error) {
	zone, err := asZone(t, tz)
	if err != nil || zone != nil && zone == dt.zone {
		return dt.Value(), err
	}
	own, err := dt.zone.ask(t, nameUTCOffset, dt.Value())
	if err != nil {
		return object.Value{}, err
	}
	var offset int64
	if own != nil {
		offset = own.short()
	} else {
		wall, _ := dt.Wall()
		offset = (wall - dt.localMoment(t)) * 1e6
	}
	if zone == nil {
		seconds, _ := civil.Split(dt.wall()-offset, 1e6)
		name, east := time.Unix(seconds, 0).In(timemod.Zone(t)).Zone()
		if zone, err = fixedZone(t, int64(east)*1e6, t.DecodeFS(name)); err != nil {
			return object.Value{}, err
		}
	}
	days, micros := civil.Split(dt.micros()-offset, dayMicros)
	d, err := shiftedDay(t, dt.day, days)
	inUTC, err := buildDateTime(t, dt.Type(), d, clockAt(micros, zone), err)
	if err != nil {
		return inUTC, err
	}
	return t.CallMethod(zone.Value(), nameFromUTC, inUTC)
}
