package interp

import (
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

func (t *thread) slice(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	return t.finish(t.getSlice(*r.at(pc.B), *r.at(pc.C), *r.at(ir.Reg(pc.K))))
}

func (t *thread) getSlice(v, start, stop object.Value) (object.Value, error) {
	if v.IsExactStr() || v.IsExactList() || v.IsExactTuple() {
		var n int
		if v.IsExactStr() {
			n = object.Cast[object.Str](v).Len()
		} else {
			n = len(object.Cast[object.List](v).Items)
		}
		low, okLow := object.SliceBound(start, n, 0)
		high, okHigh := object.SliceBound(stop, n, n)
		switch {
		case !okLow || !okHigh:
		case v.IsExactStr():
			return object.Cast[object.Str](v).Slice(&t.Thread, low, max(low, high)).Value(), nil
		case v.IsExactTuple() && high-low == n:
			return v, nil
		case v.IsExactTuple():
			return t.NewTuple(object.Cast[object.Tuple](v).Items[low:max(low, high)]...).Value(), nil
		default:
			return t.NewList(object.Cast[object.List](v).Items[low:max(low, high)]...).Value(), nil
		}
	}
	return t.GetItem(v, t.SliceFor(v, start, stop, object.None).Value())
}

// buildSlice also does the subscript that follows, if only that gets the slice.
func (t *thread) buildSlice(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	bounds, next := r.window(pc.B, int(pc.K)), pc.Next()
	start, stop, step := bounds[0], bounds[1], object.None
	if len(bounds) == 3 {
		step = bounds[2]
	}
	if pc.N == 0 || next.Op != ir.GetItem {
		return t.finish(t.NewSlice(start, stop, step).Value(), nil)
	}
	v := *r.at(next.B)
	s := t.SliceFor(v, start, stop, step)
	if (v.IsExactList() || v.IsExactTuple()) && s.IsPlain() {
		t.save(next)
		return t.finish(object.Cast[object.List](v).Subsequence(&t.Thread, s))
	}
	*r.at(pc.A) = s.Value()
	return t.getItem(next, r)
}

func (t *thread) storeSlice(v, start, stop, items object.Value) error {
	if list := object.Cast[object.List](v); v.IsExactList() && (items.IsExactList() || items.IsExactTuple()) && items != v {
		low, okLow := object.SliceBound(start, len(list.Items), 0)
		high, okHigh := object.SliceBound(stop, len(list.Items), len(list.Items))
		if okLow && okHigh {
			return list.Replace(&t.Thread, low, max(low, high), object.Cast[object.List](items).Items)
		}
	}
	return t.SetItem(v, t.NewSlice(start, stop, object.None).Value(), items)
}
