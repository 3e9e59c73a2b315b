package numfmt

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"strings"

	"github.com/pitu/pitu/internal/strops"
)

// ErrSyntax says that text is not a number of the kind asked for.
var ErrSyntax = errors.New("malformed number")

const spaces = " \t\n\v\f\r"

// TooManyDigits is the error for text that passes the limit on an int's digits.
type TooManyDigits struct{ Limit, Digits int }

func (e TooManyDigits) Error() string {
	count := ""
	if e.Digits > 0 {
		count = fmt.Sprintf(": value has %d digits", e.Digits)
	}
	return fmt.Sprintf("Exceeds the limit (%d digits) for integer string conversion%s; use sys.set_int_max_str_digits() to increase the limit", e.Limit, count)
}

func cutSign(s string) (rest string, negative bool) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:], s[0] == '-'
	}
	return s, false
}

func trimSpace(s string) string {
	if s != "" && s[0] > ' ' && s[len(s)-1] > ' ' {
		return s
	}
	return strings.Trim(s, spaces)
}

// digitValue returns 36 or more for what is no digit in any base.
func digitValue(c byte) int {
	switch {
	case c-'0' < 10:
		return int(c - '0')
	case c|0x20-'a' < 26:
		return int(c|0x20-'a') + 10
	}
	return 36
}

// cutPrefix removes a prefix such as 0x if it agrees with base, where 0 agrees with any.
func cutPrefix(s string, base int) (string, int) {
	if len(s) > 1 && s[0] == '0' {
		if i := strings.IndexByte("box", s[1]|0x20); i >= 0 {
			if named := [...]int{2, 8, 16}[i]; base == 0 || base == named {
				return strings.TrimPrefix(s[2:], "_"), named
			}
		}
	}
	return s, base
}

// ParseInt returns int(s, base) for ASCII text. large is nil if the number fits
// small. A maxDigits above 0 limits the bases that are not powers of two.
func ParseInt(s string, base, maxDigits int) (small int64, large *big.Int, err error) {
	s, negative := cutSign(trimSpace(s))
	if s, base = cutPrefix(s, base); base == 0 {
		if base = 10; strings.HasPrefix(s, "0") && strings.Trim(s, "0_") != "" {
			return 0, nil, ErrSyntax
		}
	}
	if base == 16 && len(s) > 16 {
		if large = parseHex(s); large != nil && large.BitLen() > 64 {
			if negative {
				large.Neg(large)
			}
			return 0, large, nil
		}
	}
	var value, overflow uint64
	digits := 0
	for i := range len(s) {
		if digit := digitValue(s[i]); digit < base {
			hi, lo := bits.Mul64(value, uint64(base))
			value = lo + uint64(digit)
			overflow |= hi | (lo|value)>>63
			digits++
		} else if s[i] != '_' || i == 0 || i == len(s)-1 || s[i-1] == '_' {
			return 0, nil, ErrSyntax
		}
	}
	switch {
	case digits == 0:
		return 0, nil, ErrSyntax
	case maxDigits > 0 && digits > maxDigits && base&(base-1) != 0:
		return 0, nil, TooManyDigits{maxDigits, digits}
	case overflow == 0 && negative:
		return -int64(value), nil, nil
	case overflow == 0:
		return int64(value), nil, nil
	}
	if large = parseDigits(strings.ReplaceAll(s, "_", ""), base); negative {
		large.Neg(large)
	}
	if large.IsInt64() {
		return large.Int64(), nil, nil
	}
	return 0, large, nil
}

// parseDigits halves long text, since big.Int's own parsing is quadratic.
func parseDigits(s string, base int) *big.Int {
	if base == 16 {
		return parseHex(s)
	}
	if base == 10 && len(s) <= 2000 {
		return parseDecimal(s)
	}
	if len(s) <= 2000 {
		n, _ := new(big.Int).SetString(s, base)
		return n
	}
	low := len(s) / 2
	n := parseDigits(s[:len(s)-low], base)
	if base&(base-1) == 0 {
		n.Lsh(n, uint(low*bits.TrailingZeros(uint(base))))
	} else {
		n.Mul(n, new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(low)), nil))
	}
	return n.Add(n, parseDigits(s[len(s)-low:], base))
}

// parseHex returns nil unless s is only hexadecimal digits, as digests and identifiers are. It is several times as fast.
func parseHex(s string) *big.Int {
	data, ok := strops.DecodeHex("0"[:len(s)%2] + s)
	if !ok {
		return nil
	}
	return new(big.Int).SetBytes(data)
}

// parseDecimal reads decimal digits, a word's worth at a time.
func parseDecimal(s string) *big.Int {
	words := make([]big.Word, 0, len(s)/wordDigits+1)
	for size := (len(s)-1)%wordDigits + 1; s != ""; s, size = s[size:], wordDigits {
		var carry uint
		for _, c := range []byte(s[:size]) {
			carry = 10*carry + uint(c-'0')
		}
		for i, word := range words {
			high, low := bits.Mul(uint(word), wordUnit)
			low, over := bits.Add(low, carry, 0)
			words[i], carry = big.Word(low), high+over
		}
		if carry != 0 {
			words = append(words, big.Word(carry))
		}
	}
	return new(big.Int).SetBits(words)
}
