package itertools

import "github.com/pitu/pitu/internal/object"

// count yields start, start + step, and so on without end.
//
//py:type CountType itertools.count subclass iterator
type count struct {
	object.Header
	current, step object.Value
}

func isNumber(t *object.Thread, v object.Value) bool {
	return t.HasIndex(v) || v.Shape().Kind == object.KindComplex ||
		!t.Special(v.Type(), object.SlotInt).IsNil() || !t.Special(v.Type(), object.SlotFloat).IsNil()
}

//py:def count.__new__(start=0, step=1)
func newCount(t *object.Thread, cls *object.Type, start, step object.Value) (*count, error) {
	if !isNumber(t, start) || !isNumber(t, step) {
		return nil, t.Raise(object.TypeError, "a number is required")
	}
	it := object.New[count](t, cls)
	it.current, it.step = start, step
	if n, large, ok := object.AsInteger(start); ok && large == nil && len(it.args()) == 1 {
		it.current, it.step = object.Int(n), object.Int(1)
	}
	return it, nil
}

//py:def count.__next__()
func (it *count) next(t *object.Thread) (object.Value, error) {
	current := it.current
	following, err := add(t, current, it.step)
	if err != nil {
		return object.Value{}, err
	}
	it.current.Set(following)
	return current, nil
}

// args returns the arguments that would make it again.
func (it *count) args() []object.Value {
	if step, _, _ := object.AsInteger(it.step); step == 1 {
		return []object.Value{it.current}
	}
	return []object.Value{it.current, it.step}
}

//py:def count.__repr__()
func (it *count) repr(t *object.Thread) (*object.Str, error) {
	return t.ReprCall(it.Type().ShortName(), it.args(), nil)
}

//py:def count.__reduce__()
func (it *count) reduce(t *object.Thread) (*object.Tuple, error) {
	return reduction(t, it.Header, stateless, it.args()...)
}

// cycle yields the items of an iterable, and then the same again without end.
//
//py:type CycleType itertools.cycle subclass iterator
type cycle struct {
	object.Header
	source   object.Value // nil after the first round
	saved    *object.List
	index    int
	complete bool // saved already has what source will yield
}

//py:def cycle.__new__(*args, **kwargs)
func newCycle(t *object.Thread, cls *object.Type, args []object.Value, kw object.Kwargs) (it *cycle, err error) {
	if err = t.CheckPositional(cls, CycleType, args, kw, 1, 1); err == nil {
		it = object.New[cycle](t, cls)
		it.saved = t.NewList()
		it.source, err = t.Iter(args[0])
	}
	return it, err
}

//py:def cycle.__next__()
func (it *cycle) next(t *object.Thread) (object.Value, error) {
	if !it.source.IsNil() {
		switch item, err := t.Next(it.source); {
		case err != nil || it.complete && !item.IsNil():
			return item, err
		case !item.IsNil():
			return item, it.saved.Append(t, item)
		}
		it.source = object.Value{}
	}
	if it.index >= len(it.saved.Items) {
		if it.index = 0; len(it.saved.Items) == 0 {
			return object.Value{}, nil
		}
	}
	it.index++
	return it.saved.Items[it.index-1], nil
}

//py:def cycle.__reduce__()
func (it *cycle) reduce(t *object.Thread) (*object.Tuple, error) {
	if it.source.IsNil() {
		return reduction(t, it.Header, t.NewPair(it.saved.Value(), object.True), t.NewListIter(it.saved.Value(), it.index))
	}
	return reduction(t, it.Header, t.NewPair(it.saved.Value(), object.Bool(it.complete)), it.source)
}

//py:def cycle.__setstate__(state, /)
func (it *cycle) setState(t *object.Thread, state object.Value) error {
	items, err := stateItems(t, state, 2, 2)
	if err != nil {
		return err
	}
	saved, ok := object.AsList(items[0])
	if !ok {
		return t.Raise(object.TypeError, "argument 1 must be list, not %s", items[0].TypeName())
	}
	complete, err := t.ToInt(items[1])
	if err == nil {
		it.saved, it.complete, it.index = saved, complete != 0, 0
	}
	return err
}

// repeat yields one object so many times, or without end.
//
//py:type RepeatType itertools.repeat subclass iterator
type repeat struct {
	object.Header
	item object.Value
	left int // negative if there is no end
}

//py:def repeat.__new__(object, times=?)
func newRepeat(t *object.Thread, cls *object.Type, item, times object.Value) (it *repeat, err error) {
	it = object.New[repeat](t, cls)
	if it.item, it.left = item, -1; !times.IsNil() {
		it.left, err = t.ToInt(times)
		it.left = max(it.left, 0)
	}
	return it, err
}

//py:def repeat.__next__()
func (it *repeat) next() object.Value {
	if it.left == 0 {
		return object.Value{}
	}
	it.left = max(it.left-1, -1)
	return it.item
}

func (it *repeat) args() []object.Value {
	if it.left < 0 {
		return []object.Value{it.item}
	}
	return []object.Value{it.item, object.Int(it.left)}
}

//py:def repeat.__length_hint__()
func (it *repeat) lengthHint(t *object.Thread) (int, error) {
	if it.left < 0 {
		return 0, t.Raise(object.TypeError, "len() of unsized object")
	}
	return it.left, nil
}

//py:def repeat.__repr__()
func (it *repeat) repr(t *object.Thread) (*object.Str, error) {
	return t.ReprCall(it.Type().ShortName(), it.args(), nil)
}

//py:def repeat.__reduce__()
func (it *repeat) reduce(t *object.Thread) (*object.Tuple, error) {
	return reduction(t, it.Header, stateless, it.args()...)
}
