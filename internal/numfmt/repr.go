// Package numfmt converts between numbers and text as Python does.
package numfmt

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"

	"github.com/pitu/pitu/internal/strops"
	"github.com/pitu/pitu/internal/wtf8"
)

// Repr returns repr(f).
func Repr(f float64) string {
	var buffer [32]byte
	return string(AppendRepr(buffer[:0], f))
}

// AppendRepr appends repr(f) to out.
func AppendRepr(out []byte, f float64) []byte {
	start := len(out)
	out = appendShortest(out, f)
	if f == math.Trunc(f) && !bytes.ContainsAny(out[start:], "en") {
		out = append(out, ".0"...)
	}
	return out
}

// ComplexRepr returns repr(c).
func ComplexRepr(c complex128) string {
	var buffer [64]byte
	re, im := real(c), imag(c)
	if re == 0 && !math.Signbit(re) {
		return string(append(appendShortest(buffer[:0], im), 'j'))
	}
	out := appendShortest(append(buffer[:0], '('), re)
	if im != im || !math.Signbit(im) {
		out = append(out, '+')
	}
	return string(append(appendShortest(out, im), "j)"...))
}

// appendShortest appends the fewest digits that read back as f, with no added ".0".
func appendShortest(out []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return append(out, "nan"...)
	case math.IsInf(f, 1):
		return append(out, "inf"...)
	case math.IsInf(f, -1):
		return append(out, "-inf"...)
	case size != 0 && (size < 1e-4 || size >= 1e16):
		return strconv.AppendFloat(out, f, 'e', -1, 64)
	}
	return strconv.AppendFloat(out, f, 'f', -1, 64)
}

// Hex returns f.hex().
func Hex(f float64) string {
	sign, raw := "", math.Float64bits(f)
	if math.Signbit(f) {
		sign = "-"
	}
	switch exponent := int(raw >> 52 & 0x7FF); {
	case exponent == 0x7FF:
		return Repr(f)
	case f == 0:
		return sign + "0x0.0p+0"
	default:
		return fmt.Sprintf("%s0x%d.%013xp%+d", sign, min(exponent, 1), raw&(1<<52-1), max(exponent, 1)-1023)
	}
}

// AppendBig appends repr(n) to out. A maxDigits above 0 limits its length.
func AppendBig(out []byte, n *big.Int, maxDigits int) ([]byte, error) {
	if n.Sign() < 0 {
		out = append(out, '-')
	}
	var size big.Int
	size.SetBits(n.Bits())
	// A bit is worth over 0.301 digits, so this refuses a huge number before the work.
	if maxDigits == 0 || int64(n.BitLen()-1)*301/1000 < int64(maxDigits) {
		if text := appendDecimal(out, &size); maxDigits == 0 || len(text)-len(out) <= maxDigits {
			return text, nil
		}
	}
	return nil, TooManyDigits{Limit: maxDigits}
}

// The most decimal digits that a word always holds, and ten to that power.
const (
	wordDigits = 9 + 9*(bits.UintSize/64)
	wordUnit   = 1e9 * (1 + (1e9-1)*(bits.UintSize/64))
)

// appendDecimal is n.Append(out, 10), which is slow to start for a number of a few words.
func appendDecimal(out []byte, n *big.Int) []byte {
	var room [16]big.Word
	var groups [len(room) + 4]uint
	if len(n.Bits()) > len(room) || n.Sign() == 0 {
		return n.Append(out, 10)
	}
	count := 0
	for words := room[:copy(room[:], n.Bits())]; len(words) > 0; count++ {
		for i, word := range slices.Backward(words) {
			quotient, rest := bits.Div(groups[count], uint(word), wordUnit)
			words[i], groups[count] = big.Word(quotient), rest
		}
		if words[len(words)-1] == 0 {
			words = words[:len(words)-1]
		}
	}
	out = strconv.AppendUint(out, uint64(groups[count-1]), 10)
	for _, group := range slices.Backward(groups[:count-1]) {
		var padded [wordDigits + 1]byte // after a leading 1
		out = append(out, strconv.AppendUint(padded[:0], uint64(wordUnit+group), 10)[1:]...)
	}
	return out
}

// HexDigits returns the magnitude of n, which is not 0, in base 16. It is several times as fast as [big.Int.Append].
func HexDigits(n *big.Int) []byte {
	data := n.Bytes()
	digits := strops.EncodeHex(wtf8.Room(2*len(data)), data)
	return bytes.TrimPrefix(digits, []byte("0"))
}
