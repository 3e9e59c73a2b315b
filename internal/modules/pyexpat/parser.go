package pyexpat

import (
	"cmp"
	"math"
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/xmlparse"
)

// parser reads XML, and calls the handlers that are set as its attributes.
//
//py:type parserType pyexpat.xmlparser
type parser struct {
	object.Header
	xml      *xmlparse.Parser `walk:"-"`
	thread   *object.Thread   // while it parses
	handlers [xmlparse.Events]object.Value

	names         *object.Dict //py:field xmlparser.intern
	ordered       bool         //py:field xmlparser.ordered_attributes
	onlySpecified bool         //py:field xmlparser.specified_attributes
	buffers       bool         //py:field xmlparser.buffer_text
	bufferSize    int          //py:field xmlparser.buffer_size
	code          int          //py:field xmlparser.ErrorCode
	buffer        []byte
}

func optionalText(t *object.Thread, v object.Value, function, label string) (string, error) {
	if s, ok := object.AsStr(v); ok {
		return s.String(), nil
	} else if v.IsNone() {
		return "", nil
	}
	return "", object.Param{Function: function, Label: label}.WrongType(t, "str or None", v)
}

// create returns a new parser.
//
//py:def ParserCreate(encoding=None, namespace_separator=None, intern=?)
func create(t *object.Thread, encoding, separator, names object.Value) (*parser, error) {
	p := object.New[parser](t, parserType)
	name, badName := optionalText(t, encoding, "ParserCreate", "argument 'encoding'")
	between, badSeparator := optionalText(t, separator, "ParserCreate", "argument 'namespace_separator'")
	if err := cmp.Or(badName, badSeparator); err != nil {
		return nil, err
	} else if len(between) > 1 {
		return nil, t.Raise(object.ValueError, "namespace_separator must be at most one character, omitted, or None")
	}
	if names.IsNil() {
		p.names = t.NewDict()
	} else if p.names, _ = object.AsDict(names); p.names == nil && !names.IsNone() {
		return nil, t.Raise(object.TypeError, "intern must be a dictionary")
	}
	p.xml, p.bufferSize = xmlparse.New(p, name), 8192
	p.xml.Namespaces, p.xml.Separator = !separator.IsNone(), between
	return p, nil
}

// createExternal returns a parser for the entity that ExternalEntityRefHandler was told of.
//
//py:def xmlparser.ExternalEntityParserCreate(context, encoding=?, /)
func (p *parser) createExternal(t *object.Thread, context object.Value, encoding string) *parser {
	child := object.New[parser](t, parserType)
	*child = *p
	child.xml, child.buffer, child.thread = p.xml.NewExternal(child, encoding, !context.IsNone()), nil, nil
	return child
}

// parse takes in more of the document, as str or bytes.
//
//py:def xmlparser.Parse(data, isfinal=False, /)
func (p *parser) parse(t *object.Thread, v object.Value, final bool) (_ int, err error) {
	if s, ok := object.AsStr(v); ok {
		encoded, err := t.Encode(s, "utf-8", "strict")
		if err != nil {
			return 0, err
		}
		v, p.xml.Encoding = encoded.Value(), "utf-8"
	}
	data, err := t.BytesLike(v)
	if err != nil {
		return 0, err
	}
	outer := p.thread
	p.thread = t
	err = p.xml.Parse(data, final)
	p.thread = outer
	if code, ok := err.(xmlparse.Code); ok {
		return 0, p.raise(t, int(code))
	} else if err != nil {
		return 0, err
	}
	return 1, p.flush(t)
}

func (p *parser) raise(t *object.Thread, code int) error {
	at := p.xml.Position()
	p.code = code
	err := t.Raise(object.State[state](t).errorType, "%s: line %d, column %d", faults[code].message, at.Line, at.Column)
	if e, ok := err.(*object.Exception); ok {
		t.SetOwnAttr(e.Value(), t.Intern("code"), object.Int(code))
		t.SetOwnAttr(e.Value(), t.Intern("offset"), object.Int(at.Column))
		t.SetOwnAttr(e.Value(), t.Intern("lineno"), object.Int(at.Line))
	}
	return err
}

// parseFile parses all that a binary file has left.
//
//py:def xmlparser.ParseFile(file, /)
func (p *parser) parseFile(t *object.Thread, file object.Value) (int, error) {
	read, err := t.FindAttr(file, t.Intern("read"))
	if err == nil && read.IsNil() {
		err = t.Raise(object.TypeError, "argument must have 'read' attribute")
	}
	for size := 1; size > 0 && err == nil; {
		var data object.Value
		if data, err = t.Call(read, object.Int(2048)); err != nil {
			break
		} else if !t.IsBytesLike(data) {
			return 0, t.Raise(object.TypeError, "read() did not return a bytes object (type=%s)", data.TypeName())
		}
		if size, err = t.Len(data); err == nil {
			_, err = p.parse(t, data, size == 0)
		}
	}
	return 1, err
}

// setBase sets the base that is passed to the handlers of declarations.
//
//py:def xmlparser.SetBase(base, /)
func (p *parser) setBase(base string) { p.xml.Base = base }

// base returns what SetBase was given.
//
//py:def xmlparser.GetBase()
func (p *parser) base(t *object.Thread) object.Value { return p.convert(t, p.xml.Base) }

// inputContext returns the input from the current event on, or None outside a handler.
//
//py:def xmlparser.GetInputContext()
func (p *parser) inputContext(t *object.Thread) *object.Bytes {
	if p.thread == nil {
		return nil
	}
	return t.NewBytes(p.xml.Context())
}

// setReadsParameters says whether parameter entities and the external subset are read.
//
//py:def xmlparser.SetParamEntityParsing(flag, /)
func (p *parser) setReadsParameters(flag int) int {
	p.xml.ReadsParameters = flag != 0
	return 1
}

// useForeignDTD has ExternalEntityRefHandler asked for a DTD even if the document names none.
//
//py:def xmlparser.UseForeignDTD(flag=True, /)
func (p *parser) useForeignDTD(on bool) { p.xml.ForeignDTD = on }

// setDefers says whether an unfinished token waits for its input to double, which keeps parsing linear.
//
//py:def xmlparser.SetReparseDeferralEnabled(flag, /)
func (p *parser) setDefers(on bool) { p.xml.Defers = on }

// defers returns what SetReparseDeferralEnabled was given.
//
//py:def xmlparser.GetReparseDeferralEnabled()
func (p *parser) defers() bool { return p.xml.Defers }

//py:get xmlparser.CurrentLineNumber
//py:get xmlparser.ErrorLineNumber
func (p *parser) line() int { return p.xml.Position().Line }

//py:get xmlparser.CurrentColumnNumber
//py:get xmlparser.ErrorColumnNumber
func (p *parser) column() int { return p.xml.Position().Column }

//py:get xmlparser.CurrentByteIndex
//py:get xmlparser.ErrorByteIndex
func (p *parser) offset() int { return p.xml.Position().Offset }

//py:get xmlparser.buffer_used
func (p *parser) bufferUsed() int { return len(p.buffer) }

//py:get xmlparser.namespace_prefixes
func (p *parser) prefixes() bool { return p.xml.Prefixes }

//py:set xmlparser.namespace_prefixes
func (p *parser) setPrefixes(on bool) { p.xml.Prefixes = on }

//py:set xmlparser.ordered_attributes
func (p *parser) setOrdered(on bool) { p.ordered = on }

//py:set xmlparser.specified_attributes
func (p *parser) setOnlySpecified(on bool) { p.onlySpecified = on }

//py:set xmlparser.buffer_text
func (p *parser) setBuffers(t *object.Thread, on bool) error {
	if p.buffers = on; on {
		return nil
	}
	return p.flush(t)
}

//py:set xmlparser.buffer_size
func (p *parser) setBufferSize(t *object.Thread, size int) error {
	switch {
	case size <= 0:
		return t.Raise(object.ValueError, "buffer_size must be greater than zero")
	case size > math.MaxInt32:
		return t.Raise(object.ValueError, "buffer_size must not be greater than %d", math.MaxInt32)
	case size == p.bufferSize:
		return nil
	}
	p.bufferSize = size
	return p.flush(t)
}

// handlerNames is in the order of the events.
var handlerNames = [xmlparse.Events]string{
	"StartElementHandler", "EndElementHandler", "ProcessingInstructionHandler", "CharacterDataHandler",
	"UnparsedEntityDeclHandler", "NotationDeclHandler", "StartNamespaceDeclHandler", "EndNamespaceDeclHandler",
	"CommentHandler", "StartCdataSectionHandler", "EndCdataSectionHandler", "DefaultHandler", "DefaultHandlerExpand",
	"NotStandaloneHandler", "ExternalEntityRefHandler", "StartDoctypeDeclHandler", "EndDoctypeDeclHandler",
	"EntityDeclHandler", "XmlDeclHandler", "ElementDeclHandler", "AttlistDeclHandler", "SkippedEntityHandler",
}

func (p *parser) handlerNamed(name *object.Str) *object.Value {
	for e, own := range handlerNames {
		if own == name.String() {
			return &p.handlers[e]
		}
	}
	return nil
}

//py:def xmlparser.__getattr__(name, /)
func (p *parser) getHandler(t *object.Thread, name *object.Str) (object.Value, error) {
	if handler := p.handlerNamed(name); handler != nil {
		return handler.OrNone(), nil
	}
	return object.Value{}, t.NoAttribute(p.Value(), name)
}

//py:def xmlparser.__setattr__(name, value, /)
func (p *parser) setAttribute(t *object.Thread, name *object.Str, v object.Value) (err error) {
	handler := p.handlerNamed(name)
	switch handler {
	case nil:
		return t.GenericSetAttr(p.Value(), t.InternStr(name), v)
	case &p.handlers[xmlparse.CharacterData]:
		err = p.flush(t)
	case &p.handlers[xmlparse.Default], &p.handlers[xmlparse.DefaultExpand]: // one replaces the other
		clear(p.handlers[xmlparse.Default : xmlparse.DefaultExpand+1])
	}
	*handler = v
	return err
}

// Wants reports whether an event has a handler.
func (p *parser) Wants(e xmlparse.Event) bool { return !p.handlers[e].IsNilOrNone() }

// flush passes on the text that has been gathered.
func (p *parser) flush(t *object.Thread) (err error) {
	text := p.buffer
	if p.buffer = text[:0]; len(text) > 0 && p.Wants(xmlparse.CharacterData) {
		_, err = t.Call(p.handlers[xmlparse.CharacterData], t.CopyStr(text).Value())
	}
	return err
}

// Step implements [xmlparse.Sink].
func (p *parser) Step(n int) error { return p.thread.Step(n) }

// Handle calls an event's handler.
func (p *parser) Handle(e xmlparse.Event, args ...any) (bool, error) {
	t := p.thread
	if e == xmlparse.CharacterData && p.buffers {
		if text := args[0].(string); len(text) <= p.bufferSize {
			var err error
			if len(p.buffer)+len(text) > p.bufferSize {
				err = p.flush(t)
			}
			p.buffer = append(p.buffer, text...)
			return true, err
		}
	}
	if err := p.flush(t); err != nil || !p.Wants(e) {
		return true, err
	}
	values := make([]object.Value, len(args))
	for i, arg := range args {
		values[i] = p.convert(t, arg)
	}
	result, err := t.Call(p.handlers[e], values...)
	if err != nil || e != xmlparse.NotStandalone && e != xmlparse.ExternalEntityRef {
		return true, err
	}
	answer, err := t.ToInt(result)
	return answer != 0, err
}

func (p *parser) intern(t *object.Thread, name xmlparse.Name) *object.Str {
	if p.names != nil {
		if known := p.names.GetStr(t.NewStr(string(name))); !known.IsNil() && known.IsExactStr() {
			return object.Cast[object.Str](known)
		}
	}
	s := t.NewStr(strings.Clone(string(name)))
	if p.names != nil {
		p.names.SetStr(t, s, s.Value())
	}
	return s
}

// convert copies strings, which would otherwise keep the whole input alive.
func (p *parser) convert(t *object.Thread, arg any) object.Value {
	var items []object.Value
	switch arg := arg.(type) {
	case string:
		return t.NewStr(strings.Clone(arg)).Value()
	case xmlparse.Name:
		return p.intern(t, arg).Value()
	case int:
		return object.Int(arg)
	case *xmlparse.Model:
		for _, child := range arg.Children {
			items = append(items, p.convert(t, child))
		}
		return t.NewTuple(object.Int(arg.Type), object.Int(arg.Quantity), p.convert(t, arg.Name), t.TupleOf(items).Value()).Value()
	case []xmlparse.Attribute:
		byName := t.NewDict()
		for _, a := range arg {
			switch name, value := p.intern(t, a.Name), p.convert(t, a.Value); {
			case a.Defaulted && p.onlySpecified:
			case p.ordered:
				items = append(items, name.Value(), value)
			default:
				byName.SetStr(t, name, value)
			}
		}
		if p.ordered {
			return t.ListOf(items).Value()
		}
		return byName.Value()
	}
	return object.None
}

// Charset asks Python's codecs.
func (p *parser) Charset(name string) (*[256]rune, error) {
	t, all, charset := p.thread, make([]byte, 256), new([256]rune)
	for i := range all {
		all[i] = byte(i)
	}
	text, err := t.Decode(all, name, "replace")
	if err != nil {
		return nil, err
	} else if text.Len() != len(all) {
		return nil, t.Raise(object.ValueError, "multi-byte encodings are not supported")
	}
	for i := range charset {
		if charset[i] = text.Rune(i); charset[i] == '\uFFFD' {
			charset[i] = -1
		}
	}
	return charset, nil
}
