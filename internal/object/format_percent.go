package object

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/numfmt"
	"github.com/pitu/pitu/internal/wtf8"
)

// percentFormatter is one use of the % operator on a str, bytes or a bytearray.
type percentFormatter struct {
	template, rest string
	isText         bool

	args    []Value // of a tuple: those that are left
	single  Value   // the one argument that is no tuple, until it is used
	mapping Value   // nil if the right side cannot be one
}

//py:def str.__mod__(value, /)
func strMod(t *Thread, format *Str, args Value) (*Str, error) { return t.FormatPercent(format, args) }

// FormatPercent returns format % args.
func (t *Thread) FormatPercent(format *Str, args Value) (*Str, error) {
	f := percentFormatter{template: format.s, isText: true}
	out, err := f.run(t, t.borrowText(), args)
	return t.returnText(out), err
}

//py:def bytes,bytearray.__mod__(value, /)
func bytesMod(t *Thread, self, args Value) (Value, error) {
	template, _ := textOf(self)
	if self.Shape().Kind != KindBytes {
		template = strings.Clone(template) // an argument's method could change it
	}
	f := percentFormatter{template: template}
	out, err := f.run(t, t.borrowText(), args)
	if cap(out) > maxTextBuffer {
		return t.textOwning(self, out), err
	}
	result, room := t.textRoom(self, len(out), 0)
	copy(room, out)
	t.textBuffer = out[:0]
	return result, err
}

//py:def str,bytes,bytearray.__rmod__(value, /)
func textReflectedMod(t *Thread, self, format Value) (Value, error) {
	switch {
	case isStr(self) && isStr(format):
		s, err := t.FormatPercent(Cast[Str](format), self)
		return OrNone(s), err
	case isBytesOrArray(format) && format.Shape().Kind == self.Shape().Kind:
		return bytesMod(t, format, self)
	}
	return NotImplemented, nil
}

func (f *percentFormatter) run(t *Thread, out []byte, args Value) (_ []byte, err error) {
	if tuple, ok := AsTuple(args); ok {
		f.args = tuple.Items
	} else if f.single = args; !args.IsScalar() && !isStr(args) && (f.isText || !isBytesOrArray(args)) && !t.Special(args.Type(), SlotGetItem).IsNil() {
		f.mapping = args
	}
	for f.rest = f.template; ; {
		i := strings.IndexByte(f.rest, '%')
		if i < 0 {
			break
		}
		out, f.rest = append(out, f.rest[:i]...), f.rest[i+1:]
		if f.accept('%') {
			out = append(out, '%')
		} else if out, err = f.field(t, out); err != nil {
			return nil, err
		}
	}
	if f.mapping.IsNil() && (len(f.args) > 0 || !f.single.IsNil()) {
		what := "bytes"
		if f.isText {
			what = "string"
		}
		return nil, t.Raise(TypeError, "not all arguments converted during %s formatting", what)
	}
	return append(out, f.rest...), nil
}

// accept skips c if it comes next.
func (f *percentFormatter) accept(c byte) bool {
	found := f.rest != "" && f.rest[0] == c
	if found {
		f.rest = f.rest[1:]
	}
	return found
}

func (f *percentFormatter) nextArg(t *Thread) (v Value, err error) {
	switch {
	case len(f.args) > 0:
		v, f.args = f.args[0], f.args[1:]
	case f.single.IsNil():
		err = t.Raise(TypeError, "not enough arguments for format string")
	default:
		v, f.single = f.single, Value{}
	}
	return v, err
}

// readKey reads up to the parenthesis that closes a key, and makes its value the next argument.
func (f *percentFormatter) readKey(t *Thread) (err error) {
	if f.mapping.IsNil() {
		return t.Raise(TypeError, "format requires a mapping")
	}
	for i, depth := 0, 1; i < len(f.rest); i++ {
		switch f.rest[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			var key Value
			if f.isText {
				key = t.NewStr(f.rest[:i]).Value()
			} else {
				key = t.NewBytes(f.rest[:i]).Value()
			}
			f.rest = f.rest[i+1:]
			f.single, err = t.GetItem(f.mapping, key)
			return err
		}
	}
	return t.Raise(ValueError, "incomplete format key")
}

// readNumber reads a width or a precision: digits, or "*" for the next argument.
func (f *percentFormatter) readNumber(t *Thread, what string, limit int) (n int, err error) {
	if f.accept('*') {
		v, err := f.nextArg(t)
		if err != nil {
			return 0, err
		}
		if v.Shape().Kind != KindInt {
			return 0, t.Raise(TypeError, "* wants int")
		}
		if n, err = t.ToInt(v); err == nil && (n > limit || n < -limit-1) {
			err = t.Raise(OverflowError, "Python int too large to convert to C int")
		}
		return max(n, -math.MaxInt), err
	}
	for ; f.rest != "" && f.rest[0]-'0' <= 9; f.rest = f.rest[1:] {
		digit := int(f.rest[0] - '0')
		if n > (limit-digit)/10 {
			return 0, t.Raise(ValueError, "%s too big", what)
		}
		n = n*10 + digit
	}
	return n, nil
}

// readSpec reads what stands between the % and the type: [(key)][flags][width][.precision][length].
func (f *percentFormatter) readSpec(t *Thread, spec *numfmt.Spec) (err error) {
	if f.accept('(') {
		if err := f.readKey(t); err != nil {
			return err
		}
	}
	for left, zeros := false, false; ; {
		switch {
		case f.accept('-'):
			left = true
		case f.accept('0'):
			zeros = true
		case f.accept('#'):
			spec.Alternate = true
		case f.accept('+'):
			spec.Sign = '+'
		case f.accept(' '):
			spec.Sign = max(spec.Sign, ' ')
		default:
			if spec.Width, err = f.readNumber(t, "width", math.MaxInt); err != nil {
				return err
			}
			if left || spec.Width < 0 {
				spec.Align, spec.Width = '<', max(spec.Width, -spec.Width)
			} else if zeros {
				spec.Align, spec.Fill = '=', "0"
			}
			return f.readPrecision(t, spec)
		}
	}
}

func (f *percentFormatter) readPrecision(t *Thread, spec *numfmt.Spec) (err error) {
	if f.accept('.') {
		spec.Precision, err = f.readNumber(t, "precision", math.MaxInt32)
		spec.Precision = max(spec.Precision, 0)
	}
	_ = f.accept('h') || f.accept('l') || f.accept('L') // C's lengths mean nothing here
	return err
}

// field appends one argument, as the text after a % says.
func (f *percentFormatter) field(t *Thread, out []byte) ([]byte, error) {
	spec := numfmt.Spec{Fill: " ", Align: '>', Precision: -1}
	plain := f.rest != "" && (f.rest[0] == 's' || f.rest[0] == 'd')
	if !plain {
		if err := f.readSpec(t, &spec); err != nil {
			return nil, err
		}
	}
	if f.rest == "" {
		return nil, t.Raise(ValueError, "incomplete format")
	}
	v, err := f.nextArg(t)
	if err != nil {
		return nil, err
	}
	at := f.rest
	spec.Type, f.rest = rune(at[0]), at[1:]
	if plain && v.IsInt() && (f.isText || spec.Type == 'd') {
		return strconv.AppendInt(out, v.Int(), 10), nil
	}
	switch spec.Type {
	case 'd', 'i', 'u', 'o', 'x', 'X':
		if v, err = f.integer(t, v, spec.Type); err == nil {
			err = t.reserveSpec(&spec, true)
		}
		if err != nil {
			return nil, err
		}
		return t.appendInteger(out, v, &spec)
	case 'e', 'E', 'f', 'F', 'g', 'G':
		x, err := t.ToFloat(v)
		if !f.isText && Matches(err, TypeError) {
			err = t.Raise(TypeError, "float argument required, not %s", v.TypeName())
		}
		if err = cmp.Or(err, t.reserveSpec(&spec, true)); err != nil {
			return nil, err
		}
		return spec.AppendFloat(out, x), nil
	case 's', 'r', 'a', 'c':
		return f.text(t, out, v, &spec)
	case 'b':
		if !f.isText {
			return f.text(t, out, v, &spec)
		}
	}
	r, position := spec.Type, len(f.template)-len(at)
	if f.isText {
		r, _ = wtf8.DecodeRune(at)
		position = wtf8.Count(f.template[:position])
	}
	shown := r
	if f.isText && (r < 31 || r > '~') {
		shown = '?'
	}
	return nil, t.Raise(ValueError, "unsupported format character '%c' (%#x) at index %d", shown, r, position)
}

// integer converts the argument of an integer type. Only the decimal ones take a float.
func (f *percentFormatter) integer(t *Thread, v Value, letter rune) (n Value, err error) {
	if v.Shape().Kind == KindInt {
		return v, nil
	}
	wanted := "an integer"
	if letter == 'o' || letter == 'x' || letter == 'X' {
		n, err = t.Index(v)
	} else if wanted = "a real number"; t.HasIndex(v) || !t.Special(v.Type(), SlotInt).IsNil() || !t.Special(v.Type(), SlotFloat).IsNil() {
		n, err = t.Call(IntType.Value(), v)
	}
	if Matches(err, TypeError) || n.IsNil() && err == nil {
		if letter == 'i' && !f.isText {
			letter = 'd'
		}
		err = t.Raise(TypeError, "%%%c format: %s is required, not %s", letter, wanted, v.TypeName())
	}
	return n, err
}

// text appends the argument of a type that gives text, and is padded with spaces only.
func (f *percentFormatter) text(t *Thread, out []byte, v Value, spec *numfmt.Spec) (_ []byte, err error) {
	switch {
	case spec.Type == 'c':
		v, err = f.char(t, v)
		spec.Precision = -1
	case f.isText:
		v, err = t.convertField(v, spec.Type)
	case spec.Type == 'r' || spec.Type == 'a':
		v, err = t.convertField(v, 'a')
	case !isBytesOrArray(v):
		v, err = t.percentBytes(v)
	}
	if err = cmp.Or(err, t.reserveSpec(spec, false)); err != nil {
		return nil, err
	}
	s, _ := textOf(v)
	if spec.Width == 0 && spec.Precision < 0 {
		return t.appendText(out, s)
	}
	spec.Fill = " "
	return spec.AppendText(out, s, textLen(v)), nil
}

// percentBytes converts the argument of %b.
func (t *Thread) percentBytes(v Value) (Value, error) {
	if b, err := t.callBytesMethod(v); b != nil || err != nil {
		return OrNone(b), err
	}
	if !t.IsBytesLike(v) {
		return v, t.Raise(TypeError, "%%b requires a bytes-like object, or an object that implements __bytes__, not '%s'", v.TypeName())
	}
	data, err := t.CopyBuffer(v)
	return t.BytesOf(data).Value(), err
}

// char converts the argument of %c.
func (f *percentFormatter) char(t *Thread, v Value) (Value, error) {
	if (f.isText && isStr(v) || !f.isText && isBytesOrArray(v)) && textLen(v) == 1 {
		return v, nil
	}
	switch code, err := t.IndexOr(v, nil); {
	case Matches(err, TypeError) && f.isText:
		return v, t.Raise(TypeError, "%%c requires int or char")
	case Matches(err, TypeError):
		return v, t.Raise(TypeError, "%%c requires an integer in range(256) or a single byte")
	case err != nil:
		return v, err
	case f.isText && uint(code) > utf8.MaxRune:
		return v, t.Raise(OverflowError, "%%c arg not in range(0x110000)")
	case f.isText:
		return t.Char(rune(code)).Value(), nil
	case uint(code) > 0xFF:
		return v, t.Raise(OverflowError, "%%c arg not in range(256)")
	default:
		return t.NewBytes(oneByte(byte(code))).Value(), nil
	}
}
