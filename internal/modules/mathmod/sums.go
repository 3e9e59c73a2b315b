package mathmod

import (
	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/libm"
	"github.com/pitu/pitu/internal/object"
)

// expansion holds a sum exactly, as floats that grow in size and share no bits (Shewchuk).
type expansion []float64

func (e expansion) add(x float64) expansion {
	kept := e[:0]
	for _, part := range e {
		sum := libm.Sum(x, part)
		if x = sum.Hi; sum.Lo != 0 {
			kept = append(kept, sum.Lo)
		}
	}
	return append(kept, x)
}

func (e expansion) rounded() float64 {
	var sum libm.Pair
	left := len(e)
	for ; left > 0 && sum.Lo == 0; left-- {
		sum = libm.Sum(sum.Hi, e[left-1])
	}
	// A tie is no tie if the smaller parts push the same way.
	if away := sum.Hi + 2*sum.Lo; left > 0 && (sum.Lo < 0) == (e[left-1] < 0) && away-sum.Hi == 2*sum.Lo {
		return away
	}
	return sum.Hi
}

// fsum returns the exact sum of the numbers, rounded once.
//
//py:def fsum(seq, /)
func fsum(t *object.Thread, seq object.Value) (float64, error) {
	sum := make(expansion, 0, 32)
	var infinities, nans float64
	err := t.Iterate(seq, func(item object.Value) error {
		switch x, err := t.ToFloat(item); {
		case err != nil:
			return err
		case x != x:
			nans, sum = x, sum[:0]
		case !isFinite(x):
			infinities, sum = infinities+x, sum[:0]
		default:
			if sum = sum.add(x); !isFinite(sum[len(sum)-1]) {
				return t.Raise(object.OverflowError, "intermediate overflow in fsum")
			}
		}
		return nil
	})
	switch {
	case err == nil && infinities != infinities:
		return 0, t.Raise(object.ValueError, "-inf + inf in fsum")
	case infinities+nans != 0:
		return infinities + nans, err
	}
	return sum.rounded(), err
}

// prod returns start times all the items.
//
//py:def prod(iterable, /, *, start=1)
func prod(t *object.Thread, iterable, product object.Value) (object.Value, error) {
	err := t.Iterate(iterable, func(item object.Value) (err error) {
		if product.IsInt() && item.IsInt() {
			if n, fits := arith.Mul(product.Int(), item.Int()); fits {
				product = object.Int(n)
				return nil
			}
		}
		product, err = t.Binary(object.Mul, product, item)
		return err
	})
	return product, err
}

// dotProduct sums products: of floats in three times a float's precision, for as
// long as nothing else has come after them, and of the rest as Python does.
type dotProduct struct {
	total      object.Value
	floats     libm.Pair
	tiny       float64
	hasFloats  bool
	floatsOver bool
}

func scalarFloat(v object.Value) float64 {
	if v.IsFloat() {
		return v.Float()
	}
	return float64(v.Int())
}

func (d *dotProduct) add(t *object.Thread, a, b object.Value) error {
	if !d.floatsOver && a.IsScalar() && b.IsScalar() && (a.IsFloat() || b.IsFloat()) {
		product := libm.Product(scalarFloat(a), scalarFloat(b))
		if high := libm.Sum(d.floats.Hi, product.Hi); isFinite(high.Hi) {
			low := libm.Sum(d.floats.Lo, product.Lo)
			middle := libm.Sum(low.Hi, high.Lo)
			d.floats, d.tiny, d.hasFloats = libm.Pair{Hi: high.Hi, Lo: middle.Hi}, d.tiny+low.Lo+middle.Lo, true
			return nil
		}
	}
	if d.hasFloats || !a.IsInt() || !b.IsInt() {
		if err := d.endFloats(t); err != nil {
			return err
		}
	}
	product, err := t.Binary(object.Mul, a, b)
	if err == nil {
		d.total, err = t.Binary(object.Add, d.total, product)
	}
	return err
}

func (d *dotProduct) endFloats(t *object.Thread) (err error) {
	if d.hasFloats {
		sum := libm.Sum(d.floats.Lo, d.floats.Hi)
		d.total, err = t.Binary(object.Add, d.total, object.Float(d.tiny+sum.Lo+sum.Hi))
	}
	d.hasFloats, d.floatsOver = false, true
	return err
}

// sumprod returns the sum of the products of the items of p and q, taken in pairs.
//
//py:def sumprod(p, q, /)
func sumprod(t *object.Thread, p, q object.Value) (_ object.Value, err error) {
	if p, err = t.Iter(p); err == nil {
		q, err = t.Iter(q)
	}
	if err != nil {
		return object.Value{}, err
	}
	defer t.Unpin(t.Pin(t.NewPair(p, q)))
	dot := dotProduct{total: object.Int(0)}
	for err == nil {
		var a, b object.Value
		if a, err = t.Next(p); err == nil {
			b, err = t.Next(q)
		}
		switch {
		case err != nil:
		case a.IsNil() != b.IsNil():
			err = t.Raise(object.ValueError, "Inputs are not the same length")
		case a.IsNil():
			err = dot.endFloats(t)
			return dot.total, err
		default:
			err = dot.add(t, a, b)
		}
	}
	return object.Value{}, err
}

// hypot returns the distance of a point from the origin.
//
//py:def hypot(*coordinates)
func hypot(t *object.Thread, coordinates []object.Value) (float64, error) {
	vector := make([]float64, 0, 8)
	for _, v := range coordinates {
		x, err := t.ToFloat(v)
		if err != nil {
			return 0, err
		}
		vector = append(vector, x)
	}
	return libm.Hypot(vector...), nil
}

func coordinatesOf(t *object.Thread, point object.Value) ([]object.Value, error) {
	if tuple, ok := object.AsTuple(point); ok {
		return tuple.Items, nil
	}
	return t.Collect(point)
}

// dist returns the distance between two points.
//
//py:def dist(p, q, /)
func dist(t *object.Thread, p, q object.Value) (float64, error) {
	from, err := coordinatesOf(t, p)
	if err != nil {
		return 0, err
	}
	to, err := coordinatesOf(t, q)
	if err != nil {
		return 0, err
	}
	if len(from) != len(to) {
		return 0, t.Raise(object.ValueError, "both points must have the same number of dimensions")
	}
	vector := make([]float64, 0, 8)
	for i := range from {
		x, err := t.ToFloat(from[i])
		if err != nil {
			return 0, err
		}
		y, err := t.ToFloat(to[i])
		if err != nil {
			return 0, err
		}
		vector = append(vector, x-y)
	}
	return libm.Hypot(vector...), nil
}
