// Package marshal reads and writes CPython's marshal format and .pyc files, as
// plain data, for every version that package bytecode knows.
//
// A value is a bytecode.Const or one of the types here. A container that the
// data shares is the same pointer, or the same slice, at each place, so lists,
// sets and dicts may hold themselves. The constants of a code object never
// do, and they are bounded in depth and in unfolded size, so it is safe to
// walk them as a tree.
package marshal

import (
	"math/big"

	"github.com/pitu/pitu/internal/bytecode"
)

type (
	// List is a list. It is used by pointer.
	List struct{ Items []any }
	// Set is a set. It is used by pointer.
	Set struct{ Items []any }
	// Dict is a dict, or 3.15's frozendict. It is used by pointer.
	Dict struct {
		Items  []any // a key, its value, the next key...
		Frozen bool
	}
	// Slice is a slice, which is a constant from 3.14.
	Slice struct{ Start, Stop, Step any }
	// StopIteration is the class of that name.
	StopIteration struct{}
	// Long is 2.7's long, whatever its size.
	Long struct{ *big.Int }
	// Unicode is 2.7's unicode. Its str is bytecode.Bytes.
	Unicode string
)

// The type codes.
const (
	typeNull               = '0'
	typeNone               = 'N'
	typeFalse              = 'F'
	typeTrue               = 'T'
	typeStopIteration      = 'S'
	typeEllipsis           = '.'
	typeInt                = 'i'
	typeInt64              = 'I'
	typeLong               = 'l'
	typeTextFloat          = 'f'
	typeFloat              = 'g'
	typeTextComplex        = 'x'
	typeComplex            = 'y'
	typeBytes              = 's'
	typeInterned           = 't'
	typeUnicode            = 'u'
	typeASCII              = 'a'
	typeASCIIInterned      = 'A'
	typeShortASCII         = 'z'
	typeShortASCIIInterned = 'Z'
	typeTuple              = '('
	typeSmallTuple         = ')'
	typeList               = '['
	typeDict               = '{'
	typeFrozenDict         = '}'
	typeSet                = '<'
	typeFrozenSet          = '>'
	typeSlice              = ':'
	typeCode               = 'c'
	typeRef                = 'r'
	typeStringRef          = 'R' // 2.7: an earlier interned string

	flagRef = 0x80 // a later typeRef may name this object
)

// MaxDepth is how deeply values may nest, as in CPython.
const MaxDepth = 2000

// digitBits is the size of one digit of a long.
const digitBits = 15

// Error is a failure to read or write, as CPython would raise it.
type Error struct {
	Class   string // "EOFError", "ValueError" or "TypeError"
	Message string
	Offset  int // how far reading had come
}

func (e *Error) Error() string { return e.Message }

// Options says which dialect to read or write.
type Options struct {
	// Version selects the layout of code objects that are read. A code object
	// is always written in the layout of its own version.
	Version bytecode.Version
	// Format is marshal.version, 0 to 4. Only writing needs it.
	Format int
	// NoCode refuses code objects.
	NoCode bool
	// SortSets writes the items of a set in an order that hashing does not affect.
	SortSets bool
	// Spend, if not nil, is told of the bytes that the work takes as it goes, and its error ends that.
	Spend func(bytes int) error
}
