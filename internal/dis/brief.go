package dis

import (
	"strconv"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/ucd"
)

// Operand returns the i'th row's argument in the fewest words: a name or a constant
// in place of its index, an offset for a jump, and "" if it has none.
func (l *Listing) Operand(i int) string {
	r := &l.Rows[i]
	switch {
	case r.Problem != "":
		return "<bad: " + r.Problem + ">"
	case r.Target != bytecode.NoTarget:
		return "to " + strconv.Itoa(r.Target)
	case l.Code.Version.Info(r.Op).Arg == bytecode.ArgConst:
		if code, ok := l.Code.Consts[r.Arg].(*bytecode.Code); ok {
			return "<code " + Printable(code.Name) + ">"
		}
	}
	if r.ArgRepr == "" && r.HasArg {
		return strconv.Itoa(r.Arg)
	}
	return r.ArgRepr
}

// Columns returns the width of s in a fixed-width font.
func Columns(s string) (n int) {
	for _, r := range s {
		n += runeColumns(r)
	}
	return n
}

func runeColumns(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	return ucd.Columns(r)
}

// Shorten returns s, or its start and "..." if it is wider than that many columns.
func Shorten(s string, columns int) string {
	width, cut := 0, 0
	for i, r := range s {
		if width <= columns-len("...") {
			cut = i
		}
		if width += runeColumns(r); width > columns {
			return s[:cut] + "..."
		}
	}
	return s
}
