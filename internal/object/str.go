package object

import (
	"github.com/pitu/pitu/internal/strhash"
	"github.com/pitu/pitu/internal/wtf8"
)

// Str is text, held as UTF-8 in which lone surrogates may stand.
//
//py:type StrType str subclass kind=KindStr matchself concat
type Str struct {
	Header
	s     string
	n     int       // code points; equal to len(s) exactly when s is ASCII
	hash  int64     // 0 until needed
	extra *strExtra // nil unless s is long, and was indexed or made by +
}

// EmptyStr is "".
var EmptyStr = Name("")

// asciiChars holds the strings of one ASCII character.
var asciiChars = func() (table [128]Str) {
	all := make([]byte, len(table))
	for c := range table {
		all[c] = byte(c)
		s := stringOf(all[c : c+1])
		table[c] = Str{Header: Header{&strTypeData.root}, s: s, n: 1, hash: strhash.Of(s)}
	}
	return table
}()

// Name returns an ASCII str for a package variable. It is complete, so that
// interpreters can share it without writing to it.
func Name(s string) *Str {
	return &Str{Header: Header{&strTypeData.root}, s: s, n: len(s), hash: strhash.Of(s)}
}

// NewStr returns s, which must be valid apart from surrogates, as a str.
func (t *Thread) NewStr(s string) *Str { return t.NewStrLen(s, wtf8.Count(s)) }

// NewStrLen is NewStr where the number of code points is known.
func (t *Thread) NewStrLen(s string, n int) *Str {
	switch len(s) {
	case 0:
		return EmptyStr
	case 1:
		return &asciiChars[s[0]&0x7f]
	}
	t.Charge(48 + len(s))
	return &Str{Header: Header{&strTypeData.root}, s: s, n: n}
}

// Intern returns the interpreter's one str with that text, for use as a name.
func (t *Thread) Intern(s string) *Str {
	name := t.Interp.interned[s]
	if name == nil {
		name = t.NewStr(s)
		t.Interp.interned[s] = name
	}
	return name
}

// InternStr is Intern, but keeps s itself if its text is new.
func (t *Thread) InternStr(s *Str) *Str {
	if known := t.Interp.interned[s.s]; known != nil {
		return known
	}
	t.Interp.interned[s.s] = s
	return s
}

// AsStr returns v as a str, of any subclass.
func AsStr(v Value) (*Str, bool) { return asKind[Str](v, KindStr) }

// IsExactStr reports whether v's type is str itself.
func (v Value) IsExactStr() bool { return v.Shape() == &strTypeData.root }

// String returns the text.
func (s *Str) String() string { return s.s }

// Len returns the number of code points.
func (s *Str) Len() int { return s.n }

// IsASCII reports whether each code point is one byte.
func (s *Str) IsASCII() bool { return s.n == len(s.s) }

// ASCIIChar returns the str of one character below 128.
func ASCIIChar(c byte) *Str { return &asciiChars[c&0x7f] }

// Equal reports whether the two have the same text.
func (s *Str) Equal(other *Str) bool { return s == other || s.s == other.s }

// Hash returns hash(s).
//
//py:def str.__hash__()
func (s *Str) Hash() int64 {
	if s.hash == 0 {
		s.setHash()
	}
	return s.hash
}

func (s *Str) setHash() {
	if s.s != "" { // the empty str is shared, and its hash really is 0
		s.hash = strhash.Of(s.s)
	}
}
