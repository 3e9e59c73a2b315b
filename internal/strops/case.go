package strops

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// A Casing is a way to change the case of a string.
type Casing uint8

// The casings, by the names of Python's methods.
const (
	Lower Casing = iota
	Upper
	Fold
	SwapCase
	Title
	Capitalize
)

// Keeps reports whether a casing is known to leave s alone, where only ASCII letters have a case.
func (c Casing) Keeps(s string) bool {
	if c > Fold {
		return false
	}
	from := c.from()
	for ; len(s) >= 8; s = s[8:] {
		if letters(wtf8.Word(s), from) != 0 {
			return false
		}
	}
	for i := range len(s) {
		if s[i]-from < 26 {
			return false
		}
	}
	return true
}

// from returns the first of the 26 letters that Lower, Upper or Fold changes.
func (c Casing) from() byte {
	if c == Upper {
		return 'a'
	}
	return 'A'
}

// Bytes fills out with s, which is not empty, where only ASCII letters have a case.
func (c Casing) Bytes(out []byte, s string) {
	out = out[:len(s)]
	switch c {
	case SwapCase:
		flipCase(out, s, 'a', 0x20)
	case Capitalize:
		flipCase(out, s, 'A', 0)
		flipCase(out, s[:1], 'a', 0)
	case Title:
		var after uint64 // 0x80 if a letter comes before
		for ; len(s) >= 8; s, out = s[8:], out[8:] {
			word := wtf8.Word(s)
			cased := letters(word|0x20*ones, 'a')
			binary.LittleEndian.PutUint64(out, word&^(cased>>2)|cased&(cased<<8|after)>>2)
			after = cased >> 56
		}
		lower := byte(after >> 2)
		for i := range len(s) {
			if out[i] = s[i]; isLetter(s[i]) {
				out[i], lower = s[i]&^0x20|lower, 0x20
			} else {
				lower = 0
			}
		}
	default:
		flipCase(out, s, c.from(), 0)
	}
}

// letters returns the top bit of each byte of a word that is among the 26 from from on.
func letters(word uint64, from byte) uint64 { return wtf8.Among(word, from, 26) }

// flipCase copies s. It changes the case of each byte that, with the bits of also set, is among the 26 from from on.
func flipCase(out []byte, s string, from, also byte) {
	wide := uint64(also) * ones
	if len(s) < 8 {
		for i := range len(s) {
			out[i] = s[i] ^ byte(letters(uint64(s[i]|also), from)>>2)
		}
		return
	}
	last := wtf8.Word(s[len(s)-8:])
	binary.LittleEndian.PutUint64(out[len(s)-8:], last^letters(last|wide, from)>>2)
	for ; len(s) > 16 && len(out) > 16; s, out = s[16:], out[16:] {
		a, b := wtf8.Word(s), wtf8.Word(s[8:])
		binary.LittleEndian.PutUint64(out, a^letters(a|wide, from)>>2)
		binary.LittleEndian.PutUint64(out[8:], b^letters(b|wide, from)>>2)
	}
	if len(s) > 8 {
		a := wtf8.Word(s)
		binary.LittleEndian.PutUint64(out, a^letters(a|wide, from)>>2)
	}
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 }

// AppendText appends s, a text of any characters, in that case.
func (c Casing) AppendText(out []byte, s string) []byte {
	to := [...]ucd.Case{ucd.Lower, ucd.Upper, ucd.Fold, ucd.Lower, ucd.Title, ucd.Title}[c]
	i := 0
	if c <= Fold {
		out, i = c.appendSameSize(out, s, to)
	}
	for i < len(s) {
		if b := s[i]; b < 0x80 {
			next := to
			switch {
			case !isLetter(b):
				if c == Title {
					next = ucd.Title
				}
			case c == SwapCase:
				b ^= 0x20
			case to == ucd.Lower || to == ucd.Fold:
				b |= 0x20
			default:
				if b &^= 0x20; c == Title {
					next = ucd.Lower
				}
			}
			if out, to, i = append(out, b), next, i+1; c == Capitalize {
				to = ucd.Lower
			}
			continue
		}
		r, size := wtf8.DecodeRune(s[i:])
		cased, lower, upper := true, false, false
		if c == SwapCase || c == Title {
			cased, lower, upper = ucd.Casing(r)
		}
		if c == SwapCase {
			if to = ucd.Upper; upper {
				to = ucd.Lower
			}
		}
		switch {
		case c == SwapCase && to == ucd.Upper && !lower:
			out = append(out, s[i:i+size]...)
		case r == 'Σ' && to == ucd.Lower && endsWord(s, i):
			out = append(out, "ς"...)
		default:
			out = ucd.AppendCase(out, r, to)
		}
		if i += size; c == Capitalize || c == Title && cased {
			to = ucd.Lower
		} else if c == Title {
			to = ucd.Title
		}
	}
	return out
}

// appendSameSize is AppendText where one case is for all, up to the first character that changes its size.
// It does the ASCII letters first, many at a time, and then only the others that change.
func (c Casing) appendSameSize(out []byte, s string, to ucd.Case) (_ []byte, done int) {
	start := len(out)
	out = slices.Grow(out, len(s))[:start+len(s)]
	flipCase(out[start:], s, c.from(), 0)
	for i := 0; i < len(s); {
		if s[i] < 0x80 {
			i++
			continue
		}
		r, size := wtf8.DecodeRune(s[i:])
		if mapped, single := ucd.MapCase(r, to); !single || mapped != r {
			if r == 'Σ' && to == ucd.Lower && endsWord(s, i) {
				mapped = 'ς'
			}
			if !single || utf8.RuneLen(mapped) != size {
				return out[:start+i], i
			}
			if at := out[start+i:]; size == 2 {
				at[0], at[1] = 0xC0|byte(mapped>>6), 0x80|byte(mapped)&0x3F
			} else {
				utf8.EncodeRune(at, mapped)
			}
		}
		i += size
	}
	return out, len(s)
}

// endsWord reports whether the sigma at that offset is a final one.
func endsWord(s string, at int) bool {
	return casedBeside(s[:at], Left) && !casedBeside(s[at+len("Σ"):], Right)
}

// casedBeside reports whether a word goes on into s, which lies on the given side of a sigma.
func casedBeside(s string, side Sides) bool {
	for s != "" {
		r, size := Text.first(s)
		rest := s[size:]
		if side == Left {
			r, size = Text.last(s)
			rest = s[:len(s)-size]
		}
		if !ucd.IsCaseIgnorable(r) {
			return ucd.IsCased(r)
		}
		s = rest
	}
	return false
}
