package json

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/numfmt"
	"github.com/pitu/pitu/internal/object"
)

// Encoder writes a value as JSON, with the settings of a JSONEncoder.
//
//py:type EncoderType _json.Encoder
type Encoder struct {
	object.Header
	//py:field Encoder.markers
	markers object.Value // None turns off the check for cycles
	//py:field Encoder.default
	fallback object.Value
	//py:field Encoder.encoder
	quote object.Value
	//py:field Encoder.indent
	indent object.Value
	//py:field Encoder.key_separator
	keySeparator *object.Str
	//py:field Encoder.item_separator
	itemSeparator *object.Str
	//py:field Encoder.sort_keys
	sortKeys bool
	//py:field Encoder.skipkeys
	skipKeys bool
	allowNaN bool

	ownQuote, ascii bool // quote is one of this module's; which
	spare           *workspace
}

//py:def Encoder.__new__(markers, default, encoder, indent, key_separator, item_separator, sort_keys, skipkeys, allow_nan)
func newEncoder(t *object.Thread, cls *object.Type, markers, fallback, quote, indent object.Value,
	keySeparator, itemSeparator *object.Str, sortKeys, skipKeys, allowNaN bool,
) (*Encoder, error) {
	if _, ok := object.AsDict(markers); !ok && !markers.IsNone() {
		return nil, t.Raise(object.TypeError, "make_encoder() argument 1 must be dict or None, not %s", markers.TypeName())
	}
	e, s := object.New[Encoder](t, cls), object.State[state](t)
	e.markers, e.fallback, e.quote, e.indent = markers, fallback, quote, indent
	e.keySeparator, e.itemSeparator = keySeparator, itemSeparator
	e.sortKeys, e.skipKeys, e.allowNaN = sortKeys, skipKeys, allowNaN
	e.ascii, e.spare = quote == s.quoteASCII, &s.workspace
	e.ownQuote = e.ascii || quote == s.quoteUnicode
	return e, nil
}

// A workspace is the memory of one call. json makes an encoder for each call,
// so the interpreter keeps it for the next.
type workspace struct {
	out     []byte
	open    []object.Value // the values being written, outermost first
	entries []entry        // of the open dicts that could not be walked in place
}

type entry struct{ key, value object.Value }

// keptBytes bounds the output buffer that outlives a call.
const keptBytes = 1 << 16

// An encoding is one call of an Encoder.
type encoding struct {
	*Encoder
	workspace
	t        *object.Thread
	indent   *object.Str // nil to write one line
	level    int
	reserved int // bytes of out that were charged
}

// call returns the JSON for obj, as a tuple of pieces.
//
//py:def Encoder.__call__(obj, _current_indent_level)
func (e *Encoder) call(t *object.Thread, v object.Value, level int) (*object.Tuple, error) {
	w := encoding{Encoder: e, t: t, level: max(level, 0), reserved: keptBytes}
	if !e.indent.IsNone() {
		var ok bool
		if w.indent, ok = object.AsStr(e.indent); !ok {
			return nil, t.Raise(object.TypeError, "indent must be str or None, not %s", e.indent.TypeName())
		}
	}
	w.workspace, *e.spare = *e.spare, workspace{}
	if err := w.value(v); err != nil {
		return nil, err
	}
	text := t.CopyStr(w.out)
	if cap(w.out) <= keptBytes {
		w.out = w.out[:0]
		*e.spare = w.workspace
	}
	return t.NewTuple(text.Value()), nil
}

func (w *encoding) write(s string) { w.out = append(w.out, s...) }

// step charges for one value, and keeps the buffer doubling within the memory allowed.
func (w *encoding) step() error {
	if len(w.out) > w.reserved-w.reserved/8 {
		w.reserved = 2 * len(w.out)
		if err := w.t.Reserve(w.reserved, 1); err != nil {
			return err
		}
		w.out = slices.Grow(w.out, len(w.out))
	}
	return w.t.Step(1)
}

func (w *encoding) value(v object.Value) error {
	if err := w.step(); err != nil {
		return err
	}
	kind := v.Shape().Kind
	if kind == object.KindStr {
		return w.string(object.Cast[object.Str](v))
	}
	if isAtom(v) {
		return w.atom(v)
	}
	if !w.markers.IsNone() && slices.Contains(w.open, v) {
		return w.t.Raise(object.ValueError, "Circular reference detected")
	}
	err := w.t.Enter(" while encoding a JSON object")
	if err != nil {
		return err
	}
	w.open = append(w.open, v)
	switch kind {
	case object.KindList, object.KindTuple:
		err = w.array(v)
	case object.KindDict:
		err = w.dict(object.Cast[object.Dict](v))
	default:
		if v, err = w.t.Call(w.fallback, v); err == nil {
			pin := w.t.Pin(v)
			err = w.value(v)
			w.t.Unpin(pin)
		}
	}
	last := len(w.open) - 1
	w.open[last], w.open = object.Value{}, w.open[:last]
	w.t.Leave()
	return err
}

func (w *encoding) string(s *object.Str) error {
	if w.ownQuote {
		w.out = appendQuoted(w.out, s.String(), w.ascii)
		return nil
	}
	v, err := w.t.Call(w.quote, s.Value())
	if err != nil {
		return err
	}
	quoted, ok := object.AsStr(v)
	if !ok {
		return w.t.Raise(object.TypeError, "encoder() must return a string, not %s", v.TypeName())
	}
	w.write(quoted.String())
	return nil
}

// isAtom reports whether v is None, a bool or a number.
func isAtom(v object.Value) bool {
	kind := v.Shape().Kind
	return kind == object.KindInt || kind == object.KindFloat || v.IsNone()
}

// atom writes what isAtom accepts. A subclass's own repr has no say.
func (w *encoding) atom(v object.Value) error {
	switch v {
	case object.None:
		w.write("null")
	case object.True:
		w.write("true")
	case object.False:
		w.write("false")
	default:
		small, large, ok := object.AsInteger(v)
		if !ok {
			return w.float(v)
		}
		if large == nil {
			w.out = strconv.AppendInt(w.out, small, 10)
			return nil
		}
		digits, err := w.t.Repr(w.t.NewInt(large))
		if err != nil {
			return err
		}
		w.write(digits.String())
	}
	return nil
}

func (w *encoding) float(v object.Value) error {
	switch f, _ := object.AsFloat(v); {
	case math.Abs(f) <= math.MaxFloat64:
		w.write(numfmt.Repr(f))
	case !w.allowNaN:
		return w.t.Raise(object.ValueError, "Out of range float values are not JSON compliant: %s", w.t.SafeRepr(v))
	case f > 0:
		w.write("Infinity")
	case f < 0:
		w.write("-Infinity")
	default:
		w.write("NaN")
	}
	return nil
}

// newline starts a line, if there are lines, after changing the level by that much.
func (w *encoding) newline(change int) error {
	if w.indent == nil {
		return nil
	}
	w.level += change
	w.write("\n")
	for range w.level {
		if err := w.step(); err != nil {
			return err
		}
		w.write(w.indent.String())
	}
	return nil
}

func (w *encoding) separate() error {
	w.write(w.itemSeparator.String())
	return w.newline(0)
}

func (w *encoding) array(v object.Value) error {
	if !v.IsExactList() && !v.IsExactTuple() {
		items, err := w.t.Collect(v)
		if err != nil {
			return err
		}
		v = w.t.ListOf(items).Value()
		defer w.t.Unpin(w.t.Pin(v))
	}
	list := object.Cast[object.List](v) // a tuple has the same layout
	if len(list.Items) == 0 {
		w.write("[]")
		return nil
	}
	w.write("[")
	err := w.newline(1)
	for i := 0; err == nil && i < len(list.Items); i++ {
		item := list.Items[i]
		if i > 0 {
			err = w.separate()
		}
		if err == nil {
			err = w.value(item)
		}
	}
	return w.close("]", err)
}

// close ends an array or an object, unless writing it failed with err.
func (w *encoding) close(closer string, err error) error {
	if err == nil {
		err = w.newline(-1)
		w.write(closer)
	}
	return err
}

func (w *encoding) dict(d *object.Dict) error {
	if d.Len() == 0 {
		w.write("{}")
		return nil
	}
	w.write("{")
	err := w.newline(1)
	start, base := len(w.out), len(w.entries)
	if d.Value().IsExactDict() && !w.sortKeys {
		for key, value, next := d.Entry(0); err == nil && !key.IsNil(); key, value, next = d.Entry(next) {
			err = w.member(key, value, len(w.out) > start)
		}
		return w.close("}", err)
	}
	if err == nil {
		err = w.listEntries(d)
	}
	for i := base; err == nil && i < len(w.entries); i++ {
		err = w.member(w.entries[i].key, w.entries[i].value, len(w.out) > start)
	}
	w.dropEntries(base)
	return w.close("}", err)
}

func (w *encoding) dropEntries(from int) {
	clear(w.entries[from:])
	w.entries = w.entries[:from]
}

var nameItems, nameSort = object.Name("items"), object.Name("sort")

// listEntries adds d's entries to w.entries, in the order to write them.
func (w *encoding) listEntries(d *object.Dict) error {
	t, base := w.t, len(w.entries)
	if plain := d.Value().IsExactDict(); plain {
		for key, value := range d.All() {
			w.entries, plain = append(w.entries, entry{key, value}), plain && key.IsExactStr()
		}
		if plain {
			slices.SortFunc(w.entries[base:], func(a, b entry) int {
				return strings.Compare(object.Cast[object.Str](a.key).String(), object.Cast[object.Str](b.key).String())
			})
			return nil
		}
		w.dropEntries(base)
	}
	items, err := t.CallMethod(d.Value(), nameItems)
	if err != nil {
		return err
	}
	list := t.NewList()
	if err = list.Extend(t, items); err == nil && w.sortKeys {
		_, err = t.CallMethod(list.Value(), nameSort)
	}
	if err != nil {
		return err
	}
	for _, item := range list.Items {
		pair, ok := object.AsTuple(item)
		if !ok || len(pair.Items) != 2 {
			return t.Raise(object.ValueError, "items must return 2-tuples")
		}
		w.entries = append(w.entries, entry{pair.Items[0], pair.Items[1]})
	}
	return nil
}

// member writes one key with its value, after a separator if others came before.
func (w *encoding) member(key, value object.Value, follows bool) (err error) {
	name, isText := object.AsStr(key)
	if !isText {
		if !isAtom(key) {
			if w.skipKeys {
				return nil
			}
			return w.t.Raise(object.TypeError, "keys must be str, int, float, bool or None, not %s", key.Type().ShortName())
		}
		mark := len(w.out)
		err = w.atom(key)
		name, w.out = w.t.CopyStr(w.out[mark:]), w.out[:mark]
	}
	if err == nil && follows {
		err = w.separate()
	}
	if err == nil {
		err = w.string(name)
	}
	if err != nil {
		return err
	}
	w.write(w.keySeparator.String())
	return w.value(value)
}
