// Package structmod is module _struct: packing values into bytes, and back.
package structmod

import (
	"cmp"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/quote"
)

// state is what the module keeps for an interpreter.
type state struct {
	latest    *layout
	errorType *object.Type
	layouts   map[string]*layout
}

const maxCachedLayouts = 100

// initModule fills the conversions between values and C structs held in bytes.
//
//py:module Module _struct
func initModule(t *object.Thread, m *object.Module) (err error) {
	s := object.State[state](t)
	if s.errorType == nil {
		s.layouts = map[string]*layout{}
		if s.errorType, err = t.NewClass("struct.error", nil, object.ExceptionType); err != nil {
			return err
		}
	}
	m.AddTypes(t, StructType, s.errorType)
	return nil
}

// fail returns a struct.error.
func fail(t *object.Thread, format string, args ...any) error {
	return t.Raise(object.State[state](t).errorType, format, args...)
}

// Struct packs and unpacks by one format, which it compiles once.
//
//py:type StructType _struct.Struct subclass weak
type Struct struct {
	object.Header
	compiled
}

// compiled is a format argument.
type compiled struct{ *layout }

// FromPython compiles a str or bytes, or finds it in the cache.
func (c *compiled) FromPython(t *object.Thread, v object.Value) (err error) {
	var format string
	if s, ok := object.AsStr(v); ok {
		if format = s.String(); !s.IsASCII() {
			_, err := t.Encode(s, "ascii", "strict")
			return err
		}
	} else if b, ok := object.AsBytes(v); ok {
		format = b.String()
	} else {
		return t.Raise(object.TypeError, "Struct() argument 1 must be a str or bytes object, not %s", v.TypeName())
	}
	s := object.State[state](t)
	if c.layout = s.latest; c.layout != nil && c.format == format {
		return nil
	}
	cache := s.layouts
	if c.layout = cache[format]; c.layout != nil {
		s.latest = c.layout
		return nil
	}
	if len(cache) >= maxCachedLayouts {
		clear(cache)
	}
	if c.layout, err = compile(t, format); err == nil {
		cache[format] = c.layout
	}
	return err
}

//py:def Struct.__new__(*args, **kwargs)
func newStruct(t *object.Thread, cls *object.Type, _ []object.Value, _ object.Kwargs) *Struct {
	s := object.New[Struct](t, cls)
	s.layout = &layout{}
	return s
}

//py:def Struct.__init__(format)
func (s *Struct) init(format compiled) { s.compiled = format }

//py:get Struct.format
func (s *Struct) getFormat() string { return s.format }

//py:get Struct.size
func (s *Struct) getSize() int { return s.size }

//py:def Struct.__repr__()
func (s *Struct) repr() string { return s.Type().ShortName() + "(" + quote.Str(s.format) + ")" }

// pack returns the values as bytes.
//
//py:def Struct.pack(*values)
func (s *Struct) pack(t *object.Thread, values []object.Value) (*object.Bytes, error) {
	return pack(t, s.compiled, values)
}

// packInto writes the values into a buffer, from an offset on.
//
//py:def Struct.pack_into(*args)
func (s *Struct) packInto(t *object.Thread, args []object.Value) error {
	return packInto(t, s.compiled, args)
}

// unpack returns the values in a buffer of exactly the struct's size.
//
//py:def Struct.unpack(buffer, /)
func (s *Struct) unpack(t *object.Thread, data []byte) (*object.Tuple, error) {
	return unpack(t, s.compiled, data)
}

// unpackFrom returns the values that start at an offset of a buffer.
//
//py:def Struct.unpack_from(buffer, offset=0)
func (s *Struct) unpackFrom(t *object.Thread, data []byte, offset int) (*object.Tuple, error) {
	return unpackFrom(t, s.compiled, data, offset)
}

// iterUnpack returns an iterator over the structs that fill a buffer.
//
//py:def Struct.iter_unpack(buffer, /)
func (s *Struct) iterUnpack(t *object.Thread, data []byte) (*unpackIter, error) {
	return iterUnpack(t, s.compiled, data)
}

// calcSize returns how many bytes the format describes.
//
//py:def calcsize(format, /)
func calcSize(format compiled) int { return format.size }

// clearCache forgets the formats that were compiled.
//
//py:def _clearcache()
func clearCache(t *object.Thread) { clear(object.State[state](t).layouts) }

// pack returns the values as bytes, laid out by the format.
//
//py:def pack(format, /, *values)
func pack(t *object.Thread, format compiled, values []object.Value) (*object.Bytes, error) {
	if len(values) != format.items {
		return nil, fail(t, "pack expected %d items for packing (got %d)", format.items, len(values))
	}
	if err := t.Reserve(format.size, 1); err != nil {
		return nil, err
	}
	packed, data := t.AllocBytes(format.size)
	clear(data)
	return packed, format.write(t, data, values)
}

// packInto writes values into a buffer, from an offset on, laid out by the format.
//
//py:def pack_into(format, /, *args)
func packInto(t *object.Thread, format compiled, args []object.Value) error {
	if len(args) < 2 {
		return fail(t, "pack_into expected %s argument", [...]string{"buffer", "offset"}[len(args)])
	}
	if len(args)-2 != format.items {
		return fail(t, "pack_into expected %d items for packing (got %d)", format.items, len(args)-2)
	}
	data, ok, err := t.WritableBytes(args[0])
	if !ok || err != nil {
		return cmp.Or(err, t.Raise(object.TypeError, "argument must be read-write bytes-like object, not %s", args[0].TypeName()))
	}
	offset, err := t.IndexOr(args[1], object.IndexError)
	if err != nil {
		return err
	}
	if data, err = format.window(t, data, offset, "no space to pack", "pack_into", "packing"); err != nil {
		return err
	}
	clear(data)
	return format.write(t, data, args[2:])
}

// window returns the struct's bytes at an offset of data. The words are for its messages.
func (l *layout) window(t *object.Thread, data []byte, offset int, shortage, function, doing string) ([]byte, error) {
	if offset < 0 {
		if offset+l.size > 0 {
			return nil, fail(t, "%s %d bytes at offset %d", shortage, l.size, offset)
		}
		if offset+len(data) < 0 {
			return nil, fail(t, "offset %d out of range for %d-byte buffer", offset, len(data))
		}
		offset += len(data)
	}
	if len(data)-offset < l.size {
		return nil, fail(t, "%s requires a buffer of at least %d bytes for %s %d bytes at offset %d (actual buffer size is %d)",
			function, uint64(l.size)+uint64(offset), doing, l.size, offset, len(data))
	}
	return data[offset:][:l.size], nil
}

// unpack returns the values in a buffer of exactly the format's size.
//
//py:def unpack(format, buffer, /)
func unpack(t *object.Thread, format compiled, data []byte) (*object.Tuple, error) {
	if len(data) != format.size {
		return nil, fail(t, "unpack requires a buffer of %d bytes", format.size)
	}
	return format.read(t, data)
}

// unpackFrom returns the values that start at an offset of a buffer, laid out by the format.
//
//py:def unpack_from(format, /, buffer, offset=0)
func unpackFrom(t *object.Thread, format compiled, data []byte, offset int) (*object.Tuple, error) {
	data, err := format.window(t, data, offset, "not enough data to unpack", "unpack_from", "unpacking")
	if err != nil {
		return nil, err
	}
	return format.read(t, data)
}

// unpackIter yields the structs of a buffer, one tuple each.
//
//py:type unpackIterType _struct.unpack_iterator iterator
type unpackIter struct {
	object.Header
	compiled
	rest []byte
}

// iterUnpack returns an iterator over the structs of that format that fill a buffer.
//
//py:def iter_unpack(format, buffer, /)
func iterUnpack(t *object.Thread, format compiled, data []byte) (*unpackIter, error) {
	if format.size == 0 {
		return nil, fail(t, "cannot iteratively unpack with a struct of length 0")
	}
	if len(data)%format.size != 0 {
		return nil, fail(t, "iterative unpacking requires a buffer of a multiple of %d bytes", format.size)
	}
	it := object.New[unpackIter](t, unpackIterType)
	it.compiled, it.rest = format, data
	return it, nil
}

//py:def unpack_iterator.__next__()
func (it *unpackIter) next(t *object.Thread) (object.Value, error) {
	data := it.rest
	if len(data) == 0 {
		return object.Value{}, nil
	}
	it.rest = data[it.size:]
	tuple, err := it.read(t, data)
	return object.OrNone(tuple), err
}

//py:def unpack_iterator.__length_hint__()
func (it *unpackIter) lengthHint() int { return len(it.rest) / it.size }
