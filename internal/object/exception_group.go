package object

import "slices"

const fieldExceptions Field = 1

var (
	groupNameDerive = Name("derive")
	groupNameClass  = Name("ExceptionGroup")
	groupNameModule = Name("builtins")
)

// ExceptionGroupType returns ExceptionGroup, which has two bases and so cannot be static.
// Every interpreter needs it, and NewClass would be a fifth of starting one.
func (t *Thread) ExceptionGroupType() *Type {
	in := t.Interp
	if in.exceptionGroup != nil {
		return in.exceptionGroup
	}
	ty, base := New[Type](t, TypeType), BaseExceptionGroup
	ty.Name, ty.Base, ty.Flags = groupNameClass.s, base, FlagHeap|FlagSubclass|FlagDict|FlagWeak
	ty.heap = &heapType{name: groupNameClass, qualName: groupNameClass, bases: t.NewTuple(base.Value(), ExceptionType.Value()), dict: t.NewDictSized(3)}
	ty.mro = []*Type{ty, base, ExceptionType, BaseException, ObjectType}
	ty.layOut()
	ty.heap.dict.SetStr(t, nameModule, groupNameModule.Value())
	ty.heap.dict.SetStr(t, nameWeakRef, weakRefDescriptor(ty))
	ty.heap.dict.SetStr(t, nameDoc, None)
	in.exceptionGroup = ty
	return ty
}

// Members returns the exceptions in a group, or nil if e is no group.
func (e *Exception) Members() []Value {
	if members := e.Field(fieldExceptions); !members.IsNil() && e.Value().IsInstance(BaseExceptionGroup) {
		if tu, ok := AsTuple(members); ok {
			return tu.Items
		}
	}
	return nil
}

//py:def BaseExceptionGroup.__new__(*args, **kwargs)
func groupNew(t *Thread, cls *Type, args []Value) (*Exception, error) {
	switch {
	case len(args) != 2:
		return nil, t.Raise(TypeError, "BaseExceptionGroup.__new__() takes exactly 2 arguments (%d given)", len(args))
	case args[0].Shape().Kind != KindStr:
		return nil, Param{"BaseExceptionGroup.__new__", "argument 1"}.WrongType(t, "str", args[0])
	case !t.IsSequence(args[1]):
		return nil, t.Raise(TypeError, "second argument (exceptions) must be a sequence")
	}
	members, err := t.Collect(args[1])
	if err != nil {
		return nil, err
	}
	if len(members) == 0 {
		return nil, t.Raise(ValueError, "second argument (exceptions) must be a non-empty sequence")
	}
	ordinary := true
	for i, member := range members {
		if member.Shape().Kind != KindException {
			return nil, t.Raise(ValueError, "Item %d of second argument (exceptions) is not an exception", i)
		}
		ordinary = ordinary && member.IsInstance(ExceptionType)
	}
	switch {
	case ordinary && cls == BaseExceptionGroup:
		cls = t.ExceptionGroupType()
	case !ordinary && cls == t.ExceptionGroupType():
		return nil, t.Raise(TypeError, "Cannot nest BaseExceptions in an ExceptionGroup")
	case !ordinary && cls.IsSubtype(ExceptionType):
		return nil, t.Raise(TypeError, "Cannot nest BaseExceptions in '%s'", cls.Name)
	}
	e := t.NewException(cls, args)
	e.fields = []Value{args[0], t.TupleOf(members).Value()}
	return e, nil
}

//py:def BaseExceptionGroup.__str__()
func (e *Exception) strGroup(t *Thread) (Value, error) {
	n := len(e.Members())
	return t.Interpolate("%S (%d sub-exception%s)", e.field0(), n, Plural(n))
}

// derive returns a group with the same message and other exceptions.
//
//py:def BaseExceptionGroup.derive(excs, /)
func (e *Exception) derive(t *Thread, members Value) (Value, error) {
	return t.Call(BaseExceptionGroup.Value(), e.field0(), members)
}

// subset returns a group like e that holds members, or None if there are none.
func (e *Exception) subset(t *Thread, members []Value) (Value, error) {
	if len(members) == 0 {
		return None, nil
	}
	v, err := t.CallMethod(e.Value(), groupNameDerive, t.ListOf(members).Value())
	if err != nil {
		return Value{}, err
	}
	group, ok := As[Exception](v, BaseExceptionGroup)
	if !ok {
		return Value{}, t.Raise(TypeError, "derive must return an instance of BaseExceptionGroup")
	}
	group.Traceback, group.Context, group.Cause, group.SuppressContext = e.Traceback, e.Context, e.Cause, true
	notes, err := t.FindAttr(e.Value(), nameNotes)
	if notes.IsNil() || !t.IsSequence(notes) {
		return v, err
	}
	copied, err := t.Collect(notes)
	if err != nil {
		return Value{}, err
	}
	return v, t.SetAttr(v, nameNotes, t.ListOf(copied).Value())
}

// divide parts e into what matches and, if wanted, the rest. Either may be None.
func (e *Exception) divide(t *Thread, matches func(*Exception) (bool, error), wantRest bool) (match, rest Value, err error) {
	if whole, err := matches(e); whole || err != nil {
		return e.Value(), None, err
	}
	if e.Members() == nil {
		return None, e.Value(), nil
	}
	if err := t.Enter(" in exceptiongroup_split_recursive"); err != nil {
		return match, rest, err
	}
	defer t.Leave()
	var matched, others []Value
	for _, member := range e.Members() {
		if match, rest, err = Cast[Exception](member).divide(t, matches, wantRest); err == nil {
			err = t.Step(1)
		}
		if err != nil {
			return match, rest, err
		}
		if !match.IsNone() {
			matched = append(matched, match)
		}
		if !rest.IsNone() && wantRest {
			others = append(others, rest)
		}
	}
	if match, err = e.subset(t, matched); err == nil {
		rest, err = e.subset(t, others)
	}
	return match, rest, err
}

// exceptionMatcher is a parameter that picks exceptions: classes, or a function.
type exceptionMatcher func(*Exception) (bool, error)

// FromPython accepts an exception class, a tuple of them, or another callable.
func (m *exceptionMatcher) FromPython(t *Thread, v Value) error {
	if t.Callable(v) && v.Shape().Kind != KindType {
		*m = func(e *Exception) (bool, error) { return t.CallBool(v, e.Value()) }
		return nil
	}
	if slices.ContainsFunc(oneOrMany(v), func(cls Value) bool { return !IsExceptionType(cls) }) {
		return t.Raise(TypeError, "expected an exception type, a tuple of exception types, or a callable (other than a class)")
	}
	*m = func(e *Exception) (bool, error) { return e.isAnyOf(v), nil }
	return nil
}

// oneOrMany returns the items of a tuple, or else v alone.
func oneOrMany(v Value) []Value {
	if tu, ok := AsTuple(v); ok {
		return tu.Items
	}
	return []Value{v}
}

func (e *Exception) isAnyOf(classes Value) bool {
	return slices.ContainsFunc(oneOrMany(classes), func(cls Value) bool { return e.Value().IsInstance(Cast[Type](cls)) })
}

// split returns two groups: of the exceptions that match, and of the others. An empty one is None.
//
//py:def BaseExceptionGroup.split(matcher_value, /)
func (e *Exception) split(t *Thread, matches exceptionMatcher) (*Tuple, error) {
	match, rest, err := e.divide(t, matches, true)
	return t.NewTuple(match, rest), err
}

// subgroup returns a group of the exceptions that match, or None.
//
//py:def BaseExceptionGroup.subgroup(matcher_value, /)
func (e *Exception) subgroup(t *Thread, matches exceptionMatcher) (Value, error) {
	match, _, err := e.divide(t, matches, false)
	return match, err
}
