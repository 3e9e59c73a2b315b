package datetime

import (
	"cmp"
	"math"
	"math/big"
	"strconv"

	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/civil"
	"github.com/pitu/pitu/internal/object"
)

// Delta is a duration, to the microsecond.
//
//py:type DeltaType datetime.timedelta subclass
type Delta struct {
	object.Header
	days    int32 //py:field timedelta.days
	seconds int32 //py:field timedelta.seconds
	micros  int32 //py:field timedelta.microseconds
}

const (
	dayMicros = civil.DaySeconds * 1_000_000
	maxDays   = 999_999_999
	// A duration of fewer days than this fits an int64 of microseconds.
	shortDays = math.MaxInt64/dayMicros - 1
)

// makeDelta returns a duration of days and any count of microseconds.
func makeDelta(t *object.Thread, cls *object.Type, days, micros int64) (object.Value, error) {
	more, micros := civil.Split(micros, dayMicros)
	if days += more; days != int64(int32(days)) {
		return object.Value{}, tooLarge(t)
	} else if days < -maxDays || days > maxDays {
		return object.Value{}, t.Raise(object.OverflowError, "days=%d; must have magnitude <= %d", days, maxDays)
	}
	d := alloc[Delta](t, cls, cls == DeltaType)
	d.days, d.seconds, d.micros = int32(days), int32(micros/1e6), int32(micros%1e6)
	return d.Value(), nil
}

func tooLarge(t *object.Thread) error {
	return t.Raise(object.OverflowError, "Python int too large to convert to C int")
}

// NewDelta returns a timedelta of so many microseconds.
func NewDelta(t *object.Thread, micros int64) *Delta {
	v, _ := makeDelta(t, DeltaType, 0, micros) // every int64 is in range
	return object.Cast[Delta](v)
}

func deltaOfBig(t *object.Thread, cls *object.Type, micros *big.Int) (object.Value, error) {
	days, rest := new(big.Int).DivMod(micros, big.NewInt(dayMicros), new(big.Int))
	if !days.IsInt64() {
		return object.Value{}, tooLarge(t)
	}
	return makeDelta(t, cls, days.Int64(), rest.Int64())
}

// deltaOfInt takes the result of arithmetic on counts of microseconds.
func deltaOfInt(t *object.Thread, micros object.Value, err error) (object.Value, error) {
	if err != nil {
		return micros, err
	}
	if micros.IsInt() {
		return makeDelta(t, DeltaType, 0, micros.Int())
	}
	n, _ := t.ToBig(micros)
	return deltaOfBig(t, DeltaType, n)
}

// inDay returns the microseconds beyond the whole days.
func (d *Delta) inDay() int64 { return int64(d.seconds)*1e6 + int64(d.micros) }

// short returns the microseconds of a duration that is known not to be huge.
func (d *Delta) short() int64 { return int64(d.days)*dayMicros + d.inDay() }

// total returns the microseconds as an int.
func (d *Delta) total(t *object.Thread) object.Value {
	if -shortDays < d.days && d.days < shortDays {
		return object.Int(d.short())
	}
	n := big.NewInt(int64(d.days))
	return t.NewInt(n.Mul(n, big.NewInt(dayMicros)).Add(n, big.NewInt(d.inDay())))
}

// A tally adds up microseconds exactly.
type tally struct {
	small int64
	large *big.Int
}

func (s *tally) add(n int64, large *big.Int, unit int64) {
	if large == nil {
		product, fits := arith.Mul(n, unit)
		if sum, ok := arith.Add(s.small, product); fits && ok {
			s.small = sum
			return
		}
		large = big.NewInt(n)
	}
	product := new(big.Int).Mul(large, big.NewInt(unit))
	if s.large != nil {
		product.Add(product, s.large)
	}
	s.large = product
}

//py:def timedelta.__new__(days=?, seconds=?, microseconds=?, milliseconds=?, minutes=?, hours=?, weeks=?)
func deltaNew(t *object.Thread, cls *object.Type, days, seconds, micros, millis, minutes, hours, weeks object.Value) (object.Value, error) {
	units := [...]int64{1, 1e3, 1e6, 60e6, 3600e6, dayMicros, 7 * dayMicros}
	var sum tally
	var leftover float64
	for i, v := range [...]object.Value{micros, millis, seconds, minutes, hours, days, weeks} {
		if v.IsNil() {
			continue
		}
		if f, ok := object.AsFloat(v); ok {
			whole, fraction := math.Modf(f)
			var err error
			if v, err = t.FloatToInt(whole); err != nil {
				return v, err
			}
			whole, fraction = math.Modf(fraction * float64(units[i]))
			sum.add(int64(whole), nil, 1)
			leftover += fraction
		}
		n, large, ok := object.AsInteger(v)
		if !ok {
			name := [...]string{"microseconds", "milliseconds", "seconds", "minutes", "hours", "days", "weeks"}[i]
			return object.Value{}, t.Raise(object.TypeError, "unsupported type for timedelta %s component: %s", name, v.TypeName())
		}
		sum.add(n, large, units[i])
	}
	if leftover != 0 {
		odd := sum.small & 1
		if sum.large != nil {
			odd ^= int64(sum.large.Bit(0))
		}
		sum.add(int64(math.RoundToEven(leftover+float64(odd)))-odd, nil, 1)
	}
	if sum.large == nil {
		return makeDelta(t, cls, 0, sum.small)
	}
	return deltaOfBig(t, cls, sum.large.Add(sum.large, big.NewInt(sum.small)))
}

//py:const timedelta.min
func deltaMin(t *object.Thread) (object.Value, error) { return makeDelta(t, DeltaType, -maxDays, 0) }

//py:const timedelta.max
func deltaMax(t *object.Thread) (object.Value, error) { return makeDelta(t, DeltaType, maxDays+1, -1) }

//py:const timedelta,datetime,time.resolution
func microsecond(t *object.Thread) *Delta { return NewDelta(t, 1) }

// sum returns a + sign*b.
func sum(t *object.Thread, a, b object.Value, sign int64) (object.Value, error) {
	if !a.IsInstance(DeltaType) || !b.IsInstance(DeltaType) {
		return object.NotImplemented, nil
	}
	x, y := object.Cast[Delta](a), object.Cast[Delta](b)
	return makeDelta(t, DeltaType, int64(x.days)+sign*int64(y.days), x.inDay()+sign*y.inDay())
}

//py:def timedelta.__add__(other, /)
//py:def timedelta.__radd__(other, /)
func deltaAdd(t *object.Thread, a, b object.Value) (object.Value, error) { return sum(t, a, b, 1) }

//py:def timedelta.__sub__(other, /)
func deltaSub(t *object.Thread, a, b object.Value) (object.Value, error) { return sum(t, a, b, -1) }

//py:def timedelta.__rsub__(other, /)
func deltaRSub(t *object.Thread, a, b object.Value) (object.Value, error) { return sum(t, b, a, -1) }

//py:def timedelta.__neg__()
func (d *Delta) neg(t *object.Thread) (object.Value, error) {
	return makeDelta(t, DeltaType, -int64(d.days), -d.inDay())
}

//py:def timedelta.__pos__()
func (d *Delta) pos(t *object.Thread) (object.Value, error) {
	return makeDelta(t, DeltaType, int64(d.days), d.inDay())
}

//py:def timedelta.__abs__()
func (d *Delta) abs(t *object.Thread) (object.Value, error) {
	if d.days < 0 {
		return d.neg(t)
	}
	return d.pos(t)
}

//py:def timedelta.__bool__()
func (d *Delta) isNonzero() bool { return d.days|d.seconds|d.micros != 0 }

// ratio returns an int or a float as a fraction, or nils for anything else.
func ratio(t *object.Thread, v object.Value) (top, bottom *big.Int, err error) {
	if v.IsInstance(object.IntType) {
		top, err = t.ToBig(v)
		return top, big.NewInt(1), err
	}
	if !v.IsInstance(object.FloatType) {
		return nil, nil, nil
	}
	if v, err = t.CallMethod(v, t.Intern("as_integer_ratio")); err != nil {
		return nil, nil, err
	}
	pair, ok := object.AsTuple(v)
	if !ok {
		return nil, nil, t.Raise(object.TypeError, "unexpected return type from as_integer_ratio(): expected tuple, not '%s'", v.TypeName())
	} else if len(pair.Items) != 2 {
		return nil, nil, t.Raise(object.ValueError, "as_integer_ratio() must return a 2-tuple")
	}
	if top, err = t.ToBig(pair.Items[0]); err == nil {
		bottom, err = t.ToBig(pair.Items[1])
	}
	return top, bottom, err
}

// scale multiplies or divides by a number, and rounds half to even.
func (d *Delta) scale(t *object.Thread, by object.Value, divide bool) (object.Value, error) {
	top, bottom, err := ratio(t, by)
	if top == nil || err != nil {
		return object.NotImplemented, err
	}
	if divide {
		top, bottom = bottom, top
	}
	if bottom.Sign() == 0 {
		return object.Value{}, t.Raise(object.ZeroDivisionError, "integer division or modulo by zero")
	}
	n, _ := t.ToBig(d.total(t))
	if n = new(big.Int).Mul(n, top); bottom.Sign() < 0 {
		n, bottom = n.Neg(n), new(big.Int).Neg(bottom)
	}
	return deltaOfBig(t, DeltaType, arith.RoundDiv(n, bottom))
}

//py:def timedelta.__mul__(other, /)
//py:def timedelta.__rmul__(other, /)
func (d *Delta) mul(t *object.Thread, other object.Value) (object.Value, error) {
	if !other.IsInt() {
		return d.scale(t, other, false)
	}
	v, err := t.Binary(object.Mul, d.total(t), other)
	return deltaOfInt(t, v, err)
}

// divide applies op to the microseconds of two durations.
func divide(t *object.Thread, op object.BinaryOp, a, b object.Value) (object.Value, error) {
	if !a.IsInstance(DeltaType) || !b.IsInstance(DeltaType) {
		return object.NotImplemented, nil
	}
	v, err := t.Binary(op, object.Cast[Delta](a).total(t), object.Cast[Delta](b).total(t))
	switch {
	case op == object.Mod:
		return deltaOfInt(t, v, err)
	case op == object.DivMod && err == nil:
		pair := object.Cast[object.Tuple](v).Items
		rest, err := deltaOfInt(t, pair[1], nil)
		return t.NewPair(pair[0], rest), err
	}
	return v, err
}

//py:def timedelta.__truediv__(other, /)
func (d *Delta) trueDiv(t *object.Thread, other object.Value) (object.Value, error) {
	if other.IsInstance(DeltaType) {
		return divide(t, object.TrueDiv, d.Value(), other)
	}
	return d.scale(t, other, true)
}

//py:def timedelta.__floordiv__(other, /)
func (d *Delta) floorDiv(t *object.Thread, other object.Value) (object.Value, error) {
	if !other.IsInstance(object.IntType) {
		return divide(t, object.FloorDiv, d.Value(), other)
	}
	n, _ := t.ToBig(other)
	v, err := t.Binary(object.FloorDiv, d.total(t), t.NewInt(n))
	return deltaOfInt(t, v, err)
}

//py:def timedelta.__mod__(other, /)
func deltaMod(t *object.Thread, a, b object.Value) (object.Value, error) {
	return divide(t, object.Mod, a, b)
}

//py:def timedelta.__divmod__(other, /)
func deltaDivMod(t *object.Thread, a, b object.Value) (object.Value, error) {
	return divide(t, object.DivMod, a, b)
}

//py:def timedelta.__rtruediv__(other, /)
func deltaRTrueDiv(t *object.Thread, a, b object.Value) (object.Value, error) {
	return divide(t, object.TrueDiv, b, a)
}

//py:def timedelta.__rfloordiv__(other, /)
func deltaRFloorDiv(t *object.Thread, a, b object.Value) (object.Value, error) {
	return divide(t, object.FloorDiv, b, a)
}

//py:def timedelta.__rmod__(other, /)
func deltaRMod(t *object.Thread, a, b object.Value) (object.Value, error) {
	return divide(t, object.Mod, b, a)
}

//py:def timedelta.__rdivmod__(other, /)
func deltaRDivMod(t *object.Thread, a, b object.Value) (object.Value, error) {
	return divide(t, object.DivMod, b, a)
}

// totalSeconds returns the duration in seconds.
//
//py:def timedelta.total_seconds()
func (d *Delta) totalSeconds(t *object.Thread) (object.Value, error) {
	n := d.total(t)
	if n.IsInt() && arith.IsExactFloat(n.Int()) {
		return object.Float(float64(n.Int()) / 1e6), nil
	}
	return t.Binary(object.TrueDiv, n, object.Int(1_000_000))
}

func (d *Delta) compare(op object.CompareOp, other object.Value) object.Value {
	e, ok := object.As[Delta](other, DeltaType)
	if !ok {
		return object.NotImplemented
	}
	return compared(op, cmp.Or(cmp.Compare(d.days, e.days), cmp.Compare(d.inDay(), e.inDay())))
}

//py:def timedelta.__hash__()
func (d *Delta) hash() int64 { return mix(d.short()) }

//py:def timedelta.__repr__()
func (d *Delta) repr(t *object.Thread) *object.Str {
	out := append(append(make([]byte, 0, 96), d.Type().Name...), '(')
	start := len(out)
	for i, n := range [...]int32{d.days, d.seconds, d.micros} {
		if n == 0 {
			continue
		}
		if len(out) > start {
			out = append(out, ", "...)
		}
		out = strconv.AppendInt(append(out, [...]string{"days=", "seconds=", "microseconds="}[i]...), int64(n), 10)
	}
	if len(out) == start {
		out = append(out, '0')
	}
	return t.CopyStr(append(out, ')'))
}

//py:def timedelta.__str__()
func (d *Delta) str(t *object.Thread) *object.Str {
	out := make([]byte, 0, 48)
	if d.days != 0 {
		if out = append(strconv.AppendInt(out, int64(d.days), 10), " day"...); d.days != 1 && d.days != -1 {
			out = append(out, 's')
		}
		out = append(out, ", "...)
	}
	s := int(d.seconds)
	out = civil.AppendPair(append(strconv.AppendInt(out, int64(s/3600), 10), ':'), s/60%60)
	if out = civil.AppendPair(append(out, ':'), s%60); d.micros != 0 {
		out = civil.AppendMicros(out, int(d.micros))
	}
	return t.CopyStr(out)
}

//py:def timedelta.__reduce__()
func (d *Delta) reduce(t *object.Thread) *object.Tuple {
	return t.Reduction(d.Type().Value(), object.Int(d.days), object.Int(d.seconds), object.Int(d.micros))
}
