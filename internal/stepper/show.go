package stepper

import (
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/dis"
	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/numfmt"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/quote"
)

// How many bytes of a value's text are made before the rest becomes "...".
const (
	valueRoom     = 60
	exceptionRoom = 160
)

// maxNesting keeps the closing brackets few.
const maxNesting = 5

// maxIntBits bounds the integers whose digits are worked out, which takes quadratic time.
const maxIntBits = 4096

// A shower makes a value's text: its repr less any address, as far as that can be
// had in a bounded time and without running any of the program's code.
type shower struct {
	t   *object.Thread
	out []byte
	end int // the length of out at which there is no more room
	// within lists the containers that are being shown.
	within []object.Value
	// mutable lists the objects in the text that could change, but for the opaque ones: see shown.
	mutable []object.Value
	opaque  bool
	gaps    gaps
}

// text appends v's text to out.
func (s *shower) text(out []byte, v object.Value, room int) []byte {
	s.mutable, s.opaque = s.mutable[:0], false
	if !v.IsNil() && v.IsInt() {
		return strconv.AppendInt(out, v.Int(), 10)
	}
	s.out, s.end = out, len(out)+room
	s.value(v)
	return s.out
}

func (s *shower) add(text string) { s.out = append(s.out, text...) }

// name adds text that the program chose.
func (s *shower) name(text string) {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || i == valueRoom {
			text = dis.Shorten(dis.Printable(cutAt(text, 4*valueRoom)), valueRoom)
			break
		}
	}
	s.add(text)
}

func (s *shower) tagged(kind, name string) {
	s.add("<")
	s.add(kind)
	s.add(" ")
	s.name(name)
	s.add(">")
}

// cutAt returns up to n bytes of text, ending between two characters.
func cutAt(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n]
}

// fit returns as much of text as there is room for.
func (s *shower) fit(text string) string { return cutAt(text, max(s.end-len(s.out), 12)) }

func (s *shower) plain(text string) {
	part := s.fit(text)
	if s.add(part); len(part) < len(text) {
		s.add("...")
	}
}

func (s *shower) quoted(text string, spell func([]byte, string) []byte) {
	part := s.fit(text)
	if s.out = spell(s.out, part); len(part) < len(text) {
		s.add("...")
	}
}

func (s *shower) value(v object.Value) {
	switch {
	case v.IsNil():
		s.add("NULL")
	case v.IsNone():
		s.add("None")
	case v == object.True:
		s.add("True")
	case v == object.False:
		s.add("False")
	case v.IsInt():
		s.out = strconv.AppendInt(s.out, v.Int(), 10)
	case v.IsFloat():
		s.out = numfmt.AppendRepr(s.out, v.Float())
	case isEnumMember(v):
		s.add("<")
		s.name(v.Type().ShortName() + "." + object.Cast[object.Str](v.OwnAttr(nameMemberName)).String())
		s.nested(v, ": ", ">", func() { s.value(v.OwnAttr(nameMemberValue)) })
	case v.IsInstance(object.ByteArrayType):
		data := object.Cast[object.ByteArray](v).Data
		s.name(v.Type().ShortName())
		s.add("(")
		s.quoted(string(data[:min(len(data), exceptionRoom+1)]), quote.AppendBytes)
		s.add(")")
		s.opaque = true
	case v.Shape().Kind == object.KindOther || v.Shape().Kind == object.KindComplex:
		s.other(v)
	case v.Shape().Kind == object.KindException:
		s.name(v.Type().ShortName())
		if args := object.Cast[object.Exception](v).Args; args != nil {
			s.sequence(v, "(", args.Items, ")")
		} else {
			s.add("()")
		}
	case v.Shape().Kind == object.KindType:
		s.add("<class '")
		s.name(object.Cast[object.Type](v).Name)
		s.add("'>")
	case v.Shape().Kind == object.KindModule:
		s.add("<module ")
		s.nested(v, "", ">", func() { s.value(v.OwnAttr(nameName).OrNone()) })
	case isPlain(v.Type()):
		s.data(v)
	default:
		s.name(v.Type().ShortName())
		s.add("(")
		s.data(v)
		s.add(")")
	}
}

var (
	nameName        = object.Name("__name__")
	nameQualName    = object.Name("__qualname__")
	nameMemberName  = object.Name("_name_")
	nameMemberValue = object.Name("_value_")
)

func isEnumMember(v object.Value) bool {
	return v.Type().IsHeap() && v.HasDict() && v.OwnAttr(nameMemberName).OrNone().IsExactStr() && !v.OwnAttr(nameMemberValue).IsNil()
}

// isPlain reports whether a type's values can be written without its name.
func isPlain(ty *object.Type) bool {
	switch ty {
	case object.StrType, object.ListType, object.TupleType, object.DictType, object.SetType, object.IntType, object.FloatType, object.BytesType:
		return true
	}
	return false
}

// data adds a number, a text or a container as its built-in base type would.
func (s *shower) data(v object.Value) {
	switch v.Shape().Kind {
	case object.KindInt:
		switch small, large, _ := object.AsInteger(v); {
		case large == nil:
			s.out = strconv.AppendInt(s.out, small, 10)
		case large.BitLen() > maxIntBits:
			s.tagged("int", "of "+strconv.Itoa(large.BitLen())+" bits")
		default:
			s.plain(large.String())
		}
	case object.KindFloat:
		f, _ := object.AsFloat(v)
		s.out = numfmt.AppendRepr(s.out, f)
	case object.KindStr:
		s.quoted(object.Cast[object.Str](v).String(), quote.AppendStr)
	case object.KindBytes:
		s.quoted(object.Cast[object.Bytes](v).String(), quote.AppendBytes)
	case object.KindTuple:
		if items := object.Cast[object.Tuple](v).Items; len(items) == 1 {
			s.sequence(v, "(", items, ",)")
		} else {
			s.sequence(v, "(", items, ")")
		}
	case object.KindList:
		s.sequence(v, "[", object.Cast[object.List](v).Items, "]")
		s.mutable = append(s.mutable, v)
	case object.KindDict:
		s.nested(v, "{", "}", func() { s.entries(object.Cast[object.Dict](v), true, true) })
		s.mutable = append(s.mutable, v)
	case object.KindSet:
		s.set(v)
	}
}

// nested adds a container, whose contents are left out where it holds itself.
func (s *shower) nested(v object.Value, open, end string, contents func()) {
	s.add(open)
	if len(s.within) > maxNesting || slices.Contains(s.within, v) {
		s.add("...")
	} else {
		s.within = append(s.within, v)
		contents()
		s.within = s.within[:len(s.within)-1]
	}
	s.add(end)
}

// item starts a container's n'th item, and reports whether there is room for it.
func (s *shower) item(n int) bool {
	if n > 0 {
		s.add(", ")
	}
	if len(s.out) >= s.end {
		s.add("...")
		return false
	}
	return true
}

func (s *shower) sequence(v object.Value, open string, items []object.Value, end string) {
	s.nested(v, open, end, func() {
		for n := 0; n < len(items) && s.item(n); n++ {
			s.value(items[n])
		}
	})
}

func (s *shower) entries(d *object.Dict, keys, values bool) {
	n := 0
	for key, value := range d.All() {
		if !s.item(n) {
			return
		}
		if n++; keys {
			s.value(key)
		}
		if keys && values {
			s.add(": ")
		}
		if values {
			s.value(value)
		}
	}
}

func (s *shower) set(v object.Value) {
	set := object.Cast[object.Set](v)
	if s.mutable = append(s.mutable, v); set.Len() == 0 {
		if v.Type() == object.SetType {
			s.add("set()")
		}
		return
	}
	s.nested(v, "{", "}", func() {
		n := 0
		for item := range s.gaps.itemsOf(set) {
			if !s.item(n) {
				return
			}
			s.value(item)
			n++
		}
	})
}

// other adds a value that is no built-in number, text or container.
func (s *shower) other(v object.Value) {
	switch ty := v.Type(); ty {
	case object.FunctionType:
		s.tagged("function", object.Cast[object.Function](v).QualName(s.t).String())
	case object.CodeType:
		s.tagged("code", object.Cast[object.Code](v).Data.Name)
	case object.BuiltinFunctionType:
		if native := object.Cast[object.Builtin](v).Native; native.Owner == nil {
			s.tagged("built-in function", native.Name)
		} else {
			s.tagged("built-in method", native.QualName())
		}
	case object.MethodDescriptorType, object.WrapperDescriptorType:
		s.tagged("method", object.Cast[object.Native](v).QualName())
	case object.MethodType:
		if method := object.Cast[object.Method](v); method.Func.IsFunction() {
			s.tagged("bound method", object.Cast[object.Function](method.Func).QualName(s.t).String())
		} else {
			s.add("<bound method>")
		}
	case interp.GeneratorType, interp.CoroutineType, interp.AsyncGeneratorType:
		name, _ := s.t.GetAttr(v, nameQualName) // the type is static, so this is a plain read
		s.tagged(ty.Name, object.Cast[object.Str](name).String())
	case object.CellType:
		if contents := object.Cast[object.Cell](v).Contents; contents.IsNil() {
			s.add("<cell, empty>")
		} else {
			s.sequence(v, "<cell ", []object.Value{contents}, ">")
		}
		s.mutable = append(s.mutable, v)
	case object.SliceType:
		slice := object.Cast[object.Slice](v)
		s.sequence(v, "slice(", []object.Value{slice.Start, slice.Stop, slice.Step}, ")")
	case object.DictKeysType, object.DictValuesType, object.DictItemsType:
		s.add(ty.Name)
		s.nested(v, "(", ")", func() {
			s.entries(object.Cast[object.DictView](v).Dict, ty != object.DictValuesType, ty != object.DictKeysType)
		})
		s.mutable = append(s.mutable, object.Cast[object.DictView](v).Dict.Value())
	default:
		if ty.IsHeap() || !s.static(v) {
			s.instance(v)
		}
	}
}

// static adds a value of one of the built-in types whose own methods are safe to call.
func (s *shower) static(v object.Value) (known bool) {
	// Steps taken here are not the program's, and must not make it poll.
	defer func(countdown int) { s.t.Countdown = countdown }(s.t.Countdown)
	s.t.Countdown = math.MaxInt32
	switch v.Type().Name {
	case "range":
		if object.Cast[object.Range](v).Large != nil {
			return false
		}
		fallthrough
	case "complex", "ellipsis", "NotImplementedType", "datetime.date", "datetime.timedelta", "decimal.Decimal":
		s.plain(s.t.SafeRepr(v))
	case "collections.deque", "array.array":
		it, err := s.t.Iter(v)
		s.add(v.Type().ShortName())
		s.nested(v, "([", "])", func() {
			for n := 0; err == nil; n++ {
				var item object.Value
				if item, err = s.t.Next(it); item.IsNil() || !s.item(n) {
					return
				}
				s.value(item)
			}
		})
		s.opaque = true
	default:
		return false
	}
	return true
}

// instance adds an object's type and its own attributes.
func (s *shower) instance(v object.Value) {
	s.add("<")
	s.name(v.Type().ShortName())
	if !v.Type().IsHeap() {
		s.add(">")
		return
	}
	s.nested(v, "", ">", func() {
		for name, value := range v.OwnAttrs {
			if s.add(" "); !s.item(0) {
				return
			}
			s.name(name.String())
			s.add("=")
			s.value(value)
		}
	})
	s.mutable = append(s.mutable, v)
}
