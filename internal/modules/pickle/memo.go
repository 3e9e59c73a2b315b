package pickle

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pitu/pitu/internal/object"
)

// memo numbers the objects that a pickler has written. It is an open-addressed
// table whose slots are small and hold no pointers.
type memo struct {
	objects []object.Value // by number; nil where a program left a gap
	slots   []uint32       // 0, or a number plus one
}

func (m *memo) slot(v object.Value) *uint32 {
	// Objects that lie together are mostly pickled together, so the low bits keep their order.
	id, mask := v.ID()>>4, uint64(len(m.slots)-1)
	for at := id + id>>8*0x9E3779B97F4A7C15>>32; ; at += 257 {
		if slot := &m.slots[at&mask]; *slot == 0 || m.objects[*slot-1] == v {
			return slot
		}
	}
}

// find returns the number of v, or -1.
func (m *memo) find(v object.Value) int {
	if len(m.slots) == 0 {
		return -1
	}
	return int(*m.slot(v)) - 1
}

// add gives v the next number, and returns that.
func (m *memo) add(v object.Value) int {
	if len(m.objects) >= len(m.slots)/2 {
		m.slots = make([]uint32, max(4*len(m.slots), 32))
		m.objects = append(make([]object.Value, 0, len(m.slots)/2), m.objects...)
		for i, known := range m.objects {
			if !known.IsNil() {
				*m.slot(known) = uint32(i + 1)
			}
		}
	}
	if m.objects = append(m.objects, v); !v.IsNil() {
		*m.slot(v) = uint32(len(m.objects))
	}
	return len(m.objects) - 1
}

// memoProxy stands for the memo of a pickler or an unpickler.
//
//py:type PicklerMemoType _pickle.PicklerMemoProxy unhashable
//py:type UnpicklerMemoType _pickle.UnpicklerMemoProxy unhashable
type memoProxy struct {
	object.Header
	pickler   *pickler
	unpickler *unpickler
}

//py:get Pickler.memo
func (p *pickler) getMemo(t *object.Thread) *memoProxy {
	proxy := object.New[memoProxy](t, PicklerMemoType)
	proxy.pickler = p
	return proxy
}

//py:get Unpickler.memo
func (u *unpickler) getMemo(t *object.Thread) *memoProxy {
	proxy := object.New[memoProxy](t, UnpicklerMemoType)
	proxy.unpickler = u
	return proxy
}

// clear forgets all objects.
//
//py:def PicklerMemoProxy,UnpicklerMemoProxy.clear()
func (proxy *memoProxy) clear() {
	if proxy.pickler != nil {
		proxy.pickler.clearMemo()
	} else {
		proxy.unpickler.memo = numbered{}
	}
}

// copy returns the memo as a dict.
//
//py:def PicklerMemoProxy,UnpicklerMemoProxy.copy()
func (proxy *memoProxy) copy(t *object.Thread) (all *object.Dict, err error) {
	if proxy.unpickler != nil {
		return proxy.unpickler.memo.asDict(t)
	}
	all = t.NewDict()
	for i, v := range proxy.pickler.memo.objects {
		if !v.IsNil() && err == nil {
			err = all.Set(t, t.NewUint(v.ID()), t.NewPair(object.Int(i), v))
		}
	}
	return all, err
}

//py:def PicklerMemoProxy,UnpicklerMemoProxy.__reduce__()
func (proxy *memoProxy) reduce(t *object.Thread) (*object.Tuple, error) {
	all, err := proxy.copy(t)
	return t.Reduction(object.DictType.Value(), object.OrNone(all)), err
}

// memoDict returns what was assigned to a memo attribute, as a dict.
func memoDict(t *object.Thread, v object.Value, proxyType *object.Type) (*object.Dict, error) {
	if v.IsNil() {
		return nil, t.Raise(object.TypeError, "attribute deletion is not supported")
	}
	if proxy, ok := object.As[memoProxy](v, proxyType); ok {
		return proxy.copy(t)
	}
	if d, ok := object.AsDict(v); ok {
		return d, nil
	}
	return nil, t.Raise(object.TypeError, "'memo' attribute must be a %s object or dict, not %s", proxyType.ShortName(), v.TypeName())
}

//py:set Pickler.memo
func (p *pickler) setMemo(t *object.Thread, v object.Value) error {
	d, err := memoDict(t, v, PicklerMemoType)
	if err != nil {
		return err
	}
	var objects []object.Value
	for _, entry := range d.All() {
		pair, ok := object.AsTuple(entry)
		if !ok || len(pair.Items) != 2 || !pair.Items[0].IsInt() || pair.Items[0].Int() < 0 {
			return t.Raise(object.TypeError, "'memo' values must be 2-item tuples")
		}
		i := int(pair.Items[0].Int())
		if missing := i - len(objects); missing >= 0 {
			if err := t.Reserve(missing, 4*object.ValueSize); err != nil {
				return err
			}
			objects = append(objects, make([]object.Value, missing+1)...)
		}
		objects[i] = pair.Items[1]
	}
	p.clearMemo()
	for _, known := range objects {
		p.memo.add(known)
	}
	return nil
}

//py:set Unpickler.memo
func (u *unpickler) setMemo(t *object.Thread, v object.Value) error {
	d, err := memoDict(t, v, UnpicklerMemoType)
	if err != nil {
		return err
	}
	var fresh numbered
	for key, known := range d.All() {
		if !key.IsInt() {
			return t.Raise(object.TypeError, "memo key must be integers")
		}
		if key.Int() < 0 {
			return t.Raise(object.ValueError, "memo key must be positive integers.")
		}
		fresh.put(int(key.Int()), known)
	}
	u.memo = fresh
	return nil
}

// numbered is an unpickler's memo. A pickle may choose any numbers, so those that skip ahead go in a map.
type numbered struct {
	dense  []object.Value
	sparse map[int]object.Value
}

func (m *numbered) size() int { return len(m.dense) + len(m.sparse) }

func (m *numbered) get(i int) object.Value {
	if uint(i) < uint(len(m.dense)) {
		return m.dense[i]
	}
	return m.sparse[i]
}

func (m *numbered) put(i int, v object.Value) {
	switch {
	case i < len(m.dense):
		m.dense[i] = v
	case m.sparse != nil:
		m.sparse[i] = v
	case i == len(m.dense):
		m.dense = push(m.dense, v)
	default:
		m.sparse = map[int]object.Value{i: v}
	}
}

// push is append, but doubles a long slice too.
func push(values []object.Value, v object.Value) []object.Value {
	if len(values) == cap(values) {
		values = append(make([]object.Value, 0, max(2*len(values), 16)), values...)
	}
	return append(values, v)
}

func (m *numbered) asDict(t *object.Thread) (all *object.Dict, err error) {
	all = t.NewDict()
	for i, v := range m.dense {
		err = cmp.Or(err, all.Set(t, object.Int(i), v))
	}
	for _, i := range slices.Sorted(maps.Keys(m.sparse)) {
		err = cmp.Or(err, all.Set(t, object.Int(i), m.sparse[i]))
	}
	return all, err
}
