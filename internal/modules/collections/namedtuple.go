package collections

import "github.com/pitu/pitu/internal/object"

// This file has what speeds up namedtuple.

// newRecord returns an instance of a subclass of tuple that holds the items.
//
//py:def _new_record(cls, /, *items)
func newRecord(t *object.Thread, cls *object.Type, items []object.Value) (*object.Tuple, error) {
	if !cls.IsSubtype(object.TupleType) || cls == object.TupleType {
		return nil, t.Raise(object.TypeError, "tuple.__new__(%s): %[1]s is not a subtype of tuple", cls.Name)
	}
	return t.NewRecord(cls, items...), nil
}

// markRecordMaker notes that a function only passes its arguments to _new_record, so that calls can skip it.
//
//py:def _mark_record_maker(function, /)
func markRecordMaker(function *object.Function) { function.Code.MakesRecord = true }

// TupleGetter is a field of a named tuple.
//
//py:type TupleGetterType collections._tuplegetter
type TupleGetter struct {
	object.Header
	Index int
	doc   object.Value
}

//py:def _tuplegetter.__new__(index, doc, /)
func newTupleGetter(t *object.Thread, cls *object.Type, index int, doc object.Value) *TupleGetter {
	g := object.New[TupleGetter](t, cls)
	g.Index, g.doc = index, doc
	return g
}

//py:get _tuplegetter.__doc__
func (g *TupleGetter) getDoc() object.Value { return g.doc }

//py:set _tuplegetter.__doc__
func (g *TupleGetter) setDoc(doc object.Value) { g.doc = doc.OrNone() }

//py:def _tuplegetter.__get__(instance, owner=None, /)
func (g *TupleGetter) get(t *object.Thread, instance, _ object.Value) (object.Value, error) {
	switch tuple, ok := object.AsTuple(instance); {
	case ok && uint(g.Index) < uint(len(tuple.Items)):
		return tuple.Items[g.Index], nil
	case ok:
		return object.Value{}, t.Raise(object.IndexError, "tuple index out of range")
	case instance.IsNone():
		return g.Value(), nil
	}
	return object.Value{}, t.Raise(object.TypeError, "descriptor for index '%d' for tuple subclasses doesn't apply to '%s' object", g.Index, instance.TypeName())
}

//py:def _tuplegetter.__set__(instance, value, /)
func (*TupleGetter) set(t *object.Thread, _, _ object.Value) error {
	return t.Raise(object.AttributeError, "can't set attribute")
}

//py:def _tuplegetter.__delete__(instance, /)
func (*TupleGetter) delete(t *object.Thread, _ object.Value) error {
	return t.Raise(object.AttributeError, "can't delete attribute")
}

//py:def _tuplegetter.__repr__()
func (g *TupleGetter) repr(t *object.Thread) (*object.Str, error) {
	return t.ReprCall("_tuplegetter", []object.Value{object.Int(g.Index), g.doc}, nil)
}

//py:def _tuplegetter.__reduce__()
func (g *TupleGetter) reduce(t *object.Thread) *object.Tuple {
	return t.Reduction(g.Type().Value(), object.Int(g.Index), g.doc)
}

// TupleIndex lets the engine read the item directly.
func (g *TupleGetter) TupleIndex() int { return g.Index }
