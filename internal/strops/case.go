package strops

import (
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
	if k == Text && !wtf8.IsASCII(s) {
		return k.mapCase(s, func(rune, rune) (ucd.Case, bool) { return to, true })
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
	out = out[:len(s)]
	for i := range out {
		var flip byte
		if s[i]-from < 26 {
			flip = 0x20
		}
		out[i] = s[i] ^ flip
	}
}

// SwapCase exchanges upper and lower case.
func (k Kind) SwapCase(s string) string {
	return k.mapCase(s, func(r, _ rune) (ucd.Case, bool) {
		if ucd.IsUpper(r) {
			return ucd.Lower, true
		}
		return ucd.Upper, ucd.IsLower(r)
	})
}

// Title gives each run of cased characters a capital and lowers the rest of it.
func (k Kind) Title(s string) string {
	return k.mapCase(s, func(_, previous rune) (ucd.Case, bool) {
		if k.in(ucd.IsCased, previous) {
			return ucd.Lower, true
		}
		return ucd.Title, true
	})
}

// Capitalize gives s a capital and lowers the rest.
func (k Kind) Capitalize(s string) string {
	return k.mapCase(s, func(_, previous rune) (ucd.Case, bool) {
		if previous >= 0 {
			return ucd.Lower, true
		}
		return ucd.Title, true
	})
}

// mapCase maps each character as choose says, given the one before it or -1.
func (k Kind) mapCase(s string, choose func(r, previous rune) (to ucd.Case, change bool)) string {
	out := make([]byte, 0, len(s))
	previous := rune(-1)
	for i := 0; i < len(s); {
		r, size := k.first(s[i:])
		switch to, change := choose(r, previous); {
		case !change || k == Bytes && r >= 0x80:
			out = append(out, s[i:i+size]...)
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
