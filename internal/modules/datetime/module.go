// Package datetime is module _datetime: dates, times of day, durations and fixed
// offsets from UTC. Package civil does the calendar's arithmetic.
package datetime

import (
	"github.com/pitu/pitu/internal/civil"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/strhash"
)

// initModule offers dates, times of day and durations.
//
//py:module Module _datetime
func initModule(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, DateType, DateTimeType, TimeType, DeltaType, TZInfoType, TimeZoneType)
	m.Set(t, "MINYEAR", object.Int(civil.MinYear))
	m.Set(t, "MAXYEAR", object.Int(civil.MaxYear))
	m.Set(t, "UTC", utc(t).Value())
	return nil
}

// mix makes a hash of a count of microseconds, whose low bits are mostly zero.
func mix(n int64) int64 {
	h := uint64(n+hashSeed) * 0x9E3779B97F4A7C15
	return int64((h ^ h>>32) >> 1)
}

// hashSeed keeps a stranger from choosing dates that collide.
var hashSeed = strhash.Of("datetime")

// pickled returns the bytes that pickle passes to a constructor in place of its
// fields. Python 2 wrote them as a str.
func pickled(t *object.Thread, v object.Value, kind string, size int, plausible func(first, third int) bool) ([]byte, error) {
	if v.IsNil() || v.IsInt() {
		return nil, nil
	}
	if b, ok := object.AsBytes(v); ok {
		if s := b.String(); len(s) == size && plausible(int(s[0]), int(s[2])) {
			return []byte(s), nil
		}
		return nil, nil
	}
	s, ok := object.AsStr(v)
	if !ok || s.Len() != size || !plausible(int(s.Rune(0)), int(s.Rune(2))) {
		return nil, nil
	}
	b, err := t.Encode(s, "latin-1", "strict")
	if err != nil {
		return nil, t.Raise(object.ValueError, "Failed to encode latin1 string when unpickling a %s object. pickle.load(data, encoding='latin1') is assumed.", kind)
	}
	return []byte(b.String()), nil
}

// readInts converts the arguments that were given, and leaves the other numbers as they are.
func readInts(t *object.Thread, numbers []int, args ...object.Value) error {
	for i, v := range args {
		if v.IsNil() {
			continue
		}
		n := v.Int()
		if !v.IsInt() {
			var err error
			if n, err = t.ToInt64(v); err != nil {
				return err
			}
		}
		if n != int64(int32(n)) {
			if n < 0 {
				return t.Raise(object.OverflowError, "signed integer is less than minimum")
			}
			return t.Raise(object.OverflowError, "signed integer is greater than maximum")
		}
		numbers[i] = int(n)
	}
	return nil
}

var foldKeyword = object.Name("fold")

// construct calls a subclass, as the alternative constructors must.
func construct(t *object.Thread, cls *object.Type, fold uint8, args ...object.Value) (object.Value, error) {
	if fold == 0 {
		return t.Call(cls.Value(), args...)
	}
	return t.CallKw(cls.Value(), args, object.Kwargs{Names: t.NewTuple(foldKeyword.Value()), Values: []object.Value{object.Int(1)}})
}

// isoText returns the argument of fromisoformat.
func isoText(t *object.Thread, v object.Value) (string, error) {
	s, ok := object.AsStr(v)
	if !ok {
		return "", t.Raise(object.TypeError, "fromisoformat: argument must be str")
	}
	return s.String(), nil
}

func notISO(t *object.Thread, v object.Value) (object.Value, error) {
	return object.Value{}, t.RaiseAbout(object.ValueError, "Invalid isoformat string: %s", v)
}

// alloc returns an instance of cls. A plain one is of the type itself, and refers to no other memory.
func alloc[T any](t *object.Thread, cls *object.Type, plain bool) *T {
	if plain {
		return object.NewUnscanned[T](t, cls)
	}
	return object.New[T](t, cls)
}
