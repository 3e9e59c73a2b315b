package dis

import (
	"fmt"
	"hash/fnv"
	"math/big"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/marshal"
	"github.com/pitu/pitu/internal/numfmt"
	"github.com/pitu/pitu/internal/quote"
	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// Repr returns a constant as repr shows it in a version.
func Repr(v bytecode.Version, c bytecode.Const) string {
	var room [64]byte
	return string(appendRepr(room[:0], v, c))
}

func appendRepr(b []byte, v bytecode.Version, c bytecode.Const) []byte {
	switch x := c.(type) {
	case bytecode.None:
		return append(b, "None"...)
	case bytecode.Ellipsis:
		return append(b, "Ellipsis"...)
	case bool:
		if x {
			return append(b, "True"...)
		}
		return append(b, "False"...)
	case int64:
		return strconv.AppendInt(b, x, 10)
	case *big.Int:
		return x.Append(b, 10)
	case float64:
		return append(b, numfmt.Repr(x)...)
	case complex128:
		return append(b, numfmt.ComplexRepr(x)...)
	case string:
		return quote.AppendStr(b, x)
	case bytecode.Bytes:
		if v == bytecode.V27 {
			return append(b, quote.Bytes(string(x))[len("b"):]...)
		}
		return quote.AppendBytes(b, string(x))
	case marshal.Long:
		return append(x.Append(b, 10), 'L')
	case marshal.Unicode:
		return append(append(b, 'u'), quote.EscapeNonASCII(quote.Str(string(x)))...)
	case marshal.StopIteration:
		return append(b, "<class 'StopIteration'>"...)
	case *bytecode.Code:
		return fmt.Appendf(b, `<code object %s at %#x, file "%s", line %d>`,
			Printable(x.Name), address(x), Printable(x.Filename), x.FirstLine)
	}
	return appendContainer(b, v, c)
}

func appendContainer(b []byte, v bytecode.Version, c bytecode.Const) []byte {
	var items []any
	open, end := "(", ")"
	switch x := c.(type) {
	case bytecode.Tuple:
		if items = x; len(x) == 1 {
			end = ",)"
		}
	case bytecode.FrozenSet:
		items, open, end = x, "frozenset({", "})"
		if v == bytecode.V27 {
			open, end = "frozenset([", "])"
		} else if len(x) == 0 {
			open, end = "frozenset(", ")"
		}
	case marshal.Slice:
		items, open = []any{x.Start, x.Stop, x.Step}, "slice("
	case *marshal.List:
		items, open, end = x.Items, "[", "]"
	case *marshal.Set:
		if items = x.Items; len(items) > 0 {
			open, end = "{", "}"
		} else {
			open = "set("
		}
	case *marshal.Dict:
		if items, open, end = x.Items, "{", "}"; x.Frozen {
			open, end = "frozendict({", "})"
		}
	default:
		open, end = "<", "object>" // a hand-made code object may hold anything
	}
	_, pairs := c.(*marshal.Dict)
	b = append(b, open...)
	for i, item := range items {
		if pairs && i%2 == 1 {
			b = append(b, ": "...)
		} else if i > 0 {
			b = append(b, ", "...)
		}
		b = appendRepr(b, v, item)
	}
	return append(b, end...)
}

// address stands in for a code object's address. It tells apart two lambdas on
// one line, and is the same on every run.
func address(c *bytecode.Code) uint64 {
	h := fnv.New32a()
	fmt.Fprint(h, c.Name, c.FirstLine, len(c.Code))
	h.Write(c.LineTable[:min(len(c.LineTable), 64)])
	return 0x7f<<40 | uint64(h.Sum32())<<4
}

// Printable returns a name from a file with an escape in place of each control
// character, or other unprintable one, so that it cannot steer a terminal.
func Printable(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' }) {
		return name
	}
	var b []byte
	for name != "" {
		r, size := wtf8.DecodeRune(name)
		if size == 1 {
			r = rune(name[0]) // perhaps not UTF-8: 2.7's names are bytes
		}
		if ucd.IsPrintable(r) && (size > 1 || r < 0x80) {
			b = append(b, name[:size]...)
		} else {
			b = quote.AppendEscape(b, r)
		}
		name = name[size:]
	}
	return string(b)
}
