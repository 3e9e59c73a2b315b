// Package bisect is the module _bisect: binary search in sorted sequences.
package bisect

import "github.com/pitu/pitu/internal/object"

// Finds places in sorted sequences by halving.
//
//py:module Module _bisect

// search returns where x goes in seq[low:high], after the items that equal it or before them.
func search(t *object.Thread, seq, x object.Value, low int, hi, key object.Value, afterEquals bool) (_ int, err error) {
	high := -1
	if !hi.IsNone() {
		if !t.HasIndex(hi) {
			return 0, t.Raise(object.TypeError, "argument should be integer or None, not '%s'", hi.TypeName())
		}
		if high, err = t.IndexOr(hi, object.OverflowError); err != nil {
			return 0, err
		}
	}
	if low < 0 {
		return 0, t.Raise(object.ValueError, "lo must be non-negative")
	}
	if high == -1 {
		if high, err = t.Len(seq); err != nil {
			return 0, err
		}
	}
	if !seq.IsExactList() && !t.IsSequence(seq) {
		return 0, t.Raise(object.TypeError, "'%s' object does not support indexing", seq.TypeName())
	}
	for low < high {
		middle := int(uint(low+high) / 2)
		var item object.Value
		if seq.IsExactList() && middle < len(object.Cast[object.List](seq).Items) {
			item = object.Cast[object.List](seq).Items[middle]
		} else if item, err = t.GetItem(seq, object.Int(middle)); err != nil {
			return 0, err
		}
		if !key.IsNone() {
			if item, err = t.Call(key, item); err != nil {
				return 0, err
			}
		}
		a, b := item, x
		if afterEquals {
			a, b = b, a
		}
		less := a.Int() < b.Int()
		if !a.IsInt() || !b.IsInt() {
			if less, err = t.Less(a, b); err != nil {
				return 0, err
			}
		}
		if less == afterEquals {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low, nil
}

func insert(t *object.Thread, seq, x object.Value, low int, high, key object.Value, afterEquals bool) (err error) {
	sought := x
	if !key.IsNone() {
		if sought, err = t.Call(key, x); err != nil {
			return err
		}
	}
	at, err := search(t, seq, sought, low, high, key, afterEquals)
	if err != nil {
		return err
	}
	if seq.IsExactList() {
		return object.Cast[object.List](seq).Insert(t, at, x)
	}
	_, err = t.CallMethod(seq, t.Intern("insert"), object.Int(at), x)
	return err
}

// bisectLeft returns where x goes in the sorted a[lo:hi], before any equal items.
//
//py:def bisect_left(a, x, lo=0, hi=None, *, key=None)
func bisectLeft(t *object.Thread, a, x object.Value, low int, high, key object.Value) (int, error) {
	return search(t, a, x, low, high, key, false)
}

// bisectRight returns where x goes in the sorted a[lo:hi], after any equal items.
//
//py:def bisect_right(a, x, lo=0, hi=None, *, key=None)
func bisectRight(t *object.Thread, a, x object.Value, low int, high, key object.Value) (int, error) {
	return search(t, a, x, low, high, key, true)
}

// insortLeft inserts x in the sorted a[lo:hi], before any equal items.
//
//py:def insort_left(a, x, lo=0, hi=None, *, key=None)
func insortLeft(t *object.Thread, a, x object.Value, low int, high, key object.Value) error {
	return insert(t, a, x, low, high, key, false)
}

// insortRight inserts x in the sorted a[lo:hi], after any equal items.
//
//py:def insort_right(a, x, lo=0, hi=None, *, key=None)
func insortRight(t *object.Thread, a, x object.Value, low int, high, key object.Value) error {
	return insert(t, a, x, low, high, key, true)
}
