package object

import "math"

var nameFormat = Name("__format__")

// Repr returns repr(v).
func (t *Thread) Repr(v Value) (*Str, error) {
	if v.IsInt() {
		t.Countdown--
		return intRepr(t, v)
	}
	return t.text(v, SlotRepr, " while getting the repr of an object")
}

// Str returns str(v).
func (t *Thread) Str(v Value) (*Str, error) {
	if v.IsExactStr() {
		return Cast[Str](v), nil
	}
	if v.IsInt() {
		return intRepr(t, v)
	}
	return t.text(v, SlotStr, " while getting the str of an object")
}

func (t *Thread) text(v Value, slot Slot, where string) (*Str, error) {
	if err := t.Step(1); err != nil {
		return nil, err
	}
	if err := t.Enter(where); err != nil {
		return nil, err
	}
	result, err := t.CallUnbound(t.Special(v.Type(), slot), v)
	t.Leave()
	if err != nil {
		return nil, err
	}
	s, ok := AsStr(result)
	if !ok {
		return nil, t.Raise(TypeError, "%s returned non-string (type %s)", slotNames[slot].s, result.TypeName())
	}
	return s, nil
}

// SafeRepr returns repr(v) for an error message, or a stand-in if that fails.
func (t *Thread) SafeRepr(v Value) string {
	s, err := t.Repr(v)
	if err != nil {
		return "<" + v.TypeName() + " object>"
	}
	return s.s
}

// Format returns format(v, spec).
func (t *Thread) Format(v Value, spec *Str) (*Str, error) {
	if v.IsExactStr() || v.IsScalar() {
		return formatBuiltin(t, v, spec.s)
	}
	method := t.Lookup(v.Type(), nameFormat)
	if method.IsNil() {
		return nil, t.Raise(TypeError, "Type %s doesn't define __format__", v.TypeName())
	}
	result, err := t.CallUnbound(method, v, spec.Value())
	if err != nil {
		return nil, err
	}
	s, ok := AsStr(result)
	if !ok {
		return nil, t.Raise(TypeError, "__format__ must return a str, not %s", result.TypeName())
	}
	return s, nil
}

// HasIndex reports whether v can stand for an integer.
func (t *Thread) HasIndex(v Value) bool {
	return v.Shape().Kind == KindInt || !t.Special(v.Type(), SlotIndex).IsNil()
}

// Index returns operator.index(v), as an exact int.
func (t *Thread) Index(v Value) (Value, error) {
	if v.Shape().Kind != KindInt {
		method := t.Special(v.Type(), SlotIndex)
		if method.IsNil() {
			return Value{}, t.Raise(TypeError, "'%s' object cannot be interpreted as an integer", v.TypeName())
		}
		var err error
		if v, err = t.CallUnbound(method, v); err == nil {
			err = t.checkConversion(SlotIndex, v, IntType)
		}
		if err != nil {
			return Value{}, err
		}
	}
	return exactInt(t, v), nil
}

// checkConversion checks what __index__, __int__ or __float__ returned.
func (t *Thread) checkConversion(slot Slot, result Value, want *Type) error {
	return t.checkResultType(slotNames[slot].s, result, want)
}

func (t *Thread) checkResultType(method string, result Value, want *Type) error {
	switch {
	case result.Type() == want:
		return nil
	case !result.IsInstance(want):
		return t.Raise(TypeError, "%s returned non-%s (type %s)", method, want.Name, result.TypeName())
	}
	return t.Warn(DeprecationWarning, 1, "%s returned non-%s (type %s).  The ability to return an instance of a strict subclass of %[2]s"+
		" is deprecated, and may be removed in a future version of Python.", method, want.Name, result.TypeName())
}

// IndexOr returns v as a Go int. For one that does not fit it raises overflow,
// or, if that is nil, returns the nearest.
func (t *Thread) IndexOr(v Value, overflow *Type) (int, error) {
	if v.IsInt() {
		return int(v.Int()), nil
	}
	n, err := t.Index(v)
	switch {
	case err != nil || n.IsInt():
		return int(n.Int()), err
	case overflow != nil:
		return 0, t.Raise(overflow, "cannot fit '%s' into an index-sized integer", v.TypeName())
	case Cast[BigInt](n).N.Sign() < 0:
		return math.MinInt, nil
	}
	return math.MaxInt, nil
}

// ToInt converts an argument to a Go int, through __index__.
func (t *Thread) ToInt(v Value) (int, error) {
	n, err := t.toInt64(v, "ssize_t")
	return int(n), err
}

// ToInt64 converts an argument to a Go int64, through __index__.
func (t *Thread) ToInt64(v Value) (int64, error) { return t.toInt64(v, "long") }

func (t *Thread) toInt64(v Value, cType string) (int64, error) {
	if v.IsInt() {
		return v.Int(), nil
	}
	n, err := t.Index(v)
	if err == nil && !n.IsInt() {
		err = t.Raise(OverflowError, "Python int too large to convert to C %s", cType)
	}
	return n.Int(), err
}

// ToFloat converts an argument to a Go float, through __float__ or __index__.
func (t *Thread) ToFloat(v Value) (float64, error) {
	if f, ok := AsFloat(v); ok {
		return f, nil
	}
	if v.IsInt() {
		return float64(v.Int()), nil
	}
	return t.convertToFloat(v)
}

// convertToFloat is ToFloat, but lets a subclass of float have its say too.
func (t *Thread) convertToFloat(v Value) (float64, error) {
	method := t.Special(v.Type(), SlotFloat)
	if method.IsNil() {
		if !t.HasIndex(v) {
			return 0, t.Raise(TypeError, "must be real number, not %s", v.TypeName())
		}
		n, err := t.Index(v)
		if err != nil {
			return 0, err
		}
		return t.ToFloat(n)
	}
	result, err := t.CallUnbound(method, v)
	if err != nil {
		return 0, err
	}
	f, ok := AsFloat(result)
	if !ok {
		return 0, t.Raise(TypeError, "%s.__float__ returned non-float (type %s)", v.TypeName(), result.TypeName())
	}
	if result.Type() == FloatType {
		return f, nil
	}
	return f, t.checkResultType(v.TypeName()+".__float__", result, FloatType)
}
