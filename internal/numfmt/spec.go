package numfmt

import (
	"fmt"
	"math"
	"strings"

	"github.com/pitu/pitu/internal/strops"
	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// A Spec is a parsed format specification:
//
//	[[fill]align][sign]["z"]["#"]["0"][width][grouping]["." precision][type]
type Spec struct {
	Fill      string // one code point
	Width     int
	Precision int  // -1 if not given
	Type      rune // 0 for none

	Align, Sign, Grouping byte // Sign and Grouping are 0 if not given
	NoNegativeZero        bool
	Alternate             bool
}

// A SpecError is a fault in a specification. It carries the text of Python's ValueError.
type SpecError string

func (e SpecError) Error() string { return string(e) }

// ErrSpecSyntax is text that is no specification. The caller adds the text and the object's type.
const ErrSpecSyntax SpecError = "Invalid format specifier"

func isAlign(c byte) bool { return c == '<' || c == '>' || c == '^' || c == '=' }

// Parse reads a specification for a value whose usual type is 's', 'd' or, for a float, 0.
func (spec *Spec) Parse(s string, usualType rune) (err error) {
	*spec = Spec{Precision: -1, Type: usualType}
	if _, size := wtf8.DecodeRune(s); size < len(s) && isAlign(s[size]) {
		spec.Fill, s = s[:size], s[size:]
	}
	if s != "" && isAlign(s[0]) {
		spec.Align, s = s[0], s[1:]
	}
	if s != "" && (s[0] == '+' || s[0] == '-' || s[0] == ' ') {
		spec.Sign, s = s[0], s[1:]
	}
	s, spec.NoNegativeZero = strings.CutPrefix(s, "z")
	s, spec.Alternate = strings.CutPrefix(s, "#")
	s = spec.settlePadding(s)
	if spec.Width, s, err = cutNumber(s); err != nil {
		return err
	}
	spec.Width = max(spec.Width, 0)
	if s != "" && (s[0] == ',' || s[0] == '_') {
		if strings.HasPrefix(s, ",_") || strings.HasPrefix(s, "_,") {
			return SpecError("Cannot specify both ',' and '_'.")
		}
		spec.Grouping, s = s[0], s[1:]
	}
	if s != "" && s[0] == '.' {
		if spec.Precision, s, err = cutNumber(s[1:]); err != nil {
			return err
		}
		if spec.Precision < 0 {
			return SpecError("Format specifier missing precision")
		}
	}
	if r, size := wtf8.DecodeRune(s); size < len(s) {
		return ErrSpecSyntax
	} else if size > 0 {
		spec.Type = r
	}
	if spec.Grouping != 0 && !strings.ContainsRune("\x00deEfFgG%", spec.Type) && (spec.Grouping != '_' || spec.Base() == 10) {
		return SpecError(fmt.Sprintf("Cannot specify '%c' with '%s'.", spec.Grouping, spec.TypeName()))
	}
	return nil
}

// settlePadding reads the "0" flag, and fills in the padding that was not given.
func (spec *Spec) settlePadding(s string) string {
	usual := byte('>')
	if spec.Fill == "" {
		if spec.Fill = " "; s != "" && s[0] == '0' {
			spec.Fill, usual, s = "0", '=', s[1:]
		}
	}
	if spec.Type == 's' {
		usual = '<'
	}
	if spec.Align == 0 {
		spec.Align = usual
	}
	return s
}

// cutNumber reads decimal digits of any script. Without any the number is -1.
func cutNumber(s string) (n int, rest string, err error) {
	for n = -1; s != ""; {
		digit, size := int(s[0]-'0'), 1
		if s[0] >= 0x80 {
			var r rune
			r, size = wtf8.DecodeRune(s)
			digit = ucd.Decimal(r)
		}
		if uint(digit) > 9 {
			break
		}
		if n > (math.MaxInt-digit)/10 {
			return 0, "", SpecError("Too many decimal digits in format string")
		}
		n, s = max(n, 0)*10+digit, s[size:]
	}
	return n, s, nil
}

// TypeName spells the type for an error message.
func (spec *Spec) TypeName() string {
	if spec.Type > ' ' && spec.Type < 0x80 {
		return string(spec.Type)
	}
	return fmt.Sprintf(`\x%x`, spec.Type)
}

// Base returns the base in which the type writes an integer.
func (spec *Spec) Base() int {
	switch spec.Type {
	case 'b':
		return 2
	case 'o':
		return 8
	case 'x', 'X':
		return 16
	}
	return 10
}

// margins returns the padding before and after text of n code points.
func (spec *Spec) margins(n int) (before, after int) {
	gap := max(spec.Width-n, 0)
	switch spec.Align {
	case '<':
		return 0, gap
	case '^':
		return gap / 2, gap - gap/2
	}
	return gap, 0
}

// AppendText appends s, which has n code points, cut to the precision and padded to the width.
func (spec *Spec) AppendText(out []byte, s string, n int) []byte {
	if spec.Precision >= 0 && spec.Precision < n {
		if n == len(s) {
			s = s[:spec.Precision]
		} else {
			s = s[:wtf8.Offset(s, spec.Precision)]
		}
		n = spec.Precision
	}
	before, after := spec.margins(n)
	return strops.AppendPadded(out, s, spec.Fill, before, after)
}
