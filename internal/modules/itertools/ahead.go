package itertools

// The iterators here implement [object.Foreseer], so that list and sum take their items in runs.

import (
	"math"

	"github.com/pitu/pitu/internal/object"
)

func (it *chain) Ahead(t *object.Thread, room []object.Value) []object.Value {
	return t.Ahead(it.active, room)
}

func (it *chain) Skip(t *object.Thread, n int, last object.Value) {
	object.AsForeseer(it.active).Skip(t, n, last)
}

func (it *count) Ahead(_ *object.Thread, room []object.Value) []object.Value {
	const far = 1 << 50 // from overflowing
	first, step := it.current.Int(), it.step.Int()
	if !it.current.IsInt() || !it.step.IsInt() || uint64(first+far) > 2*far || uint64(step+far) > 2*far {
		return nil
	}
	return object.Progression(room, first, step)
}

func (it *count) Skip(_ *object.Thread, _ int, last object.Value) {
	it.current.SetInt(last.Int() + it.step.Int())
}

func (it *islice) Ahead(t *object.Thread, room []object.Value) []object.Value {
	if it.taken < 0 || it.taken > it.wanted || it.wanted > math.MaxInt/2 || it.step > len(room) {
		return nil
	}
	if it.stop != endless {
		room = room[:max(min(len(room), it.stop-it.taken), 1)]
	}
	all := t.Ahead(it.source, room)
	items := all
	if it.stop != endless {
		items = items[:max(min(len(items), it.stop-it.taken), 0)]
	}
	n := 0
	for i := it.wanted - it.taken; i < len(items) && n < len(room); i += it.step {
		room[n] = items[i]
		n++
	}
	if len(all) > n && &all[0] == &room[0] {
		clear(all[n:])
	}
	return room[:n]
}

func (it *islice) Skip(t *object.Thread, n int, last object.Value) {
	end := it.wanted + (n-1)*it.step + 1
	object.AsForeseer(it.source).Skip(t, end-it.taken, last)
	if it.taken, it.wanted = end, end-1+it.step; it.stop != endless {
		it.wanted = min(it.wanted, it.stop)
	}
}

// Ahead adds up ints, or floats, that come straight from a list or a tuple.
func (it *accumulate) Ahead(t *object.Thread, room []object.Value) []object.Value {
	if kind := it.source.Type(); kind != object.ListIterType && kind != object.TupleIterType || !it.fn.IsNone() || !it.initial.IsNone() {
		return nil
	}
	items, total, n := t.Ahead(it.source, nil), it.total, 0
	for ; n < min(len(items), len(room)); n++ {
		if item := items[n]; total.IsInt() && item.IsInt() && (total.Int()+item.Int() < total.Int()) == (item.Int() < 0) {
			total = object.Int(total.Int() + item.Int())
		} else if total.IsFloat() && item.IsFloat() && !math.IsNaN(total.Float()+item.Float()) {
			total = object.Float(total.Float() + item.Float())
		} else {
			break
		}
		room[n] = total
	}
	return room[:n]
}

func (it *accumulate) Skip(_ *object.Thread, n int, last object.Value) {
	object.Cast[object.ListIter](it.source).Index += n
	it.total.Set(last)
}
