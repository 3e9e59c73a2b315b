package object

import (
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
)

//py:def function.__new__(code, globals, name=None, argdefs=None, closure=None, kwdefaults=None)
func functionNew(t *Thread, _ *Type, code *Code, globals *Dict, name, defaults, closure, kwDefaults Value) (*Function, error) {
	f := t.NewFunction(code, globals, t.BuiltinsOf(globals))
	details, free := f.EditDetails(), code.Data.Count(bytecode.Free)
	var ok bool
	if details.Name, ok = AsStr(name); !ok && !name.IsNone() {
		return nil, t.Raise(TypeError, "arg 3 (name) must be None or string")
	}
	if f.Defaults, ok = AsTuple(defaults); !ok && !defaults.IsNone() {
		return nil, t.Raise(TypeError, "arg 4 (defaults) must be None or tuple")
	}
	var cells []Value
	switch f.Closure, ok = AsTuple(closure); {
	case ok:
		cells = f.Closure.Items
	case !closure.IsNone():
		return nil, t.Raise(TypeError, "arg 5 (closure) must be None or tuple")
	case free > 0:
		return nil, t.Raise(TypeError, "arg 5 (closure) must be tuple")
	}
	if details.KwDefaults, ok = AsDict(kwDefaults); !ok && !kwDefaults.IsNone() {
		return nil, t.Raise(TypeError, "arg 6 (kwdefaults) must be None or dict")
	}
	if len(cells) != free {
		return nil, t.Raise(ValueError, "%s requires closure of length %d, not %d", code.Data.Name, free, len(cells))
	}
	for _, cell := range cells {
		if cell.Type() != CellType {
			return nil, t.Raise(TypeError, "arg 5 (closure) expected cell, found %s", cell.TypeName())
		}
	}
	return f, nil
}

// functionGlobals is a Member, since the types module takes that class from it.
//
//py:const function.__globals__
func functionGlobals(t *Thread) *Member {
	read := func(self Value) Value { return Cast[Function](self).Globals.Value() }
	return &Member{Header: Header{&nativeMemberShape}, Owner: FunctionType, Name: t.Intern("__globals__"), read: read}
}

//py:def function.__repr__()
func (f *Function) repr(t *Thread) Value {
	return t.Sprintf("<function %s at %s>", f.QualName(t), f.Value().Address())
}

//py:def function.__get__(instance, owner=None, /)
func (f *Function) get(t *Thread, instance, owner Value) (Value, error) {
	if instance.IsNone() {
		return f.Value(), t.checkGet(instance, owner)
	}
	return t.NewMethod(f.Value(), instance).Value(), nil
}

//py:set function.__name__
func (f *Function) setName(t *Thread, value Value) error {
	return t.storeName(&f.EditDetails().Name, "__name__", value)
}

//py:set function.__qualname__
func (f *Function) setQualName(t *Thread, value Value) error {
	return t.storeName(&f.EditDetails().QualName, "__qualname__", value)
}

func (t *Thread) storeName(field **Str, attribute string, value Value) error {
	name, ok := AsStr(value.OrNone())
	if !ok {
		return t.Raise(TypeError, "%s must be set to a string object", attribute)
	}
	*field = name
	return nil
}

//py:get function.__doc__
func (f *Function) doc(t *Thread) Value {
	if doc := f.Details().Doc; !doc.IsNil() {
		return doc
	}
	if consts := f.Code.consts; consts != nil {
		if len(consts.Items) > 0 && consts.Items[0].Shape().Kind == KindStr {
			return consts.Items[0]
		}
	} else if consts := f.Code.Data.Consts; len(consts) > 0 {
		if text, ok := consts[0].(string); ok {
			f.EditDetails().Doc = t.NewStr(text).Value()
			return f.rare.Doc
		}
	}
	return None
}

//py:set function.__doc__
func (f *Function) setDoc(value Value) { f.EditDetails().Doc = value.OrNone() }

//py:set function.__module__
func (f *Function) setModule(value Value) { f.Module = value }

//py:set function.__code__
func (f *Function) setCode(t *Thread, value Value) error {
	code, ok := As[Code](value.OrNone(), CodeType)
	if !ok {
		return t.Raise(TypeError, "__code__ must be set to a code object")
	}
	if have, need := f.Code.Data.Count(bytecode.Free), code.Data.Count(bytecode.Free); have != need {
		return t.Raise(ValueError, "%s() requires a code object with %d free vars, not %d", f.Name(t), have, need)
	}
	if (f.Code.Data.Flags^code.Data.Flags)&(bytecode.Generator|bytecode.Coroutine|bytecode.AsyncGenerator) != 0 {
		err := t.Warn(DeprecationWarning, 1, "Assigning a code object of non-matching type is deprecated (e.g., from a generator to a plain function)")
		if err != nil {
			return err
		}
	}
	// Until now these were read from the code.
	details := f.EditDetails()
	details.Name, details.QualName, details.Doc = f.Name(t), f.QualName(t), f.doc(t)
	if !slices.Contains(details.FormerCode, f.Code) {
		details.FormerCode = append(details.FormerCode, f.Code)
	}
	f.Code = code
	return nil
}

//py:set function.__defaults__
func (f *Function) setDefaults(t *Thread, value Value) error {
	defaults, ok := AsTuple(value.OrNone())
	if !ok && !value.IsNilOrNone() {
		return t.Raise(TypeError, "__defaults__ must be set to a tuple object")
	}
	f.Defaults = defaults
	return nil
}

//py:get function.__kwdefaults__
func (f *Function) kwDefaults() *Dict { return f.Details().KwDefaults }

//py:set function.__kwdefaults__
func (f *Function) setKwDefaults(t *Thread, value Value) error {
	defaults, ok := AsDict(value.OrNone())
	if !ok && !value.IsNilOrNone() {
		return t.Raise(TypeError, "__kwdefaults__ must be set to a dict object")
	}
	f.EditDetails().KwDefaults = defaults
	return nil
}

//py:get function.__annotations__
func (f *Function) annotations(t *Thread) (Value, error) {
	details := f.EditDetails()
	if v := details.Annotations.OrNone(); v.Shape().Kind != KindDict {
		d := t.NewDict()
		if pairs, ok := AsTuple(v); ok {
			for i := 1; i < len(pairs.Items); i += 2 {
				if err := d.Set(t, pairs.Items[i-1], pairs.Items[i]); err != nil {
					return Value{}, err
				}
			}
		}
		details.Annotations = d.Value()
	}
	return details.Annotations, nil
}

//py:set function.__annotations__
func (f *Function) setAnnotations(t *Thread, value Value) error {
	if !value.IsNilOrNone() && value.Shape().Kind != KindDict {
		return t.Raise(TypeError, "__annotations__ must be set to a dict object")
	}
	f.EditDetails().Annotations = nilIfNone(value)
	return nil
}

//py:get function.__type_params__
func (f *Function) typeParams() *Tuple {
	if params := f.Details().TypeParams; params != nil {
		return params
	}
	return EmptyTuple
}

//py:set function.__type_params__
func (f *Function) setTypeParams(t *Thread, value Value) error {
	params, ok := AsTuple(value.OrNone())
	if !ok {
		return t.Raise(TypeError, "__type_params__ must be set to a tuple")
	}
	f.EditDetails().TypeParams = params
	return nil
}

//py:def method.__new__(function, instance, /)
func methodNew(t *Thread, _ *Type, fn, self Value) (*Method, error) {
	switch {
	case !t.Callable(fn):
		return nil, t.Raise(TypeError, "first argument must be callable")
	case self.IsNone():
		return nil, t.Raise(TypeError, "instance must not be None")
	}
	return t.NewMethod(fn, self), nil
}

//py:def method.__getattribute__(name, /)
func (m *Method) getAttribute(t *Thread, name AttrName) (Value, error) {
	if attr := t.Lookup(MethodType, name.Str); !attr.IsNil() {
		return t.Bind(attr, m.Value(), MethodType)
	}
	if err := t.Enter(" while getting an attribute of a method"); err != nil {
		return Value{}, err
	}
	defer t.Leave()
	return t.GetAttr(m.Func, name.Str)
}

//py:get method.__doc__
func (m *Method) doc(t *Thread) (Value, error) { return t.GetAttr(m.Func, nameDoc) }

//py:def method.__get__(instance, owner=None, /)
func (m *Method) get(_, _ Value) *Method { return m }

//py:def method.__repr__()
func (m *Method) repr(t *Thread) (Value, error) {
	name, err := t.FindAttr(m.Func, nameQualName)
	if name.IsNil() && err == nil {
		name, err = t.FindAttr(m.Func, nameName)
	}
	if err != nil {
		return Value{}, err
	}
	text, ok := AsStr(name.OrNone())
	if !ok {
		text = ASCIIChar('?')
	}
	self, err := t.Repr(m.Self)
	if err != nil {
		return Value{}, err
	}
	return t.Sprintf("<bound method %s of %s>", text, self), nil
}

//py:def method.__eq__(value, /)
func (m *Method) eq(t *Thread, v Value) (Value, error) {
	other, ok := As[Method](v, MethodType)
	if !ok {
		return NotImplemented, nil
	}
	same, err := t.Equal(m.Func, other.Func)
	return Bool(same && m.Self == other.Self), err
}

//py:def method.__hash__()
func (m *Method) hash(t *Thread) (int64, error) {
	if err := t.Enter(" while hashing a method"); err != nil {
		return 0, err
	}
	h, err := t.Hash(m.Func)
	t.Leave()
	return h ^ IdentityHash(m.Self), err
}

//py:def method.__reduce__()
func (m *Method) reduce(t *Thread) (*Tuple, error) {
	name, err := t.GetAttr(m.Func, nameName)
	if err != nil {
		return nil, err
	}
	return t.reduceToGetattr(m.Self, name)
}

//py:def cell.__new__(contents=?, /)
func cellNew(t *Thread, _ *Type, contents Value) *Cell { return t.NewCell(contents) }

//py:get cell.cell_contents
func (c *Cell) contents(t *Thread) (Value, error) {
	if c.Contents.IsNil() {
		return Value{}, t.Raise(ValueError, "Cell is empty")
	}
	return c.Contents, nil
}

//py:set cell.cell_contents
func (c *Cell) setContents(value Value) { c.Contents = value }

//py:def cell.__repr__()
func (c *Cell) repr(t *Thread) Value {
	if c.Contents.IsNil() {
		return t.Sprintf("<cell at %s: empty>", c.Value().Address())
	}
	return t.Sprintf("<cell at %s: %s object at %s>", c.Value().Address(), c.Contents.TypeName(), c.Contents.Address())
}

// compare goes by contents, and puts an empty cell first.
func (c *Cell) compare(t *Thread, op CompareOp, v Value) (Value, error) {
	other, ok := As[Cell](v, CellType)
	switch {
	case !ok:
		return NotImplemented, nil
	case c.Contents.IsNil() || other.Contents.IsNil():
		return Bool(Ordered(op, Bool(other.Contents.IsNil()).Int(), Bool(c.Contents.IsNil()).Int())), nil
	}
	return t.Compare(op, c.Contents, other.Contents)
}

//py:def cell.__eq__(value, /)
func (c *Cell) eq(t *Thread, v Value) (Value, error) { return c.compare(t, Eq, v) }

//py:def cell.__lt__(value, /)
func (c *Cell) lt(t *Thread, v Value) (Value, error) { return c.compare(t, Lt, v) }

//py:def cell.__le__(value, /)
func (c *Cell) le(t *Thread, v Value) (Value, error) { return c.compare(t, Le, v) }

//py:def cell.__gt__(value, /)
func (c *Cell) gt(t *Thread, v Value) (Value, error) { return c.compare(t, Gt, v) }

//py:def cell.__ge__(value, /)
func (c *Cell) ge(t *Thread, v Value) (Value, error) { return c.compare(t, Ge, v) }
