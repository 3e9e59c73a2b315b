// Package bytecode holds CPython's code objects as plain data, the opcode
// tables of each version, and the verifier.
//
// A version is a table, so one reader, one disassembler and one engine serve
// them all. Nothing here knows of Python objects, and nothing writes to a Code
// once it is built, so any number of interpreters may share one.
package bytecode

// Version is a CPython minor release: 313 stands for 3.13.
type Version uint16

// The versions that have a table.
const (
	V27  Version = 207
	V36  Version = 306
	V37  Version = 307
	V38  Version = 308
	V39  Version = 309
	V310 Version = 310
	V311 Version = 311
	V312 Version = 312
	V313 Version = 313
	V314 Version = 314
	V315 Version = 315
)

// Code is a code object.
type Code struct {
	Version Version

	ArgCount, PosOnlyArgCount, KwOnlyArgCount int
	StackSize                                 int
	Flags                                     Flags
	FirstLine                                 int

	Code   []byte
	Consts []Const
	Names  []string

	// Locals names the frame's variables in the layout of 3.11 and later, and
	// Kinds says what each is. Code of an older version has the same fields:
	// co_varnames, then co_cellvars, then co_freevars, each with one kind, so
	// that there an argument which is also a cell stands twice.
	Locals []string
	Kinds  []Kind

	Filename, Name string
	QualName       string // equal to Name before 3.11

	LineTable      []byte // co_lnotab before 3.10
	ExceptionTable []byte // from 3.11

	// Source, if not empty, is the text that tracebacks show in place of the file's.
	Source string
}

// Flags is co_flags.
type Flags uint32

// The bits of co_flags.
const (
	Optimized         Flags = 0x1
	NewLocals         Flags = 0x2
	VarArgs           Flags = 0x4
	VarKeywords       Flags = 0x8
	Nested            Flags = 0x10
	Generator         Flags = 0x20
	NoFree            Flags = 0x40
	Coroutine         Flags = 0x80
	IterableCoroutine Flags = 0x100
	AsyncGenerator    Flags = 0x200
)

// Kind is a set of bits that says what a frame's variable is.
type Kind uint8

// The bits of a Kind.
const (
	Hidden Kind = 0x10 // belongs to an inlined comprehension
	Local  Kind = 0x20
	Cell   Kind = 0x40
	Free   Kind = 0x80
)

// Const is a constant: None, Ellipsis, bool, int64, *big.Int (only outside
// int64), float64, complex128, string (UTF-8 that may hold lone surrogates),
// Bytes, Tuple, FrozenSet or *Code.
type Const = any

type (
	// None is the constant None.
	None struct{}
	// Ellipsis is the constant "...".
	Ellipsis struct{}
	// Bytes is a bytes constant.
	Bytes string
	// Tuple is a tuple constant.
	Tuple []Const
	// FrozenSet is a frozenset constant, in the order in which to insert it.
	FrozenSet []Const
)
