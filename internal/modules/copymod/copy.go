// Package copymod is the module copy: shallow and deep copies of any object.
package copymod

import "github.com/pitu/pitu/internal/object"

var (
	nameCopy     = object.Name("__copy__")
	nameDeepCopy = object.Name("__deepcopy__")
	nameReplace  = object.Name("__replace__")
	nameReduceEx = object.Name("__reduce_ex__")
	nameReduce   = object.Name("__reduce__")
	nameSetState = object.Name("__setstate__")
	nameDict     = object.Name("__dict__")
	nameUpdate   = object.Name("update")
	nameAppend   = object.Name("append")
	nameCopyOf   = object.Name("copy")
)

// hooks are the attributes by which a class takes part in making or following a recipe.
var hooks = [...]*object.Str{
	nameReduceEx, nameReduce, nameSetState, object.Name("__getstate__"), object.Name("__getnewargs__"),
	object.Name("__getnewargs_ex__"), object.Name("__slots__"), object.Name("__getattr__"), object.Name("__class__"),
}

// state holds the tables in which programs register a way to copy a class.
type state struct {
	failure                 *object.Type
	reducers, shallow, deep *object.Dict
	plainStamp              uint32 // of the latest shape that was found to be plain
}

// fill makes shallow and deep copies of objects.
//
//py:module Module copy
func fill(t *object.Thread, m *object.Module) (err error) {
	s := object.State[state](t)
	reducers, err := t.ImportFrom("copyreg", "dispatch_table")
	if err != nil {
		return err
	}
	if s.failure, err = t.NewClass("copy.Error", nil, object.ExceptionType); err != nil {
		return err
	}
	var isDict bool
	if s.reducers, isDict = object.AsDict(reducers); !isDict {
		return t.Raise(object.TypeError, "copyreg.dispatch_table must be a dict")
	}
	s.shallow, s.deep = t.NewDict(), t.NewDict()
	m.Set(t, "Error", s.failure.Value())
	m.Set(t, "error", s.failure.Value())
	m.Set(t, "dispatch_table", reducers)
	m.Set(t, "_copy_dispatch", s.shallow.Value())
	m.Set(t, "_deepcopy_dispatch", s.deep.Value())
	m.Set(t, "__all__", t.NewList(t.Sprintf("Error"), t.Sprintf("copy"), t.Sprintf("deepcopy"), t.Sprintf("replace")).Value())
	return nil
}

// isAtom reports whether v is its own copy, however deep.
func isAtom(v object.Value) bool {
	if v.IsScalar() || v.IsExactStr() {
		return true
	}
	switch v.Type() {
	case object.NoneType, object.IntType, object.FloatType, object.BoolType, object.ComplexType, object.BytesType, object.RangeType,
		object.EllipsisType, object.NotImplementedType, object.CodeType, object.FunctionType, object.BuiltinFunctionType,
		object.WeakRefType, object.PropertyType:
		return true
	}
	return v.Shape().Kind == object.KindType
}

// shallowCopy returns a new object that holds the same objects as x.
//
//py:def copy(x)
func shallowCopy(t *object.Thread, x object.Value) (object.Value, error) {
	switch class := x.Type(); {
	case isAtom(x), class == object.TupleType, class == object.FrozenSetType, class == object.SliceType:
		return x, nil
	case class == object.ListType, class == object.DictType, class == object.SetType, class == object.ByteArrayType:
		return t.CallMethod(x, nameCopyOf)
	}
	c := copier{t: t, state: object.State[state](t)}
	custom, err := c.shallow.Get(t, x.Type().Value())
	if custom.IsNil() && err == nil {
		custom, err = t.FindAttr(x.Type().Value(), nameCopy)
	}
	switch {
	case err != nil:
		return object.Value{}, err
	case !custom.IsNilOrNone():
		return t.Call(custom, x)
	}
	return c.rebuild(x)
}

// deepCopy returns a copy of x and of all that it holds. memo maps the ids of objects to the copies made so far.
//
//py:def deepcopy(x, memo=None)
func deepCopy(t *object.Thread, x, memo object.Value) (object.Value, error) {
	if isAtom(x) && memo.IsNone() {
		return x, nil
	}
	if memo.IsNone() {
		memo = t.NewDict().Value()
	}
	defer t.Unpin(t.Pin(memo))
	c := copier{t: t, state: object.State[state](t), memo: memo}
	return c.copy(x)
}

// reconstruct makes a copy of x from what its __reduce__ returned: a deep one, unless memo is None.
//
//py:def _reconstruct(x, memo, /, *recipe)
func reconstruct(t *object.Thread, x, memo object.Value, recipe []object.Value) (object.Value, error) {
	c := copier{t: t, state: object.State[state](t)}
	if !memo.IsNone() {
		c.memo = memo
	}
	return c.follow(x, recipe)
}

// atomic is the entry of _deepcopy_dispatch for a class whose instances are their own copies.
//
//py:def _deepcopy_atomic(x, memo, /)
func atomic(x, _ object.Value) object.Value { return x }

// replace returns a copy of a named tuple, a dataclass or the like, with some fields changed.
//
//py:def replace(obj, /, **changes)
func replace(t *object.Thread, v object.Value, changes object.Kwargs) (object.Value, error) {
	method, err := t.FindAttr(v.Type().Value(), nameReplace)
	if err == nil && method.IsNilOrNone() {
		err = t.Raise(object.TypeError, "replace() does not support %s objects", v.Type().ShortName())
	}
	if err != nil {
		return object.Value{}, err
	}
	return t.CallWithSelf(method, v, nil, changes)
}
