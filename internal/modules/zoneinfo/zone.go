// Package zoneinfo is module _tzif: the base of zoneinfo.ZoneInfo, over Go's time zones.
package zoneinfo

import (
	"math"
	"time"

	"github.com/pitu/pitu/internal/civil"
	"github.com/pitu/pitu/internal/modules/datetime"
	"github.com/pitu/pitu/internal/object"
)

// initModule fills the base of class ZoneInfo.
//
//py:module Module _tzif
func initModule(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, ZoneType)
	return nil
}

// Zone is a time zone whose offset has a history.
//
//py:type ZoneType _tzif.Zone base=datetime.TZInfoType subclass weak
type Zone struct {
	datetime.TZInfo
	//py:field Zone.key
	key      object.Value
	location *time.Location
	recent   [8]*period
	oldest   int
}

// A period is a stretch of time, in seconds since 1970, in which the clocks were not changed.
type period struct {
	start, end int64
	offset     int64
	isDST      bool
	name       *object.Str
	delta      *datetime.Delta
	saving     *datetime.Delta // made on demand
}

// forever is beyond every datetime, and far from overflowing.
const forever = math.MaxInt64 / 4

var nameRecent, nameLoad = object.Name("_strong_cache"), object.Name("_load")

// findZone returns one of the last few zones of a subclass, or else has that load it.
//
//py:def Zone.__new__(key)
func findZone(t *object.Thread, cls *object.Type, key object.Value) (object.Value, error) {
	if recent, ok := object.AsDict(t.Lookup(cls, nameRecent).OrNone()); ok {
		hash, err := t.Hash(key)
		if err != nil {
			return key, err
		}
		if zone, err := recent.MoveToEnd(t, key, hash, true); !zone.IsNil() || err != nil {
			return zone, err
		}
	}
	return t.CallMethod(cls.Value(), nameLoad, key)
}

// newZone takes the contents of a TZif file, or None to look the key up among the zones that are built in.
//
//py:classdef Zone._read(key, data, /)
func newZone(t *object.Thread, cls *object.Type, key, data object.Value) (_ *Zone, err error) {
	z := object.New[Zone](t, cls)
	z.key = key
	if name, ok := object.AsStr(key); ok && data.IsNone() {
		if z.location, err = t.Interp.Host.NamedZone(name.String()); err != nil {
			return nil, t.RaiseKeyError(key)
		}
		return z, nil
	}
	contents, err := t.CopyBuffer(data)
	if err != nil {
		return nil, err
	}
	if z.location, err = time.LoadLocationFromTZData("", contents); err != nil {
		return nil, t.Raise(object.ValueError, "Invalid TZif file: %v", err)
	}
	return z, nil
}

func (z *Zone) periodAt(t *object.Thread, moment int64) *period {
	for _, p := range z.recent {
		if p != nil && p.start <= moment && moment < p.end {
			return p
		}
	}
	when := z.ruling(moment)
	name, offset := when.Zone()
	p := &period{-forever, forever, int64(offset), when.IsDST(), t.DecodeFS(name), datetime.NewDelta(t, int64(offset)*1e6), nil}
	start, end := when.ZoneBounds()
	if !start.IsZero() {
		p.start = min(start.Unix(), moment)
	}
	if !end.IsZero() {
		// Under a rule, package time ends each year after 365 days.
		if p.end = end.Unix(); p.end <= moment {
			p.start, p.end = moment, moment-moment%civil.DaySeconds+civil.DaySeconds
		}
	}
	z.recent[z.oldest], z.oldest = p, (z.oldest+1)%len(z.recent)
	return p
}

// ruling returns a time in the period that a moment belongs to. Package time applies a rule to each year
// of UTC alone, and so misses the hours by which daylight saving that lasts all year reaches into the next.
func (z *Zone) ruling(moment int64) time.Time {
	when := time.Unix(moment, 0).In(z.location)
	if start, end := when.ZoneBounds(); !start.IsZero() && !end.IsZero() && end.Sub(start) < 48*time.Hour {
		for _, near := range [...]time.Time{start.Add(-time.Second), end} {
			if from, to := near.ZoneBounds(); !when.Before(from) && when.Before(to) {
				return near
			}
		}
	}
	return when
}

// periodOf returns the period in which the zone's clocks show a datetime. For
// None there is one only if they never change.
func (z *Zone) periodOf(t *object.Thread, v object.Value) (*period, error) {
	dt, ok := object.As[datetime.DateTime](v, datetime.DateTimeType)
	if v.IsNone() {
		// A file may record one change that changes nothing.
		first := z.periodAt(t, civil.DaySeconds*-civil.UnixEpoch)
		if p := z.periodAt(t, min(first.end, forever-1)); p.end == forever && p.offset == first.offset && p.name.Equal(first.name) {
			return p, nil
		}
		return nil, nil
	} else if !ok {
		return nil, t.Raise(object.TypeError, "argument must be a datetime or None, not %s", v.TypeName())
	}
	wall, fold := dt.Wall()
	for p := z.periodAt(t, wall-civil.DaySeconds); ; {
		if wall+civil.DaySeconds < p.end {
			return p, nil
		}
		next := z.periodAt(t, p.end)
		// Where clocks show a time twice or never, fold 0 keeps to the period before.
		change := p.end + max(p.offset, next.offset)
		if fold {
			change = p.end + min(p.offset, next.offset)
		}
		if wall < change {
			return p, nil
		}
		p = next
	}
}

// utcOffset returns how far local time is ahead of UTC at dt.
//
//py:def Zone.utcoffset(dt, /)
func (z *Zone) utcOffset(t *object.Thread, dt object.Value) (*datetime.Delta, error) {
	p, err := z.periodOf(t, dt)
	if p == nil {
		return nil, err
	}
	return p.delta, nil
}

// tzName returns the zone's abbreviation at dt.
//
//py:def Zone.tzname(dt, /)
func (z *Zone) tzName(t *object.Thread, dt object.Value) (*object.Str, error) {
	p, err := z.periodOf(t, dt)
	if p == nil {
		return nil, err
	}
	return p.name, nil
}

// dst returns how much of the offset at dt is daylight saving.
//
//py:def Zone.dst(dt, /)
func (z *Zone) dst(t *object.Thread, dt object.Value) (*datetime.Delta, error) {
	p, err := z.periodOf(t, dt)
	if p == nil {
		return nil, err
	}
	if p.saving == nil {
		p.saving = datetime.NewDelta(t, z.saving(t, p)*1e6)
	}
	return p.saving, nil
}

// saving measures from the nearest standard time, since zone files do not record the amount.
func (z *Zone) saving(t *object.Thread, p *period) int64 {
	if !p.isDST {
		return 0
	}
	const reach = 3
	for i, before, after := 0, p, p; i < reach; i++ {
		before, after = z.periodAt(t, max(before.start-1, -forever)), z.periodAt(t, min(after.end, forever-1))
		for _, near := range [...]*period{before, after} {
			if gap := p.offset - near.offset; !near.isDST && gap != 0 && max(gap, -gap) < civil.DaySeconds-3600 {
				return gap
			}
		}
	}
	return 3600
}

// fromUTC returns the local time for a datetime in this zone whose fields are those of UTC.
//
//py:def Zone.fromutc(dt, /)
func (z *Zone) fromUTC(t *object.Thread, v object.Value) (object.Value, error) {
	dt, err := z.Own(t, v)
	if err != nil {
		return v, err
	}
	moment, _ := dt.Wall()
	p := z.periodAt(t, moment)
	// The clocks have shown this before if they were put back by more than has passed since.
	fold := moment-p.start < civil.DaySeconds && moment-p.start < z.periodAt(t, p.start-1).offset-p.offset
	return dt.Moved(t, 0, p.offset*1e6, fold)
}
