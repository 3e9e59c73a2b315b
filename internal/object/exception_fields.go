package object

import (
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/syntax"
)

// The fields of ImportError, after FieldName.
const (
	FieldPath Field = iota + 1
	FieldImportMsg
	FieldNameFrom
)

// The fields of SyntaxError.
const (
	FieldMsg Field = iota
	FieldSyntaxFilename
	FieldLine
	FieldOffset
	FieldText
	FieldEndLine
	FieldEndOffset
	fieldPrintFileAndLine
)

// The fields of the Unicode errors.
const (
	FieldEncoding Field = iota
	FieldObject
	FieldStart
	FieldEnd
	FieldReason
)

//py:get StopIteration.value
//py:get SystemExit.code
//py:get AttributeError,NameError,ImportError.name
//py:get OSError.errno
//py:get SyntaxError.msg
//py:get UnicodeEncodeError,UnicodeDecodeError,UnicodeTranslateError.encoding
//py:get BaseExceptionGroup.message
func (e *Exception) field0() Value { return e.Field(0).OrNone() }

//py:set StopIteration.value
//py:set SystemExit.code
//py:set AttributeError,NameError,ImportError.name
//py:set OSError.errno
//py:set SyntaxError.msg
//py:set UnicodeEncodeError,UnicodeDecodeError,UnicodeTranslateError.encoding
func (e *Exception) setField0(v Value) { e.SetField(0, v) }

//py:get AttributeError.obj
//py:get ImportError.path
//py:get OSError.strerror
//py:get SyntaxError.filename
//py:get UnicodeEncodeError,UnicodeDecodeError,UnicodeTranslateError.object
//py:get BaseExceptionGroup.exceptions
func (e *Exception) field1() Value { return e.Field(1).OrNone() }

//py:set AttributeError.obj
//py:set ImportError.path
//py:set OSError.strerror
//py:set SyntaxError.filename
//py:set UnicodeEncodeError,UnicodeDecodeError,UnicodeTranslateError.object
func (e *Exception) setField1(v Value) { e.SetField(1, v) }

//py:get ImportError.msg
//py:get OSError.filename
//py:get SyntaxError.lineno
func (e *Exception) field2() Value { return e.Field(2).OrNone() }

//py:set ImportError.msg
//py:set OSError.filename
//py:set SyntaxError.lineno
func (e *Exception) setField2(v Value) { e.SetField(2, v) }

//py:get ImportError.name_from
//py:get OSError.filename2
//py:get SyntaxError.offset
func (e *Exception) field3() Value { return e.Field(3).OrNone() }

//py:set ImportError.name_from
//py:set OSError.filename2
//py:set SyntaxError.offset
func (e *Exception) setField3(v Value) { e.SetField(3, v) }

//py:get SyntaxError.text
//py:get UnicodeEncodeError,UnicodeDecodeError,UnicodeTranslateError.reason
func (e *Exception) field4() Value { return e.Field(4).OrNone() }

//py:set SyntaxError.text
//py:set UnicodeEncodeError,UnicodeDecodeError,UnicodeTranslateError.reason
func (e *Exception) setField4(v Value) { e.SetField(4, v) }

//py:get SyntaxError.end_lineno
func (e *Exception) endLine() Value { return e.Field(FieldEndLine).OrNone() }

//py:set SyntaxError.end_lineno
func (e *Exception) setEndLine(v Value) { e.SetField(FieldEndLine, v) }

//py:get SyntaxError.end_offset
func (e *Exception) endOffset() Value { return e.Field(FieldEndOffset).OrNone() }

//py:set SyntaxError.end_offset
func (e *Exception) setEndOffset(v Value) { e.SetField(FieldEndOffset, v) }

//py:get SyntaxError.print_file_and_line
func (e *Exception) printFileAndLine() Value { return e.Field(fieldPrintFileAndLine).OrNone() }

//py:set SyntaxError.print_file_and_line
func (e *Exception) setPrintFileAndLine(v Value) { e.SetField(fieldPrintFileAndLine, v) }

//py:get UnicodeEncodeError,UnicodeDecodeError,UnicodeTranslateError.start
func (e *Exception) start() int { return int(e.Field(FieldStart).Int()) }

//py:set UnicodeEncodeError,UnicodeDecodeError,UnicodeTranslateError.start
func (e *Exception) setStart(n int) { e.SetField(FieldStart, Int(n)) }

//py:get UnicodeEncodeError,UnicodeDecodeError,UnicodeTranslateError.end
func (e *Exception) end() int { return int(e.Field(FieldEnd).Int()) }

//py:set UnicodeEncodeError,UnicodeDecodeError,UnicodeTranslateError.end
func (e *Exception) setEnd(n int) { e.SetField(FieldEnd, Int(n)) }

//py:def StopIteration.__init__(*args, **kwargs)
func (e *Exception) initStopIteration(t *Thread, args []Value, kw Kwargs) error {
	if e.fields = nil; len(args) > 0 {
		e.SetField(FieldValue, args[0])
	}
	return e.init(t, args, kw)
}

//py:def SystemExit.__init__(*args, **kwargs)
func (e *Exception) initSystemExit(t *Thread, args []Value, kw Kwargs) error {
	err := e.init(t, args, kw)
	if len(args) == 1 {
		e.SetField(FieldCode, args[0])
	} else if len(args) > 1 {
		e.SetField(FieldCode, e.Args.Value())
	}
	return err
}

//py:def KeyError.__str__()
func (e *Exception) strKeyError(t *Thread) (*Str, error) {
	if len(e.Args.Items) == 1 {
		return t.Repr(e.Args.Items[0])
	}
	return e.str(t)
}

// initNamed takes the fields from keywords, in the order of names; "" is no keyword.
func (e *Exception) initNamed(t *Thread, args []Value, kw Kwargs, class string, names ...string) error {
	e.keepArgs(t, args)
	e.fields = nil
	for i, v := range kw.Values {
		field := slices.Index(names, kw.Name(i).String())
		if field < 0 || names[field] == "" {
			return t.UnexpectedKeyword(class, kw.Name(i).String(), names)
		}
		e.SetField(Field(field), v)
	}
	return nil
}

// stateWith returns e's attributes together with those of its fields that are set.
func (e *Exception) stateWith(t *Thread, names ...string) *Dict {
	state := t.attributesOf(e.Value())
	if state == nil {
		state = t.NewDict()
	}
	for i, name := range names {
		if v := e.Field(Field(i)); name != "" && !v.IsNil() {
			state.SetStr(t, t.Intern(name), v)
		}
	}
	return state
}

//py:def NameError.__init__(*args, **kwargs)
func (e *Exception) initNameError(t *Thread, args []Value, kw Kwargs) error {
	return e.initNamed(t, args, kw, "NameError", "name")
}

//py:def AttributeError.__init__(*args, **kwargs)
func (e *Exception) initAttributeError(t *Thread, args []Value, kw Kwargs) error {
	return e.initNamed(t, args, kw, "AttributeError", "name", "obj")
}

// attributeErrorState leaves out obj, which often cannot be pickled.
//
//py:def AttributeError.__getstate__()
func (e *Exception) attributeErrorState(t *Thread) *Dict {
	state := e.stateWith(t, "name")
	state.SetStr(t, t.Intern("args"), e.Args.Value())
	return state
}

//py:def AttributeError.__reduce__()
func (e *Exception) reduceAttributeError(t *Thread) *Tuple {
	return e.recipe(t, e.Args, e.attributeErrorState(t))
}

//py:def ImportError.__init__(*args, **kwargs)
func (e *Exception) initImportError(t *Thread, args []Value, kw Kwargs) error {
	err := e.initNamed(t, args, kw, "ImportError", "name", "path", "", "name_from")
	if len(args) == 1 {
		e.SetField(FieldImportMsg, args[0])
	}
	return err
}

//py:def ImportError.__str__()
func (e *Exception) strImportError(t *Thread) (*Str, error) {
	if message := e.Field(FieldImportMsg).OrNone(); message.IsExactStr() {
		return Cast[Str](message), nil
	}
	return e.str(t)
}

//py:def ImportError.__reduce__()
func (e *Exception) reduceImportError(t *Thread) *Tuple {
	return e.recipe(t, e.Args, e.stateWith(t, "name", "path", "", "name_from"))
}

//py:def SyntaxError.__init__(*args, **kwargs)
func (e *Exception) initSyntaxError(t *Thread, args []Value, kw Kwargs) error {
	if err := e.init(t, args, kw); err != nil || len(args) == 0 {
		return err
	}
	if e.SetField(FieldMsg, args[0]); len(args) != 2 {
		return nil
	}
	switch place, err := t.Collect(args[1]); {
	case err != nil:
		return err
	case len(place) < 4:
		return t.Raise(TypeError, "function takes at least 4 arguments (%d given)", len(place))
	case len(place) > 6:
		return t.Raise(TypeError, "function takes at most 6 arguments (%d given)", len(place))
	case len(place) == 5:
		return t.Raise(TypeError, "end_offset must be provided when end_lineno is provided")
	default:
		e.fields = append(e.fields[:1], place...)
		return nil
	}
}

//py:def SyntaxError.__str__()
func (e *Exception) strSyntaxError(t *Thread) (Value, error) {
	var place []string
	if file, ok := AsStr(e.Field(FieldSyntaxFilename).OrNone()); ok {
		place = append(place, file.String()[strings.LastIndexByte(file.String(), '/')+1:])
	}
	if line := e.Field(FieldLine); line.IsInt() {
		place = append(place, "line "+t.SafeRepr(line))
	}
	if place == nil {
		return t.Interpolate("%S", e.field0())
	}
	return t.Interpolate("%S (%s)", e.field0(), strings.Join(place, ", "))
}

// RaiseSyntax returns the exception for a fault in source code.
func (t *Thread) RaiseSyntax(fault *syntax.Error) error {
	class := SyntaxError
	for _, other := range [...]*Type{IndentationError, TabError, IncompleteInputError, RecursionError, MemoryError, ValueError, OverflowError, SystemError, TypeError} {
		if other.Name == fault.Class {
			class = other
		}
	}
	message := t.NewStr(fault.Msg).Value()
	if !class.IsSubtype(SyntaxError) || fault.Line == 0 && fault.Filename == "" {
		return t.RaiseArgs(class, message)
	}
	place := t.NewTuple(t.DecodeFS(fault.Filename).Value(), Int(fault.Line), Int(fault.Offset), t.strOrNone(fault.Text), Int(fault.EndLine), Int(fault.EndOffset))
	if fault.EndLine == 0 {
		place = t.NewTuple(place.Items[:4]...)
	}
	return t.RaiseArgs(class, message, place.Value())
}

//py:def UnicodeEncodeError.__init__(*args, **kwargs)
func (e *Exception) initEncodeError(t *Thread, args []Value, kw Kwargs) error {
	return e.initUnicodeError(t, args, kw, "UUnnU")
}

//py:def UnicodeDecodeError.__init__(*args, **kwargs)
func (e *Exception) initDecodeError(t *Thread, args []Value, kw Kwargs) error {
	return e.initUnicodeError(t, args, kw, "UbnnU")
}

//py:def UnicodeTranslateError.__init__(*args, **kwargs)
func (e *Exception) initTranslateError(t *Thread, args []Value, kw Kwargs) error {
	return e.initUnicodeError(t, args, kw, "UnnU")
}

// initUnicodeError fills the last fields from args, each of which kinds says is
// a str (U), bytes (b) or a number (n).
func (e *Exception) initUnicodeError(t *Thread, args []Value, kw Kwargs, kinds string) error {
	if err := e.init(t, args, kw); err != nil {
		return err
	}
	if len(args) != len(kinds) {
		return t.Raise(TypeError, "function takes exactly %d arguments (%d given)", len(kinds), len(args))
	}
	fields := make([]Value, FieldReason+1)
	for i, v := range args {
		switch kind := v.Shape().Kind; {
		case kinds[i] == 'U' && kind != KindStr:
			return t.Raise(TypeError, "argument %d must be str, not %s", i+1, v.TypeName())
		case kinds[i] == 'b' && kind != KindBytes:
			data, err := t.BytesLike(v)
			if err != nil {
				return err
			}
			v = t.NewBytes(string(data)).Value()
		case kinds[i] == 'n':
			n, err := t.ToInt(v)
			if err != nil {
				return err
			}
			v = Int(n)
		}
		fields[len(fields)-len(args)+i] = v
	}
	e.fields = fields
	return nil
}

//py:def UnicodeEncodeError,UnicodeDecodeError,UnicodeTranslateError.__str__()
func (e *Exception) strUnicodeError(t *Thread) (Value, error) {
	subject, start, end := e.Field(FieldObject), e.start(), e.end()
	if subject.IsNil() {
		return EmptyStr.Value(), nil
	}
	action, what := "translate", "characters"
	if e.Value().IsInstance(UnicodeEncodeError) {
		action = "encode"
	} else if e.Value().IsInstance(UnicodeDecodeError) {
		action, what = "decode", "bytes"
	}
	place := t.Sprintf("%s in position %d-%d", what, start, end-1)
	if start >= 0 && end == start+1 {
		if s, ok := AsStr(subject); ok && start < s.Len() {
			escape, r := `\U%08x`, s.Rune(start)
			if r <= 0xff {
				escape = `\x%02x`
			} else if r <= 0xffff {
				escape = `\u%04x`
			}
			place = t.Sprintf("character '"+escape+"' in position %d", r, start)
		} else if b, ok := AsBytes(subject); ok && start < len(b.String()) {
			place = t.Sprintf("byte 0x%02x in position %d", b.String()[start], start)
		}
	}
	if action == "translate" {
		return t.Interpolate("can't translate %S: %S", place, e.field4())
	}
	return t.Interpolate("'%S' codec can't %s %S: %S", e.field0(), action, place, e.field4())
}
