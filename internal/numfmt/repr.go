// Package numfmt converts between numbers and text as Python does.
package numfmt

import (
	"math"
	"strconv"
	"strings"
)

// Repr returns repr(f).
func Repr(f float64) string {
	s := shortest(f)
	if !strings.ContainsAny(s, ".en") {
		s += ".0"
	}
	return s
}

// ComplexRepr returns repr(c).
func ComplexRepr(c complex128) string {
	re, im := real(c), shortest(imag(c))
	if re == 0 && !math.Signbit(re) {
		return im + "j"
	}
	if im[0] != '-' {
		im = "+" + im
	}
	return "(" + shortest(re) + im + "j)"
}

// shortest returns the fewest digits that read back as f, with no added ".0".
func shortest(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	case size != 0 && (size < 1e-4 || size >= 1e16):
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}
