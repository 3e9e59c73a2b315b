package marshal

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/wtf8"
)

// Append appends the marshalled form of v to data. From format 3, equal strings
// and identical containers are written once. A failure is an *Error.
func Append(data []byte, v any, o Options) ([]byte, error) {
	w := writer{Options: o, data: data}
	w.object(v)
	return w.data, w.err
}

type writer struct {
	Options
	data  []byte
	err   error
	depth int
	spent int // of data, what Spend has been told of

	strings map[string]int // the reference numbers given so far
	others  map[any]int
}

// A sliceIdentity tells one tuple or frozenset from an equal one.
type sliceIdentity struct {
	first *any
	size  int
	code  byte
}

func (w *writer) fail(message string) {
	if w.err == nil {
		w.err = &Error{Class: "ValueError", Message: message}
	}
}

func (w *writer) byte(b byte) { w.data = append(w.data, b) }
func (w *writer) int32(n int) { w.data = binary.LittleEndian.AppendUint32(w.data, uint32(n)) }

func (w *writer) size(n int) {
	if n > math.MaxInt32 {
		w.fail("unmarshallable object")
	}
	w.int32(n)
}

// begin writes a reference, if key has been written before, or else a type code,
// and reports whether the object's body must follow.
func begin[K comparable](w *writer, seen *map[K]int, key K, code byte) bool {
	if w.Format < 3 {
		w.byte(code)
		return true
	}
	if index, ok := (*seen)[key]; ok {
		w.byte(typeRef)
		w.int32(index)
		return false
	}
	if *seen == nil {
		*seen = make(map[K]int)
	}
	(*seen)[key] = len(w.strings) + len(w.others)
	w.byte(code | flagRef)
	return true
}

func (w *writer) object(v any) {
	if w.depth >= MaxDepth {
		w.fail("object too deeply nested to marshal")
	}
	if grown := len(w.data) - w.spent; grown >= 1<<16 && w.Spend != nil && w.err == nil {
		// A buffer that grows leaves copies of itself behind.
		w.spent, w.err = len(w.data), w.Spend(2*grown)
	}
	if w.err != nil {
		return
	}
	w.depth++
	switch x := v.(type) {
	case bytecode.None:
		w.byte(typeNone)
	case bytecode.Ellipsis:
		w.byte(typeEllipsis)
	case StopIteration:
		w.byte(typeStopIteration)
	case bool:
		if x {
			w.byte(typeTrue)
		} else {
			w.byte(typeFalse)
		}
	case int64:
		w.integer(x)
	case *big.Int:
		w.long(x)
	case Long:
		w.long(x.Int)
	case float64:
		w.floats(typeFloat, typeTextFloat, x)
	case complex128:
		w.floats(typeComplex, typeTextComplex, real(x), imag(x))
	case string:
		w.string(x, false)
	case Unicode:
		w.string(string(x), false)
	case bytecode.Bytes:
		if begin(w, &w.others, v, typeBytes) {
			w.size(len(x))
			w.data = append(w.data, x...)
		}
	case *bytecode.Code:
		if begin(w, &w.others, v, typeCode) {
			w.code(x)
		}
	default:
		w.container(v)
	}
	w.depth--
}

func (w *writer) container(v any) {
	switch x := v.(type) {
	case bytecode.Tuple:
		w.sequence(w.tupleCode(len(x)), nil, x)
	case bytecode.FrozenSet:
		w.sequence(typeFrozenSet, nil, x)
	case *List:
		w.sequence(typeList, v, x.Items)
	case *Set:
		w.sequence(typeSet, v, x.Items)
	case *Dict:
		code := byte(typeDict)
		if x.Frozen {
			code = typeFrozenDict
		}
		if begin(w, &w.others, v, code) {
			w.items(x.Items...)
			w.byte(typeNull)
		}
	case Slice:
		w.byte(typeSlice)
		w.items(x.Start, x.Stop, x.Step)
	default:
		w.fail("unmarshallable object")
	}
}

func (w *writer) items(items ...any) {
	for _, item := range items {
		w.object(item)
	}
}

func (w *writer) tupleCode(n int) byte {
	if n < 256 && w.Format >= 4 {
		return typeSmallTuple
	}
	return typeTuple
}

// length writes n in the width that the type code calls for.
func (w *writer) length(code byte, n int) {
	if code == typeSmallTuple || code == typeShortASCII || code == typeShortASCIIInterned {
		w.byte(byte(n))
	} else {
		w.size(n)
	}
}

// sequence writes a container. One with no identity is known by its items' address.
func (w *writer) sequence(code byte, identity any, items []any) {
	if identity == nil && len(items) > 0 {
		identity = sliceIdentity{&items[0], len(items), code}
	}
	if identity == nil {
		w.byte(code)
	} else if !begin(w, &w.others, identity, code) {
		return
	}
	w.length(code, len(items))
	if w.SortSets && (code == typeSet || code == typeFrozenSet) {
		items = w.sorted(items)
	}
	w.items(items...)
}

// sorted orders the items of a set by their own marshalled forms.
func (w *writer) sorted(items []any) []any {
	if len(items) < 2 {
		return items
	}
	type keyed struct {
		key  []byte
		item any
	}
	order := make([]keyed, len(items))
	for i, item := range items {
		// Inner sets go unsorted into the key: sorting them twice at each
		// level would take time exponential in their depth.
		alone := writer{Options: Options{Format: max(w.Format, 3)}, depth: w.depth}
		alone.object(item)
		order[i] = keyed{alone.data, item}
	}
	slices.SortStableFunc(order, func(a, b keyed) int { return bytes.Compare(a.key, b.key) })
	items = make([]any, len(items))
	for i, k := range order {
		items[i] = k.item
	}
	return items
}

func (w *writer) string(s string, interned bool) {
	codes := [2]byte{typeUnicode, typeInterned}
	if w.Format >= 4 && wtf8.IsASCII(s) {
		codes = [2]byte{typeASCII, typeASCIIInterned}
		if len(s) < 256 {
			codes = [2]byte{typeShortASCII, typeShortASCIIInterned}
		}
	}
	code := codes[0]
	if interned && w.Format >= 3 {
		code = codes[1]
	}
	if begin(w, &w.strings, s, code) {
		w.length(code, len(s))
		w.data = append(w.data, s...)
	}
}

func (w *writer) integer(n int64) {
	switch {
	case n == int64(int32(n)):
		w.byte(typeInt)
		w.int32(int(n))
	case w.Version == bytecode.V27:
		w.data = binary.LittleEndian.AppendUint64(append(w.data, typeInt64), uint64(n))
	default:
		w.long(big.NewInt(n))
	}
}

func (w *writer) long(n *big.Int) {
	count := (n.BitLen() + digitBits - 1) / digitBits
	w.byte(typeLong)
	w.int32(count * n.Sign())
	magnitude, pending, bits := n.Bytes(), uint32(0), 0
	for range count {
		for ; bits < digitBits && len(magnitude) > 0; bits += 8 {
			pending |= uint32(magnitude[len(magnitude)-1]) << bits
			magnitude = magnitude[:len(magnitude)-1]
		}
		w.data = binary.LittleEndian.AppendUint16(w.data, uint16(pending&(1<<digitBits-1)))
		pending, bits = pending>>digitBits, bits-digitBits
	}
}

func (w *writer) floats(binaryCode, textCode byte, parts ...float64) {
	if w.Format > 1 {
		w.byte(binaryCode)
		for _, f := range parts {
			w.data = binary.LittleEndian.AppendUint64(w.data, math.Float64bits(f))
		}
		return
	}
	w.byte(textCode)
	for _, f := range parts {
		text := strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(f, 'g', 17, 64), "+"))
		w.data = append(append(w.data, byte(len(text))), text...)
	}
}

func (w *writer) code(c *bytecode.Code) {
	if w.NoCode {
		w.fail("marshalling code objects is disallowed")
	}
	v := c.Version
	w.int32(c.ArgCount)
	if v >= bytecode.V38 {
		w.int32(c.PosOnlyArgCount)
	}
	if v != bytecode.V27 {
		w.int32(c.KwOnlyArgCount)
	}
	if v < bytecode.V311 {
		w.int32(c.Count(bytecode.Local))
	}
	w.int32(c.StackSize)
	w.int32(int(c.Flags))
	writeTable(w, c.Code)
	w.object(bytecode.Tuple(c.Consts))
	w.names(v, c.Names)
	if v >= bytecode.V311 {
		w.names(v, c.Locals)
		writeTable(w, c.Kinds)
	} else {
		w.names(v, c.VarNames())
		w.names(v, c.FreeVars())
		w.names(v, c.CellVars())
	}
	w.name(v, c.Filename)
	w.name(v, c.Name)
	if v >= bytecode.V311 {
		w.name(v, c.QualName)
	}
	w.int32(c.FirstLine)
	writeTable(w, c.LineTable)
	if v >= bytecode.V311 {
		writeTable(w, c.ExceptionTable)
	}
}

func writeTable[B ~byte](w *writer, table []B) {
	w.byte(typeBytes)
	w.size(len(table))
	for _, b := range table {
		w.byte(byte(b))
	}
}

func (w *writer) name(v bytecode.Version, name string) {
	if v == bytecode.V27 {
		w.object(bytecode.Bytes(name))
	} else {
		w.string(name, true)
	}
}

func (w *writer) names(v bytecode.Version, names []string) {
	code := w.tupleCode(len(names))
	w.byte(code)
	w.length(code, len(names))
	for _, name := range names {
		w.name(v, name)
	}
}
