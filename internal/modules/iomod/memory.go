package iomod

import (
	"math"

	"github.com/pitu/pitu/internal/object"
)

// This file has what BytesIO and StringIO share.

// Memory needs no closing, and must stay while a view of it lives.
//
//py:def BytesIO,StringIO.__del__()
func keepMemory(object.Value) {}

// extend makes data long enough for n bytes at a position, with zeros in any gap before that.
func extend(t *object.Thread, data []byte, position, n int) ([]byte, error) {
	if position > math.MaxInt-n {
		return data, t.Raise(object.OverflowError, "new buffer size too large")
	}
	old := len(data)
	if position+n <= old {
		return data, nil
	}
	data, err := grow(t, data, position+n-old)
	if err != nil {
		return data, err
	}
	data = data[:position+n]
	clear(data[old:max(position, old)])
	return data, nil
}

func truncation(t *object.Thread, to object.Value, position int, complaint string) (int, error) {
	if to.IsNone() {
		return position, nil
	}
	var size limit
	err := size.FromPython(t, to)
	if err == nil && size < 0 {
		err = t.Raise(object.ValueError, complaint, size)
	}
	return int(size), err
}

func (b *Base) savedAttrs(t *object.Thread) object.Value {
	if attrs := t.InstanceDict(b.Value()); attrs.Len() > 0 {
		saved := t.NewDict()
		for name, v := range attrs.All() {
			if s, ok := object.AsStr(name); ok {
				saved.SetStr(t, s, v)
			}
		}
		return saved.Value()
	}
	return object.None
}

func stateItems(t *object.Thread, self, state object.Value, count int) ([]object.Value, error) {
	tuple, ok := object.AsTuple(state)
	if !ok || len(tuple.Items) < count {
		return nil, t.Raise(object.TypeError, "%s.__setstate__ argument should be %d-tuple, got %s", self.TypeName(), count, state.TypeName())
	}
	return tuple.Items, nil
}

// restore takes the last two items of a pickled state, and returns the position.
func (b *Base) restore(t *object.Thread, position, attrs object.Value) (int, error) {
	if position.Shape().Kind != object.KindInt {
		return 0, t.Raise(object.TypeError, "position in state must be an integer, not %s", position.TypeName())
	}
	n, err := t.ToInt(position)
	if n < 0 {
		return 0, t.Raise(object.ValueError, "position value cannot be negative")
	}
	if err != nil || attrs.IsNone() {
		return n, err
	}
	if _, ok := object.AsDict(attrs); !ok {
		return 0, t.Raise(object.TypeError, "last item of state should be a dict, got a %s", attrs.TypeName())
	}
	return n, do(t, t.InstanceDict(b.Value()).Value(), t.Intern("update"), attrs)
}
