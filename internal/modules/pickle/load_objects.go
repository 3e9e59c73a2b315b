package pickle

import (
	"cmp"

	"github.com/pitu/pitu/internal/object"
)

var (
	nameSetState = object.Name("__setstate__")
	nameExtend   = object.Name("extend")
	nameNew      = object.Name("__new__")
)

func (u *unpickler) combineTop(t *object.Thread, op byte, n int) (object.Value, error) {
	items, err := u.pop(t, n)
	if err != nil {
		return object.Value{}, err
	}
	return u.combine(t, op, items)
}

// combine carries out an opcode on the values that it took from the stack.
func (u *unpickler) combine(t *object.Thread, op byte, items []object.Value) (object.Value, error) {
	switch op {
	case opPopMark:
		return object.Value{}, nil
	case opTuple:
		return t.NewTuple(items...).Value(), nil
	case opList:
		return t.NewList(items...).Value(), nil
	case opDict:
		d := t.NewDict().Value()
		return d, u.setItems(t, d, items, "DICT")
	case opFrozenSet:
		return t.Call(object.FrozenSetType.Value(), t.TupleOf(items).Value())
	case opBinPersID:
		return t.CallMethod(u.Value(), namePersistentLoad, items[0])
	case opReadOnlyBuffer:
		return readOnly(t, items[0])
	case opStackGlobal:
		if !items[0].IsExactStr() || !items[1].IsExactStr() {
			return object.Value{}, t.Raise(u.unpickling, "STACK_GLOBAL requires str")
		}
		return t.CallMethod(u.Value(), nameFindClass, items...)
	case opReduce:
		args, ok := object.AsTuple(items[1])
		if !ok {
			return object.Value{}, t.Raise(object.TypeError, "argument list must be a tuple")
		}
		return t.Call(items[0], args.Items...)
	case opNewObj:
		return u.allocate(t, items, "NEWOBJ")
	case opNewObjEx:
		return u.allocate(t, items, "NEWOBJ_EX")
	case opObj:
		if len(items) == 0 {
			return object.Value{}, u.underflow(t)
		}
		return instantiate(t, items[0], items[1:])
	case opInst:
		cls, err := u.namedGlobal(t, "ascii")
		if err != nil {
			return object.Value{}, err
		}
		return instantiate(t, cls, items)
	}
	// The rest change the value below.
	switch target, err := u.top(t); {
	case err != nil || len(items) == 0:
		return object.Value{}, err
	case op == opBuild:
		return object.Value{}, u.build(t, target, items[0])
	case op == opSetItem || op == opSetItems:
		return object.Value{}, u.setItems(t, target, items, "SETITEMS")
	case op == opAddItems:
		return object.Value{}, addItems(t, target, items)
	default:
		return object.Value{}, appendItems(t, target, items)
	}
}

func readOnly(t *object.Thread, v object.Value) (object.Value, error) {
	view, err := t.NewMemoryView(v)
	if err != nil {
		return object.Value{}, err
	}
	if already, err := t.GetAttr(view.Value(), t.Intern("readonly")); already == object.True || err != nil {
		return v, cmp.Or(err, view.Release(t))
	}
	frozen, err := t.CallMethod(view.Value(), t.Intern("toreadonly"))
	return frozen, cmp.Or(err, view.Release(t))
}

// allocate calls __new__ with a class, its arguments and perhaps its keywords.
func (u *unpickler) allocate(t *object.Thread, items []object.Value, opcode string) (_ object.Value, err error) {
	cls := items[0]
	args, isTuple := object.AsTuple(items[1])
	var kw object.Kwargs
	switch {
	case cls.Shape().Kind != object.KindType:
		err = t.Raise(u.unpickling, "%s class argument must be a type, not %s", opcode, cls.TypeName())
	case !isTuple:
		err = t.Raise(u.unpickling, "%s args argument must be a tuple, not %s", opcode, items[1].TypeName())
	case len(items) == 2:
	case items[2].Shape().Kind != object.KindDict:
		err = t.Raise(u.unpickling, "%s kwargs argument must be a dict, not %s", opcode, items[2].TypeName())
	default:
		kw, err = t.KwargsOf(object.Cast[object.Dict](items[2]))
	}
	if err != nil {
		return object.Value{}, err
	}
	alloc, err := t.GetAttr(cls, nameNew)
	if err != nil {
		return object.Value{}, err
	}
	return t.CallWithSelf(alloc, cls, args.Items, kw)
}

// instantiate makes an instance as the classic classes of Python 2 did.
func instantiate(t *object.Thread, cls object.Value, args []object.Value) (object.Value, error) {
	if len(args) == 0 && cls.Shape().Kind == object.KindType {
		if hook, err := t.FindAttr(cls, t.Intern("__getinitargs__")); err != nil {
			return object.Value{}, err
		} else if hook.IsNil() {
			return t.CallMethod(cls, nameNew, cls)
		}
	}
	return t.Call(cls, args...)
}

func (u *unpickler) setItems(t *object.Thread, target object.Value, items []object.Value, opcode string) (err error) {
	if len(items)%2 != 0 {
		return t.Raise(u.unpickling, "odd number of items for %s", opcode)
	}
	if d, ok := object.AsDict(target); ok {
		d.Reserve(t, len(items)/2)
	}
	for i := 0; i < len(items) && err == nil; i += 2 {
		err = t.SetItem(target, items[i], items[i+1])
	}
	return err
}

func callWithEach(t *object.Thread, target object.Value, method string, items []object.Value) (err error) {
	for i := 0; i < len(items) && err == nil; i++ {
		_, err = t.CallMethod(target, t.Intern(method), items[i])
	}
	return err
}

func addItems(t *object.Thread, target object.Value, items []object.Value) error {
	if set, ok := object.As[object.Set](target, object.SetType); ok {
		return set.Update(t, t.TupleOf(items).Value())
	}
	return callWithEach(t, target, "add", items)
}

func appendItems(t *object.Thread, target object.Value, items []object.Value) error {
	if target.IsExactList() {
		list := object.Cast[object.List](target)
		return list.Replace(t, len(list.Items), len(list.Items), items)
	}
	extend, err := t.FindAttr(target, nameExtend)
	switch {
	case err != nil:
	case extend.IsNil():
		err = callWithEach(t, target, "append", items)
	default:
		_, err = t.Call(extend, t.NewList(items...).Value())
	}
	return err
}

// build gives an object its state: through __setstate__, or as a __dict__ and the values of __slots__.
func (u *unpickler) build(t *object.Thread, target, state object.Value) error {
	if hook, err := t.FindAttr(target, nameSetState); err != nil {
		return err
	} else if !hook.IsNil() {
		_, err = t.Call(hook, state)
		return err
	}
	var slots object.Value
	if pair, ok := object.AsTuple(state); ok && len(pair.Items) == 2 {
		state, slots = pair.Items[0], pair.Items[1]
	}
	if !state.IsNone() {
		attrs, ok := object.AsDict(state)
		if !ok {
			return t.Raise(u.unpickling, "state is not a dictionary")
		}
		if err := fillDict(t, target, attrs); err != nil {
			return err
		}
	}
	if slots.IsNil() {
		return nil
	}
	attrs, ok := object.AsDict(slots)
	if !ok {
		return t.Raise(u.unpickling, "slot state is not a dictionary")
	}
	for key, v := range attrs.All() {
		var name object.AttrName
		if err := name.FromPython(t, key); err != nil {
			return err
		}
		if err := t.SetAttr(target, name.Str, v); err != nil {
			return err
		}
	}
	return nil
}

// fillDict updates target.__dict__. An ordinary instance keeps its attributes inline.
func fillDict(t *object.Thread, target object.Value, attrs *object.Dict) error {
	plain := target.HasDict() && t.Inherits(target.Type(), object.ObjectType, object.SlotGetAttribute)
	for key, v := range attrs.All() {
		if key.IsExactStr() {
			name := t.Intern(object.Cast[object.Str](key).String())
			if key = name.Value(); plain {
				t.SetOwnAttr(target, name, v)
				continue
			}
		}
		own, err := t.GetAttr(target, t.Intern("__dict__"))
		if err == nil {
			err = t.SetItem(own, key, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
