package strops

import (
	"encoding/binary"

	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// Lower returns s in lower case.
func (k Kind) Lower(s string) string { return k.toCase(s, ucd.Lower, 'A') }

// Upper returns s in upper case.
func (k Kind) Upper(s string) string { return k.toCase(s, ucd.Upper, 'a') }

// Fold returns s in the form for comparing without case.
func (k Kind) Fold(s string) string { return k.toCase(s, ucd.Fold, 'A') }

// toCase maps all of s one way. In ASCII that flips the 26 letters that begin with from.
func (k Kind) toCase(s string, to ucd.Case, from byte) string {
	if !k.isBytewise(s) {
		return k.mapCase(s, to, nil)
	}
	i := 0
	for i < len(s) && s[i]-from >= 26 {
		i++
	}
	if i == len(s) {
		return s
	}
	out := make([]byte, len(s))
	FlipCase(out, s, from)
	return wtf8.Seal(out)
}

// FlipCase copies s, with the 26 letters that begin with from in the other case.
func FlipCase(out []byte, s string, from byte) {
	const ones = 0x0101010101010101
	out = out[:len(s)]
	i := 0
	for ; len(s)-i >= 8; i += 8 {
		// Each sum carries into a byte's top bit from one end of the letters on.
		word := binary.LittleEndian.Uint64([]byte(s[i : i+8]))
		low := word & (0x7f * ones)
		letters := (low + uint64(0x80-from)*ones) &^ (low + uint64(0x80-from-26)*ones) &^ word & (0x80 * ones)
		binary.LittleEndian.PutUint64(out[i:], word^letters>>2)
	}
	for ; i < len(s); i++ {
		var flip byte
		if s[i]-from < 26 {
			flip = 0x20
		}
		out[i] = s[i] ^ flip
	}
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 }

// isBytewise reports whether each byte of s is a character, of which only ASCII letters have a case.
func (k Kind) isBytewise(s string) bool { return k == Bytes || wtf8.IsASCII(s) }

// SwapCase exchanges upper and lower case.
func (k Kind) SwapCase(s string) string {
	if k.isBytewise(s) {
		out := []byte(s)
		for i, c := range out {
			if isLetter(c) {
				out[i] = c ^ 0x20
			}
		}
		return wtf8.Seal(out)
	}
	return k.mapCase(s, 0, func(r, _ rune) (ucd.Case, bool) {
		if ucd.IsUpper(r) {
			return ucd.Lower, true
		}
		return ucd.Upper, ucd.IsLower(r)
	})
}

// Title gives each run of cased characters a capital and lowers the rest of it.
func (k Kind) Title(s string) string {
	if k.isBytewise(s) {
		out, lower := []byte(s), byte(0)
		for i, c := range out {
			if isLetter(c) {
				out[i], lower = c&^0x20|lower, 0x20
			} else {
				lower = 0
			}
		}
		return wtf8.Seal(out)
	}
	return k.mapCase(s, 0, func(_, previous rune) (ucd.Case, bool) {
		if k.in(ucd.IsCased, previous) {
			return ucd.Lower, true
		}
		return ucd.Title, true
	})
}

// Capitalize gives s a capital and lowers the rest.
func (k Kind) Capitalize(s string) string {
	if s != "" && k.isBytewise(s) {
		out := make([]byte, len(s))
		FlipCase(out, s[:1], 'a')
		FlipCase(out[1:], s[1:], 'A')
		return wtf8.Seal(out)
	}
	return k.mapCase(s, 0, func(_, previous rune) (ucd.Case, bool) {
		if previous >= 0 {
			return ucd.Lower, true
		}
		return ucd.Title, true
	})
}

// mapCase maps each character of a text to one case, or as choose says, given the one before it or -1.
func (k Kind) mapCase(s string, to ucd.Case, choose func(r, previous rune) (to ucd.Case, change bool)) string {
	out := make([]byte, 0, len(s))
	previous, change := rune(-1), true
	for i := 0; i < len(s); {
		r, size := rune(s[i]), 1
		if r >= 0x80 {
			r, size = wtf8.DecodeRune(s[i:])
		}
		if choose != nil {
			to, change = choose(r, previous)
		}
		switch {
		case r < 0x80 && !isLetter(s[i]):
			out = append(out, s[i])
		case !change:
			out = append(out, s[i:i+size]...)
		case r < 0x80 && (to == ucd.Lower || to == ucd.Fold):
			out = append(out, s[i]|0x20)
		case r < 0x80:
			out = append(out, s[i]&^0x20)
		case r == 'Σ' && to == ucd.Lower && casedBeside(s[:i], Left) && !casedBeside(s[i+size:], Right):
			out = append(out, "ς"...)
		default:
			out = ucd.AppendCase(out, r, to)
		}
		previous = r
		i += size
	}
	return wtf8.Seal(out)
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

// All reports whether s has characters, and all are in the class.
func (k Kind) All(s string, class func(rune) bool) bool {
	for rest := s; rest != ""; {
		r, size := k.first(rest)
		if !k.in(class, r) {
			return false
		}
		rest = rest[size:]
	}
	return s != ""
}

// IsSpace reports whether s has characters, and all are white space.
func (k Kind) IsSpace(s string) bool { return s != "" && k.StripSpace(s, Left) == "" }

// IsLower reports whether s has cased characters, and all are lower case.
func (k Kind) IsLower(s string) bool {
	return k.casedAre(s, func(r rune, _ bool) bool { return ucd.IsLower(r) })
}

// IsUpper reports whether s has cased characters, and all are upper case.
func (k Kind) IsUpper(s string) bool {
	return k.casedAre(s, func(r rune, _ bool) bool { return ucd.IsUpper(r) })
}

// IsTitle reports whether s has cased characters, and just the first of each run is a capital.
func (k Kind) IsTitle(s string) bool {
	return k.casedAre(s, func(r rune, inWord bool) bool { return ucd.IsLower(r) == inWord })
}

func (k Kind) casedAre(s string, fits func(r rune, inWord bool) bool) bool {
	found, inWord := false, false
	for s != "" {
		r, size := k.first(s)
		cased := k.in(ucd.IsCased, r)
		if cased && !fits(r, inWord) {
			return false
		}
		found, inWord, s = found || cased, cased, s[size:]
	}
	return found
}
