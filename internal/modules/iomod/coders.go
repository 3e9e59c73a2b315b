package iomod

import (
	"github.com/pitu/pitu/internal/codec"
	"github.com/pitu/pitu/internal/newline"
	"github.com/pitu/pitu/internal/object"
)

// decoder turns bytes into text piece by piece, with one of our codecs or with a Python object.
type decoder struct {
	native    codec.Decoder
	python    object.Value // nil if native serves
	errors    string
	lines     newline.Decoder
	universal bool // lines is in use
}

// decoderState is what getstate returns. With universal newlines, the lowest flag is a held "\r".
type decoderState struct {
	pending string
	flags   uint64
}

func (d *decoder) decode(t *object.Thread, data string, final bool) (text string, err error) {
	if d.python.IsNil() {
		text, err = d.native.Decode(data, t.CodecHandler(d.errors), final)
		return d.finish(text, final), t.CodecError(err)
	}
	return d.decodeObject(t, t.NewBytes(data).Value(), final)
}

// decodeObject is decode for a Python decoder, or for None, which passes text through.
func (d *decoder) decodeObject(t *object.Thread, input object.Value, final bool) (_ string, err error) {
	if !d.python.IsNone() {
		if input, err = t.CallMethod(d.python, nameDecode, input, object.Bool(final)); err != nil {
			return "", err
		}
	}
	text, ok := object.AsStr(input)
	if !ok {
		return "", t.Raise(object.TypeError, "decoder should return a string result, not '%s'", input.TypeName())
	}
	return d.finish(text.String(), final), nil
}

func (d *decoder) finish(text string, final bool) string {
	if d.universal {
		return d.lines.Decode(text, final)
	}
	return text
}

func (d *decoder) state(t *object.Thread) (s decoderState, err error) {
	if d.python.IsNil() {
		pending, flags := d.native.State()
		s = decoderState{pending, uint64(flags)}
	} else if !d.python.IsNone() {
		result, err := t.CallMethod(d.python, nameGetState)
		if err == nil {
			err = s.FromPython(t, result)
		}
		if err != nil {
			return s, err
		}
	}
	if d.universal {
		if s.flags <<= 1; d.lines.HeldCR {
			s.flags |= 1
		}
	}
	return s, nil
}

// FromPython accepts a pair of bytes and an int.
func (s *decoderState) FromPython(t *object.Thread, v object.Value) error {
	pair, ok := object.AsTuple(v)
	if !ok || len(pair.Items) != 2 {
		return t.Raise(object.TypeError, "illegal decoder state")
	}
	pending, ok := object.AsBytes(pair.Items[0])
	if !ok {
		return t.Raise(object.TypeError, "illegal decoder state: the first item should be a bytes object, not '%s'", pair.Items[0].TypeName())
	}
	flags, err := t.ToInt64(pair.Items[1])
	*s = decoderState{pending.String(), uint64(flags)}
	return err
}

func (s decoderState) tuple(t *object.Thread) object.Value {
	return t.NewTuple(t.NewBytes(s.pending).Value(), t.NewUint(s.flags)).Value()
}

func (d *decoder) setState(t *object.Thread, s decoderState) error {
	if d.universal {
		d.lines.HeldCR, s.flags = s.flags&1 != 0, s.flags>>1
	}
	if d.python.IsNil() {
		d.native.SetState(s.pending, int(s.flags))
	} else if !d.python.IsNone() {
		return do(t, d.python, nameSetState, s.tuple(t))
	}
	return nil
}

func (d *decoder) reset(t *object.Thread) error {
	d.lines.HeldCR, d.lines.Seen = false, 0
	if d.python.IsNilOrNone() {
		return nil
	}
	return do(t, d.python, nameReset)
}

// newlines is the attribute that tells which line endings were met.
func newlines(t *object.Thread, seen newline.Kinds) object.Value {
	var items []object.Value
	for _, text := range seen.Texts() {
		items = append(items, t.NewStr(text).Value())
	}
	switch len(items) {
	case 0:
		return object.None
	case 1:
		return items[0]
	}
	return t.TupleOf(items).Value()
}

// NewlineDecoder wraps an incremental decoder, or None, so that '\r\n' is never split,
// and can turn every line ending into '\n'.
//
//py:type NewlineDecoderType _io.IncrementalNewlineDecoder subclass new blank
type NewlineDecoder struct {
	object.Header
	inner decoder
}

//py:def IncrementalNewlineDecoder.__init__(decoder, translate, errors='strict')
func (n *NewlineDecoder) init(wrapped object.Value, translate bool, _ object.Value) {
	n.inner = decoder{python: wrapped, universal: true, lines: newline.Decoder{Translate: translate}}
}

func (n *NewlineDecoder) check(t *object.Thread) error {
	if n.inner.python.IsNil() {
		return t.Raise(object.ValueError, "IncrementalNewlineDecoder.__init__() not called")
	}
	return nil
}

//py:def IncrementalNewlineDecoder.decode(input, final=False)
func (n *NewlineDecoder) decode(t *object.Thread, input object.Value, final bool) (string, error) {
	if err := n.check(t); err != nil {
		return "", err
	}
	return n.inner.decodeObject(t, input, final)
}

//py:def IncrementalNewlineDecoder.getstate()
func (n *NewlineDecoder) getState(t *object.Thread) (object.Value, error) {
	s, err := n.inner.state(t)
	return s.tuple(t), chain(err, n.check(t))
}

//py:def IncrementalNewlineDecoder.setstate(state, /)
func (n *NewlineDecoder) setState(t *object.Thread, v object.Value) error {
	if err := n.check(t); err != nil {
		return err
	}
	var s decoderState
	if err := s.FromPython(t, v); err != nil {
		return err
	}
	return n.inner.setState(t, s)
}

//py:def IncrementalNewlineDecoder.reset()
func (n *NewlineDecoder) reset(t *object.Thread) error { return chain(n.inner.reset(t), n.check(t)) }

//py:get IncrementalNewlineDecoder.newlines
func (n *NewlineDecoder) newlines(t *object.Thread) (object.Value, error) {
	return newlines(t, n.inner.lines.Seen), n.check(t)
}

// encoder turns text into bytes piece by piece, with one of our codecs or with a Python object.
type encoder struct {
	native     codec.Encoder
	python     object.Value // nil if native serves
	keepsASCII bool
}

func (e *encoder) encode(t *object.Thread, text, errors string) (string, error) {
	if e.python.IsNil() {
		data, err := e.native.Encode(text, t.CodecHandler(errors))
		return data, t.CodecError(err)
	}
	result, err := t.CallMethod(e.python, nameEncode, t.NewStr(text).Value())
	if err != nil {
		return "", err
	}
	data, ok := object.AsBytes(result)
	if !ok {
		return "", t.Raise(object.TypeError, "encoder should return a bytes object, not '%s'", result.TypeName())
	}
	return data.String(), nil
}

// restart tells the encoder where it now writes, since a byte order mark belongs only at the start.
func (e *encoder) restart(t *object.Thread, atStart bool) error {
	switch e.native.Started = !atStart; {
	case e.python.IsNil():
		return nil
	case atStart:
		return do(t, e.python, nameReset)
	}
	return do(t, e.python, nameSetState, object.Int(0))
}
