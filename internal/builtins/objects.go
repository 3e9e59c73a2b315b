package builtins

import (
	"math"
	"math/bits"
	"unicode"

	"github.com/pitu/pitu/internal/object"
)

var (
	nameRound = object.Name("__round__")
	nameDict  = object.Name("__dict__")
)

// buildClass is what a class statement calls.
//
//py:def __build_class__(*args, **kwargs)
func buildClass(t *object.Thread, args []object.Value, kw object.Kwargs) (object.Value, error) {
	return t.BuildClass(args, kw)
}

// abs returns the magnitude of a number.
//
//py:def abs(x, /)
func abs(t *object.Thread, x object.Value) (object.Value, error) { return t.Unary(object.SlotAbs, x) }

// ascii returns repr(obj) with escapes for all that is not ASCII.
//
//py:def ascii(obj, /)
func ascii(t *object.Thread, obj object.Value) (*object.Str, error) { return t.ASCII(obj) }

// repr returns the text that stands for an object.
//
//py:def repr(obj, /)
func repr(t *object.Thread, obj object.Value) (*object.Str, error) { return t.Repr(obj) }

// format returns value as text, laid out by format_spec.
//
//py:def format(value, format_spec='', /)
func format(t *object.Thread, v object.Value, spec *object.Str) (*object.Str, error) {
	return t.Format(v, spec)
}

var binarySpec, octalSpec, hexSpec = object.Name("#b"), object.Name("#o"), object.Name("#x")

func formatIndex(t *object.Thread, number object.Value, base int, spec *object.Str) (*object.Str, error) {
	if number.IsInt() && number.Int() >= 0 {
		return t.PrefixedDigits(uint64(number.Int()), spec.String()[1], uint(bits.TrailingZeros(uint(base)))), nil
	}
	n, err := t.Index(number)
	if err != nil {
		return nil, err
	}
	return t.Format(n, spec)
}

// bin writes an integer in base 2, after 0b.
// >>> bin(-6)
// '-0b110'
//
//py:def bin(number, /)
func bin(t *object.Thread, number object.Value) (*object.Str, error) {
	return formatIndex(t, number, 2, binarySpec)
}

// oct writes an integer in base 8, after 0o.
// >>> oct(493)
// '0o755'
//
//py:def oct(number, /)
func oct(t *object.Thread, number object.Value) (*object.Str, error) {
	return formatIndex(t, number, 8, octalSpec)
}

// hex writes an integer in base 16, after 0x.
// >>> hex(48879)
// '0xbeef'
//
//py:def hex(number, /)
func hex(t *object.Thread, number object.Value) (*object.Str, error) {
	return formatIndex(t, number, 16, hexSpec)
}

// callable reports whether an object can be called.
//
//py:def callable(obj, /)
func callable(t *object.Thread, obj object.Value) bool { return t.Callable(obj) }

// chr returns the character with a code point.
//
//py:def chr(i, /)
func chr(t *object.Thread, i object.Value) (*object.Str, error) {
	code, err := t.IndexOr(i, nil)
	if err != nil {
		return nil, err
	}
	if code < 0 || code > unicode.MaxRune {
		return nil, t.Raise(object.ValueError, "chr() arg not in range(0x110000)")
	}
	return t.Char(rune(code)), nil
}

// ord returns the code point of a character, or the value of a byte.
//
//py:def ord(c, /)
func ord(t *object.Thread, c object.Value) (object.Value, error) {
	var length int
	if s, ok := object.AsStr(c); ok {
		if length = s.Len(); length == 1 {
			return object.Int(s.Rune(0)), nil
		}
	} else if c.IsInstance(object.BytesType) || c.IsInstance(object.ByteArrayType) {
		data, err := t.BytesLike(c)
		if err != nil {
			return object.Value{}, err
		}
		if length = len(data); length == 1 {
			return object.Int(data[0]), nil
		}
	} else {
		return object.Value{}, t.Raise(object.TypeError, "ord() expected string of length 1, but %s found", c.TypeName())
	}
	return object.Value{}, t.Raise(object.TypeError, "ord() expected a character, but string of length %d found", length)
}

// divmod returns x // y and x % y.
//
//py:def divmod(x, y, /)
func divmod(t *object.Thread, x, y object.Value) (object.Value, error) {
	return t.Binary(object.DivMod, x, y)
}

// pow returns base ** exp, reduced by mod if that is given.
//
//py:def pow(base, exp, mod=None)
func pow(t *object.Thread, base, exp, mod object.Value) (object.Value, error) {
	if mod.IsNone() {
		return t.Binary(object.Pow, base, exp)
	}
	return t.Power(base, exp, mod)
}

// round rounds a number to ndigits decimal places, or to an int. A tie goes to the even side.
//
//py:def round(number, ndigits=None)
func round(t *object.Thread, number, digits object.Value) (object.Value, error) {
	if number.IsFloat() && digits.IsNone() {
		return t.FloatToInt(math.RoundToEven(number.Float()))
	}
	switch method := t.Lookup(number.Type(), nameRound); {
	case method.IsNil():
		return method, t.Raise(object.TypeError, "type %s doesn't define __round__ method", number.TypeName())
	case digits.IsNone():
		return t.CallUnbound(method, number)
	default:
		return t.CallUnbound(method, number, digits)
	}
}

// hash returns the number by which dicts and sets file an object.
//
//py:def hash(obj, /)
func hash(t *object.Thread, obj object.Value) (int64, error) { return t.Hash(obj) }

// id returns a number that no other living object has.
//
//py:def id(obj, /)
func id(obj object.Value) int64 { return int64(obj.ID() << 1 >> 1) }

// length returns how many items an object holds.
//
//py:def len(obj, /)
func length(t *object.Thread, obj object.Value) (int, error) { return t.Len(obj) }

// isInstance reports whether an object is an instance of a class, or of one in a tuple or a union.
//
//py:def isinstance(obj, class_or_tuple, /)
func isInstance(t *object.Thread, obj, cls object.Value) (bool, error) { return t.IsInstance(obj, cls) }

// isSubclass reports whether a class derives from another, or from one in a tuple or a union.
//
//py:def issubclass(cls, class_or_tuple, /)
func isSubclass(t *object.Thread, sub, cls object.Value) (bool, error) { return t.IsSubclass(sub, cls) }

// getAttr returns the attribute with that name, or default if it is given and there is none.
//
//py:def getattr(object, name, default=?, /)
func getAttr(t *object.Thread, obj object.Value, name object.AttrName, fallback object.Value) (object.Value, error) {
	if fallback.IsNil() {
		return t.GetAttr(obj, name.Str)
	}
	v, err := t.FindAttr(obj, name.Str)
	if v.IsNil() {
		return fallback, err
	}
	return v, err
}

// hasAttr reports whether getattr() finds the attribute.
//
//py:def hasattr(obj, name, /)
func hasAttr(t *object.Thread, obj object.Value, name object.AttrName) (bool, error) {
	v, err := t.FindAttr(obj, name.Str)
	return !v.IsNil(), err
}

// setAttr assigns the attribute with that name.
//
//py:def setattr(obj, name, value, /)
func setAttr(t *object.Thread, obj object.Value, name object.AttrName, v object.Value) error {
	return t.SetAttr(obj, name.Str, v)
}

// delAttr deletes the attribute with that name.
//
//py:def delattr(obj, name, /)
func delAttr(t *object.Thread, obj object.Value, name object.AttrName) error {
	return t.SetAttr(obj, name.Str, object.Value{})
}

// dir lists an object's attributes, or the local names, in order.
//
//py:def dir(object=?, /)
func dir(t *object.Thread, obj object.Value) (*object.List, error) {
	if !obj.IsNil() {
		return t.Dir(obj)
	}
	names, err := locals(t)
	if err == nil {
		names, err = t.CallMethod(names, t.Intern("keys"))
	}
	if err != nil {
		return nil, err
	}
	return sorted(t, names, object.None, false)
}

// vars returns an object's __dict__, or locals().
//
//py:def vars(object=?, /)
func vars(t *object.Thread, obj object.Value) (object.Value, error) {
	if obj.IsNil() {
		return locals(t)
	}
	d, err := t.FindAttr(obj, nameDict)
	if d.IsNil() && err == nil {
		err = t.Raise(object.TypeError, "vars() argument must have __dict__ attribute")
	}
	return d, err
}
