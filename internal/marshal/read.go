package marshal

import (
	"errors"
	"io"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/wtf8"
)

// Decode reads the value at the start of data and ignores what follows it. The
// result shares no memory with data. A failure is an *Error.
func Decode(data []byte, o Options) (any, error) { return decode(string(data), o) }

var spareRefs = sync.Pool{New: func() any { return new([]ref) }}

func decode(data string, o Options) (any, error) {
	refs := spareRefs.Get().(*[]ref)
	r := reader{Options: o, data: data, refs: slices.Grow(*refs, len(data)/64)}
	v, err := r.top()
	clear(r.refs)
	*refs = r.refs[:0]
	spareRefs.Put(refs)
	return v, err
}

// DecodeFrom reads one value from source, and not a byte more. A failure is an
// *Error, or the error that source gave.
func DecodeFrom(source io.Reader, o Options) (any, error) {
	r := reader{Options: o, source: source}
	return r.top()
}

// A reader keeps its first error, and from then on reads only zeros and nils.
type reader struct {
	Options
	data string // strings are cut from it without copying
	at   int
	err  error

	source   io.Reader // where more data comes from, or nil
	received strings.Builder

	objects  int // read so far
	refs     []ref
	promised int // items that open containers have yet to read; each takes a byte at least
	mutable  int // len(refs) when the innermost open list, set or dict began

	// References can make little data stand for a huge or deep tree, so these
	// measure what has been read as if every reference were unfolded.
	depth, deepest int
	weight, copied int64
}

// A ref is an object that may be named again.
type ref struct {
	value  any
	weight int64 // 0 while it is being read
	height int
}

// endless is the weight of a cycle, and the most that any weight counts for.
const endless = 1 << 31

func (r *reader) top() (any, error) {
	v := r.item("object")
	if r.err != nil {
		return nil, r.err
	}
	return v, nil
}

func (r *reader) fail(class, message string) {
	if r.err == nil {
		r.err = &Error{Class: class, Message: message, Offset: r.at}
	}
}

func (r *reader) bad(why string) { r.fail("ValueError", "bad marshal data ("+why+")") }

// has reports whether n more bytes are there.
func (r *reader) has(n int) bool { return n <= len(r.data)-r.at && r.err == nil || r.receive(n) }

func (r *reader) receive(n int) bool {
	if missing := n - (len(r.data) - r.at); missing > 0 && r.source != nil && r.err == nil {
		if _, err := io.CopyN(&r.received, r.source, int64(missing)); err != nil && !errors.Is(err, io.EOF) {
			r.err = err
		}
		r.data = r.received.String()
	}
	return n <= len(r.data)-r.at && r.err == nil
}

func (r *reader) take(n int) string {
	if !r.has(n) {
		if r.source != nil {
			r.fail("EOFError", "EOF read where not expected")
		}
		r.fail("EOFError", "marshal data too short")
		return ""
	}
	r.at += n
	return r.data[r.at-n : r.at]
}

// unsigned reads a little-endian number of n bytes.
func (r *reader) unsigned(n int) (v uint64) {
	s := r.take(n)
	for i := range len(s) {
		v |= uint64(s[i]) << (8 * i)
	}
	return v
}

func (r *reader) byte() byte {
	if !r.has(1) {
		r.fail("EOFError", "EOF read where object expected")
		return 0
	}
	r.at++
	return r.data[r.at-1]
}

func (r *reader) int32() int {
	if s := r.data[r.at:]; len(s) >= 4 && r.err == nil {
		r.at += 4
		return int(int32(s[0]) | int32(s[1])<<8 | int32(s[2])<<16 | int32(s[3])<<24)
	}
	return int(int32(r.unsigned(4)))
}

func (r *reader) size(of string) int {
	n := r.int32()
	if n < 0 {
		r.bad(of + " size out of range")
		return 0
	}
	return n
}

// item reads an object that may not be the end marker.
func (r *reader) item(of string) any {
	v := r.object()
	if v == nil && r.err == nil {
		r.fail("TypeError", "NULL object in marshal data for "+of)
	}
	return v
}

// object reads an object, or returns nil for the end marker or a failure.
func (r *reader) object() any {
	code := r.byte()
	if r.depth >= MaxDepth {
		r.fail("ValueError", "recursion limit exceeded")
	}
	const batch, bytesPerObject = 1024, 64
	if r.objects++; r.objects%batch == 0 && r.Spend != nil && r.err == nil {
		r.err = r.Spend(batch * bytesPerObject)
	}
	if r.err != nil {
		return nil
	}
	r.weight++
	flagged := code&flagRef != 0
	switch code &^= flagRef; code {
	case typeNull:
		return nil
	case typeNone:
		return bytecode.None{}
	case typeFalse, typeTrue:
		return code == typeTrue
	case typeEllipsis:
		return bytecode.Ellipsis{}
	case typeStopIteration:
		return StopIteration{}
	case typeRef, typeStringRef:
		if (code == typeStringRef) == (r.Version == bytecode.V27) {
			return r.reference()
		}
	}
	if r.Version == bytecode.V27 {
		flagged = code == typeInterned
	}
	slot, weight, deepest := -1, r.weight, r.deepest
	if flagged {
		slot = len(r.refs)
		r.refs = append(r.refs, ref{})
	}
	r.depth++
	r.deepest = r.depth
	v := r.body(code, slot)
	r.depth--
	if flagged {
		r.refs[slot] = ref{v, min(r.weight-weight+1, endless), r.deepest - r.depth}
	}
	r.deepest = max(r.deepest, deepest)
	return v
}

func (r *reader) reference() any {
	i := r.int32()
	// An object that is still being read may hold itself only through a mutable one.
	if i < 0 || i >= len(r.refs) || r.refs[i].value == nil || r.refs[i].weight == 0 && i >= r.mutable {
		r.bad("invalid reference")
		return nil
	}
	target := &r.refs[i]
	r.weight += target.weight
	if target.weight == 0 {
		r.weight += endless
	}
	r.deepest = max(r.deepest, r.depth+target.height)
	return target.value
}

// share makes v known under slot before its items are read.
func (r *reader) share(slot int, v any) any {
	if slot >= 0 {
		r.refs[slot].value = v
	}
	return v
}

func (r *reader) body(code byte, slot int) any {
	switch code {
	case typeInt:
		return int64(r.int32())
	case typeInt64:
		return int64(r.unsigned(8))
	case typeLong:
		return r.long()
	case typeFloat:
		return r.float()
	case typeComplex:
		return complex(r.float(), r.float())
	case typeTextFloat:
		return r.textFloat()
	case typeTextComplex:
		return complex(r.textFloat(), r.textFloat())
	case typeBytes:
		return bytecode.Bytes(r.text(r.size("bytes object")))
	case typeShortASCII, typeShortASCIIInterned:
		return latin1(r.text(int(r.byte())))
	case typeASCII, typeASCIIInterned:
		return latin1(r.text(r.size("string")))
	case typeUnicode, typeInterned:
		return r.unicode(code)
	case typeSmallTuple:
		return r.tuple(int(r.byte()), slot)
	case typeTuple:
		return r.tuple(r.size("tuple"), slot)
	case typeFrozenSet:
		return bytecode.FrozenSet(r.fill(r.reserve(r.size("set")), "set"))
	case typeList, typeSet, typeDict:
		return r.mutableContainer(code, slot)
	case typeCode:
		return r.code()
	case typeSlice:
		if r.Version >= bytecode.V314 {
			return Slice{r.item("slice"), r.item("slice"), r.item("slice")}
		}
	case typeFrozenDict:
		if r.Version >= bytecode.V315 {
			return &Dict{Items: r.pairs(), Frozen: true}
		}
	}
	r.bad("unknown type code")
	return nil
}

func (r *reader) text(n int) string {
	r.weight += int64(n / 64)
	return r.take(n)
}

// latin1 decodes a string that claims to be ASCII, as leniently as CPython does.
func latin1(s string) string {
	if wtf8.IsASCII(s) {
		return s
	}
	var b []byte
	for i := range len(s) {
		b = wtf8.AppendRune(b, rune(s[i]))
	}
	return string(b)
}

func (r *reader) unicode(code byte) any {
	s := r.text(r.size("string"))
	if r.Version == bytecode.V27 && code == typeInterned {
		return bytecode.Bytes(s)
	}
	if !wtf8.Valid(s) {
		r.bad("string is not UTF-8")
	}
	if r.Version == bytecode.V27 {
		return Unicode(s)
	}
	return s
}

func (r *reader) float() float64 { return math.Float64frombits(r.unsigned(8)) }

func (r *reader) textFloat() float64 {
	s := r.take(int(r.byte()))
	f, err := strconv.ParseFloat(s, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		r.fail("ValueError", "could not convert string to float: '"+latin1(s)+"'")
	}
	return f
}

func (r *reader) long() any {
	signed := r.int32()
	count := max(int64(signed), -int64(signed))
	if count > math.MaxInt32 {
		r.bad("long size out of range")
	}
	digits := r.text(int(min(2*count, math.MaxInt32-1)))
	magnitude := make([]byte, len(digits)+1) // big-endian
	end, pending, bits := len(magnitude), uint32(0), 0
	for i := 0; i < len(digits); i += 2 {
		digit := uint32(digits[i]) | uint32(digits[i+1])<<8
		if digit >= 1<<digitBits {
			r.bad("digit out of range in long")
		} else if digit == 0 && i == len(digits)-2 {
			r.bad("unnormalized long data")
		}
		pending |= digit << bits
		for bits += digitBits; bits >= 8; bits -= 8 {
			end--
			magnitude[end], pending = byte(pending), pending>>8
		}
	}
	magnitude[end-1] = byte(pending)
	n := new(big.Int).SetBytes(magnitude)
	if signed < 0 {
		n.Neg(n)
	}
	switch {
	case r.Version == bytecode.V27:
		return Long{n}
	case n.IsInt64():
		return n.Int64()
	}
	return n
}

// reserve allocates room for n items, if the data could hold them along with
// those that the enclosing containers still expect.
func (r *reader) reserve(n int) []any {
	if n > math.MaxInt32-r.promised || !r.has(r.promised+n) {
		r.fail("EOFError", "EOF read where object expected")
		return nil
	}
	r.promised += n
	return make([]any, n)
}

func (r *reader) fill(items []any, of string) []any {
	for i := 0; i < len(items) && r.err == nil; i++ {
		r.promised--
		items[i] = r.item(of)
	}
	return items
}

func (r *reader) tuple(n, slot int) any {
	items := r.reserve(n)
	v := r.share(slot, bytecode.Tuple(items))
	r.fill(items, "tuple")
	return v
}

func (r *reader) mutableContainer(code byte, slot int) any {
	defer func(outer int) { r.mutable = outer }(r.mutable)
	r.mutable = len(r.refs)
	switch code {
	case typeList:
		list := &List{r.reserve(r.size("list"))}
		r.share(slot, list)
		r.fill(list.Items, "list")
		return list
	case typeSet:
		set := &Set{r.reserve(r.size("set"))}
		r.share(slot, set)
		r.fill(set.Items, "set")
		return set
	}
	dict := &Dict{}
	r.share(slot, dict)
	dict.Items = r.pairs()
	return dict
}

func (r *reader) pairs() (items []any) {
	for key := r.object(); key != nil; key = r.object() {
		value := r.object()
		if value == nil {
			break
		}
		items = append(items, key, value)
	}
	return items
}
