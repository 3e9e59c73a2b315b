package copymod

import "github.com/pitu/pitu/internal/object"

// copier is one call of copy or deepcopy.
type copier struct {
	*state
	t         *object.Thread
	memo      object.Value // nil for a shallow copy
	originals *object.List // in the memo, so that no id in it is used again
}

func (c *copier) id(v object.Value) object.Value { return c.t.NewUint(v.ID()) }

// remember enters a copy in the memo, which also keeps it from the finaliser while it is filled.
func (c *copier) remember(x, copied object.Value) error {
	if c.memo.IsNil() {
		return nil
	}
	return c.t.SetItem(c.memo, c.id(x), copied)
}

func (c *copier) keepAlive(x object.Value) error {
	if c.originals == nil {
		kept, err := c.t.FindItem(c.memo, c.id(c.memo))
		if c.originals, _ = object.AsList(kept.OrNone()); c.originals == nil && err == nil {
			c.originals = c.t.NewList()
			err = c.remember(c.memo, c.originals.Value())
		}
		if err != nil {
			return err
		}
	}
	return c.originals.Append(c.t, x)
}

// copy returns the copy of a part of the object: in a shallow copy, the part itself.
func (c *copier) copy(x object.Value) (copied object.Value, err error) {
	t := c.t
	if c.memo.IsNil() || x.IsScalar() || x.IsExactStr() || x.IsNone() {
		return x, nil
	}
	if copied, err = t.FindItem(c.memo, c.id(x)); !copied.IsNil() || err != nil {
		return copied, err
	}
	if isAtom(x) {
		return x, nil
	}
	if err := t.Enter(""); err != nil {
		return object.Value{}, err
	}
	mark := t.Pin(x)
	copied, err = c.copyNew(x)
	t.Unpin(mark)
	t.Leave()
	if err == nil && copied != x {
		if err = c.remember(x, copied); err == nil {
			err = c.keepAlive(x)
		}
	}
	return copied, err
}

func (c *copier) copyNew(x object.Value) (object.Value, error) {
	t := c.t
	switch {
	case x.IsExactList():
		return c.list(object.Cast[object.List](x))
	case x.IsExactDict():
		return c.dict(object.Cast[object.Dict](x))
	case x.IsExactTuple():
		return c.tuple(object.Cast[object.Tuple](x))
	case x.IsMethod():
		method := object.Cast[object.Method](x)
		self, err := c.copy(method.Self)
		return t.NewMethod(method.Func, self).Value(), err
	}
	switch custom, err := c.deep.Get(t, x.Type().Value()); {
	case err != nil:
		return object.Value{}, err
	case !custom.IsNil():
		return t.Call(custom, x, c.memo)
	}
	switch own, err := t.FindAttr(x, nameDeepCopy); {
	case err != nil:
		return object.Value{}, err
	case !own.IsNilOrNone():
		return t.Call(own, c.memo)
	}
	return c.rebuild(x)
}

func (c *copier) list(x *object.List) (object.Value, error) {
	copied := c.t.ListOf(make([]object.Value, 0, len(x.Items)))
	c.t.Charge(len(x.Items) * object.ValueSize)
	err := c.remember(x.Value(), copied.Value())
	if err == nil {
		err = c.t.Step(len(x.Items))
	}
	for i := 0; i < len(x.Items) && err == nil; i++ {
		var item object.Value
		if item, err = c.copy(x.Items[i]); err == nil {
			err = copied.Append(c.t, item)
		}
	}
	return copied.Value(), err
}

func (c *copier) dict(x *object.Dict) (object.Value, error) {
	size := x.Len()
	copied := c.t.NewDictSized(size)
	err := c.remember(x.Value(), copied.Value())
	if err == nil {
		err = c.t.Step(size)
	}
	for key, value := range x.All() {
		if err == nil {
			value, err = c.copy(value)
		}
		if err == nil {
			key, err = c.copy(key)
		}
		if err == nil && x.Len() != size {
			err = c.t.Raise(object.RuntimeError, "dictionary changed size during iteration")
		}
		if err != nil {
			break
		}
		err = copied.Set(c.t, key, value)
	}
	return copied.Value(), err
}

func (c *copier) tuple(x *object.Tuple) (object.Value, error) {
	copied := x
	if err := c.t.Step(len(x.Items)); err != nil {
		return object.Value{}, err
	}
	for i, item := range x.Items {
		v, err := c.copy(item)
		if err != nil {
			return v, err
		}
		if v != item {
			if copied == x {
				copied = c.t.NewTuple(x.Items...)
			}
			copied.Items[i] = v
		}
	}
	// A tuple that holds itself has been copied on the way.
	if copied != x {
		if known, err := c.t.FindItem(c.memo, c.id(x.Value())); !known.IsNil() || err != nil {
			return known, err
		}
	}
	return copied.Value(), nil
}

// rebuild copies an object as pickle would.
func (c *copier) rebuild(x object.Value) (object.Value, error) {
	if c.isPlain(x) {
		return c.copyPlain(x)
	}
	recipe, err := c.recipe(x)
	if err != nil || recipe.Shape().Kind == object.KindStr {
		return x, err
	}
	defer c.t.Unpin(c.t.Pin(recipe))
	steps, err := c.t.ToTuple(recipe)
	if err != nil {
		return x, err
	}
	return c.follow(x, steps.Items)
}

// isPlain reports whether the recipe for x would be just to make an instance, and give it x's attributes.
func (c *copier) isPlain(x object.Value) bool {
	t, cls := c.t, x.Type()
	if !cls.IsHeap() || x.Shape().DictMode() || !t.IsPlainClass(cls) || cls.Type() != object.TypeType {
		return false
	}
	if reducer, _ := c.reducers.Get(t, cls.Value()); !reducer.IsNil() {
		return false
	}
	if stamp := t.Stamp(x.Shape()); stamp == 0 || stamp != c.plainStamp {
		if !t.Inherits(cls, object.ObjectType, object.SlotGetAttribute) {
			return false
		}
		for _, name := range hooks {
			if t.Lookup(cls, name) != t.Lookup(object.ObjectType, name) || !x.OwnAttr(name).IsNil() {
				return false
			}
		}
		if _, native := object.AsNative(t.Lookup(cls, nameDict).OrNone()); !native {
			return false
		}
		c.plainStamp = stamp
	}
	return true
}

func (c *copier) copyPlain(x object.Value) (_ object.Value, err error) {
	t := c.t
	made := t.NewInstance(x.Type())
	first := t.Pin(made)
	defer t.Unpin(first)
	// As with a recipe, all are read before any is copied.
	for name, v := range x.OwnAttrs {
		t.Pin(name.Value())
		t.Pin(v)
	}
	err = c.remember(x, made)
	end := first + len(t.Pinned(first))
	for at := first + 1; at < end && err == nil; at += 2 {
		var v object.Value
		v, err = c.copy(t.Pinned(at)[1])
		t.Repin(at+1, v)
	}
	for at := first + 1; at < end && err == nil; at += 2 {
		t.SetOwnAttr(made, object.Cast[object.Str](t.Pinned(at)[0]), t.Pinned(at)[1])
	}
	return made, err
}

func (c *copier) recipe(x object.Value) (object.Value, error) {
	t := c.t
	switch reducer, err := c.reducers.Get(t, x.Type().Value()); {
	case err != nil:
		return object.Value{}, err
	case !reducer.IsNil():
		return t.Call(reducer, x)
	}
	args := []object.Value{object.Int(4)}
	for _, name := range [...]*object.Str{nameReduceEx, nameReduce} {
		switch method, err := t.FindAttr(x, name); {
		case err != nil:
			return object.Value{}, err
		case !method.IsNilOrNone():
			return t.Call(method, args...)
		}
		args = nil
	}
	depth := "deep"
	if c.memo.IsNil() {
		depth = "shallow"
	}
	return object.Value{}, t.Raise(c.failure, "un(%s)copyable object of type %s", depth, t.SafeRepr(x.Type().Value()))
}

// follow carries out a recipe: a callable, its arguments, and perhaps a state, items to append and pairs to set.
func (c *copier) follow(x object.Value, recipe []object.Value) (made object.Value, err error) {
	t := c.t
	if len(recipe) < 2 || len(recipe) > 5 {
		return made, t.Raise(object.TypeError, "the result of __reduce__ must have 2 to 5 items to be copied, not %d", len(recipe))
	}
	args, err := t.Collect(recipe[1])
	for i := 0; i < len(args) && err == nil; i++ {
		args[i], err = c.copy(args[i])
	}
	if err == nil {
		made, err = t.Call(recipe[0], args...)
	}
	if err != nil {
		return made, err
	}
	defer t.Unpin(t.Pin(made))
	err = c.remember(x, made)
	for i := 2; i < len(recipe) && err == nil; i++ {
		switch {
		case recipe[i].IsNone():
		case i == 2:
			err = c.setState(made, recipe[i])
		case i == 3:
			err = t.Iterate(recipe[i], func(item object.Value) (err error) {
				if item, err = c.copy(item); err == nil {
					_, err = t.CallMethod(made, nameAppend, item)
				}
				return err
			})
		default:
			err = t.Iterate(recipe[i], func(pair object.Value) error { return c.setPair(made, pair) })
		}
	}
	return made, err
}

func (c *copier) setPair(made, pair object.Value) error {
	items, err := c.t.ToTuple(pair)
	if err != nil {
		return err
	}
	if len(items.Items) != 2 {
		return c.t.Raise(object.ValueError, "expected a key and a value, got %d items", len(items.Items))
	}
	key, err := c.copy(items.Items[0])
	if err != nil {
		return err
	}
	value, err := c.copy(items.Items[1])
	if err != nil {
		return err
	}
	return c.t.SetItem(made, key, value)
}

func (c *copier) setState(made, state object.Value) error {
	t := c.t
	state, err := c.copy(state)
	if err != nil {
		return err
	}
	if own, err := t.FindAttr(made, nameSetState); !own.IsNil() || err != nil {
		if err == nil {
			_, err = t.Call(own, state)
		}
		return err
	}
	slots := object.None
	if pair, ok := object.AsTuple(state); ok && len(pair.Items) == 2 {
		state, slots = pair.Items[0], pair.Items[1]
	}
	if !state.IsNone() {
		err = setAttributes(t, made, state)
	}
	if err != nil || slots.IsNone() {
		return err
	}
	values := t.NewDict()
	err = values.Update(t, slots)
	for key, v := range values.All() {
		var name object.AttrName
		if err == nil {
			err = name.FromPython(t, key)
		}
		if err == nil {
			err = t.SetAttr(made, name.Str, v)
		}
	}
	return err
}

// setAttributes is made.__dict__.update(state). Where it can, it does without the dict, which would slow the copy down for life.
func setAttributes(t *object.Thread, made, state object.Value) error {
	_, plain := object.AsNative(t.Lookup(made.Type(), nameDict).OrNone())
	if plain = plain && made.HasDict() && state.IsExactDict(); plain {
		for key, v := range object.Cast[object.Dict](state).All() {
			if plain = key.IsExactStr(); !plain {
				break
			}
			t.SetOwnAttr(made, object.Cast[object.Str](key), v)
		}
	}
	if plain {
		return nil
	}
	attributes, err := t.GetAttr(made, nameDict)
	if err == nil {
		_, err = t.CallMethod(attributes, nameUpdate, state)
	}
	return err
}
