// Package ucd answers questions about code points as Python 3.13 does: classes,
// case, properties, names and normal forms.
//
// Go's own tables follow Go's releases, so these are generated from CPython's.
// Strings are in the form of package wtf8.
package ucd

//go:generate go run ../../tools/pyrun ../../tools/genucd/genucd.py tables_gen.go

const (
	maxRune   = 0x10FFFF
	blockSize = 128
	trieBias  = 0x4141 // added to each entry, so that most bytes of the source are letters
)

// trie looks r up in a two-level table of 16-bit entries.
func trie(index, blocks string, r rune) int {
	code := min(uint(r), maxRune) // which is unassigned, like anything out of range
	return entry(blocks, uint(entry(index, code/blockSize))*blockSize+code%blockSize)
}

func entry(table string, i uint) int {
	return int(uint16(table[2*i]) | uint16(table[2*i+1])<<8 - trieBias)
}

// A Database is one version of the properties, names and normal forms.
type Database uint8

// The versions. IDNA is defined in terms of the old one.
const (
	Current Database = iota
	Old              // Unicode 3.2.0
)

// Properties holds what module unicodedata reports of one code point.
type Properties struct {
	Category, Bidirectional, Width string

	Combining uint8
	Decimal   int8 // -1 if none
	Mirrored  bool
	IsNumeric bool
	Numeric   float64
}

// Properties returns the record of r, which the caller must not change.
func (db Database) Properties(r rune) *Properties {
	if db == Old {
		return &properties[trie(oldIndex, oldBlocks, r)]
	}
	return &properties[trie(currentIndex, currentBlocks, r)]
}

// predates reports whether db is the old version and r was unassigned in it.
func (db Database) predates(r rune) bool { return db == Old && db.Properties(r).Category == "Cn" }

// Columns returns how many terminal cells a traceback allows for r: 1 or 2.
func Columns(r rune) int {
	if width := Current.Properties(r).Width; width == "W" || width == "F" {
		return 2
	}
	return 1
}
