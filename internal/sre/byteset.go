package sre

import (
	"iter"
	"math/bits"
)

// endOfInput is what comes next when no byte does.
const endOfInput = 256

// A byteSet is a set of bytes, and perhaps endOfInput.
type byteSet [5]uint64

const allBits = ^uint64(0)

var (
	anything   = byteSet{allBits, allBits, allBits, allBits, 1}
	asciiBytes = byteSet{allBits, allBits}
	leadBytes  = byteSet{3: allBits}
	// boundaries is what can come next between two characters of text.
	boundaries = byteSet{allBits, allBits, 0, allBits, 1}
)

func setOf(members ...int) (s byteSet) {
	for _, c := range members {
		s.add(c)
	}
	return s
}

func (s *byteSet) add(c int) { s[c>>6] |= 1 << (c & 63) }

func (s *byteSet) has(c int) bool { return s[c>>6]>>(c&63)&1 != 0 }

func (s byteSet) isEmpty() bool { return s == byteSet{} }

func (s byteSet) or(other byteSet) byteSet {
	for i := range s {
		s[i] |= other[i]
	}
	return s
}

func (s byteSet) and(other byteSet) byteSet {
	for i := range s {
		s[i] &= other[i]
	}
	return s
}

func (s byteSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// An outlook says what must come next in the subject for a piece of pattern to
// match. It may allow too much, but never too little.
type outlook struct {
	first byteSet // if the piece consumes something
	empty byteSet // if it consumes nothing
}

// transparent is the outlook of the empty pattern.
var transparent = outlook{empty: anything}

// before returns what must come next, given what must come after the piece.
func (o outlook) before(follow byteSet) byteSet { return o.first.or(o.empty.and(follow)) }

func (o outlook) then(next outlook) outlook {
	return outlook{o.before(next.first), o.empty.and(next.empty)}
}

func (o outlook) or(other outlook) outlook {
	return outlook{o.first.or(other.first), o.empty.or(other.empty)}
}
