package structmod

import (
	"math"
	"math/bits"
	"strings"

	"github.com/pitu/pitu/internal/object"
)

// field is a run of items with one code. A string is one item of its whole size.
type field struct {
	code                byte
	offset, size, count int
	lowest, span        uint64 // of the small ints that surely fit
}

// layout is a compiled format. Native sizes are those of 64-bit Linux.
type layout struct {
	format            string
	fields            []field
	size, items       int
	bigEndian, native bool
}

// itemSize returns 0 for a code that does not exist.
func itemSize(code byte, native bool) int {
	switch code {
	case 'x', 'c', 'b', 'B', '?', 's', 'p':
		return 1
	case 'h', 'H', 'e':
		return 2
	case 'i', 'I', 'f':
		return 4
	case 'q', 'Q', 'd':
		return 8
	case 'l', 'L':
		if native {
			return 8
		}
		return 4
	case 'n', 'N', 'P':
		if native {
			return 8
		}
	}
	return 0
}

func compile(t *object.Thread, format string) (*layout, error) {
	if strings.IndexByte(format, 0) >= 0 {
		return nil, fail(t, "embedded null character")
	}
	l := &layout{format: format, native: true}
	if format != "" && strings.IndexByte("@=<>!", format[0]) >= 0 {
		l.native, l.bigEndian, format = format[0] == '@', format[0] == '>' || format[0] == '!', format[1:]
	}
	const tooLong = "total struct size too long"
	for format = strings.TrimLeft(format, spaces); format != ""; format = strings.TrimLeft(format[1:], spaces) {
		count := 1
		if isDigit(format[0]) {
			for count = 0; format != "" && isDigit(format[0]); format = format[1:] {
				digit := int(format[0] - '0')
				if count > (math.MaxInt-digit)/10 {
					return nil, fail(t, tooLong)
				}
				count = count*10 + digit
			}
			if format == "" {
				return nil, fail(t, "repeat count given without format specifier")
			}
		}
		f := field{code: format[0], offset: l.size, size: itemSize(format[0], l.native), count: count}
		if f.size == 0 {
			return nil, fail(t, "bad char in struct format")
		}
		if strings.IndexByte("bBhHiIlLqQnN", f.code) >= 0 {
			if f.span = 1 << min(8*f.size, 63); f.code >= 'a' {
				f.lowest = -(f.span / 2)
			}
		}
		if l.native {
			f.offset += -f.offset & (f.size - 1)
		}
		if f.offset < 0 || count > (math.MaxInt-f.offset)/f.size {
			return nil, fail(t, tooLong)
		}
		if l.size = f.offset + count*f.size; f.code == 's' || f.code == 'p' {
			f.size, f.count = count, 1
		}
		if f.code != 'x' {
			l.fields, l.items = append(l.fields, f), l.items+f.count
		}
	}
	return l, nil
}

const spaces = " \t\n\v\f\r"

func isDigit(c byte) bool { return c-'0' < 10 }

// inOrder turns an item's bits from little-endian to the layout's order, or back.
func (l *layout) inOrder(word uint64, size int) uint64 {
	if l.bigEndian {
		return bits.ReverseBytes64(word) >> (64 - 8*size)
	}
	return word
}

// read unpacks data, which has at least the layout's size.
func (l *layout) read(t *object.Thread, data []byte) (*object.Tuple, error) {
	if err := t.Reserve(l.items, object.ValueSize); err != nil {
		return nil, err
	}
	tuple, n := t.NewTupleSized(l.items), 0
	for k := range l.fields {
		f := &l.fields[k]
		for i := range f.count {
			item := data[f.offset+i*f.size:][:f.size]
			if f.code == 'p' && f.size > 0 {
				item = item[1 : 1+min(int(item[0]), f.size-1)]
			}
			if f.code == 's' || f.code == 'p' {
				tuple.Items[n] = t.CopyBytes(item).Value()
			} else {
				tuple.Items[n] = t.ItemValue(f.code, f.size, l.inOrder(object.LoadItem(item), f.size))
			}
			n++
		}
	}
	return tuple, t.Step(n)
}

// write packs as many values as the layout has items into zeroed memory.
func (l *layout) write(t *object.Thread, data []byte, values []object.Value) error {
	for k := range l.fields {
		f := &l.fields[k]
		for i, v := range values[:f.count] {
			item := data[f.offset+i*f.size:][:f.size]
			if v.IsInt() && uint64(v.Int())-f.lowest < f.span {
				object.StoreItem(item, l.inOrder(uint64(v.Int()), f.size))
				continue
			}
			if f.code == 's' || f.code == 'p' {
				if err := writeString(t, f.code, item, v); err != nil {
					return err
				}
				continue
			}
			word, err := l.bitsOf(t, f, v)
			if err != nil {
				return err
			}
			object.StoreItem(item, l.inOrder(word, f.size))
		}
		values = values[f.count:]
	}
	return t.Step(l.items)
}

func writeString(t *object.Thread, code byte, item []byte, v object.Value) error {
	if !v.IsInstance(object.BytesType) && !v.IsInstance(object.ByteArrayType) {
		return fail(t, "argument for '%c' must be a bytes object", code)
	}
	text, err := t.BytesLike(v)
	if code == 's' {
		copy(item, text)
	} else if len(item) > 0 {
		item[0] = byte(min(copy(item[1:], text), 255))
	}
	return err
}

func (l *layout) bitsOf(t *object.Thread, f *field, v object.Value) (uint64, error) {
	switch f.code {
	case 'e', 'f', 'd':
		if f.code == 'd' && v.IsFloat() {
			return math.Float64bits(v.Float()), nil
		}
		x, err := t.ToFloat(v)
		if object.Matches(err, object.ExceptionType) {
			return 0, fail(t, "required argument is not a float")
		}
		word, fits, _ := t.ItemBits(f.code, f.size, object.Float(x))
		if !fits || f.code == 'f' && !l.native && x-x == 0 && math.IsInf(float64(float32(x)), 0) {
			return 0, t.Raise(object.OverflowError, "float too large to pack with %c format", f.code)
		}
		return word, err
	case 'c':
		if b, ok := object.AsBytes(v); !ok || len(b.String()) != 1 {
			return 0, fail(t, "char format requires a bytes object of length 1")
		}
	case '?':
	default:
		if !t.HasIndex(v) {
			return 0, fail(t, "required argument is not an integer")
		}
	}
	word, fits, err := t.ItemBits(f.code, f.size, v)
	switch spare := 64 - 8*f.size; {
	case fits || err != nil || f.code == 'P' && v.IsInt():
		return word, err
	case f.code >= 'a':
		return 0, fail(t, "'%c' format requires %d <= number <= %d", f.code, int64(math.MinInt64)>>spare, int64(math.MaxInt64)>>spare)
	default:
		return 0, fail(t, "'%c' format requires 0 <= number <= %d", f.code, uint64(math.MaxUint64)>>spare)
	}
}
